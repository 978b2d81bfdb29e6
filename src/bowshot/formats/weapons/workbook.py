"""The sheets of an XLSX or ODS workbook, as rows of text."""

import io
from collections.abc import Iterator

from bowshot.core.errors import InputError, excerpt
from bowshot.core.messages import say
from bowshot.core.reading import Reading
from bowshot.formats.weapons.entry import Entry
from bowshot.formats.weapons.table import Row, entries_in, filled, has_header
from bowshot.formats.weapons.unpacking import MOST_CELLS, bounded, too_spread_out


def entries_in_workbook(data: bytes, reading: Reading) -> Iterator[Entry]:
    sheets = _sheets(bounded(data), reading)
    lists = [(name, rows) for name, rows in sheets if has_header(rows)]
    if not lists:
        raise InputError("formats.weapons.no_header")
    for name, rows in sheets:
        if rows and not has_header(rows):
            reading.warnings.append(say("formats.weapons.sheet_skipped", sheet=name))
    for name, rows in lists:
        yield from entries_in(rows, reading, name if len(lists) > 1 else None)


def _sheets(data: bytes, reading: Reading) -> list[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets, cells = [], 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            name = excerpt(about.name)
            if about.visible != SheetVisibleEnum.Visible:
                reading.warnings.append(say("formats.weapons.sheet_hidden", sheet=name))
                continue
            rows = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            cells += sum(map(len, rows))
            if cells > MOST_CELLS:
                raise too_spread_out()
            sheets.append((name, filled(list(map(_as_text, row)) for row in rows)))
    except BaseException as failure:
        # A panic in the library's Rust is no Exception, and has no class to import.
        if isinstance(failure, CalamineError) or type(failure).__name__ == "PanicException":
            raise InputError("formats.weapons.damaged_workbook") from None
        raise
    return sheets


def _as_text(cell: object) -> str:
    """A date stays a date, which no field takes: it is a figure that the spreadsheet changed."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
