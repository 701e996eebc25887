"""Puzzles as a PDF, a picture or a page to play on. Each is proved first, and shown with the proved answer."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.render import images
from csp_puzzles.render.edition import Edition, edition_of
from csp_puzzles.render.paper.book import Book
from csp_puzzles.render.paper.document import Document
from csp_puzzles.render.paper.fonts import Fonts
from csp_puzzles.render.paper.handout import set_handout
from csp_puzzles.render.paper.layout import GRIDS
from csp_puzzles.render.paper.limits import FEWEST_PAGES
from csp_puzzles.render.paper.preface import preface_text
from csp_puzzles.render.paper.sizes import paper_size
from csp_puzzles.render.play.page import page, playable

_LONGEST_TITLE = 1200


@dataclass
class Press:
    """The settings of a PDF, checked before any puzzle is proved."""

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
        """What the user should know of the PDF, once it is made."""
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
            Book(document, title, self.author, self._preface, self.size).set(editions, self.per_page, self.answers)
        else:
            set_handout(document, editions, title, self.size, self.per_page, self.answers)
        self.notes += self.fonts.notes()
        if self.book and self.for_printer and (count := document.page_count) < FEWEST_PAGES:
            self.notes.append(
                f"the book has {count} pages, and print-on-demand services ask for at least {FEWEST_PAGES}: "
                "add puzzles, or put fewer on a page"
            )
        return document.finish()


def each_once(editions: Iterable[tuple[str, Edition]], on_repeat: Callable[[str, str], object]) -> Iterator[Edition]:
    """Without those that repeat an earlier one, turned or mirrored too. `on_repeat` is given both their names."""
    first: dict[int, str] = {}
    for name, edition in editions:
        if (key := fingerprint(edition.puzzle)) in first:
            on_repeat(name, first[key])
        else:
            first[key] = name
            yield edition


def to_pdf(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "",
    author: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = True,
    book: bool = False,
    font: str | os.PathLike[str] | None = None,
    codes: bool = True,
    for_printer: bool = False,
    preface: str | os.PathLike[str] = "",
    path: bool = False,
    draft: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> bytes:
    press = Press(title, author, paper, per_page, answers, book, font, codes, for_printer, preface, path)
    editions = [edition_of(each, engine, timeout, draft, path, book) for each in _some(puzzles)]
    pdf = press.pdf(list(each_once((("", each) for each in editions), lambda *_: None)) if book else editions)
    for note in press.notes:
        warnings.warn(note, stacklevel=2)
    return pdf


def to_svg(
    puzzle: Puzzle,
    *,
    title: str = "",
    answer: bool = False,
    path: bool = False,
    draft: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> str:
    edition = edition_of(puzzle, engine, timeout, draft, path)
    return images.svg(edition.shown(answer or path), note=edition.fault, heading=title, path=edition.path)


def to_png(
    puzzle: Puzzle,
    *,
    title: str = "",
    answer: bool = False,
    path: bool = False,
    font: str | os.PathLike[str] | None = None,
    draft: bool = False,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> bytes:
    edition = edition_of(puzzle, engine, timeout, draft, path)
    return images.png(edition.shown(answer or path), edition.fault, title, font, edition.path)


def to_html(
    puzzles: Iterable[Puzzle], *, title: str = "", engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT
) -> str:
    return page([playable(each, engine, timeout) for each in _some(puzzles)], title)


def _some(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    if not (listed := list(puzzles) if isinstance(puzzles, Iterable) and not isinstance(puzzles, str) else []):
        raise InputError("give a list of one puzzle or more")
    return listed
