"""What a genre's `spelling` module gives: its names and codes in other programs' links and files."""

from abc import ABC, abstractmethod

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle


class Spelling(ABC):
    pzpr_name: str
    """On puzz.link, in the editor's files, and as a Penpa+ tag."""
    pzpr_shaded = "#"
    pzpr_lists_borders = False
    """Whether a `pzprv3.1` file gives borders in place of room numbers."""
    penpa_circles = False
    penpa_tool: str | None = None
    """The composite tool that Penpa+ offers its solvers."""
    penpa_starts_with_tool = False
    tatham_game: str | None = None
    guessable = False
    """Whether a grid that names no genre is taken for this one, unless `misfit` objects."""
    is_full = False
    """Whether every cell of a finished puzzle has a number."""
    zero_is_empty = False
    """Whether collections that have no other mark for an empty cell write 0."""

    @abstractmethod
    def read_link(self, board: Board, body: str) -> Puzzle:
        """`body` is what follows the sizes. If there is none, the board is empty."""

    @abstractmethod
    def write_link(self, puzzle: Puzzle) -> str: ...

    def read_game_id(self, board: Board, body: str) -> Puzzle:
        """For a genre with a `tatham_game`. An ID that the game itself would refuse is refused."""
        raise NotImplementedError

    def write_game_id(self, puzzle: Puzzle) -> str:
        raise InputError(f"a Tatham ID cannot hold a {puzzle.kind.title}: the collection has no such game")

    def misfit(self, puzzle: Puzzle) -> str | None:
        """Why a grid that names no genre should not be taken for this one."""
        return None


def check_holds(puzzle: Puzzle, holder: str, numbers: range, hidden: bool = True) -> None:
    """Refuses a puzzle that has a number, or a `?`, that the format cannot hold."""
    for cell, clue in puzzle.clues.items():
        if not (clue in numbers if isinstance(clue, int) else hidden):
            span = f": its numbers go from {numbers[0]} to {numbers[-1]}" if isinstance(clue, int) else ""
            raise InputError(f"{holder} cannot hold the {clue} at {puzzle.board.name(cell)}{span}")


def check_count(count: int, wanted: int, what: str, things: str) -> None:
    if count < wanted:
        raise InputError(f"{what} is cut off: it gives {count} of the {wanted} {things}")
    if count > wanted:
        raise InputError(f"{what} is too long: it gives more than the {wanted} {things}")


def cells_of(board: Board) -> str:
    return f"cells of a {board.width}x{board.height} board"
