"""The cut loop, on which every verdict rests: lazy constraint generation.

The model starts without connectivity, and without any rule that is given as a Python function. Each time the solver's
shading breaks one of those, the cuts that it violates are added and the model is solved again. A shading that violates
none is an answer. Uniqueness is then a *blocked solve*: the same loop with a clause that forbids that answer.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Literal, cast

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL, start_engine
from csp_puzzles.engines.model import Engine, Solution
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.solving.compiler import compile_puzzle

if TYPE_CHECKING:
    from csp_puzzles.engines.sat import SatEngine

Lean = Literal["towards", "away", "neither"]
"""The phase hints of a blocked solve: the blocked answer, its opposite, or none."""


class CutLoop:
    """The cut loop on one model. The incremental engine solves first, and the chosen engine's result is returned."""

    def __init__(
        self, model: GridModel, engine: str = INCREMENTAL, constraints: Sequence[Constraint] | None = None
    ) -> None:
        """Start the engines. If given, `constraints` are all the puzzle's, and are reused to check each answer."""
        self.model, self._constraints = model, constraints
        self._incremental = start_engine(INCREMENTAL, model)
        self._chosen = self._incremental if engine == INCREMENTAL else start_engine(engine, model)

    def answers(self, puzzle: Puzzle, marks: bool = False) -> Iterator[Shading]:
        """Yield every answer of the compiled puzzle, checked and then blocked, until there provably are no more."""
        found: set[Shading] = set()
        while (shaded := self.answer()) is not None:
            if broken := broken_rules(puzzle, shaded, self._constraints):
                raise EngineError(f"the solver's answer breaks a rule: {broken[0].message}")
            if marks and not agrees_with_marks(puzzle, shaded):
                raise EngineError("the solver's answer goes against the marks")
            if shaded in found:
                raise EngineError("the solver gave a blocked answer again")
            found.add(shaded)
            self.model.block(shaded)
            yield shaded

    def answer(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Shading | None:
        """Return an answer, or None if there provably is none."""
        solution = self.solution(assume, prefer)
        return solution.true if solution else None

    def solution(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Solution | None:
        """Return an answer together with the values of `model.conditions`, or None if there provably is none."""
        solution = self._solve(self._incremental, assume, prefer)
        if self._chosen is not self._incremental:
            # CP-SAT is not incremental, so it runs second, when the cuts are known and there may be a hint.
            solution = self._solve(self._chosen, assume, solution.hint if solution else prefer)
        return solution

    def solution_by(self, name: str) -> Callable[..., Solution | None]:
        """Return a function of assumptions and hints that solves the model on this engine alone."""
        return partial(self._solve, self._incremental if name == INCREMENTAL else start_engine(name, self.model))

    def first_answer_by(self, literals: Iterable[int], assume: Sequence[int] = ()) -> Shading | None:
        """Return the lexicographically best answer: each literal in turn holds, if the earlier choices allow it.

        If the literals cover every open cell, the result does not depend on which answers the solver happens to find.
        """
        fixed, answer = list(assume), self.answer(assume)
        if answer is None:
            return None
        for literal in literals:
            is_shaded, wants_shaded = abs(literal) - 1 in answer, literal > 0
            if is_shaded != wants_shaded:
                other = self.answer([*fixed, literal])
                if other is None:
                    continue
                answer = other
            fixed.append(literal)
        return answer

    def core(self, assume: Sequence[int]) -> set[int] | None:
        """Return an unsatisfiable core of these assumptions, or None if they have an answer."""
        if self._solve(self._incremental, assume):
            return None
        return set(cast("SatEngine", self._incremental).core())

    def _solve(self, engine: Engine, assume: Sequence[int], prefer: Sequence[int] = ()) -> Solution | None:
        return next((solution for solution, is_answer in self._rounds(engine, assume, prefer) if is_answer), None)

    def _rounds(self, engine: Engine, assume: Sequence[int], prefer: Sequence[int]) -> Iterator[tuple[Solution, bool]]:
        """Yield each round's solution, and whether it is an answer. The first that violates no cut ends the loop."""
        while solution := engine.solve(assume, prefer):
            is_answer = not self.model.add_cuts_against(solution)
            yield solution, is_answer
            if is_answer:
                return
            # Steer the next round towards this shading. The incremental engine's phase saving does so already.
            prefer = () if engine is self._incremental else self.model.literals(solution.true)

    def blocked_rounds(
        self, answer: Shading, cells: Iterable[int] | None = None, assume: Sequence[int] = (), lean: Lean = "towards"
    ) -> Iterator[tuple[Shading, bool]]:
        """Yield each shading of a blocked solve on the incremental engine, and whether it is a second answer.

        With `cells`, each shading must differ from `answer` in one of those.
        """
        literals = [] if lean == "neither" else self.model.literals(answer)
        prefer = [-literal for literal in literals] if lean == "away" else literals
        with self.blocked(answer, cells) as blocked:
            for solution, is_answer in self._rounds(self._incremental, [blocked, *assume], prefer):
                yield solution.true, is_answer

    def second_answer(
        self, answer: Shading, cells: Iterable[int] | None = None, assume: Sequence[int] = (), lean: Lean = "towards"
    ) -> Shading | None:
        """Return the second answer that `blocked_rounds` ends in, or None if there provably is none."""
        rounds = self.blocked_rounds(answer, cells, assume, lean)
        return next((shaded for shaded, is_answer in rounds if is_answer), None)

    @contextmanager
    def blocked(self, answer: Shading, cells: Iterable[int] | None = None) -> Iterator[int]:
        """Provide a selector that blocks the answer while it is assumed, and fix that selector to false on exit."""
        selector = self.model.new_literal()
        self.model.block(answer, cells, selector)
        try:
            yield selector
        finally:
            self.model.clauses.append((-selector,))


def agrees_with_marks(puzzle: Puzzle, shaded: Shading) -> bool:
    return puzzle.shading <= shaded and puzzle.dotted.isdisjoint(shaded)


def cut_loop_for(puzzle: Puzzle, deadline: Deadline, marks: bool = False, engine: str = INCREMENTAL) -> CutLoop:
    constraints = genre_of(puzzle).constraints(puzzle)
    return CutLoop(compile_puzzle(puzzle, deadline, constraints=constraints, marks=marks), engine, constraints)
