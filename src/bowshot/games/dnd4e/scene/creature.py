"""A creature on the map, and the space that it takes."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PrivateAttr

from bowshot.core.errors import InputError, excerpt
from bowshot.core.fields import Flag, Modifier, Named, Text, Typed, whole
from bowshot.core.model import Model
from bowshot.core.names import choose, spellings
from bowshot.core.reading import Reading, fold
from bowshot.games.dnd4e import GAME
from bowshot.games.dnd4e.rulebook import Size
from bowshot.games.dnd4e.scene.limits import LARGEST_CREATURE
from bowshot.games.dnd4e.scene.places import Place
from bowshot.games.dnd4e.speed_line import Speed, SpeedLine
from bowshot.space.units import Box, Square

SIZE_NAMES = "dnd4e.scene.size"

ConditionName = Literal[
    "dazed",
    "held_aloft",
    "helpless",
    "immobilized",
    "prone",
    "restrained",
    "slowed",
    "stunned",
    "unconscious",
]
Condition = Annotated[ConditionName, Named("dnd4e.scene.condition")]

_SQUARES = whole(1, LARGEST_CREATURE)


@cache
def _book_sizes() -> dict[str, Size]:
    return {name: Size(**size) for name, size in GAME.built_in_rules["sizes"].items()}


def _read_size(value: object, reading: Reading) -> object:
    if not isinstance(value, str) or value.strip().isdigit():
        return _SQUARES.parse(value, reading)
    if value in _book_sizes():
        return value
    # A name that the book lacks may be in the house rules, which the battlefield knows.
    return spellings(_book_sizes(), SIZE_NAMES).get(fold(excerpt(value)), excerpt(value))


def _measured(size: str | int, sizes: Mapping[str, Size]) -> Size:
    """A number of squares ranks with the largest size that is no wider."""
    if isinstance(size, str):
        return sizes[choose(size, sizes, SIZE_NAMES, "size")]
    ranks = [named.rank for named in sizes.values() if named.squares <= size]
    return Size.model_construct(squares=size, rank=max(ranks, default=0))


@cache
def _by_the_book(size: str | int) -> Size:
    return _measured(size, _book_sizes())


def _not_blank(text: str) -> str:
    if not text.strip():
        raise InputError("core.error.missing")
    return text


_SIZE_SCHEMA = {
    "anyOf": [
        {"type": "string", "examples": list(GAME.built_in_rules["sizes"])},
        {"type": "integer", "minimum": 1, "maximum": LARGEST_CREATURE},
    ]
}


class Creature(Model):
    """`at` is its lowest north-west square. It is as tall as it is wide unless it has a height."""

    id: Annotated[Text, AfterValidator(_not_blank)]
    name: Text | None = None
    at: Place
    side: Text | None = None
    size: Annotated[str | int, Typed(_read_size, _SIZE_SCHEMA)] = "medium"
    height: Annotated[int, _SQUARES] | None = None
    speed: SpeedLine = Speed(ground=6)
    flying: Flag = False
    conditions: tuple[Condition, ...] = Field(default=(), max_length=100)
    athletics: Modifier | None = None
    acrobatics: Modifier | None = None

    _house_size: Size | None = PrivateAttr(default=None)

    @property
    def label(self) -> str:
        return excerpt(self.name or self.id)

    @property
    def width(self) -> int:
        return self._size.squares

    @property
    def tall(self) -> int:
        return self.height or self.width

    @property
    def size_rank(self) -> int:
        return self._size.rank

    @property
    def space(self) -> Box:
        return self.space_at(self.at)

    def space_at(self, at: Square) -> Box:
        x, y, z = at
        width = self.width
        return Box(at, (x + width - 1, y + width - 1, z + (self.height or width) - 1))

    def is_ally(self, other: "Creature") -> bool:
        return self.id == other.id or (bool(self.side) and self.side == other.side)

    def under(self, sizes: Mapping[str, Size]) -> Self:
        """The same creature, measured by these sizes in place of the book's."""
        size = _measured(self.size, sizes)
        measured = self.model_copy()
        measured._house_size = size
        return measured

    @property
    def _size(self) -> Size:
        # Pydantic's way to a private attribute is slow, and every space comes through here.
        size: Size | None = self.__pydantic_private__["_house_size"]  # type: ignore[index]
        return size or _by_the_book(self.size)


def are_book_sizes(sizes: Mapping[str, Size]) -> bool:
    return sizes == _book_sizes()
