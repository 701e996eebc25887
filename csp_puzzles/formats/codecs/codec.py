"""`Codec`: a genre's names and encodings in other programs' links and files."""

from collections.abc import Callable
from typing import NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import Clue, number_in
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import LooseBorders, Rooms

Entries = list[Clue | None]


class Body(NamedTuple):
    """The part of a link or a game ID that follows the sizes. It gives a clue or None for each cell."""

    clues: Entries
    rooms: Rooms | None = None
    loose_borders: LooseBorders = ()


class BodyCodec(NamedTuple):
    """A reader and writer of the body of a link or a game ID."""

    read: Callable[[Board, str], Body]
    write: Callable[[Puzzle], str]


class Codec(NamedTuple):
    pzpr_name: str
    """The genre's name on puzz.link and in pzprv3 files."""
    link: BodyCodec
    pzpr_shaded: str = "#"
    pzpr_lists_borders: bool = False
    """Whether a `pzprv3.1` file gives borders in place of room numbers."""
    pzpr_has_one_grid: bool = False
    """Whether a file has its marks and its numbers in one grid, in which every numbered cell is shaded."""
    pzpr_variant_flag: str | None = None
    """A flag, before a link's sizes or after a file's, that changes the rules and is therefore refused."""
    penpa_tag: str = ""
    """The genre's tag in Penpa+, needed only where it differs from the name on puzz.link."""
    penpa_circles: bool = False
    """Whether numbers are drawn in circles even though no rule refers to circles."""
    penpa_tool: str | None = None
    """The composite tool that Penpa+ offers to solvers."""
    penpa_starts_with_tool: bool = False
    tatham: tuple[str, BodyCodec] | None = None
    """The genre's game in Simon Tatham's collection, with the codec of that game's IDs."""
    zero_is_empty: bool = False
    """Whether 0 marks an empty cell in a grid with no other such mark, since no 0 can be met beside other clues."""
    puzzlekit_writes_zeros: bool = False
    """Whether 0 marks an empty cell in puzzlekit's text, at any size of board."""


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
