"""Shares puzzles out over pages, and sets a page of them with their captions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.render.drawing import draw
from csp_puzzles.render.edition import MOST_STARS, Edition
from csp_puzzles.render.paper.document import RIGHT, STAR_PITCH, Document
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.sizes import MM, Size

GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""Columns and rows, by puzzles a page."""

_GAP, _CAPTION, _NARROWEST_CAPTION, _STAR = 8 * MM, 29, 58 * MM, 8
_LARGEST_CELL, _COMFORTABLE_CELL, _SMALLEST_CELL = 16 * MM, 6.5 * MM, 3.6 * MM

Numbered = tuple[int, Edition]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    def below(self, used: float) -> "Box":
        return self._replace(top=self.top - used, height=self.height - used)


class Page(NamedTuple):
    per_page: int
    puzzles: Sequence[Numbered]

    def spread(self) -> "Page":
        """With larger boards, where it has too few to fill it."""
        return self._replace(per_page=min(count for count in GRIDS if count >= len(self.puzzles)))

    def is_better_turned(self, area: Size) -> bool:
        upright, turned = (_cell_size(self.puzzles[0][1].puzzle, size) for size in (area, area[::-1]))
        return self.per_page == 1 and upright < min(turned, _COMFORTABLE_CELL)


def paginate(puzzles: Sequence[Numbered], area: Size, wanted: int | None, total: int) -> Iterator[Page]:
    """By default, as many a page as suit their size. A board that would be too small to read gets a page of its own."""

    def most_a_page(edition: Edition) -> int:
        choices = [wanted] if wanted else [count for count in (4, 2) if count <= total + (total == 3)]
        least = _SMALLEST_CELL if wanted else _COMFORTABLE_CELL
        return next((count for count in choices if _cell_size(edition.puzzle, _slot(area, count)) >= least), 1)

    waiting: list[Numbered] = []
    per_page = 0
    for numbered in puzzles:
        most = most_a_page(numbered[1])
        if waiting and len(waiting) >= min(per_page, most):
            yield Page(per_page, waiting)
            waiting = []
        per_page = min(per_page, most) if waiting else most
        waiting.append(numbered)
    yield Page(per_page, waiting)


def set_page(document: Document, page: Page, box: Box, solved: bool = False) -> None:
    width, height = slot = _slot((box.width, box.height), page.per_page)
    for place, (number, edition) in enumerate(page.puzzles):
        row, column = divmod(place, GRIDS[page.per_page][0])
        left, top = box.left + column * (width + _GAP), box.top - row * (height + _GAP)
        cell = _cell_size(edition.puzzle, slot)
        wide = cell * edition.puzzle.width
        room = min(width, max(wide, _NARROWEST_CAPTION))
        _caption(document, number, edition, Box(left + (width - room) / 2, top, room, _CAPTION))
        document.paint(draw(edition.shown(solved), not edition.fault), left + (width - wide) / 2, top - _CAPTION, cell)


def _caption(document: Document, number: int, edition: Edition, box: Box) -> None:
    stars = MOST_STARS * STAR_PITCH * _STAR if edition.level else 0
    document.write(f"{number}.  {edition.heading}", BOLD, 11, box.left, box.top - 10, box.width - stars - 4)
    if edition.level:
        document.stars(edition.stars, box.right - stars, box.top - 10, _STAR)
    credit, baseline = " · ".join(filter(None, (edition.fault, edition.credit))), box.top - 22
    taken = document.write(
        edition.small_print, REGULAR, 6.5, box.right, baseline, box.width / (2 if credit else 1), RIGHT
    )
    document.write(credit, BOLD if edition.fault else REGULAR, 8.5, box.left, baseline, box.width - taken - 6)


def _slot(area: Size, per_page: int) -> Size:
    columns, rows = GRIDS[per_page]
    return (area[0] + _GAP) / columns - _GAP, (area[1] + _GAP) / rows - _GAP


def _cell_size(puzzle: Puzzle, slot: Size) -> float:
    return min(slot[0] / puzzle.width, (slot[1] - _CAPTION) / puzzle.height, _LARGEST_CELL)
