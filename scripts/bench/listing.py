"""Listing every answer of an empty board: the default engine beside `sat`, and how the time for an answer grows."""

from collections.abc import Iterator
from statistics import median

from bench.measure import ENGINES, Row, cpu_time, expect
from csp_puzzles import Puzzle, solve

_SMALL, _LARGE = (5, 4, 2_749), (6, 5, 149_283)


def _seconds(engine: str, width: int, height: int, count: int) -> float:
    empty = Puzzle("kuromasu", ((None,) * width,) * height)
    seconds, result = cpu_time(lambda: solve(empty, 0, engine=engine, timeout=None))
    expect(result.complete and len(result.answers) == count, f"all {count} answers")
    return seconds


def listing() -> Iterator[Row]:
    small = {engine: median(_seconds(engine, *_SMALL) for _ in range(5)) for engine in ENGINES}
    yield Row(f"all {_SMALL[2]:,} answers of an empty 5×4, cpsat", small["cpsat"], "sat", small["sat"], within=3)
    for engine in ENGINES:
        work = f"one of the {_LARGE[2]:,} answers of an empty 6×5, {engine}"
        yield Row(work, _seconds(engine, *_LARGE) / _LARGE[2], "one of the 5×4", small[engine] / _SMALL[2], within=2)
