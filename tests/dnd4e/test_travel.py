import pytest
from support import ask, refusal


def travel(speed, **fields):
    return ask("dnd4e.travel", speed=speed, **fields)["answer"]


@pytest.mark.parametrize(
    ("terrain", "miles"), [("open", 30), ("rough", 22.5), ("difficult", 15), ("Accidenté", 22.5)]
)
def test_terrain_slows_those_on_foot(terrain, miles):
    answer = travel(6, terrain=terrain)
    assert (answer["miles_per_day"], answer["miles_per_hour"]) == (miles, miles / 10)
    assert travel("fly 6", terrain=terrain)["miles_per_day"] == 30


@pytest.mark.parametrize(
    ("speed", "terrain", "mode"),
    [
        ("8, fly 6", "open", "ground"),
        ("8, fly 6", "rough", "ground"),
        ("8, fly 6", "difficult", "fly"),
        ("6, fly 8, overland flight 8", "open", "fly"),
        ("6, fly 8, overland flight 9", "open", "overland"),
        ("2, swim 12, teleport 12", "open", "ground"),
    ],
)
def test_each_uses_its_best_mode_and_the_first_on_a_tie(speed, terrain, mode):
    assert travel(speed, terrain=terrain)["mode"] == mode


def test_a_party_goes_at_its_slowest():
    answer = travel(["8", "2, fly 4", "6"])
    assert (answer["mode"], answer["miles_per_day"], answer["km_per_day"]) == ("fly", 20, 32)
    assert answer["km_per_hour"] == 3.2
    assert [one["miles_per_day"] for one in answer["travellers"]] == [40, 20, 30]


@pytest.mark.parametrize(
    ("distance", "hours"), [("48 km", 10), ("4800 m", 1), ("30 miles", 10), ("15840 ft", 1)]
)
def test_a_mile_is_one_point_six_kilometres(distance, hours):
    assert travel(6, distance=distance)["hours"] == hours


def test_with_no_speed_there_are_no_hours():
    answer = travel(["6", "swim 8"], distance="3 miles")
    assert (answer["mode"], answer["miles_per_day"], answer["hours"]) == ("ground", 0, None)


def test_house_rules_add_terrain():
    rules = [{"dnd4e": {"travel": {"terrain": {"road": 1.25}, "hours_per_day": 8}}}]
    reply = ask("dnd4e.travel", speed=6, terrain="road", rules=rules)
    assert reply["answer"]["miles_per_day"] == 30
    assert [step["source"] for step in reply["steps"]] == ["book", "table", "book", "table"]


@pytest.mark.parametrize("lang", ["en", "ja", "fr"])
def test_a_speed_that_holds_only_sometimes_is_a_warning(lang):
    party = ["6, fly 8 (in bat form)", "6", "overland flight 9"]
    reply = ask("dnd4e.travel", speed=party, distance="99 km", terrain="rough", lang=lang)
    assert ["in bat form" in warning for warning in reply["warnings"]] == [True]


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"speed": []}, "too_few", "speed"),
        ({"speed": [6] * 1001}, "too_many", "speed"),
        ({"speed": ["6", "fast"]}, "not_a_speed", "speed[1]"),
        ({"speed": "fast"}, "not_a_speed", "speed"),
        ({"speed": 6, "terrain": "ruff"}, "unknown_choice", "terrain"),
    ],
)
def test_bad_journeys_are_refused(fields, code, field):
    error = refusal("dnd4e.travel", **fields)
    assert (error["code"], error["field"]) == (code, field)
