"""Gathers each typed board's grids: its numbers, and any rooms or marks. A run is read whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.entry import Entry, attempt, named
from csp_puzzles.formats.typed import sheet
from csp_puzzles.formats.typed.building import Parts, puzzle_of
from csp_puzzles.formats.typed.grids import Grid, grids_of
from csp_puzzles.formats.typed.joining import joined
from csp_puzzles.formats.typed.lines import EMPTY, Line
from csp_puzzles.formats.typed.runs import runs_of
from csp_puzzles.formats.unnamed import unnamed_puzzle
from csp_puzzles.genres.catalogue import genre_of

_MAY_BE_ROOMS = "this grid may be the rooms of the board above, which was not read: mend that, or give this a heading"


def read(lines: Iterable[tuple[int, str]], genre: str | None, input_format: str | None) -> Iterator[Entry]:
    entries, failure, has_rooms, may_lack_rooms = list[Entry](), None, False, False
    for parts in _boards(joined(grids_of(runs_of(lines), genre, input_format))):
        first = parts.numbers
        may_be_rooms = not (first.is_new or first.is_sized) and (not parts.rooms or bool(first.lines[0].strays))
        if may_be_rooms and may_lack_rooms and first.is_full and not first.genre:
            first.fault = first.fault or InputError(_MAY_BE_ROOMS)
        if not (first.is_tied or (may_be_rooms and has_rooms)):  # if that is refused, the rooms above are in doubt
            yield from [failure] if failure else entries
            entries, failure = [], None
        line = next((row for row in first.lines if row.filled), first.lines[0]).number
        entry = (line, first.result) if first.result else attempt(line, puzzle_of, parts, input_format)
        entries.append(entry := named(entry, first.heading and first.heading.id, first.genre and first.genre.name))
        failure = failure or (entry if isinstance(entry[1], InputError) else None)
        has_rooms = isinstance(entry[1], Puzzle) and bool(entry[1].rooms) and not first.result
        may_lack_rooms = bool(failure) and not (parts.rooms or first.result or (first.is_full and first.is_square))
    yield from [failure] if failure else entries


def _boards(grids: Iterator[Grid]) -> Iterator[Parts]:
    """All that may belong to a board is gathered before anything is refused, so none of it is read as another."""
    grid = next(grids, None)
    while grid:
        first, grid = grid, next(grids, None)
        parts = Parts(first) if first.result else _unstacked(first)
        if grid and not (first.result or grid.is_new):
            is_complete = parts.marks or parts.rooms is first or (parts.rooms and first.is_sized)
            if not is_complete and _are_rooms(first, grid):
                parts, grid = Parts(first, grid), next(grids, None)
            if grid and not grid.is_new and grid.is_marks and not (parts.marks or parts.numbers.has_marks):
                parts.marks, grid = grid, next(grids, None)
        yield parts


def _are_rooms(numbers: Grid, grid: Grid) -> bool:
    if grid.is_sized or not (grid.is_full or grid.is_names):
        return False
    if numbers.genre and (numbers.genre.has_rooms or numbers.genre is grid.genre):
        return numbers.genre.has_rooms
    with suppress(InputError):  # a board that is fully numbered stands alone, unless it could well be rooms
        if genre_of(unnamed_puzzle(sheet.clues_of(sheet.inside(grid.rows)), None, None)).look.keeps_every_number:
            return numbers.shape == grid.shape and numbers.has_empty_cell
    return not grid.is_marks


def _unstacked(grid: Grid) -> Parts:
    """One grid may be rooms alone, or hold the rooms or the marks straight below the numbers."""
    genre, rows, used, half = grid.genre, grid.rows, sheet.inside(grid.rows), len(grid.rows) // 2
    if genre and genre.has_rooms and len(used) > 1 and grid.is_names and all(map(str.isalpha, sheet.cells_of(used))):
        return Parts(replace(grid, lines=[Line(row.number, ["."] * len(row.cells)) for row in used]), grid)
    if grid.is_sized:
        is_double = len(rows) > int(grid.lines[0].cells[0])
        return Parts(replace(grid, lines=grid.lines[: half + 1]), Grid(rows[half:])) if is_double else Parts(grid)
    if genre and not genre.has_rooms:
        upper, lower = replace(grid, lines=rows[:half]), Grid(rows[half:])
        is_marked = genre.shades_numbers and upper.shape == lower.shape and upper.is_full and lower.is_marks
        return Parts(upper, marks=lower) if is_marked else Parts(grid)
    end = sheet.extent(rows)[0].stop
    height = min(len(list(takewhile(lambda row: EMPTY.isdisjoint(row.cells), reversed(used)))), end // 2)
    upper, lower = replace(grid, lines=rows[: end - height]), Grid(rows[end - height : end])
    if height < 2 or 2 * height < len(used) or not (lower.is_names or grid.has_empty_cell):
        return Parts(grid)
    if not (genre or lower.is_names):
        upper.fault = InputError("the lower half of this grid may be numbers or rooms: say which with --genre")
    return Parts(upper, lower)
