"""The effect on a puzzle of each number that one cell could hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from csp_puzzles.core.board import Cell, cell_named
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UndecidedError, quoted
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.results import Data
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.levels import level_of
from csp_puzzles.solving.agreement import ANSWERS_FOR_A_VERDICT, agreed_result
from csp_puzzles.solving.backbone import open_cells
from csp_puzzles.solving.uniqueness import Verdict, verdict_of


@dataclass(frozen=True)
class Option(Data):
    """The result of one `value` in the cell. None stands for no number, which leaves any circle in place.

    `open` counts the cells in which answers then differ.
    """

    value: Clue | None
    verdict: Verdict
    open: int | None = None
    level: int | None = None


def cell_options(
    puzzle: Puzzle,
    cell: Cell | str,
    *,
    marks: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Iterator[Option]:
    """Yield each option as it is found, the empty cell first. For a room's number, any cell of the room will do."""
    check_is_puzzle(puzzle)
    place, deadline = _place(puzzle, cell), Deadline(timeout)
    values = dict.fromkeys([None, *genre_of(puzzle).values(puzzle, place), puzzle.clues.get(place)])
    return (option_for(puzzle, place, value, marks, engine, deadline) for value in values if value != HIDDEN)


def _place(puzzle: Puzzle, cell: Cell | str) -> int:
    named = cell_named(cell) if isinstance(cell, str) else cell
    if named is None or not puzzle.board.holds_cells([named]):
        last = puzzle.board.name(puzzle.board.size - 1)
        raise InputError(f"--cell is a cell of the board, from r1c1 to {last}, not {quoted(cell)}")
    place = puzzle.board.index(named)
    return puzzle.room_of(place)[0] if puzzle.traits.numbers_rooms else place


def option_for(puzzle: Puzzle, place: int, value: Clue | None, marks: bool, engine: str, deadline: Deadline) -> Option:
    """Return what one value in one place would do."""
    verdict: Verdict = "undecided"
    try:
        deadline.check()
        if value is not None:
            puzzle = puzzle.edited({place: value})
        elif place in puzzle.clues:
            puzzle = puzzle.without_numbers([place])
        found = agreed_result(puzzle, ANSWERS_FOR_A_VERDICT, engine, deadline.left, marks)
        if (verdict := verdict_of(found)) == "multiple":
            return Option(value, verdict, len(open_cells(puzzle, found.answers[0], engine, deadline, marks)))
        if verdict == "unique":  # a level belongs to the printed puzzle, so there is none if marks apply
            is_marked = marks and (puzzle.shading or puzzle.dots)
            return Option(value, verdict, 0, None if is_marked else level_of(puzzle, found.answers[0], deadline))
    except UndecidedError:
        return Option(value, verdict, 0 if verdict == "unique" else None)
    return Option(value, verdict)
