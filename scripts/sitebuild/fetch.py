"""Fetches Pyodide and the wheels at their pinned versions, through npm and pip."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    found = shutil.which(program)
    if found is None:
        sys.exit(f"Building the site needs {program}, which is not on the PATH.")
    done = subprocess.run(
        [found, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        sys.exit(f"{Path(program).name} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def fetch_pyodide(folder: Path) -> None:
    pins = json.loads((REPOSITORY / "package.json").read_text("utf-8"))["devDependencies"]
    folder.mkdir()
    run("npm", "pack", "--prefer-offline", f"pyodide@{pins['pyodide']}", folder=folder)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        for name in _RUNTIME_FILES:
            member = package.extractfile(f"package/{name}")
            if member is None:
                sys.exit(f"Pyodide's package has no {name}.")
            (folder / name).write_bytes(member.read())


def fetch_wheels(runtime: Path, folder: Path) -> None:
    """Unpacks into `folder` the wheels made for the Pyodide in `runtime`."""
    made_for = json.loads((runtime / "pyodide-lock.json").read_text("utf-8"))["info"]
    downloads = folder.with_name("wheels")
    run(
        sys.executable,
        *("-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", downloads),
        *("--platform", f"pyemscripten_{made_for['abi_version']}_wasm32"),
        *("--python-version", made_for["python"], "--implementation", "cp"),
        *("--requirement", REPOSITORY / "site" / "requirements.txt"),
    )
    for wheel in downloads.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
