"""The model of a grid, which starts with the shared rules and gains cuts lazily."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from functools import lru_cache
from operator import invert
from typing import Any

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import Clue
from csp_puzzles.core.connectivity import smallest_cuts, violated_cuts
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.traits import Traits
from csp_puzzles.engines.model import ALWAYS, Clause, Model, Solution

Separator = Callable[[Board, Shading], Iterable[list[int]]]
"""The separation routine of a rule that is not encoded. It returns the cuts that a shading violates."""


class GridModel(Model):
    """A model in which variable `cell + 1` means that the cell is shaded, so `~cell` is the literal for unshaded."""

    def __init__(self, board: Board, deadline: Deadline, unshaded: Collection[int] = ()) -> None:
        super().__init__(board.size, deadline, None if unshaded else _shared_rules(board))
        self.board = board
        self.unshaded = known = frozenset(unshaded)
        """The cells that are unconditionally unshaded, which other constraints therefore leave out."""
        self.sight_limits: dict[int, int] = {}
        """An unconditional upper bound on what each of these cells sees, which shortens the rays through it."""
        self.shared: dict[object, Any] = {}
        """The parts of encodings that several rules can share.

        Such a part either only defines literals of its own, or includes the selector of every rule that it depends on.
        So each rule can be disabled independently.
        """
        self.number_selectors: dict[int, int] = {}
        """The selector of each optional number, by cell."""
        self.chosen: dict[tuple[int, Clue], int] = {}
        """The literal for each value, for every cell whose number the solver is to choose."""
        self.fix(unshaded=known)
        if met := {~cell for cell in known}:
            self.clauses += filter(met.isdisjoint, _shared_rules(board).clauses)
        self.cuts: list[Clause] = []
        """The cuts that the cut loop has checked and added, and the `trusted_cuts` of rules that are functions."""
        self.trusted_cuts: list[Clause] = []
        self._separators: list[tuple[Separator, int, list[Clause]]] = []

    def number_literal(self, cell: int, value: Clue) -> int:
        """Return the literal which says that this number stands in this cell."""
        return self.number_selectors.get(cell) or self.chosen.get((cell, value), ALWAYS)

    def add_separator(self, separator: Separator, selector: int, is_trusted: bool = False) -> None:
        """Add a rule that is enforced by cuts, and only under the literal `selector`."""
        self._separators.append((separator, selector, self.trusted_cuts if is_trusted else self.cuts))
        if selector:
            self.conditions.append(selector)

    def add_cuts_against(self, solution: Solution) -> bool:
        """Add the cuts that this solution violates, and return whether there were any."""
        before = len(self.clauses)
        self.clauses += _connectivity_cuts(self.board, solution.true)
        self.cuts += self.clauses[before:]
        for separator, selector, kept in self._separators:
            if selector and selector not in solution.conditions:
                continue
            for cut in separator(self.board, solution.true):
                if selector:
                    cut.append(-selector)
                self.clauses.append(cut)
                kept.append(cut)
                self.check_limits()
        return len(self.clauses) > before

    def implied_by(self, one: int, other: int) -> int:
        """Return a literal that is true if both of these are. Either may be `ALWAYS`."""
        return self.choice_among(1, [-one, -other])[0] if one and other else one or other

    def choice_among(self, count: int, unless: list[int]) -> list[int]:
        """Return this many new literals, of which one is true unless a literal of `unless` is."""
        choices = [self.new_literal() for _ in range(count)]
        self.clauses.append(unless + choices)
        return choices

    def literals(self, shaded: Container[int], cells: Iterable[int] | None = None) -> list[int]:
        """Return the literals that give these cells, or by default all cells, this shading."""
        return [cell + 1 if cell in shaded else ~cell for cell in (range(self.outputs) if cells is None else cells)]

    def fix(self, shaded: Iterable[int] = (), unshaded: Iterable[int] = ()) -> None:
        self.clauses += [(cell + 1,) for cell in shaded] + [(~cell,) for cell in unshaded]

    def block(self, shaded: Shading, cells: Iterable[int] | None = None, selector: int = ALWAYS) -> None:
        """Add a blocking clause: an answer must differ from this one in one of these cells, or by default in any."""
        self.clauses.append([-literal for literal in (selector, *self.literals(shaded, cells)) if literal])

    def make_optional(self, cell: int, genre: Traits) -> int:
        """Return a new selector for this cell's number, which also guards any shading that the number implies."""
        self.number_selectors[cell] = literal = self.new_literal()
        if genre.numbers_settle_cells:
            given = cell + 1 if genre.shades_numbers else ~cell
            self.clauses.append((given,) if genre.has_circles else (-literal, given))
        return literal


def _connectivity_cuts(board: Board, shading: Shading) -> Iterator[Clause]:
    for cut in violated_cuts(board, shading):
        check_cut(board.width, board.height, cut)
        yield [~cell for cell in cut]


def check_cut(width: int, height: int, cut: Collection[int]) -> None:
    """Raise `EngineError` unless the cut is sound. This check shares no code with the search that finds cuts.

    Link every two cells of the cut that touch diagonally, and link each cell on the border to one outside vertex. If
    this graph has a cycle, shading all the cells splits the board, so the cut forbids no answer. A graph with as many
    edges as vertices has a cycle.
    """
    cells, size = set(cut), width * height
    if not cells or min(cells) < 0 or max(cells) >= size:
        is_sound = False
    elif width == 1 or height == 1:
        is_sound = bool(cells - {0, size - 1})
    else:
        links = on_border = 0
        for cell in cells:
            col = cell % width
            if col and cell + width - 1 in cells:
                links += 1
            if col < width - 1 and cell + width + 1 in cells:
                links += 1
            if not (0 < col < width - 1 and width <= cell < size - width):
                on_border += 1
        is_sound = links + on_border >= len(cells) + (on_border > 0)
    if not is_sound:
        raise EngineError(f"a cut of the cells {sorted(cells)} does not split the board, so it could forbid an answer")


@lru_cache(maxsize=64)
def _shared_rules(board: Board) -> Model:
    """Return the model in which no two neighbours are both shaded, and the smallest cuts hold."""
    cuts = smallest_cuts(board)
    for cut in cuts:
        check_cut(board.width, board.height, cut)
    model = Model(board.size, Deadline())
    # Each clause starts with its dark chessboard square, so that CP-SAT can load those that start alike as one.
    dark = [cell for cell, (row, col) in enumerate(board.coordinates) if (row + col) % 2]
    model.clauses += [(~cell, ~other) for cell in dark for other in board.neighbours[cell]]
    model.clauses += [tuple(map(invert, cut)) for cut in cuts]
    return model
