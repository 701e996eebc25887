"""What a genre's `making` module gives: how its puzzles look, and numbers that fit a shading."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Clue, Puzzle
from csp_puzzles.rules.unit import CountingRules

Order = Sequence[tuple[int, ...]]
"""Numbered cells in the order in which they are tried for removal; those of one tuple go together."""

Numbers = Mapping[int, int]
Edit = Mapping[int, Clue | None]
"""New values for some cells; None empties one."""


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
    """For a genre that can also be asked for by its share of numbered cells: `--difficulty` and `--logic`."""

    draw: Callable[[Wish, Dice], FullBoard | None]
    percent: Mapping[str, int]
    default: str
    sparse_percent: Callable[[bool, bool], int]
    """Below this share a large board gets hard to prove. It is told whether the board is symmetric, and by logic."""
    most_sparse_cells: Mapping[str | None, int]
    """By `--logic`: the largest sparse board that is practical."""


class Making(ABC):
    levels: Sequence[int] = range(1, 6)
    sides = range(6, 51)
    """Of boards that are made to a level."""
    shaded_percent: int
    """To aim for: as in published puzzles, or 100 for as many cells as can be."""
    numbered_percent: int
    """Of the places for numbers, in published puzzles."""
    dull_below = 0
    """Numbers below this come up more often than setters use them, so they are the first to be taken away."""
    symmetric = False
    """Whether its numbers can stand so that a half turn leaves them in place, as they do by default at a level."""
    by_share: ByShare | None = None

    @property
    def shades_all_it_can(self) -> bool:
        """As where no number can keep a cell unshaded: a unique answer then leaves no cell that could be shaded."""
        return self.shaded_percent == 100

    @property
    def numbers_every_cell(self) -> bool:
        """Its puzzles are then made and mended by changing numbers, never by adding or removing them."""
        return self.numbered_percent == 100

    def shaded_count(self, board: Board) -> int:
        return (board.size * self.shaded_percent + 50) // 100

    def cut_rooms(self, board: Board, labels: list[int], shaded: Shading, dice: Dice, movable: bool) -> Shading:
        """For a genre with rooms: labels the `UNCUT` cells. The shading is changed to suit them only if `movable`."""
        raise NotImplementedError

    @abstractmethod
    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], flipped: Collection[int] | None, dice: Dice
    ) -> dict[int, int] | None:
        """Values for the draft's `?` cells, where its `numbers` must change now that these cells are flipped.

        With None for `flipped`, all are chosen. The caller checks the draft's own numbers.
        """

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], cell: int, favoured: int, dice: Dice
    ) -> dict[int, int] | None:
        """Other values for `?` cells that bear on this cell, if the genre leaves any choice for one shading.

        `favoured` has the bits of the cells on which the new values had best rest.
        """
        return None

    def telling(self, draft: Puzzle, cell: int, dice: Dice) -> Mapping[int, bool]:
        """A way to shade some cells, this one among them, that gives a `?` a value which says much, if one is known."""
        return {}

    def edits_against(self, puzzle: Puzzle, answer: Shading, rival: Shading) -> Iterator[Edit]:
        """Edits that keep this answer and may rule out this other one, for where no added true number does."""
        yield from ()

    @abstractmethod
    def corrected(self, puzzle: Puzzle, shaded: Shading, dice: Dice) -> Puzzle:
        """With as few edits as make this shading, which keeps every rule that needs no number, one of its answers."""


class CountedMaking(Making):
    """For a genre whose numbers follow from the shading."""

    rules: CountingRules

    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], flipped: Collection[int] | None, dice: Dice
    ) -> dict[int, int] | None:
        return {
            cell: self.rules.count(draft, shaded, cell) for cell in self.touched(draft, shaded, flipped) & draft.hidden
        }

    def touched(self, draft: Puzzle, shaded: Container[int], flipped: Collection[int] | None) -> set[int]:
        """The places whose count these flips may have changed."""
        if flipped is None:
            return set(draft.clues)
        return {place for cell in flipped for place in self.rules.counters(draft, shaded, cell)}

    def corrected(self, puzzle: Puzzle, shaded: Shading, dice: Dice) -> Puzzle:
        puzzle = puzzle.without(shaded.intersection(puzzle.never_shaded))
        return puzzle.edited({cell: self.rules.count(puzzle, shaded, cell) for cell in puzzle.numbers})
