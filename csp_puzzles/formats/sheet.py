"""Tells a board from the padding around it, in a grid whose empty cells may be left blank."""

from collections.abc import Sequence

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats.rows import EMPTY, Row


def check_even(rows: Sequence[Row]) -> None:
    lengths = [len(row.cells) for row in rows]
    usual = max(lengths, key=lengths.count)
    for row in rows:
        if len(row.cells) != usual:
            raise InputError(f"this row has {len(row.cells)} cells, but others in its grid have {usual}", row.line)


def extent(rows: Sequence[Row]) -> tuple[slice, slice]:
    """The rows and the columns from the first to the last that hold something."""
    used_rows = [place for place, row in enumerate(rows) if row.filled]
    used_cols = [place for row in rows for place, cell in enumerate(row.cells) if cell]
    return slice(used_rows[0], used_rows[-1] + 1), slice(min(used_cols), max(used_cols) + 1)


def cropped(rows: Sequence[Row], down: slice, across: slice) -> list[Row]:
    return [Row(row.line, row.cells[across]) for row in rows[down]]


def board_alone(rows: Sequence[Row]) -> list[Row]:
    """A grid with no rooms to give its size."""
    down, across = extent(rows)
    inside = cropped(rows, down, across)
    cells = [cell for row in inside for cell in row.cells]
    if all(cells) and not EMPTY.isdisjoint(cells):  # empty cells have a mark here, so blanks are padding
        check_even(inside)
        return inside
    check_even(rows[down])
    for edge, line, bare in (
        ("first row", rows[0].line, down.start > 0),
        ("last row", rows[-1].line, down.stop < len(rows)),
        ("first column", inside[0].line, across.start > 0),
        ("last column", inside[0].line, across.stop < len(rows[down.start].cells)),
    ):
        if bare:
            raise InputError(
                f"the {edge} holds only separators, and may be board or padding: "
                "put a . in one of its cells, or remove it",
                line,
            )
    return inside


def board_and_rooms(rows: Sequence[Row], rooms: Sequence[Row]) -> tuple[list[Row], list[Row]]:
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
    if len(starts) > 1 and rows[-1].line + 1 == labels[0].line:  # one bare row parts the two grids
        starts = [start for start in starts if start + height < len(rows)]
    if len(starts) > 1:
        raise InputError(
            "rows of bare separators lie above and below the numbers, and either may be board: "
            "put a . in a cell of the board's first row",
            rows[0].line,
        )
    numbers = cropped(rows, slice(starts[0], starts[0] + height) if starts else down, across)
    check_even(numbers)
    if (len(numbers[0].cells), len(numbers)) != (width, height):
        raise InputError(
            f"the room grid is {width}x{height}, but the numbers above it are {len(numbers[0].cells)}x{len(numbers)} "
            "(if both are Kuromasu, use --genre kuromasu)",
            labels[0].line,
        )
    return numbers, labels
