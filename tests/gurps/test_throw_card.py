import pytest
from support import ask

THROWERS = [
    {"st": 12},
    {"st": 7, "edition": "imperial", "aimed": False},
    {"st": 13, "dx": 11, "throwing": 13, "distance": "6 m"},
    {"st": 9, "throwing": 12, "palm_sized": True, "lifting_st": 3},
    {"st": 31, "throwing": 15, "throwing_art": 10, "striking_st": 4, "distance": "9 yd"},
    {"st": 12, "rules": [{"gurps": {"heaviest_throw": 7.5, "one_hand": 1.25}}]},
]


@pytest.mark.parametrize("thrower", THROWERS)
def test_every_band_agrees_with_a_single_throw(thrower):
    card = ask("gurps.throw-card", **thrower)["answer"]
    thrower, lighter = {**thrower, "edition": card["edition"]}, 0
    for band in card["bands"]:
        for weight in (round(lighter + 0.001, 4), band["up_to"]):
            single = ask("gurps.throw", weight=weight, **thrower)["answer"]
            assert {key: single.get(key, band["up_to"]) for key in band} == band
        lighter = band["up_to"]
    assert not ask("gurps.throw", weight=lighter + 0.001, **thrower)["answer"]["throwable"]


@pytest.mark.parametrize(
    ("distance", "heaviest"),
    [(None, None), ("42 m", 0.7), ("43 m", None), ("0 m", 168), ("8 yd", 21.75)],
)
def test_the_heaviest_thing_that_gets_that_far(distance, heaviest):
    assert ask("gurps.throw-card", st=12, distance=distance)["answer"]["heaviest"] == heaviest


def test_the_table_has_a_row_for_each_band():
    reply = ask("gurps.throw-card", st=12, name="Kai", distance="5 m")
    (table,) = reply["tables"]
    assert table["title"] == "Kai: ST 12, DX 10, Basic Lift 14 kg"
    assert len(table["rows"]) == len(reply["answer"]["bands"])
    assert table["rows"][0] == ["0.7 kg", "42 m", "1d-3 crushing", "1", "5", "stone, grenade"]
    assert ["70 kg", "1.44 m", "1d-2 crushing", "2", "—", "person"] in table["rows"]


def test_st_0_has_an_empty_card():
    reply = ask("gurps.throw-card", st=0, throwing=12)
    assert reply["answer"]["bands"] == []
    assert "throws nothing" in reply["summary"]


def test_the_card_warns_only_of_bands_with_no_damage():
    assert len(ask("gurps.throw-card", st=12)["warnings"]) == 1
    assert (
        ask("gurps.throw-card", st=12, rules=[{"gurps": {"heaviest_throw": 8}}])["warnings"] == []
    )
