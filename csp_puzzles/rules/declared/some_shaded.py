"""The commonest `Count` of the built-in genres, "one or more of these cells", and its use for 2×2 blocks."""

from collections.abc import Sequence
from functools import cache, lru_cache

from csp_puzzles.core.board import Board, board_of
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.grid_model import GridModel


class SomeShaded(Count):
    """A count of one or more that skips the general set-up, since a board has many and they need no validation.

    A subclass gives its `rule`, `name`, `otherwise` and `violations`.
    """

    __slots__ = ()

    places = numbers = ()
    if_shaded = if_unshaded = None
    where = ""

    def __init__(self, cells: Sequence[int]) -> None:
        self.cells = self.among = cells
        self.allowed, self.spans = _one_or_more(len(cells))

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return not shaded.isdisjoint(self.cells)

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        literals = [cell + 1 for cell in self.cells]
        model.clauses.append([-selector, *literals] if selector else literals)


@cache
def _one_or_more(size: int) -> tuple[range, tuple[tuple[int, int]]]:
    return range(1, size + 1), ((1, size),)


class _Block(SomeShaded):
    __slots__ = ()

    rule, otherwise = "open-block", "would be all unshaded"

    def name(self, board: Board) -> str:
        return f"the 2×2 block from {board.name(self.cells[0])} to {board.name(self.cells[-1])}"

    def requirement(self, board: Board, subject: str = "") -> str:
        return f"{self.name(board)} needs a shaded cell"

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        return [BrokenRule(self.rule, board.cells(self.cells), f"{self.name(board)} is all unshaded")]


def no_open_block(board: Board, rooms: object) -> list[Count]:
    """Return the rules by which no 2×2 block is all unshaded."""
    return _blocks(board.width, board.height)


@lru_cache(maxsize=32)
def _blocks(width: int, height: int) -> list[Count]:
    return list(map(_Block, board_of(width, height).blocks(2, 2)))
