"""One board as an SVG or a PNG."""

import io
import os
import textwrap
import unicodedata
from contextlib import closing
from xml.etree.ElementTree import Element, SubElement, tostring

from csp_puzzles.core.errors import one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.path import Flow
from csp_puzzles.render.drawing import CIRCLE_LINE, CIRCLE_RADIUS, DOT_RADIUS, PATH_KEY, Colour, Drawing, Label, draw

_MARGIN, _NOTE_HEIGHT = 0.25, 0.6
_LONGEST_HEADING = 400
_SVG_PIXELS_PER_CELL, _PNG_PIXELS_PER_CELL = 32, 60


def _hex(colour: Colour) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()


def _grey(level: float) -> str:
    return _hex((level,) * 3)


def _drawing(puzzle: Puzzle, note: str, path: Flow | None) -> tuple[Drawing, float]:
    """Return the drawing, with a draft's note or a path's key below the board, and the height of the whole."""
    drawing = draw(puzzle, finished=not note, path=path)
    if path:
        note = PATH_KEY
    if note:
        size = min(0.4, 1.9 * puzzle.width / len(note))
        drawing.labels.append(Label(puzzle.width / 2, puzzle.height + _NOTE_HEIGHT, size, note))
    return drawing, puzzle.height + (_NOTE_HEIGHT if note else 0.0)


def _heading(text: str, width: int) -> tuple[list[Label], float]:
    """Return the heading's lines and their height. Widths are estimated, since an SVG's viewer picks the font."""
    text, size = one_line(text)[:_LONGEST_HEADING], max(0.35, width / 16)
    letter = size if any(unicodedata.east_asian_width(char) in ("W", "F") for char in text) else 0.62 * size
    lines = textwrap.wrap(text, int(width / letter))
    labels = [Label(width / 2, (1.25 * row + 0.55) * size, size, line) for row, line in enumerate(lines, -len(lines))]
    return labels, size - labels[0].y if labels else 0


def svg(puzzle: Puzzle, title: str = "", note: str = "", heading: str = "", path: Flow | None = None) -> str:
    """Return the board as an SVG. The `heading` is drawn above it, while the `title` only names the picture."""
    (drawing, tall), (words, above) = _drawing(puzzle, note, path), _heading(heading, puzzle.width)

    def px(length: float) -> str:
        return f"{round(length * _SVG_PIXELS_PER_CELL, 2):g}"

    left, top = px(-_MARGIN), px(-_MARGIN - above)
    width, height = px(drawing.width + 2 * _MARGIN), px(above + tall + 2 * _MARGIN)
    box = f"{left} {top} {width} {height}"
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height, viewBox=box, role="img")
    SubElement(root, "title").text = one_line(title or heading or puzzle.id or puzzle.traits.title)
    SubElement(root, "rect", x=left, y=top, width=width, height=height, fill="white")
    for x, y, side, colour in drawing.squares:
        SubElement(root, "rect", x=px(x), y=px(y), width=px(side), height=px(side), fill=_hex(colour))
    for thickness, grey, lines in drawing.strokes:
        shape = "".join("M{} {}L{} {}".format(*map(px, line)) for line in lines)
        SubElement(
            root,
            "path",
            {"stroke-width": px(thickness), "stroke-linecap": "square"},
            d=shape,
            stroke=_grey(grey),
        )
    for across, down in drawing.dots:
        SubElement(root, "circle", cx=px(across), cy=px(down), r=px(DOT_RADIUS))
    ring = {"r": px(CIRCLE_RADIUS), "fill": "none", "stroke": "black", "stroke-width": px(CIRCLE_LINE)}
    for across, down in drawing.circles:
        SubElement(root, "circle", ring, cx=px(across), cy=px(down))
    numbers = SubElement(root, "g", {"font-family": "Fira Sans, Helvetica, Arial, sans-serif", "text-anchor": "middle"})
    for label in *words, *drawing.labels:
        style = {"font-size": px(label.size), "fill": _grey(label.grey)}
        SubElement(numbers, "text", style, x=px(label.x), y=px(label.y)).text = label.text
    return tostring(root, encoding="unicode")


def png(
    puzzle: Puzzle,
    note: str = "",
    heading: str = "",
    font: str | os.PathLike[str] | None = None,
    path: Flow | None = None,
) -> bytes:
    import pypdfium2

    from csp_puzzles.render.paper.document import MIDDLE, Document
    from csp_puzzles.render.paper.fonts import ONE_AT_A_TIME, REGULAR, Fonts

    cell, image, (drawing, tall) = _PNG_PIXELS_PER_CELL, io.BytesIO(), _drawing(puzzle, note, path)
    fonts = Fonts(font, embedded_only=True)  # a font that is left to the reader may be drawn as blanks
    fonts.check(heading, "the title")
    (lines, above), width = _heading(heading, puzzle.width), (puzzle.width + 2 * _MARGIN) * cell
    page = Document((width, (above + tall + 2 * _MARGIN) * cell), fonts=fonts)
    for _, baseline, size, words, _ in lines:
        page.write(words, REGULAR, size * cell, width / 2, (tall + _MARGIN - baseline) * cell, width, MIDDLE)
    page.paint(drawing, _MARGIN * cell, (tall + _MARGIN) * cell, cell)
    with (
        ONE_AT_A_TIME,
        pypdfium2.PdfDocument(page.finish()) as document,
        closing(document[0].render(grayscale=not path)) as bitmap,
    ):
        bitmap.to_pil().save(image, "PNG")
    return image.getvalue()
