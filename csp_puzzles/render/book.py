"""A PDF to hand out: puzzle pages, then answer pages."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import rules_in_words
from csp_puzzles.render import caption
from csp_puzzles.render.drawing import draw
from csp_puzzles.render.pdf import BOLD, REGULAR, new_canvas, paint, printable

PAPERS = {"a4": A4, "letter": LETTER}
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""Columns and rows, by puzzles a page."""

_MARGIN, _GUTTER = 16 * mm, 9 * mm
_HEADER, _CAPTION, _RULES_LEADING = 34, 30, 12.5
_LARGEST_CELL, _COMFORTABLE_CELL, _SMALLEST_CELL = 16 * mm, 6.5 * mm, 3.6 * mm
_SMALLEST_TEXT = 7.5

Numbered = tuple[int, Puzzle]


@dataclass(frozen=True)
class _Page:
    size: tuple[float, float]
    per_page: int
    puzzles: Sequence[Numbered]


def pdf(
    puzzles: Sequence[Puzzle],
    title: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = True,
) -> bytes:
    """The puzzles must be proved already and carry their answers. By default, as many a page as suit their size."""
    genres = list(dict.fromkeys(puzzle.genre for puzzle in puzzles))
    book = _Book(printable(title, "the title") or " and ".join(map(str.title, genres)), PAPERS[paper])
    pages = list(_paginate(puzzles, PAPERS[paper], per_page))
    for place, page in enumerate(pages):
        book.add(page, rules=genres if place == 0 else ())
    for page in pages if answers else ():
        book.add(page, solved=True)
    return book.finish()


def _slot(size: tuple[float, float], per_page: int, used: float = 0) -> tuple[float, float]:
    columns, rows = GRIDS[per_page]
    width, height = size[0] - 2 * _MARGIN, size[1] - 2 * _MARGIN - _HEADER - used
    return (width + _GUTTER) / columns - _GUTTER, (height + _GUTTER) / rows - _GUTTER


def _cell_size(puzzle: Puzzle, slot: tuple[float, float]) -> float:
    return min(slot[0] / puzzle.width, (slot[1] - _CAPTION) / puzzle.height, _LARGEST_CELL)


def _paginate(puzzles: Sequence[Puzzle], paper: tuple[float, float], wanted: int | None) -> Iterator[_Page]:
    """A board that would be too small to read gets a page of its own, turned if that helps."""

    def most_a_page(puzzle: Puzzle) -> int:
        choices = [wanted] if wanted else [count for count in (4, 2) if count <= len(puzzles) + (len(puzzles) == 3)]
        least = _SMALLEST_CELL if wanted else _COMFORTABLE_CELL
        return next((count for count in choices if _cell_size(puzzle, _slot(paper, count)) >= least), 1)

    waiting: list[Numbered] = []
    per_page = 0
    for numbered in enumerate(puzzles, 1):
        most = most_a_page(numbered[1])
        if waiting and len(waiting) >= min(per_page, most):
            yield _page(paper, per_page, waiting)
            waiting = []
        per_page = min(per_page, most) if waiting else most
        waiting.append(numbered)
    yield _page(paper, per_page, waiting)


def _page(paper: tuple[float, float], per_page: int, puzzles: Sequence[Numbered]) -> _Page:
    upright, turned = (_cell_size(puzzles[0][1], _slot(size, 1)) for size in (paper, paper[::-1]))
    turn = per_page == 1 and upright < min(turned, _COMFORTABLE_CELL)
    return _Page(paper[::-1] if turn else paper, per_page, puzzles)


class _Book:
    def __init__(self, title: str, paper: tuple[float, float]) -> None:
        self._title, self._file = title, io.BytesIO()
        self._canvas = new_canvas(self._file, paper, title)

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def add(self, page: _Page, rules: Sequence[str] = (), solved: bool = False) -> None:
        canvas, (width, height) = self._canvas, page.size
        canvas.setPageSize(page.size)
        top, right = height - _MARGIN, width - _MARGIN
        self._heading(top - 13, right - _MARGIN - 70)
        canvas.setFont(REGULAR, 12)
        canvas.drawRightString(right, top - 13, "Answers" if solved else "")
        canvas.setLineWidth(0.6)
        canvas.line(_MARGIN, top - 21, right, top - 21)
        canvas.setFont(REGULAR, 9)
        canvas.drawCentredString(width / 2, _MARGIN / 2, str(canvas.getPageNumber()))
        used = self._rules(rules, top - _HEADER, right - _MARGIN)
        slot = _slot(page.size, page.per_page, used)
        for place, (number, puzzle) in enumerate(page.puzzles):
            row, column = divmod(place, GRIDS[page.per_page][0])
            corner = _MARGIN + column * (slot[0] + _GUTTER), top - _HEADER - used - row * (slot[1] + _GUTTER)
            self._puzzle(number, puzzle, solved, corner, slot)
        canvas.showPage()

    def _heading(self, baseline: float, room: float) -> None:
        lines = simpleSplit(self._title, BOLD, 11, room)
        if len(lines) == 1:
            self._write(self._title, BOLD, 16, _MARGIN, baseline, room)
        else:
            self._write(lines[0], BOLD, 11, _MARGIN, baseline + 13, room)
            self._write(" ".join(lines[1:]), BOLD, 11, _MARGIN, baseline, room)

    def _rules(self, genres: Sequence[str], top: float, width: float) -> float:
        """Returns the height that they took."""
        used, indent = 0.0, 58
        for genre in genres:
            self._write(genre.title(), BOLD, 9.5, _MARGIN, top - used - 6, indent)
            for line in simpleSplit(rules_in_words(genre), REGULAR, 9.5, width - indent):
                self._write(line, REGULAR, 9.5, _MARGIN + indent, top - used - 6, width)
                used += _RULES_LEADING
            used += 6
        return used + 6 * bool(genres)

    def _puzzle(
        self,
        number: int,
        puzzle: Puzzle,
        solved: bool,
        corner: tuple[float, float],
        slot: tuple[float, float],
    ) -> None:
        cell = _cell_size(puzzle, slot)
        left, top = corner[0] + (slot[0] - cell * puzzle.width) / 2, corner[1]
        room = corner[0] + slot[0] - left
        self._write(f"{number}.  {caption.heading(puzzle)}", BOLD, 11, left, top - 10, room)
        self._write(printable(caption.details(puzzle), "its caption"), REGULAR, 8.5, left, top - 22, room)
        paint(self._canvas, draw(puzzle, puzzle.answer if solved else None), left, top - _CAPTION, cell)

    def _write(self, text: str, font: str, size: float, x: float, y: float, room: float) -> None:
        """Text that is too long is set smaller, and past a point cut short."""
        text = text[:400]
        size = max(min(size, _SMALLEST_TEXT), min(size, room / (stringWidth(text, font, 1) or 1)))
        while stringWidth(text, font, size) > room + 0.01 and len(text) > 1:
            text = text[:-2] + "…"
        self._canvas.setFont(font, size)
        self._canvas.drawString(x, y, text)
