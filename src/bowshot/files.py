"""Reads the files that game masters already have: sheets, maps, creatures and weapon lists."""

import os
from collections.abc import Sequence
from typing import Any, Literal

from bowshot.disk import DISK
from bowshot.library import HouseRules, Path, Quantity
from bowshot.service.ask import read_language
from bowshot.service.imports import import_files
from bowshot.service.rules import BUILT_IN, Rulebook

__all__ = ["read", "read_text"]


def read(
    *files: Path | bytes,
    wall_height: Quantity | None = None,
    storey_height: Quantity | None = None,
    scale: Quantity | None = None,
    offset: Sequence[Quantity] | None = None,
    open_portals: Literal["windows", "doors"] | None = None,
    at: Sequence[Sequence[int]] | None = None,
    side: str | Sequence[str] | None = None,
    lang: str = "en",
    rules: HouseRules | None = None,
) -> dict[str, Any]:
    """What `bowshot import` prints for these paths, or for files' bytes.

    Several maps are the storeys of one scene, lowest first. Creatures that come with a map are put
    in it, each at its square in `at`. The result can be given as a question's `scene`, `character`
    or `weapons`. Raises `InputError` for a file that cannot be read.
    """
    options = {
        "wall_height": wall_height,
        "storey_height": storey_height,
        "scale": scale,
        "offset": offset,
        "open_portals": open_portals,
        "at": at,
        "side": [side] if isinstance(side, str) else side,
    }
    rulebook = rules if isinstance(rules, Rulebook) else BUILT_IN.under(rules or (), DISK)
    return import_files(map(_opened, files), options, read_language(lang), rulebook).reply


def read_text(text: str, *, lang: str = "en", rules: HouseRules | None = None) -> dict[str, Any]:
    """The same for pasted text, such as a stat block."""
    return read(text.encode("utf-8", "replace"), lang=lang, rules=rules)


def _opened(file: Path | bytes) -> tuple[str, bytes]:
    return ("", file) if isinstance(file, bytes) else (os.fspath(file), DISK.read(os.fspath(file)))
