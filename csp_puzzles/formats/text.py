"""Typed grids, spreadsheet exports, puzzlekit's text, and our own plain output."""

import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile

from csp_puzzles.core.board import MAX_SIDE, check_size
from csp_puzzles.core.errors import InputError, one_line, quoted
from csp_puzzles.core.puzzle import HIDDEN, Answer, Clue, Puzzle
from csp_puzzles.formats import puzzlekit, sheet
from csp_puzzles.formats.blocks import Block, blocks_of
from csp_puzzles.formats.entry import Entry, attempt
from csp_puzzles.formats.rows import EMPTY, LIAR_MARK, NUMBER, SHADED, Row
from csp_puzzles.genres import false_numbers

# No Kuromasu is this full, so such a grid is a room grid, perhaps with a label left out.
_ROOM_GRID_FULLNESS = 0.8
_ROOM_GRID = "it needs a second grid below, with a label for each cell and separators between the labels"


def read(lines: Iterable[tuple[int, str]], genre: str | None, input_format: str | None) -> Iterator[Entry]:
    reader = _Reader(blocks_of(lines, genre), genre, input_format)
    while block := reader.take():
        yield attempt(block.line, reader.puzzle, block)


class _Reader:
    """Looks one block ahead, for a room grid or an answer."""

    def __init__(self, blocks: Iterator[Block], genre: str | None, input_format: str | None) -> None:
        self._blocks, self._genre, self._format = blocks, genre, input_format
        self._next = next(blocks, None)

    def take(self) -> Block | None:
        block, self._next = self._next, next(self._blocks, None)
        return block

    @property
    def _following(self) -> list[Row]:
        """The next block's rows, unless a heading makes it a puzzle of its own."""
        return self._next.rows if self._next and not self._next.genre else []

    def puzzle(self, block: Block) -> Puzzle:
        genre, rooms = block.genre or self._genre, None
        size, rows = self._puzzlekit_size(block)
        if size and len(rows) == 2 * size[0]:
            rows, rooms = rows[: size[0]], rows[size[0] :]
        elif self._genre != "kuromasu" or block.genre == "usowan":
            rows, rooms = self._with_rooms(rows, genre, stacked=not size)
        if block.overlong:
            raise InputError(f"the grid has more rows than the limit of {MAX_SIDE} cells a side")
        if rooms and block.genre == "kuromasu":
            raise InputError("a room grid follows this Kuromasu: correct its heading, or use --genre kuromasu")
        if rooms:
            rows, rooms = sheet.board_and_rooms(rows, rooms)
        else:
            if not block.genre and not size:
                self._check_not_torn(rows)
            _check_cells(rows)
            if genre == "usowan":
                raise InputError(f"this Usowan has no room grid: {_ROOM_GRID}")
            rows = sheet.board_alone(rows)
        puzzle = _build(rows, rooms, block.name)
        if not genre and not size:
            _check_plausible(puzzle)
        return self._with_answer(puzzle)

    def _puzzlekit_size(self, block: Block) -> tuple[tuple[int, int] | None, list[Row]]:
        size, rest = puzzlekit.size_in(block.rows[0]), block.rows[1:]
        if size and self._format != "text" and not (block.genre and len(block.rows[0].cells) == size[1] == 2):
            if not rest and puzzlekit.fits(size, following := self._following):
                self.take()
                rest = following
            if puzzlekit.fits(size, rest):
                return size, rest
            if max(size) > MAX_SIDE and not rest and not block.genre:
                check_size(size[1], size[0])
            if rest and all(len(row.cells) != len(block.rows[0].cells) for row in rest):
                check_size(size[1], size[0])
                sheet.check_even(rest)
                raise InputError(
                    f"this line gives {size[0]} rows of {size[1]} cells, "
                    f"but {len(rest)} rows of {len(rest[0].cells)} follow"
                )
        if self._format == "puzzlekit":
            raise InputError("puzzlekit text is a line with the height and width, then a grid of just that size")
        return None, block.rows

    def _with_rooms(self, rows: list[Row], genre: str | None, stacked: bool) -> tuple[list[Row], list[Row] | None]:
        following = self._following
        if following and (genre == "usowan" or _is_room_grid(following, rows)) and not self._is_puzzlekit(following):
            self.take()
            return rows, following
        # The room grid may stand straight below the numbers, or below a row of bare separators.
        used = rows[: sheet.extent(rows)[0].stop]
        full = list(takewhile(lambda row: row.filled and EMPTY.isdisjoint(row.filled), reversed(used)))
        parted = len(full) < len(used) and not used[-len(full) - 1].filled
        height = len(full) if parted else (len(used) - sheet.extent(rows)[0].start) // 2
        numbers, rooms = used[:-height], used[-height:]
        if not stacked or not 0 < height <= min(len(full), len(numbers)) or not _is_room_grid(rooms, numbers):
            return rows, None
        if genre == "usowan" or (genre is None and ((parted and height > 1) or all(row.strays for row in rooms))):
            return numbers, rooms
        if genre is None and height > 1 and not _is_room_grid(numbers, rooms):
            raise InputError("the lower half of this grid may be numbers or rooms: say which with --genre")
        return rows, None

    def _is_puzzlekit(self, rows: list[Row]) -> bool:
        size = puzzlekit.size_in(rows[0]) if self._format != "text" else None
        return size is not None and puzzlekit.fits(size, rows[1:])

    def _check_not_torn(self, rows: list[Row]) -> None:
        """A lone row beside a grid of its width is more likely a part of it than a board of its own."""
        width, torn = len(rows[0].cells), False
        while (following := self._following) and len(following[0].cells) == width:
            if (len(rows) > 1 and len(following) > 1) or self._is_puzzlekit(following):
                break
            self.take()
            rows, torn = following, True
        if torn:
            raise InputError(
                "empty lines part these rows, which may be one board or several: "
                "remove the empty lines, or put the heading 'kuromasu' over each board"
            )

    def _with_answer(self, puzzle: Puzzle) -> Puzzle:
        """A grid of the same size that holds only shading is the answer to the one above it."""
        rows, size = self._following, (puzzle.height, puzzle.width)
        rows = rows[1:] if rows and puzzlekit.size_in(rows[0]) == size else rows
        marks = {cell for row in rows for cell in row.cells}
        if puzzle.answer or not puzzle.clues or marks <= EMPTY or not marks <= EMPTY | SHADED:
            return puzzle
        if [len(row.cells) for row in rows] != [puzzle.width] * puzzle.height:
            return puzzle
        self.take()
        return replace(puzzle, answer=_shading(rows))


def _is_room_grid(rows: Sequence[Row], numbers: Sequence[Row]) -> bool:
    # Blank cells count against it wherever they lie in the columns that either grid uses.
    cells = [
        cell
        for row in sheet.cropped(rows, sheet.extent(rows)[0], sheet.extent([*numbers, *rows])[1])
        for cell in row.cells
    ]
    labels = [cell for cell in cells if cell not in EMPTY]
    return len(labels) >= _ROOM_GRID_FULLNESS * len(cells) and "#" not in labels and HIDDEN not in labels


def _check_plausible(puzzle: Puzzle) -> None:
    """For a grid that nothing but its shape calls a Kuromasu."""
    values, first = list(puzzle.numbers.values()), list(puzzle.grid[0])
    if puzzle.rooms:
        return
    if len(values) > 2 and min(values) == 0 and max(values) <= 4:
        raise InputError(f"these look like a Usowan's numbers: {_ROOM_GRID}. If not, use --genre kuromasu")
    if len(first) > 3 and puzzle.height > 1 and first[1:] == list(range(1, len(first))) and first[0] in (0, None):
        raise InputError("the first row looks like column numbers: remove it, or use --genre kuromasu")


def _check_cells(rows: Sequence[Row]) -> None:
    for row in rows:
        if len(row.filled) > MAX_SIDE:
            raise InputError(f"this row has more cells than the limit of {MAX_SIDE} a side", row.line)
        if row.strays:
            raise InputError(
                f"{quoted(row.strays[0])} is not a cell: write a number, ?, # for shaded or . for empty, "
                "with spaces, tabs, commas or semicolons between "
                "(if this is a title, part it from the grid with an empty line)",
                row.line,
            )


def _build(rows: list[Row], rooms: list[Row] | None, name: str | None) -> Puzzle:
    _check_cells(rows)
    for row in rooms or ():
        if not EMPTY.isdisjoint(row.cells):
            raise InputError("the room grid has an empty cell (if it is a Kuromasu, use --genre kuromasu)", row.line)
    grid = tuple(tuple(map(_clue, row.cells)) for row in rows)
    labels = None if rooms is None else [[cell.removesuffix(".0") for cell in row.cells] for row in rooms]
    answer = _shading(rows)
    return Puzzle("usowan" if rooms else "kuromasu", grid, labels, answer if answer.shading else None, name)  # type: ignore[arg-type]


def _clue(cell: str) -> Clue | None:
    if number := NUMBER.fullmatch(cell):
        return int(number[1])
    return HIDDEN if cell == HIDDEN else None


def _shading(rows: Sequence[Row]) -> Answer:
    return Answer(tuple("".join("#" if cell in SHADED else "." for cell in row.cells) for row in rows))


def write(puzzle: Puzzle) -> str:
    shaded = puzzle.answer.shading if puzzle.answer else frozenset()
    if covered := sorted(shaded.intersection(puzzle.clues)):
        raise InputError(f"a typed grid cannot hold {puzzle.board.name(covered[0])}, which is numbered and shaded")
    cells = [str(puzzle.clues.get(cell, "#" if cell in shaded else ".")) for cell in range(puzzle.board.size)]
    for cell in false_numbers(puzzle, shaded) if shaded and puzzle.rooms else ():
        cells[cell] += LIAR_MARK
    lines = [_heading(puzzle), *aligned(cells, puzzle.width)]
    return "\n".join([*lines, "", *room_rows(puzzle)] if puzzle.rooms else lines)


def _heading(puzzle: Puzzle) -> str:
    heading = f"{puzzle.genre} {one_line('' if puzzle.id is None else puzzle.id)}".strip()
    # As a comment it is still a heading, and a name that looks like a link is not read as one.
    return f"# {heading}" if any(mark in heading for mark in "?:/") else heading


def room_rows(puzzle: Puzzle) -> list[str]:
    letters = string.ascii_lowercase if len(puzzle.room_cells) <= 23 else None  # x would read as shaded
    return aligned([letters[room] if letters else str(room) for room in chain(*puzzle.rooms or ())], puzzle.width)


def aligned(cells: Sequence[str], width: int) -> list[str]:
    """Rows in which the units line up, with any mark hanging to their right."""
    parts = [(cell, " ") if len(cell) == 1 or cell[-1].isalnum() else (cell[:-1], cell[-1]) for cell in cells]
    size, marked = max(len(body) for body, _ in parts), any(mark != " " for _, mark in parts)
    padded = [body.rjust(size) + mark * marked for body, mark in parts]
    return [" ".join(padded[start : start + width]).rstrip() for start in range(0, len(cells), width)]
