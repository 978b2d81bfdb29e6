"""Runs every check, after installing what they need. With arguments, runs only pytest."""

import os
import shutil
import subprocess
import sys

from environment import PROGRAMS, ROOT, fingerprint, python_with_bowshot

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def main(pytest_arguments: list[str]) -> int:
    python = python_with_bowshot(tools=True)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    install_programs()
    npx = install_node_packages()
    checks = {
        "ruff": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(PROGRAMS / "lint-imports"), "--no-cache"],
    }
    if npx:
        checks["tsc"] = [npx, "--no", "--", "tsc"]
        checks["tsc for the static site"] = [npx, "--no", "--", "tsc", "--project", "site"]
        checks["Biome"] = [npx, "--no", "--", "biome", "ci"]
    elif os.environ.get("CI"):
        sys.exit("Node is not installed, and CI may skip nothing.")
    else:
        print("Node is not installed: tsc and Biome are skipped.")
    if pytest_arguments:
        checks.clear()
    checks["pytest"] = [
        python,
        "-m",
        "pytest",
        *(pytest_arguments or ["-q", "-n", "auto", "--dist", "worksteal"]),
    ]
    failed = [name for name, command in checks.items() if not passes(name, command)]
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def passes(name: str, command: list[str]) -> bool:
    print(f"== {name}", flush=True)
    return subprocess.call(command, cwd=ROOT) == 0


def install_programs() -> None:
    """Chromium and Node, where Debian's packages can be had without asking for a password."""
    wanted = [] if any(map(shutil.which, BROWSERS)) else ["chromium", "fonts-noto-cjk"]
    wanted += [] if shutil.which("npm") else ["nodejs", "npm"]
    if wanted and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-qq", "--yes", *wanted], env=quietly)


def install_node_packages() -> str | None:
    npm = shutil.which("npm")
    stamp, wanted = ROOT / "node_modules" / ".installed", fingerprint(ROOT / "package-lock.json")
    if npm and not (stamp.exists() and stamp.read_text(encoding="ascii") == wanted):
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT):
            return None
        stamp.write_text(wanted, encoding="ascii")
    return shutil.which("npx")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
