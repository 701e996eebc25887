"""Groups the lines of a typed file into blocks of rows, each with the lines above it, and takes labels off."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, takewhile

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.formats.typed.lines import EMPTY, Line

MOST_ROWS = 3 * MAX_SIDE  # numbers, rooms and padding; past this a block is refused, so no more are kept
_TABLE_HEAD_RULE = re.compile(r"\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*")


@dataclass
class Block:
    above: list[Line] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)

    @property
    def heading(self) -> tuple[str, str | None] | None:
        return next((line.heading for line in reversed(self.above) if line.heading), None)


def blocks_of(numbered: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """The last has no rows: it holds what follows the last grid."""
    block, end = Block(), [Line(0, [])] * 2
    lines = (Line.of(number, text) for number, text in numbered if not _TABLE_HEAD_RULE.fullmatch(text[:2000]))
    for line, below in pairwise(chain(lines, end)):
        rows = block.rows
        is_title = line.is_lone_number and len(below.cells) > 1 and below.role == "row"
        is_title &= not rows or len(rows[-1].cells) > 1
        is_gap = line.role not in ("row", "bare") or is_title or _ends_a_sheet(rows, line, below)
        if rows and (is_gap or (size_in(line) and is_sized(rows) and len(rows[1].cells) != 2)):
            if all(row.is_prose or not row.filled for row in rows):
                block = Block([*block.above, *rows])
            else:
                yield Block(block.above, _without_labels(rows))
                block = Block()
        lines_kept = block.above if is_gap else block.rows
        lines_kept += [line] * (len(lines_kept) <= MOST_ROWS or line.role == "heading")
    yield block


def size_in(line: Line) -> tuple[int, int] | None:
    """The height and width, if the line is two numbers alone, as above puzzlekit's grids."""
    numbers = line.filled
    if len(numbers) == 2 and line.cells[:2] == numbers and all(n.isdecimal() and len(n) < 20 for n in numbers):
        return int(numbers[0]), int(numbers[1])
    return None


def fits(size: tuple[int, int], rows: Sequence[Line]) -> bool:
    """Whether these rows are the numbers, or the numbers and rooms, of a board of that size."""
    height, width = size
    ends_filled = any(row.filled for row in rows[-height:])
    return len(rows) in (height, 2 * height) and ends_filled and all(len(row.cells) == width for row in rows)


def is_sized(rows: Sequence[Line]) -> bool:
    return (size := size_in(rows[0])) is not None and fits(size, rows[1:])


def _ends_a_sheet(rows: Sequence[Line], line: Line, below: Line) -> bool:
    """Whether this is tabs alone that are not as wide as the grid, or a bare row below a room grid."""
    if line.filled:
        return False
    if line.text.isspace() and len(line.cells) != len((rows[-1] if rows else below).cells):
        return True
    rooms = len(list(takewhile(lambda each: EMPTY.isdisjoint(each.cells), reversed(rows))))
    return 1 < rooms < len(rows) - rooms and not rows[-rooms - 1].filled


def _without_labels(rows: list[Line]) -> list[Line]:
    """Labels are a first column that counts, under an empty corner, with a first row of letters or counting numbers."""
    head, *rest = rows
    has_corner = not head.is_spaced and not head.cells[0]
    labels = [cell.upper() for cell in head.cells[has_corner:]]
    letters = [(chr(64 + n // 26) if n > 25 else "") + chr(65 + n % 26) for n in range(len(labels))]
    if min(len(labels), len(rest)) < 2 or not (labels == letters or counts(labels)):
        return rows
    if counts([row.cells[0] for row in rest]) and all(len(row.cells) == len(labels) + 1 for row in rest):
        return [Line(row.number, row.cells[1:]) for row in rest]
    return rest if labels == letters and not any(row.strays for row in rest) and not has_corner else rows


def counts(cells: list[str]) -> bool:
    return any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))
