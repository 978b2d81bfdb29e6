"""Turns messages into sentences, with each language's numbers, plurals and lists.

In a catalogue, `{bonus:+}` always shows a sign, `{chance:%}` is a percentage, `{names:or}` joins a
list with "or", `{names:,}` with commas alone, `{sentences:.}` as running text and `{lines:/}` one
to a line. The value named `count` picks the plural form.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import floor, log10
from string import Formatter
from typing import Any

from babel import Locale

from bowshot.core.measure import Measure
from bowshot.core.messages import Language, Message, entry

_DECIMALS = 3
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
        template = forms.get(_plural_form(values["count"], lang), template)
    pieces = []
    for text, name, style in template:
        pieces.append(text)
        if name is not None:
            value = values[name]
            pieces.append(_WORDERS.get(type(value), _as_text)(value, lang, style))
    return "".join(pieces)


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
def _locale(lang: Language) -> Locale:
    return Locale(lang)


@cache
def _symbols(lang: Language) -> dict[int, str]:
    # Babel's own formatter goes through Decimal, and would halve a batch's rate.
    symbols = _locale(lang).number_symbols["latn"]
    return {ord(","): symbols["group"], ord("."): symbols["decimal"], ord("-"): _MINUS}


def _plural_form(count: Fraction | float, lang: Language) -> str:
    form: str = _locale(lang).plural_form(round(float(count), _DECIMALS))
    return form


def _number(value: Fraction | float, lang: Language, style: str = "") -> str:
    if style == "%":
        return _percentage(float(value), lang)
    top, bottom = value.as_integer_ratio()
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
    return _sentence(Message(f"core.unit.{measure.unit}", {"count": measure.value}), lang)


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
