"""Palladium Rifts: extended range in air, space and water."""

from collections.abc import Mapping, Sequence
from typing import Any

from bowshot.core.messages import Language
from bowshot.games.rifts.answers import ShotAnswer
from bowshot.games.rifts.range_card import RangeCardAnswer
from bowshot.games.rifts.volley import VolleyAnswer
from bowshot.library import HouseRules, Path, call
from bowshot.service.reply_model import Reply

__all__ = ["RangeCardAnswer", "ShotAnswer", "VolleyAnswer", "range_card", "shot", "volley"]

Weapons = Path | Sequence[Mapping[str, Any]] | Mapping[str, Any]
"""A weapon list's file, what importing one gave, or the weapons themselves."""


def shot(
    *,
    weapon: str,
    range: str,
    distance: str,
    environment: str | None = None,
    damage: str | int | None = None,
    weapon_bonus: int | None = None,
    bonus: int | None = None,
    burst: bool | None = None,
    called: bool | None = None,
    drop_bonus: bool | None = None,
    space_range: str | None = None,
    water_range: str | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[ShotAnswer]:
    """Whether a shot is in range, what it must roll, and the damage that arrives."""
    return call("rifts.shot", locals())


def volley(
    *,
    distance: str | None = None,
    environment: str | None = None,
    shots: Sequence[Mapping[str, Any]] | None = None,
    weapons: Weapons | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[VolleyAnswer]:
    """A whole party's shots. Each has a shot's fields, a `name`, and perhaps its own `distance`."""
    return call("rifts.volley", locals())


def range_card(
    *,
    weapon: str | None = None,
    range: str | None = None,
    name: str | None = None,
    damage: str | int | None = None,
    weapon_bonus: int | None = None,
    bonus: int | None = None,
    burst: bool | None = None,
    called: bool | None = None,
    drop_bonus: bool | None = None,
    space_range: str | None = None,
    water_range: str | None = None,
    weapons: Weapons | None = None,
    environment: str | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[RangeCardAnswer]:
    """Every band in every environment, for one weapon or for a list of them."""
    return call("rifts.range-card", locals())
