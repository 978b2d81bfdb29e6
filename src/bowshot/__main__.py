"""The `bowshot` command, and `python -m bowshot`."""

import gc
import os
import sys


def main() -> None:
    # Starting makes many objects and no garbage, and looking for some slows a short command.
    gc.set_threshold(100_000)
    # So does Pydantic's search of every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
    from bowshot.cli.main import run
    from bowshot.cli.output import prepare_streams

    prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
