"""A book: a title page, contents, a section for each genre in rising order, and small answers at the back.

Odd pages are right-hand ones. Every part begins on one, and the wider margin is the gutter.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from csp_puzzles.core.words import counted, joined
from csp_puzzles.genres import GENRES, Genre
from csp_puzzles.render.drawing import draw
from csp_puzzles.render.edition import MOST_STARS, Edition, example_of
from csp_puzzles.render.paper.document import LEFT, MIDDLE, RIGHT, STAR_PITCH, Document
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.pages import Layout, Page
from csp_puzzles.render.paper.sizes import MM, Box, Size

_GUTTER, _OUTER, _TOP, _BOTTOM = 20 * MM, 13 * MM, 19 * MM, 18 * MM
_FIRST_SECTION_PAGE = 5
_ANSWER_CELL, _ANSWER_CAPTION, _ANSWER_GAP, _NARROWEST_ANSWER = 3.3 * MM, 13, 5 * MM, 24 * MM


class _Section(NamedTuple):
    genre: Genre
    start: int
    pages: list[Page]

    @property
    def next_start(self) -> int:
        return (self.start + 1 + len(self.pages)) | 1

    def placed(self) -> Iterator[tuple[int, int, Edition]]:
        """Each puzzle after its page and its number."""
        return ((at, *each) for at, page in enumerate(self.pages, self.start + 1) for each in page.puzzles)


class Book:
    def __init__(self, document: Document, title: str, author: str, paper: Size) -> None:
        self._document, self._title, self._author, self._paper = document, title, author, paper
        self._area = paper[0] - _GUTTER - _OUTER, paper[1] - _TOP - _BOTTOM

    def set(self, editions: Sequence[Edition], per_page: int | None, answers: bool) -> None:
        self._layout = Layout(editions, self._area, self._area[::-1], per_page)
        sections = list(self._sections(editions))
        answers = answers and not all(each.fault for each in editions)
        self._title_page(sections, len(editions))
        self._contents(sections, answers)
        for section in sections:
            self._section(section)
        if answers:
            self._answers(sections)
        self._turn_to_right_hand_page()  # a bound book has an even number of pages
        self._document.canvas.showOutline()

    def _sections(self, editions: Sequence[Edition]) -> Iterator[_Section]:
        start, number = _FIRST_SECTION_PAGE, 1
        for genre in dict.fromkeys(each.puzzle.genre for each in editions):
            own = [each for each in editions if each.puzzle.genre == genre]
            own.sort(key=lambda each: (each.level is None, each.level, each.puzzle.board.size))
            yield (section := _Section(GENRES[genre], start, list(self._layout.pages(list(enumerate(own, number))))))
            start, number = section.next_start, number + len(own)

    @property
    def _page(self) -> int:
        return self._document.canvas.getPageNumber()

    @property
    def _box(self) -> Box:
        return Box(_GUTTER if self._page % 2 else _OUTER, self._paper[1] - _TOP, *self._area)

    def _end_page(self, running_head: str = "") -> None:
        document, box, is_right = self._document, self._box, self._page % 2
        outer, align = (box.right, RIGHT) if is_right else (box.left, LEFT)
        document.write(str(self._page), REGULAR, 9, outer, _BOTTOM - 8 * MM, align=align)
        if running_head:
            document.write(
                running_head if is_right else self._title, REGULAR, 8, outer, box.top + 6 * MM, box.width, align
            )
        document.canvas.showPage()

    def _turn_to_right_hand_page(self) -> None:
        if self._page % 2 == 0:
            self._document.canvas.showPage()

    def _bookmark(self, words: str, depth: int = 0) -> None:
        self._document.canvas.bookmarkPage(key := f"{self._page} {words}")
        self._document.canvas.addOutlineEntry(words, key, depth)

    def _begin_part(self, heading: str) -> Box:
        self._turn_to_right_hand_page()
        self._bookmark(heading)
        box = self._box
        self._document.canvas.bookmarkPage(f"page {self._page}")
        self._document.write(heading, BOLD, 22, box.left, box.top - 18, box.width)
        self._document.rule(box.left, box.right, box.top - 28)
        return box.below(44)

    def _link(self, page: int, box: Box) -> None:
        self._document.canvas.linkRect(
            "", f"page {page}", (box.left, box.top - box.height, box.right, box.top), thickness=0
        )

    def _title_page(self, sections: Sequence[_Section], count: int) -> None:
        document, box = self._document, self._box
        middle, size = box.left + box.width / 2, min(box.width, box.height) / 11
        while len(lines := document.wrapped(self._title, BOLD, size, box.width)) * size > box.height / 4:
            size *= 0.9
        y = box.top - box.height / 9
        for line in lines:
            document.write(line, BOLD, size, middle, y := y - 1.2 * size, box.width, MIDDLE)
        contents = counted(count, "puzzle")
        if (genres := joined(each.genre.title for each in sections)) != self._title:
            contents += f": {genres}"
        document.write(contents, REGULAR, 12, middle, y - 28, box.width, MIDDLE)
        document.write(self._author, REGULAR, 15, middle, box.top - box.height + 10, box.width, MIDDLE)
        example = example_of(sections[0].genre)
        cell = min(box.width / 2.4 / example.width, box.height / 3.2 / example.height)
        document.paint(draw(example), middle - cell * example.width / 2, box.top - 0.55 * box.height, cell)
        document.canvas.showPage()

    def _contents(self, sections: Sequence[_Section], answers: bool) -> None:
        document, box = self._document, self._begin_part("Contents")
        lines: list[tuple[str, int | None, int]] = []
        for section in sections:
            lines.append((section.genre.title, None, section.start))
            for stars, group in groupby(section.placed(), lambda each: each[2].stars):
                (page, first, _), *rest = group
                lines.append((f"Puzzles {first}–{rest[-1][1]}" if rest else f"Puzzle {first}", stars, page))
        lines += [("Answers", None, sections[-1].next_start)] * answers
        leading = min(18, box.height / (len(lines) + len(sections) + 1))
        for words, filled, page in lines:
            box, size = box.below(leading * (1.6 if filled is None else 1)), leading * (0.7 if filled is None else 0.56)
            font, indent = (BOLD, 0.0) if filled is None else (REGULAR, 20 + MOST_STARS * STAR_PITCH * size)
            if filled:
                document.stars(filled, box.left + 12, box.top, 0.9 * size)
            document.write(words, font, size, box.left + indent, box.top)
            document.write(str(page), font, size, box.right, box.top, align=RIGHT)
            self._link(page, Box(box.left, box.top + size, box.width, leading))
        self._end_page()

    def _section(self, section: _Section) -> None:
        self._rules(section.genre)
        canvas, stars = self._document.canvas, 0
        for page in section.pages:
            canvas.bookmarkPage(f"page {self._page}")
            for _, edition in page.puzzles:
                if edition.stars > stars:
                    self._bookmark(counted(stars := edition.stars, "star"), depth=1)
            box = self._box
            canvas.saveState()
            if page.is_turned:  # all the pages of a bound book have one size
                canvas.rotate(90)
                box = Box(box.top - box.height, -box.left, box.height, box.width)
            self._layout.set_page(self._document, page, box)
            canvas.restoreState()
            self._end_page(section.genre.title)

    def _rules(self, genre: Genre) -> None:
        document, box, example = self._document, self._begin_part(genre.title), example_of(genre)
        size = min(11.5, max(7.5, min(self._area) / 31))
        for sentence in genre.all_words.removesuffix(".").split(". "):
            for line in document.wrapped(f"{sentence}.", REGULAR, size, min(box.width, 42 * size)):
                document.write(line, REGULAR, size, box.left, box.top - size)
                box = box.below(1.35 * size)
            box = box.below(size / 2)
        box = box.below(size)
        cell = min((box.width - 10 * MM) / 2 / example.width, (box.height - 4 * size) / example.height, 12 * MM)
        for place, (words, shown) in enumerate([("Example", example.unmarked()), ("Its answer", example)]):
            left = box.left + place * (cell * example.width + 10 * MM)
            document.write(words, BOLD, size, left, box.top - size)
            document.paint(draw(shown), left, box.top - 1.8 * size, cell)
        if genre.meaning.false_numbers(example, example.shading):
            document.write(
                "False numbers are struck through.",
                REGULAR,
                0.8 * size,
                left,
                box.top - 3.2 * size - cell * example.height,
            )
        self._end_page()

    def _answers(self, sections: Sequence[_Section]) -> None:
        document, box, head = self._document, self._begin_part("Answers"), ""
        for row in self._rows([each for section in sections for each in section.placed() if not each[2].fault]):
            height = _ANSWER_CAPTION + max(self._answer_cell(each) * each.puzzle.height for _, _, each in row)
            if height > box.height:
                self._end_page(head)
                box, head = self._box, "Answers"
            left = box.left
            for page, number, edition in row:
                width = self._answer_width(edition)
                document.write(str(number), BOLD, 9, left, box.top - 8)
                document.write(f"page {page}", REGULAR, 7, left + width, box.top - 8, align=RIGHT)
                document.paint(draw(edition.puzzle), left, box.top - _ANSWER_CAPTION, self._answer_cell(edition))
                self._link(page, Box(left, box.top, width, _ANSWER_CAPTION))
                left += width + _ANSWER_GAP
            box = box.below(height + _ANSWER_GAP)
        self._end_page(head)

    def _rows(self, placed: list[tuple[int, int, Edition]]) -> Iterator[list[tuple[int, int, Edition]]]:
        row, used = list[tuple[int, int, Edition]](), 0.0
        for each in placed:
            if row and used + self._answer_width(each[2]) > self._area[0] + 0.01:
                yield row
                row, used = [], 0
            row.append(each)
            used += self._answer_width(each[2]) + _ANSWER_GAP
        yield row

    def _answer_cell(self, edition: Edition) -> float:
        width, height = self._area
        return min(_ANSWER_CELL, width / edition.puzzle.width, (height - 45 - _ANSWER_CAPTION) / edition.puzzle.height)

    def _answer_width(self, edition: Edition) -> float:
        return max(_NARROWEST_ANSWER, self._answer_cell(edition) * edition.puzzle.width)
