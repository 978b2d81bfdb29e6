"""Exact arithmetic's edges: the roundings that games name, and the way out to JSON."""

from fractions import Fraction
from math import floor
from typing import overload

Exact = int | Fraction
Number = int | float


def round_half_up(value: Exact) -> int:
    """Python's own round() sends 22.5 to 22; the games send it to 23."""
    return floor(value + Fraction(1, 2))


@overload
def plain(value: Exact) -> Number: ...
@overload
def plain(value: Exact | None) -> Number | None: ...
def plain(value: Exact | None) -> Number | None:
    """An exact number as an answer holds it: whole if it is whole, else a float."""
    if value is None:
        return None
    top, bottom = value.as_integer_ratio()
    return top if bottom == 1 else top / bottom
