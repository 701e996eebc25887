"""From the grids of one typed board to its puzzle. An odd shape is in doubt, unless a size line gives it."""

from dataclasses import dataclass

from csp_puzzles.core.board import check_size
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.formats.entry import with_marks
from csp_puzzles.formats.typed import sheet
from csp_puzzles.formats.typed.grids import Grid
from csp_puzzles.formats.typed.lines import EMPTY, refusal
from csp_puzzles.formats.typed.sheet import Rows
from csp_puzzles.formats.typed.titles import check_title
from csp_puzzles.formats.unnamed import guessed_genre, misfit_of, unnamed_puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.genre import Genre

_OWN_HEADING = "(if it is another puzzle, give each a heading)"


@dataclass
class Parts:
    numbers: Grid
    rooms: Grid | None = None
    marks: Grid | None = None


def puzzle_of(parts: Parts, input_format: str | None) -> Puzzle:
    numbers, rooms, marks, genre = parts.numbers, parts.rooms, parts.marks, parts.numbers.genre
    for each in numbers, rooms, marks:
        if each and each.fault:
            raise each.fault
    if input_format == "puzzlekit" and not numbers.is_sized:
        raise InputError("puzzlekit text is a line with the height and width, then a grid of just that size")
    rows, room_rows = _board(numbers, rooms, genre)
    grid, labels = sheet.clues_of(rows), [[cell.removesuffix(".0") for cell in row.cells] for row in room_rows]
    chosen = genre or guessed_genre(grid, bool(rooms))
    under = numbers.under
    if not genre and under and under.has_rooms == bool(rooms) and not getattr(codec_of(under), "misfit", None):
        raise InputError(f"this grid follows {under.a_title}, and may be another: give each board a heading")
    for line in numbers.above:
        check_title(line.text, line.number, chosen.name, not genre, line.role == "comment")
    if not numbers.is_sized and 1 in sheet.shape_of(rows):
        raise InputError(
            f"a single {'row' if len(rows) == 1 else 'column'} is not a format that is read: write a board row by row, "
            "and put spaces between its cells. If it is that thin, put its height and width on a line above"
        )
    if rooms and not chosen.has_rooms:
        raise InputError(f"a room grid follows this {chosen.title}: correct its heading, or give each board one")
    if chosen.has_rooms and not rooms:
        if any(clue is not None for row in grid for clue in row):
            raise InputError(
                f"this {chosen.title} has no room grid: it needs a second grid below, "
                "with a label for each cell and separators between the labels"
            )
        labels = [["one room"] * len(grid[0])] * len(grid)  # a picture alone, like a new board in an editor
    if numbers.heading:
        puzzle = Puzzle(chosen.name, grid, labels or None, id=numbers.heading.id)  # type: ignore[arg-type]
    else:
        puzzle = unnamed_puzzle(grid, labels or None, genre.name if genre else None)
    if not numbers.exact:
        _check_no_half_labels(rows, room_rows, puzzle)
    if marks:
        is_exact = sheet.shape_of(marks.rows) == sheet.shape_of(rows)
        mark_rows = marks.rows if is_exact else sheet.fitted(marks.rows, (rooms or numbers).rows)
        _check_same_shape("grid of marks", mark_rows, rows)
    return with_marks(puzzle, *sheet.marks_in(mark_rows if marks else rows))


def _board(numbers: Grid, rooms: Grid | None, genre: Genre | None) -> tuple[Rows, Rows]:
    rows = numbers.rows
    _check_size_line(numbers)
    check_size(*(max(1, side) for side in sheet.shape_of(sheet.inside(rows))))
    for row in rows:
        if row.strays:
            raise refusal(row)
    sheet.check_no_wide_gap(rows)
    if not rooms:
        return numbers.exact or sheet.unpadded(rows, not genre or genre.look.keeps_every_number), []
    labels = sheet.inside(rooms.rows) or rooms.rows
    if numbers.lines[0].strays and numbers.lines[0].filled == labels[0].cells:  # the same letters over the columns
        labels = labels[1:] or labels
    for row in labels:
        if not EMPTY.isdisjoint(row.cells):
            raise InputError(f"the room grid has an empty cell {_OWN_HEADING}", row.number)
    rows = numbers.exact or sheet.fitted(rows, rooms.rows[len(sheet.inside(rooms.rows)) - len(labels) :])
    _check_same_shape("room grid", labels, rows)
    return rows, labels


def _check_same_shape(what: str, rows: Rows, numbers: Rows) -> None:
    sheet.check_even(numbers)
    sheet.check_even(rows)
    if sheet.shape_of(rows) != sheet.shape_of(numbers):
        own, other = ("{}x{}".format(*sheet.shape_of(each)) for each in (rows, numbers))
        hint = "(put spaces between its cells)" if own.startswith("1x") else _OWN_HEADING
        raise InputError(f"the {what} is {own}, but the numbers above it are {other} {hint}", rows[0].number)


def _check_size_line(grid: Grid) -> None:
    first, *rest = grid.lines
    size, is_like_a_row = sheet.size_in(first), any(len(row.cells) == len(first.cells) for row in rest)
    if size and not grid.exact and not is_like_a_row:
        check_size(size[1], size[0])
        raise InputError(f"this line gives {size[0]} rows of {size[1]} cells, but no such grid follows")
    if grid.is_sized and is_like_a_row and "" in first.cells and "" in sheet.cells_of(rest):
        raise InputError("this line may be a row or the grid's size: put a . in one of its empty cells, or remove it")


def _check_no_half_labels(rows: Rows, rooms: Rows, puzzle: Puzzle) -> None:
    """Labels on one side alone, as a data frame writes them, look like a row or column of the board."""
    head = rooms[0].cells if rooms and not puzzle.clues else []
    if sheet.spells(head) and set(head).isdisjoint(sheet.cells_of(rooms[1:])):
        raise InputError(
            "the first row of the rooms spells A, B, C, so it may be labels: remove it, or rename its rooms"
        )
    is_full_square = genre_of(puzzle).look.keeps_every_number and puzzle.width == puzzle.height
    grid, labels = [row.cells for row in rows], [row.cells for row in rooms]
    for kind, lines, room_lines in ("row", grid, labels), ("column", list(zip(*grid)), list(zip(*labels))):
        if not sheet.counts(first := lines[0]):
            continue
        if rooms:
            is_odd = len(set(filter(str.isdecimal, room_lines[0]))) == len(first)
        else:
            is_odd = first[0] == "0" or (not is_full_square and bool(misfit_of(puzzle)))
        if is_odd or len(lines) - 1 == len(first):
            raise InputError(
                f"the first {kind} counts {', '.join(first[:3])}, so it may be labels: remove it or, "
                "if it is a part of the board, put the board's height and width on a line above"
            )
