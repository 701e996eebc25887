"""Finds each board among the blocks of a typed file: its rows, and any room grid or grid of marks.

No line that touches a grid is dropped on a guess. It is a title of a known form, or a part of the board, or an error.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from csp_puzzles.core.board import MAX_SIDE, check_size
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.kinds import KINDS
from csp_puzzles.core.puzzle import HIDDEN, Puzzle
from csp_puzzles.formats.entry import Entry, attempt
from csp_puzzles.formats.typed import building, sheet
from csp_puzzles.formats.typed.blocks import MOST_ROWS, Block, blocks_of, fits, is_sized, size_in
from csp_puzzles.formats.typed.lines import EMPTY, MARKS, Line
from csp_puzzles.formats.typed.titles import check_titles

_ROOM_GRID_FULLNESS = 0.8  # so that one with a label left out is still known, and reported

Rows = list[Line]


def read(lines: Iterable[tuple[int, str]], genre: str | None, input_format: str | None) -> Iterator[Entry]:
    reader = _Reader(blocks_of(lines), genre, input_format)
    while (block := reader.take()).rows:
        if len(block.rows) == 1 and block.rows[0].is_lone_number and any(len(row.cells) > 1 for row in reader.ahead()):
            reader.blocks[0].above[:0] = [*block.above, *block.rows]  # it only numbers the next grid
        else:
            yield attempt(next(row.number for row in block.rows if row.filled), reader.puzzle, block)


class _Reader:
    def __init__(self, blocks: Iterator[Block], genre: str | None, input_format: str | None) -> None:
        self._source, self._genre, self._format = blocks, genre, input_format
        self.blocks: list[Block] = []

    def ahead(self, place: int = 0) -> Rows:
        """A later block's rows, unless a heading makes it a puzzle of its own."""
        while len(self.blocks) <= place:
            self.blocks.append(next(self._source, Block()))
        return [] if self.blocks[place].heading else self.blocks[place].rows

    def take(self) -> Block:
        self.ahead()
        return self.blocks.pop(0)

    def puzzle(self, block: Block) -> Puzzle:
        genre = block.heading[0] if block.heading else self._genre
        size, rows = self._under_size(block)
        if size and len(rows) == 2 * size[0]:
            rows, rooms = rows[: size[0]], rows[size[0] :]
        else:
            rows, rooms = self._with_rooms(rows if size else self._whole(block), genre, stacked=not size)
        cells = [cell for row in rows for cell in row.cells]
        if not (size or rooms) and len(rows) in (1, len(cells)) and all(map(str.isdecimal, cells)):
            if not block.heading:
                raise InputError("one line of numbers is not a format that is read: write a board row by row")
            if len(rows) > 1 and KINDS[block.heading[0]].shades_numbers and min(map(int, cells)) > max(9, len(rows)):
                raise InputError("each line is one long number: put spaces between the cells")
        rows, marks = self._with_marks(rows, rooms, genre)
        self._check_beside(block)
        check_titles(block.above, genre, bool(rooms))
        return building.puzzle_of(rows, rooms, marks, genre, block.heading)

    def _under_size(self, block: Block) -> tuple[tuple[int, int] | None, Rows]:
        """The size and what follows it, in puzzlekit's text; otherwise None and all the rows."""
        size, rest = size_in(block.rows[0]), block.rows[1:]
        if size and self._format != "text" and not (block.heading and len(block.rows[0].cells) == size[1] == 2):
            if not rest and not block.heading and fits(size, self.ahead()):
                rest = self.take().rows
            if fits(size, rest):
                return size, rest
            if all(len(row.cells) != len(block.rows[0].cells) for row in rest) and (rest or not block.heading):
                check_size(size[1], size[0])
                raise InputError(f"this line gives {size[0]} rows of {size[1]} cells, but no such grid follows")
        if self._format == "puzzlekit":
            raise InputError("puzzlekit text is a line with the height and width, then a grid of just that size")
        return None, block.rows

    def _whole(self, block: Block) -> Rows:
        """What follows a grid may be more of it. Rows parted by comments or rules are one board if it is square."""
        rows, second, width = block.rows, self.ahead(), len(block.rows[0].cells)
        if len(rows) > MOST_ROWS:
            raise InputError(f"the grid has more rows than the limit of {MAX_SIDE} cells a side")
        if not second or (len(second[0].cells) != width and len(second) > 1) or self._is_sized(second):
            return rows
        if _is_full(second, rows) > _is_full(rows, second) or (len(second) == len(rows) and _only_marks(second)):
            return rows
        whole, count, roles = list(rows), 0, {line.role for line in self.blocks[0].above}
        while len(whole) < width and self.ahead(count) and all(_is_aside(line) for line in self.blocks[count].above):
            whole, count = whole + self.ahead(count), count + 1
        is_list = len(rows) == len(second) > 1 and any(line.filled for line in block.above)
        if count and len(whole) == width and (block.heading or not is_list):
            del self.blocks[:count]
            return whole
        if roles & {"blank", "bare"}:
            is_torn = (
                len(roles) == 1
                and len(second[0].cells) == width
                and 2 * min(len(rows), len(second)) <= width
                and len(rows) != width
            )
            if not is_torn or _is_full(second, rows):
                return rows
        elif len(rows) == width == len(second) or (is_list and len(whole) != width):
            return rows
        line = self.take().above[0]
        while self.ahead() and len(self.ahead()) == 1:
            self.take()
        raise InputError(
            "this line parts rows that may be one board or several: remove it, or put the genre over each board",
            line.number,
        )

    def _is_sized(self, rows: Rows) -> bool:
        return self._format != "text" and is_sized(rows)

    def _with_rooms(self, rows: Rows, genre: str | None, stacked: bool) -> tuple[Rows, Rows]:
        following, is_needed = self.ahead(), genre is not None and KINDS[genre].has_rooms
        if genre and genre == self._genre and not is_needed:
            return rows, []
        if (
            following
            and _is_full(following, rows)
            and (is_needed or not (self._is_sized(following) or _only_marks(following)))
        ):
            return rows, self.take().rows
        # The room grid may stand straight below the numbers, or below a row of bare separators.
        start, stop, _ = sheet.extent(rows)[0].indices(len(rows))
        full = len(list(takewhile(lambda row: row.filled and EMPTY.isdisjoint(row.filled), reversed(rows[:stop]))))
        if is_needed and rows[0].strays and all(all(map(str.isalpha, row.cells)) for row in rows):
            return [Line(row.number, ["."] * len(row.cells)) for row in rows], rows  # rooms alone
        parted = full < stop and not rows[stop - full - 1].filled
        height = full if parted else (stop - start) // 2
        numbers, rooms = rows[: stop - height], rows[stop - height : stop]
        if stacked and 0 < height <= min(full, len(numbers)) and _is_full(rooms, numbers):
            if is_needed or (genre is None and height > 1 and (parted or all(row.strays for row in rooms))):
                return numbers, rooms
            if genre is None and height > 1 and not _is_full(numbers, rooms):
                raise InputError("the lower half of this grid may be numbers or rooms: say which with --genre")
        return rows, self.take().rows if is_needed and following and not _only_marks(following) else []

    def _with_marks(self, rows: Rows, rooms: Rows, genre: str | None) -> tuple[Rows, Rows]:
        """A grid of marks alone belongs to the puzzle of its size above it."""
        half, odd = divmod(len(rows), 2)
        is_parted = not rows[half].filled if odd else genre and KINDS[genre].shades_numbers
        if is_parted and not rooms and _only_marks(rows[half + odd :]) and _is_full(rows[:half], rows):
            return rows[:half], rows[half + odd :]
        board = sheet.cropped(rooms, *sheet.extent(rooms)) if rooms else rows
        size, marks = (len(board), len(board[0].cells)), self.ahead()
        marks = marks[1:] if marks and size_in(marks[0]) == size else marks
        if len(marks) == size[0] and fits(size, marks) and _only_marks(marks) and not _has_marks(rows):
            self.take()
            return rows, marks
        return rows, []

    def _check_beside(self, block: Block) -> None:
        for line in block.above[-1:]:  # "No. 7" is a title, unless it is as wide as the grid
            if line.role == "title" and line.strays != line.filled and len(line.cells) == len(block.rows[0].cells):
                building.refuse(line)
            first = block.rows[0].cells
            if line.is_lone_number and len(line.cells[0]) == len(first) > 2 and all(map(str.isdecimal, first)):
                raise InputError("this number may be a row: put spaces between its cells, or remove it", line.number)
        self.ahead()
        after = self.blocks[0]
        if after.above[:1] and after.above[0].role == "title" and any(not line.filled for line in after.above):
            building.refuse(after.above[0])  # a title stands above a grid; below one it may be a mistyped row


def _is_aside(line: Line) -> bool:
    return line.role in ("comment", "rule")


def _is_full(rows: Sequence[Line], beside: Sequence[Line]) -> bool:
    """As a room grid is. Blank cells count against it wherever they lie in the columns that either grid uses."""
    cells = [
        cell
        for row in sheet.cropped(rows, sheet.extent(rows)[0], sheet.extent([*beside, *rows])[1])
        for cell in row.cells
    ]
    labels = [cell for cell in cells if cell not in EMPTY]
    return len(labels) >= max(1, _ROOM_GRID_FULLNESS * len(cells)) and "#" not in labels and HIDDEN not in labels


def _has_marks(rows: Sequence[Line]) -> bool:
    return not all(MARKS.isdisjoint(row.cells) for row in rows)


def _only_marks(rows: Sequence[Line]) -> bool:
    return _has_marks(rows) and all((EMPTY | MARKS).issuperset(row.cells) for row in rows)
