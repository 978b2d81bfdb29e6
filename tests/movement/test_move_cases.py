"""Worked cases for reach and play, with answers taken from the rules' text and not from the code.

`cases/steps.txt` has, for enough of them to show every step once, the case's name, its summary, and
each step after its mark. A fall's own steps are left to the tests of falls.
"""

import json
from pathlib import Path

import pytest
from move_scenes import START, Played, a, move, scene, strip
from support import ask, matches

from bowshot.core.messages import LANGUAGES
from bowshot.service.ask import rule_on
from bowshot.service.reply import reply

FOLDER = Path(__file__).with_name("cases")
CASES = {
    case["name"]: case
    for path in sorted(FOLDER.glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
}
STEPS = {
    name: lines
    for name, *lines in map(str.splitlines, (FOLDER / "steps.txt").read_text("utf-8").split("\n\n"))
}


@pytest.mark.parametrize("name", CASES)
def test_worked_move(name):
    question = CASES[name]["question"]
    answer = reply(rule_on(question))["answer"]
    assert matches(CASES[name]["answer"], answer), answer
    if "to" in question:
        listed = {(x, y, z): cost for x, y, z, cost in answer["squares"]}
        assert listed.get(tuple(question["to"])) == answer["cost"]


@pytest.mark.parametrize("name", STEPS)
def test_each_rule_has_its_step_and_its_mark(name):
    ruled = rule_on(CASES[name]["question"])
    told = reply(ruled)
    steps = [step for step in told["steps"] if not step["rule"].startswith("dnd4e.fall.")]
    lines = [told["summary"], *(f"{step['source']}: {step['text']}" for step in steps)]
    lines += [f"warning: {warning}" for warning in told["warnings"]]
    lines += [f"outcome: {told['outcome_text']}"] if told.get("outcome_text") else []
    assert lines == STEPS[name]
    assert len({reply(ruled, lang)["summary"] for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize(
    ("kind", "changes", "mark"),
    [
        *[(kind, {}, "house") for kind in ("shallow_pool", "sand", "mud", "ice", "dense_foliage")],
        ("rubble", {}, "book"),
        ("wind", {}, "reading"),
        ("debris", {}, "reading"),
        ("fog", {"fog": {"difficult": True}}, "table"),
        ("lava", {"lava": {"difficult": True}}, "table"),
        ("mud", {"lava": {"difficult": True}}, "house"),
    ],
)
def test_difficult_terrain_is_named_with_its_own_mark(kind, changes, mark):
    written = scene(a(0, 0, 0), terrain=[strip(kind, 1, 1)])
    rules = [{"format": 1, "name": "ours", "dnd4e": {"terrain": changes}}] if changes else []
    steps = ask("dnd4e.reach", scene=written, who="a", to=[2, 0, 0], rules=rules)["steps"]
    assert [step["source"] for step in steps if step["rule"] == "dnd4e.reach.terrain"] == [mark]


@pytest.mark.parametrize(("dc", "mark"), [(None, "table"), (12, "book")])
def test_a_house_rule_is_credited_with_a_dc_only_if_it_was_used(dc, mark):
    lake = scene(a(0, 0, 0), terrain=[strip("water", 0, 5, -1, -1)])
    rules = [{"format": 1, "name": "ours", "dnd4e": {"athletics": {"swim_dc": 15}}}]
    swim = move(1, 0, 0, mode="swim", dc=dc, results={"athletics": 20})
    marks = {s["rule"]: s["source"] for s in Played(lake, START, swim, rules=rules).reply["steps"]}
    assert (marks["dnd4e.reach.check"], marks["dnd4e.reach.passed"]) == (mark, mark)
