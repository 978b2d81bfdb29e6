"""Line breaking for the terminal. Rich's own breaks only at spaces, no-break ones among them."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells

_CLOSING = "、。，．：；！？）」』〉・ーっゃゅょ"
_WESTERN = "[\x00-\x1f!-\u02ff\u2010-\u2212]"
# What stays on one line: a figure with its unit, a word, or a kanji, with its brackets and stops.
_PIECE = re.compile(
    f"[（「『〈]*(?:{_WESTERN}+(?:(?<=[0-9])(?: (?:k?m|kg|ft|yd|lb)(?![a-z])[.,:;)]*|[ァ-ー]+))?"
    f"|[ァ-ー]+|[^ ])[{_CLOSING}]*| +"
)
_WIDEST_LABEL = 26


def wrap(text: str, width: int) -> list[str]:
    width = max(width, 2)
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for piece in _PIECE.findall(paragraph):
            if line.strip() and cell_len(line + piece) > width:
                lines.append(line.rstrip(" "))
                line, piece = "", piece.lstrip(" ")
            line += piece
            if cell_len(line) > width:
                *full, line = chop_cells(line, width)
                lines += full
        lines.append(line.rstrip(" "))
    return lines


def hanging(text: str, width: int, label: str = "") -> list[str]:
    """`text` after `label`, its further lines indented to match."""
    first, *rest = wrap(text, width - cell_len(label))
    return [label + first] + [" " * cell_len(label) + line for line in rest]


def pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def two_columns(rows: Sequence[tuple[str, str]], width: int) -> list[str]:
    widths = [cell_len(label) for label, _ in rows]
    column = max((w for w in widths if w <= _WIDEST_LABEL), default=_WIDEST_LABEL)
    lines = []
    for label, text in rows:
        if cell_len(label) > column:
            lines += hanging(label, width, "  ")
            label = ""
        lines += hanging(text, width, f"  {pad(label, column)}  ")
    return lines
