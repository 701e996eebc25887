"""Generation by difficulty and by share, beside the last release and Simon Tatham's generators."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import median
from typing import Any

from bench.measure import (
    FLAGSHIPS,
    SLOWDOWN_ALLOWED,
    Row,
    beside_release,
    cpu_time,
    duration,
    generated,
    run,
)
from csp_puzzles import UndecidedError, generate, loads

_PATIENCE = 30


def difficulties() -> Iterator[Row]:
    for genre, difficulty in product(FLAGSHIPS, ("easy", "medium", "hard", "minimal")):
        for size, count, target in (14, 30, 1), (30, 10, 3):
            seconds = generated(genre, size, count, "cpsat", "--difficulty", difficulty)[0]
            yield Row(f"{difficulty} {genre.title()} {size}×{size}", seconds, under=target)


def shares() -> Iterator[Row]:
    requests = [
        *[("kuromasu", size, count, "--clues=25") for size, count in ((14, 200), (32, 40), (100, 4))],
        ("usowan", 14, 100, "--clues=57"),
        *[("kuromasu", size, count, "--difficulty=minimal") for size, count in ((10, 200), (20, 40))],
        *[("usowan", size, count, "--difficulty=minimal") for size, count in ((8, 200), (16, 60), (50, 6))],
        *[(genre, 10, 100, f"--logic={logic}") for genre in FLAGSHIPS for logic in ("direct", "lookahead")],
    ]
    for genre, size, count, option in requests:
        yield beside_release(f"{genre.title()} {size}×{size} `{option}`", genre, size, count, "cpsat", option)[0]


def _tathams(name: str, count: int, settings: str) -> tuple[float, float]:
    """The mean time for one, and the percentage of cells that are numbered."""
    program = shutil.which(name) or shutil.which(name, path="/usr/games") or sys.exit("this part needs sgt-puzzles")
    done = run([program, "--generate", count, f"{settings}#1"])
    return done.cpu / count, 100 * sum(len(each.clues) / each.board.size for each in loads(done.output)) / count


def tatham() -> Iterator[Row]:
    for size, count, target in (
        (20, 40, 1.3 / SLOWDOWN_ALLOWED),
        (30, 20, 3.3 / SLOWDOWN_ALLOWED),
        (50, 5, 12.5 / SLOWDOWN_ALLOWED),
    ):
        other, their_share = _tathams("sgt-range", count, f"{size}x{size}")
        time, puzzles = generated("kuromasu", size, count, "sat", "--symmetric", "--logic=direct")
        note = f"{100 * sum(len(each.clues) for each in puzzles) / count / size**2:.0f}% numbered"
        work = f"symmetric Kuromasu {size}×{size} `--logic direct`, `sat`"
        yield Row(work, time, f"sgt-range ({their_share:.0f}% numbered)", other, target, note=note)
    other, _ = _tathams("sgt-singles", 40, "25x25dk")
    yield Row(
        "Hitori 25×25 `--level 2`, `sat`", generated("hitori", 25, 40, "sat", "--level=2")[0], "sgt-singles", other, 1
    )


def _is_made_in_time(genre: str, size: int, code: int, settings: dict[str, Any]) -> bool:
    try:
        return bool(generate(genre, size, code=str(code), timeout=_PATIENCE, **settings))
    except UndecidedError:
        return False


def limits() -> Iterator[Row]:
    cases: list[tuple[str, int, int, dict[str, Any]]] = [
        *[("kuromasu", size, 9, {"difficulty": "minimal"}) for size in (20, 30, 40, 45, 50)],
        ("kuromasu", 100, 3, {"clues": 15}),
        ("usowan", 100, 1, {"difficulty": "minimal"}),
        *[("kuromasu", size, 3, {"logic": "lookahead"}) for size in (20, 30)],
        ("usowan", 40, 1, {"logic": "lookahead"}),
    ]
    for genre, size, count, settings in cases:
        results = [cpu_time(partial(_is_made_in_time, genre, size, code, settings)) for code in range(count)]
        times = [time for time, made in results if made]
        work = f"{genre.title()} {size}×{size} `{' '.join(f'--{key} {value}' for key, value in settings.items())}`"
        note = f"{len(times)} of {count} made in {_PATIENCE} s; their median; slowest {duration(max(times or [0]))}"
        yield Row(work, median(times or [float("nan")]), note=note)
