"""Range, line of effect and cover, with their steps: what an attack and an area share."""

from collections.abc import Sequence
from dataclasses import dataclass

from bowshot.core.messages import Message, name_of, say
from bowshot.core.ruling import BOOK, HOUSE, READING, Working
from bowshot.games.dnd4e.rulebook import Rules
from bowshot.games.dnd4e.scene.creature import Creature
from bowshot.games.dnd4e.sight import openings
from bowshot.games.dnd4e.sight.fields import Range
from bowshot.games.dnd4e.sight.openings import Kind, Passage
from bowshot.games.dnd4e.sight.routes import (
    COVER_ENTRIES,
    COVER_NAMES,
    Route,
    best_route,
    cover_penalty,
)
from bowshot.games.dnd4e.sight.tracer import Tracer
from bowshot.space.pair import Blocked
from bowshot.space.units import Box


def opening_name(passage: Passage) -> Message | str:
    return name_of("dnd4e.scene.opening", passage.kind)


def cover_name(grade: Blocked) -> Message:
    return say(f"dnd4e.sight.cover.{COVER_NAMES[grade]}")


@dataclass
class Aim:
    """One attacker's aim at one target."""

    tracer: Tracer
    rules: Rules
    working: Working
    attacker: Creature
    target: Box
    kind: Kind

    @property
    def distance(self) -> int:
        return self.attacker.space.distance(self.target)

    def measure(self, target: str | tuple[int, ...]) -> None:
        east, south, up = self.attacker.space.gaps(self.target)
        self.working.step(
            "dnd4e.sight.distance",
            BOOK,
            attacker=self.attacker.label,
            target=target,
            count=self.distance,
            east=east,
            south=south,
            up=up,
        )

    def in_range(self, reach: Range | None) -> tuple[bool, int]:
        """Whether it is, and the penalty for long range."""
        uses = []
        if reach is None and self.kind == "melee":
            reach = Range(self.rules.attack.melee_reach, self.rules.attack.melee_reach)
            uses = ["attack.melee_reach"]
        if reach is None:
            return True, 0
        if self.distance <= reach.normal:
            self.working.step("dnd4e.sight.in_range", BOOK, *uses, count=reach.normal)
            return True, 0
        if self.distance > reach.long:
            self.working.step("dnd4e.sight.out_of_range", BOOK, *uses, count=reach.long)
        if reach.long == reach.normal:
            return False, 0
        penalty = self.rules.attack.long_range
        values = {"count": reach.normal, "penalty": penalty}
        self.working.step("dnd4e.sight.long_range", BOOK, "attack.long_range", **values)
        return self.distance <= reach.long, penalty

    def route(self, enemies: Sequence[Creature] = ()) -> Route | None:
        space = self.attacker.space
        route = best_route(self.tracer, self.rules, space, self.target, self.kind, enemies)
        if route is None:
            self.working.step("dnd4e.sight.no_effect", BOOK)
            self._say_why_no_opening_serves()
        elif route.passage is None:
            self.working.step("dnd4e.sight.effect", BOOK)
        else:
            key = "from_afar" if route.from_afar else "at_opening"
            if not route.passage.in_reach(self.target, "ranged"):
                key = "into_blind_strip"
            self._opening_step(key, route.passage)
        return route

    def cover(self, route: Route) -> int:
        """Its penalty."""
        grade, lines = route.cover
        penalty = cover_penalty(grade, self.rules)
        uses = [COVER_ENTRIES[grade]] if grade in COVER_ENTRIES else []
        blocked = sum(line.blocked for line in lines)
        screens = list(dict.fromkeys(line.screen.label for line in lines if line.screen))
        step = self.working.step
        if route.passage and route.from_afar:
            opening = opening_name(route.passage)
            step("dnd4e.sight.cover_from_afar", HOUSE, *uses, opening=opening, penalty=penalty)
        elif route.face_to_face:
            step("dnd4e.sight.face_to_face", READING)
        elif blocked:
            values = {"count": blocked, "lines": len(lines), "cover": cover_name(grade)}
            uses.append("attack.superior_above")
            step("dnd4e.sight.lines_blocked", READING, *uses, **values, penalty=penalty)
        elif screens:
            step("dnd4e.sight.screened", BOOK, *uses, who=screens, penalty=penalty)
        else:
            step("dnd4e.sight.lines_clear", BOOK)
        return penalty

    def _say_why_no_opening_serves(self) -> None:
        """For the first opening between the two that either of them is at."""
        space = self.attacker.space
        for passage in openings.passages(self.tracer):
            at_it = space.holds(passage.near)
            between = passage.layers(space, last=-1) and passage.layers(self.target, first=0)
            if not between or not (at_it or self.target.holds(passage.mouth)):
                continue
            if self.kind not in (openings.FROM_THE_OPENING if at_it else openings.FROM_AFAR):
                key = "kind_only_at_opening" if self.kind == "area" else "kind_never_through"
            elif not passage.in_reach(self.target, self.kind):
                key = "blind_strip"
            elif not at_it and not passage.layers(space, last=-2):
                key = "own_strip"
            else:
                continue
            self._opening_step(key, passage)
            return

    def _opening_step(self, key: str, passage: Passage) -> None:
        self.working.step(
            f"dnd4e.sight.{key}",
            READING if key == "own_strip" else HOUSE,
            attacker=self.attacker.label,
            opening=opening_name(passage),
            square=passage.near,
        )
