"""A scene and house rules as the first release wrote them. Saved work has its tests in server/."""

import tomllib

from support import ROOT, ask, matches

import bowshot
from bowshot.service.options import describe

RELEASED = ROOT / "tests" / "fixtures" / "v1"


def written(name):
    return tomllib.loads((RELEASED / name).read_text(encoding="utf-8"))


def test_a_released_scene_opens_whole():
    scene = bowshot.dnd4e.load_scene(RELEASED / "scene.toml")
    assert matches(written("scene.toml"), scene.model_dump(mode="json", by_alias=True))
    assert (
        ask("dnd4e.attack", scene=scene, attacker="mage", target="sentry")["answer"]["distance"]
        == 9
    )


def test_released_house_rules_open_whole():
    rules = bowshot.load_rules(RELEASED / "house-rules.toml")
    for game in describe(rules, "en")["games"]:
        in_force = {option["key"]: option["value"] for option in game["options"]}
        assert matches(written("house-rules.toml")[game["id"]], in_force)
    assert not bowshot.gurps.throw(st=10, weight="100 kg", rules=rules).answer.throwable
