"""Turns messages into sentences, with each language's numbers, plurals and lists.

In a catalogue, `{bonus:+}` always shows a sign, `{chance:%}` is a percentage, `{names:or}` joins a
list with "or", `{names:,}` with commas alone, `{sentences:.}` as running text and `{lines:/}` one
to a line. The value named `count` picks the plural form.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import floor, log10
from string import Formatter
from typing import Any

from bowshot.core.measure import Measure
from bowshot.core.messages import Language, Message, catalogue, entry

_DECIMALS = 3
_MOST_KEPT = 4096
_MINUS = "\N{MINUS SIGN}"

_Template = tuple[tuple[str, str | None, str], ...]


def word(value: object, lang: Language, style: str = "") -> str:
    """Any value of a message, or a whole message, as a reader of `lang` would write it."""
    return _WORDERS.get(type(value), _as_text)(value, lang, style)


def _sentence(message: Message, lang: Language, style: str = "") -> str:
    key, values = message
    forms = _templates(key, lang)
    template = forms["other"]
    if len(forms) > 1:
        template = forms.get(_plural_form(float(values["count"]), lang), template)
    sentence = ""
    for text, name, style in template:
        value = "" if name is None else values[name]
        # Text and small counts are most of what is said, and read the same in every language.
        if type(value) is str or (type(value) is int and 0 <= value < 1000 and not style):
            sentence = f"{sentence}{text}{value}"
        else:
            sentence += text + _WORDERS.get(type(value), _as_text)(value, lang, style)
    return sentence


@cache
def _templates(key: str, lang: Language) -> dict[str, _Template]:
    found = entry(key, lang)
    if found is None:
        raise KeyError(f"no message {key} in {lang}")
    if not isinstance(found, dict):
        found = {"other": found if isinstance(found, str) else found[0]}
    return {
        form: tuple((text, name, style or "") for text, name, style, _ in Formatter().parse(line))
        for form, line in found.items()
    }


@cache
def _symbols(lang: Language) -> dict[int, str]:
    # Babel's formatter would halve a batch's rate, and its locale data add a tenth to a command's
    # start. So the few facts needed stand in a catalogue, which a test holds to Babel's.
    facts = catalogue("core", "number", lang)
    return {ord(","): str(facts["group"]), ord("."): str(facts["decimal"]), ord("-"): _MINUS}


@cache
def _plural_rule(lang: Language) -> Callable[[float], str]:
    from babel.plural import PluralRule

    singular = str(catalogue("core", "number", lang)["one"])
    return PluralRule({"one": singular} if singular else {})


@lru_cache(maxsize=_MOST_KEPT)
def _plural_form(count: float, lang: Language) -> str:
    return _plural_rule(lang)(round(count, _DECIMALS))


def _number(value: Fraction | float, lang: Language, style: str = "") -> str:
    if style == "%":
        return _percentage(float(value), lang)
    return _digits(value.as_integer_ratio(), lang, style)


# The same few figures fill most steps. They are kept as ratios, which hash faster than fractions.
@lru_cache(maxsize=_MOST_KEPT)
def _digits(ratio: tuple[int, int], lang: Language, style: str) -> str:
    top, bottom = ratio
    if bottom == 1:
        digits = f"{top:,}"
    else:
        size = top / bottom
        places = max(_DECIMALS, 1 - floor(log10(abs(size))))
        digits = f"{size:,.{places}f}".rstrip("0").rstrip(".")
    return ("+" if style == "+" and top >= 0 else "") + digits.translate(_symbols(lang))


def _percentage(chance: float, lang: Language) -> str:
    """A chance that is not quite nil, or not quite sure, never reads as if it were."""
    shown, form = round(chance * 100, 1), "percent"
    if shown == 0 and chance > 0:
        shown, form = 0.1, "percent_under"
    elif shown == 100 and chance < 1:
        shown, form = 99.9, "percent_over"
    return _sentence(Message(f"core.text.{form}", {"value": shown}), lang)


def _measure(measure: Measure, lang: Language, style: str) -> str:
    if measure.unit is None:
        return _number(measure.value, lang, style)
    return _with_unit(measure.value.as_integer_ratio(), measure.unit, lang)


@lru_cache(maxsize=_MOST_KEPT)
def _with_unit(ratio: tuple[int, int], unit: str, lang: Language) -> str:
    count = ratio[0] if ratio[1] == 1 else ratio[0] / ratio[1]
    return _sentence(Message(f"core.unit.{unit}", {"count": count}), lang)


def _list(items: list[object], lang: Language, style: str) -> str:
    words = [word(item, lang) for item in items]
    if style == "/":
        return "\n".join(words)
    if style == ".":
        return word(Message("core.text.sentence_gap", {}), lang).join(words)
    comma = word(Message("core.text.comma", {}), lang)
    if style == "," or len(words) < 2:
        return comma.join(words)
    ends = {"first": comma.join(words[:-1]), "last": words[-1]}
    return word(Message(f"core.text.{style or 'and'}", ends), lang)


def _square(square: tuple[object, ...], lang: Language, style: str) -> str:
    return f"[{', '.join(map(str, square))}]"


def _as_text(value: object, lang: Language, style: str) -> str:
    return "\N{EM DASH}" if value is None else str(value)


_WORDERS: dict[type, Callable[[Any, Language, str], str]] = {
    Message: _sentence,
    int: _number,
    float: _number,
    Fraction: _number,
    Measure: _measure,
    list: _list,
    tuple: _square,
}
