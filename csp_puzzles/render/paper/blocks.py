"""Pagination. Content is a list of blocks, so pages can be counted before any is drawn."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from csp_puzzles.render.paper.document import Document
from csp_puzzles.render.paper.fonts import REGULAR
from csp_puzzles.render.paper.sizes import Box

_LEADING = 1.35
_LONGEST_LINE = 56
"""The greatest length of a line of text, as a multiple of the font size."""


class Block(NamedTuple):
    """A horizontal strip of a page. `draw` is given the space that is left, and the `gap` below need not fit."""

    height: float
    draw: Callable[[Box], object]
    gap: float = 0


def paginate(blocks: Iterable[Block], height: float) -> list[list[Block]]:
    """Return the blocks of each page, filling one page before the next."""
    pages: list[list[Block]] = []
    used = 0.0
    for block in blocks:
        if not pages or used + block.height > height + 0.01:
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += block.height + block.gap
    return pages


def draw_blocks(blocks: Iterable[Block], box: Box) -> Box:
    """Draw the blocks down the box, and return the room that is left below them."""
    for block in blocks:
        block.draw(box)
        box = box.below(block.height + block.gap)
    return box


def paragraph(document: Document, text: str, size: float, width: float, gap: float, indent: float = 0) -> list[Block]:
    def write(line: str, box: Box) -> None:
        document.write(line, REGULAR, size, box.left + indent, box.top - size)

    lines = document.wrapped(text, REGULAR, size, min(width - indent, _LONGEST_LINE * size))
    return [
        Block(_LEADING * size, partial(write, line), gap if place == len(lines) else 0)
        for place, line in enumerate(lines, 1)
    ]
