"""What every question has in common."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from bowshot.core.fields import Flag, Named, Text, whole
from bowshot.core.model import Model

_LARGEST_SEED = 2**64 - 1
_LARGEST_TOTAL = 10**12

Results = dict[Text, Annotated[int, whole(-_LARGEST_TOTAL, _LARGEST_TOTAL)]]
Seed = Annotated[int, whole(-_LARGEST_SEED, _LARGEST_SEED)]


class Question(Model):
    lang: Annotated[Literal["en", "ja", "fr"], Named("core.language")] = "en"
    roll: Flag = False
    seed: Seed | None = None
    results: Results | None = None
    rules: list[str | dict[str, Any]] | None = None

    def roll_ids(self) -> Collection[str]:
        """Every roll that the ruling might call for, and so that `results` may name."""
        return ()
