"""`verify`, which decides whether a puzzle is unique, and `solve`, which lists its answers.

A puzzle is unique if it has no second answer.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Cell, Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import EngineError, InputError, UndecidedError
from csp_puzzles.core.phrases import listed
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.results import PuzzleResult, names_of
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules, liars_of
from csp_puzzles.solving.agreement import ANSWERS_FOR_A_VERDICT, EngineResult, agreed_result, first_answers
from csp_puzzles.solving.backbone import wrong_marks
from csp_puzzles.solving.cut_loop import agrees_with_marks

Verdict = Literal["unique", "multiple", "none", "undecided"]
Stored = Literal["right", "unfinished", "wrong"]
MAX_LISTED_CELLS = 10_000_000


@dataclass(frozen=True)
class Verification(PuzzleResult):
    """A verdict, with its `answers` as evidence.

    `stored` says whether the stored shading is right, and `wrong` lists the cells in which it is wrong. `proofs` names
    what proved a unique verdict, and `liars` are the false numbers of its answer.
    """

    verdict: Verdict
    answers: tuple[Answer, ...] = ()
    reason: str | None = None
    stored: Stored | None = None
    wrong: tuple[Cell, ...] = ()
    proofs: tuple[str, ...] = ()
    liars: tuple[Cell, ...] = ()
    _with_marks: bool = field(default=False, repr=False)

    def __bool__(self) -> bool:
        """Whether the puzzle passes: it is unique, and any stored answer is right. Marks may be unfinished."""
        is_allowed = self.stored in (None, "right") or (self._with_marks and self.stored == "unfinished")
        return self.verdict == "unique" and is_allowed


@dataclass(frozen=True)
class Solutions(PuzzleResult):
    """Some answers of a puzzle.

    `complete` says that there provably are no others, and `more` that another was seen. `timed_out` says that the time
    limit, or the limit on answers held in memory, was reached before all the answers asked for were found.
    """

    answers: tuple[Answer, ...]
    complete: bool
    more: bool = False
    timed_out: bool = False

    PYTHON_ONLY = ("more", "timed_out")

    def __bool__(self) -> bool:
        """Whether there is an answer, and no limit cut the list short."""
        return bool(self.answers) and not self.timed_out


def solve(
    puzzle: Puzzle,
    limit: int = 1,
    *,
    marks: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Solutions:
    """Return up to `limit` answers, or all for 0. With `marks`, each must agree with the stored marks."""
    check_is_puzzle(puzzle)
    return solve_and_show(puzzle, limit, marks, engine, timeout, show=lambda shaded: None)


def solve_and_show(
    puzzle: Puzzle, limit: int, marks: bool, engine: str, timeout: float | None, show: Callable[[Shading], object]
) -> Solutions:
    """Do what `solve` does, and call `show` on each answer as it is found, so that the time limit covers that too."""
    check_limit(limit, "answers")
    answers: dict[Shading, Answer] = {}

    def on_answer(shaded: Shading) -> None:
        answers[shaded] = Answer.of(puzzle.board, shaded)
        show(shaded)

    held = min(limit or max_answers(puzzle), max_answers(puzzle))
    found = agreed_result(puzzle, held + 1, engine, timeout, marks, on_answer)
    listed, more = tuple([answers[each] for each in found.answers[:held]]), len(found.answers) > held
    is_cut_short = not found.complete and (not limit or len(listed) < limit)
    return Solutions(listed, found.complete, more, is_cut_short, **names_of(puzzle))


def max_answers(puzzle: Puzzle) -> int:
    """Return how many answers of this puzzle `solve` may hold in memory."""
    return MAX_LISTED_CELLS // puzzle.board.size


def check_limit(limit: object, things: str) -> None:
    if not isinstance(limit, int) or limit < 0:
        raise InputError(f"the limit is a number of {things}, or 0 for all, not {limit}")


def verify(
    puzzle: Puzzle, *, marks: bool = False, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT
) -> Verification:
    """Prove whether the printed puzzle has exactly one answer or, with `marks`, exactly one that agrees with them."""
    check_is_puzzle(puzzle)
    deadline, found = Deadline(timeout), agreed_result(puzzle, ANSWERS_FOR_A_VERDICT, engine, timeout, marks)
    answers, verdict = tuple(Answer.of(puzzle.board, each) for each in found.answers), verdict_of(found)
    if verdict == "undecided":
        return Verification(verdict, answers, str(found.stopped), **names_of(puzzle))
    reason = None
    if verdict == "none":
        marked = " and the marks" if marks and (puzzle.shading or puzzle.dots) else ""
        faults = (constraint.plain_fault(puzzle.board) for constraint in genre_of(puzzle).constraints(puzzle))
        reason = next(filter(None, faults), f"no shading meets all the rules{marked}")
        if puzzle.answer is not None and not marks:  # marks are unfinished, so they break rules in any case
            broken = broken_rules(puzzle, puzzle.shading)
            if broken:
                reason += f"; the stored answer breaks the rule `{broken[0].rule}`: {broken[0].message}"
    elif verdict == "multiple":
        differing = found.answers[0] ^ found.answers[1]
        reason = f"two answers differ at {listed(puzzle.board.cells(differing))}"
        if remark := remark_on(puzzle, found.answers, differing):
            reason += f"; {remark}"
    stored, wrong = judge_stored(puzzle, found, marks, deadline)
    liars = liars_of(puzzle, found.answers[0]) if verdict == "unique" and puzzle.traits.has_false_numbers else ()
    wrong_cells = puzzle.board.cells(wrong)
    return Verification(verdict, answers, reason, stored, wrong_cells, found.proofs, liars, marks, **names_of(puzzle))


def remark_on(puzzle: Puzzle, answers: Collection[Shading], differing: Collection[int]) -> str | None:
    """Return what the setter of an ambiguous puzzle may have overlooked, given some answers and where they differ."""
    genre = genre_of(puzzle)
    remarks = [genre.clue_scheme.remark(puzzle, differing)]
    if not all(answers):
        refusal = ", which puzz.link does not accept" if genre.is_built_in else ""
        remarks.append(f"one answer shades nothing{refusal}")
    return "; ".join(filter(None, remarks)) or None


def verdict_of(found: EngineResult) -> Verdict:
    """Return the verdict that a search for two answers gives."""
    if len(found.answers) > 1:
        return "multiple"
    return "undecided" if not found.complete else "unique" if found.answers else "none"


def judge_stored(puzzle: Puzzle, found: EngineResult, marks: bool, deadline: Deadline) -> tuple[Stored | None, Shading]:
    """Return the status of the stored shading and its wrong cells. The status is None with no shading or no time."""
    stored, nowhere = puzzle.shading, frozenset[int]()
    if puzzle.answer is None:
        return None, nowhere
    if stored in found.answers:
        return "right", nowhere
    if not broken_rules(puzzle, stored) and (not marks or agrees_with_marks(puzzle, stored)):
        if found.complete:
            raise EngineError("the stored answer keeps every rule, but the solver ruled it out")
        return "right", nowhere
    if any(stored <= answer for answer in found.answers):
        return "unfinished", nowhere
    if found.complete:
        return "wrong", stored.difference(*found.answers) if found.answers else nowhere
    shading_alone = puzzle.unmarked().with_shading(stored)
    try:
        if first_answers(shading_alone, 1, deadline, marks=True):
            return "unfinished", nowhere
        return "wrong", wrong_marks(shading_alone, deadline)
    except UndecidedError:
        return None, nowhere
