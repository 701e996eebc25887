"""What a genre gives in order to be made to a share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.numbering import Order


class FullBoard(NamedTuple):
    """A fully numbered board with one answer."""

    puzzle: Puzzle
    answer: Shading
    order: Order


class Wish(NamedTuple):
    """`unsettled` gives the cells at which a board is to be mended."""

    board: Board
    symmetric: bool
    hard_to_prove: bool
    unsettled: Callable[[Puzzle, Shading], set[int]]


@dataclass(frozen=True)
class ByShare:
    draw: Callable[[Wish, Rng], FullBoard | None]
    percent: Mapping[str, int]
    default: str
    sparse_percent: Callable[[bool, bool], int]
    """Below this share a large board gets hard to prove. It is told whether the board is symmetric, and by logic."""
    most_sparse_cells: Mapping[str | None, int]
    """By `--logic`: the largest sparse board that is practical."""
