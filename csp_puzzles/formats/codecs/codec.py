"""This module defines `Codec`, which holds a genre's names and encodings in other programs' links and files."""

from collections.abc import Callable
from typing import NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import Clue, number_in
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import LooseBorders, Rooms

Entries = list[Clue | None]


class Body(NamedTuple):
    """A body is what follows the sizes in a link or a game ID. It gives a clue or None for each cell."""

    clues: Entries
    rooms: Rooms | None = None
    loose_borders: LooseBorders = ()


class BodyCodec(NamedTuple):
    """This reads and writes the body of a link or a game ID."""

    read: Callable[[Board, str], Body]
    write: Callable[[Puzzle], str]


class Codec(NamedTuple):
    pzpr_name: str
    """This is the genre's name on puzz.link and in pzprv3 files."""
    link: BodyCodec
    pzpr_shaded: str = "#"
    pzpr_lists_borders: bool = False
    """If this is true, a `pzprv3.1` file gives borders in place of room numbers."""
    pzpr_has_one_grid: bool = False
    """If this is true, the marks of a file stand among its numbers, and every numbered cell is shaded."""
    pzpr_variant_flag: str | None = None
    """This flag, before a link's sizes or after a file's, changes the rules, and so is refused."""
    penpa_tag: str = ""
    """This is needed only where the tag is not the name on puzz.link."""
    penpa_circles: bool = False
    """If this is true, numbers are drawn in circles though no rule looks at those."""
    penpa_tool: str | None = None
    """Penpa+ offers this composite tool to solvers."""
    penpa_starts_with_tool: bool = False
    tatham: tuple[str, BodyCodec] | None = None
    """This is the genre's game in Simon Tatham's collection, with the codec of that game's IDs."""
    zero_is_empty: bool = False
    """If this is true, no 0 can be met beside other clues, so a grid with no other mark for an empty cell writes 0."""
    puzzlekit_writes_zeros: bool = False
    """If this is true, that holds for puzzlekit's text at any size."""


def check_holds(puzzle: Puzzle, holder: str, numbers: range, hidden: bool = True) -> None:
    """Refuse a puzzle that has a number, or a `?`, that the format cannot hold."""
    for cell, clue in puzzle.clues.items():
        number = number_in(clue)
        is_held = hidden if number is None else number in numbers
        if not is_held:
            span = f": its numbers go from {numbers[0]} to {numbers[-1]}" if number is not None else ""
            raise InputError(f"{holder} cannot hold the {clue} at {puzzle.board.name(cell)}{span}")


def check_count(count: int, wanted: int, what: str, things: str) -> None:
    if count < wanted:
        raise InputError(f"{what} is cut off: it gives {count} of the {wanted} {things}")
    if count > wanted:
        raise InputError(f"{what} is too long: it gives more than the {wanted} {things}")


def cells_of(board: Board) -> str:
    return f"cells of a {board.width}x{board.height} board"
