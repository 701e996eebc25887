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


class Switched:
    """This is a model of some of a puzzle's constraints, each of which counts only while its switch is assumed."""

    def __init__(self, puzzle: Puzzle, constraints: Sequence[Constraint], deadline: Deadline, marks: bool) -> None:
        model, scheme = compile_puzzle(puzzle, deadline, constraints=(), marks=marks), genre_of(puzzle).clue_scheme
        always_given = set(scheme.given_with(puzzle, ()))
        self.constraints = {model.new_literal(): constraint for constraint in constraints}
        for switch, constraint in self.constraints.items():
            with model.only_if(switch):
                given = set(scheme.given_with(puzzle, [constraint])) - always_given if constraint.places else ()
                model.clauses += zip(model.literals(puzzle.always_shaded, given))
                constraint.encode(model)
            model.check_limits()
        self.loop = CutLoop(model)

    def core(self) -> list[Constraint]:
        """Return constraints that have no answer together, as the solver's core has them. They need not be minimal."""
        return [self.constraints[switch] for switch in self._core()]

    def _core(self) -> list[int]:
        core = self.loop.core(list(self.constraints))
        if core is None:
            raise EngineError("the constraints that were found to conflict have an answer")
        return sorted(core)

    def minimal(self) -> list[Constraint]:
        """Return a minimal conflict, by deletion. Each core on the way drops all that it does not hold."""
        doubtful, needed, model = self._core(), list[int](), self.loop.model
        while doubtful:
            switch = doubtful.pop()
            core = self.loop.core([-switch, *doubtful])
            if core is None:
                needed.append(switch)
                model.clauses.append((switch,))
            else:
                model.clauses += [(-each,) for each in (switch, *doubtful) if each not in core]
                doubtful = [each for each in doubtful if each in core]
        return [self.constraints[switch] for switch in sorted(needed)]


def unsatisfiable_core(puzzle: Puzzle, deadline: Deadline, marks: bool = False) -> list[Constraint]:
    return Switched(puzzle, genre_of(puzzle).constraints(puzzle), deadline, marks).core()


def conflict(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool = False) -> list[Constraint]:
    """Return constraints of a puzzle with no answer that have none together, and have one if any is left out."""

    def fail(constraints: list[Constraint], engine: str) -> bool:
        return CutLoop(compile_puzzle(puzzle, deadline, constraints=constraints, marks=marks), engine).answer() is None

    constraints = Switched(puzzle, unsatisfiable_core(puzzle, deadline, marks), deadline, marks).minimal()
    for name in set(engine_names(engine)) - {INCREMENTAL}:
        # A broken model has no answer either, so it must have one with a constraint left out.
        if not fail(constraints, name) or (constraints and fail(constraints[1:], name)):
            raise EngineError(f"the engines disagree: {name} does not confirm the conflict that {INCREMENTAL} found")
    return constraints


def first_conflict(puzzle: Puzzle, deadline: Deadline) -> list[Constraint]:
    """Return a minimal conflict under the marks. It rests on verdicts alone, and not on the solver's cores."""
    switched = Switched(puzzle, genre_of(puzzle).constraints(puzzle), deadline, marks=True)
    switches = minimal_conflict(list(switched.constraints), lambda some: switched.loop.answer(some) is None)
    return [switched.constraints[switch] for switch in switches]


def conflict_words(puzzle: Puzzle, constraints: Sequence[Constraint], marks: bool = False) -> str:
    """Return a sentence which says that these constraints cannot be met."""
    if len(constraints) == 1 and (fault := constraints[0].plain_fault(puzzle.board)):
        return fault
    names = list(dict.fromkeys(constraint.name(puzzle.board) for constraint in constraints))
    if marks and (puzzle.shading or puzzle.dots):
        names.append("the marks")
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
