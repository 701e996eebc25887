"""Diagnosis of a puzzle: its open cells, a minimal conflict, or its redundant numbers."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from csp_puzzles.analysis.cell_options import Option, cell_options
from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Cell, Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.results import PuzzleResult, names_of
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.engines.model import Cardinality
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.conflict_words import conflict_words
from csp_puzzles.rules.constraint import Constraint, number_name
from csp_puzzles.solving.agreement import ANSWERS_FOR_A_VERDICT, EngineResult, agreed_result, confirm_blocked
from csp_puzzles.solving.backbone import open_cells, wrong_marks
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.conflict import confirm_conflict, shrinking_conflicts
from csp_puzzles.solving.corrections import suspects
from csp_puzzles.solving.counterexamples import single_flip_counterexamples
from csp_puzzles.solving.cut_loop import CutLoop
from csp_puzzles.solving.uniqueness import Stored, Verdict, judge_stored, remark_on, verdict_of

# Optional numbers propagate weakly, so only one batch of numbers is optional at a time.
_NUMBERS_PER_BATCH, _MAX_BATCHES = 60, 6


@dataclass(frozen=True)
class Diagnosis(PuzzleResult):
    """A verdict, with the cells and numbers that explain it.

    `agreed` shades what every answer shades, and `conflict` holds all the cells of the conflicting constraints. The
    `suspects` are the numbers whose removal alone gives an answer. If the time ran out after the verdict was known,
    `complete` is false: the lists may then be too short, and the conflict not minimal.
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
    complete: bool = False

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
    return replace(deque(diagnoses(puzzle, marks, engine, timeout), maxlen=1)[0], options=options, **names_of(puzzle))


def diagnoses(puzzle: Puzzle, marks: bool, engine: str, timeout: float | None) -> Iterator[Diagnosis]:
    """Yield ever fuller diagnoses, until one is complete or the time is up. Each has the same verdict."""
    deadline, found = Deadline(timeout), agreed_result(puzzle, ANSWERS_FOR_A_VERDICT, engine, timeout, marks)
    if found.stopped:
        yield Diagnosis("undecided", reason=str(found.stopped))
        return
    stored, wrong = judge_stored(puzzle, found, marks, deadline.part(0.5))
    start = Diagnosis(verdict_of(found), stored=stored, wrong=puzzle.board.cells(wrong))
    with suppress(UndecidedError):
        if found.answers:
            yield from _with_answers(puzzle, start, found, marks, engine, deadline)
        else:
            yield from _without_answer(puzzle, start, marks, engine, deadline)


def _with_answers(
    puzzle: Puzzle, result: Diagnosis, found: EngineResult, marks: bool, engine: str, deadline: Deadline
) -> Iterator[Diagnosis]:
    board, answer = puzzle.board, found.answers[0]
    if found.complete:
        yield (result := replace(result, agreed=Answer.of(board, answer)))
        spare = spare_numbers(puzzle, answer, marks, engine, deadline)
        yield replace(result, redundant=board.cells(spare), complete=True)
        return
    yield replace(result, open=board.cells(answer ^ found.answers[1]))
    loose = open_cells(puzzle, answer, engine, deadline, marks)
    agreed, remark = Answer.of(board, answer - loose), remark_on(puzzle, found.answers, loose)
    yield replace(result, open=board.cells(loose), agreed=agreed, reason=remark, complete=True)


def _without_answer(
    puzzle: Puzzle, result: Diagnosis, marks: bool, engine: str, deadline: Deadline
) -> Iterator[Diagnosis]:
    """Yield the verdict, and then the results of two searches that take turns, so that neither starves the other."""
    yield (result := replace(result, reason="no shading meets all the rules"))
    searches = deque([each(puzzle, marks, engine, deadline) for each in (_conflict_fields, _suspect_fields)])
    is_complete = True
    while searches:
        try:
            fields = next(search := searches.popleft(), None)
        except UndecidedError:
            fields, is_complete = None, False
        if fields is not None:
            searches.append(search)
            yield (result := replace(result, **fields))
    yield replace(result, complete=is_complete)


def _conflict_fields(puzzle: Puzzle, marks: bool, engine: str, deadline: Deadline) -> Iterator[dict[str, Any]]:
    """Yield the fields of a diagnosis for each better conflict. Marks are to blame only if the puzzle has an answer."""
    board = puzzle.board
    marks = marks and CutLoop(compile_puzzle(puzzle, deadline.part(0.5))).answer() is not None
    conflict: list[Constraint] = []
    for better in shrinking_conflicts(puzzle, deadline, marks):
        if better is None:
            yield {}
            continue
        conflict, cells = better, board.cells({cell for constraint in better for cell in constraint.cells})
        yield {"conflict": cells, "reason": conflict_words(puzzle, conflict, marks)}
    confirm_conflict(puzzle, conflict, engine, deadline.part(0.5), marks)
    if marks and (wrong := wrong_marks(puzzle, deadline.part(0.5))):
        yield {"wrong": board.cells(wrong)}


def _suspect_fields(puzzle: Puzzle, marks: bool, engine: str, deadline: Deadline) -> Iterator[dict[str, Any]]:
    found: list[int] = []
    for cell in suspects(puzzle, engine, deadline, marks):
        found += [] if cell is None else [cell]
        yield {"suspects": puzzle.board.cells(found)}


def suspects_words(puzzle: Puzzle, cells: Sequence[Cell]) -> str:
    """Return the sentence that names these numbers as the suspects."""
    board = puzzle.board
    names = [number_name(board, cell, puzzle.clues[cell]) for cell in map(board.index, cells)]
    if len(names) == 1:
        return f"check {names[0]}: without it there is an answer"
    return f"check {joined(names, most=8)}: there is an answer once any one of them is gone"


def spare_numbers(puzzle: Puzzle, answer: Shading, marks: bool, engine: str, deadline: Deadline) -> set[int]:
    """Return the numbers of a unique puzzle that could each be removed alone, leaving this answer the only one."""
    spare = set(puzzle.removable).difference(genre_of(puzzle).clue_scheme.false_numbers(puzzle, answer))
    marked = puzzle.shading | puzzle.dotted if marks else ()
    for cell, numbers in single_flip_counterexamples(puzzle, answer):
        if len(numbers) == 1 and cell not in marked:
            spare -= numbers
    candidates, batches = sorted(spare), min(_MAX_BATCHES, -(-len(spare) // _NUMBERS_PER_BATCH))
    for batch in (candidates[start::batches] for start in range(batches)):
        # One model finds each number whose removal admits a second answer. The numbers that remain are redundant.
        model = compile_puzzle(puzzle, deadline, optional=batch, marks=marks)
        model.cardinalities.append(Cardinality([-literal for literal in model.number_selectors.values()], 0, 1))
        loop = CutLoop(model)
        while (other := loop.second_answer(answer)) is not None:
            if not (needed := _alone_against(puzzle, other) & spare & model.number_selectors.keys()):
                raise EngineError("the solver's answer breaks a rule")
            spare -= needed
            model.clauses += [(model.number_selectors[cell],) for cell in needed]
        confirm_blocked(loop, answer, engine)
    return spare


def _alone_against(puzzle: Puzzle, other: Shading) -> set[int]:
    """Return the numbers whose removal alone would make this shading an answer."""
    board, covered = puzzle.board, puzzle.clues_against(other)
    constraints = genre_of(puzzle).constraints(puzzle)
    broken = [constraint for constraint in constraints if not constraint.holds(board, other)]

    def lets_it_in(cell: int) -> bool:
        others = {place: value for place, value in puzzle.numbers.items() if place != cell}
        judged = (constraint for constraint in constraints if cell in constraint.places or constraint in broken)
        return covered <= {cell} and all(constraint.numbered(others).holds(board, other) for constraint in judged)

    return set(filter(lets_it_in, covered or [cell for constraint in broken[:1] for cell, _ in constraint.numbers]))
