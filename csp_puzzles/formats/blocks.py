"""Groups the lines of a typed file into blocks of rows, leaving out titles and comments."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from csp_puzzles.board import MAX_SIDE
from csp_puzzles.formats import puzzlekit
from csp_puzzles.formats.rows import Row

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

    def add(self, row: Row) -> None:
        if len(self.rows) < _MOST_ROWS:
            self.rows.append(row)
        elif row.filled:
            self.overlong = True


def blocks_of(lines: Iterable[tuple[int, str]], genre: str | None) -> Iterator[Block]:
    block, title, above_title = Block(), None, None
    width, rooms_expected = 0, False  # of the last grid
    for number, text in lines:
        row = Row.of(number, text)
        heading, last = row.heading, block.rows[-1] if block.rows else None
        is_row = (
            not heading
            and bool(row.cells)
            and (
                row.is_row
                or (last is not None and row.belongs_beside(last))
                or row.labels_rooms(width, title, rooms_expected)
            )
        )
        if not is_row or _starts_next_puzzlekit(block, row):
            if any(each.filled for each in block.rows):
                width = max(len(each.filled) for each in block.rows)
                rooms_expected = not rooms_expected and (block.genre or genre) == "usowan"
                yield from _parted_at_tab_lines(block)
                block = Block()
            block.rows.clear()
        if heading:
            block, width, rooms_expected = Block(*heading), 0, False
        elif is_row:
            if title and (
                title.belongs_beside(row)
                or title.labels_rooms(width, row, False)
                or (above_title and title.parts(above_title, row))
            ):
                block.add(title)
            block.add(row)
        title, above_title = row if row.cells and not is_row and not heading else None, last
    if any(each.filled for each in block.rows):
        yield from _parted_at_tab_lines(block)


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
        elif any(each.filled for each in part.rows):
            yield part
            part = Block(overlong=block.overlong)
    if any(each.filled for each in part.rows):
        yield part
