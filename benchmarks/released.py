"""Runs a workload in this checkout and in the released commit, by turns, so that both meet the same machine.

It needs git, and a clone that holds that commit.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASED = "9d9a1f2"
CHECKOUT = Path(__file__).resolve().parents[1]


class Runner:
    """A process that has staged one of `workloads`, and plays it once each time that it is asked."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.seconds: list[float] = []
        self.queries: list[int] = []

    def play(self) -> None:
        assert self._process.stdout
        print(file=self._process.stdin, flush=True)
        seconds, queries = json.loads(self._process.stdout.readline())
        self.seconds.append(seconds)
        self.queries.append(queries)

    def __str__(self) -> str:
        return f"{statistics.mean(self.seconds) * 1e3:.1f} ms, {statistics.mean(self.queries):.1f} queries"


@contextmanager
def running(workload: str, size: int, tree: Path = CHECKOUT) -> Iterator[Runner]:
    command = [sys.executable, "-P", str(CHECKOUT / "benchmarks" / "workloads.py"), workload, str(size)]
    env = os.environ | {"PYTHONPATH": str(tree)}
    with subprocess.Popen(
        command, cwd=tree, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield Runner(process)


@contextmanager
def released_tree() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", RELEASED], cwd=CHECKOUT, stdout=subprocess.PIPE, check=True)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "tools.build_hook"], cwd=folder, check=True)
        yield Path(folder)


def time_ratio(first: Runner, second: Runner, laps: int, turns: int = 1) -> float:
    """The first one's processor time over the second's: the median of so many laps, of so many turns each."""
    for runner in (first, second):  # Once for nothing: it fills the caches, and waits for the staging.
        runner.play()
        runner.seconds, runner.queries = [], []
    ratios = []
    for _ in range(laps):
        for _ in range(turns):
            first.play()
            second.play()
        ratios.append(sum(first.seconds[-turns:]) / sum(second.seconds[-turns:]))
    return statistics.median(ratios)
