"""Which steps between the centres of neighbouring squares touch a wall.

Seen from above, the steps in one direction join up into long lines, and a wall meets each line
once or lies along it. That crossing is shared by every level, and by steps that rise or dip:

    o---o-\\-o---o      eastward steps, on two lines
           \\
    o---o---o\\--o

`space.contact.touches` says the same of one step, plainly.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bowshot.space.arrays import (
    Floats,
    Indices,
    Ints,
    bit_range,
    portions,
    set_bits,
    spread,
)
from bowshot.space.effort import Effort
from bowshot.space.paths.grid import HERE, LEVELS_TO_A_WORD, UP, Direction, Grid, Squares
from bowshot.space.units import HALF, UNIT

HEADINGS = ((1, 0), (0, 1), (1, 1), (1, -1))
"""Half of the eight. A step the other way touches the same walls."""

_CROSSINGS_AT_ONCE = 500_000
_EFFORT_PER_CROSSING = 10

# For each heading, the weights of x and y that give the line of a point, and its place along it.
_ACROSS = np.array([(0, 1), (1, 0), (-1, 1), (1, 1)], dtype=np.int64)
_ALONG = np.array([(1, 0), (0, 1), (1, 0), (1, 0)], dtype=np.int64)


class _Met(NamedTuple):
    """A wall meets the step from a column, between `first` and `last` units along it."""

    heading: Indices
    column: Indices
    first: Floats
    last: Floats
    bottom: Ints
    top: Ints


class Crossings:
    def __init__(self, walls: Ints, grid: Grid, effort: Effort) -> None:
        self._grid = grid
        self._met: _Met | None = None
        if len(walls):
            x, y, z = (side * UNIT + HALF for side in grid.box.low)
            local = walls - np.array([x, y, x, y, z, z], dtype=np.int64)
            parts = _meetings(local, *grid.shape[:2], effort)
            self._met = _Met(*map(np.concatenate, zip(*parts, strict=True)))

    def steps(self, rises: Sequence[int], *, tall: bool = False) -> dict[Direction, Squares]:
        """For each heading and each rise in level, the squares whose step touches a wall.

        With `tall`, only walls that reach the top of the step's lower level count. A level step
        then counts those too that begin above its line, as a window does on its sill.
        """
        directions = [(x, y, rise) for rise in rises for x, y in HEADINGS]
        if (met := self._met) is None:
            return dict.fromkeys(directions, 0)
        rise = np.array(rises, dtype=np.int64)[:, None]
        near, far = rise * met.first, rise * met.last
        lowest = np.ceil((met.bottom - np.maximum(near, far)) / UNIT)
        highest = np.floor((met.top - np.minimum(near, far)) / UNIT)
        if tall:
            lowest = np.where(rise == 0, (met.bottom - HALF) // UNIT + 1, lowest)
            highest = np.minimum(highest, (met.top - HALF) // UNIT - np.minimum(rise, 0))
        layer = np.arange(0, len(directions), len(HEADINGS), dtype=np.intp)[:, None] + met.heading
        found = self._painted(layer, met.column, lowest, highest, len(directions))
        return dict(zip(directions, found, strict=True))

    def centres(self) -> dict[Direction, Squares]:
        """The squares whose centre is on a wall, and those whose step straight up touches one."""
        met = self._met
        hit = np.flatnonzero((met.heading == 0) & (met.first == 0)) if met else ()
        if met is None or not len(hit):
            return {HERE: 0, UP: 0}
        layer = np.arange(2, dtype=np.intp)[:, None]
        lowest, highest = np.ceil(met.bottom[hit] / UNIT) - layer, np.floor(met.top[hit] / UNIT)
        here, up = self._painted(layer, met.column[hit], lowest, highest, 2)
        return {HERE: here, UP: up}

    def _painted(
        self, layer: Indices, column: Indices, lowest: Ints | Floats, highest: Floats, layers: int
    ) -> list[Squares]:
        width, depth, levels = self._grid.shape
        places = (layer * (width * depth) + column).ravel()
        slabs = []
        for base in range(0, levels, LEVELS_TO_A_WORD):
            count = min(LEVELS_TO_A_WORD, levels - base)
            bits = np.zeros((layers, width * depth), dtype=np.uint64)
            touched = bit_range(lowest - base, highest - base, count).ravel()
            set_bits(bits.ravel(), places, touched)
            slabs.append(bits)
        return self._grid.pack_columns(np.stack(slabs, axis=2))


def _meetings(walls: Ints, width: int, depth: int, effort: Effort) -> Iterator[_Met]:
    """`walls` are measured from the centre of the grid's first square."""
    line0, line1 = (_ACROSS @ walls[:, 0:2].T).ravel(), (_ACROSS @ walls[:, 2:4].T).ravel()
    along0, along1 = (_ALONG @ walls[:, 0:2].T).ravel(), (_ALONG @ walls[:, 2:4].T).ravel()
    first = np.maximum(-(-np.minimum(line0, line1) // UNIT), -width)
    last = np.minimum(np.maximum(line0, line1) // UNIT, width + depth)
    counts = np.maximum(last - first + 1, 0)

    def met(row: Indices, line: Indices, step: Indices, near: Floats, far: Floats) -> _Met:
        heading, wall = np.divmod(row, len(walls))
        x = np.where(heading == 1, line, step)
        y = np.choose(heading, [line, step, line + step, line - step])
        kept = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < depth))
        wall, column = wall[kept], (x * depth + y)[kept]
        return _Met(heading[kept], column, near[kept], far[kept], walls[wall, 4], walls[wall, 5])

    lying = np.flatnonzero((line0 == line1) & (counts > 0))
    counts[lying] = 0
    effort.spend(int(counts.sum()) * _EFFORT_PER_CROSSING)
    for part in portions(counts, _CROSSINGS_AT_ONCE):
        row, line = spread(first[part], counts[part])
        row += part.start
        # One division of exact whole numbers: a result that should be whole is whole.
        rest = (line * UNIT - line0[row]) * (along1 - along0)[row] / (line1 - line0)[row]
        step, into = np.divmod(along0[row] + rest, UNIT)
        yield met(row, line, step.astype(np.intp), into, into)
    if len(lying):
        start, end = np.minimum(along0, along1)[lying], np.maximum(along0, along1)[lying]
        first_step = np.maximum(start // UNIT, 0)
        steps = np.maximum(np.minimum(end // UNIT, max(width, depth)) - first_step + 1, 0)
        effort.spend(int(steps.sum()) * _EFFORT_PER_CROSSING)
        nth, step = spread(first_step, steps)
        near = np.maximum(start[nth] - step * UNIT, 0).astype(np.float64)
        far = np.minimum(end[nth] - step * UNIT, UNIT).astype(np.float64)
        yield met(lying[nth], first[lying[nth]].astype(np.intp), step, near, far)
