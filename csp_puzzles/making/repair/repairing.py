"""The nearest unique puzzle."""

from dataclasses import dataclass, replace
from itertools import islice

from csp_puzzles.core.board import Cell, Shading, cell_name
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UnreachableError
from csp_puzzles.core.puzzle import Clue, Puzzle
from csp_puzzles.engines import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres import broken_rules, shared
from csp_puzzles.making.repair.correcting import corrected, nearest_solvable
from csp_puzzles.making.repair.pinning import pinned
from csp_puzzles.making.repair.single_edit import one_addition, one_change
from csp_puzzles.making.settings import RECORD_KEYS
from csp_puzzles.solving.proof import proved
from csp_puzzles.solving.uniqueness import first_answers

_ANSWERS_TRIED = 4
_EDIT_SETS_TRIED, _MOST_EDITS_REVISED = 8, 4


@dataclass(frozen=True)
class Change:
    cell: Cell
    before: Clue | None
    after: Clue | None

    def __str__(self) -> str:
        place = cell_name(self.cell)
        if self.before is None:
            return f"add {self.after} at {place}"
        return (
            f"drop the {self.before} at {place}"
            if self.after is None
            else f"change the {self.before} at {place} to {self.after}"
        )


@dataclass(frozen=True)
class Repair:
    """`puzzle` is proved unique and carries its answer."""

    puzzle: Puzzle
    changes: tuple[Change, ...]


def repair(
    puzzle: Puzzle,
    *,
    from_answer: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Repair:
    """The search is PySAT's, as in generation, so every engine gives the same repair and then proves it."""
    deadline, engines = Deadline(timeout), {*engine_names(engine), "sat"}
    mended = _from_answer(puzzle, deadline) if from_answer else _mended(puzzle, deadline)
    changes = _changes(puzzle, mended)
    dropped = {"changes", *(RECORD_KEYS if changes and "code" in puzzle.extra else ())}
    mended = replace(
        mended,
        id=None if changes and puzzle.id == puzzle.extra.get("code") else puzzle.id,
        extra={key: value for key, value in puzzle.extra.items() if key not in dropped},
    )
    for name in sorted(engines):
        mended = proved(mended, deadline, name)
    return Repair(mended, changes)


def _changes(before: Puzzle, after: Puzzle) -> tuple[Change, ...]:
    cells = sorted({cell for cell, _ in before.clues.items() ^ after.clues.items()})
    return tuple(Change(before.board.cell(cell), before.clues.get(cell), after.clues.get(cell)) for cell in cells)


def _from_answer(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    if puzzle.answer is None:
        raise InputError("--from-answer needs a stored shading, and this puzzle has none")
    for broken in shared.broken_rules(puzzle.with_clues({}), puzzle.answer.shading):
        raise UnreachableError(f"no repair exists for this shading: {broken.message}")
    return pinned(corrected(puzzle, puzzle.answer.shading), puzzle.answer.shading, deadline)


def _mended(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    answers = first_answers(puzzle, _ANSWERS_TRIED, "sat", deadline)
    stored = puzzle.answer.shading if puzzle.answer else None
    if len(answers) == 1:
        return puzzle.with_shading(answers[0])
    if not answers:  # a stored shading has no say here: it may be half solved
        return one_change(puzzle, deadline) or _several_changes(puzzle, deadline)
    if stored is not None and not broken_rules(puzzle, stored):
        return pinned(puzzle, stored, deadline)
    return one_addition(puzzle, deadline) or _best_pinned(puzzle, answers, deadline)


def _several_changes(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    """The fewest edits that give an answer may give several, so a few ways to make them are compared."""
    repairs = []
    for solvable, answer in islice(nearest_solvable(puzzle, deadline), _EDIT_SETS_TRIED):
        repairs.append(pinned(solvable, answer, deadline))
        if repairs[-1].clues == solvable.clues:
            return repairs[-1]
        if len(_changes(puzzle, solvable)) > _MOST_EDITS_REVISED:
            break
        if revised := _revised(puzzle, solvable, deadline):
            return revised
    return min(repairs, key=lambda each: len(_changes(puzzle, each)))


def _revised(puzzle: Puzzle, solvable: Puzzle, deadline: Deadline) -> Puzzle | None:
    """A unique puzzle that has one of these edits made in another way."""
    edits = _changes(puzzle, solvable)
    for edit in edits if len(edits) > 1 else ():  # a lone edit has been tried in every way already
        undone = solvable.edited({puzzle.board.index(edit.cell): edit.before})
        if not first_answers(undone, 1, "sat", deadline) and (revised := one_change(undone, deadline)):
            return revised
    return None


def _best_pinned(puzzle: Puzzle, answers: list[Shading], deadline: Deadline) -> Puzzle:
    repairs, failures = [], []
    for answer in answers:
        try:
            repairs.append(pinned(puzzle, answer, deadline))
        except UnreachableError as error:
            failures.append(error)
    if not repairs:
        raise failures[0]
    return min(
        repairs,
        key=lambda each: (len(puzzle.clues.items() - each.clues.items()), len(_changes(puzzle, each))),
    )
