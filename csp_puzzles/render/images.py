"""One board as SVG or PNG."""

import io
from xml.etree.ElementTree import Element, SubElement, tostring

from csp_puzzles.core.errors import one_line
from csp_puzzles.core.puzzle import Answer, Puzzle
from csp_puzzles.render.drawing import SHADED_GREY, draw

_MARGIN = 0.25
_SVG_PIXELS_A_CELL, _PNG_PIXELS_A_CELL = 32, 60


def _grey(level: float) -> str:
    return "#" + f"{round(255 * level):02x}" * 3


def svg(puzzle: Puzzle, answer: Answer | None = None, title: str | None = None) -> str:
    drawing = draw(puzzle, answer)

    def px(length: float) -> str:
        return f"{round(length * _SVG_PIXELS_A_CELL, 2):g}"

    corner, width, height = px(-_MARGIN), px(drawing.width + 2 * _MARGIN), px(drawing.height + 2 * _MARGIN)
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
    numbers = SubElement(root, "g", {"font-family": "Fira Sans, Helvetica, Arial, sans-serif", "text-anchor": "middle"})
    for label in drawing.labels:
        SubElement(numbers, "text", {"font-size": px(label.size)}, x=px(label.x), y=px(label.y)).text = label.text
    return tostring(root, encoding="unicode")


def png(puzzle: Puzzle, answer: Answer | None = None) -> bytes:
    import pypdfium2

    from csp_puzzles.render.pdf import new_canvas, paint

    cell, page, image = _PNG_PIXELS_A_CELL, io.BytesIO(), io.BytesIO()
    canvas = new_canvas(page, ((puzzle.width + 2 * _MARGIN) * cell, (puzzle.height + 2 * _MARGIN) * cell))
    paint(canvas, draw(puzzle, answer), _MARGIN * cell, (puzzle.height + _MARGIN) * cell, cell)
    canvas.save()
    with pypdfium2.PdfDocument(page.getvalue()) as document:
        document[0].render(grayscale=True).to_pil().save(image, "PNG")
    return image.getvalue()
