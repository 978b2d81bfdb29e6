"""An actor exported from Foundry's D&D 4e system."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bowshot.core.errors import InputError, excerpt
from bowshot.core.messages import say
from bowshot.core.reading import Reading
from bowshot.formats.creatures.foundry_actor import Actor, dig, listed, system_of
from bowshot.formats.creatures.monster import (
    Monster,
    joined_speed,
    monster,
    untrained,
    whole_number,
)
from bowshot.games.dnd4e.speed_reader import mode_named

_NOT_SPEEDS = {"base", "basic", "walk", "run", "charge", "shift", "ignoredDifficultTerrain"}
_FREE_TEXT = ("notes", "custom")
_TRAINING = {0: "untrained", 5: "trained", 8: "expertise"}
_MOST_SPEEDS = 50
_SUM = re.compile(r"(?:[+-]?(?:[0-9]{1,6}|@base|@walk|@armour)(?=[+-]|$))+")
# Older versions fill in half speed for every creature: the cost of having no such speed.
_HALF_SPEED = re.compile(r"\(?@(?:base|walk)(?:\+@armour)?\)?/2")


def read_actor(document: Mapping[str, Any], reading: Reading) -> Monster:
    if not isinstance(dig(system_of(document), "movement.base"), Mapping):
        system = dig(document, "_stats.systemId") or dig(document, "flags.exportSource.system")
        if system and system != "dnd4e":
            raise InputError("formats.creature.other_system", system=excerpt(system))
        raise InputError("formats.creature.not_an_actor")
    actor = Actor(document, reading)
    return monster(
        document.get("name"),
        dig(actor.system, "details.size"),
        joined_speed(_speeds(actor, reading)),
        reading,
        athletics=_skill(actor, "ath", "str"),
        acrobatics=_skill(actor, "acr", "dex"),
        acrobatics_trained=actor.total("skills.acr", "training", "value") > 0,
    )


def _speeds(actor: Actor, reading: Reading) -> Iterator[str]:
    """Each speed as a stat block would word it."""
    movement = actor.system["movement"]
    if len(movement) > _MOST_SPEEDS:
        raise InputError("core.error.too_many", "system.movement", most=_MOST_SPEEDS)
    base = actor.total("movement.base", "base", "temp") + actor.bonuses("movement.base")
    ground = max(0, base + actor.bonuses("movement.walk"))
    yield f"{ground} {_traits(movement.get('walk'))}"
    for name, penalty in actor.armour("movePen"):
        slowed = max(0, ground - penalty)
        reading.warnings.append(say("formats.creature.armour", armour=name, speed=slowed))
    for key, entry in movement.items():
        if key in _FREE_TEXT and isinstance(entry, str):
            yield from filter(str.strip, [re.sub("<[^<>]*>", " ", entry)])
        elif key not in _NOT_SPEEDS:
            yield from filter(None, [_other_speed(actor, key, entry, base)])
    for terrain in listed(movement.get("ignoredDifficultTerrain"))[:_MOST_SPEEDS]:
        yield f"{excerpt(terrain).lower().removesuffix('walk').strip()} walk"


def _other_speed(actor: Actor, key: str, entry: object, base: int) -> str:
    """An odd key may hold half of the text: `fly 6 (altitude limit`, with 2 as its speed."""
    parts = [dig(entry, part) for part in ("formula", "base", "value")]
    given = next(filter(None, parts), "") if isinstance(entry, Mapping) else entry
    figure = "" if given is None or isinstance(given, bool) else excerpt(given)
    formula = figure.replace(" ", "")
    if _HALF_SPEED.fullmatch(formula):
        return ""
    if _SUM.fullmatch(formula) or not formula:
        terms = re.sub("@base|@walk", str(base), formula).replace("@armour", "0")
        squares = actor.value(f"movement.{key}.formula")
        squares = sum(map(int, re.findall("[+-]?[0-9]+", terms))) if squares is None else squares
        squares += actor.bonuses(f"movement.{key}")
        if not squares and "(" not in key:  # Every actor lists the usual modes, at 0.
            unused = mode_named(key) and not (_traits(entry) or re.search("[0-9]", key))
            return "" if unused else f"{excerpt(key)} {_traits(entry)}".strip()
        figure = str(squares) if formula or squares else ""
    elif re.search("[@*/]", formula):
        figure = f"({figure})"  # So that it is kept as a note, and not half read.
    return f"{excerpt(key)} {figure} {_traits(entry)}".strip()


def _traits(entry: object) -> str:
    traits = dig(entry, "traits") or ""
    text = ", ".join(map(excerpt, traits)) if isinstance(traits, list) else str(traits)
    return f"({text.strip(' ()')})" if text.strip() else ""


def _skill(actor: Actor, skill: str, ability: str) -> int | None:
    """The total that the actor's sheet shows."""
    path = f"skills.{skill}"
    if not isinstance(dig(actor.system, path), Mapping):
        return None
    if (fixed := actor.value(f"{path}.absolute")) is not None:
        return fixed
    if dig(actor.system, "advancedCals") is False:  # A monster whose totals were typed in.
        return actor.total(path, "base", "untyped") + actor.bonuses("modifiers.skills")
    ability = excerpt(dig(actor.system, f"{path}.ability") or ability)
    total = untrained(actor.value(f"abilities.{ability}.value"), actor.value("details.level"))
    if total is None:
        return whole_number(dig(actor.system, f"{path}.total"))
    rank = actor.total(path, "training")
    training = f"skillTraining.{_TRAINING.get(rank)}"
    for_training = actor.value(f"{training}.value")
    total += actor.total(path, "base", "value") + (rank if for_training is None else for_training)
    if dig(actor.system, f"{path}.armourCheck"):
        total -= sum(penalty for _, penalty in actor.armour("skillCheck"))
    return total + actor.bonuses(path, training, "modifiers.skills")
