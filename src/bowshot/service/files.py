"""How the service reaches a user's files, where its caller lets it."""

from collections.abc import Hashable
from typing import Protocol

MB = 1024 * 1024
LARGEST_FILE_MB = 250


class Files(Protocol):
    def stamp(self, path: str) -> Hashable | None:
        """A value that changes whenever the file does, or None if there is no such file."""

    def read(self, path: str, most_mb: int = LARGEST_FILE_MB) -> bytes: ...
