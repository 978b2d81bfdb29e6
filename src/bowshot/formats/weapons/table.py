"""Rows under a header, from a text file or a sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bowshot.core.errors import InputError, excerpt
from bowshot.core.messages import Message, say
from bowshot.core.reading import Reading
from bowshot.formats.weapons.entry import Entry, at, check_count, too_many_rows
from bowshot.formats.weapons.headings import Heading, heading_of

Row = tuple[int, Sequence[str]]
"""Its number, as a spreadsheet shows it, and its cells."""

_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 50
_MOST_ROWS_IN_A_SHEET = 2**20
_MOST_COLUMNS = 200
_SAMPLE = 50_000
_NOTHING = re.compile(r"[-‐–—―ー−:`]*|n/?a|none|null|aucun|néant|なし", re.I)


class Header(NamedTuple):
    columns: dict[int, Heading]
    width: int
    unused: list[str]


def header_in(cells: Sequence[str]) -> Header | None:
    """A header names at least two of our columns."""
    columns: dict[int, Heading] = {}
    unused = []
    for position, cell in enumerate(cells[:_MOST_COLUMNS]):
        heading = heading_of(cell.strip())
        if heading and all(heading.field != other.field for other in columns.values()):
            columns[position] = heading
        elif cell.strip():
            unused.append(excerpt(cell.strip()))
    fields = {heading.field for heading in columns.values()}
    if len(fields) < 2 or not fields & {"range", "damage", "type"}:
        return None
    # "Weapon" is the kind beside a name, and otherwise the name.
    meaning = "name" if "name" not in fields else "type" if "type" not in fields else None
    for position, heading in list(columns.items()):
        if heading.field == "weapon" and meaning:
            columns[position] = heading._replace(field=meaning)
        elif heading.field == "weapon":
            del columns[position]
            unused.append(excerpt(cells[position]))
    return Header(columns, len(cells), unused)


def separator_of(text: str) -> str | None:
    """The one that makes the best header of an early line."""
    lines = [line for line in re.split("[\r\n]+", text[:_SAMPLE]) if line.strip(_SEPARATORS + " ")]
    found = [
        (len(header.columns), separator)
        for line in lines[:_MOST_ROWS_ABOVE_HEADER]
        for separator in _SEPARATORS
        if separator in line and (header := header_in(_cells_of(line, separator)))
    ]
    return max(found)[1] if found else None


def split_rows(text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text.replace("\0", ""), newline=None)
    try:
        return filled(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quotation mark would swallow the rows below it, so each line stands alone.
        lines.seek(0)
        return filled(_cells_of(line, separator) for line in lines)


def _cells_of(line: str, separator: str) -> list[str]:
    line = line[:_SAMPLE].rstrip("\n").replace("\0", "")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def filled(rows: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold anything."""
    kept: list[Row] = []
    for number, cells in enumerate(rows, 1):
        if any(cells) and "".join(cells).strip():
            kept.append((number, cells))
            check_count(len(kept) - _MOST_ROWS_ABOVE_HEADER)
        elif number > _MOST_ROWS_IN_A_SHEET:
            raise too_many_rows()
    return kept


def has_header(rows: Iterable[Row]) -> bool:
    return any(header_in(cells) for _, cells in islice(rows, _MOST_ROWS_ABOVE_HEADER))


def entries_in(
    rows: Iterable[Row], reading: Reading, sheet: str | None = None, *, semicolons: bool = False
) -> Iterator[Entry]:
    header: Header | None = None
    for number, cells in rows:
        place = say("formats.weapons.row", row=str(number))
        if sheet is not None:
            place = say("formats.weapons.sheet_row", sheet=sheet, row=str(number))
        if found := header_in(cells):
            header = _checked(found, place, reading)
        elif header is None:
            if sum(bool(cell.strip()) for cell in cells) > 2:  # More than a title.
                reading.warnings.append(at(place, say("formats.weapons.above_header")))
        elif not all(_NOTHING.fullmatch(cell.strip()) for cell in cells):
            french = semicolons or any(heading.french for heading in header.columns.values())
            yield _entry(cells, header, place)._replace(french=french)


def _checked(header: Header, place: Message, reading: Reading) -> Header:
    fields = {heading.field for heading in header.columns.values()}
    if "range" not in fields:
        raise InputError("formats.weapons.no_range_column", place=place)
    if header.unused:
        reading.warnings.append(say("formats.weapons.unused_columns", columns=header.unused))
    return header


def _entry(cells: Sequence[str], header: Header, place: Message) -> Entry:
    if any(cell.strip() for cell in cells[header.width :]):
        return Entry(place, {}, fault=InputError("formats.weapons.too_many_cells"))
    fields = {}
    for position, heading in header.columns.items():
        cell = " ".join(cells[position].split()) if position < len(cells) else ""
        try:
            if not _NOTHING.fullmatch(cell):
                fields[heading.field] = heading.fill(cell)
        except InputError as error:
            return Entry(place, {}, fault=error.within(heading.field))
    return Entry(place, fields)
