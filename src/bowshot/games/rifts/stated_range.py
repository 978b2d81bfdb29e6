"""A stat block's range field: one figure, a figure for each environment, or several fire modes."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from bowshot.core.errors import InputError, excerpt
from bowshot.core.fields import no_unit
from bowshot.core.measure import Measure
from bowshot.core.messages import Message, say
from bowshot.core.quantities import Found, parse_measure, scan_measures
from bowshot.core.reading import Reading, tidy
from bowshot.games.rifts.rulebook import Place, in_place

_IN = r"(?:\b(?:in|en|dans|sous|under) )?(?:\b(?:an|the|une|le) |\bl')?"
_PLACE_WORDS: dict[Place, str] = {
    "air": rf"{_IN}\b(?:air|atmosph[eè]re|atmospheric|on land)\b|大気圏?[中内]|空気?中|地上",
    "space": rf"{_IN}\b(?:(?:outer )?space|vacuum|espace|vide)\b|宇宙(?:空間)?|真空中?",
    "water": rf"{_IN}\b(?:under-?water|water|eau)\b|水中|海中",
}
_PLACES = {place: re.compile(words, re.I) for place, words in _PLACE_WORDS.items()}
_ANY_PLACE = "|".join(_PLACE_WORDS.values())
_FACTORS = {"doubl": Fraction(2), "tripl": Fraction(3), "hal": Fraction(1, 2)}
_SCALED = re.compile(
    rf"(?:\b(?:all|tout(?:es)?) )?\b({'|'.join(_FACTORS)})(?:ed?|ée?s?|f|ved)(?: that)?"
    rf" ({_ANY_PLACE})",
    re.I,
)
_LATE_ECHO = re.compile(rf" ({_ANY_PLACE}) ?(\([0-9][0-9 ,.]*[a-zè]+\))", re.I)
_INCHES_BY_MISTAKE = re.compile(rf"([0-9]+) (?=in )(?:{_ANY_PLACE})", re.I)
_FILLER = re.compile(
    r"\b(?:max(?:imum|imale)?|effective|efficace|direct fire|range|of|is|are|up to|out to|only"
    r"|about|roughly|around|approx(?:imately)?|usually|or closer|or less|and|or"
    r"|portée|de|environ|jusqu'à|et|ou)\b|有効|最大|射程(?:距離)?|およそ|約|まで|で?は|で",
    re.I,
)
_MARKS = " ,;:./()=~≈、。"
_BREAK = re.compile(r"[;,/(、。]|\.(?= |$)| (?:or(?! closer| less)|and|ou|et) ", re.I)
_LABELLED = re.compile(r"(?::| is| are| est) ?$", re.I)
_MELEE = re.compile(r"\b(?:m[eê]l[eé]e|hand.to.hand|touch|contact|corps.à.corps)\b|近接|白兵", re.I)
_MAY_BE_PROSE = ("several_values", "extra_text", "not_a_measure")
VARIES = re.compile(r"\b(?:var(?:ies|y|ie)|depend(?:s|ing)|dépend|selon)\b|による|異なる", re.I)


class StatedRange(NamedTuple):
    """`air` is the range that the environments scale. A weapon's own figures need no scaling."""

    air: Measure | None = None
    space: Measure | None = None
    water: Measure | None = None

    @property
    def first(self) -> Measure:
        return next(filter(None, self))

    def __str__(self) -> str:
        places = ("", " in space", " underwater")
        figures = zip(self, places, strict=True)
        return "; ".join(written(length) + place for length, place in figures if length)


class RangeMode(NamedTuple):
    label: str
    range: StatedRange


def written(length: Measure) -> str:
    """A length as text that reads back exactly, in any language."""
    decimal = f"{float(length.value):.12g}"
    unit = "miles" if length.unit == "mile" and length.value != 1 else length.unit
    return f"{decimal if Fraction(decimal) == length.value else length.value} {unit}"


def parse_range(value: object, reading: Reading) -> StatedRange:
    """The range of one fire mode. Of several, the asker must say which."""
    modes = range_modes(value, reading)
    if len(modes) > 1:
        choices = [_choice(mode) for mode in modes]
        raise InputError("rifts.error.several_ranges", text=excerpt(value), choices=choices)
    return modes[0].range


def parse_own_range(place: Place, value: object, reading: Reading) -> Measure:
    """`space_range` or `water_range`, with or without the words that say so."""
    stated = parse_range(value, reading)
    length: Measure | None = getattr(stated, place) or (None if any(stated[1:]) else stated.air)
    if length is None:
        raise no_range_in(place)
    return length


def no_range_in(place: Place, field: str | None = None) -> InputError:
    return InputError("rifts.error.no_range_there", field, where=in_place(place))


def range_modes(value: object, reading: Reading) -> list[RangeMode]:
    heard = len(reading.warnings)
    try:
        return [RangeMode("", StatedRange(_usable(parse_measure(value, "length", reading))))]
    except InputError as error:
        if not isinstance(value, str) or error.code not in _MAY_BE_PROSE:
            raise
        del reading.warnings[heard:]
        return _read_prose(tidy(value), reading, error)


def _read_prose(typed: str, reading: Reading, not_plain: InputError) -> list[RangeMode]:
    if bare := _INCHES_BY_MISTAKE.search(typed):
        raise no_unit(Measure(int(bare[1]), None), "length")
    text = _SCALED.sub("", _LATE_ECHO.sub(r" \2 \1", typed))
    # Millimetres are a calibre: "7.62mm round: 2000 feet".
    found = [f for f in scan_measures(text, "length", reading) if f.measure.unit != "mm"]
    if VARIES.search(text):
        raise varies(typed, [f.measure for f in found])
    if not found:
        melee = InputError("rifts.error.melee", text=excerpt(typed))
        raise melee if _MELEE.search(text) else not_plain
    modes: list[RangeMode] = []
    unread = False
    for before, length, after in _clauses(text, found):
        places = [place for place, words in _PLACES.items() if words.search(f"{before} {after}")]
        label = " ".join(filter(None, map(_label, (before, after))))
        unread |= bool(_label(after) or (_label(before) and not _LABELLED.search(before)))
        _add(modes, label, dict.fromkeys(places or ["air"], _usable(length)))
    if len(modes) == 1 and unread:
        raise not_plain
    for scaled in _SCALED.finditer(typed):
        modes = [_scaled(mode, _FACTORS[scaled[1].lower()], scaled[2]) for mode in modes]
    return modes


def varies(text: str, figures: list[object]) -> InputError:
    hint = say("rifts.error.it_mentions", choices=figures) if figures else ""
    return InputError("rifts.error.varies", text=excerpt(text), hint=hint)


def _clauses(text: str, found: list[Found]) -> Iterator[tuple[str, Measure, str]]:
    """Each length, with the words before and after it that are its own."""
    before = text[: found[0].start]
    labels_lead = bool(_FILLER.sub("", before).strip(_MARKS))
    for this, following in pairwise(found):
        gap = text[this.end : following.start]
        if labels_lead and not _BREAK.search(gap):
            after, next_before = "", gap
        else:
            after, next_before = [*_BREAK.split(gap, maxsplit=1), ""][:2]
        yield before, this.measure, after
        before = next_before
    yield before, found[-1].measure, text[found[-1].end :]


def _label(words: str) -> str:
    for place in _PLACES.values():
        words = place.sub(" ", words)
    return " ".join(_FILLER.sub(" ", words).split()).strip(_MARKS)


def _add(modes: list[RangeMode], label: str, lengths: dict[Place, Measure]) -> None:
    """A figure for another environment joins the mode before it; any other starts a mode."""
    last = modes[-1] if modes and label in ("", modes[-1].label) else None
    if last is None or any(getattr(last.range, place) for place in lengths):
        modes.append(RangeMode(label, StatedRange()))
    modes[-1] = _with(modes[-1], lengths)


def _with(mode: RangeMode, lengths: dict[Place, Measure]) -> RangeMode:
    return mode._replace(range=StatedRange(*map(lengths.get, _PLACES, mode.range)))


def _scaled(mode: RangeMode, factor: Fraction, where: str) -> RangeMode:
    place = next(place for place, words in _PLACES.items() if words.search(where))
    air = mode.range.air
    if air is None or getattr(mode.range, place):
        return mode
    return _with(mode, {place: Measure(air.value * factor, air.unit)})


def _usable(length: Measure) -> Measure:
    if length.unit is None:
        raise no_unit(length, "length")
    if not length.value:
        raise InputError("core.error.not_above", least=0)
    return length


def _choice(mode: RangeMode) -> Message | Measure:
    length = mode.range.first
    if not mode.label:
        return length
    return say("rifts.error.mode", value=length, label=excerpt(mode.label))
