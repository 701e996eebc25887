"""How many planted mistakes the default cases of `crosscheck` catch, and how long those take to make."""

import secrets
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import mutant_solver
from bench.measure import COMMAND, SCRATCH, Row, expect, run
from csp_puzzles import Puzzle, crosscheck, load

RUNS = 5


def _is_caught(mistake: str | None, cases: list[Puzzle]) -> bool:
    solver = partial(mutant_solver.solve, mistake=mistake)
    return not crosscheck(solver, puzzles=cases, claims="counts", max_failures=1, engine="sat")


def planted_mistakes() -> Iterator[Row]:
    """Count the planted mistakes that are caught. Each run has a new random code, so nothing can be tuned to it."""
    path = Path(SCRATCH.name, "cases.jsonl")
    for genre in mutant_solver.GENRE_MISTAKES:
        mistakes, seconds, caught, missed = mutant_solver.mistakes_of(genre), [], [], Counter[str]()
        for _ in range(RUNS):
            options = "--genre", genre, "--code", secrets.token_hex(4), "--save-cases", path
            seconds.append(run([*COMMAND, "crosscheck", *options]).cpu)
            cases = list(load(path))
            expect(not _is_caught(None, cases), "no failure of the solver with no mistake")
            escaped = [mistake for mistake in mistakes if not _is_caught(mistake, cases)]
            caught.append(len(mistakes) - len(escaped))
            missed.update(escaped)
        verdict = "met" if min(caught) >= 0.9 * len(mistakes) else "MISSED"
        note = f"caught {caught} of {len(mistakes)}, nine in ten: {verdict}; missed {dict(missed)}"
        yield Row(f"make and decide 200 {genre} cases, slowest of {RUNS} runs", max(seconds), under=5, note=note)
