"""The cost of the cheapest path to every square in reach: Dijkstra's search, a wave at a time."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowshot.space.arrays import Ints
from bowshot.space.effort import Effort
from bowshot.space.paths.grid import Direction, Grid, Squares
from bowshot.space.units import Square

_SQUARES_PER_EFFORT = 150


class Stride(NamedTuple):
    """From any of `starts`, a step in this direction is open at this price."""

    direction: Direction
    price: int
    starts: Squares


class Flood:
    """It spreads until the budget is spent, or a wave has come to one of the squares `until`."""

    def __init__(
        self,
        grid: Grid,
        strides: Sequence[Stride],
        start: Square,
        budget: int,
        effort: Effort,
        until: Squares = 0,
    ) -> None:
        self.grid, self.strides, self.start = grid, strides, start
        self.reached: Squares = 0
        # A number for each binary digit of the cost, so that a long maze takes little memory.
        self._digits = [0] * budget.bit_length()
        shifts = _by_price(grid, strides)
        toil = len(strides) * (10 + grid.size // _SQUARES_PER_EFFORT)
        waiting = {0: grid.only(start)}
        while waiting:
            cost = min(waiting)
            if not (wave := waiting.pop(cost) & ~self.reached):
                continue
            self._record(wave, cost)
            if wave & until:
                break
            effort.spend(toil)
            for price, steps in shifts.items():
                if cost + price <= budget:
                    waiting[cost + price] = waiting.get(cost + price, 0) | _stepped(wave, steps)

    def _record(self, wave: Squares, cost: int) -> None:
        self.reached |= wave
        for digit in range(cost.bit_length()):
            if cost >> digit & 1:
                self._digits[digit] |= wave

    @cached_property
    def costs(self) -> NDArray[np.int32]:
        """For each square, in the order of the bits: its cost, or -1 if it was not reached."""
        costs = self.grid.unpack(self.reached).astype(np.int32) - np.int32(1)
        for digit, squares in enumerate(self._digits):
            if squares:
                costs += self.grid.unpack(squares) * np.int32(1 << digit)
        return costs

    def cost(self, square: Square) -> int | None:
        if not self.grid.holds(self.reached, square):
            return None
        return int(self.costs[self.grid.index(square)])


def listed(grid: Grid, squares: Squares, costs: NDArray[np.int32]) -> Ints:
    """Sorted rows of x, y, z and cost."""
    indices = np.flatnonzero(grid.unpack(squares))
    rows = np.empty((len(indices), 4), dtype=np.int64)
    for axis, along in enumerate(np.unravel_index(indices, grid.shape)):
        rows[:, axis] = along + grid.box.low[axis]
    rows[:, 3] = costs[indices]
    return rows


def _by_price(grid: Grid, strides: Sequence[Stride]) -> dict[int, list[tuple[int, Squares]]]:
    shifts: dict[int, list[tuple[int, Squares]]] = {}
    for direction, price, starts in strides:
        shifts.setdefault(price, []).append((grid.offset(direction), starts))
    return shifts


def _stepped(wave: Squares, steps: list[tuple[int, Squares]]) -> Squares:
    ahead = 0
    for offset, starts in steps:
        ahead |= (wave & starts) << offset if offset > 0 else (wave & starts) >> -offset
    return ahead
