"""Joins each grid with all that may be more of it. The whole is in doubt, unless comments or rules parted a square."""

from collections.abc import Iterator
from dataclasses import replace

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.formats.typed import sheet
from csp_puzzles.formats.typed.grids import Grid
from csp_puzzles.formats.typed.lines import Line, refusal

_PARTED = "this line parts rows that may be one board or several: remove it, or put the genre over each board"


def joined(grids: Iterator[Grid]) -> Iterator[Grid]:
    before, grid = None, next(grids, None)
    while grid:
        parts, is_complete = [grid], before and before.shape == grid.shape and _is_second_grid(before, grid)
        while (grid := next(grids, None)) and not is_complete and _may_go_on(parts, grid):
            parts.append(grid)
        yield (before := _whole(*parts) if len(parts) > 1 else parts[0])


def _may_go_on(parts: list[Grid], after: Grid) -> bool:
    ends_a_run = 1 < len(parts) <= MAX_SIDE and parts[-1].is_tied and not after.is_tied
    grid = _whole(*parts) if ends_a_run else parts[-1]
    if grid.result or after.is_new or after.is_sized:
        return False
    if len(grid.lines) == 1 and 2 not in after.widths and sheet.is_sized(grid.lines + after.lines):
        return True
    if after.is_tied and 1 in (len(grid.lines), len(after.lines)):
        return True
    if grid.widths.isdisjoint(after.widths) or _is_second_grid(grid, after):
        return False
    if after.is_tied and after.gap:
        if all(line.text.strip() == "#" for line in after.gap):  # no sign of a list: it may as well stand in one board
            return True
        are_squares = grid.is_square and after.is_square and bool(grid.exact) == bool(after.exact)
        return not (are_squares or (_are_titled_alike(grid, after) and not grid.is_flat))
    # An empty line parts boards, unless it leaves only a few rows.
    is_few = after.shape[1] == 1 or (not grid.is_square and (grid.is_flat or after.is_flat))
    return is_few and not (grid.is_sized or after.gap)


def _is_second_grid(grid: Grid, after: Grid) -> bool:
    """Whether it is the other's marks or rooms by its look."""
    if grid.shape == after.shape and after.is_marks > grid.has_marks:
        return True
    if not after.is_full or (grid.genre and not grid.genre.has_rooms):
        return False
    if after.is_tied and any(line.is_aside for line in after.gap):  # it may as well be the rest of a room grid
        is_as_high = grid.shape[1] >= after.shape[1] >= len(sheet.inside(grid.rows)) > 1
        return is_as_high and not (grid.is_full or after.has_empty_cell)
    return not grid.is_full or (not grid.is_names and (after.is_names or (grid.shape == after.shape and not after.gap)))


def _are_titled_alike(one: Grid, other: Grid) -> bool:
    roles = {grid.gap[-1].role if grid.gap else "rule" for grid in (one, other)}
    return one.shape == other.shape and len(roles) == 1 and roles != {"rule"}


def _whole(first: Grid, *rest: Grid) -> Grid:
    lines = [line for part in (first, *rest) for line in part.lines]
    whole = replace(first, lines=lines, is_sized=len(first.lines) == 1 and sheet.is_sized(lines))
    has_asides = all(part.is_tied and part.gap and all(line.is_aside for line in part.gap) for part in rest)
    if not (whole.is_sized or (has_asides and whole.is_square and not _are_titled_alike(first, rest[0]))):
        whole.fault = refusal(rest[0].gap[0] if rest[0].gap else Line(first.lines[-1].number + 1, []), _PARTED)
    return whole
