import icepool
import pytest
from support import ask, refusal

FLIER = {"flying": True, "speed": "6, fly 8, overland flight 12"}


def fall(height, **fields):
    return ask("dnd4e.fall", height=height, **fields)


def house(**options):
    return [{"name": "Friday", "dnd4e": options}]


def sources(reply):
    return {step["rule"].removeprefix("dnd4e.fall."): step["source"] for step in reply["steps"]}


@pytest.mark.parametrize(
    ("height", "dice"),
    [
        ("0 ft", None),
        ("9.9 ft", None),
        ("10 ft", "1d10"),
        ("19 ft", "1d10"),
        ("3 m", "1d10"),
        ("2.99 m", None),
        ("８マス", "4d10"),
        ("499 ft", "49d10"),
        ("500 ft", "50d10"),
        ("100,000 ft", "50d10"),
    ],
)
def test_a_die_for_each_full_ten_feet(height, dice):
    assert fall(height)["answer"]["dice"] == dice


def test_a_square_is_five_feet_or_a_metre_and_a_half():
    heights = [
        "1056 squares",
        "1 mile",
        "1760 yd",
        "63360 in",
        "1.584 km",
        "158400 cm",
        "1584000 mm",
    ]
    assert {fall(height)["answer"]["height_ft"] for height in heights} == {5280}


def test_a_flier_takes_its_fly_speed_off():
    assert fall("70 ft", **FLIER)["answer"]["fall_ft"] == 30
    assert fall("25 ft", **FLIER)["answer"]["fall_ft"] == 0
    assert fall("70 ft", speed=FLIER["speed"])["answer"]["fall_ft"] == 70


def test_overland_speed_helps_only_by_the_book():
    ours, book = (fall("600 ft", **FLIER, rules=rules) for rules in ([], ["book"]))
    assert (ours["answer"]["fall_ft"], ours["answer"]["halt_bonus"]) == (560, 8)
    assert (book["answer"]["fall_ft"], book["answer"]["halt_bonus"]) == (540, 12)
    assert sources(ours)["overland_no_help"] == "house"
    assert sources(book)["overland_counts"] == "book"


def test_the_shortened_fall_decides_the_water_too():
    answer = fall("60 ft", surface="water", **FLIER)["answer"]
    assert (answer["dice"], answer["sink_depths_ft"]) == (None, [40])


@pytest.mark.parametrize(("check", "less"), [(15, 7), (16, 8), (1, 0), (-6, 0), (58, 29), (90, 30)])
def test_acrobatics_takes_off_half_the_check(check, less):
    reply = fall("30 ft", acrobatics=check, results={"damage": 30})
    assert reply["outcome"] == {"damage": 30 - less, "prone": less < 30}
    assert reply["rolls"][0]["chat"]["bcdice"] == "3D10"


@pytest.mark.parametrize("halving", ["each_die", "total"])
@pytest.mark.parametrize("check", [0, 17, 41])
def test_the_odds_in_water_are_icepools(halving, check):
    def half(value):
        return (value + 1) // 2

    dice = 5 @ icepool.d10.map(half) if halving == "each_die" else (5 @ icepool.d10).map(half)
    taken = dice.map(lambda total: max(0, total - check // 2))
    rules = house(water_halving=halving)
    answer = fall("55 ft", surface="water", acrobatics=check, rules=rules)["answer"]
    assert (answer["dice"], answer["halved"]) == ("5d10", True)
    assert (answer["damage_min"], answer["damage_max"]) == (
        taken.min_outcome(),
        taken.max_outcome(),
    )
    assert answer["damage_mean"] == pytest.approx(float(taken.mean()))
    assert answer["prone_chance"] == pytest.approx(float(taken.probability(">", 0)))


def test_each_die_is_halved_unless_the_table_halves_the_total():
    each = fall("40 ft", surface="water", results={"damage": 13})
    total = fall(
        "40 ft", surface="water", results={"damage": 13}, rules=house(water_halving="total")
    )
    assert (each["rolls"][0]["dice"], each["outcome"]["damage"]) == ("4d5", 13)
    assert (total["rolls"][0]["chat"]["bcdice"], total["outcome"]["damage"]) == ("4D10/2C", 7)
    assert (sources(each)["each_die"], sources(total)["total"]) == ("reading", "table")
    too_high = refusal("dnd4e.fall", height="40 ft", surface="water", results={"damage": 21})
    assert too_high["field"] == "results"


@pytest.mark.parametrize(("share", "most"), [("3/4", 30), ("1/4", 10), ("2/5", 16)])
def test_a_share_that_no_die_shows_is_taken_from_the_total_with_a_warning(share, most):
    reply = fall("40 ft", surface="water", rules=house(water={"damage_share": share}))
    assert (reply["answer"]["damage_max"], len(reply["warnings"])) == (most, 1)


@pytest.mark.parametrize(
    ("share", "most", "halved"), [(0, 0, False), (1, 40, False), (0.2, 8, True)]
)
def test_house_rules_set_the_waters_share(share, most, halved):
    answer = fall("40 ft", surface="water", rules=house(water={"damage_share": share}))["answer"]
    assert (answer["damage_max"], answer["halved"]) == (most, halved)


def test_water_is_harmless_under_forty_feet():
    answer = fall("39.9 ft", surface="water")["answer"]
    assert (answer["dice"], answer["halved"], answer["prone_chance"]) == (None, False, 0)
    assert (answer["damage_min"], answer["damage_mean"], answer["damage_max"]) == (0, 0, 0)


@pytest.mark.parametrize(("depth", "surface"), [("4.9 ft", "ground"), ("1.5 m", "water")])
def test_shallow_water_is_ground(depth, surface):
    answer = fall("20 ft", surface="water", water_depth=depth)["answer"]
    assert (answer["surface"], answer["dice"] is None) == (surface, surface == "water")


@pytest.mark.parametrize(
    ("feet", "depth"),
    [(4.9, 20), (5, 30), (14.9, 30), (15, 40), (24.9, 40), (25, 50), (34.9, 50), (35, 60),
     (39.9, 60), (40, 70), (100_000, 70)],
)  # fmt: skip
def test_each_row_of_the_sinking_table(feet, depth):
    assert fall(f"{feet} ft", surface="water")["answer"]["sink_depths_ft"] == [depth]


@pytest.mark.parametrize(
    ("bottom", "depths"), [(12, [12]), (30, [30]), (31, [30, 31]), (70, [30, 50, 70])]
)
def test_it_sinks_twenty_feet_a_turn_to_the_bottom(bottom, depths):
    assert fall("10 ft", water_depth=f"{bottom} ft")["answer"]["sink_depths_ft"] == depths


def test_past_the_end_of_a_houses_sinking_table_there_is_no_extra():
    rules = house(extra_sinking={"past_end": "nothing", "rows": [{"up_to": 10, "extra": 5}]})
    assert fall("10 ft", surface="water", rules=rules)["answer"]["sink_depths_ft"] == [20]


def test_by_the_book_water_is_ground():
    answer = fall("30 ft", surface="water", rules=["book"])["answer"]
    assert (answer["dice"], answer["halved"], answer["sink_depths_ft"]) == ("3d10", False, [])


@pytest.mark.parametrize(("feet", "turns"), [(0, 1), (500, 1), (501, 2), (1000, 2), (1001, 3)])
def test_a_long_fall_goes_by_the_whole_height(feet, turns):
    answer = fall(f"{feet} ft", **FLIER)["answer"]
    assert (answer["turns"], answer["halt_chance"] is None) == (turns, turns == 1)


@pytest.mark.parametrize(("athletics", "chance"), [(None, 0), (2, 0.05), (10, 0.45), (21, 1)])
def test_halting_has_no_automatic_success_or_failure(athletics, chance):
    assert fall("600 ft", **FLIER, athletics=athletics)["answer"]["halt_chance"] == chance


def test_a_flier_that_halts_is_unhurt():
    halted, fell = (
        fall("600 ft", **FLIER, athletics=10, results={"halt": d20, "damage": 200})["outcome"]
        for d20 in (12, 11)
    )
    assert halted == {"halted": True, "damage": 0, "prone": False}
    assert fell == {"halted": False, "damage": 200, "prone": True}


def test_a_harmless_fall_still_has_an_outcome():
    assert fall("5 ft", roll=True)["outcome"] == {"damage": 0, "prone": False}


@pytest.mark.parametrize(
    "fields",
    [
        {"flying": True},
        {"flying": True, "speed": "6, fly 3 (in bat form)"},
        {"surface": "ground", "water_depth": "20 ft"},
    ],
)
def test_what_was_assumed_is_a_warning(fields):
    assert len(fall("30 ft", **fields)["warnings"]) == 1


@pytest.mark.parametrize(
    ("lang", "shown"), [("ja", "21 m（70フィート）"), ("fr", "21 m (70 pieds)")]
)
def test_whoever_typed_metres_sees_metres(lang, shown):
    summary = fall("12 m", surface="water", lang=lang)["summary"]
    assert shown in " ".join(summary.split())


@pytest.mark.parametrize("lang", ["en", "ja", "fr"])
@pytest.mark.parametrize("rules", [[], ["book"], house(water_halving="total")])
def test_every_kind_of_fall_has_words(lang, rules):
    for height in ("1 m", "8 squares", "600 ft", "2 km"):
        for more in ({}, {"water_depth": "1 m"}, {"water_depth": "75 ft"}, FLIER):
            reply = fall(height, lang=lang, rules=rules, acrobatics=12, roll=True, seed=1, **more)
            texts = [reply["summary"], reply["outcome_text"], *(s["text"] for s in reply["steps"])]
            assert all(text and "{" not in text for text in texts)


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"height": "100,001 ft"}, "too_large", "height"),
        ({"height": "31 km"}, "too_large", "height"),
        ({"height": "5 ft", "water_depth": "100,001 ft"}, "too_large", "water_depth"),
        ({"height": "-5 ft"}, "negative", "height"),
        ({"height": "5 ft", "results": {"halt": 21}}, "impossible_result", "results"),
        ({"height": 40}, "no_unit", "height"),
        ({"height": "5 ft", "surface": "lava"}, "unknown_choice", "surface"),
    ],
)
def test_bad_falls_are_refused(fields, code, field):
    error = refusal("dnd4e.fall", **fields)
    assert (error["code"], error["field"]) == (code, field)
