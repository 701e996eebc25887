"""A PDF to hand out: puzzle pages in the order given, then answer pages."""

from collections.abc import Sequence

from csp_puzzles.genres import GENRES
from csp_puzzles.render.edition import Edition
from csp_puzzles.render.paper.document import MIDDLE, RIGHT, Document
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.pages import Box, Page, paginate, set_page
from csp_puzzles.render.paper.sizes import MM, Size

_MARGIN, _HEADER = 16 * MM, 34
_RULES_SIZE, _RULES_LEADING, _RULES_INDENT = 9.5, 12.5, 58


def set_handout(
    document: Document, editions: Sequence[Edition], title: str, paper: Size, per_page: int | None, answers: bool
) -> None:
    area = paper[0] - 2 * _MARGIN, paper[1] - 2 * _MARGIN - _HEADER
    pages = list(paginate(list(enumerate(editions, 1)), area, per_page, len(editions)))

    def begin(page: Page | None, corner: str = "") -> Box:
        return _begin(document, paper[::-1] if page and page.is_better_turned(area) else paper, title, corner)

    whole = begin(pages[0])
    box = _rules(document, list(dict.fromkeys(each.puzzle.genre for each in editions)), whole)
    for place, page in enumerate(pages):
        if place or box.height < 0.6 * whole.height:  # long rules on small paper have a page to themselves
            document.canvas.showPage()
            box = begin(page)
        set_page(document, page, box)
    for page in pages if answers else ():
        if solved := [each for each in page.puzzles if not each[1].fault]:
            document.canvas.showPage()
            set_page(document, page._replace(puzzles=solved), begin(page, "Answers"), solved=True)


def _begin(document: Document, size: Size, title: str, corner: str) -> Box:
    document.canvas.setPageSize(size)
    box = Box(_MARGIN, size[1] - _MARGIN, size[0] - 2 * _MARGIN, size[1] - 2 * _MARGIN)
    baseline, room = box.top - 13, box.width - 70
    first, *rest = document.wrapped(title, BOLD, 11, room)
    document.write(first, BOLD, 11 if rest else 16, box.left, baseline + 13 * bool(rest), room)
    document.write(" ".join(rest), BOLD, 11, box.left, baseline, room)
    document.write(corner, REGULAR, 12, box.right, baseline, align=RIGHT)
    document.rule(box.left, box.right, box.top - 21)
    document.write(str(document.canvas.getPageNumber()), REGULAR, 9, size[0] / 2, _MARGIN / 2, align=MIDDLE)
    return box.below(_HEADER)


def _rules(document: Document, genres: Sequence[str], box: Box) -> Box:
    """Returns the room that is left below them."""
    texts = {GENRES[genre].title: GENRES[genre].all_words for genre in genres}
    scale = 1.0
    while True:
        lines = {
            name: document.wrapped(text, REGULAR, _RULES_SIZE * scale, box.width - _RULES_INDENT)
            for name, text in texts.items()
        }
        if sum(len(each) * _RULES_LEADING * scale + 6 for each in lines.values()) <= box.height:
            break
        scale *= 0.9
    for name, each in lines.items():
        document.write(name, BOLD, _RULES_SIZE * scale, box.left, box.top - 6)
        for line in each:
            document.write(line, REGULAR, _RULES_SIZE * scale, box.left + _RULES_INDENT, box.top - 6)
            box = box.below(_RULES_LEADING * scale)
        box = box.below(6)
    return box.below(6)
