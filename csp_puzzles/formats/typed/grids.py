"""The splitting of a typed file into grids, each with the titles and comments that stand above it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby, islice, pairwise

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.entry import with_marks
from csp_puzzles.formats.typed.lines import DOT, EMPTY, MARKS, SHADED, Line, Rows, clue_of, role_alone, with_roles
from csp_puzzles.formats.typed.margins import cells_of, size_of, spells, trimmed, within_labels
from csp_puzzles.formats.typed.titles import Heading, Size, sizes_in
from csp_puzzles.formats.typed.writer import write
from csp_puzzles.formats.zeros import empty_zeros
from csp_puzzles.genres.catalogue import GENRES

MAX_LINES = 100_000
"""The most lines that a paragraph may have."""

_MAX_WRITTEN_LINES = 3 * MAX_SIDE + MAX_SIDE**2  # three grids, and a note on each cell
_FULLNESS = 0.8  # so that a room grid with a label left out is still known, and reported


@dataclass
class Grid:
    """A run of consecutive rows. It may hold a puzzle's numbers, its rooms or its marks."""

    lines: Rows
    titles: list[Line] = field(default_factory=list)
    touches: bool = False
    """Whether it follows the previous grid with no empty line between them."""
    result: Puzzle | InputError | None = None
    """The puzzle or the error, if that is already decided."""

    @property
    def size_line(self) -> Size | None:
        return next((size_in(line) for line in self.titles if line.role == "size"), None)

    @property
    def stated_sizes(self) -> set[Size]:
        size = self.size_line
        return {size} if size else sizes_in(line.text for line in self.titles)

    @cached_property
    def labelled(self) -> Rows | None:
        """The rows inside the labels, if there are labels."""
        return None if self.size_line else within_labels(self.lines)

    @cached_property
    def rows(self) -> Rows:
        """The rows without labels."""
        lines = self.lines
        has_letters = len(lines) > 2 and spells(lines[0].cells) and not any(row.strays for row in lines[1:])
        return self.labelled or (lines[1:] if has_letters and size_of(lines[1:])[0] == len(lines[0].cells) else lines)

    @cached_property
    def size(self) -> Size:
        used = trimmed(self.rows)
        return size_of(used if self.is_full or "." in cells_of(used) else self.rows)

    @property
    def headings(self) -> list[Heading]:
        return [line.heading for line in self.titles if line.heading]

    @property
    def is_square(self) -> bool:
        width, height = self.size
        return width == height and width > 1

    @property
    def is_flat(self) -> bool:
        """Whether it may be a half, or less, of a square."""
        return 2 * self.size[1] <= self.size[0] or self.size[1] == 1

    @cached_property
    def is_full(self) -> bool:
        """Whether nearly every cell has a label or a number, as in a room grid."""
        cells = cells_of(trimmed(self.rows))
        labels = [cell for cell in cells if cell not in EMPTY]
        if not cells:
            return False
        return len(labels) >= _FULLNESS * len(cells) and "#" not in labels[1:] and HIDDEN not in labels

    @property
    def has_no_empty_cell(self) -> bool:
        return self.is_full and EMPTY.isdisjoint(cells_of(trimmed(self.rows)))

    @property
    def is_letters(self) -> bool:
        used = trimmed(self.rows)
        return len(used) > 1 and all(map(str.isalpha, cells_of(used))) and not self.is_marks

    @property
    def has_marks(self) -> bool:
        return not MARKS.isdisjoint(cells_of(self.rows))

    @property
    def is_marks(self) -> bool:
        return self.has_marks and (EMPTY | MARKS).issuperset(cells_of(self.rows))


def puzzle_of(genre: str, numbers: Rows, rooms: Rows, marks: Rows, name: str | None, is_our_spelling: bool) -> Puzzle:
    grid = tuple(tuple(map(clue_of, row.cells)) for row in numbers)
    labels = [[cell.removesuffix(".0") for cell in row.cells] for row in rooms]
    puzzle = Puzzle(genre, grid, labels or None, id=name)
    if EMPTY.isdisjoint(cells_of(numbers)) and (zeros := empty_zeros(puzzle, is_our_spelling)):
        puzzle = puzzle.without(set(zeros))
    return with_marks(puzzle, [cell in SHADED for cell in cells_of(marks)], [cell == DOT for cell in cells_of(marks)])


def size_in(line: Line) -> Size | None:
    """Return the size that a line of two numbers gives. As in puzzlekit's text, the height stands first."""
    numbers = line.filled
    if len(numbers) == 2 and line.cells[:2] == numbers and all(n.isdecimal() and len(n) < 20 for n in numbers):
        return int(numbers[1]), int(numbers[0])
    return None


def grids_of(numbered: Iterable[tuple[int, str]], given: str | None, input_format: str | None) -> Iterator[Grid]:
    titles: list[Line] = []
    for heading, section in _sections(Line.of(*each) for each in numbered):
        start = list(islice(section, _MAX_WRITTEN_LINES))
        is_overruled = any(line.heading and line.heading.is_explicit for line in titles)
        if heading and not is_overruled and input_format != "puzzlekit" and (puzzle := _as_written(start)):
            yield Grid(start[1:], start[:1], result=puzzle)
            titles = []
            continue
        genre = GENRES.get(heading.genre if heading else given or "")
        has_full_grids = bool(genre and (genre.has_rooms or genre.sites.are_all_numbered))
        for paragraph in _paragraphs(chain(start, section)):
            if len(paragraph) > MAX_LINES:
                yield Grid(paragraph, result=InputError(f"over {MAX_LINES:,} lines follow with no empty line"))
                continue
            paragraph = _with_sizes(paragraph, bool(heading), input_format)
            if grids := _cut_at_titles(paragraph):
                grids[0].titles, titles = titles + grids[0].titles, []
            else:
                titles += [line for line in paragraph if line.role != "row"]
                del titles[50:-50]  # a file of prose is not held in memory
            yield from chain.from_iterable(map(_cut_at_bare_rows, grids)) if has_full_grids else grids


def _sections(lines: Iterable[Line]) -> Iterator[tuple[Heading | None, Iterator[Line]]]:
    """Yield the lines before the first heading, and then those from each heading to the next."""
    latest: tuple[int, Heading | None] = 0, None

    def latest_heading(line: Line) -> tuple[int, Heading | None]:
        nonlocal latest
        if line.heading:
            latest = line.number, line.heading
        return latest

    return ((heading, section) for (_, heading), section in groupby(lines, latest_heading))


def _as_written(section: list[Line]) -> Puzzle | None:
    """Return the puzzle for which we would write just this text. Notes may follow it."""
    end = 1 + max((place for place, line in enumerate(section) if _may_be_our_row(line)), default=0)
    name, _, rest = section[0].text.removeprefix("# ").removeprefix("genre: ").rstrip(" ").partition(" ")
    grids = [list(rows) for is_grid, rows in groupby(section[1:end], lambda line: bool(line.cells)) if is_grid]
    if name in GENRES and len(grids) - GENRES[name].has_rooms in (1, 2):
        numbers, *others = grids
        rooms = others.pop(0) if GENRES[name].has_rooms else []
        with suppress(InputError):
            puzzle = puzzle_of(
                name, numbers, rooms, others[0] if others else numbers, rest or None, is_our_spelling=True
            )
            return puzzle if write(puzzle) == "\n".join(line.text.rstrip(" ") for line in section[:end]) else None
    return None


def _may_be_our_row(line: Line) -> bool:
    return bool(line.cells) and (not line.strays or role_alone(line) == "row")


def _paragraphs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Yield the runs of lines between empty lines. One that is too long is truncated to one line over the limit."""
    paragraph: list[Line] = []
    for line, below in pairwise(chain(lines, [Line(0, [])] * 2)):
        widths = [len(each.cells) for each in (*paragraph[-1:], below)]
        is_empty = not line.cells or (line.text.strip(" ") == "\t" and 2 not in widths)
        if is_empty and paragraph:
            yield paragraph
            paragraph = []
        elif not is_empty and len(paragraph) <= MAX_LINES:
            paragraph.append(line)


def _cut_at_titles(paragraph: list[Line]) -> list[Grid]:
    """Return the runs of rows as grids.

    Runs that are separated only by comments are one grid, if together they make a square or the stated size.
    """
    grids, titles = list[Grid](), list[Line]()
    groups = [list(group) for _, group in groupby(paragraph, lambda line: line.role == "row")]
    for above, group, below in zip([[], *groups], groups, [*groups[1:], []]):
        is_beside_comment = any(line.role == "comment" for line in above[-1:] + below[:1])
        is_padding = not any(cells_of(group)) and (len(group) == 1 or bool(below)) and not is_beside_comment
        if group[0].role != "row":
            titles += group
        elif not is_padding:
            grids.append(Grid(group, titles, touches=bool(grids)))
            titles = []
    if len(grids) > 1 and all(line.role == "comment" for grid in grids[1:] for line in grid.titles):
        whole = Grid([line for grid in grids for line in grid.lines], grids[0].titles)
        is_one_board = whole.is_square or whole.size in whole.stated_sizes
        if is_one_board and not (are_titled_alike(grids[0], grids[1]) or grids[-1].is_marks):
            return [whole]
    return grids


def are_titled_alike(one: Grid, other: Grid) -> bool:
    """Return whether two grids look like entries of a list: they have one size, and each has a title or a comment."""
    above = [grid.titles[-1] for grid in (one, other) if grid.titles and any(map(str.isalnum, grid.titles[-1].text))]
    return one.size == other.size and len(above) == 2 and above[0].role == above[1].role


def _with_sizes(paragraph: list[Line], has_heading: bool, input_format: str | None) -> list[Line]:
    """Return the lines with their roles. A height and a width on a line each, as Pencilbox saves them, become one."""
    for place, (height, width, row) in enumerate(zip(paragraph, paragraph[1:], paragraph[2:])):
        is_packed = len(row.cells) == 1 and len(row.cells[0]) > 2
        across = len(row.cells[0] if is_packed else row.cells)
        if across > 1 and width.cells == [str(across)]:
            size = Line(height.number, height.cells + width.cells, role="size")
            if size_in(size):
                return [*with_roles(paragraph[:place]), size, *with_roles(paragraph[place + 2 :])]
        if role_alone(height) == "row":
            break
    paragraph = with_roles(paragraph)
    if input_format != "text":
        _find_size_lines(paragraph, has_heading)
    return paragraph


def _find_size_lines(paragraph: list[Line], has_heading: bool) -> None:
    """Mark the size lines. In a grid two cells wide such a line looks like a row, and under a heading it is a row."""
    rows = [line for line in paragraph if line.role == "row"]
    for line, below in zip(rows, [*rows[1:], None]):
        if len(line.cells) == 2 and (size := size_in(line)):
            is_narrow = len(below.cells) == 2 if below else len(rows) > 1
            heads_narrow_grid = line is rows[0] and size[0] == 2 and len(rows) - 1 in (size[1], 2 * size[1])
            line.role = "size" if not is_narrow or (heads_narrow_grid and not has_heading) else "row"


def _cut_at_bare_rows(grid: Grid) -> list[Grid]:
    """Return a spreadsheet's grids.

    A bare row may be a part of the board, so it separates grids only beside a grid that has no empty cell.
    """
    parts: list[Rows] = [[]]
    least_width = max(2, min(4, size_of(trimmed(grid.lines))[0]))
    for is_filled, group in groupby(grid.lines, lambda row: any(row.cells)):
        band = list(group)
        used = within_labels(band) or trimmed(band)
        width, height = size_of(used)
        if width >= least_width and height > 1 and EMPTY.isdisjoint(cells_of(used)):
            parts[-1:] = [parts[-1][:-1], band, []]
        else:
            parts[-1] += band[1:] if not is_filled and len(parts) > 1 and not parts[-1] else band
    parts = [part for part in parts if any(cells_of(part))]
    if len(parts) < 2:
        return [grid]
    return [Grid(parts[0], grid.titles, grid.touches), *[Grid(part, touches=True) for part in parts[1:]]]
