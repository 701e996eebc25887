"""The layout of handouts and books, measured on the PDF. The boards need not be unique or proved."""

from dataclasses import replace
from itertools import combinations, groupby

import pypdfium2
import pytest
from PIL import ImageDraw, ImageFilter

from csp_puzzles import InputError
from csp_puzzles.core.puzzle import blank
from csp_puzzles.render.edition import Edition
from csp_puzzles.render.paper.document import Document, least_cell
from csp_puzzles.render.paper.pdf import PdfWriter
from tests.render.pdf_contents import frames, lines, margins, text_sizes


def edition(genre, width, height=None, number=12):
    height = height or width
    rooms = [2 * cell // (width * height) for cell in range(width * height)]
    puzzle = blank(genre, width, height, rooms if genre in ("usowan", "heyawake") else None)
    return Edition(puzzle.with_clues({0: number}).with_shading({width * height - 1}), level=2)


def written(editions, **settings):
    return pypdfium2.PdfDocument(PdfWriter(**settings).pdf(editions))


@pytest.mark.parametrize("book", [False, True])
@pytest.mark.parametrize("per_page", [None, 1, 2, 4, 6])
@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_boards_of_one_size_are_printed_at_one_size(paper, per_page, book):
    genres = ["kuromasu"] * 5 + ["hitori"] * 3 + ["kuromasu"]
    editions = [*[edition(genre, 9, 8) for genre in genres], edition("kuromasu", 12, 20), edition("hitori", 9, 8)]
    widths = []
    for page in written(editions, paper=paper, per_page=per_page, book=book, answers=not book):
        boxes = frames(page)
        widths += [right - left for left, low, right, high in boxes if 1.08 < (right - left) / (high - low) < 1.15]
        for one, other in combinations(boxes, 2):
            assert max(one[0], other[0]) > min(one[2], other[2]) or max(one[1], other[1]) > min(one[3], other[3])
    assert widths == pytest.approx(widths[:1] * (10 if book else 20), abs=0.1)


def test_long_rules_take_rows_from_the_first_page_and_do_not_shrink_the_boards():
    mixed = [edition(genre, 10) for genre in ("kuromasu", "usowan", "heyawake", "hitori")]
    plain, crowded = (written(each, per_page=2, answers=False) for each in (mixed[:1] * 4, mixed))
    assert [[len(frames(page)) for page in each] for each in (plain, crowded)] == [[2, 2], [1, 2, 1]]


def assert_within_limits(document):
    assert len(document) % 2 == 0
    assert len({page.get_size() for page in document}) == 1
    for page in document:
        assert all(width >= 0.75 for width, _ in lines(page))
        assert all(size >= 7 for size in text_sizes(page))
        assert min(margins(page) or [36]) >= 36


@pytest.mark.parametrize(
    ("paper", "per_page", "largest"),
    [
        ("100x100mm", 6, (21, 14)),
        ("300x100mm", 4, (82, 14)),
        ("a5", None, (36, 48)),
        ("6x9in", 6, (54, 34)),
        ("a4", 1, (55, 75)),
        ("400x400mm", 2, (100, 100)),
    ],
)
@pytest.mark.slow
def test_a_book_keeps_a_printers_limits(paper, per_page, largest):
    wordy = {"author": "Å" * 90, "title": "jump " * 60, "code": "q" * 70}
    editions = [edition("usowan", 1, 2, 1), edition("hitori", 4), edition("heyawake", 10), edition("usowan", 14, 9, 1)]
    editions += [edition("kuromasu", *largest), edition("kuromasu", 9, number=101)]
    editions += [Edition(replace(edition("kuromasu", 7).puzzle, extra=wordy), fault="Draft")]
    words = {"title": "Ångström " * 150, "author": "Jürgen Quigley " * 9, "preface": "jÅ" * 300 + " Åj" * 300}
    assert_within_limits(written(editions, book=True, paper=paper, per_page=per_page, **words))


def test_an_answer_drops_numbers_that_would_be_too_small_and_a_puzzle_never_does():
    def count(number):
        document = written([edition("kuromasu", 12, number=number)], book=True)
        return sum(page.get_textpage().get_text_bounded().count(str(number)) for page in document)

    assert (count(77), count(777)) == (2, 1)
    with pytest.raises(InputError, match=r"Kuromasu 60×60 is too large.*larger paper="):
        written([edition("kuromasu", 60)], book=True)


@pytest.mark.parametrize(("count", "inches"), [(144, 0.625), (146, 0.75), (296, 0.875)])
def test_the_gutter_grows_with_the_book(count, inches):
    document = written([edition("hitori", 7)] * count, book=True, paper="100x200mm", per_page=1, answers=False)
    assert len(document) == count + 6
    assert (margins(document[6])[0], margins(document[7])[2]) == pytest.approx((72 * inches,) * 2, abs=3)


@pytest.mark.parametrize("per_page", [4, 6])
@pytest.mark.parametrize("size", [(4, 4), (7, 7), (8, 6)])
def test_every_row_of_puzzles_or_answers_is_centred(per_page, size):
    document = written([edition("hitori", *size)] * 13, book=True, paper="6x9in", per_page=per_page)
    middles = []
    for index in range(5, len(document)):  # after the rules
        middle = 216 + (2.5 if index % 2 == 0 else -2.5)  # the gutter is 5 points wider than the outer margin
        for _, row in groupby(frames(document[index]), lambda box: round(box[3])):
            boxes = list(row)
            middles.append((boxes[0][0] + boxes[-1][2]) / 2 - middle)
    assert len(middles) > 9
    assert middles == pytest.approx([0] * len(middles), abs=0.1)


@pytest.mark.parametrize("clue", [number + arrow for number in ("8", "28") for arrow in "←→↑↓"])
def test_an_arrow_touches_neither_its_number_nor_the_frame(clue):
    puzzle = blank("yajisan-kazusan", 1, 1).with_clues({0: clue})
    for cell in least_cell(puzzle), 20, 45:
        document = Document((cell + 8, cell + 8))
        document.board(puzzle, 4, cell + 4, cell)
        picture = pypdfium2.PdfDocument(document.finish())[0].render(scale=160 / cell, grayscale=True).to_pil()
        # Ink that is thickened a little must still fall into the frame, the arrow and each digit.
        ink = picture.point(lambda level: 255 * (level < 128)).filter(ImageFilter.MaxFilter(3))
        pieces = 0
        while (place := ink.tobytes().find(255)) >= 0:
            ImageDraw.floodfill(ink, divmod(place, ink.width)[::-1], 0)
            pieces += 1
        assert pieces == 1 + len(clue)


@pytest.mark.parametrize(("paper", "most"), [("6x9in", 828), ("8.25x6in", 800), ("a4", 780), ("letter", 590)])
def test_a_book_with_more_pages_than_amazon_binds_is_told_so(paper, most, monkeypatch):
    def notes(pages, for_printer=True):
        monkeypatch.setattr(Document, "page_count", pages)
        writer = PdfWriter(paper=paper, book=True, for_printer=for_printer)
        writer.pdf([edition("hitori", 4)])
        return "".join(writer.notes)

    assert notes(most) == notes(most + 2, for_printer=False) == ""
    assert f"has {most + 2} pages, and Amazon prints 24 to {most} of this size: split it" in notes(most + 2)
