"""Whole rulings as a game master reads them: every sentence, figure and mark.

In `workings/`, each paragraph is a question and then its ruling. To add one, write the question's
line, run this file as a script, and check what it wrote against the rules.
"""

import json
from pathlib import Path

import pytest
from support import ask

FILES = sorted(Path(__file__).with_name("workings").glob("*.txt"))


def paragraphs(path):
    return [text.splitlines() for text in path.read_text(encoding="utf-8").strip().split("\n\n")]


def ruling(question, lang="en"):
    name, fields = question.split(" ", 1)
    reply = ask(name, lang=lang, **json.loads(fields))
    lines = reply["summary"].splitlines()
    lines += [f"[{step['source']}] {step['text']}" for step in reply["steps"]]
    lines += [f"Warning: {warning}" for warning in reply["warnings"]]
    lines += [f"Roll: {roll['label']}, {roll['chat']['bcdice']}" for roll in reply["rolls"]]
    lines += [f"Outcome: {line}" for line in reply.get("outcome_text", "").splitlines()]
    for table in reply.get("tables", ()):
        lines += [table["title"], *map(" | ".join, [table["columns"], *table["rows"]])]
    return ["  " + " ".join(line.split()) for line in lines]


@pytest.mark.parametrize(
    "paragraph",
    [
        pytest.param(paragraph, id=f"{path.stem}-{number}")
        for path in FILES
        for number, paragraph in enumerate(paragraphs(path), 1)
    ],
)
def test_each_step_with_its_figures_and_its_mark(paragraph):
    question, *expected = paragraph
    assert ruling(question) == expected


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@pytest.mark.parametrize("lang", ["ja", "fr"])
def test_each_step_is_translated(path, lang):
    for question, *english in paragraphs(path):
        translated = ruling(question, lang)
        assert len(translated) == len(english), question
        assert [line for line in translated if line.startswith("  [") and line in english] == []


if __name__ == "__main__":
    for path in FILES:
        rulings = ["\n".join([question, *ruling(question)]) for question, *_ in paragraphs(path)]
        path.write_text("\n\n".join(rulings) + "\n", encoding="utf-8", newline="\n")
