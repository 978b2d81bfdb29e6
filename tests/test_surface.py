"""What a release offers, every later one offers too."""

import runpy

import pytest
from support import ROOT


@pytest.fixture(scope="module")
def surfaces():
    script = runpy.run_path(str(ROOT / "scripts" / "surface.py"))
    return script["promised"](), script["surface"]()


def test_nothing_promised_is_gone(surfaces):
    promised, offered = surfaces
    assert sorted(promised - offered) == []


def test_everything_offered_is_recorded(surfaces):
    promised, offered = surfaces
    assert sorted(offered - promised) == [], "run scripts/surface.py to record these"
