"""The proof: solve, cut off disconnected shadings, check the answer, block it, and solve again."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import violated_cuts
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL, engine_names, start_engine
from csp_puzzles.engines.model import Engine, Solution
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.solving.compiler import compile_puzzle


class CutLoop:
    """The scout is kept between solves, so it makes the many small ones. The chosen engine gives the verdicts."""

    def __init__(
        self,
        model: GridModel,
        engine: str = INCREMENTAL,
        constraints: Sequence[Constraint] | None = None,
    ) -> None:
        """`constraints` are all those of the puzzle, where they have been listed already."""
        self.model, self._constraints = model, constraints
        self._incremental = start_engine(INCREMENTAL, model)
        self._chosen = self._incremental if engine == INCREMENTAL else start_engine(engine, model)

    def answers(self, puzzle: Puzzle, marks: bool = False) -> Iterator[Shading]:
        """Every answer of the puzzle that was compiled. They end only on a proof that there is no other."""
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
        """An answer, or None if there provably is none."""
        solution = self._connected(self._incremental, assume, prefer)
        if self._chosen is not self._incremental:
            # CP-SAT starts afresh in each round. So it comes second, when the cuts are known and there may be a hint.
            solution = self._connected(self._chosen, assume, solution.hint if solution else prefer)
        return solution.true if solution else None

    def _connected(self, engine: Engine, assume: Sequence[int], prefer: Sequence[int] = ()) -> Solution | None:
        return next((solution for solution, connected in self._rounds(engine, assume, prefer) if connected), None)

    def _rounds(self, engine: Engine, assume: Sequence[int], prefer: Sequence[int]) -> Iterator[tuple[Solution, bool]]:
        """The cut loop. Each round is a solution, and whether it is connected, which ends the loop."""
        while solution := engine.solve(assume, prefer):
            self.model.add_cuts(cuts := violated_cuts(self.model.board, solution.true))
            yield solution, not cuts
            if not cuts:
                return
            # Mend this shading, rather than start on a new one. The scout does that by itself.
            prefer = () if engine is self._incremental else self.model.literals(solution.true)

    def rivals(
        self, answer: Shading, cells: Iterable[int] | None = None, assume: Sequence[int] = (), near: bool | None = True
    ) -> Iterator[tuple[Shading, bool]]:
        """The scout's rounds in a search for an answer that differs from this one, in these cells if given.

        It leans towards `answer` if the rival should be `near`, away from it if not, and for None neither way.
        """
        literals = [] if near is None else self.model.literals(answer)
        with self._blocked(answer, cells) as blocked:
            rounds = self._rounds(
                self._incremental, [blocked, *assume], literals if near else [-each for each in literals]
            )
            yield from ((solution.true, connected) for solution, connected in rounds)

    def rival(
        self, answer: Shading, cells: Iterable[int] | None = None, assume: Sequence[int] = (), near: bool | None = True
    ) -> Shading | None:
        """Such an answer, or None if there provably is none."""
        return next((shaded for shaded, connected in self.rivals(answer, cells, assume, near) if connected), None)

    def confirm(self, answer: Shading, choice: str, cells: Collection[int] | None = None) -> None:
        """Has the engines of the user's choice prove what the scout found: that this answer has no such rival.

        A broken model has no rival either, so each must first accept the answer.
        """
        literals = self.model.literals(answer)
        if not (accepted := self._connected(self._incremental, literals)):
            raise EngineError(f"{INCREMENTAL} does not accept the answer that it was to prove the only one")
        for name in set(engine_names(choice)) - {INCREMENTAL}:
            engine = start_engine(name, self.model)
            if not self._connected(engine, literals, accepted.hint):
                raise EngineError(f"the engines disagree: {INCREMENTAL} found an answer that {name} ruled out")
            with self._blocked(answer, cells) as blocked:
                if self._connected(engine, [blocked]):
                    raise EngineError(f"the engines disagree: {name} found an answer that {INCREMENTAL} ruled out")

    @contextmanager
    def _blocked(self, answer: Shading, cells: Iterable[int] | None) -> Iterator[int]:
        """A literal that blocks the answer, for as long as this lasts."""
        self.model.block(answer, cells, when := self.model.new_literal())
        try:
            yield when
        finally:
            self.model.clauses.append((-when,))


def agrees_with_marks(puzzle: Puzzle, shaded: Shading) -> bool:
    return puzzle.shading <= shaded and puzzle.dotted.isdisjoint(shaded)


def cut_loop_for(puzzle: Puzzle, deadline: Deadline, marks: bool = False, engine: str = INCREMENTAL) -> CutLoop:
    constraints = genre_of(puzzle).constraints(puzzle)
    return CutLoop(compile_puzzle(puzzle, deadline, constraints=constraints, marks=marks), engine, constraints)
