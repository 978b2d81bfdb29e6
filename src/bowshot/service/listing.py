"""Every game's questions, joined."""

from functools import cache

from bowshot.core.errors import InputError, excerpt
from bowshot.core.listing import Entry, Game
from bowshot.core.messages import Message, entry, say
from bowshot.core.names import spellings, unknown
from bowshot.core.reading import fold
from bowshot.games import dnd4e, gurps, rifts

GAMES: dict[str, Game] = {game.id: game for game in (gurps.GAME, dnd4e.GAME, rifts.GAME)}
QUESTIONS: dict[str, Entry] = {q.id: q for game in GAMES.values() for q in game.questions}


def find(question_id: object) -> Entry:
    if isinstance(question_id, str) and question_id in QUESTIONS:
        return QUESTIONS[question_id]
    if question_id is None:
        raise InputError("core.error.missing", "ask")
    typed = excerpt(question_id)
    if known := spellings(QUESTIONS).get(fold(typed)):
        return QUESTIONS[known]
    raise unknown("core.error.unknown_question", typed, QUESTIONS, "ask")


def about(question: Entry) -> Message:
    return say(f"{question.topic}.help.about")


@cache
def _help_key(topic: str, game: str, field: str) -> str:
    keys = (f"{topic}.help.{field}", f"{game}.help.{field}")
    return next((key for key in keys if entry(key, "en")), f"core.help.{field}")


def field_help(question: Entry, field: str) -> Message:
    """The question's own words for a field, else its game's, else those that all share."""
    return say(_help_key(question.topic, question.game, field))
