"""The distribution of puzzles over pages, and the drawing of a page of them with their captions."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.render.edition import MAX_STARS, Edition
from csp_puzzles.render.paper.document import RIGHT, STAR_PITCH, Document, least_cell
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.sizes import MM, SMALLEST_TEXT, Box, Size

GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""The columns and the rows, for each count of puzzles on a page."""

_GAP, _CAPTION, _NARROWEST_CAPTION, _STAR = 8 * MM, 29, 58 * MM, 8
_LARGEST_CELL, _ROOMY_CELL, _COMFORTABLE_CELL, _SMALLEST_CELL = 16 * MM, 9 * MM, 6.5 * MM, 3.6 * MM
_MAX_SHRINKING = 0.8

Numbered = tuple[int, Edition]


class Page(NamedTuple):
    columns: int
    rows: int
    puzzles: Sequence[Numbered]
    is_turned: bool


class _Fit(NamedTuple):
    per_page: int
    cell: float
    is_turned: bool = False


class Layout:
    """A layout in which all boards of one size have the same cell size, whatever else is on their page."""

    def __init__(self, editions: Sequence[Edition], area: Size, turned_area: Size, per_page: int | None) -> None:
        """Plan the pages.

        Without `per_page`, a page holds as many boards as suit their size. A board that would be too small stands
        alone.
        """
        choices = [per_page] if per_page else [count for count in (4, 2) if len(editions) > count / 2]

        def fit(puzzle: Puzzle) -> _Fit:
            least = max(least_cell(puzzle), _SMALLEST_CELL if per_page else _COMFORTABLE_CELL)
            for count in choices:
                if count > 1 and (cell := _cell_size(puzzle, _slot(area, *GRIDS[count]))) >= least:
                    return _Fit(count, cell)
            upright, turned = _cell_size(puzzle, area), _cell_size(puzzle, turned_area)
            is_turned = puzzle.width != puzzle.height and upright < min(turned, _COMFORTABLE_CELL)
            return _Fit(1, turned if is_turned else upright, is_turned)

        # Of each size, the board with the longest number decides.
        self._deciding = {_size(each): each for each in sorted(editions, key=lambda each: least_cell(each.puzzle))}
        self._fits = {size: fit(each.puzzle) for size, each in self._deciding.items()}

    def check_legible(self) -> None:
        for edition in self._deciding.values():
            puzzle, least = edition.puzzle, least_cell(edition.puzzle)
            if self._cell(edition) < least:
                name = "" if puzzle.id is None else f" {quoted(puzzle.id)}"
                raise InputError(
                    f"the {edition.heading}{name} is too large for this paper: with numbers of {SMALLEST_TEXT} pt, the "
                    f"least that Amazon prints, it is {ceil(least * puzzle.width / MM)}x"
                    f"{ceil(least * puzzle.height / MM)} mm without margins. Leave it out, or give a larger --paper"
                )

    def pages(self, puzzles: Sequence[Numbered]) -> Iterator[Page]:
        waiting: list[Numbered] = []
        for numbered in puzzles:
            if len(waiting) >= self._tightest([*waiting, numbered]).per_page:
                yield self._page(waiting)
                waiting = []
            waiting.append(numbered)
        if waiting:
            yield self._page(waiting)

    def squeeze(self, page: Page, room: Size) -> Page:
        """Return as many of the page's rows as fit the `room`. If boards must shrink, all of their size shrink too."""
        for rows in range(ceil(len(page.puzzles) / page.columns), 0, -1):
            puzzles, slot = page.puzzles[: rows * page.columns], _slot(room, page.columns, rows)
            cells = {_size(each): min(self._cell(each), _cell_size(each.puzzle, slot)) for _, each in puzzles}
            if all(cell >= self._least_cell(size) for size, cell in cells.items()):
                self._fits |= {size: self._fits[size]._replace(cell=cell) for size, cell in cells.items()}
                return page._replace(rows=rows, puzzles=puzzles)
        return page._replace(puzzles=[])

    def draw_page(self, document: Document, page: Page, box: Box, solved: bool = False) -> None:
        width, height = _slot((box.width, box.height), page.columns, page.rows)
        for place, (number, edition) in enumerate(page.puzzles):
            row, column = divmod(place, page.columns)
            in_row = min(page.columns, len(page.puzzles) - row * page.columns)  # a row that is not full is centred
            middle = box.left + box.width / 2 + (column - (in_row - 1) / 2) * (width + _GAP)
            top = box.top - row * (height + _GAP)
            cell = self._cell(edition)
            wide = cell * edition.puzzle.width
            room = min(width, max(wide, _NARROWEST_CAPTION))
            _caption(document, number, edition, Box(middle - room / 2, top, room, _CAPTION))
            path = edition.path if solved else None
            document.board(edition.shown(solved), middle - wide / 2, top - _CAPTION, cell, not edition.fault, path)

    def _cell(self, edition: Edition) -> float:
        return self._fits[_size(edition)].cell

    def _least_cell(self, size: tuple[int, int]) -> float:
        cell, legible = self._fits[size].cell, least_cell(self._deciding[size].puzzle)
        return min(cell, max(min(_MAX_SHRINKING * cell, _ROOMY_CELL), _SMALLEST_CELL, legible))

    def _tightest(self, puzzles: Sequence[Numbered]) -> _Fit:
        return min(self._fits[_size(each)] for _, each in puzzles)

    def _page(self, puzzles: Sequence[Numbered]) -> Page:
        fit = self._tightest(puzzles)
        return Page(*GRIDS[fit.per_page], puzzles, fit.is_turned)


def _caption(document: Document, number: int, edition: Edition, box: Box) -> None:
    stars = MAX_STARS * STAR_PITCH * _STAR if edition.level else 0
    document.write(f"{number}.  {edition.heading}", BOLD, 11, box.left, box.top - 10, box.width - stars - 4)
    if edition.level:
        document.stars(edition.stars, box.right - stars, box.top - 10, _STAR)
    credit, baseline = " · ".join(filter(None, (edition.fault, edition.credit))), box.top - 22
    taken = document.write(
        edition.small_print, REGULAR, SMALLEST_TEXT, box.right, baseline, box.width / (2 if credit else 1), RIGHT
    )
    document.write(credit, BOLD if edition.fault else REGULAR, 8.5, box.left, baseline, box.width - taken - 6)


def _size(edition: Edition) -> tuple[int, int]:
    return edition.puzzle.width, edition.puzzle.height


def _slot(area: Size, columns: int, rows: int) -> Size:
    return (area[0] + _GAP) / columns - _GAP, (area[1] + _GAP) / rows - _GAP


def _cell_size(puzzle: Puzzle, slot: Size) -> float:
    return min(slot[0] / puzzle.width, (slot[1] - _CAPTION) / puzzle.height, _LARGEST_CELL)
