"""Verdicts: on published puzzles beside clingo, and on drafts beside our other engine."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from bench.measure import (
    ENGINES,
    LAST_RELEASE,
    PUBLISHED,
    SLOWDOWN_ALLOWED,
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
_ROUNDS = 3


def seconds_to_verify(command: list[object], puzzles: list[Puzzle]) -> float:
    done = on_puzzles(command, [each.bare() for each in puzzles])
    answers = [[list(each.answer.rows)] for each in puzzles if each.answer]
    expect([record["answers"] for record in done.records] == answers, "the published answers and no others")
    return done.cpu


def baseline() -> Iterator[Row]:
    for genre in PUBLISHED:
        puzzles, commands = published(genre), [ours("verify", engine) for engine in ENGINES]
        commands += [released(each) for each in commands]
        times = list(
            map(median, zip(*[[seconds_to_verify(each, puzzles) for each in commands] for _ in range(_ROUNDS)]))
        )
        common = [each for each in puzzles if each.id != _TOO_SLOW_FOR_CLINGO]
        clingo = seconds_to_verify([*_CLINGO], common)
        for engine, seconds, before in zip(ENGINES, times, times[2:]):
            verify(puzzles[0], engine=engine)  # loads the engine
            slowest = max(cpu_time(partial(verify, each, engine=engine))[0] for each in puzzles)
            work = f"verify {len(puzzles)} {genre.title()}, `{engine}`"
            yield Row(work, seconds, LAST_RELEASE, before, within=SLOWDOWN_ALLOWED, note=f"slowest {duration(slowest)}")
            seconds = seconds if common == puzzles else seconds_to_verify(ours("verify", engine), common)
            yield Row(f"verify {len(common)} {genre.title()}, `{engine}`", seconds, "clingo", clingo, 2)


def both_engines() -> Iterator[Row]:
    command, puzzles = ours("verify", "both"), [each.bare() for each in published(*PUBLISHED)]
    now, before = (on_puzzles(each, puzzles) for each in (command, released(command)))
    share = sum(len(record["proofs"]) == 3 for record in now.records) / len(puzzles)
    note = f"{share:.1%} with three proofs; ≥ 99%: {'met' if share >= 0.99 else 'MISSED'}"
    yield Row(
        f"verify all {len(puzzles)}, `both`", now.cpu, LAST_RELEASE, before.cpu, within=SLOWDOWN_ALLOWED, note=note
    )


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
    """Return a draft with that share of its cells numbered."""
    return puzzle.bare().without(Rng(puzzle.id).shuffled(puzzle.clues)[puzzle.board.size * percent // 100 :])


def sparse() -> Iterator[Row]:
    for size, percent in (50, 2), (50, 9), (100, 2), (100, 9):
        drafts = [thinned_to(generate("kuromasu", size, clues=34, code=code, engine="sat"), percent) for code in "abc"]
        sat, cpsat = (on_puzzles(ours("verify", engine), drafts, status=1) for engine in ENGINES)
        expect({each["verdict"] for each in sat.records + cpsat.records} == {"multiple"}, "all are ambiguous")
        work = f"verify a Kuromasu draft of {size}×{size}, {percent}% numbered, `cpsat`"
        yield Row(work, cpsat.cpu / len(drafts), "`sat`", sat.cpu / len(drafts), within=5)
