"""Whether one line meets one panel, in whole numbers and so exactly."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from bowshot.space.units import UNIT, Box, Point


class Panel(NamedTuple):
    """A wall between two points or, when `bottom == top`, a level rectangle. In units."""

    x0: int
    y0: int
    x1: int
    y1: int
    bottom: int
    top: int


Range = tuple[int, int]


def offsets(start: Point, end: Point, panel: Panel) -> tuple[int, int]:
    """How far each end lies from the panel's plane, on some scale. The sign tells the side."""
    x0, y0, x1, y1, bottom, top = panel
    if bottom == top:
        return start[2] - top, end[2] - top
    east, south = x1 - x0, y1 - y0
    return (
        east * (start[1] - y0) - south * (start[0] - x0),
        east * (end[1] - y0) - south * (end[0] - x0),
    )


def _flattened(start: Point, end: Point, panel: Panel) -> tuple[tuple[Range, Range], ...]:
    """For each of the panel's own two axes: the line's ends, and the panel's edges."""
    x0, y0, x1, y1, bottom, top = panel
    if bottom == top:
        return ((start[0], end[0]), (x0, x1)), ((start[1], end[1]), (y0, y1))
    east, south = x1 - x0, y1 - y0
    first = east * (start[0] - x0) + south * (start[1] - y0)
    last = east * (end[0] - x0) + south * (end[1] - y0)
    return ((first, last), (0, east * east + south * south)), ((start[2], end[2]), (bottom, top))


def margins(start: Point, end: Point, panel: Panel, before: int, after: int) -> list[int]:
    """How far inside each of its four edges the line crosses a panel's plane, on some scale.

    `before` and `after` are its `offsets`. 0 is on the edge, and less is a miss. The edges are a
    wall's first end, second end, bottom and top, or a floor's west, east, north and south.
    """
    before, after = abs(before), abs(after)
    inside = []
    for (first, last), (low, high) in _flattened(start, end, panel):
        crossing = first * after + last * before
        inside += [crossing - low * (before + after), high * (before + after) - crossing]
    return inside


def touches(start: Point, end: Point, panel: Panel) -> bool:
    """Whether a line has any point in common with a panel, ends and edges included."""
    before, after = offsets(start, end, panel)
    if before * after > 0:
        return False
    if before or after:
        return min(margins(start, end, panel, before, after)) >= 0
    return contact(start, end, panel) is not None


def contact(start: Point, end: Point, panel: Panel) -> tuple[Fraction, Fraction] | None:
    """Where a line first and last touches a panel, from 0 at its start to 1 at its end."""
    part = _clipped([(offsets(start, end, panel), (0, 0)), *_flattened(start, end, panel)])
    return part and (Fraction(part[0], part[2]), Fraction(part[1], part[2]))


def passes_inside(start: Point, end: Point, box: Box) -> bool:
    """Whether a line goes through the inside of a box, and not only along its surface."""
    axes = []
    for first, last, low, high in zip(start, end, *box, strict=True):
        edges = low * UNIT, (high + 1) * UNIT
        if max(first, last) <= edges[0] or min(first, last) >= edges[1]:
            return False
        axes.append(((first, last), edges))
    inside = _clipped(axes)
    return inside is not None and inside[0] < inside[1]


def _clipped(axes: Iterable[tuple[Range, Range]]) -> tuple[int, int, int] | None:
    """Where a line enters and leaves the space between the edges on every axis, out of a whole."""
    enter, enter_over, leave, leave_over = 0, 1, 1, 1
    for (first, last), (low, high) in axes:
        if max(first, last) < low or min(first, last) > high:
            return None
        length = abs(last - first)
        near, far = (low - first, high - first) if first < last else (first - high, first - low)
        if length and near * enter_over > enter * length:
            enter, enter_over = near, length
        if length and far * leave_over < leave * length:
            leave, leave_over = far, length
    if enter * leave_over > leave * enter_over:
        return None
    return enter * leave_over, leave * enter_over, enter_over * leave_over
