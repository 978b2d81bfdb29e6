from random import Random

import numpy as np
import pytest

from bowshot.space.arrays import rows
from bowshot.space.contact import touches
from bowshot.space.effort import Effort, TooMuchWorkError
from bowshot.space.faces import ground_faces
from bowshot.space.geometry import Geometry, as_panels
from bowshot.space.index import Boxes, Index
from bowshot.space.units import SKY, UNIT, Box, centre, square_of


def geometry(walls=(), glass=(), **boxes):
    parts = {name: rows(boxes.get(name, [])) for name in ("blocks", "hollows", "floors", "wells")}
    marks = np.array([position in glass for position in range(len(walls))], dtype=np.bool_)
    return Geometry((6, 6), walls=rows(walls), glass=marks, **parts)


def random_box(rng, side, longest, lowest=0):
    low = (rng.randrange(-1, side), rng.randrange(-1, side), rng.randrange(lowest, 3))
    return Box(low, tuple(at + rng.randrange(longest) for at in low))


def stopped(world, start, end, sight=False):
    near = world.panels_near(Box.between(square_of(start), square_of(end)), sight=sight)
    return any(touches(start, end, panel) for panel in as_panels(near))


def marked(flags, box):
    return {square for square, flag in zip(box.squares(), flags.ravel(), strict=True) if flag}


def test_the_index_finds_what_a_scan_finds():
    rng = Random(1)
    boxes = [random_box(rng, 100, rng.choice([3, 3, 60])) for _ in range(600)]
    index = Index(rows(boxes) * UNIT)
    for _ in range(100):
        asked = random_box(rng, 200, 30)
        closed = Box(asked.low, tuple(side + 1 for side in asked.high))
        assert index.near(asked).tolist() == [i for i, b in enumerate(boxes) if b.overlap(closed)]


@pytest.mark.parametrize("count", [5, 900])
def test_boxes_fill_the_squares_that_they_hold(count):
    rng = Random(count)
    boxes, region = [random_box(rng, 40, 3) for _ in range(count)], Box((2, 0, 0), (38, 39, 3))
    expected = {square for box in boxes for square in box.squares() if region.holds(square)}
    assert marked(Boxes(rows(boxes)).fill(region), region) == expected


def test_the_ground_and_all_outside_the_map_are_solid_and_a_block_stands_in_a_hollow():
    world = geometry(hollows=[(-1, 0, -2, 1, 0, 5)], blocks=[(1, 0, -1, 1, 0, 0)])
    region = Box((-1, -1, -3), (2, 0, 0))
    open_air = {(0, 0, -2), (1, 0, -2), (0, 0, -1), (0, 0, 0), (2, 0, 0)}
    assert marked(~world.solids(region), region) == open_air


@pytest.mark.parametrize("seed", range(10))
def test_faces_lie_between_open_and_solid_squares_and_never_between_open_ones(seed):
    rng = Random(seed)
    hollows, blocks = ([random_box(rng, 6, 3, -4) for _ in range(count)] for count in (9, 2))
    world, region = geometry(hollows=hollows, blocks=blocks), Box((-1, -1, -5), (6, 6, 0))
    solid = marked(world.solids(region.grown(1)), region.grown(1))
    for x, y, z in set(region.squares()) - solid:
        for beside in ((x + 1, y, z), (x, y - 1, z), (x, y, z - 1), (x, y, z + 1)):
            assert stopped(world, centre((x, y, z)), centre(beside)) == (beside in solid)


def test_a_well_opens_a_floor_only_where_it_is_on_both_sides():
    wells = [(1, 1, 0, 1, 1, 1), (1, 1, 2, 2, 1, 2), (0, 0, 0, 0, 0, 1)]
    world, region = geometry(floors=[(0, 0, 2, 2, 1, 2)], wells=wells), Box((0, 0, 1), (3, 3, 3))
    assert marked(world.floored(region), region) == set(Box((0, 0, 2), (2, 1, 2)).squares()) - {
        (1, 1, 2)
    }
    assert not stopped(world, centre((1, 1, 1)), centre((1, 1, 2)))


@pytest.mark.parametrize("seed", range(10))
def test_centres_on_walls_at_once_are_those_found_one_by_one(seed):
    rng = Random(seed)
    walls = [
        [rng.randint(0, 12) * UNIT // 2 for _ in range(4)] + [128, rng.randint(200, 5000)]
        for _ in range(25)
    ]
    world, region = geometry(walls), Box((1, 0, -1), (5, 4, 17))
    panels, centres = as_panels(world.walls_near(region)), map(centre, region.squares())
    expected = {square_of(at) for at in centres if any(touches(at, at, wall) for wall in panels)}
    assert marked(world.on_wall(region), region) == expected != set()


def test_opening_a_door_leaves_the_first_map_as_it_was_and_glass_passes_only_sight():
    world = geometry([(2 * UNIT, 0, 2 * UNIT, 6 * UNIT, 0, SKY)], glass=[0])
    line = centre((0, 0, 0)), centre((4, 4, 0))
    assert not stopped(world.with_open(frozenset({0})), *line)
    assert stopped(world, *line)
    assert not stopped(world, *line, sight=True)


def test_ground_that_is_cut_too_finely_runs_out_of_effort():
    pits = rows([(x, x, -x - 1, x, x, -x - 1) for x in range(50)])
    with pytest.raises(TooMuchWorkError):
        ground_faces(50, 50, pits, Effort(100_000))
