"""Generation by difficulty and by share, beside the last release and Simon Tatham's generators."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import mean, median
from typing import Any

from bench.measure import (
    FLAGSHIPS,
    Row,
    beside_release,
    cpu_time,
    duration,
    generated,
    run,
)
from csp_puzzles import UndecidedError, generate, loads

_TIMEOUT = 30
_TOP_TENTHS = [
    ("kuromasu", 2, "wall", 4),
    ("kuromasu", 3, "trial", 7),
    ("usowan", 3, "trial", 4),
    ("hitori", 3, "pair", 2),
]


def difficulties() -> Iterator[Row]:
    for difficulty, (size, count) in product(("easy", "medium", "hard"), ((7, 200), (10, 120), (14, 60), (30, 20))):
        yield _of_difficulty("kuromasu", size, count, difficulty)._replace(within=1.33)
    for size, count in (14, 60), (30, 10):
        yield _of_difficulty("kuromasu", size, count, "minimal")
        for difficulty in "easy", "medium", "hard", "minimal":
            yield _of_difficulty("usowan", size, count, difficulty)


def _of_difficulty(genre: str, size: int, count: int, difficulty: str) -> Row:
    work = f"{difficulty} {genre.title()} {size}×{size}"
    return beside_release(work, genre, size, count, "cpsat", "--difficulty", difficulty)[0]


def techniques() -> Iterator[Row]:
    """Time generation with required techniques, at the count in the top tenth of plain puzzles, and twice that."""
    for genre, level, name, usual in _TOP_TENTHS:
        for count, codes, target in (usual, 20, 1), (2 * usual, 5, 10):
            settings = {"level": level, "technique": {name: count}}
            results = [cpu_time(partial(_is_made, genre, 10, code, settings)) for code in range(codes)]
            times = [time for time, _ in results]
            note = f"{sum(made for _, made in results)} of {codes} made; slowest {duration(max(times))}"
            work = f"{genre.title()} 10×10, level {level}, `--technique {name}={count}`"
            yield Row(work, mean(times), under=target, note=note)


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
    """Return the mean time for one of Tatham's puzzles, and the percentage of cells that are numbered."""
    program = shutil.which(name) or shutil.which(name, path="/usr/games") or sys.exit("this part needs sgt-puzzles")
    done = run([program, "--generate", count, f"{settings}#1"])
    return done.cpu / count, 100 * sum(len(each.clues) / each.board.size for each in loads(done.output)) / count


def tatham() -> Iterator[Row]:
    for size, count in (7, 400), (10, 200), (14, 100), (20, 40), (30, 20), (50, 5):
        other, their_share = _tathams("sgt-range", count, f"{size}x{size}")
        time, puzzles = generated("kuromasu", size, count, "sat", "--symmetric", "--logic=direct")
        note = f"{100 * sum(len(each.clues) for each in puzzles) / count / size**2:.0f}% numbered"
        work = f"symmetric Kuromasu {size}×{size} `--logic direct`, `sat`"
        yield Row(work, time, f"sgt-range ({their_share:.0f}% numbered)", other, faster=2, note=note)
    other, _ = _tathams("sgt-singles", 40, "25x25dk")
    yield Row(
        "Hitori 25×25 `--level 2`, `sat`", generated("hitori", 25, 40, "sat", "--level=2")[0], "sgt-singles", other, 2
    )


def _is_made(genre: str, size: int, code: int, settings: dict[str, Any]) -> bool:
    try:
        return bool(generate(genre, size, code=f"trial-{code}", **settings))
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
        limited = settings | {"timeout": _TIMEOUT}
        results = [cpu_time(partial(_is_made, genre, size, code, limited)) for code in range(count)]
        times = [time for time, made in results if made]
        work = f"{genre.title()} {size}×{size} `{' '.join(f'--{key} {value}' for key, value in settings.items())}`"
        note = f"{len(times)} of {count} made in {_TIMEOUT} s; their median; slowest {duration(max(times or [0]))}"
        yield Row(work, median(times or [float("nan")]), note=note)
