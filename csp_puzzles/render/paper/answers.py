"""Layout of the small answers at the back of a book, in centred rows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.render.paper.blocks import Block
from csp_puzzles.render.paper.document import RIGHT, Document, least_cell
from csp_puzzles.render.paper.fonts import BOLD, REGULAR
from csp_puzzles.render.paper.pages import Numbered
from csp_puzzles.render.paper.sizes import MM, SMALLEST_TEXT, Box, Size

_CELL, _CAPTION, _GAP, _NARROWEST = 3.6 * MM, 13, 5 * MM, 24 * MM


def answer_rows(
    document: Document, puzzles: Sequence[Numbered], area: Size, page_of: Mapping[int | str, int]
) -> Iterator[Block]:
    def draw(row: Sequence[Numbered], box: Box) -> None:
        left = box.left + (box.width + _GAP - sum(_width(each.puzzle, area) + _GAP for _, each in row)) / 2
        for number, edition in row:
            puzzle, cell, width = edition.puzzle, _cell(edition.puzzle, area), _width(edition.puzzle, area)
            document.write(str(number), BOLD, 9, left, box.top - 8)
            document.write(f"page {page_of[number]}", REGULAR, SMALLEST_TEXT, left + width, box.top - 8, align=RIGHT)
            shown = puzzle if cell >= least_cell(puzzle) else puzzle.with_clues({})
            document.board(shown, left + (width - cell * puzzle.width) / 2, box.top - _CAPTION, cell, path=edition.path)
            document.link(page_of[number], Box(left, box.top, width, _CAPTION))
            left += width + _GAP

    for row in _rows(puzzles, area):
        height = max(_cell(each.puzzle, area) * each.puzzle.height for _, each in row)
        yield Block(_CAPTION + height, partial(draw, row), _GAP)


def _rows(puzzles: Sequence[Numbered], area: Size) -> Iterator[list[Numbered]]:
    row, used = list[Numbered](), 0.0
    for each in puzzles:
        width = _width(each[1].puzzle, area)
        if row and used + width > area[0] + 0.01:
            yield row
            row, used = [], 0
        row.append(each)
        used += width + _GAP
    yield row


def _cell(puzzle: Puzzle, area: Size) -> float:
    return min(_CELL, area[0] / puzzle.width, (area[1] - _CAPTION) / puzzle.height)


def _width(puzzle: Puzzle, area: Size) -> float:
    return max(_NARROWEST, _cell(puzzle, area) * puzzle.width)
