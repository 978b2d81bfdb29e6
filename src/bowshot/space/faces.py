"""Turning solids into the thin panels that enclose them.

A panel is a row of `x0, y0, x1, y1, bottom, top`, in units. An upright one stands between two
points. A level one has `bottom == top`, and is the rectangle between them.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from bowshot.space.arrays import Flags, Ints, rows
from bowshot.space.effort import Effort
from bowshot.space.index import paint
from bowshot.space.units import SKY, UNIT, Box

_EFFORT_PER_PANEL = 100
_EFFORT_PER_LEVEL = 10_000


def block_faces(blocks: Ints) -> Ints:
    """All six faces of each block. One that is hidden in another block does no harm."""
    x0, y0, z0 = blocks[:, :3].T * UNIT
    x1, y1, z1 = (blocks[:, 3:].T + 1) * UNIT
    faces = [
        (x0, y0, x1, y0, z0, z1),
        (x0, y1, x1, y1, z0, z1),
        (x0, y0, x0, y1, z0, z1),
        (x1, y0, x1, y1, z0, z1),
        (x0, y0, x1, y1, z0, z0),
        (x0, y0, x1, y1, z1, z1),
    ]
    return np.vstack([np.column_stack(face) for face in faces])


def map_edges(width: int, depth: int) -> Ints:
    east, south = width * UNIT, depth * UNIT
    edges = [(0, 0, east, 0), (0, south, east, south), (0, 0, 0, south), (east, 0, east, south)]
    return rows([(*edge, -SKY, SKY) for edge in edges])


def ground_faces(width: int, depth: int, hollows: Ints, effort: Effort) -> Ints:
    """The surface of the ground, with the sides, beds and roofs of the hollows in it."""
    plan = _Plan(np.vstack([hollows, rows([0, 0, 0, width - 1, depth - 1, 0])]), effort)
    heights = sorted({0, *hollows[:, 2].tolist(), *(hollows[:, 5] + 1).tolist()})
    below = plan.covered(hollows[:0])
    faces = []
    for bottom, top in pairwise(heights):
        hollow = plan.covered(_on_level(hollows, bottom))
        faces += [plan.level_panels(hollow ^ below, bottom), *plan.sides(hollow, bottom, top)]
        below = hollow
    return np.vstack([*faces, plan.level_panels(~below, 0)])


def floor_panels(floors: Ints, wells: Ints, effort: Effort) -> Ints:
    """Panels under the squares of `floors`, but for those with a well both above and below."""
    panels = [rows([])]
    for z in np.unique(floors[:, 2]).tolist():
        storey, above, below = _on_level(floors, z), _on_level(wells, z), _on_level(wells, z - 1)
        if len(above) and len(below):
            plan = _Plan(np.vstack([storey, above, below]), effort)
            opened = plan.covered(above) & plan.covered(below)
            panels.append(plan.level_panels(plan.covered(storey) & ~opened, z))
        else:
            corners = [storey[:, :2], storey[:, 3:5] + 1, storey[:, [2, 2]]]
            panels.append(np.hstack(corners) * UNIT)
    return np.vstack(panels)


def _on_level(boxes: Ints, z: int) -> Ints:
    found: Ints = boxes[(boxes[:, 2] <= z) & (z <= boxes[:, 5])]
    return found


class _Plan:
    """A view from above, cut into cells only where one of the boxes starts or ends."""

    def __init__(self, boxes: Ints, effort: Effort) -> None:
        self._xs = np.union1d(boxes[:, 0], boxes[:, 3] + 1)
        self._ys = np.union1d(boxes[:, 1], boxes[:, 4] + 1)
        self._cells = Box((0, 0, 0), (len(self._xs) - 2, len(self._ys) - 2, 0))
        self._effort = effort

    def covered(self, boxes: Ints) -> Flags:
        self._effort.spend(_EFFORT_PER_LEVEL + self._cells.volume + 10 * len(boxes))
        cells = np.zeros_like(boxes)
        for axis, cuts in enumerate((self._xs, self._ys)):
            cells[:, axis] = np.searchsorted(cuts, boxes[:, axis])
            cells[:, axis + 3] = np.searchsorted(cuts, boxes[:, axis + 3] + 1) - 1
        return paint(cells, self._cells)[:, :, 0]

    def level_panels(self, cells: Flags, z: int) -> Ints:
        x0, y0, x1, y1 = _rectangles(cells)
        return self._panels(x0, y0, x1, y1, z, z)

    def sides(self, cells: Flags, bottom: int, top: int) -> Iterator[Ints]:
        """Upright panels wherever a marked cell meets one that is not."""
        x, y0, y1 = _runs(cells[1:] ^ cells[:-1])
        yield self._panels(x + 1, y0, x + 1, y1, bottom, top)
        y, x0, x1 = _runs((cells[:, 1:] ^ cells[:, :-1]).T)
        yield self._panels(x0, y + 1, x1, y + 1, bottom, top)

    def _panels(self, x0: Ints, y0: Ints, x1: Ints, y1: Ints, bottom: int, top: int) -> Ints:
        self._effort.spend(_EFFORT_PER_PANEL * len(x0))
        heights = [np.full(len(x0), z, dtype=np.int64) for z in (bottom, top)]
        corners = [self._xs[x0], self._ys[y0], self._xs[x1], self._ys[y1]]
        return np.column_stack(corners + heights) * UNIT


def _runs(cells: Flags) -> tuple[Ints, Ints, Ints]:
    """The row, start and stop of each unbroken run of marked cells."""
    padded = np.pad(cells, ((0, 0), (1, 1)))
    row, change = np.array(np.nonzero(padded[:, 1:] ^ padded[:, :-1]), dtype=np.int64)
    return row[::2], change[::2], change[1::2]


def _rectangles(cells: Flags) -> tuple[Ints, Ints, Ints, Ints]:
    """Cover the marked cells with rectangles, by joining equal runs in neighbouring rows."""
    row, start, stop = _runs(cells)
    order = np.lexsort((row, stop, start))
    row, start, stop = row[order], start[order], stop[order]
    first = np.ones(len(row), dtype=np.bool_)
    first[1:] = (np.diff(row) != 1) | (np.diff(start) != 0) | (np.diff(stop) != 0)
    last = np.roll(first, -1)
    return row[first], start[first], row[last] + 1, stop[first]
