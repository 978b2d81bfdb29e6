"""Importing a 100 MB map, beside `json.load` on the same file."""

import base64
import json
import random
import struct
import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from harness import Result, best_ms

from bowshot import files

SIDE = 100
WALLS = 2_000
MEGABYTES = 100


def large_map() -> bytes:
    """Runs of off-grid walls that end near one another, and a picture that is most of the file."""
    chance = random.Random(1)
    lines = []
    for _ in range(WALLS // 10):
        x, y = chance.uniform(0, SIDE), chance.uniform(0, SIDE)
        line = []
        for _ in range(11):
            line.append({"x": x, "y": y})
            x, y = x + chance.uniform(-2, 2), y + chance.uniform(-2, 2)
        lines.append(line)
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 10_000, 10_000)
    picture = header + chance.randbytes(2**20 * 3 // 4) * MEGABYTES
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": SIDE, "y": SIDE}}
    image = base64.b64encode(picture).decode()
    return json.dumps({"resolution": resolution, "line_of_sight": lines, "image": image}).encode()


def peak_mb(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def measure() -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.dd2vtt"
        path.write_bytes(large_map())

        def ours() -> object:
            return files.read(path)

        def peer() -> object:
            with path.open(encoding="utf-8") as file:
                return json.load(file)

        our_ms, peer_ms = best_ms(ours, peer, rounds=5)
        name = f"Import a {MEGABYTES} MB map with {WALLS:,} walls"
        return [
            Result(f"{name}: time", our_ms, "ms", peer_ms, "json.load", most=5),
            Result(f"{name}: peak memory", peak_mb(ours), "MB", peak_mb(peer), "json.load", most=3),
        ]
