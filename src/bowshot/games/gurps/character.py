"""What a character sheet holds that matters to a throw."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import Field

from bowshot.core.errors import excerpt
from bowshot.core.fields import Amount, Flag, Modifier, Text, Weight
from bowshot.core.model import Model
from bowshot.core.names import choose
from bowshot.core.reading import fold
from bowshot.games.gurps.notation import DiceField, Score
from bowshot.games.gurps.rulebook import Weapon

MOST_ENTRIES = 5_000


class OwnWeapon(Weapon):
    name: Text
    level: Score | None = None
    """The character's skill with it, if that is better than the default from DX."""


class Gear(Model):
    name: Text
    weight: Weight | None = None


class Character(Model):
    name: Text | None = None
    st: Score
    dx: Score | None = None
    lifting_st: Modifier = 0
    striking_st: Modifier = 0
    throwing: Score | None = None
    throwing_art: Score | None = None
    thrust: DiceField | None = None
    swing: DiceField | None = None
    basic_lift: Amount | None = None
    """In pounds."""
    own_basic_lift: Flag = False
    """Whether Basic Lift follows a rule of the sheet's own, and so cannot be worked out from ST."""
    skills: dict[Text, Score] = Field(default={}, max_length=MOST_ENTRIES)
    """Thrown Weapon skills, by specialty."""
    weapons: list[OwnWeapon] = Field(default=[], max_length=MOST_ENTRIES)
    gear: list[Gear] = Field(default=[], max_length=MOST_ENTRIES)

    def level_in(self, specialty: str | None) -> int | None:
        levels = (n for name, n in self.skills.items() if fold(name) == fold(specialty or ""))
        return max(levels, default=None)


Own = TypeVar("Own", OwnWeapon, Gear)


def own_or_listed(
    text: str, own: Sequence[Own], listed: Mapping[str, object], topic: str, field: str
) -> Own | str:
    """The character's own item that `text` names, else the id of the rulebook's."""
    by_name: dict[str, Own] = {item.name: item for item in own}
    if text in by_name:
        return by_name[text]
    folded: dict[str, Own] = {fold(name): item for name, item in by_name.items()}
    if fold(text) and fold(text) in folded:
        return folded[fold(text)]
    chosen = choose(text, [*map(excerpt, by_name), *listed], topic, field)
    # The character's own spear is the one meant, in whatever language it was asked for.
    return folded.get(fold(chosen), chosen)
