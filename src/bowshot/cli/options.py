"""A question's fields as options, and what is typed after them as the fields' values."""

import os
import re
from collections.abc import Callable, Iterator
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click
from click.shell_completion import CompletionItem
from pydantic import BaseModel

from bowshot.core.documents import parse_json, parse_toml
from bowshot.core.errors import InputError, excerpt
from bowshot.core.fields import FromFile, FromRules
from bowshot.core.listing import Entry
from bowshot.core.messages import Language, say
from bowshot.core.model import mark_of
from bowshot.core.reading import tidy
from bowshot.core.wording import word
from bowshot.disk import DISK
from bowshot.service.listing import field_help
from bowshot.service.rules import BOOK, BUILT_IN

_NUMBERS = re.compile(r"[\[(]?-?\d+(?:(?: ?[,、/] ?| )-?\d+)+[\])]?")
_NEXT_PAIR = re.compile(r"(?:[,;] *| +)(?=[\w.-]+=)")


class Field:
    """What the command line needs to know of one field of a question."""

    def __init__(self, entry: Entry, name: str) -> None:
        self.entry, self.name = entry, name
        self.info = entry.question.model_fields[name]
        self.types = list(_types_in(self.info.annotation))
        self.origins = {get_origin(part) or part for part in self.types}
        self.from_file = mark_of(entry.question, name, FromFile) is not None

    @property
    def is_flag(self) -> bool:
        return bool in self.origins and not self.origins & {list, tuple, dict, str}

    @property
    def repeats(self) -> bool:
        endless = any(... in get_args(part) for part in self.types)
        return not self.from_file and (endless or bool(self.origins & {list, dict}))

    @property
    def holds_objects(self) -> bool:
        return any(isinstance(kind, type) and issubclass(kind, BaseModel) for kind in self.origins)

    def choices(self) -> list[str]:
        if mark := mark_of(self.entry.question, self.name, FromRules):
            collection: Any = BUILT_IN.of(self.entry.game)
            for key in mark.collection.split("."):
                collection = getattr(collection, key)
            return list(collection)
        return [
            str(c) for part in self.types if get_origin(part) is Literal for c in get_args(part)
        ]

    def option(self, lang: Language) -> click.Option:
        flag = self.name.replace("_", "-")
        text = word(field_help(self.entry, self.name), lang)
        if self.info.is_required():
            text = word(say("cli.main.required", help=text), lang)
        if self.is_flag:
            shown = f"--{flag}" if self.info.default is False else f"--[no-]{flag}"
            return click.Option([f"--{flag}/--no-{flag}"], default=None, help=text, metavar=shown)
        return click.Option(
            [f"--{flag}"],
            multiple=self.repeats,
            metavar=self._metavar(),
            help=text,
            shell_complete=completer(self.choices, files=self.from_file or self.holds_objects),
        )

    def _metavar(self) -> str:
        if self.from_file:
            return "FILE"
        if Literal in self.origins and not self.holds_objects:
            return "|".join(self.choices())
        return "ID=N" if self.name == "results" else "N" if self.origins == {int} else "…"

    def value(self, typed: Any) -> object:
        """What JSON would have held in this field."""
        try:
            if not self.repeats:
                return self._one(typed) if isinstance(typed, str) else typed
            items = [self._one(text) for text in typed]
        except InputError as error:
            raise error.within(self.name) from None
        if not items:
            return None
        if dict in self.origins and list not in self.origins:
            return {key: value for item in items for key, value in _object(item, self.name).items()}
        return [part for item in items for part in (item if isinstance(item, list) else [item])]

    def _one(self, text: str) -> object:
        if self.from_file and not text.startswith(("{", "[")):
            return text
        if self.holds_objects and (
            text.lower().endswith((".json", ".toml")) or os.path.isfile(text)
        ):
            return self._document(text)
        # In a locale that is not UTF-8, Python hands over bytes that it could not decode.
        text = text.encode("utf-8", "surrogateescape").decode("utf-8", "replace").strip()
        if text.startswith(("{", "[")) and (
            self.holds_objects or self.origins & {list, tuple, dict}
        ):
            return parse_json(text)
        if (self.holds_objects or dict in self.origins) and re.match(r"[\w.-]+=", text):
            pairs = (pair.partition("=") for pair in _NEXT_PAIR.split(text))
            return {key: _numbers(value, least=3) for key, _, value in pairs}
        return _numbers(text, least=2) if tuple in self.origins and not self.repeats else text

    def _document(self, path: str) -> object:
        """A file of this field's value, or of a whole question or reply that holds it."""
        document = (parse_toml if path.lower().endswith(".toml") else parse_json)(DISK.read(path))
        for key in ("answer", self.name):
            document = document.get(key, document) if isinstance(document, dict) else document
        return document


def rules_option(lang: Language) -> click.Option:
    return click.Option(
        ["--rules"],
        multiple=True,
        metavar="FILE",
        help=word(say("core.help.rules"), lang),
        shell_complete=completer(lambda: [BOOK], files=True),
    )


def completer(
    choices: Callable[[], list[str]], *, files: bool = False
) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    def complete(
        context: click.Context, param: click.Parameter, typed: str
    ) -> list[CompletionItem]:
        found = [CompletionItem(choice) for choice in choices() if choice.startswith(typed)]
        return [CompletionItem(typed, type="file")] if files and not (found and typed) else found

    return complete


def _types_in(annotation: Any) -> Iterator[Any]:
    """The types that a field may hold, and those that its lists may."""
    arguments = get_args(annotation)
    if hasattr(annotation, "__metadata__"):
        yield from _types_in(arguments[0])
    elif get_origin(annotation) in (Union, UnionType):
        for argument in arguments:
            yield from _types_in(argument)
    elif annotation is not type(None):
        yield annotation
        if get_origin(annotation) is list or ... in arguments:
            yield from _types_in(arguments[0])


def _numbers(text: str, least: int) -> object:
    """`3,4,0` is a square. With fewer numbers than `least`, a comma may be a decimal one."""
    numbers = re.findall(r"-?\d+", tidy(text))
    return (
        list(map(int, numbers))
        if len(numbers) >= least and _NUMBERS.fullmatch(tidy(text))
        else text
    )


def _object(item: object, field: str) -> dict[str, object]:
    if not isinstance(item, dict):
        raise InputError("cli.usage.not_a_pair", field, text=excerpt(item))
    return item
