"""A puzzle's grade, and its solving path in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from csp_puzzles.core.board import Board, Cell, cell_name
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines import DEFAULT_ENGINE
from csp_puzzles.logic.levels import opposite, refuted, start, suppose
from csp_puzzles.logic.position import SHADED, Finding, Move, Position
from csp_puzzles.solving.uniqueness import Verdict, verify


@dataclass(frozen=True)
class Step:
    kind: Literal["direct", "lookahead"]
    cell: Cell
    shaded: bool
    reason: str

    def __str__(self) -> str:
        return f"{cell_name(self.cell)} is {'shaded' if self.shaded else 'unshaded'}: {self.reason}"


@dataclass(frozen=True)
class Grading:
    """Only a unique puzzle has a grade. The steps of a `deep` one stop with `unsolved` cells still open."""

    verdict: Verdict
    grade: Literal["direct", "lookahead", "deep"] | None = None
    steps: tuple[Step, ...] = ()
    unsolved: int = 0
    reason: str | None = None

    @property
    def counts(self) -> dict[str, int]:
        return {"direct": 0, "lookahead": 0, **Counter(step.kind for step in self.steps)}


def grade(puzzle: Puzzle, *, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT) -> Grading:
    """The weakest reasoning that finishes the puzzle with no guess."""
    deadline, proof = Deadline(timeout), verify(puzzle, engine=engine, timeout=timeout)
    if proof.verdict != "unique":
        return Grading(proof.verdict, reason=proof.reason)
    try:
        steps = tuple(solving_path(puzzle, deadline))
    except UndecidedError as error:
        return Grading("undecided", reason=f"the puzzle is unique, but {error} while grading it")
    for step in steps:
        if step.shaded != (puzzle.board.index(step.cell) in proof.answers[0].shading):
            raise EngineError(f"a step contradicts the proved answer: {step}")
    if unsolved := puzzle.board.size - len(puzzle.clues) - len(steps):
        return Grading("unique", "deep", steps, unsolved)
    return Grading("unique", "direct" if all(step.kind == "direct" for step in steps) else "lookahead", steps)


def solving_path(puzzle: Puzzle, deadline: Deadline) -> Iterator[Step]:
    """Direct steps while there are any, then the lookahead with the shortest argument, and so on."""
    position, board = start(puzzle, record=True), puzzle.board
    known: list[Finding] = []
    while True:
        for finding, why in position.moves or ():
            if finding:
                yield Step("direct", board.cell(finding[0]), finding[1] == SHADED, why()[0])
        position.moves = []
        # A refuted assumption stays refuted, so the whole board is searched only when those run out.
        known = [each for each in known if not position.cells[each[0]]]
        known = known or list(refuted(position, position.open_cells(), deadline))
        if not known:
            return
        deadline.check()
        arguments = {assumption: _argument(position, assumption) for assumption in known}
        assumption = min(known, key=lambda each: len(arguments[each]))
        *chain, contradiction = arguments[assumption]
        words = "".join(f"then {step}; " for step in chain)
        reason = f"suppose it is {_state(assumption)}; {words}{'but ' if chain else ''}then {contradiction}"
        yield Step("lookahead", board.cell(assumption[0]), assumption[1] != SHADED, reason)
        position.assume(*opposite(assumption))
        position.follow()


def _argument(position: Position, assumption: Finding) -> list[str]:
    """The steps from an assumption that its contradiction rests on, and last the contradiction."""
    moves: Sequence[Move] = suppose(position, assumption, record=True)[0].moves or ()
    sentences, needed = [], set[int]()
    for finding, why in reversed(moves):
        if finding is None or finding[0] in needed:
            words, cells = why()
            needed.update(cells)
            sentences.append(_sentence(position.board, finding, words))
    return sentences[::-1]


def _sentence(board: Board, finding: Finding | None, words: str) -> str:
    return words if finding is None else f"{board.name(finding[0])} is {_state(finding)} ({words})"


def _state(finding: Finding) -> str:
    return "shaded" if finding[1] == SHADED else "unshaded"
