"""The grids of a typed file: its stretches of rows, each with the lines that were dropped above it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby, islice

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.traits import unknown_genre
from csp_puzzles.formats.typed import sheet
from csp_puzzles.formats.typed.lines import EMPTY, MARKS, Line
from csp_puzzles.formats.typed.runs import MOST_LINES, Run, sections_of, settled
from csp_puzzles.formats.typed.sheet import Rows
from csp_puzzles.formats.typed.titles import Heading
from csp_puzzles.formats.typed.written import MOST_RUNS, as_written
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.genre import Genre

_MOST_TITLES = 100
_FULLNESS = 0.8  # so that a room grid with a label left out is still known, and reported


@dataclass
class Grid:
    lines: Rows
    gap: list[Line] = field(default_factory=list)
    """The dropped lines of its own run, straight above it."""
    is_tied: bool = False
    """Whether it stands or falls with the grid before it."""
    is_sized: bool = False
    heading: Heading | None = None
    above: list[Line] = field(default_factory=list)
    """The dropped lines since the last grid or heading."""
    result: Puzzle | InputError | None = None
    """Where nothing is left to decide."""
    genre: Genre | None = None
    """By its heading, or else by the user's word."""
    under: Genre | None = None
    """That of the last heading, which may be an earlier puzzle's."""
    fault: InputError | None = None

    @property
    def is_new(self) -> bool:
        """Whether it surely begins a puzzle."""
        return bool(self.heading or self.result)

    @cached_property
    def exact(self) -> Rows | None:
        """The rows, if a size line or labels say where they end."""
        return self.lines[1:] if self.is_sized else sheet.within_labels(self.lines)

    @cached_property
    def rows(self) -> Rows:
        return self.exact or sheet.plain(self.lines)

    @cached_property
    def shape(self) -> tuple[int, int]:
        used = sheet.inside(self.rows)
        return sheet.shape_of(used if self.is_full or "." in sheet.cells_of(used) else self.rows)

    @property
    def is_square(self) -> bool:
        return self.shape[0] == self.shape[1] > 1

    @property
    def is_flat(self) -> bool:
        """Whether it may be a half, or less, of a square."""
        return 2 * self.shape[1] <= self.shape[0] or self.shape[1] == 1

    @cached_property
    def is_full(self) -> bool:
        """As a room grid is."""
        cells = sheet.cells_of(used := sheet.inside([row for row in self.rows if len(row.cells) > 1] or self.rows))
        if not cells or (min(sheet.shape_of(used)) < 2 and "" in sheet.cells_of(self.rows)):
            return False
        labels = [cell for cell in cells if cell not in EMPTY]
        return len(labels) >= _FULLNESS * len(cells) and "#" not in labels[1:] and HIDDEN not in labels

    @property
    def has_empty_cell(self) -> bool:
        return not EMPTY.isdisjoint(sheet.cells_of(sheet.inside(self.rows)))

    @property
    def has_marks(self) -> bool:
        return not MARKS.isdisjoint(sheet.cells_of(self.rows))

    @property
    def is_marks(self) -> bool:
        return self.has_marks and (EMPTY | MARKS).issuperset(sheet.cells_of(self.rows))

    @property
    def is_names(self) -> bool:
        strays = [row.strays for row in self.rows if row.filled]
        return all(strays) and sum(map(len, strays)) > 1

    @property
    def widths(self) -> set[int]:
        """Any that it may have, with its padding or without."""
        return {len(line.cells) for line in self.lines} | {sheet.shape_of(sheet.inside(self.lines))[0], self.shape[0]}


def grids_of(runs: Iterator[Run], genre: str | None, input_format: str | None) -> Iterator[Grid]:
    heading, above, is_narrow = None, list[Line](), False
    for section in sections_of(runs):
        first = list(islice(section, MOST_RUNS + 1))
        if (named := first[0][0].heading) and named.genre not in GENRES:
            yield Grid(first[0], heading=named, result=unknown_genre(named.genre))
            heading, above = None, []
            continue
        if input_format != "puzzlekit" and (puzzle := as_written(first)):
            yield Grid(first[0][1:], result=puzzle)
            heading, above = None, []
            continue
        for run in chain(first, section):
            if len(run) > MOST_LINES:
                yield Grid(run, result=InputError(f"over {MOST_LINES:,} lines follow with no empty line among them"))
                continue
            if run[0].role == "heading":
                heading, above = run[0].heading, []
            known = GENRES.get(heading.genre if heading else genre or "")
            may_be_full = not known or known.has_rooms or known.look.keeps_every_number
            for grid in _in_run(settled(run), input_format != "text", may_be_full):
                above = (above + grid.gap)[-_MOST_TITLES:]
                if grid.lines:
                    # In a grid two wide, a size line looks like a row. Under a heading it is one, and so in its rooms.
                    is_narrow = {len(line.cells) for line in grid.lines} == {2} and bool(heading or is_narrow)
                    grid.is_sized &= not is_narrow
                    yield replace(grid, heading=heading, above=above, genre=known, under=named and GENRES[named.genre])
                    heading, above, known = None, [], GENRES.get(genre or "")


def _in_run(run: Run, may_be_sized: bool, may_be_full: bool) -> Iterator[Grid]:
    """The last has no rows: it holds the lines below the others."""
    groups = [list(group) for _, group in groupby(run, lambda line: line.role == "row")]
    gap, is_tied = list[Line](), False
    has_rows = any(line.role == "row" and line.filled for line in run)
    for above, group, below in zip([[], *groups], groups, [*groups[1:], []]):
        # Bare rows are padding beside a title, but a comment or a rule may stand inside a board.
        is_bare = not any(line.filled for line in group) and (has_rows or len(group) < len(groups))
        if group[0].role != "row" or (is_bare and not any(line.is_aside for line in above[-1:] + below[:1])):
            gap += group
            continue
        for rows in sheet.cut_at_sizes(group) if may_be_sized else [group]:
            is_sized = may_be_sized and sheet.is_sized(rows)
            for part in sheet.cut_at_bare_rows(rows) if may_be_full and not is_sized else [rows]:
                yield Grid(part, gap, is_tied and not is_sized, is_sized)
                gap, is_tied = [], True
    yield Grid([], gap)
