"""The heights at which one panel stops one line, for arrays of such pairs.

This is `contact.touches`, or for lines that may slide `hair._slides_off`, for all heights at once.
"""

from typing import NamedTuple

import numpy as np

from bowshot.space.arrays import Bits, Flags, Indices, Ints
from bowshot.space.lanes import DOWN, EVERYTHING, LEFT, RIGHT, UP, Heights, code, towards, where

_UNBOUNDED = np.int64(2**40)


class Lines(NamedTuple):
    """From the heights `starts` over the origin, to the heights `ends` east and south of it."""

    east: Ints
    south: Ints
    starts: Ints
    ends: Heights
    lowest: int
    highest: int
    sideways: bool = False

    def rise_to(self, height: Ints) -> Ints:
        """For each start. Past the heights of all the lines, how far past makes no difference."""
        return np.minimum(np.maximum(height, self.lowest - 1), self.highest + 1) - self.starts


def across(lines: Lines, line: Indices, wall: Indices, walls: Ints) -> tuple[Indices, Bits]:
    """Walls whose first end lies to the left of their second, as the origin sees them.

    Gives the lines that meet their wall, and for each start the heights that it stops.
    """
    x0, y0, x1, y1, bottom, top = walls
    east, south = lines.east[line], lines.south[line]
    past_first = x0[wall] * south - y0[wall] * east
    before_second = y1[wall] * east - x1[wall] * south
    part, whole = (x0 * y1 - y0 * x1)[wall], past_first + before_second
    margin = np.minimum(past_first, before_second)
    hit = np.flatnonzero((margin >= 0) & (part < whole))
    line, wall, part, whole = line[hit], wall[hit], part[hit], whole[hit]
    bits = np.full((len(lines.starts), len(hit)), EVERYTHING, dtype=np.uint64)
    if lines.ends.sliding and len(grazing := np.flatnonzero(margin[hit] == 0)):
        bits[:, grazing] = np.where(past_first[hit[grazing]] == 0, RIGHT, LEFT)
    edges = [(top, lines.ends.under, 1)] if top.min() <= lines.highest else []
    if bottom.max() > lines.lowest or bottom.max() == lines.starts.min():
        edges.append((bottom, lines.ends.over, -1))
    for height, table, outward in edges:
        rise = lines.rise_to(height).take(wall, axis=1)
        ends = code(lines.starts, rise, part, whole)
        stopped = table(ends)
        if lines.sideways:
            later = east[hit] * (x1 - x0)[wall] + south[hit] * (y1 - y0)[wall]
            lift = np.sign(later) * np.sign(rise)
            raised = np.where(lift > 0, RIGHT, np.where(lift < 0, LEFT, UP))
            stopped = lines.ends.regrazed(stopped, ends, ~raised if outward > 0 else raised)
        bits &= stopped
    return line, bits


def along(lines: Lines, line: Indices, panel: Indices, panels: Ints) -> tuple[Indices, Bits]:
    """`across`, for floors and edge-on walls, which a line is over for a stretch of its way."""
    columns = panels.take(panel, axis=1)
    x0, y0, x1, y1, bottom, top = columns
    east, south = lines.east[line], lines.south[line]
    enter, leave, whole, met = _within(east, south, columns)
    met &= (bottom == top) | ((x1 - x0) * south == (y1 - y0) * east)
    if lines.ends.sliding:
        met &= (enter < leave) | (lines.sideways & (east != 0) & (south != 0))
    hit = np.flatnonzero(met & (leave > 0))
    east, south, enter, leave, whole = east[hit], south[hit], enter[hit], leave[hit], whole[hit]
    columns = columns.take(hit, axis=1)
    bottom, top = columns[4:]
    bits = np.full((len(lines.starts), len(hit)), EVERYTHING, dtype=np.uint64)
    for height, table, outward in ((top, lines.ends.under, 1), (bottom, lines.ends.over, -1)):
        rise = lines.rise_to(height)
        part = np.where(rise * outward >= 0, enter, leave)
        ends = code(lines.starts, rise, np.maximum(part, 1), whole)
        ends = np.where(part == 0, outward * _UNBOUNDED, ends)
        stopped = table(ends)
        if lines.sideways:
            onto = _onto_the_floor(east, south, part, columns)
            grazed = np.where(east * south == 0, DOWN if outward > 0 else UP, onto)
            stopped = lines.ends.regrazed(stopped, ends, grazed)
        bits &= stopped
    if lines.ends.sliding:
        bits &= where(top != lines.starts) & ~lines.ends.at(top)
        bits &= _over_the_edges(east, south, columns)
    return line[hit], bits


def _onto_the_floor(east: Ints, south: Ints, part: Ints, floors: Ints) -> Bits:
    """The sideways hairs that move a slanting line onto its floor, `part` of the way along."""
    x0, y0, x1, y1 = floors[:4]
    # The whole way is `east * south`, so these are x times the one and y times the other.
    x, y = part * np.sign(east), part * np.sign(south)
    eastward, southward = np.where(south < 0, RIGHT, LEFT), np.where(east > 0, RIGHT, LEFT)
    off = where(x == x0 * np.abs(south), ~eastward) | where(x == x1 * np.abs(south), eastward)
    off |= where(y == y0 * np.abs(east), ~southward) | where(y == y1 * np.abs(east), southward)
    return ~off


def _within(east: Ints, south: Ints, panels: Ints) -> tuple[Ints, Ints, Ints, Flags]:
    """Where each line enters and leaves its panel's rectangle, out of a whole; and if it does."""
    x0, y0, x1, y1 = panels[:4]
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


def _over_the_edges(east: Ints, south: Ints, panels: Ints) -> Bits:
    """The hairs that put each line over its floor, when it runs along one of the edges."""
    x0, y0, x1, y1 = panels[:4]
    eastward, southward = towards(east, south, 1)
    off = where((east == 0) & (x0 == 0), ~eastward) | where((east == 0) & (x1 == 0), eastward)
    off |= where((south == 0) & (y0 == 0), ~southward) | where((south == 0) & (y1 == 0), southward)
    return ~off
