"""`Group`, the rule on the size of a connected group of cells, or on how many others it reaches."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import one_line
from csp_puzzles.core.layout import Circles
from csp_puzzles.core.phrases import joined
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.demand import Demand, Spans, allowed_numbers, bits_of, cells_given, spans_of
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.groups.cuts import GroupCuts
from csp_puzzles.rules.groups.propagator import GroupPropagator
from csp_puzzles.rules.groups.reach import encode_reach
from csp_puzzles.rules.groups.shape import Shape
from csp_puzzles.rules.groups.small_areas import MAX_CELLS_ENCODED, add_moved, corner_of, every_cut, has_at_most_ways
from csp_puzzles.rules.propagator import Propagator, Technique

_COMMON = 6  # this many similar rules repay the encoding of a larger area
_MAX_CELLS_IF_COMMON, _MAX_WAYS_IF_COMMON = 16, 1300  # a 4×4 room has 1,234 shadings


class Group(Rule):
    """The rule that the size of a cell's group is `allowed`. Given several cells, the highest value counts.

    Unshaded cells join by edges or, with `shaded`, shaded ones at corners. A cell of the other shade has 0. The group
    stays `within` those cells. With `reaching`, it spreads through none of those but its own, and the value is how many
    others of them it touches. `check` reports the `name`, and `what` names the value in hints.
    """

    __slots__ = ("_reaches_circles", "_shape", "_what", "allowed")

    def __init__(
        self,
        cells: int | Iterable[int],
        allowed: int | Iterable[int],
        *,
        shaded: bool = False,
        within: Iterable[int] | None = None,
        reaching: Iterable[int] | None = None,
        name: str = "group",
        what: str = "",
    ) -> None:
        starts = tuple(dict.fromkeys(cells_given(cells if isinstance(cells, Iterable) else [cells], "Group")))
        self._shape = shape = Shape(starts, bool(shaded), _cell_set(within), _cell_set(reaching))
        if shape.within is not None and not shape.within.issuperset(starts):
            raise ValueError("a Group's own cells must be among those that it stays within")
        self.allowed, self._what = allowed_numbers(allowed), what
        self._reaches_circles = isinstance(reaching, Circles)
        super().__init__(starts if shape.within is None else sorted(shape.within), name, "")

    @property
    def named_cells(self) -> Iterable[int]:
        return (*self.cells, *self._shape.reaching) if self._shape.reaching else self.cells

    def may_read(self, board: Board) -> Sequence[int]:
        return range(board.size) if self._shape.within is None else self.cells

    def cells_read(self, board: Board, shaded: Shaded) -> int:
        walks = self._shape.walks(board, shaded, self._allowed_bits(board).bit_length())
        return mask_of([*self._shape.starts, *[cell for walk in walks for cell in (*walk.parents, *walk.boundary)]])

    def _spans(self, board: Board) -> Spans:
        return spans_of(self.allowed, self._shape.highest(board))

    def _allowed_bits(self, board: Board) -> int:
        return bits_of(self._spans(board))

    def name(self, board: Board) -> str:
        starts = self._shape.starts
        if len(starts) == 1:
            return f"the cell {board.name(starts[0])}"
        return f"the area at {board.name(min(starts))}" if starts else "an area of no cells"

    def _demand(self, board: Board, subject: str) -> Demand:
        shape = self._shape
        group = f"its {'largest ' if len(shape.starts) > 1 else ''}{'shaded' if shape.shaded else 'unshaded'} group"
        what = one_line(self._what) or f"cells in {group}"
        if shape.reaching is not None and not self._what:
            what = f"{self._reached_name(board, shape.reaching)} in reach of {group}"
        return Demand(subject or self.name(board), self.allowed, what)

    def _reached_name(self, board: Board, reaching: frozenset[int]) -> str:
        """Name the cells of `reaching` as a player sees them, in the plural."""
        if self._reaches_circles or reaching == board.border:
            return "circles" if self._reaches_circles else "cells on the border"
        return f"cells among {joined(map(board.name, sorted(reaching)))}" if reaching else "cells"

    def requirement(self, board: Board, subject: str = "") -> str:
        return str(self._demand(board, subject))

    def holds(self, board: Board, shaded: Shaded) -> bool:
        spans = self._spans(board)
        return bool(spans) and self._shape.value(board, shaded, spans[-1][1] + 1) in self.allowed

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        walks = self._shape.walks(board, shaded, board.size + 1)
        largest = max(walks, key=lambda walk: walk.value, default=None)
        cells = [*largest.parents, *largest.touched] if largest else self._shape.starts
        message = f"{self._demand(board, subject)}, but has {largest.value if largest else 0}"
        return [BrokenRule(self.rule, board.cells(cells), message)]

    def plain_fault(self, board: Board, subject: str = "") -> str | None:
        if self._spans(board):
            return None
        return f"{self._demand(board, subject)}, but can have at most {self._shape.highest(board)}"

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        board, shape, allowed = model.board, self._shape, self._allowed_bits(model.board)
        if not allowed:
            model.clauses.append((-selector,) if selector else ())
        elif (cuts := self._all_cuts(model, allowed)) is not None:
            add_moved(model, cuts, corner_of(board, self.cells), selector)
        else:
            if len(shape.starts) == 1:
                spans = self._spans(board)
                encode_reach(model, shape, spans[0][0], spans[-1][1], selector)
            model.add_separator(GroupCuts(shape, allowed), selector)

    def _all_cuts(self, model: GridModel, allowed: int) -> list[list[int]] | None:
        """Return every cut of a group within an area, moved to the first corner, or None to leave them to the loop.

        A larger area has many cuts, which pay only where a board has many rules alike. The cut loop would find the
        same cuts again for each of those.
        """
        board, shape = model.board, self._shape
        if not shape.within or shape.reaching is not None or len(shape.within) > _MAX_CELLS_IF_COMMON:
            return None
        corner = corner_of(board, self.cells)
        starts, within = (tuple([cell - corner for cell in each]) for each in (shape.starts, self.cells))
        kind = starts, shape.shaded, within, allowed
        model.shared[kind] = alike = model.shared.get(kind, 0) + 1
        pays = alike >= _COMMON and has_at_most_ways(board, mask_of(within), _MAX_WAYS_IF_COMMON)
        return _cuts_of_area(board, *kind) if len(within) <= MAX_CELLS_ENCODED or pays else None

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        return GroupPropagator(board, self._shape, self._allowed_bits(board), self._demand(board, subject))

    @property
    def techniques(self) -> Sequence[Technique]:
        return "group-full", "group-grows"

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        starts, shaded, within, reaching = self._shape
        return {
            "kind": "group",
            "rule": self.rule,
            "starts": starts,
            "spans": self._spans(board),
            "shaded": shaded,
            "within": None if within is None else sorted(within),
            "reaching": None if reaching is None else sorted(reaching),
            "demand": str(self._demand(board, subject)),
        }


def _cell_set(cells: Iterable[int] | None) -> frozenset[int] | None:
    if cells is None:
        return None
    return _checked_set(cells) if isinstance(cells, frozenset) else frozenset(cells_given(cells, "Group"))


@lru_cache(maxsize=64)
def _checked_set(cells: frozenset[int]) -> frozenset[int]:
    """Validate a set of cells once, since every number of a board names the same circles."""
    return frozenset(cells_given(cells, "Group"))


@lru_cache(maxsize=4096)
def _cuts_of_area(
    board: Board, starts: tuple[int, ...], shaded: bool, within: tuple[int, ...], allowed: int
) -> list[list[int]]:
    shape = Shape(starts, shaded, frozenset(within), None)
    return every_cut(board, mask_of(within), GroupCuts(shape, allowed))
