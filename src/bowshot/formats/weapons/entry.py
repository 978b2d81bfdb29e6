"""One weapon as a file gives it, before its text is understood."""

from typing import NamedTuple

from bowshot.core.errors import InputError
from bowshot.core.messages import Message, say

MOST_ENTRIES = 5_000


class Entry(NamedTuple):
    place: Message
    """Where it stands, for a warning: its row or its line."""
    fields: dict[str, str]
    french: bool = False
    """Whether a comma in its figures may be a decimal one."""
    fault: InputError | None = None


def at(place: Message, note: Message) -> Message:
    return say("formats.weapons.at", place=place, note=note)


def check_count(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise too_many_rows()


def too_many_rows() -> InputError:
    return InputError("formats.weapons.too_many_rows", most=MOST_ENTRIES)
