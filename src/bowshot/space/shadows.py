"""The shadows that panels throw on many lines from one place.

Seen from above, the lines are sorted by their angle, so that a panel is tested only on the wedge
that it could hide. The nearest panels go first, and a line drops out once it is stopped at every
height that was asked about.

                 .  .  x  x  x
    origin  o    .  |  x  x  x       one crossing, and two divisions, give all the
                 .  .  x  x  x       heights at which that line is stopped
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from bowshot.space.arrays import Bits, Flags, Indices, Ints, portions, set_bits, spread
from bowshot.space.effort import Effort
from bowshot.space.lanes import EVERYTHING, LEFT, RIGHT, Heights, code, towards, where

_TURN = 2**16
"""Angles are whole numbers of this many to a turn: that sorts in linear time."""
_MOST_PAIRS = 40_000
_FIRST_BATCH = 32
_EFFORT_PER_BATCH = 3_000


class Fan:
    """Lines from several heights over one point, to several heights over many others."""

    def __init__(
        self, east: Ints, south: Ints, starts: Sequence[int], ends: Heights, effort: Effort
    ) -> None:
        """`east` and `south` run from the origin to the far end of each line."""
        self._east, self._south = east, south
        self._starts = np.array(starts, dtype=np.int64)[:, None]
        self._ends = ends
        self._lowest, self._highest = min(*starts, ends.lowest), max(*starts, ends.highest)
        self._effort = effort

    def clear(self, panels: Ints, wanted: Bits) -> Bits:
        """For each start and line, the wanted heights that nothing hides.

        The panels' x and y are measured from the origin.
        """
        self._stopped = np.tile(~wanted, (len(self._starts), 1))
        self._effort.spend(len(panels) + len(wanted) + _EFFORT_PER_BATCH)
        angles = _angles(self._east, self._south).astype(np.uint16)
        self._live = np.argsort(angles, kind="stable")
        self._angles = angles[self._live]
        walls, spans = self._sorted_out(panels)
        self._sweep(walls, self._across)
        self._sweep(spans, self._along)
        return ~self._stopped

    def _sorted_out(self, panels: Ints) -> tuple[Ints, Ints]:
        """Walls that lines cross at a point; and floors and edge-on walls, which they run along."""
        x0, y0, x1, y1, bottom, top = panels.T
        level = bottom == top
        turn = x0 * y1 - y0 * x1
        in_reach = (top >= self._lowest) & (bottom <= self._highest)
        between = (top > self._lowest) & (bottom < self._highest)
        walls = np.where((turn < 0)[:, None], panels[:, [2, 3, 0, 1, 4, 5]], panels)
        edge_on = in_reach & (turn == 0) & (not self._ends.sliding)
        return walls[in_reach & ~level & (turn != 0)], panels[np.where(level, between, edge_on)]

    def _sweep(self, panels: Ints, test: Callable[[Indices, Indices, Ints], None]) -> None:
        if not len(panels) or not len(self._live):
            return
        nearest = _nearest(panels)
        lengths = np.maximum(np.abs(self._east), np.abs(self._south))
        order = np.argsort(nearest)
        columns, nearest = np.ascontiguousarray(panels[order].T), nearest[order]
        start, size = 0, _FIRST_BATCH
        while start < len(nearest):
            unsettled = np.bitwise_and.reduce(self._stopped, axis=0)[self._live] != EVERYTHING
            kept = np.flatnonzero(unsettled)
            self._live, self._angles = self._live[kept], self._angles[kept]
            long_enough = np.flatnonzero(lengths[self._live] >= nearest[start])
            if not len(long_enough):
                return
            batch = columns[:, start : start + size]
            for line, panel in self._pairs(batch, long_enough):
                test(line, panel, batch)
            start, size = start + size, size * 2

    def _pairs(self, batch: Ints, chosen: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Each panel with each of the chosen lines in its wedge."""
        lines, angles = self._live[chosen], self._angles[chosen]
        first, last = _wedges(batch)
        starts = np.searchsorted(angles, first.astype(np.uint16))
        stops = np.searchsorted(angles, last.astype(np.uint16), side="right")
        counts = stops - starts + len(lines) * (last < first)
        twice_round = np.concatenate([lines, lines])
        for part in portions(counts, _MOST_PAIRS):
            panel, place = spread(starts[part], counts[part])
            self._effort.spend(len(place) * len(self._starts) // 2 + _EFFORT_PER_BATCH)
            yield twice_round[place], panel + part.start

    def _across(self, line: Indices, wall: Indices, walls: Ints) -> None:
        """Walls whose first end lies to the left of their second, as the origin sees them."""
        x0, y0, x1, y1, bottom, top = walls
        east, south = self._east[line], self._south[line]
        past_first = x0[wall] * south - y0[wall] * east
        before_second = y1[wall] * east - x1[wall] * south
        part, whole = (x0 * y1 - y0 * x1)[wall], past_first + before_second
        margin = np.minimum(past_first, before_second)
        hit = np.flatnonzero((margin >= 0) & (part < whole))
        line, wall, part, whole = line[hit], wall[hit], part[hit], whole[hit]
        bits = np.full((len(self._starts), len(hit)), EVERYTHING, dtype=np.uint64)
        if self._ends.sliding and len(grazing := np.flatnonzero(margin[hit] == 0)):
            bits[:, grazing] = np.where(past_first[hit[grazing]] == 0, RIGHT, LEFT)
        if (top <= self._highest).any():
            rise = np.minimum(top, self._highest + 1)[wall] - self._starts
            bits &= self._ends.under(code(self._starts, rise, part, whole))
        # A line that crosses part of the way along is at the lowest height only if it is level.
        if (bottom > self._lowest).any() or self._level_at_the_foot(bottom):
            rise = np.maximum(bottom, self._lowest - 1)[wall] - self._starts
            bits &= self._ends.over(code(self._starts, rise, part, whole))
        self._stop(line, bits)

    def _level_at_the_foot(self, bottom: Ints) -> bool:
        return self._ends.sliding and bool((bottom == self._starts.min()).any())

    def _along(self, line: Indices, panel: Indices, panels: Ints) -> None:
        x0, y0, x1, y1, bottom, top = panels[:, panel]
        east, south = self._east[line], self._south[line]
        enter, leave, whole, met = _within(east, south, x0, y0, x1, y1)
        met &= (bottom == top) | ((x1 - x0) * south == (y1 - y0) * east)
        if self._ends.sliding:
            met &= enter < leave
        hit = np.flatnonzero(met & (leave > 0))
        enter, leave, whole = enter[hit], leave[hit], whole[hit]
        bits = np.full((len(self._starts), len(hit)), EVERYTHING, dtype=np.uint64)
        for height, table, outward in ((top, self._ends.under, 1), (bottom, self._ends.over, -1)):
            rise = np.clip(height[hit], self._lowest - 1, self._highest + 1) - self._starts
            part = np.where(rise * outward >= 0, enter, leave)
            unbounded = np.int64(outward * 2**40)
            ends = code(self._starts, rise, np.maximum(part, 1), whole)
            bits &= table(np.where(part == 0, unbounded, ends))
        if self._ends.sliding:
            bits &= where(top[hit] != self._starts) & ~self._ends.at(top[hit])
            bits &= _over_the_edges(east[hit], south[hit], x0[hit], y0[hit], x1[hit], y1[hit])
        self._stop(line[hit], bits)

    def _stop(self, line: Indices, bits: Bits) -> None:
        for stopped, more in zip(self._stopped, bits, strict=True):
            set_bits(stopped, line, more)


def _angles(east: Ints, south: Ints) -> Ints:
    radians = np.arctan2(south.astype(np.float32), east.astype(np.float32))
    whole: Ints = (radians * np.float32(_TURN / (2 * np.pi))).astype(np.int64) & (_TURN - 1)
    return whole


def _nearest(panels: Ints) -> Ints:
    """No line shorter than this, along its longer axis, reaches the panel."""
    x0, y0, x1, y1 = panels[:, :4].T
    east = np.maximum(np.minimum(x0, x1), -np.maximum(x0, x1))
    south = np.maximum(np.minimum(y0, y1), -np.maximum(y0, y1))
    return np.maximum(np.maximum(east, south), 0)


def _wedges(columns: Ints) -> tuple[Ints, Ints]:
    """The first and last angle that each panel may hide, with room for rounding."""
    x0, y0, x1, y1, bottom, top = columns
    level = bottom == top
    others = np.where(level, y1, y0), np.where(level, y0, y1)
    angles = _angles(np.stack([x0, x1, x0, x1]), np.stack([y0, y1, *others]))
    turns = (angles - angles[0] + _TURN // 2) % _TURN - _TURN // 2
    least, most = turns.min(axis=0) - 3, turns.max(axis=0) + 3
    all_round = (most - least >= _TURN // 2) | (_nearest(columns.T) == 0)
    first = np.where(all_round, 0, (angles[0] + least) % _TURN)
    return first, np.where(all_round, _TURN - 1, (angles[0] + most) % _TURN)


def _within(east: Ints, south: Ints, *corners: Ints) -> tuple[Ints, Ints, Ints, Flags]:
    """Where each line enters and leaves its panel's rectangle, out of a whole; and if it does."""
    x0, y0, x1, y1 = corners
    across, down = np.maximum(np.abs(east), 1), np.maximum(np.abs(south), 1)
    whole = across * down
    enter, leave, met = np.zeros_like(whole), whole, np.ones(len(whole), dtype=np.bool_)
    for run, one, other, scale in ((east, x0, x1, down), (south, y0, y1, across)):
        way = np.where(run < 0, -scale, scale)
        near, far = np.minimum(one * way, other * way), np.maximum(one * way, other * way)
        met &= (run != 0) | ((near <= 0) & (far >= 0))
        enter = np.maximum(enter, np.where(run == 0, 0, near))
        leave = np.minimum(leave, np.where(run == 0, whole, far))
    return enter, leave, whole, met & (enter <= leave)


def _over_the_edges(east: Ints, south: Ints, *corners: Ints) -> Bits:
    """The hairs that put each line over its floor, when it runs along one of the edges."""
    x0, y0, x1, y1 = corners
    eastward, southward = towards(east, south, 1)
    off = where((east == 0) & (x0 == 0), ~eastward) | where((east == 0) & (x1 == 0), eastward)
    off |= where((south == 0) & (y0 == 0), ~southward) | where((south == 0) & (y1 == 0), southward)
    return ~off
