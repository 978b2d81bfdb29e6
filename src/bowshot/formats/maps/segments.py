"""Pieces of wall on the scene's own lattice of 1/256 square, where touching is exact."""

from typing import NamedTuple

from bowshot.space.units import UNIT

Spot = tuple[int, int]
Position = tuple[float, float]
"""In squares."""


class Segment(NamedTuple):
    start: Spot
    end: Spot
    kind: str = "wall"


def to_spot(position: Position) -> Spot:
    return round(position[0] * UNIT), round(position[1] * UNIT)


def to_squares(spot: Spot) -> list[float]:
    """Three decimals are enough to come back to the same spot."""
    return [units // UNIT if units % UNIT == 0 else round(units / UNIT, 3) for units in spot]


def clip(start: Position, end: Position, size: Spot) -> tuple[Position, Position] | None:
    """The part of a line that lies on a map of this size, its edges included."""
    first, last = 0.0, 1.0
    for begin, finish, side in zip(start, end, size, strict=True):
        if max(begin, finish) < 0 or min(begin, finish) > side:
            return None
        if begin != finish:
            enters, leaves = sorted((-begin / (finish - begin), (side - begin) / (finish - begin)))
            first, last = max(first, enters), min(last, leaves)
    if first > last:
        return None
    return along(start, end, first), end if last == 1 else along(start, end, last)


def along(start: Position, end: Position, share: float) -> Position:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def nearest_point(spot: Spot, segment: Segment) -> Position:
    (x0, y0), (x1, y1) = segment.start, segment.end
    reach = (spot[0] - x0) * (x1 - x0) + (spot[1] - y0) * (y1 - y0)
    share = reach / ((x1 - x0) ** 2 + (y1 - y0) ** 2)
    return along(segment.start, segment.end, min(1.0, max(0.0, share)))


def touch(one: Segment, other: Segment) -> bool:
    (a, b, _), (c, d, _) = one, other
    if a in (c, d) or b in (c, d):
        return True
    for axis in (0, 1):
        if max(a[axis], b[axis]) < min(c[axis], d[axis]):
            return False
        if max(c[axis], d[axis]) < min(a[axis], b[axis]):
            return False
    return _side(a, b, c) * _side(a, b, d) <= 0 and _side(c, d, a) * _side(c, d, b) <= 0


def _side(start: Spot, end: Spot, spot: Spot) -> int:
    return (end[0] - start[0]) * (spot[1] - start[1]) - (end[1] - start[1]) * (spot[0] - start[0])
