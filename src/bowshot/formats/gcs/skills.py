"""A sheet's Throwing, Throwing Art and Thrown Weapon skills."""

from functools import cache
from typing import NamedTuple

from bowshot.core.errors import InputError
from bowshot.core.names import spellings
from bowshot.core.reading import fold, tidy
from bowshot.formats.gcs.document import Sheet, walk
from bowshot.formats.gcs.figures import whole_or_none

THROWN_WEAPON = "skill"


class Skills(NamedTuple):
    throwing: int | None
    throwing_art: int | None
    thrown_weapon: dict[str, int]


@cache
def _known() -> dict[str, str]:
    return spellings(("throwing", "throwing_art", THROWN_WEAPON), "gurps.names.field")


def identify(name: str, specialty: str) -> tuple[str | None, str]:
    """Which of the three skills this is, in any language, and its specialty."""
    name, _, bracketed = tidy(name).partition("(")
    return _known().get(fold(name)), specialty or bracketed.rstrip(") ")


def read_skills(sheet: Sheet) -> Skills:
    levels: dict[tuple[str, str], int] = {}
    for row in walk(sheet.skills):
        skill, specialty = identify(row.name, row.specialization)
        if skill is None or row.children or (skill == THROWN_WEAPON and not specialty):
            continue
        if row.calc is None:
            raise InputError("formats.gcs.not_saved", what=row.name)
        key = (skill, specialty if skill == THROWN_WEAPON else "")
        level = whole_or_none(row.calc.level)
        # A skill with no points and no default is listed, but has no level.
        if level is not None and level > levels.get(key, 0):
            levels[key] = level
    return Skills(
        levels.get(("throwing", "")),
        levels.get(("throwing_art", "")),
        {specialty: level for (_, specialty), level in levels.items() if specialty},
    )
