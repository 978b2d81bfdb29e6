"""The rules in force as a commented house-rule file to start from."""

from typing import Any

import tomli_w

from bowshot.core.messages import Language, say
from bowshot.core.wording import word
from bowshot.service.options import describe
from bowshot.service.rules import FORMAT, Rulebook


def starter_file(rulebook: Rulebook, lang: Language) -> str:
    """Built-in values are commented out, so the file changes only what its owner takes up."""
    head = {"format": FORMAT, "name": word(say("service.starter.name"), lang)}
    lines = [*_notes(word(say("service.starter.intro"), lang)), "", tomli_w.dumps(head)]
    for game in describe(rulebook, lang)["games"]:
        lines += [*_notes(game["name"]), f"[{game['id']}]", ""]
        written = [(option, _toml(game, option)) for option in game["options"]]
        # In TOML, a plain option that followed a table would become part of it.
        for option, text in sorted(written, key=lambda pair: pair[1].startswith("[")):
            lines += _notes(option["about"])
            lines += _notes("\n".join(f'  "{c["id"]}": {c["label"]}' for c in option["choices"]))
            prefix = "" if option["file"] else "# "
            lines += [prefix + line for line in text.splitlines() if line]
            lines.append("")
    return "\n".join(lines)


def _toml(game: dict[str, Any], option: dict[str, Any]) -> str:
    text = tomli_w.dumps({game["id"]: {option["key"]: option["value"]}}, indent=2)
    return text.removeprefix(f"[{game['id']}]\n")


def _notes(text: str) -> list[str]:
    return [f"## {line}" for line in text.splitlines()]
