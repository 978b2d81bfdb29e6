import os
import re
import shutil
import subprocess
import sys

from support import ROOT

EDIT = re.compile(
    r"(?ms)^`([\w/.]+)`(?:, after `([^\n]+)`|, at the (top|end))?:\n\n```\w+\n(.*?)^```"
)
EVERY_WAY_IN = """
import bowshot
from bowshot.cli.main import run
from bowshot.web.openapi import document

assert bowshot.dnd4e.jump(athletics=23).answer.squares == 2
running = {"dnd4e": {"jump_per_square": 5}}
halved = bowshot.ask({"ask": "dnd4e.jump", "athletics": 23}, rules=running)
assert (halved["answer"], halved["steps"][0]["source"]) == ({"squares": 4}, "table")
assert "/api/v1/dnd4e/jump" in document()["paths"]
for line in ("dnd4e jump --athletics 23", "dnd4e jump --help", "rules dnd4e"):
    assert run([*line.split(), "--lang", "en"]) == 0
"""


def test_the_guide_adds_a_question_within_one_game(tmp_path):
    package = tmp_path / "bowshot"
    shutil.copytree(ROOT / "src" / "bowshot", package)
    edits = EDIT.findall((ROOT / "docs" / "adding-a-question.md").read_text(encoding="utf-8"))
    for name, anchor, end, text in edits:
        assert name.startswith("games/dnd4e/") or name == "dnd4e.py"
        path = package / name
        old = path.read_text(encoding="utf-8") if anchor or end else ""
        if anchor:
            new = old.replace(f"{anchor}\n", f"{anchor}\n{text}")
        else:
            new = text + old if end == "top" else old + text
        path.write_text(new, encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-c", EVERY_WAY_IN],
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    assert "It clears 2 squares." in printed
    assert "The result of the Athletics check." in printed
