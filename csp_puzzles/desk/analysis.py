"""Analysis of a board for the page, with the quickest result first. A cell is its index in reading order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import csp_puzzles
from csp_puzzles.analysis.cell_options import option_for
from csp_puzzles.analysis.diagnose import diagnoses, suspects_words
from csp_puzzles.core.board import Board, Cell
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import GenreError, InputError
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.genres.catalogue import FLAGSHIPS, genre_of
from csp_puzzles.reasoning.path import Step
from csp_puzzles.rules.chains import sentences_of

Data = dict[str, Any]


class SolverOptions(NamedTuple):
    engine: str
    timeout: float | None


def analyse(puzzle: Puzzle, solver: SolverOptions) -> Iterator[Data]:
    """Yield the results in stages. Each adds to those before it, and names the next under `working`."""
    settings: Data = solver._asdict()
    board, proof = puzzle.board, csp_puzzles.verify(puzzle, **settings)
    verdict, answers = proof.verdict, [sorted(each.shading) for each in proof.answers]
    if verdict == "undecided":
        yield {"verdict": verdict, "reason": proof.reason, "working": None}
    elif verdict == "unique":
        yield {"verdict": verdict, "answers": answers, "agreed": answers[0], "open": [], "working": "the level"}
        graded = csp_puzzles.grade(puzzle, **settings)
        path = {"path": _moves(board, graded.steps), "unreached": graded.unsolved} if graded.level else {}
        yield {"level": graded.level, **path, "working": "spare clues"}
        found = csp_puzzles.diagnose(puzzle, **settings)
        yield {"spare": _cells(board, found.redundant) if found.complete else None, "working": None}
    elif verdict == "none":
        yield {"verdict": verdict, "reason": proof.reason, "working": "the clues that conflict"}
        yield from _conflicts(puzzle, solver)
    else:
        yield {"verdict": verdict, "answers": answers, "working": "the open cells"}
        found = csp_puzzles.diagnose(puzzle, **settings)
        if found.agreed:
            cells = {"agreed": sorted(found.agreed.shading), "open": _cells(board, found.open)}
            yield {**cells, "reason": found.reason, "working": "the solving path"}
            hints = csp_puzzles.hint(puzzle, 0, **settings)
            if hints.outcome != "undecided":
                unreached = board.size - len(puzzle.given_cells) - len(found.open) - len(hints.steps)
                yield {"path": _moves(board, hints.steps), "unreached": unreached}
        yield {"working": None}


def _conflicts(puzzle: Puzzle, solver: SolverOptions) -> Iterator[Data]:
    """Yield each improved conflict of a board with no answer, and each further suspect clue."""
    is_complete = False
    for found in diagnoses(puzzle, False, *solver):
        is_complete = found.complete
        if found.conflict or is_complete:
            yield {"conflict": _cells(puzzle.board, found.conflict), "reason": found.reason}
        if found.suspects:
            yield {"suspects": _cells(puzzle.board, found.suspects), "lead": suspects_words(puzzle, found.suspects)}
    yield {"isCutShort": not is_complete, "working": None}


def _cells(board: Board, cells: Iterable[Cell]) -> list[int]:
    return list(map(board.index, cells))


def _moves(board: Board, steps: Sequence[Step]) -> list[Data]:
    """Return the solving path as moves: a move is a run of steps that have one reason."""
    return [_move(board, list(same)) for _, same in groupby(steps, lambda step: (step.reason, step.shaded))]


def _move(board: Board, steps: Sequence[Step]) -> Data:
    first = steps[0]
    return {
        "cells": _cells(board, [step.cell for step in steps]),
        "shaded": first.shaded,
        "clauses": sentences_of(first.reason),
        "technique": first.technique,
        "level": first.level,
        "isTrial": first.kind == "lookahead",
        "grounds": _cells(board, first.cells),
        "chain": [[board.index(link.cell), link.shaded] for link in first.chain],
    }


def outcomes(emptied: Puzzle, numbered: Puzzle, cell: Cell, solver: SolverOptions) -> Iterator[Data]:
    """Yield the verdict with the cell left empty, on `emptied`, and then with each number in it, on `numbered`.

    Two boards are needed because the cell's partners under a symmetry are filled and emptied with it. If a user's
    function fails for a number, the error is that number's outcome, and the other numbers are still tried.
    """
    place, deadline = numbered.board.index(cell), Deadline(solver.timeout)
    if numbered.traits.numbers_rooms:
        place = numbered.room_of(place)[0]
    values = dict.fromkeys([None, *genre_of(numbered).values(numbered, place), numbered.clues[place]])
    values.pop(HIDDEN, None)
    for value in values:
        puzzle = emptied if value is None else numbered
        try:
            outcome = vars(option_for(puzzle, place, value, False, solver.engine, deadline))
        except GenreError:
            raise
        except InputError as error:
            outcome = {"verdict": "failed", "reason": str(error)}
        yield {"" if value is None else str(value): outcome}


def warm_up(engine: str) -> None:
    list(analyse(blank(FLAGSHIPS[0], 2, 2), SolverOptions(engine, None)))
