"""From the rows of a typed board to its puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.kinds import KINDS
from csp_puzzles.core.puzzle import HIDDEN, Clue, Puzzle
from csp_puzzles.formats.entry import with_marks
from csp_puzzles.formats.typed import sheet
from csp_puzzles.formats.typed.blocks import counts
from csp_puzzles.formats.typed.lines import DOT, EMPTY, NUMBER, SHADED, Line
from csp_puzzles.formats.unnamed import unnamed_puzzle
from csp_puzzles.genres import genre_of


def puzzle_of(
    rows: Sequence[Line],
    rooms: Sequence[Line],
    marks: Sequence[Line],
    genre: str | None,
    heading: tuple[str, str | None] | None,
) -> Puzzle:
    _check_cells(rows)
    is_as_we_write = heading and rows[0].text and rows[0].is_spaced
    rows, rooms = sheet.board_and_rooms(rows, rooms) if rooms else (sheet.board_alone(rows), rooms)
    for row in rooms:
        if not EMPTY.isdisjoint(row.cells):
            raise InputError("the room grid has an empty cell (if it is another puzzle, give it a heading)", row.number)
    grid = tuple(tuple(map(_clue, row.cells)) for row in rows)
    labels = [[cell.removesuffix(".0") for cell in row.cells] for row in rooms] if rooms else None
    if genre and rooms and not KINDS[genre].has_rooms:
        raise InputError(f"a room grid follows this {genre.title()}: correct its heading, or give each board one")
    if genre and not rooms and KINDS[genre].has_rooms:
        if any(clue is not None for row in grid for clue in row):
            raise InputError(
                f"this {genre.title()} has no room grid: it needs a second grid below, "
                "with a label for each cell and separators between the labels"
            )
        labels = [["one room"] * len(grid[0])] * len(grid)  # a picture alone, like a new board in an editor
    puzzle = Puzzle(heading[0], grid, labels) if heading else unnamed_puzzle(grid, labels, genre)  # type: ignore[arg-type]
    if not (rooms or is_as_we_write):
        _check_no_half_labels(rows, puzzle)
    cells = [cell for row in marks or rows for cell in row.cells]
    if len(cells) != puzzle.board.size:
        raise InputError("the grid of marks is not as large as the puzzle above it", marks[0].number)
    puzzle = with_marks(puzzle, [cell in SHADED for cell in cells], [cell == DOT for cell in cells])
    return replace(puzzle, id=heading[1]) if heading else puzzle


def _check_cells(rows: Sequence[Line]) -> None:
    for row in rows:
        if len(row.filled) > MAX_SIDE:
            raise InputError(f"this row has more cells than the limit of {MAX_SIDE} a side", row.number)
        if row.strays:
            refuse(row)


def _check_no_half_labels(rows: Sequence[Line], puzzle: Puzzle) -> None:
    """Labels on one side alone, as a data frame writes them, look like a row or column of the board."""
    for kind, line, others in (
        ("row", rows[0].cells, puzzle.height - 1),
        ("column", [row.cells[0] for row in rows], puzzle.width - 1),
    ):
        is_odd = line[0] == "0" or others == len(line) or genre_of(puzzle).spelling.misfit(puzzle)
        if len(line) > 3 and others and counts(line) and is_odd:
            raise InputError(
                f"the first {kind} counts {line[0]}, {line[1]}, {line[2]}, so it may be labels: remove it or, "
                "if it is a part of the board, write the cells with spaces between, under the genre's name"
            )


def refuse(row: Line) -> NoReturn:
    if len(row.cells) > 1 and any(cell[0] == "#" and cell[1:].isdecimal() for cell in row.strays):
        raise InputError("a shaded number is written plainly, with its # in a grid of marks below", row.number)
    raise InputError(
        f"{quoted((row.strays or row.filled)[0])} is not a cell: write a number, ?, # for shaded or . for empty, "
        "with spaces, tabs, commas or semicolons between "
        "(if this line is no part of the grid, part it with an empty line or start it with //)",
        row.number,
    )


def _clue(cell: str) -> Clue | None:
    if number := NUMBER.fullmatch(cell):
        return int(number[1])
    return HIDDEN if cell == HIDDEN else None
