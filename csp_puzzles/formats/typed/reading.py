"""Finds each board in a typed file: its heading, its rows, and any room grid or grid of marks.

No line that touches a grid is dropped on a guess. It is a title of a known form, or a part of the board, or an error.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from csp_puzzles.core.board import MAX_SIDE, check_size
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.kinds import KINDS
from csp_puzzles.core.puzzle import HIDDEN, Puzzle
from csp_puzzles.formats.entry import Entry, attempt
from csp_puzzles.formats.typed import building, sheet
from csp_puzzles.formats.typed.lines import EMPTY, MARKS, Line
from csp_puzzles.formats.typed.stream import MOST_LINES, Lines

_OTHER_GENRE = re.compile(
    r"\W*(sudoku|kakuro|nurikabe|slitherlink|masyu|akari|light ?up|hashi(wokakero)?|shikaku|fillomino|yajilin|"
    r"nonogram|norinori|lits|tapa|kurotto|kuroshuto|kurochute|yajisan.?kazusan|ayeheya|minesweeper)[\W\d]*",
    re.IGNORECASE,
)
_BETWEEN = ("blank", "comment", "rule", "title")
_ROOM_GRID_FULLNESS = 0.8  # so that one with a label left out is still known, and reported

Rows = list[Line]


def read(lines: Iterable[tuple[int, str]], genre: str | None, input_format: str | None) -> Iterator[Entry]:
    reader = _Reader(Lines(lines), genre, input_format)
    while number := reader.find_grid():
        yield attempt(number, reader.puzzle)


class _Reader:
    def __init__(self, lines: Lines, genre: str | None, input_format: str | None) -> None:
        self._lines, self._given_genre, self._format = lines, genre, input_format
        self._heading: tuple[str, str | None] | None = None
        self._titles: Rows = []

    @property
    def _genre(self) -> str | None:
        return self._heading[0] if self._heading else self._given_genre

    @property
    def _needs_rooms(self) -> bool:
        return self._genre is not None and KINDS[self._genre].has_rooms

    def find_grid(self) -> int:
        """Goes past headings and titles, and gives the number of the next grid's first line; 0 at the end."""
        lines, self._heading, self._titles = self._lines, None, []
        while (line := lines[0]).number:
            run = lines.run(0, lambda each: each.role in ("row", "bare"))
            filled = [each for each in run if each.filled]
            if not all(each.has_words for each in filled) and not self._is_lone_number(0):
                return filled[0].number
            if self._is_room_plan():
                return line.number
            self._heading = line.heading or self._heading
            passed = lines.take(len(run) if run and not self._is_lone_number(0) else 1)
            self._titles = [*self._titles[-3:], *[each for each in passed if each.filled]]
        return 0

    def puzzle(self) -> Puzzle:
        rows, rooms = self._sized_grids() or self._grids()
        for title in self._titles:
            if other := _OTHER_GENRE.fullmatch(title.text):
                raise InputError(f"the title names the genre {quoted(other[1])}, which is not supported", title.number)
            if title.number + 1 == rows[0].number and title.role == "title" and title.strays != title.filled:
                building.check_cells([title] if len(title.cells) == len(rows[0].cells) else [])
        rows, marks = (rows, []) if rooms else self._parted_from_marks(rows)
        if rooms:
            rows, rooms = sheet.board_and_rooms(rows, rooms)
        else:
            building.check_cells(rows)
            rows = sheet.board_alone(rows)
        if not marks and all(MARKS.isdisjoint(row.cells) for row in rows):
            at, marks = self._marks_below(len(rows[0].cells), len(rows))
            self._lines.take(at + len(marks) if marks else 0)
        return building.puzzle_of(rows, rooms, marks, self._genre, self._heading)

    def _is_lone_number(self, at: int) -> bool:
        """Whether this line only numbers the grid below it."""
        line, lines = self._lines[at], self._lines
        if len(line.cells) != 1 or not line.cells[0].rstrip(".").isdecimal():
            return False
        below = lines[at + 1 + len(lines.run(at + 1, lambda each: each.role in _BETWEEN))]
        return len(below.cells) > 1 and below.role in ("row", "bare")

    def _is_room_plan(self) -> bool:
        """Whether a grid of lettered rooms stands here with no numbers above it."""
        if not self._needs_rooms or self._lines[0].role not in ("title", "row"):
            return False
        rows = self._lines.run(0, lambda line: line.role in ("title", "row"))
        return len(rows) > 1 and all(re.fullmatch("[a-zA-Z]", cell) for row in rows for cell in row.cells)

    def _sized_grids(self) -> tuple[Rows, Rows | None] | None:
        """The numbers and any rooms of puzzlekit's text, which stand under their height and width."""
        lines, size = self._lines, _size_in(self._lines[0])
        if size and self._format != "text" and not (self._heading and size[1] == 2 and len(lines[1].cells) == 2):
            start, rows = self._under_size(0)
            if rows:
                lines.take(start + len(rows))
                return rows[: size[0]], rows[size[0] :] or None
            rest = lines.run(start, lambda line: line.role == "row")
            if all(len(row.cells) != len(lines[0].cells) for row in rest) and (rest or max(size) > MAX_SIDE):
                lines.take(start + len(rest))
                check_size(size[1], size[0])
                sheet.check_even(rest)
                raise InputError(
                    f"this line gives {size[0]} rows of {size[1]} cells, "
                    f"but {len(rest)} rows of {len(rest[0].cells)} follow"
                )
        if self._format == "puzzlekit":
            self._grids()
            raise InputError("puzzlekit text is a line with the height and width, then a grid of just that size")
        return None

    def _under_size(self, at: int) -> tuple[int, Rows]:
        """Where the rows start that have the size on this line, and those rows; none if they do not have it."""
        lines, (height, width) = self._lines, _size_in(self._lines[at]) or (0, 0)
        start = at + 1 + (lines[at + 1].role == "blank" and not self._heading)
        rows = lines.run(start, lambda line: len(line.cells) == width and line.role in ("row", "title", "bare"))
        after = lines[start + len(rows)]
        fits = len(rows) in (height, 2 * height) and (after.role != "row" or _size_in(after))
        return start, rows if fits and any(row.filled for row in rows[-height:]) else []

    def _grids(self) -> tuple[Rows, Rows | None]:
        lines = self._lines
        if self._is_room_plan():
            plan = lines.take(len(lines.run(0, lambda line: line.role in ("title", "row"))))
            return [Line(row.number, ["."] * len(row.cells)) for row in plan], plan
        rows = self._take_rows()
        at, rooms = self._room_grid_below(rows)
        if not rooms and (halves := self._stacked(rows)):
            return halves
        if rooms:
            lines.take(at + len(rooms) + (lines[at + len(rooms)].role == "bare"))
            return rows, rooms
        return self._with_other_pieces(rows), None

    def _take_rows(self) -> Rows:
        lines, rows = self._lines, list[Line]()
        while lines[0].role in ("row", "bare"):
            if any(len(row.cells) > 1 for row in rows[-1:]) and self._is_lone_number(0):
                break
            if lines[0].role == "bare" and any(row.filled for row in rows):
                if lines[0].text.isspace() and len(lines[0].cells) != len(rows[-1].cells):
                    break  # tabs alone that are not as wide as the grid are an empty line
                at, rooms = self._room_grid_below(rows)
                if len(rooms) > 1 and len(rooms) >= len(rows[sheet.extent(rows)[0]]):
                    return rows + lines.take(len(lines.run(0, lambda line: line.role == "bare")[:at]))
            rows += lines.take()
            if len(rows) > MOST_LINES:
                while lines[0].role in ("row", "bare"):
                    lines.take(len(lines.run(0, lambda line: line.role in ("row", "bare"))))
                raise InputError(f"the grid has more rows than the limit of {MAX_SIDE} cells a side")
        widths = {len(row.cells) for row in rows if row.filled}
        return [row for row in rows if not row.text.isspace() or len(row.cells) in widths]

    def _room_grid_below(self, rows: Rows) -> tuple[int, Rows]:
        """How far ahead it starts, and its rows; none if what comes next is no room grid."""
        lines, width = self._lines, len(rows[-1].cells)

        def is_title(at: int) -> bool:
            count = len(lines[at].filled)
            return lines[at].role == "title" and (count != width or lines[at].text.rstrip().endswith(":"))

        at = 0
        while (
            at < MOST_LINES
            and lines[at].number
            and (lines[at].role in ("blank", "comment", "rule", "bare") or is_title(at))
        ):
            at += 1
        count = len(lines[at].filled)
        block = lines.run(at, lambda line: line.role == "row" or (line.role == "title" and len(line.filled) == count))
        if not block or (self._format != "text" and not self._needs_rooms and self._under_size(at)[1]):
            return 0, []
        if self._needs_rooms:
            return at, block if _is_full(block, rows) or (self._is_parted(at) and not self._stacked(rows)) else []
        is_another = self._given_genre == self._genre is not None or len(block) == 1 < len(rows)
        only_marks = all(MARKS.issuperset(row.filled) for row in block)
        return at, block if _is_full(block, rows) and not is_another and not only_marks else []

    def _is_parted(self, at: int) -> bool:
        return any(self._lines[ahead].role != "bare" for ahead in range(at))

    def _stacked(self, rows: Rows) -> tuple[Rows, Rows] | None:
        """The numbers and the rooms, if the room grid stands straight below the numbers."""
        down = sheet.extent(rows)[0]
        middle = down.stop - max(down.stop - down.start, 2) // 2
        numbers, rooms = rows[:middle], rows[middle : down.stop]
        if not numbers or not all(row.filled and EMPTY.isdisjoint(row.filled) for row in rooms):
            return None
        if not _is_full(rooms, numbers):
            return None
        if self._needs_rooms or (self._genre is None and all(row.strays for row in rooms) and len(rooms) > 1):
            return numbers, rooms
        if self._genre is None and len(rooms) > 1 and not _is_full(numbers, rooms):
            raise InputError("the lower half of this grid may be numbers or rooms: say which with --genre")
        return None

    def _parted_from_marks(self, rows: Rows) -> tuple[Rows, Rows]:
        """A grid of marks may stand below a row of bare separators or, under shaded numbers, straight below."""
        height, odd = divmod(len(rows), 2)
        upper, lower = rows[:height], rows[height + odd :]
        parted = not rows[height].filled if odd else self._genre and KINDS[self._genre].shades_numbers
        is_marks = parted and _only_marks(lower) and all(MARKS.isdisjoint(row.cells) for row in upper)
        return (upper, lower) if is_marks and any(row.filled for row in upper) else (rows, [])

    def _marks_below(self, width: int, height: int) -> tuple[int, Rows]:
        lines = self._lines
        at = len(lines.run(0, lambda line: line.role in _BETWEEN))
        at += _size_in(lines[at]) == (height, width)
        rows = lines.run(at, lambda line: line.role in ("row", "bare") and (EMPTY | MARKS).issuperset(line.cells))
        rows = rows[len(rows) == height + 1 and not rows[0].filled :]
        after = lines[at + len(rows)]
        whole = [len(row.cells) for row in rows] == [width] * height and _only_marks(rows)
        if not whole or (after.role == "row" and after is not rows[-1] and not _size_in(after)):
            return 0, []
        return at + (lines[at] is not rows[0]), rows

    def _with_other_pieces(self, rows: Rows) -> Rows:
        """What follows a grid may be more of it. Rows that comments interrupt are one board if they make a square."""
        lines, width, at = self._lines, len(rows[0].cells), 0
        pieces, gaps = [rows], list[Rows]()
        while sum(map(len, pieces)) < width or len(pieces) == 1:
            gap = lines.run(at, lambda line: line.role in _BETWEEN)
            gap += [lines[at + len(gap)]] * self._is_lone_number(at + len(gap))
            piece = lines.run(at + len(gap), lambda line: line.role == "row")
            if not piece or self._under_size(at + len(gap))[1] or self._marks_below(width, len(rows))[1]:
                break
            if gaps and any(line.role not in ("comment", "rule") for line in gap):
                break
            pieces, gaps, at = [*pieces, piece], [*gaps, gap], at + len(gap) + len(piece)
        below = lines.run(0, lambda line: line.role == "title") or [lines[0]] * self._is_lone_number(0)
        if below and lines[len(below)].role not in ("row", "bare", "heading"):
            lines.take(len(below))
            building.refuse(below[0])
        if not gaps:
            return rows
        roles, second = {line.role for line in gaps[0]}, pieces[1]
        same_width = len(second[0].cells) == width
        if "blank" in roles:
            torn = same_width and roles == {"blank"} and 2 * min(len(rows), len(second)) <= width
            if not torn or (self._heading and len(rows) == width):
                return rows
        else:
            squares = all(len(piece) == len(piece[0].cells) for piece in pieces[:2])
            whole = [row for piece in pieces for row in piece]
            joins = len(whole) == width and roles <= {"comment", "rule"}
            is_list = same_width and len(rows) == len(second) and self._titles
            if joins and not (is_list and self._titles[-1].role != "heading" and len(rows) > 1):
                lines.take(at)
                return whole
            if squares or (is_list and not joins) or (not same_width and len(second) > 1):
                return rows
        lines.take(at)
        raise InputError(
            f"{'empty lines part' if 'blank' in roles else 'this line parts'} rows that may be one board or several: "
            "remove it, or put the genre as a heading over each board",
            None if "blank" in roles else gaps[0][0].number,
        )


def _size_in(line: Line) -> tuple[int, int] | None:
    """The height and width, if the line is two numbers alone."""
    numbers = line.filled
    if len(numbers) == 2 and line.cells[:2] == numbers and all(n.isdecimal() and len(n) < 20 for n in numbers):
        return int(numbers[0]), int(numbers[1])
    return None


def _is_full(rows: Sequence[Line], beside: Sequence[Line]) -> bool:
    """As a room grid is. Blank cells count against it wherever they lie in the columns that either grid uses."""
    cells = [cell for row in sheet.cropped(rows, slice(None), sheet.extent([*beside, *rows])[1]) for cell in row.cells]
    labels = [cell for cell in cells if cell not in EMPTY]
    return len(labels) >= _ROOM_GRID_FULLNESS * len(cells) and "#" not in labels and HIDDEN not in labels


def _only_marks(rows: Sequence[Line]) -> bool:
    cells = {cell for row in rows for cell in row.cells}
    return cells <= EMPTY | MARKS and not cells <= EMPTY
