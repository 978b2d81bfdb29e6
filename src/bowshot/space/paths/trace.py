"""One path among the equally cheap: the one that meets fewest hazards, and then the straightest."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from bowshot.space.effort import Effort
from bowshot.space.paths.flood import Flood
from bowshot.space.units import Square

Hazards = frozenset[str]
Leaving = Callable[[Square, Hazards], Hazards]
"""The hazards met so far, with those of leaving this square. Each counts only once."""

_EFFORT_PER_SQUARE = 3_000


class _Trail(NamedTuple):
    """The end of a path, from `square` to the goal. Trails are tried in sorted order."""

    danger: int
    cost: int
    swerve: int
    square: Square
    serial: int
    hazards: Hazards
    onward: "_Trail | None"


def trace(flood: Flood, goal: Square, leaving: Leaving, effort: Effort) -> list[Square]:
    """The squares entered on the way to a `goal` that the flood reached.

    The search runs back from the goal. Every step back along a cheapest path leads on to the
    start, so it looks aside only when it has met a hazard.
    """
    total = flood.cost(goal) or 0
    unavoidable = leaving(flood.start, frozenset())
    trails = [_Trail(len(unavoidable), total, 0, goal, 0, unavoidable, None)]
    tried: dict[Square, list[Hazards]] = defaultdict(list)
    serial = 0
    while (trail := heappop(trails)).cost:
        hazards = leaving(trail.square, trail.hazards) if trail.onward else trail.hazards
        effort.spend(_EFFORT_PER_SQUARE + 5 * len(tried[trail.square]))
        if len(hazards) > trail.danger:
            heappush(trails, trail._replace(danger=len(hazards), hazards=hazards))
        elif not any(earlier <= hazards for earlier in tried[trail.square]):
            tried[trail.square].append(hazards)
            for square, cost in _steps_back(flood, trail.square, trail.cost):
                serial += 1
                swerve = _swerve(square, flood.start, goal, cost, total)
                heappush(trails, _Trail(trail.danger, cost, swerve, square, serial, hazards, trail))
    path = []
    while trail.onward:
        trail = trail.onward
        path.append(trail.square)
    return path


def _steps_back(flood: Flood, square: Square, cost: int) -> Iterator[tuple[Square, int]]:
    grid, costs = flood.grid, flood.costs.data
    here, (x, y, z) = grid.index(square), square
    for direction, price, starts in flood.strides:
        before = here - grid.offset(direction)
        if price <= cost and costs[before] == cost - price and starts >> before & 1:
            yield (x - direction[0], y - direction[1], z - direction[2]), cost - price


def _swerve(square: Square, start: Square, goal: Square, cost: int, total: int) -> int:
    """How far the square lies from where a straight path would be at this cost, on some scale."""
    return sum(
        ((at - first) * total - (last - first) * cost) ** 2
        for at, first, last in zip(square, start, goal, strict=True)
    )
