"""On which side many lines start or end, where walls and floors meet at a corner.

Sharing a corner among the squares round it would leak through thin walls and floors. This is
`hair._joins`, for arrays of lines and with a lane for each hair.
"""

from typing import NamedTuple

import numpy as np

from bowshot.space.arrays import Bits, Indices, Ints, bit_range, pack, portions, set_bits, spread
from bowshot.space.effort import Effort
from bowshot.space.hair import QUARTERS, End, Heading, quarter
from bowshot.space.index import paint
from bowshot.space.lanes import LEFT, RIGHT, UP, in_every_lane, towards, where
from bowshot.space.units import UNIT, Box

_MOST_CORNERS = 500_000
_EFFORT_PER_SPOKE = 100
"""More than their time is worth: this also bounds the memory that they take."""


class Spokes(NamedTuple):
    """Walls that run away from the end of a line, and the heights just above and below which."""

    line: Indices
    east: Ints
    south: Ints
    above: Bits
    below: Bits


class Junctions:
    """What meets at one end of each line. `onward` is 1 at their start, and -1 at their end."""

    def __init__(
        self, east: Ints, south: Ints, onward: int, spokes: Spokes, floors: dict[Heading, Bits]
    ) -> None:
        self._east, self._south = east[spokes.line], south[spokes.line]
        self._onward, self._spokes, self._floors = onward, spokes, floors
        self._upright = (self._east == 0) & (self._south == 0)
        ways = [(1, 0, RIGHT), (-1, 0, LEFT)]
        if self._upright.any():
            ways = [(side, up, bits & half) for side, _, bits in ways for up, half in _HALVES]
        self._ways = [(*way, self._turn(spokes.east, spokes.south, *way[:2])) for way in ways]
        self._floor_ahead = np.zeros(len(east), dtype=np.uint64)
        eastward, southward = towards(east, south, onward)
        for (x, y), floor in floors.items():
            ahead = (eastward if x > 0 else ~eastward) & (southward if y > 0 else ~southward)
            self._floor_ahead |= floor & ahead

    def joined(self, home: Heading, leaves_above: Bits) -> tuple[Bits, Bits]:
        """The lines that are on the side of a square below the point, and of one above it."""
        walled_below, walled_above = self._walled_apart(home)
        round_below = ~(walled_below | (leaves_above & self._floor_ahead))
        round_above = ~(walled_above | (~leaves_above & self._floor_ahead))
        no_floor = ~self._floors[quarter(home)]
        return round_below | (round_above & no_floor), round_above | (round_below & no_floor)

    def _walled_apart(self, home: Heading) -> Bits:
        found = np.zeros((2, 2, len(self._floor_ahead)), dtype=np.uint64)
        if len(self._spokes.line):
            for way, hairs in enumerate(self._ways_round(home)):
                for above, heights in enumerate((self._spokes.below, self._spokes.above)):
                    set_bits(found[way, above], self._spokes.line, heights & hairs)
        both_ways: Bits = found[0] & found[1]
        return both_ways

    def _ways_round(self, home: Heading) -> tuple[Bits, Bits]:
        """The hairs for which each wall is in the way from `home`, one way round and the other."""
        wall_x, wall_y = self._spokes.east, self._spokes.south
        to_wall = np.sign(home[0] * wall_y - home[1] * wall_x)
        one, other = np.zeros((2, len(wall_x)), dtype=np.uint64)
        for side, up, hairs, from_wall in self._ways:
            turn = to_wall + from_wall - self._turn(*home, side, up)
            counts = ~self._upright | (home != (side, up))
            one |= where(counts & (turn >= 0), hairs)
            other |= where(counts & (turn <= 0), hairs)
        return one, other

    def _turn(self, x: Ints | int, y: Ints | int, side: int, up: int) -> Ints:
        """Which way it is from a direction to each line's heading, with this hair."""
        cross = np.sign(x * self._south - y * self._east) * self._onward
        by_hair = np.sign(x * self._east + y * self._south) * side
        upright = np.sign(x * up - y * side)
        turn: Ints = np.where(cross != 0, cross, np.where(by_hair != 0, by_hair, upright))
        return turn


_HALVES = ((1, UP), (-1, ~UP))


def leaving(start: End, east: Ints, south: Ints, leaves_above: Bits) -> Bits:
    """The lines from one corner that start on the side of its square."""
    ways = {*start.walls_above, *start.walls_below}
    walls = [(*way, way in start.walls_above, way in start.walls_below) for way in ways]
    table = np.array(walls, dtype=np.int64).reshape(-1, 4)
    floors = {way: where(np.array([way in start.floored], dtype=np.bool_)) for way in QUARTERS}
    joined = []
    for part in portions(np.full(len(east), len(walls), dtype=np.int64), _MOST_CORNERS):
        count = part.stop - part.start
        line = np.tile(np.arange(count, dtype=np.intp), len(walls))
        x, y, above, below = table.repeat(count, axis=0).T
        spokes = Spokes(line, x, y, where(above > 0), where(below > 0))
        junctions = Junctions(east[part], south[part], 1, spokes, floors)
        joined.append(junctions.joined(start.inward[:2], leaves_above)[start.inward[2] >= 0])
    return np.concatenate(joined)


class GridJunctions:
    """What meets at each corner of a slab's squares. Corners are numbered `x * (depth + 1) + y`."""

    def __init__(self, panels: Ints, slab: Box, effort: Effort) -> None:
        level = panels[:, 4] == panels[:, 5]
        self._spokes = _spokes(panels[~level], slab, effort)
        x0, y0, x1, y1, z, _ = panels[level].T // UNIT
        around = slab.grown(1).levels(slab.low[2], slab.high[2] + 1)
        floors = pack(paint(np.column_stack([x0, y0, z, x1 - 1, y1 - 1, z]), around))
        halves = {-1: slice(None, -1), 1: slice(1, None)}
        self._floors = {
            (x, y): in_every_lane(floors[halves[x], halves[y]]).ravel() for x, y in QUARTERS
        }

    def of_lines(self, corners: Indices, east: Ints, south: Ints) -> Junctions:
        """At the far ends of lines that run `east` and `south` to these corners."""
        line_to = np.full(len(self._floors[1, 1]), -1, dtype=np.intp)
        line_to[corners] = np.arange(len(corners), dtype=np.intp)
        line = line_to[self._spokes.line]
        kept = np.flatnonzero(line >= 0)
        _, wall_x, wall_y, above, below = self._spokes
        spokes = Spokes(line[kept], wall_x[kept], wall_y[kept], above[kept], below[kept])
        floors = {way: floor[corners] for way, floor in self._floors.items()}
        return Junctions(east, south, -1, spokes, floors)


def _spokes(walls: Ints, slab: Box, effort: Effort) -> Spokes:
    """Here `line` is the number of the corner."""
    width, depth, levels = slab.shape
    x, y, z = (side * UNIT for side in slab.low)
    local = walls - np.array([x, y, x, y, z, z], dtype=np.int64)
    wall, corner_x, corner_y = _corners_on(local, width, depth, effort)
    x0, y0, x1, y1, bottom, top = local[wall].T
    lowest, highest = -(-bottom // UNIT), top // UNIT
    above = in_every_lane(bit_range(lowest, (top - 1) // UNIT, levels + 1))
    below = in_every_lane(bit_range(bottom // UNIT + 1, highest, levels + 1))
    east = np.concatenate([x0, x1]) - np.tile(corner_x, 2) * UNIT
    south = np.concatenate([y0, y1]) - np.tile(corner_y, 2) * UNIT
    kept = np.flatnonzero((east != 0) | (south != 0))
    corner = (corner_x * (depth + 1) + corner_y).astype(np.intp)
    both = kept % max(len(wall), 1)
    return Spokes(corner[both], east[kept], south[kept], above[both], below[both])


def _corners_on(walls: Ints, width: int, depth: int, effort: Effort) -> Ints:
    """Each wall's number with the x and y, in squares, of each corner that it passes through."""
    steep = np.abs(walls[:, 3] - walls[:, 1]) > np.abs(walls[:, 2] - walls[:, 0])
    u0, v0, u1, v1 = np.where(steep[:, None], walls[:, [1, 0, 3, 2]], walls[:, :4]).T
    first = np.maximum(-(-np.minimum(u0, u1) // UNIT), 0)
    last = np.minimum(np.maximum(u0, u1) // UNIT, np.where(steep, depth, width))
    counts = np.maximum(last - first + 1, 0)
    effort.spend(int(counts.sum()))
    found = [np.zeros((3, 0), dtype=np.int64)]
    for part in portions(counts, _MOST_CORNERS):
        wall, along = spread(first[part], counts[part])
        wall, u = wall + part.start, along.astype(np.int64)
        run = (u1 - u0)[wall]
        v, rest = np.divmod(v0[wall] * run + (u * UNIT - u0[wall]) * (v1 - v0)[wall], run * UNIT)
        x, y = np.where(steep[wall], v, u), np.where(steep[wall], u, v)
        on = (rest == 0) & (x >= 0) & (x <= width) & (y >= 0) & (y <= depth)
        found.append(np.stack([wall[on].astype(np.int64), x[on], y[on]]))
        effort.spend(_EFFORT_PER_SPOKE * int(on.sum()))
    return np.hstack(found)
