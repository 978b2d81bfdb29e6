"""One path among the equally cheap: the one that meets fewest hazards, and then the straightest."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from bowshot.space.effort import Effort
from bowshot.space.paths.flood import Flood
from bowshot.space.paths.grid import direction_from
from bowshot.space.units import Square

Hazards = frozenset[str]
Leaving = Callable[[Square, Hazards], Hazards]
"""The hazards met so far, with those of leaving this square. Each counts only once."""

_EFFORT_PER_SQUARE = 3_000
_MOST_TRAILS = 100_000
"""In a great crowd the sets of hazards multiply. Past this, each square keeps only its best."""


class _Trail(NamedTuple):
    """The end of a path, from `square` to the goal."""

    square: Square
    hazards: Hazards
    onward: "_Trail | None"


def trace(flood: Flood, goal: Square, leaving: Leaving, effort: Effort) -> list[Square]:
    """The squares entered on the way to a `goal` that the flood reached.

    The search runs back from the goal, trying the fewest hazards first, then the nearest to the
    start, then the straightest. Every step back along a cheapest path leads on to the start, so it
    looks aside only when it has met a hazard.
    """
    way_back, serial = _WayBack(flood, goal), count()
    unavoidable = leaving(flood.start, frozenset())
    waiting: list[tuple[int, int, int, int, Square, _Trail | None]]
    waiting = [(len(unavoidable), way_back.total, 0, 0, goal, None)]
    tried: dict[Square, list[Hazards]] = defaultdict(list)
    while True:
        danger, cost, swerve, _, square, onward = heappop(waiting)
        if tried[square] and next(serial) > _MOST_TRAILS:
            continue
        if not cost:
            return list(_squares(onward))
        hazards = leaving(square, onward.hazards) if onward else unavoidable
        effort.spend(_EFFORT_PER_SQUARE + 5 * len(tried[square]))
        if len(hazards) > danger:
            heappush(waiting, (len(hazards), cost, swerve, next(serial), square, onward))
        elif not any(earlier <= hazards for earlier in tried[square]):
            tried[square].append(hazards)
            trail = _Trail(square, hazards, onward)
            for cheaper, swerve, before in way_back.steps(square, cost):
                heappush(waiting, (danger, cheaper, swerve, next(serial), before, trail))


def _squares(trail: _Trail | None) -> Iterator[Square]:
    while trail:
        yield trail.square
        trail = trail.onward


class _WayBack:
    def __init__(self, flood: Flood, goal: Square) -> None:
        self.total = flood.cost(goal) or 0
        self._flood, self._costs = flood, flood.costs.data
        self._span = direction_from(flood.start, goal)
        self._strides = [(flood.grid.offset(stride.direction), *stride) for stride in flood.strides]

    def steps(self, square: Square, cost: int) -> Iterator[tuple[int, int, Square]]:
        """Each square before this one on a cheapest path, after its cost and its swerve."""
        here, costs = self._flood.grid.index(square), self._costs
        x, y, z = square
        for offset, direction, price, starts in self._strides:
            if costs[here - offset] == cost - price >= 0 and starts >> (here - offset) & 1:
                before = x - direction[0], y - direction[1], z - direction[2]
                yield cost - price, self._swerve(before, cost - price), before

    def _swerve(self, square: Square, cost: int) -> int:
        """How far the square lies from where a straight path is at this cost, on some scale."""
        x, y, z = direction_from(self._flood.start, square)
        (east, south, up), total = self._span, self.total
        x, y, z = x * total - east * cost, y * total - south * cost, z * total - up * cost
        return x * x + y * y + z * z
