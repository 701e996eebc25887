"""This module diagnoses a puzzle: it finds the open cells, a minimal conflict, or the numbers that are spare."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from csp_puzzles.analysis.cell_options import Option, cell_options
from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Cell, Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.engines.model import Cardinality
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import number_name
from csp_puzzles.solving.agreement import EngineResult, agreed_result
from csp_puzzles.solving.backbone import open_cells, wrong_marks
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.conflict import conflict, conflict_words
from csp_puzzles.solving.corrections import suspects
from csp_puzzles.solving.cut_loop import CutLoop
from csp_puzzles.solving.rivals import flip_witnesses
from csp_puzzles.solving.uniqueness import Stored, Verdict, judge_stored, remark_on

# A model is weak where its numbers are optional, so only some are at a time.
_NUMBERS_A_BATCH, _MOST_BATCHES = 60, 6


@dataclass(frozen=True)
class Diagnosis:
    """In a diagnosis, `agreed` shades what every answer shades, and `conflict` holds the cells of whole constraints.

    The `suspects` are the numbers without any one of which there is an answer.
    """

    verdict: Verdict
    open: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    redundant: tuple[Cell, ...] = ()
    agreed: Answer | None = None
    reason: str | None = None
    stored: Stored | None = None
    wrong: tuple[Cell, ...] = ()
    options: tuple[Option, ...] = ()
    suspects: tuple[Cell, ...] = ()

    def __bool__(self) -> bool:
        """Whether the puzzle is unique."""
        return self.verdict == "unique"


def diagnose(
    puzzle: Puzzle,
    *,
    cell: Cell | str | None = None,
    marks: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Diagnosis:
    """Return the puzzle's diagnosis.

    With a `cell`, it also holds that cell's `options`, under a time limit of their own.
    """
    check_is_puzzle(puzzle)
    options = () if cell is None else tuple(cell_options(puzzle, cell, marks=marks, engine=engine, timeout=timeout))
    deadline, found = Deadline(timeout), agreed_result(puzzle, 2, engine, timeout, marks)
    try:
        if found.stopped:
            raise found.stopped
        result = _diagnosis(puzzle, found, marks, engine, deadline)
    except UndecidedError as error:
        return Diagnosis("undecided", reason=str(error), options=options)
    stored, wrong = judge_stored(puzzle, found, marks, deadline)
    return replace(result, stored=stored, wrong=result.wrong or puzzle.board.cells(wrong), options=options)


def _diagnosis(puzzle: Puzzle, found: EngineResult, marks: bool, engine: str, deadline: Deadline) -> Diagnosis:
    board = puzzle.board
    if not found.answers:
        suspected = suspects(puzzle, engine, deadline, marks)
        marks = marks and CutLoop(compile_puzzle(puzzle, deadline)).answer() is not None  # only then to blame
        constraints = conflict(puzzle, engine, deadline, marks)
        return Diagnosis(
            "none",
            suspects=board.cells(suspected),
            conflict=board.cells({cell for constraint in constraints for cell in constraint.cells}),
            reason=conflict_words(puzzle, constraints, marks),
            wrong=board.cells(wrong_marks(puzzle, deadline) if marks else ()),
        )
    answer = found.answers[0]
    if found.complete:
        spare = spare_numbers(puzzle, answer, marks, engine, deadline)
        return Diagnosis("unique", redundant=board.cells(spare), agreed=Answer.of(board, answer))
    loose = open_cells(puzzle, answer, engine, deadline, marks)
    remark = remark_on(puzzle, found.answers, loose)
    return Diagnosis("multiple", open=board.cells(loose), agreed=Answer.of(board, answer - loose), reason=remark)


def suspects_words(puzzle: Puzzle, cells: Sequence[Cell]) -> str:
    """Say that these numbers are the suspects."""
    board = puzzle.board
    names = [number_name(board, cell, puzzle.clues[cell]) for cell in map(board.index, cells)]
    if len(names) == 1:
        return f"check {names[0]}: without it there is an answer"
    return f"check {joined(names, most=8)}: without any one of them there is an answer"


def spare_numbers(puzzle: Puzzle, answer: Shading, marks: bool, engine: str, deadline: Deadline) -> set[int]:
    """Return the numbers of a unique puzzle that could each go on its own, and leave this answer the only one."""
    spare = set(puzzle.removable).difference(genre_of(puzzle).clue_scheme.false_numbers(puzzle, answer))
    marked = puzzle.shading | puzzle.dotted if marks else ()
    for cell, numbers in flip_witnesses(puzzle, answer):
        if len(numbers) == 1 and cell not in marked:
            spare -= numbers
    candidates, batches = sorted(spare), min(_MOST_BATCHES, -(-len(spare) // _NUMBERS_A_BATCH))
    for batch in (candidates[start::batches] for start in range(batches)):
        # One model asks for any of these numbers whose loss lets in a rival. When there is none, the rest are spare.
        model = compile_puzzle(puzzle, deadline, optional=batch, marks=marks)
        model.cardinalities.append(Cardinality([-literal for literal in model.present.values()], 0, 1))
        loop = CutLoop(model)
        while (other := loop.second_answer(answer)) is not None:
            if not (needed := _alone_against(puzzle, other) & spare & model.present.keys()):
                raise EngineError("the solver's answer breaks a rule")
            spare -= needed
            model.clauses += [(model.present[cell],) for cell in needed]
        loop.confirm(answer, engine)
    return spare


def _alone_against(puzzle: Puzzle, other: Shading) -> set[int]:
    """Return the numbers without any one of which this shading would be an answer."""
    board, covered = puzzle.board, puzzle.clues_against(other)
    constraints = genre_of(puzzle).constraints(puzzle)
    broken = [constraint for constraint in constraints if not constraint.holds(board, other)]

    def lets_it_in(cell: int) -> bool:
        others = {place: value for place, value in puzzle.numbers.items() if place != cell}
        judged = (constraint for constraint in constraints if cell in constraint.places or constraint in broken)
        return covered <= {cell} and all(constraint.numbered(others).holds(board, other) for constraint in judged)

    return set(filter(lets_it_in, covered or [cell for constraint in broken[:1] for cell, _ in constraint.numbers]))
