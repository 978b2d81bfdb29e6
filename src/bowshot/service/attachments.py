"""Fills a question's field from a user's file."""

import os

from bowshot.core.documents import parse_json, parse_toml
from bowshot.core.reading import Reading
from bowshot.service.files import Files


def attach(kind: str, value: object, files: Files | None, reading: Reading) -> object:
    """What the field's own type should validate, given what the asker put there."""
    if not isinstance(value, str | os.PathLike) or files is None:
        return value
    path = os.fspath(value)
    if path.isidentifier() and files.stamp(path) is None:
        return path
    return (parse_toml if path.endswith(".toml") else parse_json)(files.read(path))
