"""An encounter's JSON documents, each stored once under its hash.

A revision names the documents that make it up, so a move stores the new state and no more. A
scene is cut into pieces of a few dozen entries, so an edit stores only the piece that it touches.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from typing import Any

_ENTRIES_IN_A_PIECE = 64

# One spelling, so that equal documents have one hash. It is ASCII, since JSON may hold half of a
# surrogate pair and SQLite's text may not.
to_text = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Draft:
    """Documents that have their hashes, and are not stored yet."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def add(self, document: object) -> str:
        return self._add_text(to_text(document))

    def add_scene(self, scene: dict[str, Any]) -> str:
        lists = {
            name: [self._add_text(piece) for piece in _pieces(entries)]
            for name, entries in scene.items()
            if isinstance(entries, list) and name != "size"
        }
        values = {name: value for name, value in scene.items() if name not in lists}
        return self.add({"values": values, "lists": lists})

    def _add_text(self, text: str) -> str:
        key = hash_of(text)
        self.texts[key] = text
        return key


def join_scene(key: str, get: Callable[[str], Any]) -> dict[str, Any]:
    outline = get(key)
    lists = {
        name: [entry for piece in pieces for entry in get(piece)]
        for name, pieces in outline["lists"].items()
    }
    return {**outline["values"], **lists}


class Documents:
    def __init__(self, db: sqlite3.Connection, encounter: str) -> None:
        self._db = db
        self._encounter = encounter

    def store(self, draft: Draft) -> None:
        rows = (
            (self._encounter, key, zlib.compress(text.encode()))
            for key, text in draft.texts.items()
        )
        self._db.executemany("INSERT OR IGNORE INTO documents VALUES (?, ?, ?)", rows)

    def get(self, key: str) -> Any:
        (body,) = self._db.execute(
            "SELECT body FROM documents WHERE encounter = ? AND hash = ?", (self._encounter, key)
        ).fetchone()
        return json.loads(zlib.decompress(body))

    def all(self) -> dict[str, Any]:
        rows = self._db.execute(
            "SELECT hash, body FROM documents WHERE encounter = ? ORDER BY rowid",
            (self._encounter,),
        )
        return {key: json.loads(zlib.decompress(body)) for key, body in rows}


def _pieces(entries: list[object]) -> Iterator[str]:
    """An entry's own checksum decides whether a piece ends with it: removing one moves no cut."""
    piece: list[str] = []
    for position, entry in enumerate(entries, 1):
        piece.append(to_text(entry))
        if zlib.crc32(piece[-1].encode()) % _ENTRIES_IN_A_PIECE == 0 or position == len(entries):
            yield f"[{','.join(piece)}]"
            piece = []
