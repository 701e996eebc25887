"""Timing, and the rows of the report."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
COMMAND = [sys.executable, "-m", "csp_puzzles"]
ENGINES = ("sat", "cpsat")
ALL_CORES = os.sched_getaffinity(0)


class Row(NamedTuple):
    """Our time beside another. `faster` and `within` are targets: for other ÷ ours, and for ours ÷ other."""

    work: str
    ours: float
    beside: str = ""
    other: float = 0
    faster: float | None = None
    within: float | None = None
    note: str = ""

    def __str__(self) -> str:
        ratio = target = ""
        if self.within is not None:
            ratio = f"{self.ours / self.other:.2f}× the time"
            target = f"≤ {self.within:g}×: {'met' if self.ours / self.other <= self.within else 'MISSED'}"
        elif self.other:
            ratio = f"{self.other / self.ours:.2f}× as fast"
        if self.faster is not None:
            target = f"≥ {self.faster:g}×: {'met' if self.other / self.ours >= self.faster else 'MISSED'}"
        other = f"{self.beside}, {duration(self.other)}" if self.other else ""
        work = self.work + (f" ({self.note})" if self.note else "")
        return f"| {work} | {duration(self.ours)} | {other} | {ratio} | {target} |"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def expect(condition: bool, what: str) -> None:
    if not condition:
        sys.exit(f"wrong output: {what}")


def cpu_time(work: Callable[[], T]) -> tuple[float, T]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def mean_time(work: Callable[[T], object], items: Iterable[T]) -> float:
    return mean(cpu_time(lambda: work(item))[0] for item in items)  # noqa: B023


class Finished(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


def run(command: Sequence[object], cores: set[int] | None = None) -> Finished:
    """A whole process. Its peak memory is read by a small parent of its own, since a child starts with ours."""
    report = (
        "import json, os, resource, subprocess, sys, time;"
        f"os.sched_setaffinity(0, {cores or os.sched_getaffinity(0)}); start = time.monotonic();"
        "output = subprocess.run(sys.argv[1:], check=True, text=True, stdout=subprocess.PIPE).stdout;"
        "wall, use = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(json.dumps([use.ru_utime + use.ru_stime, wall, use.ru_maxrss / 1024, output]))"
    )
    return Finished(*json.loads(subprocess.check_output([sys.executable, "-S", "-c", report, *map(str, command)])))


def corpus() -> list[dict[str, Any]]:
    paths = [CORPUS / "kuromasu.jsonl", CORPUS / "usowan.jsonl"]
    if not all(path.exists() for path in paths):
        sys.exit(f"this part needs the published puzzles in {CORPUS}")
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
