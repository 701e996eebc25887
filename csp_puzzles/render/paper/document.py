"""Drawings, text and stars on the pages of a PDF, through ReportLab."""

import io
import math
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from reportlab.pdfbase.pdfdoc import PDFInfo
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from csp_puzzles.core.errors import one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.path import Flow
from csp_puzzles.render.drawing import (
    BOLD_LINE,
    CIRCLE_LINE,
    CIRCLE_RADIUS,
    DOT_RADIUS,
    SHADED_GREY,
    Drawing,
    draw,
    fullest_font,
)
from csp_puzzles.render.edition import MAX_STARS
from csp_puzzles.render.paper.fonts import ONE_AT_A_TIME, REGULAR, Fonts
from csp_puzzles.render.paper.sizes import SMALLEST_TEXT, THINNEST_LINE, Box, Size

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
STAR_PITCH = 1.15
"""The distance between stars, as a multiple of their size."""

_SQUARE_ENDS, _PALE = 2, 0.78
_LONGEST_TEXT = 400
_BOLD_SHARE = 2
"""The least ratio of a bold line's width to the thinnest line's, so that rooms stand out on a small board."""


def least_cell(puzzle: Puzzle) -> float:
    """Return the smallest size of cell in which the puzzle's numbers are large enough to print."""
    return SMALLEST_TEXT / fullest_font(puzzle)


class _NoInfo(PDFInfo):
    """A stand-in for the PDF's metadata, since ReportLab has no option to leave out its dates and its name."""

    def format(self, document: object) -> bytes:
        return b"<<>>"


class Document:
    """A PDF that is being drawn. One that is `for_printer` has no bookmarks, links or metadata."""

    def __init__(
        self, size: Size, title: str = "", author: str = "", fonts: Fonts | None = None, for_printer: bool = False
    ) -> None:
        self.fonts, self.for_printer, self._file = fonts or Fonts(), for_printer, io.BytesIO()
        # The default first font, Helvetica, would be named in the file but not embedded.
        self.canvas = Canvas(self._file, size, invariant=True, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
        self.canvas.setTitle(one_line(title))
        self.canvas.setAuthor(one_line(author))
        self.canvas.setSubject("")
        self.canvas.setCreator("csp-puzzles")
        if for_printer:
            self.canvas._doc.info = _NoInfo()  # type: ignore[attr-defined]

    @property
    def page_count(self) -> int:
        """The number of finished pages."""
        return self.canvas.getPageNumber() - 1

    def finish(self) -> bytes:
        if self.for_printer and self.page_count % 2:
            self.canvas.showPage()
        with ONE_AT_A_TIME:
            self.canvas.save()
        return self._file.getvalue()

    def mark_page(self, bookmarks: Iterable[tuple[str, int]]) -> None:
        """Make this page a target for links, and for these bookmarks, each of which is given with its depth."""
        if self.for_printer:
            return
        page = f"page {self.canvas.getPageNumber()}"
        self.canvas.bookmarkPage(page)
        for words, depth in bookmarks:
            key = f"{page} {words}"
            self.canvas.bookmarkPage(key)
            self.canvas.addOutlineEntry(words, key, depth)
            self.canvas.showOutline()

    def link(self, page: int, box: Box) -> None:
        if self.for_printer:
            return
        self.canvas.linkRect("", f"page {page}", (box.left, box.top - box.height, box.right, box.top), thickness=0)

    def write(
        self, text: str, font: str, size: float, x: float, y: float, room: float = math.inf, align: float = LEFT
    ) -> float:
        """Write one line, and return its width. Text that is too long for the `room` is made smaller, and then cut."""
        text, width = one_line(text)[:_LONGEST_TEXT], self.fonts.width
        ems = width(text, font, 1)
        size = max(SMALLEST_TEXT, min(size, room / (ems or 1)))
        while ems * size > room + 0.01 and len(text) > 1:
            text = text[:-2] + "…"
            ems = width(text, font, 1)
        line = self.canvas.beginText(x - align * ems * size, y)
        for name, run in self.fonts.split_by_font(text, font):
            line.setFont(name, size)
            line.textOut(run)
        self.canvas.drawText(line)
        return ems * size

    def wrapped(self, text: str, font: str, size: float, room: float) -> list[str]:
        lines: list[str] = []
        for word in unicodedata.normalize("NFC", one_line(text)).split():
            if lines and self.fonts.width(f"{lines[-1]} {word}", font, size) <= room:
                lines[-1] += f" {word}"
            else:
                lines += self._broken(word, font, size, room)
        return lines

    def _broken(self, word: str, font: str, size: float, room: float) -> Iterator[str]:
        """Break a word that is wider than a line. Chinese, Japanese and long addresses have no spaces to break at."""
        start, used = 0, 0.0
        for place, char in enumerate(word):
            width = self.fonts.width(char, font, size)
            used += width
            if used > room and place > start:
                yield word[start:place]
                start, used = place, width
        yield word[start:]

    def horizontal_line(self, left: float, right: float, y: float) -> None:
        self.canvas.setLineWidth(THINNEST_LINE)
        self.canvas.line(left, y, right, y)

    def stars(self, filled: int, left: float, baseline: float, size: float) -> None:
        """Draw five stars. Those that are not `filled` are pale, since a printable outline would fill them."""
        for place in range(MAX_STARS):
            path = self.canvas.beginPath()
            for point in range(10):
                radius, angle = size * (0.23 if point % 2 else 0.56), point * math.pi / 5
                (path.lineTo if point else path.moveTo)(
                    round(left + (place * STAR_PITCH + 0.5) * size + radius * math.sin(angle), 2),
                    round(baseline + 0.42 * size + radius * math.cos(angle), 2),
                )
            path.close()
            self.canvas.setFillGray(0 if place < filled else _PALE)
            self.canvas.drawPath(path, stroke=0, fill=1)
        self.canvas.setFillGray(0)

    def board(
        self, puzzle: Puzzle, left: float, top: float, cell: float, finished: bool = True, path: Flow | None = None
    ) -> None:
        self.paint(draw(puzzle, finished, SMALLEST_TEXT / cell, path), left, top, cell)

    def paint(self, drawing: Drawing, left: float, top: float, cell: float) -> None:
        def at(x: float, y: float) -> tuple[float, float]:
            return round(left + x * cell, 2), round(top - y * cell, 2)

        canvas = self.canvas
        canvas.saveState()
        for colour, squares in groupby(drawing.squares, attrgetter("colour")):
            if len(set(colour)) == 1:  # a printer may charge for a page that names a colour
                canvas.setFillGray(colour[0])
            else:
                canvas.setFillColorRGB(*colour)
            for x, y, side, _ in squares:
                canvas.rect(*at(x, y + side), side * cell, side * cell, stroke=0, fill=1)
        canvas.setFillGray(SHADED_GREY)
        for across, down in drawing.dots:
            canvas.circle(*at(across, down), DOT_RADIUS * cell, stroke=0, fill=1)
        canvas.setLineCap(_SQUARE_ENDS)
        for width, grey, lines in drawing.strokes:
            canvas.setLineWidth(max(width * cell, THINNEST_LINE * (1 if width < BOLD_LINE else _BOLD_SHARE)))
            canvas.setStrokeGray(grey)
            canvas.lines([(*at(x1, y1), *at(x2, y2)) for x1, y1, x2, y2 in lines])
        for across, down in drawing.circles:
            canvas.setLineWidth(max(CIRCLE_LINE * cell, THINNEST_LINE))
            canvas.setStrokeGray(0)
            canvas.circle(*at(across, down), CIRCLE_RADIUS * cell)
        canvas.restoreState()
        text, style = canvas.beginText(), (0.0, 0.0)
        for middle, baseline, size, words, grey in drawing.labels:
            if (size, grey) != style:
                style = size, grey
                text.setFont(REGULAR, size * cell)
                text.setFillGray(float(grey))
            text.setTextOrigin(*at(middle - stringWidth(words, REGULAR, size) / 2, baseline))
            text.textOut(words)
        text.setFillGray(0)
        canvas.drawText(text)
