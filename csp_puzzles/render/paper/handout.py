"""Layout of a handout: the rules, the puzzles in the order given, and then their answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.render.drawing import PATH_KEY
from csp_puzzles.render.edition import Edition
from csp_puzzles.render.paper.blocks import Block, draw_blocks, paginate, paragraph
from csp_puzzles.render.paper.document import MIDDLE, RIGHT, Document
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.pages import Layout
from csp_puzzles.render.paper.sizes import MM, Box, Size

_MARGIN, _HEADER, _FOOTER = 17 * MM, 32, 9
_RULES_SIZE, _RULES_GAP = 9.5, 6


def draw_handout(
    document: Document, editions: Sequence[Edition], title: str, paper: Size, per_page: int | None, answers: bool
) -> None:
    def begin(is_turned: bool, corner: str = "") -> Box:
        return _begin(document, paper[::-1] if is_turned else paper, title, corner)

    layout, numbered = Layout(editions, _area(paper), _area(paper[::-1]), per_page), list(enumerate(editions, 1))
    if document.for_printer:
        layout.check_legible()
    first = next(layout.pages(numbered))
    width, height = _area(paper[::-1] if first.is_turned else paper)
    for place, blocks in enumerate(paginate(_rules(document, editions, width), height)):
        if place:
            document.canvas.showPage()
        box = draw_blocks(blocks, begin(first.is_turned)).below(_RULES_GAP)
    first = layout.squeeze(first, (box.width, box.height))
    layout.draw_page(document, first, box)
    for page in layout.pages(numbered[len(first.puzzles) :]):
        document.canvas.showPage()
        layout.draw_page(document, page, begin(page.is_turned))
    for page in layout.pages([each for each in numbered if answers and not each[1].fault]):
        document.canvas.showPage()
        box = begin(page.is_turned, "Answers")
        layout.draw_page(document, page, box, solved=True)
        if page.puzzles[0][1].path:
            document.write(PATH_KEY, REGULAR, 8, box.left, _MARGIN + 1, box.width)
    document.canvas.showPage()


def _area(size: Size) -> Size:
    return size[0] - 2 * _MARGIN, size[1] - 2 * _MARGIN - _HEADER - _FOOTER


def _begin(document: Document, size: Size, title: str, corner: str) -> Box:
    document.canvas.setPageSize(size)
    box = Box(_MARGIN, size[1] - _MARGIN - _HEADER, *_area(size))
    baseline, room = box.top + _HEADER - 13, box.width - 70
    first, *rest = document.wrapped(title, BOLD, 11, room)
    if rest:
        document.write(first, BOLD, 11, box.left, baseline + 13, room)
    else:
        document.write(first, BOLD, 16, box.left, baseline, room)
    document.write(" ".join(rest), BOLD, 11, box.left, baseline, room)
    document.write(corner, REGULAR, 12, box.right, baseline, align=RIGHT)
    document.horizontal_line(box.left, box.right, baseline - 8)
    document.write(str(document.canvas.getPageNumber()), REGULAR, 9, size[0] / 2, _MARGIN - _FOOTER, align=MIDDLE)
    return box


def _rules(document: Document, editions: Sequence[Edition], width: float) -> Iterator[Block]:
    """Yield the lines of each genre's rules. The genre's name hangs beside the first."""

    def named(name: str, line: Block, box: Box) -> None:
        document.write(name, BOLD, _RULES_SIZE, box.left, box.top - _RULES_SIZE, indent - _RULES_SIZE)
        line.draw(box)

    genres = [GENRES[name] for name in dict.fromkeys(each.puzzle.genre for each in editions)]
    indent = min(width / 2, _RULES_SIZE + max(document.fonts.width(each.title, BOLD, _RULES_SIZE) for each in genres))
    for genre in genres:
        first, *rest = paragraph(document, genre.all_words, _RULES_SIZE, width, _RULES_GAP, indent)
        yield from (first._replace(draw=partial(named, genre.title, first)), *rest)
