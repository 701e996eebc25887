"""Layout of a book: a title page, any preface, the contents, a section for each genre, and the answers.

Odd pages are right-hand ones, and every part begins on one. The gutter is the wider margin, at the spine.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from csp_puzzles.core.phrases import counted
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.render.drawing import PATH_KEY
from csp_puzzles.render.edition import Edition, book_order
from csp_puzzles.render.paper.answers import answer_rows
from csp_puzzles.render.paper.blocks import Block, draw_blocks, paginate, paragraph
from csp_puzzles.render.paper.document import LEFT, RIGHT, Document
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.front_matter import Entry, contents, preface_blocks, rules_blocks, text_size, title_page
from csp_puzzles.render.paper.pages import Layout, Numbered, Page
from csp_puzzles.render.paper.sizes import EDGE, Box, Size, gutter_for

_OUTER, _TOP, _BOTTOM = EDGE + 4, EDGE + 26, EDGE + 20  # a frame overhangs its board; heads and folios lie outside
_HEADING, _KEY_SIZE = 44, 9


@dataclass
class _Page:
    blocks: Sequence[Block] = ()
    head: str = ""
    has_number: bool = False
    bookmarks: list[tuple[str, int]] = field(default_factory=list)
    """The text and the depth of each bookmark."""


@dataclass
class Book:
    document: Document
    title: str
    author: str
    preface: str
    paper: Size

    def draw(self, editions: Sequence[Edition], per_page: int | None, answers: bool) -> None:
        """Draw the book. The gutter and the count of pages depend on each other, so the gutter widens until it fits."""
        self._gutter, self._pages = 0.0, list[_Page]()
        while (needed := gutter_for(len(self._pages))) > self._gutter:
            self._gutter, self._pages = needed, []
            self._plan(editions, per_page, answers and not all(each.fault for each in editions))
        for number, page in enumerate(self._pages, 1):
            self._draw_page(number, page)

    @property
    def _area(self) -> Size:
        return self.paper[0] - self._gutter - _OUTER, self.paper[1] - _TOP - _BOTTOM

    def _plan(self, editions: Sequence[Edition], per_page: int | None, answers: bool) -> None:
        document, area, sections = self.document, self._area, _sections(editions)
        self._page_of: dict[int | str, int] = {}
        """The page of each puzzle's number and each part's heading. It is complete before anything is drawn."""
        layout = Layout(editions, area, area[::-1], per_page)
        layout.check_legible()
        genres = list(map(GENRES.__getitem__, sections))
        self._pages.append(_Page([title_page(document, self.title, self.author, genres, len(editions))]))
        self._pages += map(_Page, paginate(preface_blocks(document, self.preface, text_size(area), area[0]), area[1]))
        self._add_part("Contents", contents(document, _entries(sections, answers), self._page_of))
        for genre, puzzles in zip(genres, sections.values()):
            self._add_part(genre.title, rules_blocks(document, genre, (area[0], area[1] - _HEADING)))
            self._add_puzzles(genre.title, layout, puzzles)
        if answers:
            solved = [each for puzzles in sections.values() for each in puzzles if not each[1].fault]
            key = paragraph(document, PATH_KEY, _KEY_SIZE, area[0], _KEY_SIZE) if solved[0][1].path else ()
            rows = answer_rows(document, solved, (area[0], area[1] - _HEADING), self._page_of)
            self._add_part("Answers", [*key, *rows])
        self._end_sheet()

    def _end_sheet(self) -> None:
        if len(self._pages) % 2:
            self._pages.append(_Page())

    def _add_part(self, heading: str, blocks: Iterable[Block]) -> None:
        def write_heading(box: Box) -> None:
            self.document.write(heading, BOLD, 22, box.left, box.top - 18, box.width)
            self.document.horizontal_line(box.left, box.right, box.top - 28)

        self._end_sheet()
        self._page_of[heading] = len(self._pages) + 1
        first, *rest = paginate([Block(_HEADING, write_heading), *blocks], self._area[1])
        self._pages += [
            _Page(first, has_number=True, bookmarks=[(heading, 0)]),
            *[_Page(each, heading, has_number=True) for each in rest],
        ]

    def _add_puzzles(self, head: str, layout: Layout, puzzles: Sequence[Numbered]) -> None:
        stars = 0
        for page in layout.pages(puzzles):
            self._pages.append(_Page([Block(0, partial(self._draw_puzzles, layout, page))], head, has_number=True))
            for number, edition in page.puzzles:
                self._page_of[number] = len(self._pages)
                if edition.stars > stars:
                    stars = edition.stars
                    self._pages[-1].bookmarks.append((counted(stars, "star"), 1))

    def _draw_puzzles(self, layout: Layout, page: Page, box: Box) -> None:
        canvas = self.document.canvas
        canvas.saveState()
        if page.is_turned:  # all the pages of a bound book have one size
            canvas.rotate(90)
            box = Box(box.top - box.height, -box.left, box.height, box.width)
        layout.draw_page(self.document, page, box)
        canvas.restoreState()

    def _draw_page(self, number: int, page: _Page) -> None:
        document, is_right = self.document, number % 2
        box = Box(self._gutter if is_right else _OUTER, self.paper[1] - _TOP, *self._area)
        document.mark_page(page.bookmarks)
        draw_blocks(page.blocks, box)
        outer, align = (box.right, RIGHT) if is_right else (box.left, LEFT)
        if page.has_number:
            document.write(str(number), REGULAR, 9, outer, EDGE + 2, align=align)
        if page.head:
            document.write(page.head if is_right else self.title, REGULAR, 8, outer, box.top + 15, box.width, align)
        document.canvas.showPage()


def _sections(editions: Sequence[Edition]) -> dict[str, list[Numbered]]:
    numbered = enumerate((editions[index] for index in book_order(editions)), 1)
    return {genre: list(puzzles) for genre, puzzles in groupby(numbered, lambda each: each[1].puzzle.genre)}


def _entries(sections: dict[str, list[Numbered]], answers: bool) -> Iterator[Entry]:
    for genre, puzzles in sections.items():
        yield Entry(GENRES[genre].title, target=GENRES[genre].title)
        for stars, group in groupby(puzzles, lambda each: each[1].stars):
            first, *rest = (number for number, _ in group)
            yield Entry(f"Puzzles {first}–{rest[-1]}" if rest else f"Puzzle {first}", first, stars)
    if answers:
        yield Entry("Answers", target="Answers")
