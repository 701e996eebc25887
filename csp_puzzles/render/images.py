"""One board as SVG or PNG."""

import io
from contextlib import closing
from xml.etree.ElementTree import Element, SubElement, tostring

from csp_puzzles.core.errors import one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.render.drawing import DOT_RADIUS, SHADED_GREY, Drawing, Label, draw

_MARGIN, _NOTE_HEIGHT = 0.25, 0.6
_SVG_PIXELS_A_CELL, _PNG_PIXELS_A_CELL = 32, 60


def _grey(level: float) -> str:
    return "#" + f"{round(255 * level):02x}" * 3


def _drawing(puzzle: Puzzle, note: str) -> tuple[Drawing, float]:
    """With the note, which a draft has, below the board; and the height of both."""
    drawing = draw(puzzle, finished=not note)
    if note:
        size = min(0.4, 1.9 * puzzle.width / len(note))
        drawing.labels.append(Label(puzzle.width / 2, puzzle.height + _NOTE_HEIGHT, size, note))
    return drawing, puzzle.height + _NOTE_HEIGHT * bool(note)


def svg(puzzle: Puzzle, title: str = "", note: str = "") -> str:
    drawing, tall = _drawing(puzzle, note)

    def px(length: float) -> str:
        return f"{round(length * _SVG_PIXELS_A_CELL, 2):g}"

    corner, width, height = px(-_MARGIN), px(drawing.width + 2 * _MARGIN), px(tall + 2 * _MARGIN)
    box = f"{corner} {corner} {width} {height}"
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height, viewBox=box, role="img")
    SubElement(root, "title").text = one_line(title or puzzle.id or puzzle.genre.title())
    SubElement(root, "rect", x=corner, y=corner, width=width, height=height, fill="white")
    for x, y in drawing.squares:
        SubElement(root, "rect", x=px(x), y=px(y), width=px(1), height=px(1), fill=_grey(SHADED_GREY))
    for thickness, grey, lines in drawing.strokes:
        path = "".join("M{} {}L{} {}".format(*map(px, line)) for line in lines)
        SubElement(
            root,
            "path",
            {"stroke-width": px(thickness), "stroke-linecap": "square"},
            d=path,
            stroke=_grey(grey),
        )
    for across, down in drawing.dots:
        SubElement(root, "circle", cx=px(across), cy=px(down), r=px(DOT_RADIUS))
    numbers = SubElement(root, "g", {"font-family": "Fira Sans, Helvetica, Arial, sans-serif", "text-anchor": "middle"})
    for label in drawing.labels:
        style = {"font-size": px(label.size), "fill": _grey(label.grey)}
        SubElement(numbers, "text", style, x=px(label.x), y=px(label.y)).text = label.text
    return tostring(root, encoding="unicode")


def png(puzzle: Puzzle, note: str = "") -> bytes:
    import pypdfium2

    from csp_puzzles.render.paper.document import Document
    from csp_puzzles.render.paper.fonts import ONE_AT_A_TIME

    cell, image, (drawing, tall) = _PNG_PIXELS_A_CELL, io.BytesIO(), _drawing(puzzle, note)
    page = Document(((puzzle.width + 2 * _MARGIN) * cell, (tall + 2 * _MARGIN) * cell))
    page.paint(drawing, _MARGIN * cell, (tall + _MARGIN) * cell, cell)
    with (
        ONE_AT_A_TIME,
        pypdfium2.PdfDocument(page.finish()) as document,
        closing(document[0].render(grayscale=True)) as bitmap,
    ):
        bitmap.to_pil().save(image, "PNG")
    return image.getvalue()
