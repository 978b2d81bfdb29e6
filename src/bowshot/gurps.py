"""GURPS 4th edition: throwing.

>>> from bowshot import gurps
>>> gurps.throw(st=12, weight="60 kg", distance="2 m").summary
'It flies 1.4 m and falls short of 2 m; ST 14 would reach.'
"""

from collections.abc import Mapping
from typing import Any, Literal

from bowshot.core.messages import Language
from bowshot.games.gurps.throw import ThrowAnswer
from bowshot.games.gurps.throw_card import ThrowCardAnswer
from bowshot.games.gurps.throw_weapon import ThrowWeaponAnswer
from bowshot.library import HouseRules, Path, Quantity, call
from bowshot.service.reply_model import Reply

__all__ = [
    "ThrowAnswer",
    "ThrowCardAnswer",
    "ThrowWeaponAnswer",
    "throw",
    "throw_card",
    "throw_weapon",
]

Edition = Literal["metric", "imperial"]
DamageType = Literal["cr", "cut", "imp", "pi"]
Sheet = Path | Mapping[str, Any]
"""A GURPS Character Sheet file, what it holds, or what importing it gave."""


def throw(
    *,
    st: int | None = None,
    weight: Quantity | None = None,
    object: str | None = None,
    aimed: bool | None = None,
    palm_sized: bool | None = None,
    damage_type: DamageType | None = None,
    fragile: bool | None = None,
    dx: int | None = None,
    distance: Quantity | None = None,
    character: Sheet | None = None,
    edition: Edition | None = None,
    throwing: int | None = None,
    throwing_art: int | None = None,
    size_modifier: int | None = None,
    target_speed: Quantity | None = None,
    modifier: int | None = None,
    lifting_st: int | None = None,
    striking_st: int | None = None,
    thrust: str | None = None,
    swing: str | None = None,
    basic_lift: Quantity | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[ThrowAnswer]:
    """How far an object flies, what it must roll to hit, and its damage.

    Give `st` or a `character`, and `weight` or an `object` such as "chair".
    """
    return call("gurps.throw", locals())


def throw_weapon(
    *,
    st: int | None = None,
    weapon: str | None = None,
    skill: int | None = None,
    took_aim: bool | None = None,
    damage: str | None = None,
    damage_type: DamageType | None = None,
    range: str | None = None,
    accuracy: int | None = None,
    min_st: int | None = None,
    weight: Quantity | None = None,
    aimed: bool | None = None,
    palm_sized: bool | None = None,
    dx: int | None = None,
    distance: Quantity | None = None,
    character: Sheet | None = None,
    edition: Edition | None = None,
    throwing: int | None = None,
    throwing_art: int | None = None,
    size_modifier: int | None = None,
    target_speed: Quantity | None = None,
    modifier: int | None = None,
    lifting_st: int | None = None,
    striking_st: int | None = None,
    thrust: str | None = None,
    swing: str | None = None,
    basic_lift: Quantity | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[ThrowWeaponAnswer]:
    """A thrown weapon's ranges, roll to hit and damage.

    Name the `weapon`, or give its own `damage` ("thr+3 imp") and `range` ("x1/x1.5").
    """
    return call("gurps.throw-weapon", locals())


def throw_card(
    *,
    st: int | None = None,
    name: str | None = None,
    aimed: bool | None = None,
    palm_sized: bool | None = None,
    damage_type: DamageType | None = None,
    dx: int | None = None,
    distance: Quantity | None = None,
    character: Sheet | None = None,
    edition: Edition | None = None,
    throwing: int | None = None,
    throwing_art: int | None = None,
    size_modifier: int | None = None,
    target_speed: Quantity | None = None,
    modifier: int | None = None,
    lifting_st: int | None = None,
    striking_st: int | None = None,
    thrust: str | None = None,
    swing: str | None = None,
    basic_lift: Quantity | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[ThrowCardAnswer]:
    """Every weight band for one thrower; with `distance`, the heaviest thing that gets that far."""
    return call("gurps.throw-card", locals())
