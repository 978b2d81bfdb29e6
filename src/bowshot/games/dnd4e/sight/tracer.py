"""Line of effect, line of sight and cover, from one viewpoint to one target."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from bowshot.core.errors import InputError
from bowshot.games.dnd4e.scene.battlefield import Battlefield
from bowshot.games.dnd4e.scene.creature import Creature
from bowshot.space import field
from bowshot.space.arrays import Flags
from bowshot.space.contact import passes_inside
from bowshot.space.effort import PLAIN_TEST, SMALL, Effort, TooMuchWorkError
from bowshot.space.hair import End
from bowshot.space.pair import Blocked, Corridor
from bowshot.space.samples import Space, Spot, Viewpoint
from bowshot.space.units import Box, Point, Square, centre

Segment = tuple[Point, Point]

# Between very big creatures, or past very many walls, arrays first find the best that can be had.
_MOST_PLAIN_SEARCHES = 1_000
_MOST_PLAIN_TRIALS = 200
_PANELS_PER_TRIAL = 100


class Line(NamedTuple):
    start: Point
    end: Point
    blocked: bool = False
    screen: Creature | None = None
    """The enemy that it goes through."""


class Cover(NamedTuple):
    grade: Blocked
    lines: Sequence[Line]

    @property
    def stopped(self) -> int:
        return sum(line.blocked or line.screen is not None for line in self.lines)


class Tracer:
    """Traces the lines of one question, within one allowance of work."""

    def __init__(self, battlefield: Battlefield, allowance: int = SMALL) -> None:
        self.battlefield = battlefield
        self.geometry = battlefield.geometry
        self.effort = Effort(allowance)
        self._spaces: dict[Box, Space] = {}

    def space(self, box: Box) -> Space:
        if box not in self._spaces:
            self._spaces[box] = Space(self.geometry, box, self.effort)
        return self._spaces[box]

    def corridor(self, one: Box, other: Box, *, sight: bool = False) -> Corridor:
        return Corridor(self.geometry, one, other, self.effort, sight=sight)

    def clear_line(self, view: Viewpoint, target: Box, *, sight: bool = False) -> Segment | None:
        """Some line from inside the one to inside the other that touches nothing."""
        if len(view.samples) * target.volume > _MOST_PLAIN_SEARCHES:
            found = next(_squares(self.reached(view, target, sight=sight), target), None)
            if found is None:
                return None
            target = Box.of(found)
        ends = self.space(target).samples
        return self.corridor(view.bounds, target, sight=sight).clear_line(view.samples, ends)

    def reached(
        self, view: Viewpoint, region: Box, *, wanted: Flags | None = None, sight: bool = False
    ) -> Flags:
        """`clear_line`, to each square of a region, or to the wanted ones."""
        if wanted is None:
            wanted = np.ones(region.shape, dtype=np.bool_)
        return field.reached(self.geometry, view, region, wanted, sight, self.effort)

    def face_to_face(self, one: Box, other: Box) -> Segment | None:
        """Two squares, one of each, that are the same or share a face with no obstacle between."""
        if sum(one.gaps(other)) > 1:
            return None
        corridor = self.corridor(one, other)
        near = one.overlap(other.grown(1))
        for square in near.squares() if near else ():
            facing = other.nearest(square)
            if sum(Box.of(square).gaps(Box.of(facing))) <= 1 and (
                line := corridor.clear_line([centre(square)], [centre(facing)])
            ):
                return line
        return None

    def cover(
        self, view: Viewpoint, target: Box, superior: Fraction, enemies: Sequence[Creature] = ()
    ) -> Cover:
        """From the corner, and to the square, that suit the attacker best."""
        corridor = self.corridor(view.bounds, target)
        trials = len(view.corners) * target.volume * (1 + len(corridor) // _PANELS_PER_TRIAL)
        many = trials > _MOST_PLAIN_TRIALS
        if many:
            spots, at_best = self._most_open(view, target, superior)
        else:
            spots, at_best = (s for s in self.space(target).spots if s.corners), Blocked.NONE
        bodies = [(enemy, enemy.space) for enemy in enemies]
        best = Cover(Blocked.MOST, [])
        for corner, spot in ((corner, spot) for spot in spots for corner in view.corners):
            only_no_cover_is_better = many and best.grade == Blocked.SOME
            if only_no_cover_is_better and any(self._screens(corner, spot, bodies)):
                continue
            screens = list(self._screens(corner, spot, bodies))
            trial = _trial(corridor, corner, spot, screens, superior)
            if not best.lines or (trial.grade, trial.stopped) < (best.grade, best.stopped):
                best = trial
            if best.grade == at_best:
                break
        return best

    def _most_open(
        self, view: Viewpoint, target: Box, superior: Fraction
    ) -> tuple[Iterator[Spot], Blocked]:
        """The target's squares that obstacles cover least, and how much that is."""
        free = ~(self.geometry.solids(target) | self.geometry.on_wall(target))
        grades = field.graded(self.geometry, view, target, free, superior, self.effort)
        least = int(grades.min())
        squares = map(Box.of, _squares(free & (grades == least), target))
        spots = (Space(self.geometry, square, self.effort).spots[0] for square in squares)
        return spots, Blocked(least)

    def _screens(
        self, corner: End, spot: Spot, bodies: list[tuple[Creature, Box]]
    ) -> Iterator[Creature | None]:
        """For each line, an enemy that it goes through."""
        for end in spot.corners:
            for position, (enemy, space) in enumerate(bodies):
                self.effort.spend(3 * PLAIN_TEST)
                if passes_inside(corner.point, end.point, space):
                    # Whoever screens this line is the likeliest to screen the next.
                    bodies.insert(0, bodies.pop(position))
                    yield enemy
                    break
            else:
                yield None


def _trial(
    corridor: Corridor,
    corner: End,
    spot: Spot,
    screens: Sequence[Creature | None],
    superior: Fraction,
) -> Cover:
    blocked = corridor.blocked(corner, spot.corners)
    grade = Blocked.of(blocked, superior)
    if any(screens):
        grade = max(grade, Blocked.SOME)
    lines = zip(spot.corners, blocked, screens, strict=True)
    return Cover(grade, [Line(corner.point, end.point, wall, who) for end, wall, who in lines])


def _squares(marked: Flags, box: Box) -> Iterator[Square]:
    west, north, lowest = box.low
    return ((west + int(x), north + int(y), lowest + int(z)) for x, y, z in np.argwhere(marked))


@contextmanager
def within_limits(field_at_fault: str) -> Iterator[None]:
    """Turns a question that would take many seconds into a refusal."""
    try:
        yield
    except TooMuchWorkError:
        raise InputError("dnd4e.sight.too_much_work", field_at_fault) from None
