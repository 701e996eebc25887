"""The answer of a JSON record, in each of its spellings."""

import re
from itertools import chain
from typing import cast

from csp_puzzles.core.answer import Answer, marks_of_bits
from csp_puzzles.core.board import Board, cell_named
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle


def with_answer(puzzle: Puzzle, given: object) -> Puzzle:
    """Return the puzzle with the value of the key `answer`. One that is no shading of this board is refused."""
    return puzzle.with_stored(answer=_answer(given, puzzle.board))


def answer_in_reply(puzzle: Puzzle, given: object) -> Answer:
    """Return the answer in a solver's reply, which may be spelled as in a record or a typed grid.

    An array of the board's shape is its rows. One of only 0 and 1 is a shading, and in any other the digits are clues.
    """
    from csp_puzzles.formats.typed.lines import SHADED, Line, clue_of, is_cell

    board, items = puzzle.board, given.strip().splitlines() if isinstance(given, str) else given

    def cells_of(row: object) -> list[object]:
        if not isinstance(row, str):
            return list(row) if isinstance(row, list) else []
        cells = Line.of(0, row).cells
        return list(cells if len(cells) == board.width else "".join(cells))

    rows = list(map(cells_of, items)) if isinstance(items, list) else []
    if list(map(len, rows)) != [board.width] * board.height:
        if rows and all(isinstance(row, str) and not cell_named(row) for row in cast("list[object]", items)):
            raise InputError(f"it is {max(map(len, rows))}x{len(rows)}, but the board is {board.width}x{board.height}")
        return _answer(given, board)
    if all(map(marks_of_bits, rows)):
        return Answer(tuple(map(marks_of_bits, rows)))
    shaded = []
    for cell, value in enumerate(chain(*rows)):
        text = "" if value is None else str(value)
        unmarked = text.removeprefix("#")
        if not (is_cell(unmarked) or (unmarked == "o" and puzzle.traits.has_circles)):
            raise InputError(f"{quoted(text)} at {board.name(cell)} is no mark and no clue")
        if text in SHADED or text != unmarked or (cell in puzzle.always_shaded and clue_of(text) is not None):
            shaded.append(cell)
    return Answer.of(board, shaded)


def solution_in(puzzle: Puzzle, key: object, value: object) -> Answer | None:
    """Return the shading of this board that a key `solution` holds. With any other value, the key is the user's own."""
    if not (_is_solution(key) and value):
        return None
    try:
        return with_answer(puzzle, value).answer
    except InputError:
        return None


def without_answer(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with no marks, and with no key such as `solution` to give its answer away."""
    puzzle = puzzle.unmarked()
    of_a_case = {"answers"} if {"case", "verdict"} <= puzzle.extra.keys() else set()  # as `crosscheck` saves them
    extra = {key: each for key, each in puzzle.extra.items() if not (_was_solution(key) or key in of_a_case)}
    return puzzle.with_stored(extra=extra)


def _was_solution(key: object) -> bool:
    """Return whether the key is `solution`, or an `extra_solution` as written for a puzzle with no answer."""
    return re.fullmatch("(extra_)*solution", str(key).lower()) is not None


def _is_solution(key: object) -> bool:
    return str(key).lower() == "solution"


def _answer(given: object, board: Board) -> Answer:
    """Read rows of marks, rows of 0 and 1, or the shaded cells, each `[row, column]` or a name such as "r3c4"."""
    items = given.strip().splitlines() if isinstance(given, str) else given
    if not isinstance(items, list | tuple):
        raise InputError('"answer" must be a list of strings, one a row, or of the shaded cells')
    rows = [marks_of_bits(item) for item in items]
    if len(rows) == board.height and all(len(row) == board.width for row in rows):
        # On a higher board these could not be cells, since two of them would touch or be the same.
        if board.height <= 2 and board.holds_cells(items):
            raise InputError("the answer may be rows of 0 and 1, or a list of cells: use strings of # and .")
        return Answer(tuple(rows))
    names = [cell_named(item) if isinstance(item, str) else None for item in items]
    cells = [list(name) if name else item for name, item in zip(names, items)]
    if board.holds_cells(cells):
        return Answer.of(board, [board.index((row, column)) for row, column in cells])
    if all(rows):
        raise InputError(f"an answer of 0 and 1 must have {board.height} rows of {board.width}, as the grid has")
    if all(isinstance(cell, list) and all(type(each) is int for each in cell) for cell in cells):
        raise InputError("the answer's cells must be [row, column] on the board, counted from 0")
    are_marks = [isinstance(row, list) and all(isinstance(mark, str) for mark in row) for row in items]
    return Answer(tuple("".join(row) if is_marks else row for row, is_marks in zip(items, are_marks)))
