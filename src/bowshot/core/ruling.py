"""A ruling: the answer, the steps that led to it, and the rolls to make."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypedDict, TypeVar

from pydantic import BaseModel, ConfigDict

from bowshot.core.messages import Message
from bowshot.core.rolls import Roll
from bowshot.core.rulebook import GameRules

Source = Literal["book", "house", "reading", "table"]
BOOK: Source = "book"
HOUSE: Source = "house"
READING: Source = "reading"
TABLE: Source = "table"


class Answer(BaseModel):
    """The facts of a ruling, the same in every language."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


A = TypeVar("A", bound=Answer, covariant=True)


class Outcome(TypedDict, total=False):
    """What the dice settled. Damage is after every reduction."""

    hit: bool
    critical: bool
    fumble: bool
    damage: int
    self_damage: int
    scatter: int
    direction: int
    prone: bool
    halted: bool
    strayed: bool
    shots: list[dict[str, Any]]


class Step(NamedTuple):
    message: Message
    source: Source
    file: str | None
    """The house rules that a `table` step's value came from."""
    part: int | None
    """The position of the shot or action that it belongs to."""


class Table(NamedTuple):
    """Rows for a person to read. A cell is any value that a message could hold."""

    title: Message | str
    columns: Sequence[Message | str]
    rows: Sequence[Sequence[object]]


@dataclass
class Working:
    """What a rule writes down as it goes. A step is recorded where its value is computed."""

    rules: GameRules
    steps: list[Step] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)
    outcome_text: list[Message] = field(default_factory=list)
    part: int | None = None

    def step(self, key: str, source: Source, /, *uses: str, **values: object) -> None:
        """`uses` names the rulebook entries read, so that the step can credit a house rule."""
        origin = self.rules.origin(*uses) if uses else None
        if origin is None:
            step = Step(Message(key, values), source, None, self.part)
        elif origin.built_in:
            step = Step(Message(key, values), BOOK, None, self.part)
        else:
            step = Step(Message(key, values), TABLE, origin.name, self.part)
        self.steps.append(step)

    def warn(self, key: str, /, **values: object) -> None:
        self.warnings.append(Message(key, values))

    def call_for(self, roll: Roll) -> Roll:
        if self.part is not None:
            roll = roll._replace(part=self.part)
        self.rolls.append(roll)
        return roll

    def tell(self, key: str, /, **values: object) -> None:
        """Adds a sentence to the account of what the dice settled."""
        self.outcome_text.append(Message(key, values))


@dataclass(frozen=True)
class Ruling(Generic[A]):
    summary: Message
    answer: A
    working: Working
