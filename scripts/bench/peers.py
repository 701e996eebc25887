"""Verdicts on published puzzles, beside the solvers on PyPI."""

import multiprocessing
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from statistics import mean
from typing import Any

from bench.measure import ENGINES, FLAGSHIPS, Row, cpu_time, expect, published
from csp_puzzles import Puzzle, dumps, verify
from csp_puzzles.formats.record import to_record

Record = dict[str, Any]
Solver = Callable[[Record], list[list[str]]]

_PUZZLES_A_SIZE, _PEER_SECONDS = 3, 20


def _puzzle(record: Record) -> Puzzle:
    return Puzzle(record["genre"], record["grid"], record.get("rooms"))


def _ours(engine: str, record: Record) -> list[list[str]]:
    result = verify(_puzzle(record), engine=engine)
    return [list(answer.rows) for answer in result.answers] if result.verdict == "unique" else []


def _seconds(solver: Solver, record: Record) -> float:
    seconds, answers = cpu_time(lambda: solver(record))
    if answers != [record["answer"]]:
        raise ValueError(f"wrong output on {record['id']}")
    return seconds


def _puzzlekit(record: Record) -> list[list[str]]:
    import puzzlekit

    name = {"kuromasu": "kuromasu", "usowan": "usoone"}[record["genre"]]
    options = {"num_search_workers": 1, "time_limit_sec": 2 * _PEER_SECONDS}
    result = puzzlekit.solve(dumps(_puzzle(record), "puzzlekit"), name, solver_options=options)
    return [["".join("#" if cell == "x" else "." for cell in row) for row in result.sol_grid.matrix]]


def _multi_puzzle_solver(record: Record) -> list[list[str]]:
    import numpy as np
    from puzzle_solver.puzzles.range.range import Board

    grid = record["grid"]
    answers = []
    for found in Board(np.array([[str(cell or " ") for cell in row] for row in grid])).solve_and_print(verbose=False):
        shaded = {(cell.y, cell.x) for cell, value in found.assignment.items() if value}
        answers.append(["".join(".#"[(r, c) in shaded] for c in range(len(row))) for r, row in enumerate(grid)])
    return answers


def _peer_seconds(solver: Solver, warm_up: Record, records: list[Record]) -> tuple[float, bool]:
    """The mean, and whether it is only a lower bound because the peer had to be stopped."""
    times = []
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(_seconds, (solver, warm_up))
        for record in records:
            try:
                times.append(pool.apply_async(_seconds, (solver, record)).get(_PEER_SECONDS))
            except multiprocessing.TimeoutError:
                return (sum(times) + _PEER_SECONDS) / len(records), True
    return mean(times), False


def peers() -> Iterator[Row]:
    def size(record: Record) -> tuple[str, int, str]:
        puzzle = _puzzle(record)
        return puzzle.genre, puzzle.board.size, f"{puzzle.width}×{puzzle.height}"

    records = sorted(map(to_record, published(*FLAGSHIPS)), key=size)
    for engine in ENGINES:
        expect(bool(_ours(engine, records[0])), "a published puzzle is unique")
    for (genre, _, sides), group in groupby(records, size):
        sample = list(group)[:_PUZZLES_A_SIZE]
        sat, cpsat = (mean(_seconds(partial(_ours, engine), each) for each in sample) for engine in ENGINES)
        for name, solver in ("puzzlekit", _puzzlekit), ("multi-puzzle-solver", _multi_puzzle_solver):
            if genre == "kuromasu" or solver is _puzzlekit:
                seconds, stopped = _peer_seconds(solver, records[0], sample)
                beside = name + (" (stopped: at least)" if stopped else "")
                yield Row(f"{genre} {sides}, `cpsat`", cpsat, beside, seconds, 1, note=f"`sat` {1000 * sat:.1f} ms")
