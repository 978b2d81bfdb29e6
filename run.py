"""Runs Bowshot from a checkout: `python run.py serve`. The first run installs what it needs."""

import subprocess
import sys

from scripts.environment import python_with_bowshot

if __name__ == "__main__":
    try:
        sys.exit(subprocess.call([python_with_bowshot(), "-m", "bowshot", *sys.argv[1:]]))
    except KeyboardInterrupt:
        sys.exit(130)
