"""How a game lists its questions. The listing gives each its command, batch entry and route."""

import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, get_args, get_type_hints

if TYPE_CHECKING:
    from bowshot.core.dice import Dice
    from bowshot.core.question import Question
    from bowshot.core.rulebook import GameRules
    from bowshot.core.ruling import Answer, Ruling


@dataclass(frozen=True)
class Entry:
    """One question. Its module is imported only when it is asked."""

    id: str
    where: str
    """The rule, as `module:function` inside the game's folder."""
    examples: tuple[Mapping[str, Any], ...]
    heavy: bool = False
    """Whether it can take long enough that a server should keep it apart from the others."""
    card: bool = False
    """Whether its tables can be written as a card to print."""
    picture: bool = False
    """Whether its answer can be drawn as a map."""

    @property
    def game(self) -> str:
        return self.id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @property
    def topic(self) -> str:
        """Its catalogue, whose table `help` describes it and its fields."""
        return self.id.replace("-", "_")

    @cached_property
    def rule(self) -> "Callable[[Any, Any, Dice], Ruling[Answer]]":
        module, function = f"bowshot.games.{self.game}.{self.where}".split(":")
        found: Callable[[Any, Any, Dice], Ruling[Answer]] = getattr(import_module(module), function)
        return found

    @cached_property
    def question(self) -> "type[Question]":
        model: type[Question] = get_type_hints(self.rule)["question"]
        return model

    @cached_property
    def answer(self) -> "type[Answer]":
        model: type[Answer] = get_args(get_type_hints(self.rule)["return"])[0]
        return model


@dataclass(frozen=True)
class Game:
    """A game's folder holds `rules.toml`, its model `rulebook.Rules`, and perhaps `book.toml`."""

    id: str
    questions: tuple[Entry, ...]

    @property
    def model(self) -> "type[GameRules]":
        model: type[GameRules] = import_module(f"bowshot.games.{self.id}.rulebook").Rules
        return model

    @cached_property
    def built_in_rules(self) -> dict[str, Any]:
        return self._read("rules.toml")

    @cached_property
    def book_rules(self) -> dict[str, Any]:
        """The options that turn the built-in house rules back into the book's."""
        return self._read("book.toml")

    def _read(self, name: str) -> dict[str, Any]:
        path = os.path.join(import_module(f"bowshot.games.{self.id}").__path__[0], name)
        if not os.path.exists(path):
            return {}
        with open(path, "rb") as file:
            return tomllib.load(file)
