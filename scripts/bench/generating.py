"""Generation, beside the plain loop, Simon Tatham's generator, and our own smaller boards."""

import shutil
import sys
from collections.abc import Iterator
from statistics import median
from typing import Any

from bench.measure import COMMAND, ENGINES, Row, cpu_time, expect, mean_time, run
from csp_puzzles import UndecidedError, generate, loads
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.making.full_board import draw_full_board
from csp_puzzles.making.settings import Settings
from csp_puzzles.solving.search import search_of


def seconds(genre: str, size: int, count: int, engine: str = "sat", **settings: Any) -> float:
    """The mean for one puzzle. Each has passed the generator's own final proof."""
    generate(genre, 4, engine=engine)
    return mean_time(lambda code: generate(genre, size, code=str(code), engine=engine, **settings), range(count))


def _plain_loop(code: int) -> None:
    settings, deadline = Settings.of("kuromasu", 14, "hard"), Deadline()
    drawn = draw_full_board(settings, Dice(code, "kuromasu", 14, 14, "hard", None, 0), "cpsat", deadline)
    assert drawn
    puzzle, answer, order = drawn
    for unit in order:
        if len(puzzle.clues) > settings.target:
            search = search_of(puzzle.without(unit), "cpsat", deadline)
            search.block(answer)
            puzzle = puzzle.without(unit) if search.answer() is None else puzzle
    expect(puzzle == generate("kuromasu", 14, difficulty="hard", code=str(code)).bare(), "the plain loop's puzzle")


def everyday() -> Iterator[Row]:
    fast = seconds("kuromasu", 14, 10, "cpsat", difficulty="hard")
    yield Row("hard Kuromasu 14×14, `cpsat`", fast, "the plain loop", mean_time(_plain_loop, range(10)) - fast, 20)
    for engine in ENGINES:
        for size in 8, 20:
            yield Row(f"minimal Usowan {size}×{size}, `{engine}`", seconds("usowan", size, 10, engine))
    for genre in "kuromasu", "usowan":
        for logic in "direct", "lookahead":
            yield Row(f"{genre.title()} 10×10 `--logic {logic}`, `cpsat`", seconds(genre, 10, 10, "cpsat", logic=logic))


def tatham() -> Iterator[Row]:
    program = shutil.which("sgt-range") or shutil.which("sgt-range", path="/usr/games")
    if not program:
        sys.exit("this part needs sgt-range, from Debian's sgt-puzzles")
    for size, count, target in (20, 40, 1), (30, 20, 4), (50, 5, 10):
        theirs = run([program, "--generate", count, f"{size}x{size}#1"])
        share = 100 * sum(len(each.clues) for each in loads(theirs.output)) / count / size**2
        name, other = f"sgt-range ({share:.0f}% numbered)", theirs.cpu / count
        ours = seconds("kuromasu", size, count, clues=17, symmetric=True)
        yield Row(f"symmetric Kuromasu {size}×{size}, 17%, `sat`", ours, name, other, target)
        ours = seconds("kuromasu", size, count, symmetric=True, logic="direct")
        yield Row(f"symmetric Kuromasu {size}×{size} `--logic direct`, `sat`", ours, name, other)


def scaling() -> Iterator[Row]:
    for engine in ENGINES:
        small, large = (seconds("kuromasu", size, 8, engine, difficulty="hard") for size in (32, 100))
        peak = run(
            [*COMMAND, "generate", "kuromasu", "--size=100", "--difficulty=hard", "--code=0", "--engine", engine]
        )
        yield Row(
            f"hard Kuromasu 100×100, `{engine}`", large, "32×32", small, within=25, note=f"{peak.megabytes:.0f} MB"
        )
        small, large = (seconds("usowan", size, count, engine) for size, count in ((16, 30), (50, 8)))
        yield Row(f"minimal Usowan 50×50, `{engine}`", large, "16×16", small, within=40)


def limits() -> Iterator[Row]:
    def attempt(genre: str, size: int, code: int, settings: dict[str, Any]) -> bool:
        try:
            return bool(generate(genre, size, code=str(code), timeout=30, **settings))
        except UndecidedError:
            return False

    cases: list[tuple[str, int, int, dict[str, Any]]] = [
        *[("kuromasu", size, 9, {"difficulty": "minimal"}) for size in (20, 30, 40, 45, 50)],
        ("kuromasu", 100, 3, {"clues": 15}),
        ("usowan", 100, 1, {"difficulty": "minimal"}),
        *[("kuromasu", size, 3, {"logic": "lookahead"}) for size in (20, 30)],
        ("usowan", 40, 1, {"logic": "lookahead"}),
    ]
    for genre, size, count, settings in cases:
        times, done = zip(*[cpu_time(lambda: attempt(genre, size, code, settings)) for code in range(count)])  # noqa: B023
        options = " ".join(f"--{key} {value}" for key, value in settings.items())
        note = f"median of {count}; " + (
            f"slowest {max(times):.1f} s" if all(done) else f"{done.count(False)} passed 30 s"
        )
        yield Row(f"{genre.title()} {size}×{size} `{options}`, `cpsat`", median(times), note=note)
