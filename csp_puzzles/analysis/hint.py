"""Hints: the steps that follow next from the marks on a draft."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from csp_puzzles.core.board import Cell, Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import UndecidedError
from csp_puzzles.core.phrases import counted, listed, marks_at
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.results import PuzzleResult, names_of
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.path import Step, solving_path
from csp_puzzles.reasoning.prober import HARDEST_BOUNDED
from csp_puzzles.solving.backbone import open_cells, wrong_marks
from csp_puzzles.solving.cut_loop import cut_loop_for
from csp_puzzles.solving.uniqueness import check_limit, verify

Outcome = Literal["more", "solved", "ambiguous", "harder", "wrong", "none", "undecided"]


@dataclass(frozen=True)
class Hints(PuzzleResult):
    """Some `steps`, and the `outcome` after them. `open` is where the answers of an ambiguous draft differ."""

    outcome: Outcome
    steps: tuple[Step, ...] = ()
    wrong: tuple[Cell, ...] = ()
    open: tuple[Cell, ...] = ()
    reason: str | None = None

    def __bool__(self) -> bool:
        """Whether some answer is known to agree with the marks."""
        return self.outcome not in ("wrong", "none", "undecided")


def hint(
    puzzle: Puzzle, limit: int = 1, *, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT
) -> Hints:
    """Return up to `limit` next steps, or all for 0, the easiest first. The draft need not be unique."""
    check_is_puzzle(puzzle)
    check_limit(limit, "steps")
    return replace(_hints(puzzle, limit, engine, timeout), **names_of(puzzle))


def _hints(puzzle: Puzzle, limit: int, engine: str, timeout: float | None) -> Hints:
    deadline, board = Deadline(timeout), puzzle.board
    marked = verify(puzzle, marks=True, engine=engine, timeout=timeout)
    try:
        if not marked.answers:
            return (
                _without_answer(puzzle, engine, deadline)
                if marked.verdict == "none"
                else Hints("undecided", reason=marked.reason)
            )
        answer = marked.answers[0].shading
        path = solving_path(puzzle, answer, deadline, HARDEST_BOUNDED, marks=True)
        steps = tuple(islice((step for inference in path for step in inference.steps(board)), limit or None))
        if marked.verdict != "unique":  # in a unique puzzle, each step has been checked against the answer
            _confirm(puzzle, answer, steps, deadline)
        left = board.size - len({*puzzle.given_cells, *puzzle.shading, *puzzle.dotted}) - len(steps)
        if not left or (limit and len(steps) == limit):
            return Hints("more", steps) if left else Hints("solved", steps, reason="every cell is settled")
        loose = board.cells(open_cells(puzzle, answer, engine, deadline, marks=True))
    except UndecidedError as error:
        return Hints("undecided", reason=str(error))
    harder = f"{counted(left - len(loose), 'cell')} can be settled, but only by reasoning above level {HARDEST_BOUNDED}"
    if not loose:
        return Hints("harder", steps, reason=f"the draft is not ambiguous here: {harder}")
    reason = f"the draft is ambiguous: its answers differ at {listed(loose)}"
    if left > len(loose):
        reason += f"; {harder}"
    return Hints("ambiguous", steps, open=loose, reason=reason)


def _confirm(puzzle: Puzzle, answer: Shading, steps: Sequence[Step], deadline: Deadline) -> None:
    """If steps rely on a user's claim of monotonicity, have the solver prove that no answer contradicts them."""
    if genre_of(puzzle).has_claims:
        cells = [puzzle.board.index(step.cell) for step in steps]
        if cut_loop_for(puzzle, deadline, marks=True).second_answer(answer, cells) is not None:
            raise genre_of(puzzle).reasoning_error("a step settles a cell in which answers differ")


def _without_answer(puzzle: Puzzle, engine: str, deadline: Deadline) -> Hints:
    printed = verify(puzzle.unmarked(), engine=engine, timeout=deadline.left)
    if not printed.answers:
        return Hints("none" if printed.verdict == "none" else "undecided", reason=printed.reason)
    wrong = puzzle.board.cells(wrong_marks(puzzle, deadline))
    return Hints("wrong", wrong=wrong, reason=f"no answer has {marks_at(wrong)}")
