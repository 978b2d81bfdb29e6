from itertools import product

import pytest
from sight_scenes import box, creature, duel
from support import ask, matches, refusal

SLIT = {
    "walls": [box((4, 0), (4, 12))],
    "openings": [{"kind": "arrow_slit", "between": [[3, 5, 0], [4, 5, 0]]}],
}


def area(scene, shape, size, origin=None, **fields):
    asked = {"scene": scene, "attacker": "a", "shape": shape, "size": size, "origin": origin}
    replies = [ask("dnd4e.area", **asked, **fields, lang=lang) for lang in ("en", "ja", "fr")]
    assert len({reply["summary"] for reply in replies}) == 3
    return replies[0]


def cube(*ranges):
    return [list(square) for square in product(*ranges)]


def test_a_burst_is_a_cube_cut_by_the_ground_and_the_edge_of_the_map():
    found = area(duel((0, 0, 0), (9, 9, 0)), "burst", 2, [1, 5, 0])["answer"]
    assert found["squares"] == cube(range(4), range(3, 8), range(3))


def test_a_burst_goes_down_into_a_pit():
    scene = duel((0, 0, 0), (5, 5, -1), terrain=[box((5, 5, -3), (5, 5, -1), kind="pit")])
    found = area(scene, "burst", 2, [5, 5, 0])["answer"]
    assert [square for square in found["squares"] if square[2] < 0] == [[5, 5, -2], [5, 5, -1]]
    assert found["caught"] == ["b"]


def test_a_close_burst_leaves_out_the_attackers_space():
    scene = duel(creature("a", (4, 4, 0), size="large"), (6, 6, 2))
    found = area(scene, "close_burst", 1)["answer"]
    own = cube((4, 5), (4, 5), (0, 1))
    assert found["squares"] == [s for s in cube(range(3, 7), range(3, 7), range(3)) if s not in own]
    assert found["caught"] == ["b"]


def test_a_burst_can_catch_the_attacker_and_its_allies():
    us = {"side": "us"}
    scene = duel(creature("a", (2, 2, 0), **us), (4, 4, 0), creature("c", (3, 2, 0), **us))
    reply = area(scene, "burst", 1, [3, 3, 0])
    assert [target["ally"] for target in reply["answer"]["targets"].values()] == [True, False, True]
    assert reply["summary"] == "Catches a (ally), b and c (ally)"


@pytest.mark.parametrize(
    ("origin", "possible"),
    [
        ([3, 3, 0], True),
        ([-1, 0, -1], True),
        ([1, 1, 1], True),
        ([4, 1, 0], False),
        ([2, 2, 0], False),
    ],
)
def test_a_blast_lies_next_to_the_attacker_and_outside_it(origin, possible):
    found = area(duel((2, 2, 0), (9, 9, 0)), "blast", 3, origin)["answer"]
    assert (found["possible"], bool(found["squares"])) == (possible, possible)


def test_the_origin_must_be_in_range_and_in_line_of_effect():
    scene = duel((1, 1, 0), (6, 1, 0), walls=[box((0, 6), (12, 6))])
    assert area(scene, "burst", 1, [6, 1, 0], range=5)["answer"]["caught"] == ["b"]
    for origin, reach in (([6, 1, 0], 4), ([6, 7, 0], 10), ([6, 1, -1], 10)):
        found = area(scene, "burst", 1, origin, range=reach)["answer"]
        assert matches({"possible": False, "caught": [], "squares": []}, found)


def test_cover_is_traced_from_the_origin_and_creatures_give_none():
    walls = [box((6, 0), (6, 12), top=0.6)]
    scene = duel(
        (9, 3, 0), (6, 3, 0), creature("c", (1, 3, 0)), creature("d", (2, 3, 0)), walls=walls
    )
    targets = area(scene, "burst", 3, [3, 3, 0])["answer"]["targets"]
    assert {name: target["penalty"] for name, target in targets.items()} == {
        "b": -2,
        "c": 0,
        "d": 0,
    }


def test_no_area_spreads_through_an_opening():
    scene = duel((3, 5, 0), (4, 5, 0), **SLIT)
    assert area(scene, "close_burst", 2)["answer"]["caught"] == []
    found = area(scene, "burst", 2, [5, 5, 0])["answer"]
    assert matches(
        {"caught": ["b"], "targets": {"b": {"cover": "none"}}, "stray_risk": False}, found
    )


def test_only_those_on_the_far_side_have_superior_cover_from_a_launched_area():
    walls = [box((4, 0), (4, 7)), box((4, 7), (12, 7))]
    scene = duel((9, 5, 0), (2, 4, 0), creature("c", (4, 8, 0)), **SLIT | {"walls": walls})
    assert not area(scene, "burst", 2, [2, 6, 0])["answer"]["possible"]
    reply = area(
        scene, "burst", 2, [2, 6, 0], launched=True, level=5, bonus=9, results={"stray": 12}
    )
    assert matches({"b": {"cover": "superior"}, "c": {"cover": "none"}}, reply["answer"]["targets"])
    assert matches(
        {"stray_origin": [4, 5, 0], "stray_caught": [], "stray_chance": 0.6}, reply["answer"]
    )
    assert reply["outcome"] == {"strayed": True}


def test_the_smallest_areas():
    scene = duel((2, 2, 0), (3, 2, 0))
    assert area(scene, "close_burst", 0)["answer"]["squares"] == []
    for shape, size in (("burst", 0), ("blast", 1)):
        assert area(scene, shape, size, [3, 2, 0])["answer"]["squares"] == [[3, 2, 0]]


def test_a_blast_into_the_ground_fills_nothing():
    found = area(duel((2, 2, 0), (3, 2, 0)), "blast", 3, [1, 1, -3])["answer"]
    assert matches({"possible": True, "squares": [], "caught": []}, found)


def test_fields_that_a_shape_has_no_use_for_are_warned_of():
    assert (
        len(area(duel((2, 2, 0), (9, 9, 0)), "close_burst", 1, [5, 5, 0], range=3)["warnings"]) == 2
    )
    assert area(duel((2, 2, 0), (9, 9, 0)), "blast", 1, [3, 3, 0])["warnings"] == []


@pytest.mark.parametrize(
    ("question", "fields", "code", "field"),
    [
        ("area", {"shape": "burst", "size": 1}, "missing", "origin"),
        ("area", {"shape": "burst", "size": 1, "origin": [500, 0, 0]}, "off_map", "origin"),
        ("area", {"shape": "blast", "size": 0, "origin": [0, 0, 0]}, "too_small", "size"),
        ("area", {"shape": "close_burst", "size": 200}, "too_many_squares", "size"),
        ("area", {"shape": "close_burst", "size": 1, "level": 31}, "too_large", "level"),
        ("cover-map", {"levels": [0, 12]}, "too_many_squares", "levels"),
        ("cover-map", {"levels": [3, 1]}, "levels_reversed", "levels"),
        ("cover-map", {"levels": [0, 1001]}, "too_large", "levels"),
    ],
)
def test_refusals(question, fields, code, field):
    scene = duel((250, 250, 0), (0, 0, 0), size=(500, 500))
    error = refusal(f"dnd4e.{question}", scene=scene, attacker="a", **fields)
    assert matches({"code": code, "field": field}, error)
