"""The reader of typed puzzles, which gathers each one's grids (numbers, rooms and marks) and builds the puzzle.

The genre is settled first, so it is known which grids to expect. All that may belong to a puzzle is gathered before
anything is refused, so that no part of it is read as another puzzle.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from csp_puzzles.core.board import check_size
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.formats.entry import Entry, attempt, named
from csp_puzzles.formats.typed import margins
from csp_puzzles.formats.typed.credits import Credits
from csp_puzzles.formats.typed.grids import Grid, are_titled_alike, grids_of, puzzle_of, size_in
from csp_puzzles.formats.typed.lines import EMPTY, MARKS, SHADED, Line, Rows, check_cells, clue_of
from csp_puzzles.formats.typed.margins import cells_of, size_of, trimmed
from csp_puzzles.formats.typed.packed import unpacked
from csp_puzzles.formats.typed.titles import Size, genre_in
from csp_puzzles.genres.checker import check
from csp_puzzles.genres.genre import Genre

_PARTED = "this line parts rows that may be one board or several: remove it, or put the genre over each board"
_UNTITLED = "this grid may belong to the puzzle above, or be another: give each board a heading with its genre"
_EMPTY_CIRCLES = frozenset("o○◯")
_OWN_HEADING = "(if it is another puzzle, give each a heading)"


@dataclass
class _Parts:
    """The grids of one puzzle. `genre` is None only where `fault` says why."""

    numbers: Grid
    last: Grid
    genre: Genre | None = None
    rooms: Grid | None = None
    marks: Grid | None = None
    fault: InputError | None = None


def read(lines: Iterable[tuple[int, str]], genre: str | None, input_format: str | None) -> Iterator[Entry]:
    """Yield each puzzle, or the error in its place. Puzzles with no empty line between them are refused together."""
    entries: list[Entry] = []
    credits = Credits()
    for parts in _gather(grids_of(credits.collected_from(lines), genre, input_format), genre):
        first = parts.numbers
        if not first.touches:
            yield from _all_or_first_error(entries)
            entries = []
        line = next((row for row in first.lines if row.filled), first.lines[0]).number
        entry = (line, first.result) if first.result else attempt(line, _build, parts, input_format)
        entries.append(named(credits.with_those_above(entry), _id_of(first), parts.genre and parts.genre.name))
    entries[-1:] = map(credits.with_the_rest, entries[-1:])
    yield from _all_or_first_error(entries)


def _all_or_first_error(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry[1], InputError)][:1] or entries


def _id_of(grid: Grid) -> str | None:
    return next(filter(None, (heading.id for heading in reversed(grid.headings))), None)


def _gather(grids: Iterable[Grid], given: str | None) -> Iterator[_Parts]:
    parts = None
    for as_typed in grids:
        above = parts.numbers.size if parts and not as_typed.headings else None
        if parts and not (parts.numbers.result or any(heading.begins_a_puzzle for heading in as_typed.headings)):
            grid = unpacked(as_typed, parts.genre, parts.numbers.size)
            if not grid.result and _take(parts, grid, given):
                parts.last = grid
                continue
        yield from [parts] if parts else []
        try:
            genre, fault = genre_in(as_typed.headings, given), None
        except InputError as error:
            genre, fault = None, error
        grid = unpacked(as_typed, genre, above)
        parts = _Parts(grid, grid, genre, fault=fault)
    yield from [parts] if parts else []


def _take(parts: _Parts, grid: Grid, given: str | None) -> bool:
    """Add the grid to the puzzle above if it is or may be a part of that, and return whether it was added."""
    if (genre := parts.genre) is None:
        return True
    if grid.is_marks and not (parts.marks or parts.numbers.has_marks):
        parts.marks = grid
    elif genre.has_rooms and grid.is_full and not (parts.rooms or grid.size_line or parts.numbers.is_letters):
        parts.rooms = grid
    elif _may_continue(parts.last, grid):
        parts.fault = parts.fault or InputError(_PARTED, parts.last.lines[-1].number + 1)
    elif not grid.titles and (genre.name != given or (parts.rooms and grid.has_no_empty_cell)):
        parts.fault = parts.fault or InputError(_UNTITLED, grid.lines[0].number)
    else:
        return False
    return True


def _may_continue(above: Grid, grid: Grid) -> bool:
    """Return whether the grid may be more rows of the one above."""
    widths = {len(row.cells) for row in above.lines} & {len(row.cells) for row in grid.lines}
    if not widths or (above.stated_sizes and grid.stated_sizes):
        return False
    if grid.touches and grid.titles:
        is_lone_hash = all(line.text.strip() == "#" for line in grid.titles)
        are_squares = above.is_square and grid.is_square and bool(above.labelled) == bool(grid.labelled)
        return is_lone_hash or not (are_squares or (are_titled_alike(above, grid) and not grid.is_flat))
    is_few = grid.size[1] == 1 or (not above.is_square and (above.is_flat or grid.is_flat))
    return is_few and not (above.stated_sizes or grid.titles)


def _build(parts: _Parts, input_format: str | None) -> Puzzle:
    if parts.fault:
        check_cells([] if parts.last.is_full else parts.last.rows[1:])  # if it is no board at all, say that first
        raise parts.fault
    genre = parts.genre
    assert genre
    _check_titles(parts.numbers, input_format)
    if genre.always_shades_numbers or genre.has_circles:
        parts = replace(parts, numbers=_with_plain_clues(parts.numbers, genre))
    parts = _unstacked(parts, genre)
    rows, rooms = _board(parts, genre)
    marks = rows
    if genre.always_shades_numbers and not (parts.marks or parts.numbers.stated_sizes):
        _check_is_one_grid(rows)
    if parts.marks:
        marks = parts.marks.labelled or margins.fitted(parts.marks.rows, [size_of(rows)], rooms)
        _check_same_size("grid of marks", marks, rows)
    if genre.has_rooms and not rooms:
        if not Grid(rows + marks).is_marks:
            raise InputError(
                f"this {genre.title} has no room grid: it needs a second grid below, "
                "with a label for each cell and separators between the labels"
            )
        rooms = [Line(row.number, ["one room"] * len(row.cells)) for row in rows]  # a picture alone, for `fill`
    # We write a size line in puzzlekit's text, where only some genres have a 0 for empty.
    codec = codec_of(genre)
    is_our_spelling = bool(parts.numbers.size_line) and not (codec and codec.puzzlekit_writes_zeros)
    puzzle = puzzle_of(genre.name, rows, rooms, marks, _id_of(parts.numbers), is_our_spelling)
    if genre.always_shades_numbers and puzzle.clues:
        _check_no_given_shade(puzzle, rows)
    return puzzle


def _with_plain_clues(grid: Grid, genre: Genre) -> Grid:
    """Rewrite the spellings of a clue that only some genres have."""

    def plain(cell: str) -> str:
        if genre.has_circles and cell in _EMPTY_CIRCLES:
            return HIDDEN
        if genre.always_shades_numbers and cell.startswith("#") and clue_of(cell[1:]) is not None:
            return cell[1:]
        return cell

    return replace(grid, lines=[replace(row, cells=list(map(plain, row.cells))) for row in grid.lines])


def _check_no_given_shade(puzzle: Puzzle, rows: Rows) -> None:
    """Refuse a shaded cell among numbers that are shaded too, unless it is a part of a whole answer."""
    bare = [cell for cell, text in enumerate(cells_of(rows)) if text in SHADED]
    if bare and check(puzzle):
        raise InputError(
            f"the shaded cell {puzzle.board.name(bare[0])} may be a given or a mark: write ? for a given black cell, "
            "or put the marks in a grid of their own below",
            rows[bare[0] // puzzle.width].number,
        )


def _check_is_one_grid(rows: Rows) -> None:
    """Refuse a grid that has all its numbers in one half and all its marks in the other, below or beside that."""
    for lines in [row.cells for row in rows], list(zip(*[row.cells for row in rows])):
        half = len(lines) // 2
        first, second = (set(chain(*each)) - EMPTY for each in (lines[:half], lines[half:]))
        if half > 1 and first and second and first.isdisjoint(MARKS) and second <= MARKS:
            raise InputError(
                "this may be a board and its answer: put the answer below, after an empty line. "
                f"If it is one board, put its size in a title above: {_name(size_of(rows))}"
            )


def _check_titles(grid: Grid, input_format: str | None) -> None:
    for line in grid.titles:
        places = [place for place, cell in enumerate(line.cells) if cell]
        if any(after - before > 2 for before, after in pairwise(places)):
            raise InputError(
                "these titles may head boards that stand side by side: put one below the other", line.number
            )
    if size_in(grid.lines[0]) == size_of(trimmed(grid.lines[1:])) and "" in grid.lines[0].cells:
        raise InputError("this line may be a row or the grid's size: put a . in one of its empty cells, or remove it")
    if input_format == "puzzlekit" and not grid.size_line:
        raise InputError("puzzlekit text is a line with the height and width, then a grid of just that size")


def _unstacked(parts: _Parts, genre: Genre) -> _Parts:
    """Split a grid that holds its rooms or its marks straight below its numbers, or that is rooms alone."""
    grid = parts.numbers
    rows, end = grid.rows, margins.extent(grid.rows)[0].stop
    if genre.has_rooms and not parts.rooms and grid.is_letters:
        first, *rest = used = trimmed(rows)
        if margins.spells(first.cells) and set(first.cells).isdisjoint(cells_of(rest)) and not grid.labelled:
            raise InputError("the first row spells A, B, C, so it may be labels: remove it, or rename its rooms")
        empty = [Line(row.number, ["."] * len(row.cells)) for row in used]
        return replace(parts, numbers=replace(grid, lines=empty), rooms=grid)
    upper, lower = replace(grid, lines=rows[: end // 2]), Grid(rows[end // 2 : end])
    if end % 2 == 0 and genre.shades_numbers and not parts.marks and upper.is_full and lower.is_marks:
        return replace(parts, numbers=upper, marks=lower)
    is_clear = upper.size in grid.stated_sizes or (end > 3 and (lower.is_letters or not upper.has_no_empty_cell))
    if end % 2 == 0 and genre.has_rooms and not parts.rooms and lower.has_no_empty_cell and is_clear:
        return replace(parts, numbers=upper, rooms=lower)
    return parts


def _board(parts: _Parts, genre: Genre) -> tuple[Rows, Rows]:
    """Return the rows of numbers and those of any rooms, without their margins."""
    grid = parts.numbers
    rows, room_rows = grid.rows, parts.rooms.rows if parts.rooms else []
    if room_rows[1:] and margins.spells(grid.lines[0].cells) and room_rows[0].cells == grid.lines[0].cells:
        room_rows = room_rows[1:]  # the same letters stand over the columns of both grids
    check_size(*(max(1, side) for side in size_of(trimmed(rows))))
    check_cells(rows)
    rooms, stated = trimmed(room_rows), grid.stated_sizes
    for row in rooms:
        if not EMPTY.isdisjoint(row.cells):
            raise InputError(f"the room grid has an empty cell {_OWN_HEADING}", row.number)
    if not (grid.labelled or stated):
        margins.check_no_wide_gap(rows)
    if not grid.labelled and (rooms or stated):
        rows = margins.fitted(rows, [size_of(rooms)] if rooms else stated, room_rows)
    elif not grid.labelled:
        rows = margins.unpadded(rows, genre.sites.are_all_numbered)
    margins.check_even(rows)
    if rooms:
        _check_same_size("room grid", rooms, rows)
    width, height = size = size_of(rows)
    if stated and size not in stated:
        raise InputError(f"this grid is {_name(size)}, but the size above it is {_name(max(stated))}")
    if not stated and 1 in size:
        raise InputError(
            f"a single {'row' if height == 1 else 'column'} is not a format that is read: write a board row by row, "
            f"and put spaces between its cells. If it is that thin, put its size in a title above: {_name(size)}"
        )
    is_full_square = genre.sites.are_all_numbered and width == height and "0" not in cells_of(rows)
    if not (grid.labelled or size_of(grid.rows) in stated or grid.size_line or is_full_square):
        margins.check_no_labels(rows, rooms)
    return rows, rooms


def _check_same_size(what: str, rows: Rows, numbers: Rows) -> None:
    margins.check_even(rows)
    if (size := size_of(rows)) != size_of(numbers):
        hint = "(put spaces between its cells)" if size[0] == 1 else _OWN_HEADING
        cause = f"the {what} is {_name(size)}, but the numbers above it are {_name(size_of(numbers))} {hint}"
        raise InputError(cause, rows[0].number)


def _name(size: Size) -> str:
    return f"{size[0]}x{size[1]}"
