"""Runs the benchmarks named, or all of them, and prints a Markdown table."""

import runpy
import sys
from pathlib import Path

from harness import Result

HERE = Path(__file__).parent


def row(result: Result) -> str:
    compared = result.peer is not None
    peer = f"{result.peer:,.4g} {result.unit} ({result.peer_name})" if compared else ""
    bound = f"≤ {result.most:,g}" if result.most is not None else ""
    bound = f"≥ {result.least:,g}" if result.least is not None else bound
    ratio = f"{result.figure:.3g}" if compared else ""
    verdict = bound + ("" if result.met else " **missed**")
    return f"| {result.name} | {result.ours:,.4g} {result.unit} | {peer} | {ratio} | {verdict} |"


def main(names: list[str]) -> int:
    paths = [HERE / f"{name}.py" for name in names] or [
        path
        for path in sorted(HERE.glob("*.py"))
        if "\ndef measure(" in path.read_text(encoding="utf-8")
    ]
    print("| what | Bowshot | peer | ratio | target |\n|---|---|---|---|---|")
    missed = 0
    for path in paths:
        for result in runpy.run_path(str(path))["measure"]():
            print(row(result), flush=True)
            missed += not result.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
