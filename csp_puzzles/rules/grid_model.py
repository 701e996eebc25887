"""This module holds the model of a grid, which starts with the shared rules and gains cuts lazily."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from operator import invert
from typing import Any

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import Clue
from csp_puzzles.core.connectivity import smallest_cuts, violated_cuts
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.traits import Traits
from csp_puzzles.engines.model import ALWAYS, Cardinality, Clause, Model, Solution

Separator = Callable[[Board, Shading], Iterable[list[int]]]
"""A separator stands for a rule that is not encoded. It gives the cuts that a shading violates."""


class GridModel(Model):
    """In a grid model, variable `cell + 1` says that the cell is shaded, so `~cell` is the literal for unshaded."""

    def __init__(self, board: Board, deadline: Deadline, unshaded: Collection[int] = ()) -> None:
        super().__init__(board.size, deadline, None if unshaded else _shared_rules(board))
        self.board = board
        self.unshaded = known = frozenset(unshaded)
        """These cells are unshaded for good, so other constraints leave them out."""
        self.sight_limits: dict[int, int] = {}
        """Unconditionally, each of these cells sees at most so many, which shortens the rays that pass through it."""
        self.shared: dict[object, Any] = {}
        """Rules keep here the parts of their encodings that other rules can use too. Such a part only defines literals
        of its own, or else names the switch of every rule that it rests on. So each rule can be switched off alone.
        """
        self.switch = ALWAYS
        """What is being encoded will hold only under this literal. A clause that joins several rules must name it."""
        self.present: dict[int, int] = {}
        """This maps each optional number's cell to the literal that switches it on."""
        self.chosen: dict[tuple[int, Clue], int] = {}
        """Where the solver is to choose a cell's number, this holds the literal for each value."""
        self.fix(unshaded=known)
        if met := {~cell for cell in known}:
            self.clauses += filter(met.isdisjoint, _shared_rules(board).clauses)
        self.cuts: list[Clause] = []
        """The cut loop has added these cuts, each after a test, and the `trusted_cuts` of rules that are functions."""
        self.trusted_cuts: list[Clause] = []
        self._separators: list[tuple[Separator, int, list[Clause]]] = []

    def condition(self, cell: int, value: Clue) -> int:
        """Return the literal under which this number counts."""
        return self.present.get(cell) or self.chosen.get((cell, value), ALWAYS)

    def add_separator(self, separator: Separator, when: int, is_trusted: bool = False) -> None:
        """Add a rule that is enforced by cuts, and only under the literal `when`."""
        self._separators.append((separator, when, self.trusted_cuts if is_trusted else self.cuts))
        if when:
            self.conditions.append(when)

    def add_cuts_against(self, solution: Solution) -> bool:
        """Add the cuts that this solution violates, and return whether there were any."""
        before = len(self.clauses)
        self.clauses += _connectivity_cuts(self.board, solution.true)
        self.cuts += self.clauses[before:]
        for separator, when, kept in self._separators:
            if when and when not in solution.conditions:
                continue
            for cut in separator(self.board, solution.true):
                if when:
                    cut.append(-when)
                self.clauses.append(cut)
                kept.append(cut)
                self.check_limits()
        return len(self.clauses) > before

    @contextmanager
    def only_if(self, switch: int) -> Iterator[None]:
        """Make all that is encoded within this block hold only under the literal `switch`."""
        clauses, exactly_ones, cardinalities = len(self.clauses), len(self.exactly_ones), len(self.cardinalities)
        separators, limits = len(self._separators), self.sight_limits
        self.sight_limits = dict(limits)  # no other rule may lean on what can be switched off
        self.switch = switch
        yield
        self.sight_limits, self.switch = limits, ALWAYS
        self.clauses[clauses:] = [(-switch, *clause) for clause in self.clauses[clauses:]]
        self.cardinalities += [Cardinality(literals, 1, 1) for literals in self.exactly_ones[exactly_ones:]]
        del self.exactly_ones[exactly_ones:]
        for place in range(cardinalities, len(self.cardinalities)):
            constraint = self.cardinalities[place]
            self.cardinalities[place] = constraint._replace(when=self._both(switch, constraint.when))
        for place in range(separators, len(self._separators)):
            separator, when, kept = self._separators[place]
            self._separators[place] = separator, self._both(switch, when), kept
            self.conditions.append(self._separators[place][1])

    def _both(self, switch: int, when: int) -> int:
        """Return a literal that is true if the switch and the condition are."""
        return self.choice_among(1, [-switch, -when])[0] if when else switch

    def choice_among(self, count: int, unless: list[int]) -> list[int]:
        """Return so many new literals, of which one is true, or else one of `unless` is."""
        choices = [self.new_literal() for _ in range(count)]
        self.clauses.append(unless + choices)
        return choices

    def not_all_shaded(self, cells: Iterable[int]) -> None:
        self.clauses.append([~cell for cell in cells])

    def literals(self, shaded: Container[int], cells: Iterable[int] | None = None) -> list[int]:
        """Return the literals that give these cells, or by default all cells, this shading."""
        return [cell + 1 if cell in shaded else ~cell for cell in (range(self.outputs) if cells is None else cells)]

    def fix(self, shaded: Iterable[int] = (), unshaded: Iterable[int] = ()) -> None:
        self.clauses += [(cell + 1,) for cell in shaded] + [(~cell,) for cell in unshaded]

    def block(self, shaded: Shading, cells: Iterable[int] | None = None, when: int = ALWAYS) -> None:
        """Add a blocking clause: under `when`, an answer must differ from this one in one of these cells, or by default
        any.
        """
        self.clauses.append([-literal for literal in (when, *self.literals(shaded, cells)) if literal])

    def make_optional(self, cell: int, genre: Traits) -> int:
        """Return a new literal that switches on this cell's number, and with it any shading that a number brings."""
        self.present[cell] = literal = self.new_literal()
        if genre.numbers_settle_cells:
            given = cell + 1 if genre.shades_numbers else ~cell
            self.clauses.append((given,) if genre.has_circles else (-literal, given))
        return literal


def _connectivity_cuts(board: Board, shading: Shading) -> Iterator[Clause]:
    for cut in violated_cuts(board, shading):
        check_cut(board.width, board.height, cut)
        yield [~cell for cell in cut]


def check_cut(width: int, height: int, cut: Collection[int]) -> None:
    """Raise `EngineError` unless the cut forbids no answer. This shares nothing with the search that finds cuts.

    Link each two cells of the cut that touch diagonally, and link each cell on the border to one point outside. If
    those links hold a cycle, shading all the cells splits the board. A graph with as many links as points holds one.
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
    # Each edge starts at its dark square of the chessboard, since CP-SAT loads clauses that start alike as one.
    dark = [cell for cell, (row, col) in enumerate(board.coordinates) if (row + col) % 2]
    model.clauses += [(~cell, ~other) for cell in dark for other in board.neighbours[cell]]
    model.clauses += [tuple(map(invert, cut)) for cut in cuts]
    return model
