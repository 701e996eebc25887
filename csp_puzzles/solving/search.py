"""A puzzle compiled for one engine, under the lazy connectivity cut loop."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import violated_cuts
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines import start_engine
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.genres import genre_of
from csp_puzzles.genres.parts.rules import GridModel


class Search:
    def __init__(self, model: GridModel, engine: str, deadline: Deadline) -> None:
        self.model, self._deadline = model, deadline
        self.cuts: list[tuple[int, ...]] = []
        self._engine = start_engine(engine, model)

    def shadings(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Iterator[tuple[Shading, bool]]:
        """Each round of the cut loop: a shading, and whether it is connected, which ends the loop."""
        while (shaded := self._engine.solve(self._deadline, assume, prefer)) is not None:
            cuts = violated_cuts(self.model.board, shaded)
            self.model.forbid(cuts)
            self.cuts += cuts
            yield shaded, not cuts
            if not cuts:
                return
            prefer = self.literals(shaded)  # mend this shading, rather than start on a new one

    def answer(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Shading | None:
        """An answer, or None if there provably is none."""
        return next((shaded for shaded, connected in self.shadings(assume, prefer) if connected), None)

    def literals(self, shaded: Shading, cells: Iterable[int] | None = None) -> list[int]:
        """The literals that give these cells (by default all) this shading."""
        cells = range(self.model.outputs) if cells is None else cells
        return [cell + 1 if cell in shaded else ~cell for cell in cells]

    def block(self, shaded: Shading, cells: Iterable[int] | None = None, when: int = ALWAYS) -> None:
        """From now on an answer must differ from this one, in one of these cells if any are given."""
        self.model.clauses.append([-literal for literal in (when, *self.literals(shaded, cells)) if literal])


def compile_puzzle(
    puzzle: Puzzle, optional: Collection[int] = (), groups: Iterable[Sequence[int]] | None = None
) -> tuple[GridModel, dict[int, int]]:
    """The model without connectivity, and for each `optional` number the literal that puts it on the board.

    With `groups`, only these of the genre's groups are judged.
    """
    genre, numbers = genre_of(puzzle), puzzle.numbers
    model = GridModel(puzzle.board, {c: clue for c, clue in puzzle.clues.items() if c not in optional})
    present = {cell: model.optional_number(cell) for cell in optional}
    for group in genre.groups(puzzle) if groups is None else groups:
        genre.constrain(model, [(c, numbers[c], present.get(c, ALWAYS)) for c in group if c in numbers])
    return model, present


def search_of(puzzle: Puzzle, engine: str, deadline: Deadline) -> Search:
    return Search(compile_puzzle(puzzle)[0], engine, deadline)


def confirm_no_rival(
    model: GridModel, answer: Shading, engine: str, deadline: Deadline, cells: Iterable[int] | None = None
) -> None:
    """Has a second engine prove what PySAT found: no answer differs from this one, in these cells if any are given."""
    search = Search(model, engine, deadline)
    search.block(answer, cells)
    if search.answer() is not None:
        raise EngineError(f"the engines disagree: {engine} found a second answer that sat ruled out")
