"""D&D 4th edition: falls, speeds, journeys, and the battlefield.

>>> from bowshot import dnd4e
>>> dnd4e.fall(height="40 ft", surface="water").answer.damage_mean
12
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

import bowshot
from bowshot.core.messages import Language
from bowshot.core.reading import Reading
from bowshot.disk import DISK
from bowshot.games.dnd4e.fall import FallAnswer
from bowshot.games.dnd4e.scene import field
from bowshot.games.dnd4e.scene.model import Scene
from bowshot.games.dnd4e.speed_line import Speed
from bowshot.games.dnd4e.travel import TravelAnswer
from bowshot.games.dnd4e.turns.state import State
from bowshot.library import HouseRules, Path, Quantity, call
from bowshot.service.attachments import attach
from bowshot.service.reply_model import Reply

# The battlefield's answers come with NumPy, which a fall should not wait for.
_LOADED_LATER = {
    "AreaAnswer": "sight.area",
    "AttackAnswer": "sight.attack",
    "CoverMapAnswer": "sight.cover_map",
    "PlayAnswer": "turns.answer",
    "ReachAnswer": "movement.reach",
}

if TYPE_CHECKING:
    from bowshot.games.dnd4e.movement.reach import ReachAnswer
    from bowshot.games.dnd4e.sight.area import AreaAnswer
    from bowshot.games.dnd4e.sight.attack import AttackAnswer
    from bowshot.games.dnd4e.sight.cover_map import CoverMapAnswer
    from bowshot.games.dnd4e.turns.answer import PlayAnswer
else:

    def __getattr__(name: str) -> object:
        if name not in _LOADED_LATER:
            raise AttributeError(f"module 'bowshot.dnd4e' has no attribute {name!r}")
        return getattr(import_module(f"bowshot.games.dnd4e.{_LOADED_LATER[name]}"), name)


__all__ = [
    "AreaAnswer",
    "AttackAnswer",
    "CoverMapAnswer",
    "FallAnswer",
    "PlayAnswer",
    "ReachAnswer",
    "Scene",
    "Speed",
    "State",
    "TravelAnswer",
    "area",
    "attack",
    "cover_map",
    "fall",
    "load_scene",
    "play",
    "reach",
    "speed",
    "travel",
]

SpeedLine = str | int | Speed | Mapping[str, Any]
AnyScene = Scene | Path | Mapping[str, Any]
"""A loaded scene, an example's name, a scene or map file, or what such a file holds."""
SavedState = State | Mapping[str, Any]
Square = Sequence[int]


def load_scene(scene: AnyScene) -> Scene:
    """Reads and checks a scene once, so that the questions asked of it need not."""
    return field.load_scene(attach("scene", scene, DISK, Reading()))


def fall(
    *,
    height: Quantity,
    surface: Literal["ground", "water"] | None = None,
    water_depth: Quantity | None = None,
    flying: bool | None = None,
    speed: SpeedLine | None = None,
    acrobatics: int | None = None,
    athletics: int | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[FallAnswer]:
    """A fall's damage, how deep it sinks in water, and a flier's chance to halt."""
    return call("dnd4e.fall", locals())


def speed(
    *,
    speed: SpeedLine,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[Speed]:
    """A stat block's speed line, read into its modes."""
    return call("dnd4e.speed", locals())


def travel(
    *,
    speed: SpeedLine | Sequence[SpeedLine],
    terrain: str | None = None,
    distance: Quantity | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[TravelAnswer]:
    """The pace of a traveller or a party, and how long a journey takes."""
    return call("dnd4e.travel", locals())


def reach(
    *,
    scene: AnyScene,
    who: str,
    mode: Literal["ground", "fly", "overland", "swim", "climb", "teleport"] | None = None,
    action: Literal["walk", "run", "shift", "crawl", "charge"] | None = None,
    target: str | Square | None = None,
    squares: int | None = None,
    to: Square | None = None,
    dc: int | None = None,
    state: SavedState | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[bowshot.dnd4e.ReachAnswer]:
    """Where a move can end. With `to`, also its path, its cost and the attacks that it provokes."""
    return call("dnd4e.reach", locals())


def attack(
    *,
    scene: AnyScene,
    attacker: str,
    target: str | Square,
    kind: Literal["ranged", "melee", "close", "area", "launched_area"] | None = None,
    range: int | Sequence[int] | None = None,
    level: int | None = None,
    bonus: int | None = None,
    defense: int | None = None,
    state: SavedState | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[bowshot.dnd4e.AttackAnswer]:
    """Distance, sight, effect, cover and concealment, through arrow slits and murder holes too."""
    return call("dnd4e.attack", locals())


def area(
    *,
    scene: AnyScene,
    attacker: str,
    shape: Literal["burst", "close_burst", "blast"],
    size: int,
    origin: Square | None = None,
    launched: bool | None = None,
    range: int | Sequence[int] | None = None,
    level: int | None = None,
    bonus: int | None = None,
    state: SavedState | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[bowshot.dnd4e.AreaAnswer]:
    """The squares that a burst or a blast fills, who is caught, and whether it may stray."""
    return call("dnd4e.area", locals())


def cover_map(
    *,
    scene: AnyScene,
    attacker: str,
    levels: Sequence[int] | None = None,
    state: SavedState | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[bowshot.dnd4e.CoverMapAnswer]:
    """What a ranged attack would meet in every square, on the `levels` from lowest to highest."""
    return call("dnd4e.cover-map", locals())


def play(
    *,
    scene: AnyScene,
    actions: Sequence[Mapping[str, Any]],
    state: SavedState | None = None,
    lang: Language | None = None,
    roll: bool | None = None,
    seed: int | None = None,
    results: Mapping[str, int] | None = None,
    rules: HouseRules | None = None,
) -> Reply[bowshot.dnd4e.PlayAnswer]:
    """Carries out actions in order. Give the answer's `state` back to go on from there."""
    return call("dnd4e.play", locals())
