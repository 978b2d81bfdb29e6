"""What a page's pickers offer: the names in the rulebook in force, each with its facts."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from pydantic import BaseModel, RootModel

from bowshot.core.messages import Language, name_of
from bowshot.core.wording import word
from bowshot.games.dnd4e.scene.creature import ConditionName
from bowshot.games.dnd4e.scene.field import EXAMPLES
from bowshot.games.rifts.rulebook import Place
from bowshot.service.rules import Rulebook

SCENE_NAMES = "dnd4e.examples"

# By game and by list: where it is in the rulebook, and the catalogue of its names.
_LISTS: dict[str, dict[str, tuple[str, str]]] = {
    "gurps": {
        "weapons": ("weapons", "gurps.names.weapon"),
        "objects": ("objects", "gurps.names.object"),
        "editions": ("editions", "gurps.names.edition"),
    },
    "rifts": {"weapons": ("weapons", "rifts.names.weapon")},
    "dnd4e": {
        "terrain": ("terrain", "dnd4e.scene.terrain"),
        "sizes": ("sizes", "dnd4e.scene.size"),
        "travel_terrain": ("travel.terrain", "dnd4e.travel.terrain"),
    },
}
# Those that no house rule changes.
_FIXED_LISTS = {
    ("rifts", "environments"): (get_args(Place), "rifts.names.environment"),
    ("dnd4e", "conditions"): (get_args(ConditionName), "dnd4e.scene.condition"),
    ("dnd4e", "scenes"): (EXAMPLES, SCENE_NAMES),
}


class Listed(BaseModel, extra="allow", defer_build=True):
    """Its other fields are the rulebook's facts about it."""

    id: str
    name: str


class Catalog(RootModel[dict[str, dict[str, list[Listed]]]], defer_build=True):
    """By game, then by list."""


def catalog(rulebook: Rulebook, lang: Language) -> dict[str, dict[str, list[dict[str, Any]]]]:
    games: dict[str, dict[str, list[dict[str, Any]]]] = {}
    for game, lists in _LISTS.items():
        rules = rulebook.of(game).model_dump(mode="json")
        games[game] = {
            name: _listed(_at(rules, place), topic, lang) for name, (place, topic) in lists.items()
        }
    for (game, name), (ids, topic) in _FIXED_LISTS.items():
        games[game][name] = _listed(ids, topic, lang)
    return games


def _at(table: dict[str, Any], place: str) -> Any:
    for key in place.split("."):
        table = table[key]
    return table


def _listed(entries: Iterable[str], topic: str, lang: Language) -> list[dict[str, Any]]:
    facts = entries if isinstance(entries, Mapping) else {}
    return [
        {"id": key, "name": word(name_of(topic, key), lang)} | _facts(facts.get(key))
        for key in entries
    ]


def _facts(entry: object) -> dict[str, Any]:
    """A house rule may give its own entry a `name`."""
    if isinstance(entry, dict):
        return {key: value for key, value in entry.items() if key != "name" or value}
    return {} if entry is None else {"value": entry}
