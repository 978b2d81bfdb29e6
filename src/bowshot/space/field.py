"""Tracing from one viewpoint to every square of a region: `space.pair`, with arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import ceil
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bowshot.space.arrays import Bits, Flags, Indices, Ints, LevelBits, pack, unpack
from bowshot.space.cuts import centres_on_walls, cut_off, slabs
from bowshot.space.effort import Effort
from bowshot.space.geometry import Geometry
from bowshot.space.hair import End
from bowshot.space.junctions import GridJunctions, leaving
from bowshot.space.lanes import LANE, Heights, in_any_lane, in_every_lane, lanes
from bowshot.space.pair import Blocked
from bowshot.space.samples import INSET, Viewpoint
from bowshot.space.shadows import Fan
from bowshot.space.units import HALF, UNIT, Box, Point

Grades = NDArray[np.uint8]
T = TypeVar("T")

_SAMPLE_HEIGHTS = (INSET, HALF, UNIT - INSET)
_CORNERS = list(product((0, 1), repeat=3))
_CENTRE, _OFF_CENTRE = slice(0, 1), slice(1, None)
_ONE = np.uint64(1)


def reached(
    geometry: Geometry, view: Viewpoint, region: Box, wanted: Flags, sight: bool, effort: Effort
) -> Flags:
    """The wanted squares that some line from the viewpoint's samples reaches, touching nothing."""
    found = np.zeros(region.shape, dtype=np.bool_)
    for slab in slabs(region):
        place = slab.within(region)
        obstacles = _Obstacles(geometry, view, slab, sight)
        free = pack(wanted[place] & ~geometry.solids(slab))
        bits = _Samples(geometry.walls_near(slab), slab, free, obstacles, effort).reached(view)
        found[place] = unpack(bits, slab.shape[2])
    return found


def graded(
    geometry: Geometry, view: Viewpoint, region: Box, wanted: Flags, most: Fraction, effort: Effort
) -> Grades:
    """For each wanted square, how `Blocked` it is from the best of the viewpoint's corners."""
    grades = np.full(region.shape, Blocked.MOST, dtype=np.uint8)
    for whole_slab in slabs(region):
        if slab := _around(wanted[whole_slab.within(region)], whole_slab):
            place = slab.within(region)
            obstacles = _Obstacles(geometry, view, slab, sight=False)
            corners = _Corners(geometry.walls_near(slab), slab, obstacles, effort)
            for bits in corners.graded(view, pack(wanted[place]), most):
                grades[place] -= unpack(bits, slab.shape[2])
    return grades


def _around(wanted: Flags, box: Box) -> Box | None:
    """The least box that holds the wanted squares."""
    xs, ys = (np.flatnonzero(np.any(wanted, axis=others)) for others in ((1, 2), (0, 2)))
    if not len(xs):
        return None
    x, y, z = box.low
    return Box((x + int(xs[0]), y + int(ys[0]), z), (x + int(xs[-1]), y + int(ys[-1]), box.high[2]))


class _Obstacles:
    """The panels that could come between a viewpoint and a slab."""

    def __init__(self, geometry: Geometry, view: Viewpoint, slab: Box, sight: bool) -> None:
        both = slab.joined(view.bounds)
        self.panels = geometry.panels_near(both, sight=sight)
        self._columns = np.ascontiguousarray(self.panels.T)
        lowest = both.low[2]
        # Where the lowest level has no solid under it, a line can slide under a wall's very foot.
        sealed = bool(geometry.solids(both.levels(lowest - 1, lowest - 1)).all())
        self.overhang = bool((self._columns[4] >= lowest * UNIT + sealed).any())

    def seen_from(self, x: int, y: int) -> Ints:
        return self._columns - np.array([[x], [y], [x], [y], [0], [0]], dtype=np.int64)

    def worth_trying(self, starts: Sequence[T], point: Callable[[T], Point]) -> list[list[T]]:
        """The starts over each place. With nothing to look under, the highest sees the most."""
        over: dict[tuple[int, int], list[T]] = defaultdict(list)
        for start in sorted(starts, key=lambda start: -point(start)[2]):
            above = over[point(start)[:2]]
            if self.overhang or not above or point(above[0]) == point(start):
                above.append(start)
        return list(over.values())


def _grid(slab: Box, more: int) -> tuple[Ints, Ints]:
    """The x and y of each column's north-west corner, with `more` columns to the east and south."""
    xs, ys = (np.arange(slab.low[i], slab.high[i] + 1 + more, dtype=np.int64) for i in (0, 1))
    return np.repeat(xs * UNIT, len(ys)), np.tile(ys * UNIT, len(xs))


class _Samples:
    """A slab's sample points: five places in each column, the centre first."""

    def __init__(
        self, walls: Ints, slab: Box, free: Bits, obstacles: _Obstacles, effort: Effort
    ) -> None:
        self._obstacles, self._effort = obstacles, effort
        effort.spend(slab.volume // 4 + 3 * _length(walls, slab))
        free = (free & ~centres_on_walls(walls, slab)).ravel()
        kept = free & ~cut_off(walls, slab, INSET).reshape(4, 2, -1)
        low, high = kept[:, 0], kept[:, 1]
        if not obstacles.overhang:
            # With nothing to look under, whatever reaches a low sample reaches the one over it.
            low = low & ~high
        corners = low | (high << np.uint64(2 * LANE))
        self._bits = np.vstack([free << np.uint64(LANE), corners])
        places = np.array([(HALF, HALF), *product((INSET, UNIT - INSET), repeat=2)], dtype=np.int64)
        xs, ys = _grid(slab, 0)
        self._x, self._y = (xs + places[:, :1]).ravel(), (ys + places[:, 1:]).ravel()
        self._shape = slab.shape[:2]
        heights = {
            z * UNIT + height: 1 << (lane * LANE + level)
            for level, z in enumerate(range(slab.low[2], slab.high[2] + 1))
            for lane, height in enumerate(_SAMPLE_HEIGHTS)
        }
        self._heights = Heights(heights, sliding=False)

    def reached(self, view: Viewpoint) -> Bits:
        found = np.zeros(self._bits.shape[1], dtype=np.uint64)
        origins = self._obstacles.worth_trying(view.samples, lambda point: point)
        # Centres first, from one origin: in the open, that leaves little for all the other lines.
        passes = [(starts, places) for starts in origins[:1] for places in (_CENTRE, _OFF_CENTRE)]
        passes += [(starts, slice(0, None)) for starts in origins[1:]]
        for starts, places in passes:
            self._effort.spend(len(found) // 2)
            wanted = self._bits[places] & ~in_every_lane(found)
            lines = wanted.ravel()
            asked = np.flatnonzero(lines != 0)
            if len(asked):
                lines[asked] = self._clear(starts, asked + places.start * len(found), lines[asked])
                found |= in_any_lane(np.bitwise_or.reduce(wanted, axis=0))
        return found.reshape(self._shape)

    def _clear(self, starts: Sequence[Point], lines: Indices, wanted: Bits) -> Bits:
        x, y, _ = starts[0]
        heights = [start[2] for start in starts]
        fan = Fan(self._x[lines] - x, self._y[lines] - y, heights, self._heights, self._effort)
        clear: Bits = np.bitwise_or.reduce(fan.clear(self._obstacles.seen_from(x, y), wanted))
        return clear


def _length(walls: Ints, slab: Box) -> int:
    """About how many of the slab's columns the walls pass through."""
    squares = np.abs(walls[:, 2:4] - walls[:, :2]).sum(axis=1) // UNIT
    return int(np.minimum(squares, sum(slab.shape[:2])).sum())


class _Corners:
    """A slab's corners. Each is traced once, and then joined to each square that meets there."""

    def __init__(self, walls: Ints, slab: Box, obstacles: _Obstacles, effort: Effort) -> None:
        self._slab, self._obstacles, self._effort = slab, obstacles, effort
        self._kept = ~cut_off(walls, slab, 0).astype(np.uint16)
        self._junctions = GridJunctions(obstacles.panels, slab, effort)
        self._grid = _grid(slab, 1)
        levels = range(slab.low[2], slab.high[2] + 2)
        self._heights = Heights.for_hairs(z * UNIT for z in levels)
        self._centres = Heights.for_hairs(z * UNIT + HALF for z in levels)

    def graded(self, view: Viewpoint, wanted: Bits, most: Fraction) -> tuple[Bits, Bits]:
        """The squares that some corner has no line blocked to, and no more than `most` of them."""
        kept = _at_least([self._kept[corner] for corner in _CORNERS], len(_CORNERS))
        none, some = np.zeros_like(wanted), np.zeros_like(wanted)
        for starts in self._obstacles.worth_trying(view.corners, lambda end: end.point):
            if (left := wanted & ~none & kept[1]).any():
                enough = int(len(_CORNERS) * most) + 1
                blocked = _at_least(list(self._blocked(starts, left)), enough)
                too_many = blocked[enough]
                for count in range(1, enough):
                    too_many |= blocked[count] & ~kept[ceil(count / most)]
                none |= left & np.bitwise_or.reduce(~blocked[1], axis=0)
                some |= left & np.bitwise_or.reduce(~too_many, axis=0)
            if (cornerless := wanted & ~none & ~kept[1]).any():
                none |= self._clear_to_centres(starts, cornerless)
                some |= cornerless if most >= 1 else none
        return none, none | some

    def _blocked(self, starts: Sequence[End], wanted: Bits) -> Iterator[LevelBits]:
        """For each of a square's eight corners, `[start, x, y]`: the levels where it is blocked."""
        width, depth = wanted.shape
        asked = np.zeros((width + 1, depth + 1), dtype=np.uint64)
        for x, y in product((0, 1), repeat=2):
            asked[x : x + width, y : y + depth] |= wanted | (wanted << _ONE)
        self._effort.spend(asked.size * len(starts))
        lines = np.flatnonzero(asked)
        east, south = (self._grid[i][lines] - starts[0].point[i] for i in (0, 1))
        clear, rising = self._clear(starts, east, south, self._heights, asked.ravel()[lines])
        junctions = self._junctions.of_lines(lines, east, south)
        heights = np.array([[start.point[2]] for start in starts], dtype=np.int64)
        same_point = self._heights.at(heights) * ((east == 0) & (south == 0))
        # A line that rises comes from below, unless it is level and only its hair is raised.
        comes_from_above = rising ^ ~self._heights.at(heights)
        for x, y in product((0, 1), repeat=2):
            below, above = junctions.joined((1 - 2 * x, 1 - 2 * y), comes_from_above)
            for upper, joined in enumerate((above, below)):
                open_lines = in_any_lane((clear & joined) | same_point).astype(np.uint16)
                grid = np.zeros((len(starts), asked.size), dtype=np.uint16)
                for row, bits in zip(grid, open_lines, strict=True):
                    row[lines] = ~(bits >> np.uint16(upper))
                corners = grid.reshape(-1, width + 1, depth + 1)[:, x : x + width, y : y + depth]
                yield corners & self._kept[x, y, upper]

    def _clear_to_centres(self, starts: Sequence[End], wanted: Bits) -> Bits:
        columns: Indices = np.flatnonzero(wanted)
        grid = _grid(self._slab, 0)
        east, south = (grid[i][columns] + HALF - starts[0].point[i] for i in (0, 1))
        clear, _ = self._clear(starts, east, south, self._centres, wanted.ravel()[columns])
        found = np.zeros(wanted.size, dtype=np.uint64)
        found[columns] = in_any_lane(np.bitwise_or.reduce(clear, axis=0))
        return found.reshape(wanted.shape)

    def _clear(
        self, starts: Sequence[End], east: Ints, south: Ints, ends: Heights, wanted: Bits
    ) -> tuple[Bits, Bits]:
        """For each start: the hairs that leave it rightly and pass everything; and that rise."""
        x, y, _ = starts[0].point
        heights = [start.point[2] for start in starts]
        fan = Fan(east, south, heights, ends, self._effort)
        clear = fan.clear(self._obstacles.seen_from(x, y), in_every_lane(wanted & lanes([0])))
        rising = ends.over(2 * np.array(heights, dtype=np.int64)[:, None])
        for start, lines, above in zip(starts, clear, rising, strict=True):
            if any(start.inward):
                self._effort.spend(len(east) * (1 + 2 * len(start.walls_above + start.walls_below)))
                lines &= leaving(start, east, south, above)
        return clear, rising


def _at_least(sets: Sequence[LevelBits], most: int) -> list[LevelBits]:
    """For each number up to `most`, the bits that are in at least that many of the sets."""
    counts = [~np.zeros_like(sets[0])] + [np.zeros_like(sets[0]) for _ in range(most)]
    for seen, bits in enumerate(sets, 1):
        for count in range(min(seen, most), 0, -1):
            counts[count] |= counts[count - 1] & bits
    return counts
