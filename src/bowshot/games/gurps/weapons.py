"""A thrown weapon in one thrower's hand: its ranges, its damage and the skill that throws it."""

from typing import NamedTuple

from bowshot.core.exact import Exact
from bowshot.core.formula import Formula
from bowshot.core.messages import say
from bowshot.core.ruling import BOOK, READING, Working
from bowshot.games.gurps import hit
from bowshot.games.gurps.character import Character, OwnWeapon
from bowshot.games.gurps.damage import with_training
from bowshot.games.gurps.edition import Units
from bowshot.games.gurps.notation import SIDES, written
from bowshot.games.gurps.rulebook import Rules, Weapon
from bowshot.games.gurps.skills import training
from bowshot.games.gurps.strength import blow_dice, striking_st
from bowshot.games.gurps.thrower import Thrower


class Wielded(NamedTuple):
    half_damage_range: Exact | None
    farthest: Exact
    damage: Formula
    level: int
    weak_arm: int
    """The modifier to hit for being under the weapon's minimum ST."""
    st_bonus: int
    st_cap: int | None


def level_on_sheet(sheet: Character, weapon: Weapon) -> int | None:
    if isinstance(weapon, OwnWeapon) and weapon.level is not None:
        return weapon.level
    return sheet.level_in(weapon.skill)


def wield(
    weapon: Weapon, entry: str, thrower: Thrower, skill: int | None, units: Units, working: Working
) -> Wielded:
    """`entry` is where the rulebook has this weapon, if it does."""
    rules = units.rules
    trained = training(thrower, False, rules, working)
    arm = striking_st(thrower, working)
    cap = _st_cap(weapon, max(thrower.st, arm), rules, working)
    range_st, damage_st = (st if cap is None else min(st, cap) for st in (thrower.st, arm))

    half, farthest = _ranges(weapon, entry, range_st + trained.st, units, working)
    # Dice given for the thrower's full ST do not hold for a capped one.
    given = getattr(thrower, weapon.damage.blow or "thrust") if damage_st == arm else None
    damage = _damage(weapon, entry, damage_st, given, rules, working)
    if weapon.damage.blow:
        damage = with_training(damage, trained.per_die, working)
    elif trained.per_die:
        working.step("gurps.throw_weapon.no_trained_damage", READING)

    level = hit.best_level(_basis(thrower, skill, rules, working), trained, working, BOOK)
    weak_arm = _weak_arm(weapon, entry, arm, rules, working)
    return Wielded(half, farthest, damage, level, weak_arm, trained.st, cap)


def _st_cap(weapon: Weapon, st: int, rules: Rules, working: Working) -> int | None:
    if not weapon.min_st:
        return None
    cap = weapon.min_st * rules.weapon_st_cap
    if st > cap:
        working.step(
            "gurps.throw_weapon.capped" if rules.cap_weapon_st else "gurps.throw_weapon.uncapped",
            READING,
            "cap_weapon_st",
            "weapon_st_cap",
            times=rules.weapon_st_cap,
            cap=cap,
        )
    return cap if rules.cap_weapon_st else None


def _ranges(
    weapon: Weapon, entry: str, st: int, units: Units, working: Working
) -> tuple[Exact | None, Exact]:
    half_damage, maximum = weapon.range
    half = half_damage.at(st) if half_damage else None
    farthest = maximum.at(st)
    for name, reach, value in (("half", half_damage, half), ("max", maximum, farthest)):
        if reach and value is not None:
            working.step(
                f"gurps.throw_weapon.{name}_range{'' if reach.times_st else '_fixed'}",
                BOOK,
                f"{entry}.range",
                **({"st": st, "times": reach.figure} if reach.times_st else {}),
                distance=units.length(value),
            )
    return half, farthest


def _damage(
    weapon: Weapon, entry: str, st: int, given: Formula | None, rules: Rules, working: Working
) -> Formula:
    blow, dice, adds, _ = weapon.damage
    base = blow_dice(blow, st, given, rules, working) if blow else Formula(0, SIDES)
    damage = base._replace(count=base.count + dice, plus=base.plus + adds)
    working.step(
        "gurps.throw_weapon.damage" if blow else "gurps.throw_weapon.fixed_damage",
        BOOK,
        f"{entry}.damage",
        listed=weapon.damage.worded(),
        dice=written(damage),
    )
    return damage


def _basis(thrower: Thrower, skill: int | None, rules: Rules, working: Working) -> hit.Basis:
    if thrower.throwing is not None:
        working.step("gurps.throw_weapon.no_throwing", BOOK)
    if skill is not None:
        working.step("gurps.throw_weapon.skill", BOOK, level=skill)
        return hit.Basis(say("gurps.names.field.skill"), skill)
    modifier = rules.weapon_default
    level = thrower.dx + modifier
    working.step(
        "gurps.throw_weapon.default", BOOK, "weapon_default", modifier=modifier, level=level
    )
    return hit.Basis(say("gurps.hit.dx_plus", modifier=modifier), level)


def _weak_arm(weapon: Weapon, entry: str, st: int, rules: Rules, working: Working) -> int:
    if weapon.min_st is None or st >= weapon.min_st:
        return 0
    modifier = (weapon.min_st - st) * rules.weak_arm_modifier
    uses = ("weak_arm_modifier", f"{entry}.min_st")
    working.step(
        "gurps.throw_weapon.weak_arm", BOOK, *uses, st=st, min_st=weapon.min_st, modifier=modifier
    )
    return modifier
