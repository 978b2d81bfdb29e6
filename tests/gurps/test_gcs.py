import json
import random

import pytest
from support import ROOT, ask, refusal

import bowshot
from bowshot import InputError
from bowshot.core.reading import Reading
from bowshot.core.wording import word
from bowshot.formats.gcs.reader import read_sheet

MARA = ROOT / "examples" / "mara.gcs"


@pytest.fixture
def sheet():
    return json.loads(MARA.read_text(encoding="utf-8"))


def read(document):
    reading = Reading()
    character = read_sheet(document, reading).model_dump(mode="json")
    return character, [word(warning, "en") for warning in reading.warnings]


def hatchet(sheet):
    return sheet["equipment"][0]["weapons"][1]


def filled(reply):
    steps = (step for step in reply["steps"] if step["rule"] == "gurps.thrower.from_sheet")
    return {step["values"]["field"]: step["values"]["value"] for step in steps}


def test_a_sheet_fills_each_field_with_a_step():
    reply = ask("gurps.throw", character=str(MARA), weight="1 lb", distance="5 yd")
    assert filled(reply) == {"st": 13, "dx": 12, "throwing": 13, "thrust": "1d"}
    assert (reply["answer"]["max_distance"], reply["answer"]["target"]) == (49, 11)


def test_given_fields_win_and_void_what_the_sheet_derived(sheet):
    sheet["calc"]["thrust"] = "2d"
    assert ask("gurps.throw", character=sheet, weight="17 lb")["answer"]["damage"] == "2d"
    reply = ask("gurps.throw", character=sheet, st=10, weight="10 lb")
    assert (reply["answer"]["damage"], filled(reply).keys()) == ("1d-2", {"dx", "throwing"})


def test_an_imported_character_serves_as_its_sheet_does(sheet):
    fields = {"weapon": "splitting hatchet", "distance": "8 yd", "lang": "fr"}
    direct = ask("gurps.throw-weapon", character=sheet, **fields)
    assert ask("gurps.throw-weapon", character=read(sheet)[0], **fields) == direct
    assert (direct["answer"]["damage"], direct["answer"]["target"]) == ("2d-1", 10)


def test_a_listed_weapon_uses_the_sheets_skill(sheet):
    assert ask("gurps.throw-weapon", character=sheet, weapon="mace")["answer"]["target"] == 14
    assert ask("gurps.throw-weapon", character=sheet, weapon="spear")["answer"]["target"] == 8


@pytest.mark.parametrize("field", ["object", "weight"])
@pytest.mark.parametrize(
    ("name", "pounds"), [("iron wedge", 1.5), ("Tool Bag", 11), ("LANTERN", 2)]
)
def test_gear_is_thrown_by_name(sheet, field, name, pounds):
    found = ask("gurps.throw", character=sheet, **{field: name})["answer"]
    assert (found["edition"], found["weight"]) == ("imperial", pounds)


def test_gear_that_is_misspelt_or_weightless(sheet):
    sheet["other_equipment"] = [{"description": "Letter"}]
    assert "“Lantern”" in refusal("gurps.throw", character=sheet, object="lanturn")["message"]
    assert refusal("gurps.throw", character=sheet, weight="lanturn")["field"] == "weight"
    assert "no weight" in refusal("gurps.throw", character=sheet, object="letter")["message"]


def test_the_card_lists_the_sheets_weapons(sheet):
    reply = ask("gurps.throw-card", character=sheet, distance="5 yd")
    assert reply["answer"]["name"] == "Mara"
    assert reply["tables"][1]["rows"] == [
        ["Splitting Hatchet", "19.5 yd", "32.5 yd", "2d-1 cutting", "12", "1"]
    ]


def test_basic_lift_comes_from_st_unless_the_sheet_has_its_own_rule(sheet):
    sheet["calc"]["basic_lift"] = "1,040 lb"
    character, warnings = read(sheet)
    assert character["basic_lift"] == 34
    assert "1,040 lb" in warnings[0]
    assert ask("gurps.throw-card", character=sheet)["answer"]["basic_lift"] == 17
    sheet["settings"]["damage_progression"] = "knowing_your_own_strength"
    assert ask("gurps.throw-card", character=sheet, lang="fr")["answer"]["basic_lift"] == 520


def test_bare_weights_are_in_the_sheets_units(sheet):
    sheet["settings"]["default_weight_units"] = "kg"
    sheet["equipment"] = [
        {"description": "Pot", "weight": 3},
        {"description": "Pot", "weight": "1 lb"},
    ] * 2
    assert read(sheet)[0]["gear"] == [
        {"name": "Pot", "weight": "3 kg"},
        {"name": "Pot (2)", "weight": "1 lb"},
    ]


@pytest.mark.parametrize(
    ("saved", "art", "damage", "warned"),
    [("2d cut", False, "sw+1", 1), ("1d+3 cut", False, "sw", 0), ("2d+1 cut", True, "sw", 1)],
)
def test_a_damage_bonus_is_kept_but_throwing_art_is_not_counted_twice(
    sheet, saved, art, damage, warned
):
    hatchet(sheet)["calc"]["damage"] = saved
    sheet["skills"] += [{"name": "〈投器術〉", "calc": {"level": 12}}] * art
    character, warnings = read(sheet)
    assert (character["weapons"][0]["damage"], len(warnings)) == (damage, warned)


def test_too_little_st_is_not_counted_twice(sheet):
    hatchet(sheet).update(strength="15†", calc={"level": 12})
    reply = ask("gurps.throw-weapon", character=sheet, weapon="Splitting Hatchet")
    assert reply["answer"]["target"] == 12


@pytest.mark.parametrize(
    ("change", "kept", "warning"),
    [
        ({"range": ""}, 0, "no range of its own"),
        ({"range": "Special"}, 0, "“Special”"),
        ({"damage": {"type": "spec."}}, 0, "no damage of its own"),
        ({"damage": {"type": "burn", "st": "sw"}}, 1, "“burn”"),
    ],
)
def test_what_is_skipped_or_guessed_is_a_warning(sheet, change, kept, warning):
    hatchet(sheet).update(change)
    character, warnings = read(sheet)
    assert len(character["weapons"]) == kept
    assert warning in warnings[0]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"version": 1}, "old_version"),
        ({"version": 6}, "new_version"),
        ({"calc": None}, "not_saved"),
        ({"attributes": [{"attr_id": "st"}]}, "not_saved"),
        ({"skills": [{"name": "Throwing", "points": 4}]}, "not_saved"),
        ({"type": "template"}, "not_a_character"),
        ({"rows": []}, "not_a_character"),
        ({"equipment": [{}] * 5_001}, "too_many_rows"),
        ({"equipment": [{"children": [{}] * 60_000}]}, "too_many_rows"),
    ],
)
def test_a_sheet_is_refused_with_its_cause(sheet, change, code):
    assert refusal("gurps.throw-card", character=sheet | change)["code"] == code


def test_the_samples_agree_with_what_gcs_saved(samples):
    saved_values = json.loads((samples / "gcs" / "saved-values.json").read_text(encoding="utf-8"))
    assert len(saved_values) > 10
    for name, saved in saved_values.items():
        path = samples / "gcs" / name
        if not saved["has_calc"]:
            assert "save it again" in refusal("gurps.throw-card", character=str(path))["message"]
            continue
        character, _ = read(json.loads(path.read_text(encoding="utf-8")))
        levels = {skill["name"]: skill["level"] for skill in saved["skills"]}
        expected = {
            **{key: saved[key] for key in ("name", "thrust", "swing")},
            **{key: saved[key.upper()] for key in ("st", "dx")},
            **{key: saved[f"{key}_bonus"] for key in ("lifting_st", "striking_st")},
            "throwing": levels.get("Throwing"),
            "throwing_art": levels.get("Throwing Art"),
            "basic_lift": 34
            if "zombie" in name
            else int(saved["basic_lift"][:-3].replace(",", "")),
        }
        assert {key: character[key] for key in expected} == expected
        card = ask("gurps.throw-card", character=str(path))["answer"]
        for ours, theirs in zip(card["weapons"], saved["thrown_weapons"], strict=True):
            calc = theirs["calc"]
            assert ours["target"] == calc["level"]
            assert int(ours["max_distance"]) == int(
                calc.get("range", theirs["range"]).split("/")[-1]
            )
            # This one sheet turns adds into dice.
            assert f"{ours['damage']} {ours['damage_type']}" == calc["damage"].replace("5d", "3d+7")


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def test_a_damaged_sheet_is_read_or_refused():
    junk = [None, True, -1, 0, 2.5, 10**40, float("nan"), "", "x", "9" * 2_000, "\ud800", "-3 lb"]
    junk += ["1d", "199d+9", "T", "x1/x2", "thr", "Thrown Weapon (", [], [1], [{}], {}, {"calc": 1}]
    chance, refused = random.Random(5), 0
    for _ in range(600):
        document = json.loads(MARA.read_text(encoding="utf-8"))
        for node, key in chance.sample(list(places(document)), 3):
            node[key] = chance.choice(junk)
        try:
            character, _ = read(document)
        except InputError as error:
            refused += bool(error.message)
        else:
            assert "answer" in bowshot.ask({"ask": "gurps.throw-card", "character": character})
    assert 50 < refused < 550
