"""Panels as one point sees them from above: the wedge that each fills, and how far off it is.

Angles here only choose which lines to test exactly, so each has room for rounding. Distances are
measured along the longer axis, which keeps them whole.
"""

import numpy as np
from numpy.typing import NDArray

from bowshot.space.arrays import Ints, spread
from bowshot.space.units import SKY, UNIT

Angles = NDArray[np.uint16]

TURN = 2**16
"""Angles are whole numbers, this many to a turn. Those sort in linear time."""

_ROUNDING = 3
_SECTOR = 32
_NEAREST_SCREENS = 600
_FINE = 2**16
_FAR = 2**20
_FIRST_RING = 48
_RING_WIDTH = 8 * UNIT


def angles(east: Ints, south: Ints) -> Angles:
    """Measured along a diamond, not a circle: the order is the same, with no arctangent to pay."""
    x, y = east.astype(np.float32), south.astype(np.float32)
    quarters = np.copysign(1 - x / np.maximum(np.abs(x) + np.abs(y), np.float32(1)), y)
    whole: Angles = (quarters * np.float32(TURN // 4)).astype(np.int32).astype(np.uint16)
    return whole


class Wedges:
    """Panels, nearest first. `columns` is their table turned on its side, a panel to a column."""

    def __init__(self, columns: Ints) -> None:
        x0, y0, x1, y1 = columns[:4]
        east = np.maximum(np.minimum(x0, x1), -np.maximum(x0, x1))
        south = np.maximum(np.minimum(y0, y1), -np.maximum(y0, y1))
        nearest = np.maximum(np.maximum(east, south), 0)
        order = np.argsort(nearest)
        self.columns, self.nearest = columns.take(order, axis=1), nearest[order]
        self.farthest = np.abs(self.columns[:4]).max(axis=0)

    def __len__(self) -> int:
        return len(self.nearest)

    def rings(self) -> list[slice]:
        """Runs of panels at about the same distance: small at first, and never very wide."""
        rings, start, size = [], 0, _FIRST_RING
        while start < len(self):
            widest = int(np.searchsorted(self.nearest, self.nearest[start] + _RING_WIDTH))
            stop = max(min(start + size, widest), start + _FIRST_RING)
            rings.append(slice(start, stop))
            start, size = stop, size * 2
        return rings

    def outside(self, batch: slice) -> tuple[Angles, Angles]:
        """The first and the last angle that each of these panels may hide."""
        first, width = self._spans(batch)
        all_round = (width + 2 * _ROUNDING >= TURN // 2) | (self.nearest[batch] == 0)
        last = np.where(all_round, TURN - 1, first + width + _ROUNDING)
        return np.where(all_round, 0, first - _ROUNDING).astype(np.uint16), last.astype(np.uint16)

    def skyline(self, eye: int, ceiling: int, towards: Angles, lengths: Ints) -> Ints:
        """For each line, a height under which its end is surely hidden from an eye at this height.

        The walls must stand on the ground and rise above the eye. Each narrow sector keeps only
        the steepest of the nearest walls that hide it whole, so the true skyline may be higher.
        """
        batch = slice(_NEAREST_SCREENS)
        start, width = self._spans(batch)
        first = -(-(start + _ROUNDING) // _SECTOR)
        counts = np.maximum((start + width - _ROUNDING) // _SECTOR - first, 0)
        wall, sector = spread(first, np.where(width + 2 * _ROUNDING >= TURN // 2, 0, counts))
        # One number holds a wall's slope and then its distance, so one maximum finds both.
        distance = self.farthest[batch]
        slope = (np.minimum(self.columns[5, batch], ceiling) - eye) * _FINE // distance
        steepest = np.zeros(TURN // _SECTOR, dtype=np.int64)
        np.maximum.at(steepest, sector & (len(steepest) - 1), (slope * _FAR + distance)[wall])
        screen = steepest.take(towards // _SECTOR)
        behind = (screen > 0) & (lengths > (screen & (_FAR - 1)))
        return np.where(behind, eye + screen // _FAR * lengths // _FINE, -SKY)

    def _spans(self, batch: slice) -> tuple[Ints, Ints]:
        """The angle at which each starts, and how wide it is."""
        x0, y0, x1, y1, bottom, top = self.columns[:, batch]
        xs, ys = [x0, x1], [y0, y1]
        if (level := bottom == top).any():
            xs, ys = [*xs, x0, x1], [*ys, np.where(level, y1, y0), np.where(level, y0, y1)]
        corners = angles(np.array(xs), np.array(ys))
        turns = (corners - corners[0]).view(np.int16).astype(np.int64)
        least = turns.min(axis=0)
        return corners[0] + least, turns.max(axis=0) - least
