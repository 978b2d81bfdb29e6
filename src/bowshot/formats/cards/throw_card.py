"""A GURPS throw card, laid out."""

from collections.abc import Iterator
from fractions import Fraction

from bowshot.core.chat import chat_commands
from bowshot.core.formula import parse_formula
from bowshot.core.messages import Language, name_of, say
from bowshot.core.rolls import Check, Effect
from bowshot.core.ruling import Ruling
from bowshot.formats.cards.layout import Command, Layout, Section
from bowshot.games.gurps.card_columns import to_hit
from bowshot.games.gurps.card_weapons import CardWeapon
from bowshot.games.gurps.rulebook import Rules
from bowshot.games.gurps.throw_card import CardBand, ThrowCardAnswer


def throw_card(ruling: Ruling[ThrowCardAnswer], lang: Language) -> Layout:
    working = ruling.working
    sections = [Section(table, []) for table in working.tables]
    name, palette = ruling.answer.name, _palette(ruling)
    return Layout(
        lang,
        "gurps",
        "throw",
        name,
        ruling.summary,
        sections,
        working.steps,
        working.warnings,
        palette,
    )


def _palette(ruling: Ruling[ThrowCardAnswer]) -> Iterator[Command]:
    answer, rules = ruling.answer, ruling.working.rules
    assert isinstance(rules, Rules)
    distance = None if answer.distance is None else Fraction(answer.distance)
    throws: list[CardBand | CardWeapon] = [*answer.bands, *answer.weapons]
    rows = [row for table in ruling.working.tables for row in table.rows]
    for throw, (name, farthest, *_) in zip(throws, rows, strict=True):
        target = to_hit(throw.target, Fraction(throw.max_distance), distance, rules)
        if target is None:
            continue
        is_weapon = isinstance(throw, CardWeapon)
        thing = name if is_weapon else say("formats.card.up_to", weight=name, distance=farthest)
        roll = chat_commands(rules.success_roll.dice, Check(target, under=True), Effect())
        label = say("formats.card.throw", thing=thing, roll=say("formats.card.roll.to_hit"))
        yield Command(roll["bcdice"], label)
        if throw.damage:
            kind = throw.damage_type if isinstance(throw, CardWeapon) else answer.damage_type
            damage = say("formats.card.typed_damage", type=name_of("gurps.names.damage_type", kind))
            roll = chat_commands(parse_formula(throw.damage), None, Effect())
            yield Command(roll["bcdice"], say("formats.card.throw", thing=thing, roll=damage))
