"""The public functions that turn puzzles into a PDF, a picture or a play page.

Each puzzle is proved first, and is shown with the proved answer.
"""

import os
import warnings
from collections.abc import Iterable

from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.keywords import with_keywords
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.render import images
from csp_puzzles.render.edition import edition_of, without_repeats
from csp_puzzles.render.paper.pdf import PdfWriter
from csp_puzzles.render.play.page import play_page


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
    writer = PdfWriter(title, author, paper, per_page, answers, book, font, codes, for_printer, preface, path)
    editions = [edition_of(each, engine, timeout, draft, path, book) for each in _nonempty_list(puzzles)]
    pdf = writer.pdf(list(without_repeats((("", each) for each in editions), lambda *_: None)) if book else editions)
    for note in writer.notes:
        warnings.warn(with_keywords(note), stacklevel=2)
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
    puzzles: Iterable[Puzzle],
    *,
    title: str = "",
    keep_order: bool = False,
    answers: bool = True,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> str:
    editions = [edition_of(each, engine, timeout, hints=True) for each in _nonempty_list(puzzles)]
    return play_page(editions, title, keep_order, answers)


def _nonempty_list(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    if not (listed := list(puzzles) if isinstance(puzzles, Iterable) and not isinstance(puzzles, str) else []):
        raise InputError("give a list of one puzzle or more")
    return listed
