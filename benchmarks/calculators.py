"""A cold command, a fall's odds, and a batch's rate and memory."""

import compileall
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import icepool
from harness import Result, best_ms

import bowshot
from bowshot.core import formula, rolls
from bowshot.service import reply

BOWSHOT = [sys.executable, "-m", "bowshot"]
LIBRARIES = "import babel.numbers, click, rich.console; from pydantic import BaseModel"
COMMANDS = (
    "gurps throw --st 12 --weight 60kg --distance 2m",
    "rifts shot --weapon railgun --range 4000ft --distance 3miles",
    "dnd4e fall --height 40ft --surface water",
)
BATCH = 10_000
# A child's peak starts from its parent's size, so a small parent starts it.
PEAK_KB = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure() -> list[Result]:
    return [*cold_commands(), fall_odds(), *batch("throws", throw), *batch("shots", shot)]


def cold_commands() -> list[Result]:
    def start(*command: str) -> Callable[[], object]:
        return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    compileall.compile_dir(Path(bowshot.__file__).parent, quiet=1)  # As installing does.
    jobs = [start(*BOWSHOT, *line.split()) for line in COMMANDS]
    bare, *ours = best_ms(start(sys.executable, "-c", LIBRARIES), *jobs, rounds=15)
    return [
        Result(f"Cold `{line.partition(' --')[0]}`", ms, "ms", bare, "bare imports", most=1.5)
        for line, ms in zip(COMMANDS, ours, strict=True)
    ]


def fall_odds() -> Result:
    def ruling() -> None:
        for cache in (formula.ways_to_roll, rolls.odds, rolls.spread, reply._distribution):
            cache.cache_clear()
        assert bowshot.dnd4e.fall(height="500 ft").answer.dice == "50d10"

    # icepool keeps its sums on the die, so a new die starts with none.
    ours, peer = best_ms(ruling, lambda: 50 @ icepool.Die(range(1, 11)), rounds=15)
    return Result("A whole 50d10 fall ruling, uncached", ours, "ms", peer, "icepool", most=0.1)


def throw(pick: random.Random) -> dict[str, object]:
    return {
        "ask": "gurps.throw",
        "st": pick.randint(8, 30),
        "dx": pick.randint(8, 16),
        "weight": f"{pick.randint(1, 800) / 10} kg",
        "distance": f"{pick.randint(1, 30)} m",
    }


def shot(pick: random.Random) -> dict[str, object]:
    return {
        "ask": "rifts.shot",
        "weapon": pick.choice(["railgun", "laser", "plasma", "missile"]),
        "range": f"{pick.randint(8, 60) * 100} ft",
        "distance": f"{pick.randint(100, 9000)} ft",
        "environment": pick.choice(["air", "space", "water"]),
        "damage": pick.choice(["3D6 M.D.", "1D4x10 M.D.", "6D6 M.D.", "2D4x10+20 M.D."]),
    }


def batch(name: str, make: Callable[[random.Random], dict[str, object]]) -> list[Result]:
    _, few_mb = run_batch(make, BATCH)
    seconds, many_mb = run_batch(make, 10 * BATCH)
    return [
        Result(f"A batch of {10 * BATCH:,} {name}", 10 * BATCH / seconds, "a second", least=2000),
        Result("Its peak memory", many_mb, "MB", few_mb, "a tenth as many", most=1.1),
    ]


def run_batch(
    make: Callable[[random.Random], dict[str, object]], count: int
) -> tuple[float, float]:
    """Seconds, start-up included, and peak megabytes."""
    pick = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        questions = Path(folder, "questions.jsonl")
        with questions.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(make(pick)) + "\n" for _ in range(count))
        start = time.perf_counter()
        peak = subprocess.check_output(
            [sys.executable, "-c", PEAK_KB, *BOWSHOT, "batch", questions]
        )
    return time.perf_counter() - start, int(peak) / 1024
