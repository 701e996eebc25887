"""Verdicts on published puzzles, beside the solvers on PyPI."""

import multiprocessing
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from statistics import mean

from bench.measure import ENGINES, FLAGSHIPS, Row, cpu_time, expect, published
from csp_puzzles import Puzzle, dumps, verify

Solver = Callable[[Puzzle], list[list[str]]]

_PUZZLES_PER_SIZE, _PEER_SECONDS = 3, 20


def _ours(engine: str, puzzle: Puzzle) -> list[list[str]]:
    result = verify(puzzle.bare(), engine=engine)
    return [list(answer.rows) for answer in result.answers] if result.verdict == "unique" else []


def _seconds(solver: Solver, puzzle: Puzzle) -> float:
    seconds, answers = cpu_time(lambda: solver(puzzle))
    if not puzzle.answer or answers != [list(puzzle.answer.rows)]:
        raise ValueError(f"wrong output on {puzzle.id}")
    return seconds


def _puzzlekit(puzzle: Puzzle) -> list[list[str]]:
    import puzzlekit

    name = {"kuromasu": "kuromasu", "usowan": "usoone"}[puzzle.genre]
    options = {"num_search_workers": 1, "time_limit_sec": 2 * _PEER_SECONDS}
    result = puzzlekit.solve(dumps(puzzle.bare(), "puzzlekit"), name, solver_options=options)
    return [["".join("#" if cell == "x" else "." for cell in row) for row in result.sol_grid.matrix]]


def _multi_puzzle_solver(puzzle: Puzzle) -> list[list[str]]:
    import numpy as np
    from puzzle_solver.puzzles.range.range import Board

    grid = puzzle.grid
    answers = []
    for found in Board(np.array([[str(cell or " ") for cell in row] for row in grid])).solve_and_print(verbose=False):
        shaded = {(cell.y, cell.x) for cell, value in found.assignment.items() if value}
        answers.append(["".join(".#"[(r, c) in shaded] for c in range(len(row))) for r, row in enumerate(grid)])
    return answers


def _peer_seconds(solver: Solver, warm_up: Puzzle, puzzles: list[Puzzle]) -> tuple[float, bool]:
    """Return the peer's mean time, and whether that is only a lower bound because the peer had to be stopped."""
    times = []
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(_seconds, (solver, warm_up))
        for puzzle in puzzles:
            try:
                times.append(pool.apply_async(_seconds, (solver, puzzle)).get(_PEER_SECONDS))
            except multiprocessing.TimeoutError:
                return (sum(times) + _PEER_SECONDS) / len(puzzles), True
    return mean(times), False


def peers() -> Iterator[Row]:
    def size(puzzle: Puzzle) -> tuple[str, int, str]:
        return puzzle.genre, puzzle.board.size, f"{puzzle.width}×{puzzle.height}"

    puzzles = sorted(published(*FLAGSHIPS), key=size)
    for engine in ENGINES:
        expect(bool(_ours(engine, puzzles[0])), "a published puzzle is unique")
    for (genre, _, sides), group in groupby(puzzles, size):
        sample = list(group)[:_PUZZLES_PER_SIZE]
        sat, cpsat = (mean(_seconds(partial(_ours, engine), each) for each in sample) for engine in ENGINES)
        for name, solver in ("puzzlekit", _puzzlekit), ("multi-puzzle-solver", _multi_puzzle_solver):
            if genre == "kuromasu" or solver is _puzzlekit:
                seconds, stopped = _peer_seconds(solver, puzzles[0], sample)
                beside = name + (" (stopped: at least)" if stopped else "")
                yield Row(f"{genre} {sides}, `cpsat`", cpsat, beside, seconds, 1, note=f"`sat` {1000 * sat:.1f} ms")
