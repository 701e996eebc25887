"""Verdicts: on published puzzles beside clingo, and on drafts beside our other engine."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from bench.measure import (
    DECLARED,
    ENGINES,
    FLAGSHIPS,
    GENRES,
    Row,
    cpu_time,
    duration,
    expect,
    on_puzzles,
    ours,
    published,
    released,
)
from csp_puzzles import Puzzle, generate, verify
from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng

_CLINGO = [sys.executable, Path(__file__).with_name("clingo_baseline.py")]
_TOO_SLOW_FOR_CLINGO = "ayeheya-144"
# For each engine, how many times as fast as clingo and as version 0.2.
_TARGETS: list[tuple[Sequence[str], Sequence[tuple[float, float | None]]]] = [
    (FLAGSHIPS, [(9.9, None), (2.7, None)]),
    *[([genre], [(8, 1.3), (1, 1.2)]) for genre in GENRES[2:]],
    *[([genre], [(6, None), (2, None)]) for genre in DECLARED[:3]],
]


def _seconds(command: list[object], puzzles: list[Puzzle]) -> float:
    done = on_puzzles(command, [each.bare() for each in puzzles])
    answers = [[list(each.answer.rows)] for each in puzzles if each.answer]
    expect([record["answers"] for record in done.records] == answers, "the published answers and no others")
    return done.cpu


def baseline() -> Iterator[Row]:
    for genres, targets in _TARGETS:
        puzzles = [each for each in published(*genres) if each.id != _TOO_SLOW_FOR_CLINGO]
        commands = [[*_CLINGO], *(ours("verify", engine) for engine in ENGINES)]
        commands += [released("0.2.0", each) for each in commands[1:] if genres[0] in GENRES]
        clingo, *times = map(median, zip(*[[_seconds(each, puzzles) for each in commands] for _ in range(3)]))
        for engine, seconds, before, (target, gain) in zip(ENGINES, times, [*times[2:], 0, 0], targets):
            verify(puzzles[0], engine=engine)
            slowest = max(cpu_time(partial(verify, each, engine=engine))[0] for each in puzzles)
            work = f"verify {len(puzzles)} {' and '.join(genres).title().replace('And', 'and')}, `{engine}`"
            yield Row(work, seconds, "clingo", clingo, target, note=f"slowest {duration(slowest)}")
            if before:
                yield Row(work, seconds, "version 0.2", before, gain)


def full_rooms() -> Iterator[Row]:
    def one_room(side: int, number: int) -> Puzzle:
        return blank("heyawake", side, side, [0] * side**2).with_clues({0: number})

    for engine, target in zip(ENGINES, (1, 3)):
        for side, most in enumerate((33, 41, 48, 57, 65, 75, 85, 97), 10):
            full, over = (on_puzzles(ours("verify", engine), [one_room(side, n)], status=1) for n in (most, most + 1))
            expect([each["verdict"] for each in full.records + over.records] == ["multiple", "none"], "the most")
            note = f"with one more: {duration(max(0, over.cpu))}"
            yield Row(f"{side}×{side} room of {most}, `{engine}`", max(full.cpu, over.cpu), under=target, note=note)
    for number, status in (3000, 1), (3300, 3):
        done = on_puzzles(ours("verify", "cpsat"), [one_room(100, number)], status)
        yield Row(f"100×100 room of {number}", done.cpu, note=f"{done.records[0]['verdict']}, {done.megabytes:.0f} MB")


def thinned_to(puzzle: Puzzle, percent: int) -> Puzzle:
    """A draft with that share of its cells numbered."""
    return puzzle.bare().without(Rng(puzzle.id).shuffled(puzzle.clues)[puzzle.board.size * percent // 100 :])


def sparse() -> Iterator[Row]:
    for size, percent in (50, 2), (50, 9), (100, 2), (100, 9):
        drafts = [thinned_to(generate("kuromasu", size, code=code, engine="sat"), percent) for code in "abc"]
        sat, cpsat = (on_puzzles(ours("verify", engine), drafts, status=1) for engine in ENGINES)
        expect({each["verdict"] for each in sat.records + cpsat.records} == {"multiple"}, "all are ambiguous")
        work = f"verify a Kuromasu draft of {size}×{size}, {percent}% numbered, `cpsat`"
        yield Row(work, cpsat.cpu / len(drafts), "`sat`", sat.cpu / len(drafts), within=5)
