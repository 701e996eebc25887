"""Generation, beside the plain loop, Simon Tatham's generator, and our own smaller boards."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

from bench.measure import COMMAND, ENGINES, Row, cpu_time, duration, expect, generated, mean_time, run
from csp_puzzles import UndecidedError, generate, loads
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.by_share import draw_full_board
from csp_puzzles.making.request import Settings
from csp_puzzles.solving.cut_loop import cut_loop_for

_PATIENCE = 30


def seconds(genre: str, size: int, count: int, engine: str, *options: object) -> float:
    return generated(genre, size, count, engine, *options)[0]


def _plain_loop(code: int) -> None:
    settings, deadline = Settings.of("kuromasu", 14, "hard"), Deadline()
    drawn = draw_full_board(settings, Rng(code, "kuromasu", 14, 14, "hard", None, 0), deadline)
    assert drawn
    puzzle, answer, order = drawn
    for unit in order:
        if len(puzzle.clues) > settings.target:
            search = cut_loop_for(puzzle.without(unit), deadline, engine="cpsat")
            search.model.block(answer)
            puzzle = puzzle.without(unit) if search.answer() is None else puzzle
    expect(puzzle == generate("kuromasu", 14, difficulty="hard", code=str(code)).bare(), "the plain loop's puzzle")


def everyday() -> Iterator[Row]:
    fast = seconds("kuromasu", 14, 40, "cpsat", "--difficulty=hard")
    yield Row("hard Kuromasu 14×14, `cpsat`", fast, "the plain loop", mean_time(_plain_loop, range(10)) - fast, 20)
    for size in 8, 20:
        yield Row(f"minimal Usowan {size}×{size}, `cpsat`", seconds("usowan", size, 40, "cpsat"))
    for genre in "kuromasu", "usowan":
        for logic in "direct", "lookahead":
            work = f"{genre.title()} 10×10 `--logic {logic}`, `cpsat`"
            yield Row(work, seconds(genre, 10, 40, "cpsat", "--logic", logic))


def _tathams(name: str, count: int, settings: str) -> tuple[float, float]:
    """The mean time for one, and the percentage of cells that are numbered."""
    program = shutil.which(name) or shutil.which(name, path="/usr/games") or sys.exit("this part needs sgt-puzzles")
    done = run([program, "--generate", count, f"{settings}#1"])
    return done.cpu / count, 100 * sum(len(each.clues) / each.board.size for each in loads(done.output)) / count


def tatham() -> Iterator[Row]:
    for size, count, target in (20, 40, 1), (30, 20, 3), (50, 5, 10):
        other, their_share = _tathams("sgt-range", count, f"{size}x{size}")
        time, puzzles = generated("kuromasu", size, count, "sat", "--symmetric", "--logic=direct")
        note = f"{100 * sum(len(each.clues) for each in puzzles) / count / size**2:.0f}% numbered"
        work = f"symmetric Kuromasu {size}×{size} `--logic direct`, `sat`"
        yield Row(work, time, f"sgt-range ({their_share:.0f}% numbered)", other, target, note=note)
    other, _ = _tathams("sgt-singles", 40, "25x25dk")
    yield Row("Hitori 25×25 `--level 2`, `sat`", seconds("hitori", 25, 40, "sat", "--level=2"), "sgt-singles", other, 1)


def scaling() -> Iterator[Row]:
    for engine in ENGINES:
        small, large = (seconds("kuromasu", size, 8, engine, "--difficulty=hard") for size in (32, 100))
        peak = run(
            [*COMMAND, "generate", "kuromasu", "--size=100", "--difficulty=hard", "--code=0", "--engine", engine]
        )
        note = f"{peak.megabytes:.0f} MB"
        yield Row(f"hard Kuromasu 100×100, `{engine}`", large, "32×32", small, within=25, note=note)
        small, large = (seconds("usowan", size, count, engine) for size, count in ((16, 30), (50, 8)))
        yield Row(f"minimal Usowan 50×50, `{engine}`", large, "16×16", small, within=40)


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
