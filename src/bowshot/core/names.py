"""Names as people type them: in any case or language, and the nearest one when misspelt."""

import re
from collections.abc import Collection, Iterable, Mapping

from bowshot.core.errors import InputError, excerpt
from bowshot.core.messages import LANGUAGES, Language, Message, entry, say
from bowshot.core.reading import fold

_MOST_LISTED = 30


def choose(
    text: object, choices: Collection[str], topic: str | None = None, field: str | None = None
) -> str:
    """The id among `choices` that `text` names. `topic` is the catalogue of their names."""
    if isinstance(text, str) and text in choices:
        return text
    known = spellings(choices, topic)
    typed = excerpt(text)
    if isinstance(text, str) and fold(typed) in known:
        return known[fold(typed)]
    raise unknown("core.error.unknown_choice", typed, choices, field, known)


def read_language(value: object) -> Language:
    """`fr`, `FR`, `fr-CA` and `français` are all French."""
    if value not in LANGUAGES:
        value = choose(re.split("[-_.]", excerpt(value))[0], LANGUAGES, "core.language", "lang")
    return next(lang for lang in LANGUAGES if lang == value)


def unknown(
    key: str,
    text: str,
    choices: Collection[str],
    field: str | None = None,
    known: Mapping[str, str] | None = None,
) -> InputError:
    """The error for a name that is not among `choices`, with the nearest and what would do."""
    listed = list(choices)
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED:] = ["…"]
    hint = _hint(_closest(text, known or spellings(choices)))
    return InputError(key, field, text=excerpt(text), hint=hint, choices=listed)


def nearest(text: str, choices: Iterable[str]) -> Message | str:
    """ "Did you mean …?", or nothing if no choice is near."""
    return _hint(_closest(text, spellings(choices)))


def spellings(choices: Iterable[str], topic: str | None = None) -> dict[str, str]:
    """Every folded spelling of the choices, with the id that it stands for."""
    known = {fold(choice): choice for choice in choices}
    for choice in list(known.values()) if topic else ():
        for lang in LANGUAGES:
            names = entry(f"{topic}.{choice}", lang) or []
            for name in [names] if isinstance(names, str) else names:
                known.setdefault(fold(name), choice)
    known.pop("", None)
    return known


def _closest(text: str, known: Mapping[str, str]) -> str | None:
    from difflib import get_close_matches  # Only a mistake pays for this import.

    close = get_close_matches(fold(excerpt(text)), known, n=1)
    return known[close[0]] if close else None


def _hint(name: str | None) -> Message | str:
    return "" if name is None else say("core.text.did_you_mean", name=excerpt(name))
