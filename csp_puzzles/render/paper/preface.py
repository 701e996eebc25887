"""The user's own text, for the pages after a book's title."""

import math
import os
from collections.abc import Iterator
from itertools import groupby, pairwise

from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.formats.sources import read_text
from csp_puzzles.render.paper.blocks import Block, paragraph
from csp_puzzles.render.paper.document import Document

_LONGEST = 100_000
_LONG_LINE = 50


def preface_text(source: str | os.PathLike[str]) -> str:
    """A string is the text itself."""
    try:
        text = source if isinstance(source, str) else read_text(source)
    except InputError as error:
        raise error.at(source=one_line(source)) from None
    if len(text) > _LONGEST:
        raise InputError(f"the preface is past the limit of {_LONGEST:,} characters")
    return text


def preface_blocks(document: Document, text: str, size: float, width: float) -> Iterator[Block]:
    """An empty line parts paragraphs, and a form feed pages."""
    for page in text.split("\f"):
        blocks: list[Block] = []
        for is_filled, lines in groupby(map(one_line, page.splitlines()), bool):
            if is_filled:
                blocks += [
                    each for line in _unwrapped(list(lines)) for each in paragraph(document, line, size, width, 0)
                ]
                blocks[-1] = blocks[-1]._replace(gap=size)
        yield from blocks[:-1] + [last._replace(gap=math.inf) for last in blocks[-1:]]


def _unwrapped(lines: list[str]) -> list[str]:
    """Where a sentence runs on past a long line, an editor broke this paragraph's long lines, and not its writer."""
    if not any(len(one) >= _LONG_LINE and one[-1] != "." and other[0].islower() for one, other in pairwise(lines)):
        return lines
    return "".join(line + (" " if len(line) >= _LONG_LINE else "\n") for line in lines).splitlines()
