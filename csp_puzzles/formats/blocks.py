"""Groups the lines of a typed file into blocks of rows, leaving out titles and comments."""

from collections import deque
from collections.abc import Iterable, Iterator, Reversible
from dataclasses import dataclass, field
from itertools import takewhile

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.formats import puzzlekit, titles
from csp_puzzles.formats.rows import EMPTY, Row

_MOST_ROWS = 3 * MAX_SIDE  # numbers, rooms and padding; past this a block is refused, so no more are kept


@dataclass
class Block:
    genre: str | None = None
    name: str | None = None
    rows: list[Row] = field(default_factory=list)
    overlong: bool = False

    @property
    def line(self) -> int:
        return next(row.line for row in self.rows if row.filled)

    @property
    def filled(self) -> bool:
        return any(row.filled for row in self.rows)

    def add(self, row: Row) -> None:
        if len(self.rows) < _MOST_ROWS:
            self.rows.append(row)
        elif row.filled:
            self.overlong = True


def blocks_of(lines: Iterable[tuple[int, str]], genre: str | None) -> Iterator[Block]:
    block = Block()
    width, rooms_expected = 0, False  # of the last grid
    skipped: deque[Row] = deque(maxlen=MAX_SIDE)  # the lines just above, which passed for titles
    above_skipped: Row | None = None
    for number, text in lines:
        row = Row.of(number, text)
        heading, last = titles.heading(row), block.rows[-1] if block.rows else None
        is_row = (
            not heading
            and bool(row.cells)
            and not _follows_room_grid(block, row)
            and (
                titles.is_row(row)
                or (last is not None and titles.belongs_beside(row, last))
                or titles.labels_rooms(row, width, skipped[-1] if skipped else None, rooms_expected)
            )
        )
        if not is_row or _starts_next_puzzlekit(block, row):
            if block.filled:
                width = max(len(each.filled) for each in block.rows)
                rooms_expected = not rooms_expected and (block.genre or genre) == "usowan"
                yield from _parted_at_tab_lines(block)
                block = Block()
            block.rows.clear()
        if heading:
            block, width, rooms_expected = Block(*heading), 0, False
        elif is_row:
            for each in _with_rows_above(row, skipped, above_skipped):
                block.add(each)
        if is_row or heading or not row.filled:
            skipped.clear()
        else:
            skipped.append(row)
        above_skipped = last
    if block.filled:
        yield from _parted_at_tab_lines(block)


def _with_rows_above(row: Row, skipped: Reversible[Row], above: Row | None) -> list[Row]:
    """A line may turn out to be a row only when the row below it is seen."""
    rows = [row]
    for each in reversed(skipped):
        if not (titles.belongs_beside(each, row) or (above and titles.interrupts(each, above, row))):
            break
        rows.insert(0, each)
    return rows


def _follows_room_grid(block: Block, row: Row) -> bool:
    """Whether this is a sheet's bare row below numbers, a bare row and rooms: the end of a Usowan."""
    if row.filled:
        return False
    rooms = len(list(takewhile(lambda each: EMPTY.isdisjoint(each.cells), reversed(block.rows))))
    return 1 < rooms < len(block.rows) - rooms and not block.rows[-rooms - 1].filled


def _starts_next_puzzlekit(block: Block, row: Row) -> bool:
    size = puzzlekit.size_in(block.rows[0]) if block.rows else None
    return bool(size and size[1] != 2 and puzzlekit.size_in(row) and puzzlekit.fits(size, block.rows[1:]))


def _parted_at_tab_lines(block: Block) -> Iterator[Block]:
    """A line of tabs alone is a row only if it is as wide as its grid; otherwise it is an empty line."""
    widths = {len(row.cells) for row in block.rows if row.filled}
    part = Block(block.genre, block.name, overlong=block.overlong)
    for row in block.rows:
        if not row.text.isspace() or len(row.cells) in widths:
            part.rows.append(row)
        elif part.filled:
            yield part
            part = Block(overlong=block.overlong)
    if part.filled:
        yield part
