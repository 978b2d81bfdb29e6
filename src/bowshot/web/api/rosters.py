"""Routes for the saved lists."""

from typing import get_args

from bowshot.core.names import unknown
from bowshot.service.reply_model import Refusal
from bowshot.store import rosters
from bowshot.store.errors import NotFoundError
from bowshot.store.models import RevisionNumber
from bowshot.store.rosters import Kind, Roster, RosterWrite
from bowshot.web.api.replies import NOTHING, Reply, as_json
from bowshot.web.api.route import Call, Query, Route


class Watching(Query):
    after: RevisionNumber | None = None


class RosterConflict(Refusal):
    current: Roster


def get_roster(call: Call) -> Reply:
    """Read a roster. With `after`, answer 204 unless it has a newer revision."""
    after = call.query(Watching).after
    with call.table.database.reading() as db:
        roster = rosters.get(db, _kind(call))
    return NOTHING if after is not None and roster.revision <= after else as_json(roster)


def put_roster(call: Call) -> Reply:
    """Replace a roster's items."""
    kind, write = _kind(call), call.read(RosterWrite)
    with call.table.database.writing() as db:
        return as_json(rosters.put(db, kind, write))


def _kind(call: Call) -> Kind:
    kinds: tuple[Kind, ...] = get_args(Kind)
    for kind in kinds:
        if kind == call.place["kind"]:
            return kind
    cause = unknown("core.error.unknown_choice", call.place["kind"], kinds).cause
    raise NotFoundError(cause.key, "kind", **cause.values)


ROUTES = (
    Route("GET", "rosters/{kind}", get_roster, None, Roster, Watching, (200, 204), uses_store=True),
    Route(
        "PUT",
        "rosters/{kind}",
        put_roster,
        RosterWrite,
        Roster,
        conflict=RosterConflict,
        uses_store=True,
    ),
)
