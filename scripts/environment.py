"""Makes the checkout's own virtual environment, `.venv`, and keeps it up to date."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "requirements-dev.txt"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def python_with_bowshot(*, tools: bool = False) -> str:
    """The environment's Python. With `tools`, it also has what the checks need."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything else can say so)
        sys.exit("Bowshot needs Python 3.11 or newer: see https://www.python.org/downloads/")
    python = str(PROGRAMS / "python")
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install += ["--editable", str(ROOT), "--requirement" if tools else "--constraint", str(PINS)]
    stamp = VENV / ("installed-tools" if tools else "installed")
    wanted = fingerprint(ROOT / "pyproject.toml", PINS)
    if stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return python
    print("Installing into .venv, which takes a minute the first time...", file=sys.stderr)
    try:
        if not any(PROGRAMS.glob("pip*")):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        subprocess.run(install, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        subprocess.run([python, "-m", "compileall", "-q", str(ROOT / "src")], stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("That failed. It needs a network, and on Debian or Ubuntu python3-venv.")
    for done in {stamp, VENV / "installed"}:
        done.write_text(wanted, encoding="ascii")
    return python


def fingerprint(*paths: Path) -> str:
    """Changes when one of the files does, or when the checkout moves."""
    return hashlib.sha256(b"".join(os.fsencode(p) + p.read_bytes() for p in paths)).hexdigest()
