import pytest
from support import ask, refusal


def throw(**fields):
    return ask("gurps.throw", **{"st": 13, "weight": "2 kg", "aimed": False, **fields})


def outcome(skill, **results):
    return throw(dx=skill, distance="2 m", results=results)["outcome"]


def test_the_speed_range_table():
    steps = (2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000)
    for penalty, yards in enumerate(steps):
        assert throw(distance=yards)["answer"]["target"] == 10 - penalty
        assert throw(distance=yards + 0.5)["answer"]["target"] == 9 - penalty
    assert throw(distance=0)["answer"]["target"] == 10
    assert throw(distance=10**12)["answer"]["target"] == 10 - 70


@pytest.mark.parametrize("speed", [5, "5 m/s", "15 ft", "秒速5m", "5 yards a second"])
def test_speed_adds_to_range(speed):
    assert throw(distance="3 m", target_speed=speed)["answer"]["target"] == 6


@pytest.mark.parametrize(
    ("speed", "target"),
    [
        ("36 km/h", 6),
        ("36.01 km/h", 5),
        ("時速36キロ", 6),
        ("36 km à l’heure", 6),
        ("20 mph", 6),
        ("21 MPH", 5),
    ],
)
def test_a_speed_by_the_hour_is_turned_into_one_by_the_second(speed, target):
    assert throw(distance=0, target_speed=speed)["answer"]["target"] == target


def test_a_speed_by_the_hour_needs_its_unit():
    error = refusal("gurps.throw", st=10, weight="1 kg", target_speed="時速36")
    assert (error["code"], error["field"]) == ("no_unit", "target_speed")


def test_size_and_other_modifiers():
    assert throw(size_modifier=2, modifier=-5)["answer"]["target"] == 7


@pytest.mark.parametrize(
    ("skill", "ways"), [(2, 0), (3, 4), (4, 4), (10, 108), (16, 212), (30, 212)]
)
def test_the_chance_to_hit(skill, ways):
    assert throw(dx=skill, distance="2 m")["answer"]["hit_chance"] == pytest.approx(ways / 216)


@pytest.mark.parametrize(
    ("skill", "total", "hit", "critical", "fumble"),
    [
        (3, 4, True, True, False),
        (14, 5, True, False, False),
        (15, 5, True, True, False),
        (15, 6, True, False, False),
        (16, 6, True, True, False),
        (30, 7, True, False, False),
        (15, 16, False, False, False),
        (15, 17, False, False, True),
        (16, 17, False, False, False),
        (30, 18, False, False, True),
        (5, 14, False, False, False),
        (5, 15, False, False, True),
    ],
)
def test_criticals_and_fumbles(skill, total, hit, critical, fumble):
    found = outcome(skill, hit=total)
    assert (found["hit"], found["critical"], found["fumble"]) == (hit, critical, fumble)


@pytest.mark.parametrize(
    ("distance", "dx", "total", "scatter"),
    [(15, 15, 12, 2), (15, 8, 16, 8), (15, 30, 17, 1), (0.5, 10, 15, 1), (None, 10, 15, 5)],
)
def test_a_miss_scatters(distance, dx, total, scatter):
    reply = throw(distance=distance, dx=dx, results={"hit": total, "direction": 2})
    assert (reply["outcome"]["scatter"], reply["outcome"]["direction"]) == (scatter, 2)
    assert f"{scatter} m off, long and to the right" in reply["outcome_text"]


@pytest.mark.parametrize(("kind", "least"), [("cr", 0), ("cut", 1), ("imp", 1), ("pi", 1)])
def test_the_least_damage_of_each_type(kind, least):
    reply = throw(damage_type=kind, results={"hit": 5, "damage": -1})
    assert reply["outcome"]["damage"] == least


def test_a_fragile_thing_rolls_its_own_damage_even_on_a_miss():
    results = {"damage": 4, "self_damage": 2}
    hit = throw(fragile=True, results={"hit": 5, **results})["outcome"]
    miss = throw(fragile=True, results={"hit": 16, **results})["outcome"]
    assert (hit["damage"], hit["self_damage"]) == (4, 2)
    assert (miss.get("damage"), miss["self_damage"]) == (None, 2)


@pytest.mark.parametrize("fields", [{"distance": "90 m"}, {"dx": 2}, {"weight": "900 kg"}])
def test_a_throw_that_cannot_hit_has_no_roll(fields):
    reply = throw(roll=True, **fields)
    assert reply["outcome"] == {"hit": False}
    assert "hit" not in [roll["id"] for roll in reply["rolls"]]
    asked = {"st": 13, "weight": "2 kg", "results": {"hit": 19}, **fields}
    assert refusal("gurps.throw", **asked)["field"] == "results"


def test_a_seed_repeats_a_whole_outcome():
    replies = [throw(distance="2 m", roll=True, seed=seed) for seed in range(20)]
    assert replies[7] == throw(distance="2 m", roll=True, seed=7)
    settled = {frozenset(reply["outcome"]) - {"hit", "critical", "fumble"} for reply in replies}
    assert settled == {frozenset({"damage"}), frozenset({"scatter", "direction"})}


def test_modifiers_go_on_the_target_of_the_chat_command():
    assert throw(dx=13, distance="5 m")["rolls"][0]["chat"]["bcdice"] == "3D6<=11"
