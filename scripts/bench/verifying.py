"""Verdicts: on published puzzles beside clingo, and on drafts beside our other engine."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from bench.measure import ENGINES, FLAGSHIPS, Row, cpu_time, duration, expect, on_puzzles, ours, published
from csp_puzzles import Puzzle, generate, verify
from csp_puzzles.core.dice import Dice

_CLINGO = [sys.executable, Path(__file__).with_name("clingo_baseline.py")]


def _seconds(command: list[object], puzzles: list[Puzzle]) -> float:
    done = on_puzzles(command, [each.bare() for each in puzzles])
    answers = [[list(each.answer.rows)] for each in puzzles if each.answer]
    expect([record["answers"] for record in done.records] == answers, "the published answers and no others")
    return done.cpu


def baseline() -> Iterator[Row]:
    for genres, targets in (FLAGSHIPS, (8, 2.5)), (["heyawake"], (8, 1)), (["hitori"], (8, 1)):
        puzzles, commands = published(*genres), [[*_CLINGO], *(ours("verify", engine) for engine in ENGINES)]
        clingo, *times = map(median, zip(*[[_seconds(each, puzzles) for each in commands] for _ in range(3)]))
        for engine, seconds, target in zip(ENGINES, times, targets):
            verify(puzzles[0], engine=engine)
            slowest = max(cpu_time(partial(verify, each, engine=engine))[0] for each in puzzles)
            work = f"verify {len(puzzles)} {' and '.join(genres).title().replace('And', 'and')}, `{engine}`"
            yield Row(work, seconds, "clingo", clingo, target, note=f"slowest {duration(slowest)}")


def thinned_to(puzzle: Puzzle, percent: int) -> Puzzle:
    """A draft with that share of its cells numbered."""
    return puzzle.bare().without(Dice(puzzle.id).shuffled(puzzle.clues)[puzzle.board.size * percent // 100 :])


def sparse() -> Iterator[Row]:
    for size, percent in (50, 2), (50, 9), (100, 2), (100, 9):
        drafts = [thinned_to(generate("kuromasu", size, code=code, engine="sat"), percent) for code in "abc"]
        sat, cpsat = (on_puzzles(ours("verify", engine), drafts, status=1) for engine in ENGINES)
        expect({each["verdict"] for each in sat.records + cpsat.records} == {"multiple"}, "all are ambiguous")
        work = f"verify a Kuromasu draft of {size}×{size}, {percent}% numbered, `cpsat`"
        yield Row(work, cpsat.cpu / len(drafts), "`sat`", sat.cpu / len(drafts), within=5)
