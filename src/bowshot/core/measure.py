"""A number with its unit. Each game converts by its own table, so none is converted here."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bowshot.core.exact import Exact

METRIC_UNITS = frozenset({"mm", "cm", "m", "km", "g", "kg", "tonne"})


class Measure(NamedTuple):
    value: Exact
    unit: str | None
    """None for a bare number, which the question must settle or refuse."""

    def to(self, sizes: Mapping[str, Fraction], bare: str | None = None) -> Fraction:
        """The value in the unit that `sizes` counts in. A bare number is taken to be in `bare`."""
        return self.value * sizes[self.unit or bare or ""]
