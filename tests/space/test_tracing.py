"""The hair rule, on the cases that define it, and against really sliding the line."""

from itertools import product
from random import Random

import pytest

from bowshot.space.contact import Panel, contact, touches
from bowshot.space.hair import End, end_at, slides_clear

LEVEL = ((0, 0, 1), (4, 0, 1))
RISING = ((0, 0, 0), (4, 0, 2))


def wall(x0, y0, x1, y1, bottom=-9, top=9):
    return Panel(x0, y0, x1, y1, bottom, top)


def floor(x0, y0, x1, y1, z):
    return Panel(x0, y0, x1, y1, z, z)


@pytest.mark.parametrize(
    ("line", "panels", "clear"),
    [
        pytest.param(LEVEL, [wall(1, 0, 3, 0)], True, id="along a face"),
        pytest.param(LEVEL, [wall(2, 0, 2, 5)], True, id="past an end"),
        pytest.param(RISING, [wall(2, -5, 2, 5, top=1)], True, id="over a top"),
        pytest.param(RISING, [floor(2, -5, 9, 5, 1)], True, id="past the edge of a floor"),
        pytest.param(LEVEL, [wall(1, 0, 1, 5), wall(3, -5, 3, 5, top=1)], True, id="aside and up"),
        pytest.param(
            ((2, 2, 3), (5, 5, 0)),
            [floor(0, 1, 3, 7, 2), floor(0, 4, 9, 7, 1)],
            True,
            id="over one edge and under another, both on one side",
        ),
        pytest.param(LEVEL, [wall(2, 0, 2, 5), wall(2, 0, 2, -5)], False, id="walls end to end"),
        pytest.param(LEVEL, [wall(1, 0, 1, 5), wall(3, 0, 3, -5)], False, id="pinched"),
        pytest.param(
            RISING, [floor(0, -5, 2, 5, 1), floor(2, -5, 9, 5, 1)], False, id="two floors"
        ),
        pytest.param(
            RISING, [wall(2, -5, 2, 5, top=1), floor(0, -5, 2, 5, 1)], False, id="a roof on a wall"
        ),
    ],
)
def test_a_line_is_clear_if_it_can_slide_aside(line, panels, clear):
    assert slides_clear(End(line[0]), End(line[1]), panels) == clear


@pytest.mark.parametrize(
    ("panels", "towards", "clear"),
    [
        pytest.param([wall(0, -5, 0, 5)], (-4, 1, 1), True, id="its own side of a wall"),
        pytest.param([wall(0, -5, 0, 5)], (0, 4, 1), True, id="along the wall"),
        pytest.param([wall(0, -5, 0, 5)], (4, 1, 1), False, id="the far side"),
        pytest.param([wall(0, -5, 0, 0)], (4, -1, 1), True, id="round the end of a wall"),
        pytest.param([floor(-5, -5, 5, 5, 0)], (-4, 1, -1), False, id="under its floor"),
        pytest.param([floor(-5, -5, 0, 5, 0)], (4, 1, -1), True, id="down from the floor's edge"),
    ],
)
def test_a_line_must_start_on_the_side_of_its_square(panels, towards, clear):
    start = end_at((0, 0, 0), (-1, -1, 1), panels)
    assert slides_clear(start, End(towards), panels) == clear
    assert slides_clear(End(towards), start, panels) == clear


def random_panel(rng):
    x0, y0, x1, y1 = (rng.randint(0, 4) for _ in range(4))
    z = rng.randint(0, 3)
    if rng.random() < 0.3:
        return floor(min(x0, x1), min(y0, y1), max(x0, x1) + 1, max(y0, y1) + 1, z)
    return wall(x0, y0, x1 + ((x0, y0) == (x1, y1)), y1, z - 1, z + rng.randint(0, 2))


def really_slid(start, end, panels):
    """On a map a trillion times as large, with each end of the line trimmed by a thousandth."""
    scale, (east, south, _) = 10**12, (b - a for a, b in zip(start, end, strict=True))
    large = [Panel(*(value * scale for value in panel)) for panel in panels]
    for side, up, (aside, upward) in product((-1, 1), (-1, 1), [(1, 1000), (1000, 1)]):
        hair = (-south * side * aside, east * side * aside, up * upward)
        one, other = (
            tuple(
                a * scale + (b - a) * scale // 1000 + h for a, b, h in zip(*ends, hair, strict=True)
            )
            for ends in ((start, end), (end, start))
        )
        if not any(touches(one, other, panel) for panel in large):
            return True
    return False


def test_the_hair_rule_is_what_really_sliding_the_line_gives():
    rng, grazed = Random(1), {True: 0, False: 0}
    for _ in range(3000):
        start, end = (tuple(rng.randint(0, 4) for _ in range(3)) for _ in range(2))
        panels = [random_panel(rng) for _ in range(4)]
        if start[:2] != end[:2]:
            clear = slides_clear(End(start), End(end), panels)
            assert clear == really_slid(start, end, panels), (start, end, panels)
            grazed[clear] += any(touches(start, end, panel) for panel in panels)
        assert all(touches(start, end, p) == bool(contact(start, end, p)) for p in panels)
    assert min(grazed.values()) > 300
