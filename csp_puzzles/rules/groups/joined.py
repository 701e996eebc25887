"""`Joined`, the rule that the unshaded cells of an area connect within it, with its cuts.

The rule is not monotone, since shading a whole part mends a split. So a cut holds an unshaded cell on each side as well
as the shaded cells that separate them.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from csp_puzzles.core.bitboard import bitboard_of, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import EngineError, one_line
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.demand import cells_given
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.groups.joined_propagator import JoinedPropagator
from csp_puzzles.rules.groups.small_areas import MAX_CELLS_ENCODED, add_moved, corner_of, every_cut
from csp_puzzles.rules.propagator import Propagator, Technique


class Joined(Rule):
    """The rule that the unshaded ones among `cells`, if there are any, connect within them.

    `check` reports the `name`. In hints, `what` is the word for these cells together, such as "room".
    """

    __slots__ = ("_what",)

    def __init__(self, cells: Iterable[int], *, name: str = "joined", what: str = "area") -> None:
        super().__init__(sorted(set(cells_given(cells, "Joined"))), name, "")
        self._what = what

    def name(self, board: Board, subject: str = "") -> str:
        if subject:
            return f"the {one_line(self._what)} of {subject}"
        return f"the {one_line(self._what)} at {board.name(self.cells[0])}" if self.cells else "an area of no cells"

    def requirement(self, board: Board, subject: str = "") -> str:
        return f"the unshaded cells of {self.name(board, subject)} must join up within it"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return len(_parts(board, self.cells, shaded)) < 2

    def _fault(self, board: Board, subject: str) -> str:
        return f"the unshaded cells of {self.name(board, subject)} do not join up within it"

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        return [BrokenRule(self.rule, board.cells(self.cells), self._fault(board, subject))]

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        if len(self.cells) > MAX_CELLS_ENCODED:
            model.add_separator(partial(_cuts, self.cells), selector)
        elif self.cells:
            corner = corner_of(model.board, self.cells)
            add_moved(
                model, _cuts_of_area(model.board, tuple([cell - corner for cell in self.cells])), corner, selector
            )

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        return JoinedPropagator(board, mask_of(self.cells), self.name(board, subject))

    @property
    def techniques(self) -> Sequence[Technique]:
        return ["joined"]

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        demand, fault = self.requirement(board, subject), self._fault(board, subject)
        return {"kind": "joined", "rule": self.rule, "among": self.cells, "demand": demand, "fault": fault}


def _parts(board: Board, cells: Sequence[int], shading: Container[int]) -> list[list[int]]:
    return board.regions([cell for cell in cells if cell not in shading])


def _cuts(cells: Sequence[int], board: Board, shading: Container[int]) -> Iterator[list[int]]:
    """Yield a cut for each part but the largest."""
    parts = sorted(_parts(board, cells, shading), key=len)
    if len(parts) < 2:
        return
    area, largest = set(cells), set(parts[-1])
    for part in parts[:-1]:
        around = {other for cell in part for other in board.neighbours[cell] if other in area and other in shading}
        # A shaded cell separates nothing if this part is all that it touches.
        inside = set(part)
        wall = [cell for cell in around if not inside.issuperset(area.intersection(board.neighbours[cell]))]
        # A cell beside the wall is unshaded whenever the wall stands, so the cut then applies wherever it can.
        beside = [other for cell in wall for other in board.neighbours[cell]]
        one = next(filter(inside.__contains__, beside), part[0])
        other = next(filter(largest.__contains__, beside), parts[-1][0])
        _check_cut(board, mask_of(cells) & ~mask_of(wall), one, other)
        yield [one + 1, other + 1, *[~cell for cell in wall]]


def _check_cut(board: Board, left: int, one: int, other: int) -> None:
    """Confirm by flood fill that the two cells are disconnected, even if all the cells in `left` are unshaded."""
    if bitboard_of(board).flooded(1 << one, left) >> other & 1:
        raise EngineError(f"a cut between {board.name(one)} and {board.name(other)} could forbid an answer")


@lru_cache(maxsize=1024)
def _cuts_of_area(board: Board, cells: tuple[int, ...]) -> list[list[int]]:
    return every_cut(board, mask_of(cells), partial(_cuts, cells))
