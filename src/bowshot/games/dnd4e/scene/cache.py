"""Scenes that were read or compiled lately, so that the next question pays for neither."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from bowshot.games.dnd4e.scene.model import Scene

T = TypeVar("T")

_BYTES_PER_ENTRY = 1_000
_BYTES_PER_SCENE = 10_000


class Cache:
    """Forgets the least lately used once it holds more than `most_bytes`."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._items: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = Lock()
        self.nbytes = 0

    def get(self, key: Hashable, make: Callable[[], tuple[T, int]]) -> T:
        """`make` gives the value and its size in bytes."""
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
                found: T = self._items[key][0]
                return found
        value, nbytes = make()
        with self._lock:
            if key not in self._items and nbytes <= self._most_bytes:
                self._items[key] = value, nbytes
                self.nbytes += nbytes
            while self.nbytes > self._most_bytes:
                self.nbytes -= self._items.popitem(last=False)[1][1]
        return value


def weight(scene: Scene) -> int:
    """About how many bytes a scene's models take."""
    lists = (scene.blocks, scene.walls, scene.floors, scene.terrain, scene.openings)
    return _BYTES_PER_SCENE + _BYTES_PER_ENTRY * (sum(map(len, lists)) + 3 * len(scene.creatures))


SCENES = Cache(most_bytes=256 * 2**20)
