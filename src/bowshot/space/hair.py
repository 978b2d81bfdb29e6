"""Lines between corners, which are clear if they can slide aside by a hair and touch nothing.

A line tries eight hairs: up or down and, by far less, to its left or right; and to its left or
right and, by far less, up or down. An upright line has no up or down to slide to, and tries the
four diagonals. The same hair must serve along the whole line, so a seam or a pinch blocks it.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from bowshot.space.contact import Panel, margins, offsets, touches
from bowshot.space.units import Point

Heading = tuple[int, int]
"""A direction on the map."""


class Hair(NamedTuple):
    side: int
    """1 to the right of the line, seen from above; -1 to its left."""
    up: int
    sideways: bool
    """Whether it goes far more to the side than up or down, and not the reverse."""


HAIRS = [Hair(side, up, way) for way in (False, True) for side in (-1, 1) for up in (-1, 1)]
QUARTERS: list[Heading] = [(east, south) for east, south in product((-1, 1), repeat=2)]

_FAR_MORE = 2**48


class End(NamedTuple):
    """A point where lines start or stop, with whatever meets there."""

    point: Point
    inward: Point = (0, 0, 0)
    """Towards the square that it belongs to."""
    walls_above: tuple[Heading, ...] = ()
    """The walls that run away from the point, just above it."""
    walls_below: tuple[Heading, ...] = ()
    floored: frozenset[Heading] = frozenset()
    """The quarters around the point that a floor covers."""


def end_at(point: Point, inward: Point, panels: Iterable[Panel]) -> End:
    """Ends that no line could tell apart come out equal, so that their lines are traced once."""
    x, y, z = point
    above: list[Heading] = []
    below: list[Heading] = []
    floored: set[Heading] = set()
    for panel in panels:
        if not panel.bottom <= z <= panel.top or not touches(point, point, panel):
            continue
        if panel.bottom == panel.top:
            easts = [east for east, edge in ((-1, panel.x0), (1, panel.x1)) if edge != x]
            souths = [south for south, edge in ((-1, panel.y0), (1, panel.y1)) if edge != y]
            floored.update(product(easts, souths))
            continue
        ways = [(panel.x0 - x, panel.y0 - y), (panel.x1 - x, panel.y1 - y)]
        above += [way for way in ways if any(way) and panel.top > z]
        below += [way for way in ways if any(way) and panel.bottom < z]
    if not above and not below and len(floored) in (0, len(QUARTERS)):
        inward = (0, 0, inward[2] if floored else 0)
    return End(point, inward, tuple(above), tuple(below), frozenset(floored))


def slides_clear(start: End, end: End, panels: Sequence[Panel]) -> bool:
    """Whether some hair takes the line clear of everything, and joins each end to its square."""
    if start.point == end.point:
        return True
    hairs = HAIRS
    for panel in panels:
        before, after = offsets(start.point, end.point, panel)
        if before * after >= 0:
            continue
        inside = margins(start.point, end.point, panel, before, after)
        if min(inside) > 0:
            return False
        if min(inside) == 0:
            line = _difference(end.point, start.point)
            hairs = [hair for hair in hairs if _slides_off(line, hair, panel, inside, before)]
    return any(_joins(start, end, hair, 1) and _joins(end, start, hair, -1) for hair in hairs)


def _slides_off(line: Point, hair: Hair, panel: Panel, inside: list[int], before: int) -> bool:
    """Whether a hair takes a line off the edge of a panel that it grazes."""
    east, south, rise = line
    if panel.bottom != panel.top:
        first = hair.side if before > 0 else -hair.side
        # Moved aside, a line meets a slanting wall sooner or later, and so lower or higher.
        later = first * (east * (panel.x1 - panel.x0) + south * (panel.y1 - panel.y0))
        second = (later * rise if hair.sideways else 0) or hair.up
    elif hair.sideways and east and south:
        first, second = -south * hair.side, east * hair.side
    else:
        # Raised, a falling line meets the floor farther on, and a rising line sooner.
        first, second = _heading(line, hair, hair.up if rise < 0 else -hair.up)
    moves = (first, -first, second, -second)
    return any(margin == 0 and move < 0 for margin, move in zip(inside, moves, strict=True))


def _joins(here: End, there: End, hair: Hair, onward: int) -> bool:
    """Whether the line, as it leaves `here`, is on the side that this end's square is on.

    From the square, the way to the line goes round the point: above it or below it, to the left or
    the right. It may cross no wall, and it may change level only where there is no floor.
    """
    if not any(here.inward):
        return True
    away = _difference(there.point, here.point)
    heading = _heading((away[0] * onward, away[1] * onward, 0), hair, onward)
    home = here.inward[:2]
    leaves_above, home_above = (away[2] or hair.up) > 0, here.inward[2] >= 0
    for above, walls in ((True, here.walls_above), (False, here.walls_below)):
        if above != home_above and quarter(home) in here.floored:
            continue
        if above != leaves_above and quarter(heading) in here.floored:
            continue
        if not _walled_apart(home, heading, walls):
            return True
    return False


def _heading(line: Point, hair: Hair, onward: int) -> Heading:
    """Along the line (`onward` 1) or back (-1), turned by the least amount to the hair's side."""
    east, south, _ = line
    if not east and not south:
        return hair.side, hair.up
    far = onward * _FAR_MORE
    return east * far - south * hair.side, south * far + east * hair.side


def _walled_apart(home: Heading, heading: Heading, walls: Sequence[Heading]) -> bool:
    """Whether a wall stands in the way from one direction to the other, both ways round."""
    if not walls or home == heading:
        return False
    turns = [_turn(home, wall) + _turn(wall, heading) + _turn(heading, home) for wall in walls]
    return min(turns) <= 0 <= max(turns)


def quarter(heading: Heading) -> Heading:
    return (1 if heading[0] >= 0 else -1), (1 if heading[1] >= 0 else -1)


def _turn(one: Heading, other: Heading) -> int:
    cross = one[0] * other[1] - one[1] * other[0]
    return (cross > 0) - (cross < 0)


def _difference(point: Point, origin: Point) -> Point:
    return point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]
