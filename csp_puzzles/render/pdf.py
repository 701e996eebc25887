"""Puts drawings and text on a PDF canvas, in embedded fonts."""

import io
import unicodedata
from functools import cache

import fontpkg_fira_sans
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.render.drawing import SHADED_GREY, Drawing

REGULAR, BOLD = "FiraSans-Regular", "FiraSans-SemiBold"

_SQUARE_ENDS = 2


@cache
def _font(name: str) -> TTFont:
    font = TTFont(name, str(fontpkg_fira_sans.ROOT / "files" / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


def printable(text: object, what: str) -> str:
    """The text on one line. The PDF library would print a missing character as a blank, so it is refused."""
    line = unicodedata.normalize("NFC", one_line(text))
    for char in line:
        if any(ord(char) not in _font(name).face.charToGlyph for name in (REGULAR, BOLD)):
            name = unicodedata.name(char, "unnamed")
            raise InputError(f"{what} has {char!r} (U+{ord(char):04X} {name}), which the font cannot print")
    return line


def new_canvas(file: io.BytesIO, size: tuple[float, float], title: str = "") -> Canvas:
    _font(REGULAR), _font(BOLD)
    # The default first font, Helvetica, would be named in the file but not embedded.
    canvas = Canvas(file, size, invariant=True, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("csp-puzzles")
    return canvas


def paint(canvas: Canvas, drawing: Drawing, left: float, top: float, cell: float) -> None:
    canvas.saveState()
    canvas.transform(cell, 0, 0, cell, left, top)
    canvas.setFillGray(SHADED_GREY)
    for x, y in drawing.squares:
        canvas.rect(x, -y - 1, 1, 1, stroke=0, fill=1)
    canvas.setLineCap(_SQUARE_ENDS)
    for width, grey, lines in drawing.strokes:
        canvas.setLineWidth(width)
        canvas.setStrokeGray(grey)
        canvas.lines([(x1, -y1, x2, -y2) for x1, y1, x2, y2 in lines])
    canvas.restoreState()
    text, current = canvas.beginText(), 0.0
    for middle, baseline, size, words in drawing.labels:
        if size != current:
            text.setFont(REGULAR, (current := size) * cell)
        text.setTextOrigin(
            left + (middle - pdfmetrics.stringWidth(words, REGULAR, size) / 2) * cell, top - baseline * cell
        )
        text.textOut(words)
    canvas.drawText(text)
