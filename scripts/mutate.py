"""Mutation testing: makes one small change at a time, and lists those that no test notices.

    python scripts/mutate.py src/bowshot/games/rifts -- tests/rifts
    python scripts/mutate.py src/bowshot/games/dnd4e/rules.toml --only "fall|water" -- tests/dnd4e

The tests are collected once. Each change is made in the memory of a forked process, which runs
only the tests that reach the changed line. No file is written. It needs `fork`, so not Windows.
"""

import argparse
import gc
import os
import re
import signal
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import Phase, settings

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

from mutants import Mutant, Unusable, empty_the_caches, mutants_of

SURVIVED, KILLED, UNUSABLE = range(3)


class Trial:
    """A pytest plugin that runs the tests once as they are, and then once for each mutant."""

    def __init__(self, files: list[Path], options: argparse.Namespace) -> None:
        self.files, self.options = files, options
        self.reaching: dict[tuple[str, int], set[pytest.Item]] = defaultdict(set)
        self.seconds: dict[pytest.Item, float] = {}
        self.killers: list[pytest.Item] = []
        self.forked = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        settings.register_profile("unshrunk", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if self.forked and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(KILLED)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for item, following in zip(session.items, [*session.items[1:], None], strict=True):
            self.trace(item, following)
        if session.testsfailed:
            return True
        for test, seconds in self.seconds.items():
            if seconds > self.options.slowest:
                print(f"\nleft out as slow: {test.nodeid}", end="")
        wanted = re.compile(self.options.only)
        mutants = [m for file in self.files for m in mutants_of(file) if wanted.search(m.name)]
        gc.freeze()
        verdicts: dict[str, Counter[int]] = defaultdict(Counter)
        for mutant in mutants[:: self.options.every]:
            verdict = self.judge(mutant)
            verdicts[mutant.file.suffix][verdict] += 1
            if verdict == SURVIVED:
                print(f"\nsurvived {mutant.name}", end="", flush=True)
        for kind, count in verdicts.items():
            print(f"\n{kind}: {count[KILLED]} of {count[KILLED] + count[SURVIVED]} killed", end="")
        return True

    def trace(self, item: pytest.Item, following: pytest.Item | None) -> None:
        """Runs a test unchanged, to learn its time and the lines that it reaches."""
        watched = {str(file) for file in self.files}

        def on_line(frame, event, arg):
            if frame.f_code.co_filename not in watched:
                return None
            self.reaching[frame.f_code.co_filename, frame.f_lineno].add(item)
            return on_line

        empty_the_caches()
        start = time.process_time()
        sys.settrace(on_line)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        sys.settrace(None)
        self.seconds[item] = time.process_time() - start

    def tests_for(self, mutant: Mutant) -> list[pytest.Item]:
        """Those that killed the last mutants come first, and then the quickest."""
        if mutant.lines:
            tests = set().union(*(self.reaching[str(mutant.file), line] for line in mutant.lines))
        else:
            tests = set(self.seconds)
        lately = [test for test in dict.fromkeys(reversed(self.killers)) if test in tests][:10]
        rest = sorted(tests.difference(lately), key=self.seconds.__getitem__)
        return [test for test in lately + rest if self.seconds[test] <= self.options.slowest]

    def judge(self, mutant: Mutant) -> int:
        tests = self.tests_for(mutant)
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                os._exit(self.run(mutant, tests, writing))
            finally:
                os._exit(KILLED)
        os.close(writing)
        with open(reading, "rb") as pipe:
            started = len(pipe.read())
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status in (SURVIVED, UNUSABLE):
            return status
        if not started:
            raise RuntimeError(f"{mutant.name} could not be made")
        self.killers.append(tests[started - 1])
        return KILLED

    def run(self, mutant: Mutant, tests: list[pytest.Item], progress: int) -> int:
        self.forked = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        try:
            mutant.apply()
        except Unusable:
            return UNUSABLE
        empty_the_caches()
        for test, following in zip(tests, [*tests[1:], None], strict=False):
            os.write(progress, b".")
            # A mutant that loops for ever counts as noticed.
            signal.setitimer(signal.ITIMER_PROF, 1 + 3 * self.seconds[test])
            test.ihook.pytest_runtest_protocol(item=test, nextitem=following)
        return SURVIVED


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, help="modules, rules.toml, or their folder")
    parser.add_argument("--only", default="", help="a pattern that a mutant's name must hold")
    parser.add_argument("--every", type=int, default=1, help="try one mutant in so many")
    parser.add_argument("--slowest", type=float, default=60, help="skip tests over these seconds")
    ours = sys.argv[1 : sys.argv.index("--")] if "--" in sys.argv else sys.argv[1:]
    options = parser.parse_args(ours)
    files = [
        file.resolve()
        for path in options.paths
        for file in (sorted([*path.rglob("*.py"), *path.glob("*.toml")]) or [path])
    ]
    quiet = ["-qq", "--capture=no", "--assert=plain", "-p", "no:cacheprovider"]
    return pytest.main([*quiet, *sys.argv[len(ours) + 2 :]], plugins=[Trial(files, options)])


if __name__ == "__main__":
    sys.exit(main())
