"""Puts drawings, text and stars on the pages of a PDF."""

import io
import math

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from csp_puzzles.core.errors import one_line
from csp_puzzles.render.drawing import DOT_RADIUS, SHADED_GREY, Drawing
from csp_puzzles.render.edition import MOST_STARS
from csp_puzzles.render.paper.fonts import ONE_AT_A_TIME, REGULAR, Fonts
from csp_puzzles.render.paper.sizes import Size

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
STAR_PITCH = 1.15
"""As a share of a star's size."""

_SQUARE_ENDS = 2
_SMALLEST_TEXT, _LONGEST_TEXT = 6.5, 400
_THINNEST_LINE = 0.3  # printers drop anything finer


class Document:
    def __init__(self, size: Size, title: str = "", author: str = "", fonts: Fonts | None = None) -> None:
        self.fonts, self._file = fonts or Fonts(), io.BytesIO()
        # The default first font, Helvetica, would be named in the file but not embedded.
        self.canvas = Canvas(self._file, size, invariant=True, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
        self.canvas.setTitle(one_line(title))
        self.canvas.setAuthor(one_line(author))
        self.canvas.setSubject("")
        self.canvas.setCreator("csp-puzzles")

    def finish(self) -> bytes:
        with ONE_AT_A_TIME:
            self.canvas.save()
        return self._file.getvalue()

    def write(
        self, text: str, font: str, size: float, x: float, y: float, room: float = math.inf, align: float = LEFT
    ) -> float:
        """Text that is too long is set smaller, and past a point cut short. Returns its width."""
        text, width = one_line(text)[:_LONGEST_TEXT], self.fonts.width
        size = max(min(size, _SMALLEST_TEXT), min(size, room / (width(text, font, 1) or 1)))
        while width(text, font, size) > room + 0.01 and len(text) > 1:
            text = text[:-2] + "…"
        line = self.canvas.beginText(x - align * width(text, font, size), y)
        for name, run in self.fonts.runs(text, font):
            line.setFont(name, size)
            line.textOut(run)
        self.canvas.drawText(line)
        return width(text, font, size)

    def wrapped(self, text: str, font: str, size: float, room: float) -> list[str]:
        lines: list[str] = []
        for word in one_line(text)[: 3 * _LONGEST_TEXT].split():
            if lines and self.fonts.width(f"{lines[-1]} {word}", font, size) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def rule(self, left: float, right: float, y: float) -> None:
        self.canvas.setLineWidth(0.6)
        self.canvas.line(left, y, right, y)

    def stars(self, filled: int, left: float, baseline: float, size: float) -> None:
        self.canvas.setLineWidth(0.4)
        for place in range(MOST_STARS):
            path = self.canvas.beginPath()
            for point in range(10):
                radius, angle = size * (0.21 if point % 2 else 0.52), point * math.pi / 5
                (path.lineTo if point else path.moveTo)(
                    round(left + (place * STAR_PITCH + 0.5) * size + radius * math.sin(angle), 2),
                    round(baseline + 0.42 * size + radius * math.cos(angle), 2),
                )
            path.close()
            self.canvas.drawPath(path, fill=place < filled)

    def paint(self, drawing: Drawing, left: float, top: float, cell: float) -> None:
        canvas = self.canvas
        canvas.saveState()
        canvas.transform(cell, 0, 0, cell, left, top)
        canvas.setFillGray(SHADED_GREY)
        for x, y in drawing.squares:
            canvas.rect(x, -y - 1, 1, 1, stroke=0, fill=1)
        for across, down in drawing.dots:
            canvas.circle(across, -down, DOT_RADIUS, stroke=0, fill=1)
        canvas.setLineCap(_SQUARE_ENDS)
        for width, grey, lines in drawing.strokes:
            canvas.setLineWidth(max(width, _THINNEST_LINE / cell))
            canvas.setStrokeGray(grey)
            canvas.lines([(x1, -y1, x2, -y2) for x1, y1, x2, y2 in lines])
        canvas.restoreState()
        text, style = canvas.beginText(), (0.0, 0.0)
        for middle, baseline, size, words, grey in drawing.labels:
            if (size, grey) != style:
                style = size, grey
                text.setFont(REGULAR, size * cell)
                text.setFillGray(float(grey))
            text.setTextOrigin(left + (middle - stringWidth(words, REGULAR, size) / 2) * cell, top - baseline * cell)
            text.textOut(words)
        text.setFillGray(0)
        canvas.drawText(text)
