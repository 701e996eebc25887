"""The grading of a unique puzzle by the weakest reasoning that solves it."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import UndecidedError
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.results import PuzzleResult, names_of
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.reasoning.path import Step, solving_path
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD
from csp_puzzles.solving.uniqueness import Verdict, verify


@dataclass(frozen=True)
class Grading(PuzzleResult):
    """A verdict and, if the puzzle is unique, its level, grade and solving steps.

    If the grade is `deep`, the steps leave `unsolved` cells open.
    """

    verdict: Verdict
    grade: Literal["direct", "lookahead", "deep"] | None = None
    steps: tuple[Step, ...] = ()
    unsolved: int = 0
    reason: str | None = None
    level: int | None = None
    puzzle: Puzzle | None = None

    MORE_KEYS = ("counts", "techniques")

    def __bool__(self) -> bool:
        """Whether the puzzle is unique, and so has a level."""
        return self.verdict == "unique"

    @property
    def counts(self) -> dict[str, int]:
        return {"direct": 0, "lookahead": 0, **Counter([step.kind for step in self.steps])}

    @property
    def techniques(self) -> dict[str, int]:
        """The number of cells that each technique settles, the commonest first."""
        return dict(Counter([step.technique for step in self.steps]).most_common())


def grade(puzzle: Puzzle, *, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT) -> Grading:
    """Return the puzzle's level and its solving path."""
    check_is_puzzle(puzzle)
    return replace(_grading(puzzle, engine, timeout), puzzle=puzzle, **names_of(puzzle))


def _grading(puzzle: Puzzle, engine: str, timeout: float | None) -> Grading:
    deadline, proof, board = Deadline(timeout), verify(puzzle.unmarked(), engine=engine, timeout=timeout), puzzle.board
    if proof.verdict != "unique":
        return Grading(proof.verdict, reason=proof.reason)
    try:
        inferences = list(solving_path(puzzle, proof.answers[0].shading, deadline))
    except UndecidedError as error:
        return Grading("undecided", reason=f"the puzzle is unique, but {error} while grading it")
    steps = tuple([step for inference in inferences for step in inference.steps(board)])
    if unsolved := board.size - len(puzzle.given_cells) - len(steps):
        return Grading("unique", "deep", steps, unsolved, level=LOOKAHEAD)
    level = max([inference.level for inference in inferences], default=1)
    return Grading("unique", "direct" if level <= DIRECT else "lookahead", steps, level=level)
