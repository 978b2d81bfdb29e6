"""The parts of a GCS file that bear on throwing, under GCS's own names."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, model_validator

from bowshot.core.errors import excerpt
from bowshot.core.fields import Amount, Flag
from bowshot.core.model import Model

# GCS writes some figures as text in one version and as numbers in another.
Loose = Annotated[str, BeforeValidator(lambda value: excerpt(value).strip())]


class Part(Model):
    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data


class Saved(Part):
    """`calc`: what GCS worked out when it last saved an attribute, skill, item or weapon."""

    value: Any = None
    level: Any = None
    damage: Loose = ""
    weight: Loose = ""
    extended_weight: Loose = ""


class Attribute(Part):
    attr_id: Loose = ""
    calc: Saved | None = None


class Damage(Part):
    type: Loose = ""
    st: Loose = ""
    base: Loose = ""


class Default(Part):
    name: Loose = ""
    specialization: Loose = ""
    modifier: Any = None


class Attack(Part):
    """One way to use a weapon: an axe has one for swinging and one for throwing."""

    usage: Loose = ""
    damage: Damage | None = None
    strength: Loose = ""
    accuracy: Loose = ""
    range: Loose = ""
    shots: Loose = ""
    defaults: Sequence[Default] = ()
    calc: Saved | None = None


class Row(Part):
    """A trait, a skill or a piece of equipment, or a container of them."""

    name: Loose = ""
    description: Loose = ""
    specialization: Loose = ""
    disabled: Flag = False
    quantity: Amount | None = None
    weight: Loose = ""
    base_weight: Loose = ""
    weapons: Sequence[Attack] = ()
    children: Sequence[Self] = ()
    calc: Saved | None = None

    @property
    def label(self) -> str:
        return self.description or self.name or "?"


class Profile(Part):
    name: Loose = ""


class Settings(Part):
    damage_progression: Loose = ""
    default_weight_units: Loose = "lb"


class Derived(Part):
    thrust: Loose = ""
    swing: Loose = ""
    basic_lift: Loose = ""
    lifting_st_bonus: Any = 0
    striking_st_bonus: Any = 0
    throwing_st_bonus: Any = 0


class Sheet(Part):
    profile: Profile | None = None
    settings: Settings | None = None
    attributes: Sequence[Attribute] = ()
    calc: Derived | None = None
    skills: Sequence[Row] = ()
    traits: Sequence[Row] = ()
    advantages: Sequence[Row] = ()
    """Traits, before version 4."""
    equipment: Sequence[Row] = ()
    other_equipment: Sequence[Row] = ()


def walk(*lists: Sequence[Row]) -> Iterator[Row]:
    """Every row that is switched on, however deep in containers."""
    for rows in lists:
        for row in rows:
            if not row.disabled:
                yield row
                yield from walk(row.children)
