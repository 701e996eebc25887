"""The layout of handouts and books, measured on the PDF. The boards need not be unique here, so none is proved."""

from itertools import combinations

import pypdfium2
import pytest

from csp_puzzles.core.puzzle import blank
from csp_puzzles.render.edition import Edition
from csp_puzzles.render.publishing import Press
from tests.render.paper_marks import frames


def edition(genre, width, height=None, number=12):
    height = height or width
    rooms = [2 * cell // (width * height) for cell in range(width * height)]
    puzzle = blank(genre, width, height, rooms if genre in ("usowan", "heyawake") else None)
    return Edition(puzzle.with_clues({0: number}).with_shading({width * height - 1}), level=2)


def pressed(editions, **settings):
    return pypdfium2.PdfDocument(Press(**settings).pdf(editions))


@pytest.mark.parametrize("book", [False, True])
@pytest.mark.parametrize("per_page", [None, 1, 2, 4, 6])
@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_boards_of_one_size_are_printed_at_one_size(paper, per_page, book):
    genres = ["kuromasu"] * 5 + ["hitori"] * 3 + ["kuromasu"]
    editions = [*[edition(genre, 9, 8) for genre in genres], edition("kuromasu", 12, 20), edition("hitori", 9, 8)]
    widths = []
    for page in pressed(editions, paper=paper, per_page=per_page, book=book, answers=not book):
        boxes = frames(page)
        widths += [
            round(right - left, 1) for left, low, right, high in boxes if 1.08 < (right - left) / (high - low) < 1.15
        ]
        for one, other in combinations(boxes, 2):
            assert max(one[0], other[0]) > min(one[2], other[2]) or max(one[1], other[1]) > min(one[3], other[3])
    assert (len(widths), len(set(widths))) == (10 if book else 20, 1)


def test_long_rules_take_rows_from_the_first_page_and_do_not_shrink_the_boards():
    mixed = [edition(genre, 10) for genre in ("kuromasu", "usowan", "heyawake", "hitori")]
    plain, crowded = (pressed(each, per_page=2, answers=False) for each in (mixed[:1] * 4, mixed))
    assert [[len(frames(page)) for page in each] for each in (plain, crowded)] == [[2, 2], [1, 2, 1]]
