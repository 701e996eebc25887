"""The margins of a typed board: the labels of its rows and columns, and a spreadsheet's padding."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats.typed.lines import EMPTY, LIAR_MARK, Line, Rows
from csp_puzzles.formats.typed.titles import Size


def cells_of(rows: Rows) -> list[str]:
    return [cell for row in rows for cell in row.cells]


def size_of(rows: Rows) -> Size:
    """Return the width that most rows have, and the height."""
    widths = [len(row.cells) for row in rows]
    return max(dict.fromkeys(widths), key=widths.count, default=0), len(rows)


def extent(rows: Rows) -> tuple[slice, slice]:
    """Return the rows and the columns from the first to the last that hold something."""
    down = [place for place, row in enumerate(rows) if any(row.cells)] or [0, -1]
    across = [place for row in rows for place, cell in enumerate(row.cells) if cell]
    return slice(down[0], down[-1] + 1), slice(min(across, default=0), max(across, default=-1) + 1)


def cropped(rows: Rows, down: slice, across: slice) -> Rows:
    return [Line(row.number, row.cells[across], row.text) for row in rows[down]]


def trimmed(rows: Rows) -> Rows:
    """Return the rows without any bare row or column at their edge. A bare one holds only separators."""
    return cropped(rows, *extent(rows))


def check_even(rows: Rows) -> None:
    usual, _ = size_of(rows)
    for row in rows:
        if len(row.cells) == 1 and usual > 1:
            raise InputError("this line may be a row: put spaces between its cells, or remove it", row.number)
        if len(row.cells) != usual:
            raise InputError(f"this row has {len(row.cells)} cells, but others in its grid have {usual}", row.number)


def counts(cells: Sequence[str]) -> bool:
    """Return whether the cells count up from 0 or 1, or down to it, as labels do."""
    numbers = [cell.lstrip("rRcC") for cell in cells]
    runs = [[str(start + place) for place in range(len(cells))] for start in (0, 1)]
    return len(cells) > 1 and (numbers in runs or (len(cells) > 2 and numbers[::-1] in runs))


def spells(cells: Sequence[str]) -> bool:
    """Return whether the cells are A, B, C and so on, as over the columns of a sheet."""
    letters = [(chr(64 + n // 26) if n > 25 else "") + chr(65 + n % 26) for n in range(len(cells))]
    return len(cells) > 1 and [cell.upper() for cell in cells] == letters


def within_labels(rows: Rows) -> Rows | None:
    """Return the rows inside their labels, if labels stand above and on the left, and perhaps again opposite."""
    used = trimmed(rows)
    if len(used) < 3 or not all(row.cells for row in used):
        return None
    head, *rest = used[:-1] if used[-1].filled == used[0].filled else used
    left, right = ([row.cells[at] for row in rest] for at in (0, -1))
    for end in [None, -1] if left == right else [None]:
        inner = cropped(rest, slice(None), slice(1, end))
        labels = head.cells[1:end] if len(head.cells) == len(rest[0].cells) else head.cells  # spaces show no corner
        has_number_in_corner = labels != head.cells and head.cells[0].isdecimal()
        if counts(left) and len(labels) == len(inner[0].cells) and (counts(labels) or spells(labels)):
            return None if has_number_in_corner else inner
    return None


def check_no_labels(rows: Rows, rooms: Rows) -> None:
    """Refuse a board with an edge that counts up or down like labels, if that edge of any room grid looks so too.

    A data frame writes such labels on one side only.
    """
    grids = [[row.cells for row in each] for each in (rows, rooms) if each]
    for kind, lines in ("row", grids), ("column", [list(zip(*grid)) for grid in grids]):
        for place, at in ("first", 0), ("last", -1):
            edges = [list(filter(None, grid[at])) for grid in lines]
            is_long = len(edges[0]) >= min(len(lines[0][at]), max(3, len(lines[0][at]) - 2))  # corners may be bare
            if is_long and counts(edges[0]) and (counts(edges[-1]) or spells(edges[-1])):
                raise InputError(
                    f"the {place} {kind} counts {', '.join(edges[0][:3])}, so it may be labels: remove it or, if it "
                    f"is a part of the board, put the size in a title above, such as {len(grids[0][0])}x{len(rows)}"
                )


def is_padded(rows: Rows, is_full: bool) -> bool:
    """Return whether bare rows and columns are surely padding: the empty cells have a mark, or the board has none."""
    columns = zip(*[row.cells for row in rows if any(row.cells)])
    cells = {cell for column in columns if any(column) for cell in column}
    return bool(cells) and "" not in cells and (is_full or not EMPTY.isdisjoint(cells))


def unpadded(rows: Rows, is_full: bool) -> Rows:
    """Return the board of a grid with no stated size. Refuse it if bare separators make the size ambiguous."""
    if not (used := trimmed(rows)):
        raise InputError("these rows hold only separators: put a . in the cells of a board, or remove them")
    check_even(used)
    grid, has_padding = [row.cells for row in used], is_padded(rows, is_full)
    for kind, lines in ("row", grid), ("column", list(zip(*grid))):
        side, bare = len(lines[0]), [not any(line) for line in lines]
        is_as_long_as_squares = len(lines) > side and len(lines) % (side + 1) == side
        parts_squares = side > 3 and is_as_long_as_squares and all(bare[side :: side + 1])
        if parts_squares or (has_padding and any(bare)):
            raise InputError(
                f"a {kind} of bare separators may part two boards: put a . in its cells, or each board on lines of "
                "its own with an empty line between"
            )
    if not has_padding and (size_of(used) != size_of(rows)):
        edge = "first row" if not rows[0].filled else "last row" if not rows[-1].filled else "first or last column"
        raise InputError(
            f"the {edge} holds only separators, and may be board or padding: "
            "put a . in one of its cells, remove it, or put the board's size in a title above",
            rows[-1 if edge == "last row" else 0].number,
        )
    return used


def fitted(rows: Rows, sizes: Collection[Size], rooms: Rows) -> Rows:
    """Return the one window of one of these sizes that holds every filled cell. With none, the size is wrong.

    A room grid in the same sheet is taken to stand in the same columns.
    """
    if is_padded(rows, is_full=False):
        return trimmed(rows)
    (down, across), (sheet_width, sheet_height) = extent(rows), size_of(rows)
    windows = [
        (slice(top, top + height), slice(left, left + width))
        for width, height in sizes
        for top in range(max(0, down.stop - height), min(down.start, sheet_height - height) + 1)
        for left in range(max(0, across.stop - width), min(across.start, sheet_width - width) + 1)
    ]
    if size_of(rooms)[0] == sheet_width:
        windows = [window for window in windows if window[1] == extent(rooms)[1]] or windows
    if len(windows) > 1:
        raise InputError(
            "the board fits among these bare separators in more than one way: put a . in its empty corners",
            rows[0].number,
        )
    return cropped(rows, *windows[0]) if windows else rows


def check_no_wide_gap(rows: Rows) -> None:
    spans = [[m.span() for m in re.finditer(rf"[^\s{LIAR_MARK}]+", row.text.replace("\t", "    "))] for row in rows]
    spans = [each[: len(row.cells)] for each, row in zip(spans, rows)]  # a note may follow a row
    if any(len(each) != len(row.cells) for each, row in zip(spans, rows)) or min(map(len, spans)) < 4:
        return
    if len({right[1] - left[1] for each in spans for left, right in pairwise(each)}) == 1:
        return  # the columns are evenly set, however wide some numbers are
    gaps = list(zip(*[[right[0] - left[1] for left, right in pairwise(each)] for each in spans]))
    if max(map(min, gaps)) > 1 + sorted(map(max, gaps))[len(gaps) // 2 - 1]:
        raise InputError("one far wider gap in every row may part two boards: put one below the other, or close it")
