"""A puzzle compiled for one engine, under the lazy connectivity cut loop."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import violated_cuts
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines import SCOUT, start_engine
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.genres import genre_of
from csp_puzzles.genres.parts.grid_model import GridModel
from csp_puzzles.genres.parts.rules import Unit


class Search:
    def __init__(self, model: GridModel, engine: str, deadline: Deadline) -> None:
        self.model, self._deadline = model, deadline
        self._engine = start_engine(engine, model)
        self._scout = None if engine == SCOUT or model.is_scouted else Search(model, SCOUT, deadline)
        model.is_scouted = True

    def shadings(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Iterator[tuple[Shading, bool]]:
        """Each round of the cut loop: a shading, and whether it is connected, which ends the loop."""
        if self._scout:
            # CP-SAT starts afresh in each round. So the scout goes first, and leaves its cuts, which are facts about
            # the grid, and any answer that it found as a hint. Its verdict is not used.
            if self._scout.answer(assume, prefer) is not None:
                prefer = self.model.last_solution
        while (shaded := self._engine.solve(self._deadline, assume, prefer)) is not None:
            cuts = violated_cuts(self.model.board, shaded)
            self.model.add_cuts(cuts)
            yield shaded, not cuts
            if not cuts:
                return
            prefer = self.literals(shaded)  # mend this shading, rather than start on a new one

    def answer(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Shading | None:
        """An answer, or None if there provably is none."""
        return next((shaded for shaded, connected in self.shadings(assume, prefer) if connected), None)

    def rivals(
        self, answer: Shading, cells: Iterable[int] | None = None, assume: Sequence[int] = (), near: bool | None = True
    ) -> Iterator[tuple[Shading, bool]]:
        """The blocked solve: the rounds of a search for an answer that differs from this one, in these cells if given.

        It leans towards `answer` if the rival should be `near`, away from it if not, and for None neither way.
        """
        literals, blocked = [] if near is None else self.literals(answer), self.model.new_literal()
        self.block(answer, cells, when=blocked)
        try:
            yield from self.shadings([blocked, *assume], literals if near else [-each for each in literals])
        finally:
            self.model.clauses.append((-blocked,))

    def rival(
        self, answer: Shading, cells: Iterable[int] | None = None, assume: Sequence[int] = (), near: bool | None = True
    ) -> Shading | None:
        """Such an answer, or None if there provably is none."""
        return next((shaded for shaded, connected in self.rivals(answer, cells, assume, near) if connected), None)

    def literals(self, shaded: Shading, cells: Iterable[int] | None = None) -> list[int]:
        """The literals that give these cells (by default all) this shading."""
        cells = range(self.model.outputs) if cells is None else cells
        return [cell + 1 if cell in shaded else ~cell for cell in cells]

    def block(self, shaded: Shading, cells: Iterable[int] | None = None, when: int = ALWAYS) -> None:
        """From now on an answer must differ from this one, in one of these cells if any are given."""
        self.model.clauses.append([-literal for literal in (when, *self.literals(shaded, cells)) if literal])


def compile_puzzle(
    puzzle: Puzzle, optional: Collection[int] = (), units: Sequence[Unit] | None = None, marks: bool = False
) -> GridModel:
    """The model without connectivity. Each `optional` number is on the board only where its `present` literal holds.

    With `units`, only these are judged. With `marks`, an answer must agree with the stored shading and dots.
    """
    rules, left_out = genre_of(puzzle).rules, frozenset(optional)
    units = rules.units(puzzle) if units is None else units
    model = GridModel(
        puzzle.board,
        [cell for cell in rules.unshaded_with(puzzle, units) if cell not in left_out],
        {cell: value for unit in units for cell, value in unit.numbers if cell not in left_out},
    )
    for cell in optional:
        model.make_optional(cell, unshades=not puzzle.kind.shades_numbers)
    for unit in units:
        rules.constrain(model, unit)
        model.check_size()
    if marks:
        model.clauses += [(cell + 1,) for cell in puzzle.shading] + [(~cell,) for cell in puzzle.dotted]
    return model


def search_of(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool = False) -> Search:
    return Search(compile_puzzle(puzzle, marks=marks), engine, deadline)
