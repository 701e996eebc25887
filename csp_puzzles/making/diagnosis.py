"""Where a puzzle is ambiguous, what conflicts in it, and which of its numbers are spare."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from csp_puzzles.core.board import Cell, Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.puzzle import Answer, Puzzle
from csp_puzzles.engines import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres import broken_rules, false_numbers, genre_of
from csp_puzzles.solving.backbone import open_cells
from csp_puzzles.solving.rivals import Rivals
from csp_puzzles.solving.search import Search, compile_puzzle
from csp_puzzles.solving.uniqueness import Verdict, first_answers

Groups = list[Sequence[int]]


@dataclass(frozen=True)
class Diagnosis:
    """`agreed` shades the cells that every answer shades. A Usowan's `conflict` is whole rooms."""

    verdict: Verdict
    open: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    redundant: tuple[Cell, ...] = ()
    agreed: Answer | None = None
    reason: str | None = None


def diagnose(puzzle: Puzzle, *, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT) -> Diagnosis:
    results, reason = set(), None
    for name in engine_names(engine):
        try:
            results.add(_diagnose_on(replace(puzzle, answer=None), name, Deadline(timeout)))
        except UndecidedError as error:
            reason = str(error)
    if len(results) > 1:
        raise EngineError("the engines disagree on the diagnosis")
    return results.pop() if results else Diagnosis("undecided", reason=reason)


def _diagnose_on(puzzle: Puzzle, engine: str, deadline: Deadline) -> Diagnosis:
    board, answers = puzzle.board, first_answers(puzzle, 2, engine, deadline)
    if not answers:
        cells = [cell for group in conflict(puzzle, engine, deadline) for cell in group]
        return Diagnosis("none", conflict=board.cells(cells), reason=genre_of(puzzle).plain_fault(puzzle))
    if len(answers) == 1:
        spare = spare_numbers(puzzle, answers[0], engine, deadline)
        return Diagnosis("unique", redundant=board.cells(spare), agreed=Answer.of(board, answers[0]))
    loose = open_cells(puzzle, answers[0], engine, deadline)
    return Diagnosis("multiple", open=board.cells(loose), agreed=Answer.of(board, answers[0] - loose))


def conflict(puzzle: Puzzle, engine: str, deadline: Deadline) -> Groups:
    """For a puzzle with no answer: groups that have none together, and have one if any is left out."""

    def conflicting(groups: Groups) -> bool:
        # A room that is left out keeps its numbered cells unshaded; a number that is left out is gone.
        kept = (
            puzzle if puzzle.genre == "usowan" else puzzle.with_clues({cell: puzzle.clues[cell] for (cell,) in groups})
        )
        return Search(compile_puzzle(kept, groups=groups)[0], engine, deadline).answer() is None

    def needed(given: Groups, doubtful: Groups, changed: bool) -> Groups:
        """The fewest of `doubtful` that conflict with `given`, found by halving."""
        if changed and conflicting(given):
            return []
        if len(doubtful) == 1:
            return doubtful
        first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        second = needed(given + first, second, changed=True)
        return needed(given + second, first, changed=bool(second)) + second

    return needed([], list(genre_of(puzzle).groups(puzzle)), changed=False)


def spare_numbers(puzzle: Puzzle, answer: Shading, engine: str, deadline: Deadline) -> set[int]:
    """The numbers of a unique puzzle that could each go on its own, and leave this answer the only one."""
    spare = puzzle.clues.keys() - false_numbers(puzzle, answer)
    rivals = Rivals(puzzle, answer)
    for _, witnesses in rivals.one_flip_away():
        if len(alone := puzzle.clues.keys() & witnesses) == 1:
            spare -= alone
    # One model asks for any number whose loss lets in a rival. When there is none, the rest are spare.
    model, present = compile_puzzle(puzzle, optional=dict.fromkeys(sorted(spare)))
    model.exactly_ones.append([-literal for literal in present.values()])
    search = Search(model, engine, deadline)
    search.block(answer)
    while spare and (shaded := search.answer(prefer=search.literals(answer))) is not None:
        rival = rivals.flipping(shaded ^ answer)
        suspects = spare.intersection(rival.witnesses if rival else ())
        needed = {cell for cell in suspects if not broken_rules(puzzle.without({cell}), shaded)}
        if not needed:
            raise EngineError("the solver's answer breaks a rule")
        spare -= needed
        model.clauses += [(present[cell],) for cell in needed]
    return spare
