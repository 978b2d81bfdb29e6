"""A reply's table in as many columns as the terminal has."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from bowshot.cli.output import Line, harmless, paragraph, width
from bowshot.cli.wrapping import pad, wrap

_GAP = "  "


def table_lines(table: dict[str, Any]) -> Iterator[Line]:
    head, *rows = [[harmless(cell) for cell in row] for row in [table["columns"], *table["rows"]]]
    widths = _widths(head, rows)
    yield from paragraph(table["title"], "bold") if table["title"] else []
    yield from _row(head, widths, "bold")
    yield [(_GAP.join("-" * column for column in widths), "dim")]
    for row in rows:
        yield from _row(row, widths, "")


def _widths(head: list[str], rows: list[list[str]]) -> list[int]:
    """Headings give way first, and then the widest column."""
    room = width() - len(_GAP) * (len(head) - 1)
    needed = [min(room, max(map(cell_len, cells))) for cells in zip(head, *rows, strict=True)]
    least = [
        max([*map(cell_len, wrap(heading, 8)), *map(cell_len, cells)])
        for heading, *cells in zip(head, *rows, strict=True)
    ]
    while sum(needed) > room and max(needed) > 2:
        spare = [column for column, wide in enumerate(needed) if wide > least[column]]
        needed[max(spare or range(len(needed)), key=needed.__getitem__)] -= 1
    return needed


def _row(cells: list[str], widths: list[int], style: str) -> Iterator[Line]:
    wrapped = [wrap(cell, column) for cell, column in zip(cells, widths, strict=True)]
    for pieces in zip_longest(*wrapped, fillvalue=""):
        yield [(_GAP.join(map(pad, pieces, widths)).rstrip(), style)]
