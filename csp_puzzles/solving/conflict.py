"""This module explains why a puzzle has no answer, by a minimal unsatisfiable subset of its constraints."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL, engine_names
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop

T = TypeVar("T")


def minimal_conflict(items: Sequence[T], fail: Callable[[list[T]], bool]) -> list[T]:
    """Return a minimal subset of `items` for which `fail` is true, by QuickXplain (Junker, 2004)."""

    def needed(given: list[T], doubtful: list[T], changed: bool) -> list[T]:
        if changed and fail(given):
            return []
        if len(doubtful) < 2:
            return doubtful
        first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        second = needed(given + first, second, changed=True)
        return needed(given + second, first, changed=bool(second)) + second

    return needed([], list(items), changed=True)


def conflict(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool = False) -> list[Constraint]:
    """Return constraints of a puzzle with no answer that have none together, and have one if any is left out."""

    def fail(constraints: list[Constraint], engine: str = INCREMENTAL) -> bool:
        return CutLoop(compile_puzzle(puzzle, deadline, constraints=constraints, marks=marks), engine).answer() is None

    constraints = minimal_conflict(genre_of(puzzle).constraints(puzzle), fail)
    for name in set(engine_names(engine)) - {INCREMENTAL}:
        # A broken model has no answer either, so it must have one with a constraint left out.
        if not fail(constraints, name) or (constraints and fail(constraints[1:], name)):
            raise EngineError(f"the engines disagree: {name} does not confirm the conflict that {INCREMENTAL} found")
    return constraints


def conflict_words(puzzle: Puzzle, constraints: Sequence[Constraint], marks: bool = False) -> str:
    """Return a sentence which says that these constraints cannot be met."""
    if len(constraints) == 1 and (fault := constraints[0].plain_fault(puzzle.board)):
        return fault
    names = list(dict.fromkeys(constraint.name(puzzle.board) for constraint in constraints))
    names += ["the marks"] * (marks and bool(puzzle.shading or puzzle.dots))
    return f"{joined(names, most=12)} cannot be met{' together' if len(names) > 1 else ''}"


def numberless_conflict(puzzle: Puzzle, deadline: Deadline) -> list[Rule]:
    """Return a minimal conflict among the rules that need no number, or an empty list if those can be met."""
    model, rules = compile_puzzle(puzzle, deadline, constraints=()), genre_of(puzzle).numberless_constraints(puzzle)
    switches = {model.new_literal(): rule for rule in rules}
    for switch, rule in switches.items():
        rule.encode(model, switch)
    loop = CutLoop(model)
    if loop.answer(list(switches)) is not None:
        return []
    return [switches[each] for each in minimal_conflict(list(switches), lambda some: loop.answer(some) is None)]
