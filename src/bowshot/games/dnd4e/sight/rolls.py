"""The attack roll, and the roll that keeps a launched area from straying."""

from fractions import Fraction

from bowshot.core.dice import Dice
from bowshot.core.errors import InputError
from bowshot.core.formula import Formula
from bowshot.core.messages import say
from bowshot.core.rolls import Check, Roll, chance
from bowshot.core.ruling import BOOK, READING, Working
from bowshot.games.dnd4e.rulebook import Rules
from bowshot.space.units import Square

_USES = ("attack.die_sides", "attack.always_hits", "attack.always_misses")


def check_level(level: int | None, rules: Rules) -> None:
    """The table of hard DCs, which house rules may lengthen, must have it."""
    if level is not None and level > len(rules.attack.hard_dcs):
        raise InputError("core.error.too_large", "level", most=len(rules.attack.hard_dcs))


class AttackRolls:
    def __init__(self, rules: Rules, working: Working, dice: Dice) -> None:
        self._rules, self._working, self._dice = rules, working, dice
        self._die = Formula(1, rules.attack.die_sides)

    def to_hit(self, bonus: int, penalty: int, defense: int) -> Fraction:
        """The chance to hit. A shot that has strayed is not rolled against this target."""
        check = self._check(defense, bonus + penalty)
        roll = self._working.call_for(Roll("hit", say("dnd4e.sight.hit_label"), self._die, check))
        odds = chance(self._die, check)
        values = {"bonus": bonus, "penalty": penalty, "defense": defense, "chance": odds}
        key = "dnd4e.sight.hit_chance_penalty" if penalty else "dnd4e.sight.hit_chance"
        self._working.step(key, BOOK, *_USES, dice=self._die, **values)
        self._note_natural_rolls(check)
        if not self._working.outcome.get("strayed") and (die := self._dice.total(roll)) is not None:
            hit, total = check.passes(die), die + check.modifier
            critical = die in check.always and total >= defense
            self._working.outcome.update({"hit": hit, "critical": critical})
            told = "critical" if critical else "hit" if hit else "miss"
            self._working.tell(f"dnd4e.sight.{told}", die=die, total=total, defense=defense)
        return odds

    def to_pass(self, level: int | None, bonus: int | None, near: Square) -> Fraction | None:
        """The chance to stray, if the level and the bonus are known."""
        if level is None:
            self._working.step("dnd4e.sight.stray_no_level", READING, square=near)
            return None
        dc = self._rules.attack.hard_dcs[level - 1]
        values = {"level": level, "dc": dc, "square": near}
        self._working.step("dnd4e.sight.stray", READING, "attack.hard_dcs", **values)
        check = self._check(dc, bonus or 0)
        label = say("dnd4e.sight.stray_label")
        roll = self._working.call_for(Roll("stray", label, self._die, check))
        if (die := self._dice.total(roll)) is not None:
            strayed = self._working.outcome["strayed"] = not check.passes(die)
            told = "strayed" if strayed else "passed"
            self._working.tell(
                f"dnd4e.sight.{told}", total=die + check.modifier, dc=dc, square=near
            )
        if bonus is None:
            self._working.warn("dnd4e.sight.stray_no_bonus")
            return None
        odds = 1 - chance(self._die, check)
        self._working.step("dnd4e.sight.stray_chance", READING, *_USES, bonus=bonus, chance=odds)
        self._note_natural_rolls(check)
        return odds

    def _note_natural_rolls(self, check: Check) -> None:
        """Only where they change the chance."""
        if chance(self._die, check) != chance(self._die, Check(check.target, check.modifier)):
            hits, misses = self._rules.attack.always_hits, self._rules.attack.always_misses
            self._working.step("dnd4e.sight.natural", BOOK, *_USES, hits=hits, misses=misses)

    def _check(self, target: int, modifier: int) -> Check:
        attack = self._rules.attack
        return Check(target, modifier, always=(attack.always_hits,), never=(attack.always_misses,))
