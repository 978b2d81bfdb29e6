"""The ways in which saved work can refuse a request that is itself well formed."""

from bowshot.core.errors import InputError


class NotFoundError(InputError):
    """Nothing is saved under that id."""


class StaleError(InputError):
    """Another device wrote first. `current` is what is saved now."""

    def __init__(self, revision: int, current: object) -> None:
        super().__init__("store.error.stale_revision", revision=revision)
        self.current = current


class StorageError(InputError):
    """The database cannot be read or written. What it held before is unharmed."""
