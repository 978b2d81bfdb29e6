"""A sheet's thrown weapons."""

import re
from typing import get_args

from bowshot.core.errors import InputError
from bowshot.core.formula import Formula
from bowshot.core.messages import say
from bowshot.core.model import validate
from bowshot.core.reading import Reading
from bowshot.core.rolls import odds
from bowshot.formats.gcs.document import Attack, Damage, Row, Saved, Sheet, walk
from bowshot.formats.gcs.figures import named_apart, whole_or_none
from bowshot.formats.gcs.gear import weight_of
from bowshot.formats.gcs.skills import THROWN_WEAPON, identify
from bowshot.games.gurps.character import Character, OwnWeapon
from bowshot.games.gurps.notation import (
    HIGHEST_SCORE,
    DamageType,
    WeaponDamage,
    parse_damage,
    parse_dice,
    written,
)
from bowshot.games.gurps.rulebook import Rules

_SAVED_DICE = re.compile(r"[0-9]+d6?(?:[+-][0-9]+)?(?![0-9x×])")


def read_weapons(sheet: Sheet, who: Character, rules: Rules, reading: Reading) -> list[OwnWeapon]:
    weapons = []
    for row in walk(sheet.equipment, sheet.other_equipment, sheet.traits, sheet.advantages):
        thrown = list(filter(_is_thrown, row.weapons))
        for attack in thrown:
            name = _name(row, attack, several=len(thrown) > 1)
            try:
                weapon = _weapon(name, row, attack, sheet, reading)
            except InputError as error:
                reading.warnings.append(say("formats.gcs.skipped", name=name, cause=error.cause))
                continue
            saved = attack.calc or Saved()
            damage = _with_bonuses(weapon, saved.damage, who, rules, reading)
            level = _level(weapon, attack, who, rules)
            weapons.append(weapon.model_copy(update={"damage": damage, "level": level}))
    return named_apart(weapons)


def _is_thrown(attack: Attack) -> bool:
    """A giant's boulder has no `T` in its shots, but it has a range and uses a throwing skill."""
    by_skill = any(identify(default.name, "")[0] for default in attack.defaults)
    return attack.shots.upper().startswith("T") or (bool(attack.range) and by_skill)


def _name(row: Row, attack: Attack, *, several: bool) -> str:
    if not row.description and attack.usage and attack.usage.lower() != "thrown":
        return attack.usage  # The trait is only called Natural Attacks, or the like.
    return f"{row.label} ({attack.usage})" if several and attack.usage else row.label


def _weapon(name: str, row: Row, attack: Attack, sheet: Sheet, reading: Reading) -> OwnWeapon:
    damage = attack.damage or Damage()
    if not attack.range:
        raise InputError("formats.gcs.no_range")
    blow = "" if damage.st in ("", "none") else damage.st
    base = "" if damage.base in ("", "0") else damage.base
    if not blow and not base:
        raise InputError("formats.gcs.no_damage")
    sign = "+" if blow and base and base[0] not in "+-" else ""
    kind = damage.type.lower().partition(" ")[0].rstrip("+-")
    weapon = validate(
        OwnWeapon,
        {
            "name": name,
            "damage": f"{blow}{sign}{base}",
            "damage_type": kind if kind in get_args(DamageType) else "cr",
            "range": attack.range,
            "accuracy": _leading_number(attack.accuracy) or 0,
            "min_st": _leading_number(attack.strength) or None,
            "skill": _specialty(attack),
            "weight": weight_of(row, sheet),
        },
    )
    if damage.type.lower() != weapon.damage_type:
        used = say(f"gurps.names.damage_type.{weapon.damage_type}")
        reading.warnings.append(
            say("formats.gcs.other_type", name=name, type=damage.type or "?", used=used)
        )
    return weapon


def _leading_number(text: str) -> int | None:
    """`11†` is a minimum ST of 11."""
    found = re.match(r"\+?([0-9]+)", text)
    return int(found[1]) if found else None


def _specialty(attack: Attack) -> str | None:
    for default in attack.defaults:
        skill, specialty = identify(default.name, default.specialization)
        if skill == THROWN_WEAPON and not default.modifier:
            return specialty or None
    return None


def _level(weapon: OwnWeapon, attack: Attack, who: Character, rules: Rules) -> int | None:
    """GCS's saved level counts other skills' defaults, but also the penalty for too little ST."""
    levels = [who.level_in(weapon.skill)]
    if min(who.st, who.st + who.striking_st) >= (weapon.min_st or 0):
        levels.append(whole_or_none(attack.calc.level) if attack.calc else None)
    else:
        for default in attack.defaults:
            skill, specialty = identify(default.name, default.specialization)
            if skill == THROWN_WEAPON and (known := who.level_in(specialty)):
                levels.append(known + (whole_or_none(default.modifier) or 0))
    best = max(filter(None, levels), default=None)
    untrained = max(0, (who.dx or 0) + rules.weapon_default)
    return best if best is not None and untrained < best <= HIGHEST_SCORE else None


def _with_bonuses(
    weapon: OwnWeapon, saved: str, who: Character, rules: Rules, reading: Reading
) -> WeaponDamage:
    """Fine quality, Weapon Master and the like show only in the damage that GCS saved."""
    listed, found = weapon.damage, _SAVED_DICE.match(saved)
    blow: Formula | None = getattr(who, listed.blow) if listed.blow else None
    # GCS always caps ST at a multiple of the minimum, and its figure then says nothing of bonuses.
    capped = weapon.min_st and who.st + who.striking_st > weapon.min_st * rules.weapon_st_cap
    if blow is None or found is None or capped:
        return listed
    ours = blow._replace(count=blow.count + listed.dice, plus=blow.plus + listed.adds)
    try:
        theirs = parse_dice(found[0], Reading())
        # GCS may turn adds into dice, as 3d+7 into 5d, which leaves the average much the same.
        if abs(odds(theirs).mean - odds(ours).mean) < 1:
            return listed
        values = {"name": weapon.name, "saved": written(theirs), "listed": str(listed)}
        if who.throwing_art is not None or theirs.count < blow.count:
            reading.warnings.append(say("formats.gcs.damage_differs", **values))
            return listed
        extra = listed._replace(dice=theirs.count - blow.count, adds=theirs.plus - blow.plus)
        reading.warnings.append(say("formats.gcs.damage_bonus", **values, used=str(extra)))
        return parse_damage(str(extra), Reading())
    except InputError:
        return listed
