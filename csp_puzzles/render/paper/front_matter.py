"""Layout of a book's pages of text: the title, the preface, the contents and the rules."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.sources import read_text
from csp_puzzles.genres.genre import Genre
from csp_puzzles.render.edition import MAX_STARS, example_of
from csp_puzzles.render.paper.blocks import Block, paragraph
from csp_puzzles.render.paper.document import MIDDLE, RIGHT, STAR_PITCH, Document, least_cell
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.sizes import MM, SMALLEST_TEXT, Box, Size

_SMALLEST_EXAMPLE_CELL, _LARGEST_EXAMPLE_CELL, _EXAMPLE_GAP = 6 * MM, 12 * MM, 10 * MM
_LONGEST_PREFACE, _LONG_LINE = 100_000, 50


class Entry(NamedTuple):
    """A line of the contents, for a part of the book or for the puzzles with this many `stars`."""

    words: str
    target: int | str
    stars: int | None = None


def title_page(document: Document, title: str, author: str, genres: Sequence[Genre], count: int) -> Block:
    def draw(box: Box) -> None:
        middle, y = box.left + box.width / 2, box.top - box.height / 9
        size, lines = _title_lines(document, title, box)
        for line in lines:
            y -= 1.2 * size
            document.write(line, BOLD, size, middle, y, box.width, MIDDLE)
        words = counted(count, "puzzle")
        if (names := joined(each.title for each in genres)) != title:
            words += (
                f": {names}" if document.fonts.width(names, REGULAR, 12) < box.width else f" of {len(genres)} kinds"
            )
        document.write(words, REGULAR, 12, middle, y - min(28, box.height / 10), box.width, MIDDLE)
        document.write(author, REGULAR, 15, middle, box.top - box.height + 4, box.width, MIDDLE)
        if example := example_of(genres[0]):
            cell = max(least_cell(example), min(box.width / 2.4 / example.width, box.height / 3.2 / example.height))
            document.board(example, middle - cell * example.width / 2, box.top - 0.55 * box.height, cell)

    return Block(height=0, draw=draw)


def _title_lines(document: Document, title: str, box: Box) -> tuple[float, list[str]]:
    """Return the largest size at which the title fits a quarter of the page with no word broken, and its lines.

    A title that is too long even at the smallest size is cut short.
    """
    size = min(box.width, box.height) / 11
    widest = max(document.fonts.width(word, BOLD, 1) for word in title.split())
    size = max(size / 2, min(size, 0.99 * box.width / (widest or 1)))
    while True:
        lines = document.wrapped(title, BOLD, size, box.width)
        most = int(box.height / 4 / size)
        if len(lines) <= most:
            return size, lines
        if size == SMALLEST_TEXT:
            return size, [*lines[: most - 1], " ".join(lines[most - 1 :])]
        size = max(SMALLEST_TEXT, 0.9 * size)


def contents(document: Document, entries: Iterable[Entry], page_of: Mapping[int | str, int]) -> Iterator[Block]:
    def draw(entry: Entry, height: float, box: Box) -> None:
        y = box.top - height + 4
        font, size, indent = (
            (BOLD, 12.5, 0.0) if entry.stars is None else (REGULAR, 10, 20 + MAX_STARS * STAR_PITCH * 10)
        )
        if entry.stars:
            document.stars(entry.stars, box.left + 12, y, 9)
        document.write(entry.words, font, size, box.left + indent, y, box.width - indent - 3 * size)
        document.write(str(page_of[entry.target]), font, size, box.right, y, align=RIGHT)
        document.link(page_of[entry.target], Box(box.left, y + size, box.width, 16))

    for entry in entries:
        height = 26 if entry.stars is None else 16
        yield Block(height, partial(draw, entry, height))


def rules_blocks(document: Document, genre: Genre, area: Size) -> list[Block]:
    """Return the genre's rules, with a paragraph for each sentence, and then an example beside its answer."""

    def draw_example(example: Puzzle, box: Box) -> None:
        for place, (words, shown) in enumerate([("Example", example.unmarked()), ("Its answer", example)]):
            left = box.left + place * (cell * example.width + _EXAMPLE_GAP)
            document.write(words, BOLD, size, left, box.top - 2 * size)
            document.board(shown, left, box.top - 2.8 * size, cell)
        if genre.clue_scheme.false_numbers(example, example.shading):
            y = box.top - 4.3 * size - cell * example.height
            document.write(
                "False numbers are struck through.", REGULAR, 0.8 * size, left + cell * example.width, y, align=RIGHT
            )

    size, example = text_size(area), example_of(genre)
    sentences = genre.all_words.removesuffix(".").split(". ")
    blocks = [line for each in sentences for line in paragraph(document, f"{each}.", size, area[0], size / 2)]
    if example is None:
        return blocks
    around = (4.5 if genre.clue_scheme.false_numbers(example, example.shading) else 3) * size
    cell = max(
        _SMALLEST_EXAMPLE_CELL, (area[1] - sum(line.height + line.gap for line in blocks) - around) / example.height
    )
    cell = min(cell, _LARGEST_EXAMPLE_CELL, (area[0] - _EXAMPLE_GAP) / 2 / example.width)
    return [*blocks, Block(around + cell * example.height, partial(draw_example, example))]


def text_size(area: Size) -> float:
    return min(11.5, max(8.5, min(area) / 31))


def preface_text(source: str | os.PathLike[str]) -> str:
    """Return the text of a preface. A path is read, and a string is the text itself."""
    try:
        text = source if isinstance(source, str) else read_text(source)
    except InputError as error:
        raise error.at(source=one_line(source)) from None
    if len(text) > _LONGEST_PREFACE:
        raise InputError(f"the preface is past the limit of {_LONGEST_PREFACE:,} characters")
    return text


def preface_blocks(document: Document, text: str, size: float, width: float) -> Iterator[Block]:
    """Yield the lines of the preface. An empty line ends a paragraph, and a form feed ends a page."""
    for page in text.split("\f"):
        blocks: list[Block] = []
        for is_filled, lines in groupby(map(one_line, page.splitlines()), bool):
            if is_filled:
                blocks += [
                    each for line in _unwrapped(list(lines)) for each in paragraph(document, line, size, width, gap=0)
                ]
                blocks[-1] = blocks[-1]._replace(gap=size)
        yield from blocks[:-1] + [last._replace(gap=math.inf) for last in blocks[-1:]]


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of a hard-wrapped paragraph, recognised by a sentence that runs on past a long line."""
    if not any(len(one) >= _LONG_LINE and one[-1] != "." and other[0].islower() for one, other in pairwise(lines)):
        return lines
    return "".join(line + (" " if len(line) >= _LONG_LINE else "\n") for line in lines).splitlines()
