"""Tells a board from the padding around it, in a grid whose empty cells may be left blank."""

import re
from collections.abc import Sequence
from itertools import pairwise

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats.typed.lines import EMPTY, LIAR_MARK, Line


def check_even(rows: Sequence[Line]) -> None:
    lengths = [len(row.cells) for row in rows]
    usual = max(lengths, key=lengths.count)
    for row in rows:
        if len(row.cells) != usual:
            raise InputError(f"this row has {len(row.cells)} cells, but others in its grid have {usual}", row.number)


def extent(rows: Sequence[Line]) -> tuple[slice, slice]:
    """The rows and the columns from the first to the last that hold something."""
    used_rows = [place for place, row in enumerate(rows) if row.filled]
    used_cols = [place for row in rows for place, cell in enumerate(row.cells) if cell]
    if not used_rows:
        return slice(0, 0), slice(0, 0)
    return slice(used_rows[0], used_rows[-1] + 1), slice(min(used_cols), max(used_cols) + 1)


def cropped(rows: Sequence[Line], down: slice, across: slice) -> list[Line]:
    return [Line(row.number, row.cells[across]) for row in rows[down]]


def board_alone(rows: Sequence[Line]) -> list[Line]:
    """A grid with no rooms to give its size."""
    down, across = extent(rows)
    inside = cropped(rows, down, across)
    check_even(inside)
    _check_no_wide_gap(rows[down])
    grid = [row.cells for row in inside]
    columns = [column for column in zip(*filter(any, grid)) if any(column)]
    has_marks = all(map(all, columns)) and not all(map(EMPTY.isdisjoint, columns))  # so blanks are not board
    for kind, lines in ("row", grid), ("column", list(zip(*grid))):
        halves_square = len(lines) == 2 * len(lines[0]) + 1 > 7 and not any(lines[len(lines) // 2])
        if halves_square or (has_marks and not all(map(any, lines))):
            raise InputError(
                f"a {kind} of bare separators may part two boards: put a . in its cells, or each board on lines of "
                "its own with an empty line between"
            )
    if has_marks:
        return inside
    check_even(rows[down])
    for edge, line, bare in (
        ("first row", rows[0].number, down.start > 0),
        ("last row", rows[-1].number, down.stop < len(rows)),
        ("first column", inside[0].number, across.start > 0),
        ("last column", inside[0].number, across.stop < len(rows[down.start].cells)),
    ):
        if bare:
            raise InputError(
                f"the {edge} holds only separators, and may be board or padding: "
                "put a . in one of its cells, or remove it",
                line,
            )
    return inside


def _check_no_wide_gap(rows: Sequence[Line]) -> None:
    spans = [[m.span() for m in re.finditer(rf"[^\s{LIAR_MARK}]+", row.text.replace("\t", "    "))] for row in rows]
    if any(len(each) != len(row.cells) for each, row in zip(spans, rows)) or len(spans[0]) < 4:
        return
    if len({right[1] - left[1] for each in spans for left, right in pairwise(each)}) == 1:
        return  # evenly set, however wide some numbers are
    gaps = list(zip(*[[right[0] - left[1] for left, right in pairwise(each)] for each in spans]))
    widest = max(gaps, key=min)
    if min(widest) > 1 + sorted(map(max, gaps))[len(gaps) // 2 - 1]:
        raise InputError("one far wider gap in every row may part two boards: put one below the other, or close it")


def board_and_rooms(rows: Sequence[Line], rooms: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """A grid of numbers and its room grid, which has no empty cell and so gives the size."""
    room_rows, across = extent(rooms)
    labels = cropped(rooms, room_rows, across)
    check_even(labels)
    height, width = len(labels), len(labels[0].cells)
    down, own = extent(rows) if any(row.filled for row in rows) else (slice(0, min(height, len(rows))), across)
    if own.stop - own.start == width:
        across = own
    elif own.start < across.start or own.stop > across.stop:
        across = slice(None)
    starts = [start for start in range(max(0, down.stop - height), down.start + 1) if start + height <= len(rows)]
    if len(starts) > 1 and rows[-1].number + 1 == labels[0].number:  # one bare row parts the two grids
        starts = [start for start in starts if start + height < len(rows)]
    if len(starts) > 1:
        raise InputError(
            "rows of bare separators lie above and below the numbers, and either may be board: "
            "put a . in a cell of the board's first row",
            rows[0].number,
        )
    numbers = cropped(rows, slice(starts[0], starts[0] + height) if starts else down, across)
    check_even(numbers)
    if (len(numbers[0].cells), len(numbers)) != (width, height):
        raise InputError(
            f"the room grid is {width}x{height}, but the numbers above it are {len(numbers[0].cells)}x{len(numbers)} "
            "(if it is another puzzle, give each a heading)",
            labels[0].number,
        )
    return numbers, labels
