"""A thrown object's damage, and the roll for any damage."""

from fractions import Fraction
from math import trunc

from bowshot.core.exact import Exact
from bowshot.core.formula import Formula
from bowshot.core.messages import Message, say
from bowshot.core.rolls import Effect, Roll
from bowshot.core.ruling import BOOK, Working
from bowshot.games.gurps.notation import DamageType, written
from bowshot.games.gurps.rulebook import Rules


def plus_per_die(dice: Formula, per_die: Exact) -> Formula:
    """Half a point a die drops its fraction: three dice lose 1."""
    return dice._replace(plus=dice.plus + trunc(per_die * dice.count))


def with_training(dice: Formula, per_die: int, working: Working) -> Formula:
    if not per_die:
        return dice
    trained = plus_per_die(dice, per_die)
    working.step(
        "gurps.thrower.trained_damage",
        BOOK,
        "skill_bonuses",
        before=written(dice),
        per_die=per_die,
        dice=written(trained),
    )
    return trained


def damage_words(dice: Formula, kind: DamageType) -> Message:
    """`1d+2 impaling`."""
    return say("gurps.thrower.damage", dice=written(dice), type=type_name(kind))


def type_name(kind: DamageType) -> Message:
    return say(f"gurps.names.damage_type.{kind}")


def damage_roll(
    dice: Formula, kind: DamageType, rules: Rules, working: Working, scale: Fraction | int = 1
) -> Roll:
    least = rules.least_damage[kind]
    working.step(
        "gurps.thrower.damage_type", BOOK, f"least_damage.{kind}", type=type_name(kind), least=least
    )
    return Roll("damage", say("gurps.hit.damage_label"), dice, effect=Effect(scale, least=least))
