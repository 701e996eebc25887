"""A puzzle's answers as the engines find them. This is the one place where engines are compared."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines import SCOUT, engine_names
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.genres.parts.grid_model import GridModel
from csp_puzzles.solving.search import Search, search_of


@dataclass
class Findings:
    """What one engine found. Every answer has passed the plain checker."""

    engine: str
    answers: list[Shading] = field(default_factory=list)
    complete: bool = False
    """It proved that there is no other answer."""
    stopped: UndecidedError | None = None
    search: Search | None = None


def checked_answers(puzzle: Puzzle, search: Search, marks: bool = False) -> Iterator[Shading]:
    """Every answer, each passed by the plain rule checker and then blocked."""
    found: set[Shading] = set()
    while (shaded := search.answer()) is not None:
        if broken := broken_rules(puzzle, shaded):
            raise EngineError(f"the solver's answer breaks a rule: {broken[0].message}")
        if marks and not agrees_with_marks(puzzle, shaded):
            raise EngineError("the solver's answer goes against the marks")
        if shaded in found:
            raise EngineError("the solver gave a blocked answer again")
        found.add(shaded)
        search.block(shaded)
        yield shaded


def agrees_with_marks(puzzle: Puzzle, shaded: Shading) -> bool:
    return puzzle.shading <= shaded and puzzle.dotted.isdisjoint(shaded)


def first_answers(puzzle: Puzzle, limit: int, deadline: Deadline, marks: bool = False) -> list[Shading]:
    """For a search that is only a step on the way, and so runs on the quicker engine."""
    return list(islice(checked_answers(puzzle, search_of(puzzle, SCOUT, deadline, marks), marks), limit))


def findings_of(puzzle: Puzzle, limit: int | None, engine: str, deadline: Deadline, marks: bool = False) -> Findings:
    findings = Findings(engine)
    try:
        findings.search = search_of(puzzle, engine, deadline, marks)
        for shaded in islice(checked_answers(puzzle, findings.search, marks), limit):
            findings.answers.append(shaded)
        findings.complete = len(findings.answers) != limit
    except UndecidedError as error:
        findings.stopped = error
    return findings


def agreed_findings(
    puzzle: Puzzle, limit: int | None, choice: str, timeout: float | None, marks: bool = False
) -> Findings:
    """Up to `limit` answers from the engine of the user's choice that got furthest. Each has the whole time limit."""
    return agreed([findings_of(puzzle, limit, name, Deadline(timeout), marks) for name in engine_names(choice)])


def agreed(results: list[Findings]) -> Findings:
    """An answer counts even from an engine that then ran out of time: no other may have ruled it out."""
    for whole in results:
        for other in results:
            if whole.complete and not set(other.answers) <= set(whole.answers):
                raise EngineError(f"the engines disagree: {other.engine} found an answer that {whole.engine} ruled out")
    return max(results, key=lambda each: (each.complete, not each.stopped, len(each.answers)))


def confirm_no_rival(
    model: GridModel, answer: Shading | None, choice: str, deadline: Deadline, cells: Iterable[int] | None = None
) -> None:
    """Has the chosen engines prove what the scout found: no answer differs from this one, in these cells if given.

    For None, that there is no answer at all.
    """
    for name in engine_names(choice):
        if name != SCOUT:
            search = Search(model, name, deadline)
            rival = search.answer() if answer is None else search.rival(answer, cells)
            agreed([Findings(SCOUT, complete=True), Findings(name, [] if rival is None else [rival])])
