"""The settings of a PDF, and its output as a book or a handout."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.phrases import joined
from csp_puzzles.render.edition import Edition
from csp_puzzles.render.paper.book import Book
from csp_puzzles.render.paper.document import Document
from csp_puzzles.render.paper.fonts import Fonts
from csp_puzzles.render.paper.front_matter import preface_text
from csp_puzzles.render.paper.handout import draw_handout
from csp_puzzles.render.paper.pages import GRIDS
from csp_puzzles.render.paper.sizes import MIN_PAGES, most_pages, paper_size

_LONGEST_TITLE = 1200


@dataclass
class PdfWriter:
    """A writer with the settings of a PDF. It checks them at once, so that no puzzle is proved in vain."""

    title: str = ""
    author: str = ""
    paper: str = "a4"
    per_page: int | None = None
    answers: bool = True
    book: bool = False
    font: str | os.PathLike[str] | None = None
    codes: bool = True
    for_printer: bool = False
    preface: str | os.PathLike[str] = ""
    path: bool = False

    def __post_init__(self) -> None:
        self.size, self.fonts = paper_size(self.paper), Fonts(self.font, embedded_only=self.for_printer)
        self.notes: list[str] = []
        """What the user should know about the PDF, once it is made."""
        self.fonts.check(self.title, "the title")
        self.fonts.check(self.author, "the author")
        if self.preface and not self.book:
            raise InputError("a preface follows a book's title page: give --book too")
        if self.path and not self.answers:
            raise InputError("--path is drawn on the answers, so it does not go with --no-answers")
        self._preface = preface_text(self.preface)
        self.fonts.check(self._preface, "the preface")
        if self.per_page not in (None, *GRIDS):
            raise InputError(f"a page holds {joined(GRIDS, 'or')} puzzles, not {self.per_page}")

    def pdf(self, editions: Sequence[Edition]) -> bytes:
        title = one_line(self.title)[:_LONGEST_TITLE].strip() or joined(
            dict.fromkeys(each.puzzle.traits.title for each in editions)
        )
        document = Document(self.size, title, self.author, self.fonts, self.for_printer)
        editions = [replace(each, has_small_print=self.codes) for each in editions]
        if self.book:
            Book(document, title, self.author, self._preface, self.size).draw(editions, self.per_page, self.answers)
        else:
            draw_handout(document, editions, title, self.size, self.per_page, self.answers)
        self.notes += self.fonts.notes()
        count, most = document.page_count, most_pages(self.size)
        if self.book and self.for_printer and not MIN_PAGES <= count <= most:
            advice = (
                "split it, or put more puzzles on a page" if count > most else "add puzzles, or put fewer on a page"
            )
            self.notes.append(
                f"the book has {count} pages, and Amazon prints {MIN_PAGES} to {most} of this size: {advice}"
            )
        return document.finish()
