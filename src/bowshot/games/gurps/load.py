"""What is thrown: a weight, an everyday object, or a piece of the character's gear."""

from typing import Annotated, Any, NamedTuple

from pydantic import model_validator

from bowshot.core.errors import InputError, excerpt
from bowshot.core.exact import Exact
from bowshot.core.fields import Flag, FromRules, Text, WeightOrNumber
from bowshot.core.messages import name_of, say
from bowshot.core.quantities import parse_measure
from bowshot.core.reading import Reading
from bowshot.core.ruling import BOOK, READING, Working
from bowshot.games.gurps.character import Gear, own_or_listed
from bowshot.games.gurps.edition import Units, settle_edition
from bowshot.games.gurps.rulebook import Rules, Thing
from bowshot.games.gurps.thrower import Thrower, ThrowerQuestion

_OBJECTS = "gurps.names.object"


class LoadQuestion(ThrowerQuestion):
    weight: WeightOrNumber | None = None
    object: Annotated[Text, FromRules("objects", _OBJECTS)] | None = None
    palm_sized: Flag | None = None
    fragile: Flag | None = None

    @model_validator(mode="before")
    @classmethod
    def _weight_may_name_gear(cls, fields: Any) -> Any:
        """With a sheet, a weight that is a name and no figure is an `object`."""
        if isinstance(fields, dict) and "character" in fields and "object" not in fields:
            weight = fields.get("weight")
            if isinstance(weight, str) and _is_a_name(weight):
                return {**fields, "weight": None, "object": weight}
        return fields


def _is_a_name(text: str) -> bool:
    try:
        parse_measure(text, "weight", Reading())
    except InputError:
        return text.lstrip()[:1].isalpha()
    return False


class Load(NamedTuple):
    units: Units
    weight: Exact
    fragile: bool
    palm_sized: bool | None


def load_of(question: LoadQuestion, rules: Rules, working: Working) -> Load:
    thing = _named_thing(question, rules, working)
    weight = question.weight or (thing.weight if thing else None)
    if weight is None:
        give = say("gurps.error.weigh_gear" if thing else "gurps.error.give_weight")
        raise InputError("gurps.error.missing", "weight", give=give)
    # An estimate from the rulebook says nothing about the edition that the table plays.
    on_sheet = thing.weight if isinstance(thing, Gear) else None
    units = settle_edition(question.edition, rules, question.weight, question.distance, on_sheet)
    fragile, palm_sized = question.fragile, question.palm_sized
    if isinstance(thing, Thing):
        fragile = thing.fragile if fragile is None else fragile
        palm_sized = thing.palm_sized if palm_sized is None else palm_sized
    return Load(units, units.read_weight(weight, "weight", working), bool(fragile), palm_sized)


def _named_thing(question: LoadQuestion, rules: Rules, working: Working) -> Thing | Gear | None:
    if question.object is None:
        return None
    gear = question.character.gear if question.character else []
    found = own_or_listed(question.object, gear, rules.objects, _OBJECTS, "object")
    if isinstance(found, Gear):
        if question.weight is None:
            working.step("gurps.throw.gear", BOOK, name=excerpt(found.name), weight=found.weight)
        return found
    thing = rules.objects[found]
    if question.weight is None:
        name, uses = name_of(_OBJECTS, found), f"objects.{found}"
        working.step("gurps.throw.estimate", READING, uses, name=name, weight=thing.weight)
    return thing


def is_palm_sized(load: Load, thrower: Thrower, working: Working) -> bool:
    """It matters only to the Throwing skill."""
    if thrower.throwing is None:
        return False
    if load.palm_sized is not None:
        key = "gurps.throw.palm_sized" if load.palm_sized else "gurps.throw.not_palm_sized"
        working.step(key, BOOK)
        return load.palm_sized
    most = palm_weight(load.units)
    fits = load.weight <= most
    key = "gurps.throw.palm_by_weight" if fits else "gurps.throw.not_palm_by_weight"
    working.step(key, READING, "palm_weight", most=load.units.weight(most))
    return fits


def palm_weight(units: Units) -> Exact:
    return units.in_weight_units(units.rules.palm_weight)
