"""An encounter's append-only list of revisions.

Each revision names the position that followed it and the entry that tells of it. Undo and redo
append a revision that names an earlier position, so nothing is ever changed or ruled again:

    revision   1 create   2 move   3 move   4 undo   5 redo
    shows      1          2        3        2        3
    undo_to    -          1        2        1        2
    redo_to    -          -        -        3        -
"""

import sqlite3
from typing import NamedTuple

from bowshot.store.errors import NotFoundError


class Revision(NamedTuple):
    revision: int
    time: str
    entry: str
    """The hash of its log entry."""
    position: str
    """The hash of the position that followed."""
    shows: int
    """The revision whose command made that position."""
    undo_to: int | None
    redo_to: int | None


_SELECT = f"SELECT {', '.join(Revision._fields)} FROM revisions WHERE encounter = ?"


class History:
    def __init__(self, db: sqlite3.Connection, encounter: str) -> None:
        self._db = db
        self._encounter = encounter

    def latest(self) -> Revision:
        found = self._select("ORDER BY revision DESC LIMIT 1")
        if not found:
            raise NotFoundError("store.error.unknown_encounter")
        return found[0]

    def at(self, revision: int) -> Revision:
        found = self._select("AND revision = ?", revision)
        if not found:
            raise NotFoundError("store.error.unknown_revision", "revision", latest=self.latest()[0])
        return found[0]

    def made_by(self, request_id: str) -> Revision | None:
        return next(iter(self._select("AND request_id = ?", request_id)), None)

    def before(self, revision: int, most: int) -> list[Revision]:
        """The newest first."""
        return self._select("AND revision < ? ORDER BY revision DESC LIMIT ?", revision, most)

    def all(self) -> list[Revision]:
        return self._select("ORDER BY revision")

    def in_effect(self, since: int) -> set[int]:
        """The commands from `since` on that have not been undone."""
        revision, standing = self.latest(), set()
        while revision.shows >= since:
            standing.add(revision.shows)
            if revision.undo_to is None:
                break
            revision = self.at(revision.undo_to)
        return standing

    def append(self, revision: Revision, request_id: str | None = None) -> None:
        self._db.execute(
            f"INSERT INTO revisions (encounter, request_id, {', '.join(Revision._fields)})"
            f" VALUES (?, ?{', ?' * len(revision)})",
            (self._encounter, request_id, *revision),
        )

    def _select(self, clause: str, *values: object) -> list[Revision]:
        rows = self._db.execute(f"{_SELECT} {clause}", (self._encounter, *values))
        return [Revision(*row) for row in rows]
