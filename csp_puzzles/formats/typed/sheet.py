"""Tells a board from what is around it: a size line, labels, and the padding of a sheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from csp_puzzles.core.clues import Clue
from csp_puzzles.core.errors import InputError
from csp_puzzles.formats.typed.lines import DOT, EMPTY, LIAR_MARK, SHADED, Line, clue_of

Rows = list[Line]


def size_in(line: Line) -> tuple[int, int] | None:
    """The height and width, if the line is two numbers alone, as above puzzlekit's grids."""
    numbers = line.filled
    if len(numbers) == 2 and line.cells[:2] == numbers and all(n.isdecimal() and len(n) < 20 for n in numbers):
        return int(numbers[0]), int(numbers[1])
    return None


def is_sized(rows: Rows) -> bool:
    """Whether the first line gives the size of the others: of numbers, or of numbers and rooms."""
    height, width = size_in(rows[0]) or (0, 0)
    is_filled = len(rows) - 1 in (height, 2 * height) and any(row.filled for row in rows[-height:])
    return height > 0 and is_filled and all(len(row.cells) == width for row in rows[1:])


def extent(rows: Rows) -> tuple[slice, slice]:
    """The rows and the columns from the first to the last that hold something."""
    used_rows = [place for place, row in enumerate(rows) if row.filled]
    used_cols = [place for row in rows for place, cell in enumerate(row.cells) if cell]
    if not used_rows:
        return slice(0, 0), slice(0, 0)
    return slice(used_rows[0], used_rows[-1] + 1), slice(min(used_cols), max(used_cols) + 1)


def cropped(rows: Rows, down: slice, across: slice) -> Rows:
    return [Line(row.number, row.cells[across]) for row in rows[down]]


def inside(rows: Rows) -> Rows:
    return cropped(rows, *extent(rows))


def cells_of(rows: Rows) -> list[str]:
    return [cell for row in rows for cell in row.cells]


def clues_of(rows: Rows) -> tuple[tuple[Clue | None, ...], ...]:
    return tuple(tuple(map(clue_of, row.cells)) for row in rows)


def marks_in(rows: Rows) -> tuple[list[bool], list[bool]]:
    """For each cell whether it is shaded, and whether it has a dot."""
    return [cell in SHADED for cell in cells_of(rows)], [cell == DOT for cell in cells_of(rows)]


def shape_of(rows: Rows) -> tuple[int, int]:
    """The width of most rows, and the height."""
    lengths = [len(row.cells) for row in rows]
    return max(dict.fromkeys(lengths), key=lengths.count, default=0), len(rows)


def check_even(rows: Rows) -> None:
    usual, _ = shape_of(rows)
    for row in rows:
        if len(row.cells) == 1 < usual:
            raise InputError("this line may be a row: put spaces between its cells, or remove it", row.number)
        if len(row.cells) != usual:
            raise InputError(f"this row has {len(row.cells)} cells, but others in its grid have {usual}", row.number)


def counts(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and any(list(cells) == [str(start + n) for n in range(len(cells))] for start in (0, 1))


def spells(cells: Sequence[str]) -> bool:
    letters = [(chr(64 + n // 26) if n > 25 else "") + chr(65 + n % 26) for n in range(len(cells))]
    return len(cells) > 1 and [cell.upper() for cell in cells] == letters


def within_labels(rows: Rows) -> Rows | None:
    """Labels are a first row and a first column that both count, under a corner that holds no number."""
    if len(used := inside(rows)) < 3:
        return None
    head, *rest = used
    width = len(rest[0].cells) - 1
    corner, labels = head.cells[:-width], head.cells[-width:]
    if len(corner) > 1 or len(labels) != width or any(len(row.cells) != width + 1 for row in rest):
        return None
    if any(isinstance(clue_of(cell), int) for cell in corner) or not (counts(labels) or spells(labels)):
        return None
    return cropped(rest, slice(None), slice(1, None)) if counts([row.cells[0] for row in rest]) else None


def plain(rows: Rows) -> Rows:
    """With no row of letters over the columns, and with a cell for each digit of a square that has no gaps."""
    if all(len(row.cells) == 1 and row.cells[0].isdecimal() and len(row.cells[0]) == len(rows) for row in rows):
        return [Line.of(row.number, " ".join(row.cells[0])) for row in rows]
    has_letters = len(rows) > 2 and spells(rows[0].cells) and not any(row.strays for row in rows[1:])
    return rows[1:] if has_letters and shape_of(rows[1:])[0] == len(rows[0].cells) else rows


def cut_at_sizes(rows: Rows) -> Iterator[Rows]:
    """Size lines part grids with no empty line between, unless they could be rows."""
    start = 0
    for place, row in enumerate(rows):
        height, width = (size_in(row) and size_in(rows[start])) or (0, 2)
        if width != 2 and place - start - 1 in (height, 2 * height) and is_sized(rows[start:place]):
            yield rows[start:place]
            start = place
    yield rows[start:]


def cut_at_bare_rows(rows: Rows) -> list[Rows]:
    """A sheet's grids. Bare rows may be board, and so part grids only beside one that has no empty cell."""
    parts: list[Rows] = [[]]
    least_width = max(2, min(4, shape_of(inside(rows))[0]))
    for is_filled, group in groupby(rows, lambda row: bool(row.filled)):
        band = list(group)
        width, height = shape_of(used := within_labels(band) or inside(band))
        if width >= least_width and height > 1 and EMPTY.isdisjoint(cells_of(used)):
            parts += [band, []]
        else:
            parts[-1] += band[1:] if not is_filled and len(parts) > 1 and not parts[-1] else band
    return [part for part in parts if any(row.filled for row in part)] or [rows]


def unpadded(rows: Rows, may_be_full: bool) -> Rows:
    """A grid with nothing else to give its size. Blanks are padding if its empty cells have a mark, or it has none."""
    down, across = extent(rows)
    if not (used := cropped(rows, down, across)):
        raise InputError("these rows hold only separators: put a . in the cells of a board, or remove them")
    check_even(used)
    grid = [row.cells for row in used]
    cells = {cell for column in zip(*filter(any, grid)) if any(column) for cell in column}
    is_padded = "" not in cells and (may_be_full or not EMPTY.isdisjoint(cells))
    for kind, lines in ("row", grid), ("column", list(zip(*grid))):
        side = len(lines[0])
        parts_squares = len(lines) % (side + 1) == side > 3 and len(lines) > side
        if (parts_squares and not any(map(any, lines[side :: side + 1]))) or (is_padded and not all(map(any, lines))):
            raise InputError(
                f"a {kind} of bare separators may part two boards: put a . in its cells, or each board on lines of "
                "its own with an empty line between"
            )
    if is_padded:
        return used
    check_even(rows[down])
    for edge, line, is_bare in (
        ("first row", rows[0], down.start > 0),
        ("last row", rows[-1], down.stop < len(rows)),
        ("first column", used[0], across.start > 0),
        ("last column", used[0], across.stop < len(rows[down.start].cells)),
    ):
        if is_bare:
            raise InputError(
                f"the {edge} holds only separators, and may be board or padding: "
                "put a . in one of its cells, or remove it",
                line.number,
            )
    return used


def fitted(rows: Rows, full: Rows) -> Rows:
    """The part of `rows` that matches a grid with no empty cell. It is of another shape if there is none."""
    (width, height), across = shape_of(inside(full)), extent(full)[1]
    down, own = extent(rows) if any(row.filled for row in rows) else (slice(0, min(height, len(rows))), across)
    if own.stop - own.start == width:
        across = own
    elif own.start < across.start or own.stop > across.stop or shape_of(rows)[0] == width:
        across = slice(None)
    starts = [start for start in range(max(0, down.stop - height), down.start + 1) if start + height <= len(rows)]
    if len(starts) > 1 and rows[-1].number + 1 == full[0].number:  # one bare row parts the two grids
        starts = [start for start in starts if start + height < len(rows)]
    if len(starts) > 1:
        raise InputError(
            "rows of bare separators lie above and below this grid, and either may be board: "
            "put a . in a cell of the board's first row",
            rows[0].number,
        )
    return cropped(rows, slice(starts[0], starts[0] + height) if starts else down, across)


def check_no_wide_gap(rows: Rows) -> None:
    spans = [[m.span() for m in re.finditer(rf"[^\s{LIAR_MARK}]+", row.text.replace("\t", "    "))] for row in rows]
    if any(len(each) != len(row.cells) for each, row in zip(spans, rows)) or min(map(len, spans)) < 4:
        return
    if len({right[1] - left[1] for each in spans for left, right in pairwise(each)}) == 1:
        return  # evenly set, however wide some numbers are
    gaps = list(zip(*[[right[0] - left[1] for left, right in pairwise(each)] for each in spans]))
    widest = max(gaps, key=min)
    if min(widest) > 1 + sorted(map(max, gaps))[len(gaps) // 2 - 1]:
        raise InputError("one far wider gap in every row may part two boards: put one below the other, or close it")
