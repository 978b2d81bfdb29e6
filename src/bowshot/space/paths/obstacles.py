"""Where a body fits in a region, and which of its steps touch a block, a wall or a floor."""

from functools import cached_property

from bowshot.space.effort import Effort
from bowshot.space.geometry import Geometry
from bowshot.space.paths.crossings import Crossings
from bowshot.space.paths.grid import (
    DIRECTIONS,
    DOWN,
    HERE,
    ONE_SQUARE,
    UP,
    Direction,
    Grid,
    Shape,
    Squares,
    opposite,
)
from bowshot.space.units import Box


class Obstacles:
    """A body is a box of squares, and is said to be at its lowest north-west one.

    What is said of a body holds for the `places` in `region`. With `over_low`, a wall that ends
    below the top of the body's lowest level is no obstacle, unless another shuts the gap above it.
    """

    def __init__(self, geometry: Geometry, region: Box, body: Shape, effort: Effort) -> None:
        x, y, z = region.high
        far = x + body[0] - 1, y + body[1] - 1, z + body[2] - 1
        self.grid = grid = Grid(Box(region.low, far).grown(1))
        self.body = body
        self.places = grid.filled(region)
        self.solid = grid.pack(geometry.solids(grid.box))
        self.floored = grid.pack(geometry.floored(grid.box))
        self._geometry, self._effort = geometry, effort
        self._walled: dict[tuple[Direction, bool], Squares] = {}
        self._touched: dict[tuple[Direction, bool], Squares] = {}

    @cached_property
    def _crossings(self) -> Crossings:
        return Crossings(self._geometry.walls_near(self.grid.box), self.grid, self._effort)

    @cached_property
    def _centres(self) -> dict[Direction, Squares]:
        return self._crossings.centres()

    @property
    def on_wall(self) -> Squares:
        return self._centres[HERE]

    def meeting(self, squares: Squares) -> Squares:
        """Where the body takes in any of `squares`."""
        return self.grid.reaching(squares, self.body)

    def feet_in(self, squares: Squares) -> Squares:
        """Where the body's lowest level takes in any of `squares`."""
        return self.grid.reaching(squares, (*self.body[:2], 1))

    def entering(self, squares: Squares, direction: Direction) -> Squares:
        """From where this step brings the body into any of `squares` that it was not in before."""
        found = 0
        for axis, way in enumerate(direction):
            if way:
                corner, face = list(direction), list(self.body)
                corner[axis], face[axis] = (self.body[axis] if way > 0 else -1), 1
                leading = self.grid.toward(squares, (corner[0], corner[1], corner[2]))
                found |= self.grid.reaching(leading, (face[0], face[1], face[2]))
        return found

    def fits(self, *, over_low: bool) -> Squares:
        """Where nothing is in the body, or between the centres of two of its squares."""
        spoiled = self.meeting(self.solid | self.on_wall)
        width, depth, levels = self.body
        for x, y, z in DIRECTIONS if self.body != ONE_SQUARE else ():
            pairs = width - abs(x), depth - abs(y), levels - z
            if z >= 0 and min(pairs) > 0 and (z or (x, y) > (0, 0)):
                parted = self._of_box((x, y, z), pairs, over_low)
                spoiled |= self.grid.toward(parted, (max(-x, 0), max(-y, 0), 0))
        return self.places & ~spoiled

    def shut(self, direction: Direction, *, over_low: bool = False) -> Squares:
        """From where the step of any square of the body touches something."""
        return self._of_box(direction, self.body, over_low)

    def beside(self, direction: Direction) -> Squares:
        """Where a wall or a block lies that way from the body. The map's edge is neither."""
        return self.meeting(self._touching(direction) & self.grid.toward(self._map, direction))

    @cached_property
    def standing(self) -> Squares:
        """Where solid ground or a floor is under any square of the body."""
        return self.feet_in(self.grid.toward(self.solid, DOWN) | self.floored)

    @cached_property
    def _map(self) -> Squares:
        return self.grid.filled(self._geometry.bounds)

    def _of_box(self, direction: Direction, shape: Shape, over_low: bool) -> Squares:
        if not over_low:
            return self.grid.reaching(self._touching(direction), shape)
        width, depth, levels = shape
        found = self.grid.reaching(self._touching(direction, tall=True), (width, depth, 1))
        if levels > 1:
            higher = self.grid.toward(self._touching(direction), UP)
            found |= self.grid.reaching(higher, (width, depth, levels - 1))
        return found

    def _touching(self, direction: Direction, *, tall: bool = False) -> Squares:
        """The squares whose own step that way, from centre to centre, touches something."""
        key = direction, tall
        if key not in self._touched:
            if direction > HERE:
                self._touched[key] = self._cornered(direction) | self._on_walls(direction, tall)
            else:
                back = self._touching(opposite(direction), tall=tall)
                self._touched[key] = self.grid.toward(back, direction)
        return self._touched[key]

    def _cornered(self, direction: Direction) -> Squares:
        """A diagonal step touches the corner of every square round it, and of their floors."""
        grid, (x, y, z) = self.grid, direction
        width, depth = 1 + x, 1 + abs(y)
        solid = grid.toward(self.solid, (0, min(y, 0), min(z, 0)))
        found = grid.reaching(solid, (width, depth, 1 + abs(z)))
        if z and self.floored:
            floored = grid.toward(self.floored, (0, min(y, 0), max(z, 0)))
            found |= grid.reaching(floored, (width, depth, 1))
        return found

    def _on_walls(self, direction: Direction, tall: bool) -> Squares:
        if direction == UP:
            return self._centres[UP]
        if (direction, tall) not in self._walled:
            # Whoever asks about one sloping step asks about them all.
            rises = (-1, 0, 1) if direction[2] else (0,)
            for way, squares in self._crossings.steps(rises, tall=tall).items():
                self._walled[way, tall] = squares
        walled = self._walled[direction, tall] | self.grid.toward(self.on_wall, direction)
        return walled & self._on_walls(direction, False) if tall else walled
