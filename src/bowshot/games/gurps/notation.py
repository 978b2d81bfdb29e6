"""How GURPS writes dice, a weapon's damage and its range: `3d-1`, `thr+3 imp`, `x1/x1.5`."""

import re
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, cast, get_args

from bowshot.core.errors import InputError, excerpt
from bowshot.core.exact import Exact, plain
from bowshot.core.fields import Named, Typed, exact, whole
from bowshot.core.formula import Formula, parse_formula
from bowshot.core.messages import Message, say
from bowshot.core.names import spellings
from bowshot.core.reading import Reading, fold, tidy

SIDES = 6
HIGHEST_SCORE = 10_000

DamageType = Literal["cr", "cut", "imp", "pi"]
Blow = Literal["thrust", "swing"]

_DAMAGE = re.compile(
    r"(?:(?P<blow>[^\W\d]+?) ?(?=[+-]|$| ))?"
    r"(?:\+? ?(?P<dice>[0-9]{1,3}) ?d6?(?![0-9]))?"
    r"(?: ?(?P<sign>[+-]) ?(?P<adds>[0-9]{1,6}))?"
    r"(?: ?(?P<type>[^\W\d]+))?",
    re.IGNORECASE,
)
_REACH = r"(?:(?:st ?)?([x*]) ?)?([0-9]+(?:[.,][0-9]+)?)"
_RANGE = re.compile(rf"(?:{_REACH} ?/ ?)?{_REACH}(?: ?(?:m|yds?))?", re.IGNORECASE)


def written(dice: Formula) -> str:
    """`3d-1`: every die in GURPS has six sides, so nobody writes them."""
    return f"{dice.count}d{dice.plus:+}" if dice.plus else f"{dice.count}d"


class WeaponDamage(NamedTuple):
    """Thrust or swing, if the thrower's ST counts, and then the weapon's own dice and adds."""

    blow: Blow | None
    dice: int
    adds: int
    type: DamageType | None = None

    def __str__(self) -> str:
        start = {"thrust": "thr", "swing": "sw", None: ""}[self.blow]
        return f"{start}{self._own} {self.type or ''}".strip("+ ")

    def worded(self) -> Message | str:
        """Without its type, as each language's weapon tables print it: `thr+3`, `突き+3`."""
        if self.blow is None:
            return self._own.lstrip("+")
        return say(f"gurps.throw_weapon.listed_{self.blow}", more=self._own)

    @property
    def _own(self) -> str:
        return (f"+{self.dice}d" if self.dice else "") + (f"{self.adds:+}" if self.adds else "")


class Reach(NamedTuple):
    """One of a weapon's two ranges: a multiple of ST, or so many yards."""

    figure: Fraction
    times_st: bool

    def at(self, st: int) -> Exact:
        return self.figure * st if self.times_st else self.figure

    def __str__(self) -> str:
        return f"{'x' if self.times_st else ''}{plain(self.figure)}"


class WeaponRange(NamedTuple):
    half_damage: Reach | None
    maximum: Reach

    def __str__(self) -> str:
        return "/".join(str(reach) for reach in self if reach)

    def worded(self) -> Message:
        return say(
            f"gurps.throw_weapon.listed_range{'s' if self.half_damage else ''}",
            times="×" if self.maximum.times_st else "",
            half=self.half_damage and self.half_damage.figure,
            maximum=self.maximum.figure,
        )


def parse_dice(value: object, reading: Reading) -> Formula:
    dice = parse_formula(value)
    if dice.sides != SIDES or dice.times != 1:
        raise InputError("gurps.error.not_gurps_dice", text=excerpt(value))
    return dice


def parse_damage(value: object, reading: Reading) -> WeaponDamage:
    text = tidy(value) if isinstance(value, str) else ""
    found = _DAMAGE.fullmatch(text)
    if found and (found["blow"] or found["dice"]):
        blow = _named(found["blow"], Blow, "gurps.names.blow")
        kind = _named(found["type"], DamageType, "gurps.names.damage_type")
        dice = parse_formula(f"{found['dice']}d").count if found["dice"] else 0
        if bool(blow) == bool(found["blow"]) and bool(kind) == bool(found["type"]):
            adds = int(f"{found['sign'] or ''}{found['adds'] or 0}")
            return WeaponDamage(cast(Blow | None, blow), dice, adds, cast(DamageType | None, kind))
    raise InputError("gurps.error.not_weapon_damage", text=excerpt(value))


def _named(text: str | None, choices: object, topic: str) -> str | None:
    if text is None or text in get_args(choices):
        return text
    return spellings(get_args(choices), topic).get(fold(text))


def parse_range(value: object, reading: Reading) -> WeaponRange:
    found = _RANGE.fullmatch(tidy(value if isinstance(value, str) else excerpt(value)))
    # In `x1/1.5`, the second figure could be yards or a multiple of ST.
    if found is None or (found[2] and bool(found[1]) != bool(found[3])):
        raise InputError("gurps.error.not_weapon_range", text=excerpt(value))
    read, times_st = exact(above=True).parse, bool(found[3])
    half = Reach(cast(Fraction, read(found[2], reading)), times_st) if found[2] else None
    maximum = Reach(cast(Fraction, read(found[4], reading)), times_st)
    if half and half.figure > maximum.figure:
        raise InputError("gurps.error.range_reversed", text=excerpt(value))
    return WeaponRange(half, maximum)


Score = Annotated[int, whole(0, HIGHEST_SCORE)]
DiceField = Annotated[Formula, Typed(parse_dice, {"type": "string"}, written)]
DamageField = Annotated[WeaponDamage, Typed(parse_damage, {"type": "string"}, str)]
RangeField = Annotated[WeaponRange, Typed(parse_range, {"type": ["string", "number"]}, str)]
DamageTypeField = Annotated[DamageType, Named("gurps.names.damage_type")]
