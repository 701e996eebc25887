"""Timing, and the rows of the report."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

from csp_puzzles import Puzzle, dumps, load, loads

T = TypeVar("T")

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
COMMAND = [sys.executable, "-m", "csp_puzzles"]
GENRES = ("kuromasu", "usowan", "heyawake", "hitori")
FLAGSHIPS = GENRES[:2]
DECLARED = ("yajisan-kazusan", "kurochute", "ayeheya", "context", "smullyan")
WITH_GROUPS = ("aquapelago", "akichiwake", "one-room-one-door", "oasis")
PUBLISHED = (*GENRES, *DECLARED[:3])
LAST_RELEASE, ITS_COMMIT = "0.5.0", "0f8a99c"
ENGINES = ("sat", "cpsat")
ALL_CORES = os.sched_getaffinity(0)
SCRATCH = tempfile.TemporaryDirectory()


class Row(NamedTuple):
    """Our time beside another. The targets: `faster` for other ÷ ours, `within` for ours ÷ other, `under` in s."""

    work: str
    ours: float
    beside: str = ""
    other: float = 0
    faster: float | None = None
    within: float | None = None
    under: float | None = None
    note: str = ""

    def __str__(self) -> str:
        ratio = target = ""
        if self.within is not None:
            ratio = f"{self.ours / self.other:.2f}× the time"
            target = f"≤ {self.within:g}×: {'met' if self.ours / self.other <= self.within else 'MISSED'}"
        elif self.other:
            ratio = f"{self.other / self.ours:.2f}× as fast"
        if self.faster is not None:
            target = f"≥ {self.faster:.3g}×: {'met' if self.other / self.ours >= self.faster else 'MISSED'}"
        if self.under is not None:
            target = f"< {self.under:g} s: {'met' if self.ours < self.under else 'MISSED'}"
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


class Finished(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str

    @property
    def records(self) -> list[dict[str, Any]]:
        return list(map(json.loads, self.output.splitlines()))


def run(command: Sequence[object], cores: set[int] | None = None, status: int = 0) -> Finished:
    """Measure a whole process. A small parent of its own reads its peak memory, since a child starts with ours."""
    report = (
        "import json, os, resource, subprocess, sys, time;"
        f"os.sched_setaffinity(0, {cores or os.sched_getaffinity(0)}); start = time.monotonic();"
        "done = subprocess.run(sys.argv[1:], text=True, capture_output=True);"
        "wall, use = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(json.dumps([done.returncode, done.stderr, use.ru_utime + use.ru_stime, wall, use.ru_maxrss / 1024,"
        " done.stdout]))"
    )
    ended, errors, *rest = json.loads(subprocess.check_output([sys.executable, "-S", "-c", report, *map(str, command)]))
    expect(ended == status, f"{command} ended with {ended}: {errors}")
    return Finished(*rest)


def past_start_up(
    command: Sequence[object], job: Sequence[object], trifle: Sequence[object], status: int = 0
) -> Finished:
    """Measure a whole command, less the CPU time that it takes on a trivial input."""
    start_up = _start_up(tuple(map(str, [*command, *trifle])))
    finished = run([*command, *job], status=status)
    return finished._replace(cpu=finished.cpu - start_up)


@cache
def _start_up(command: tuple[str, ...]) -> float:
    return median(run(command).cpu for _ in range(5))


@cache
def _trifle() -> Path:
    return saved([Puzzle("kuromasu", ((3, None), (None, 3)))])


def on_puzzles(command: Sequence[object], puzzles: Sequence[Puzzle], status: int = 0) -> Finished:
    return past_start_up(command, [saved(puzzles)], [_trifle()], status)


def ours(name: str, engine: str, *options: object) -> list[object]:
    """Return the command line for one of our commands. It is held to one core, so it starts no workers."""
    return [*COMMAND, name, "--engine", engine, "--format=json", *options]


def released(command: Sequence[object]) -> list[object]:
    """Return one of our command lines as the last release ran it, taken from this repository's history."""
    return [*_released_python(), *command[1:]]


@cache
def _released_python() -> list[object]:
    folder = Path(SCRATCH.name, LAST_RELEASE)
    folder.mkdir()
    files = subprocess.check_output(["git", "archive", ITS_COMMIT, "csp_puzzles"], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
    older: list[object] = ["env", f"PYTHONPATH={folder}", sys.executable, "-P"]
    expect(LAST_RELEASE in run([*older, *COMMAND[1:], "--version"]).output, f"version {LAST_RELEASE}")
    return older


def saved(puzzles: Iterable[Puzzle]) -> Path:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=SCRATCH.name, suffix=".jsonl", delete=False) as file:
        file.writelines(f"{dumps(each)}\n" for each in puzzles)
    return Path(file.name)


def generated(
    genre: str, size: int, count: int, engine: str, *options: object, by_release: bool = False
) -> tuple[float, list[Puzzle]]:
    """Return the mean time to generate a puzzle, with its final proof, and the puzzles."""
    job = [genre, "--size", size, "--count", count, *options]
    command = ours("generate", engine, "--code=trial")
    done = past_start_up(released(command) if by_release else command, job, ["kuromasu", "--size=4", "--clues=34"])
    expect(len(puzzles := list(loads(done.output))) == count, f"{count} puzzles")
    return done.cpu / count, puzzles


SLOWDOWN_ALLOWED = 1.2
"""The slowdown from the last release, a fifth, that is allowed for work with no target of its own."""


def beside_release(
    work: str, genre: str, size: int, count: int, engine: str, *options: object
) -> tuple[Row, list[Puzzle]]:
    """Return the time for one puzzle beside that of the last release, and our puzzles."""
    seconds, puzzles = generated(genre, size, count, engine, *options)
    before = generated(genre, size, count, engine, *options, by_release=True)[0]
    return Row(work, seconds, LAST_RELEASE, before, within=SLOWDOWN_ALLOWED), puzzles


def published(*genres: str) -> list[Puzzle]:
    if not CORPUS.is_dir():
        sys.exit(f"this part needs the published puzzles in {CORPUS}")
    return [puzzle for genre in genres for puzzle in load(CORPUS / f"{genre}.jsonl")]
