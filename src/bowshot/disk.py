"""The user's own files, for the library and the command line. The server never opens a path."""

import os
import stat

from bowshot.core.errors import InputError, excerpt
from bowshot.core.names import nearest
from bowshot.service.files import LARGEST_FILE_MB, MB


class Disk:
    def stamp(self, path: str) -> tuple[str, int, int] | None:
        try:
            status = os.stat(os.path.expanduser(path))
        except (OSError, ValueError):
            return None
        return os.path.abspath(path), status.st_size, status.st_mtime_ns

    def read(self, path: str, most_mb: int = LARGEST_FILE_MB) -> bytes:
        too_large = InputError("core.error.file_too_large", path=excerpt(path), most=most_mb)
        try:
            status = os.stat(os.path.expanduser(path))
            if status.st_size > most_mb * MB:
                raise too_large
            with open(os.path.expanduser(path), "rb") as file:
                # A pipe or a device states no size.
                data = file.read(-1 if stat.S_ISREG(status.st_mode) else most_mb * MB + 1)
        except FileNotFoundError:
            raise InputError(
                "core.error.file_not_found", path=excerpt(path), hint=_nearest_file(path)
            ) from None
        except InputError:
            raise
        except (OSError, ValueError):
            raise InputError("core.error.not_a_file", path=excerpt(path)) from None
        if len(data) > most_mb * MB:
            raise too_large
        return data

    def write(self, path: str, content: str | bytes, *, replace: bool = True) -> None:
        data = content.encode("utf-8") if isinstance(content, str) else content
        try:
            with open(os.path.expanduser(path), "wb" if replace else "xb") as file:
                file.write(data)
        except FileExistsError:
            raise InputError("core.error.file_exists", path=excerpt(path)) from None
        except (OSError, ValueError):
            raise InputError("core.error.cannot_write", path=excerpt(path)) from None


def _nearest_file(path: str) -> object:
    folder, name = os.path.split(path)
    try:
        return nearest(name, os.listdir(folder or os.curdir)[:2_000])
    except OSError:
        return ""


DISK = Disk()
