"""Packed grids, whose rows have no gaps and are read a character a cell."""

from dataclasses import replace
from string import ascii_lowercase

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats.typed.grids import Grid
from csp_puzzles.formats.typed.lines import LONE_NUMBER, Line, has_word
from csp_puzzles.formats.typed.titles import Size
from csp_puzzles.genres.genre import Genre

_NUMBER_OF_LETTER = {letter: number for number, letter in enumerate(ascii_lowercase[:23], 10)}  # x is a shaded cell


def unpacked(grid: Grid, genre: Genre | None, above: Size | None) -> Grid:
    """Return the grid with a cell for each character, if that gives a size which fits. Otherwise return it as it is.

    The size must be the stated one or, with none, that of the board `above` or a square.
    """
    if grid.result or any(len(row.cells) != 1 for row in grid.lines):
        return grid
    first, *rest = rows = grid.lines
    titles = grid.titles
    if rest and LONE_NUMBER.fullmatch(first.cells[0]) and 2 * len(first.cells[0]) <= len(rest[0].cells[0]):
        titles, rows = [*titles, replace(first, role="title")], rest  # too short to be a mistyped row
    size, as_column = (len(rows[0].cells[0]), len(rows)), (1, len(grid.lines))
    unstated = [above] if above == as_column else [above, (len(rows), len(rows))]
    sizes = grid.stated_sizes or unstated
    if size[0] == 1 or size not in sizes or any(len(row.cells[0]) != size[0] for row in rows):
        return grid
    if as_column in sizes:
        cause = "these rows may be one column of cells, or have a cell for each character: state just one size"
        return replace(grid, result=InputError(cause))
    lines = [Line(row.number, list(row.cells[0])) for row in rows]
    if genre and genre.sites.are_all_numbered:
        lines = list(map(_with_letters_as_numbers, lines))
        is_too_high = any(cell.isdecimal() and int(cell) > max(9, *size) for cell in lines[0].cells)
        if is_too_high and has_word(rows[0].cells[0]):
            cause = "this line may be a title or a row: start it with //, or put spaces between its cells"
            return replace(grid, result=InputError(cause, rows[0].number))
    return replace(grid, lines=[replace(row, text=" ".join(row.cells)) for row in lines], titles=titles)


def _with_letters_as_numbers(row: Line) -> Line:
    """Read `a` to `w` as 10 to 32. A row with no digit may be a word, and is left to be refused."""
    if not any(map(str.isdecimal, row.cells)):
        return row
    return replace(row, cells=[str(_NUMBER_OF_LETTER.get(cell.lower(), cell)) for cell in row.cells])
