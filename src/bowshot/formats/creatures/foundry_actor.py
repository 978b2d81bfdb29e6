"""A Foundry actor's values, with its active effects applied. Foundry saves parts, not totals."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from bowshot.core.errors import excerpt
from bowshot.core.messages import say
from bowshot.core.reading import Reading
from bowshot.formats.creatures.monster import whole_number

BONUS_TYPES = ("class", "feat", "item", "power", "race", "enhance")
"""Only the best bonus of each type counts."""

_CHANGES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
_OLDER_NAMES = dict(enumerate(_CHANGES, 1))
_MATTERS = re.compile(
    r"skills\.(?:ath|acr)\.|skillTraining\.|modifiers\.skills\.|abilities\.(?:str|dex)\.value"
    r"|movement\.(?!run|charge|shift)"
)


def dig(value: object, path: str) -> Any:
    """What lies at a dotted path, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def system_of(document: object) -> Any:
    """Before Foundry 10 it was called `data`."""
    return dig(document, "system") or dig(document, "data")


class Actor:
    def __init__(self, document: Mapping[str, Any], reading: Reading) -> None:
        self.system = system_of(document)
        self._reading = reading
        self._items = listed(document.get("items"))
        self._changed: dict[str, int] = {}
        for effect in self._effects(document):
            for change in listed(dig(effect, "system.changes") or dig(effect, "changes")):
                self._apply(change, dig(effect, "name") or dig(effect, "label"))

    def value(self, path: str) -> int | None:
        return self._changed.get(path, whole_number(dig(self.system, path)))

    def total(self, path: str, *parts: str) -> int:
        return sum(self.value(f"{path}.{part}") or 0 for part in parts)

    def bonuses(self, *paths: str) -> int:
        """The typed, untyped and hand-entered bonuses at these places, together."""
        typed = sum(max(self.total(path, kind) for path in paths) for kind in BONUS_TYPES)
        return typed + sum(self.total(path, "untyped") + self._by_hand(path) for path in paths)

    def armour(self, penalty: str) -> Iterator[tuple[str, int]]:
        """Each piece that it wears with this penalty switched on, and how much that takes off."""
        for item in self._items:
            facts = system_of(item)
            size = whole_number(dig(facts, f"armour.{penalty}Value"))
            if dig(facts, "equipped") and dig(facts, f"armour.{penalty}") and size:
                yield excerpt(dig(item, "name")), abs(size)

    def skipped(self, what: object) -> None:
        self._reading.warnings.append(say("formats.creature.formula_skipped", text=excerpt(what)))

    def _by_hand(self, path: str) -> int:
        total = 0
        for bonus in listed(dig(self.system, f"{path}.bonus")):
            if dig(bonus, "active") and (value := dig(bonus, "value")):
                if whole_number(value) is None:
                    self.skipped(value)
                total += whole_number(value) or 0
        return total

    def _effects(self, document: Mapping[str, Any]) -> list[object]:
        effects = list(listed(document.get("effects")))
        # Before Foundry 11 an item's effects were copied to the actor, and name where from.
        copied = {excerpt(dig(effect, "origin")).rpartition(".")[2] for effect in effects}
        for item in self._items:
            stowed = dig(system_of(item), "equipped") is False
            effects += [
                effect
                for effect in listed(dig(item, "effects"))
                if dig(effect, "transfer") and excerpt(dig(item, "_id") or "") not in copied
                if not (stowed and dig(effect, "system.equippedRec"))
            ]
        return [effect for effect in effects if not dig(effect, "disabled")]

    def _apply(self, change: object, effect_name: object) -> None:
        path = excerpt(dig(change, "key")).partition(".")[2]
        if not _MATTERS.match(path):
            return
        mode = whole_number(dig(change, "mode")) or 0
        kind = excerpt(dig(change, "type") or _OLDER_NAMES.get(mode))
        number = whole_number(dig(change, "value"))
        if number is None or kind not in _CHANGES:
            self.skipped(effect_name or path)
        else:
            changed = _CHANGES[kind](self.value(path) or 0, number)
            self._changed[path] = max(-(10**6), min(10**6, changed))
