"""JSON and TOML as people save them, with errors that say where they went wrong."""

import codecs
import json
import re
import tomllib
from typing import Any

from bowshot.core.errors import InputError, excerpt

DEEPEST = 100

_OTHER_SPACES = "\u00a0\u202f\u3000"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or UTF-32, with or without a mark, Shift-JIS or Windows-1252."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:40]:
        encoding = "utf-16-le" if data[1:200:2].count(0) >= data[:200:2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError("core.error.not_a_text_file") from None
    japanese = data.decode("cp932", "replace")
    return japanese if _reads_as_japanese(japanese[:100_000]) else data.decode("cp1252", "replace")


def _reads_as_japanese(text: str) -> bool:
    """An accented letter and its neighbour can pass for a kanji, but inside a Latin word."""
    score = 0
    for before, run, after in re.findall(r"(?i)([a-z]?)([^\0-\x7f]+)(?=([a-z]?))", text):
        if re.search("[\ufffd\uf8f0-\uf8f3]", run):
            return False
        is_japanese = re.search("[ぁ-ヿ]", run) or not (before or after or len(run) == 1)
        score += len(run) if is_japanese else -len(run)
    return score > 0


def parse_json(text: str | bytes) -> Any:
    text = decode(text) if isinstance(text, bytes) else text.removeprefix("\ufeff")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as fault:
        cut_off = not text[fault.pos :].strip() or fault.msg.startswith("Unterminated")
        raise InputError(
            "core.error.json_cut_off" if cut_off and text.strip() else "core.error.not_json",
            line=fault.lineno,
            column=fault.colno,
            text=excerpt(text[fault.pos : fault.pos + 20]),
        ) from None
    except RecursionError:
        raise InputError("core.error.too_deep", most=DEEPEST) from None
    except ValueError:
        raise InputError("core.error.number_too_long") from None
    if text.count("[") + text.count("{") > DEEPEST:
        check_depth(document)
    return document


def parse_toml(text: str | bytes) -> dict[str, Any]:
    """Floats stay floats here: the fields that take them read their `repr`, so 0.7 is exact."""
    text = decode(text) if isinstance(text, bytes) else text.removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A chat window adds fences, and it or a Japanese keyboard other spaces, none of them TOML.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if any(space in text for space in _OTHER_SPACES):
        plain_spaces = str.maketrans(dict.fromkeys(_OTHER_SPACES, " "))
        text = re.sub(r"""(?m)^[^"'\n]+""", lambda bare: bare[0].translate(plain_spaces), text)
    # tomllib's time and memory grow with the square of a dotted key's length.
    if re.search(rf"(?m)^(?:[^.=#\n]*+\.){{{DEEPEST}}}[^=\n]*+(?:=|\]\s*$)", text):
        raise InputError("core.error.too_deep", most=DEEPEST)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as fault:
        place = re.search(r"line (\d+)", str(fault))
        lines = text.rstrip("\n").split("\n")
        line = min(int(place[1]), len(lines)) if place else len(lines)
        raise InputError("core.error.not_toml", line=line, text=excerpt(lines[line - 1])) from None
    except RecursionError:
        raise InputError("core.error.too_deep", most=DEEPEST) from None
    except ValueError:
        raise InputError("core.error.number_too_long") from None
    check_depth(document)
    return document


def check_depth(document: object) -> None:
    level: list[Any] = [document] if isinstance(document, dict | list) else []
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    raise InputError("core.error.too_deep", most=DEEPEST)
