from dataclasses import replace
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

from csp_puzzles import Answer, dumps, generate
from csp_puzzles.render.drawing import draw
from tests.support import AMBIGUOUS, KUROMASU, USOWAN, USOWAN_ANSWER, cli, typed

MARKUP = "</script><b>& (\\"


def printed(path, puzzles, *options):
    return cli("print", "-", "-o", path, *options, input="\n".join(map(dumps, puzzles)))


def texts(path):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def dark_cells(image, box, puzzle):
    """Looks near a corner of each cell, clear of lines, numbers and strikes."""
    left, top, right, bottom = box
    cell = (right - left) / puzzle.width
    assert cell == pytest.approx((bottom - top) / puzzle.height, rel=0.03)
    return tuple(
        "".join(
            "#" if image.getpixel((left + (c + 0.2) * cell, top + (r + 0.2) * cell)) < 100 else "."
            for c in range(puzzle.width)
        )
        for r in range(puzzle.height)
    )


def ink(image):
    return image.point(lambda level: 255 * (level < 100)).getbbox()


@pytest.mark.parametrize(
    ("options", "pages"),
    [([], 4), (["--per-page", 1], 14), (["--per-page", 2], 8), (["--per-page", 6, "--no-answers"], 2)],
)
def test_pages(tmp_path, options, pages):
    puzzles = [generate("usowan", 6, code=f"club-{n}", engine="sat") for n in range(7)]
    assert printed(tmp_path / "b.pdf", puzzles, *options).exit_code == 0
    found = texts(tmp_path / "b.pdf")
    assert len(found) == pages
    assert ["Shade some cells" in each for each in found] == [True] + [False] * (pages - 1)
    assert ["Answers" in each for each in found].count(True) == (0 if "--no-answers" in options else pages // 2)
    assert all(words in found[-1] for words in ("7. Usowan 6×6", "minimal · code club-6", f"\n{pages}\r"))


def test_the_answer_page_shows_the_proved_answer_not_the_stored_one(tmp_path):
    printed(tmp_path / "b.pdf", [replace(USOWAN, answer=Answer(("..#", "...", "#..")))], "--paper", "letter")
    page = pypdfium2.PdfDocument(tmp_path / "b.pdf")[1]
    assert page.get_size() == (612, 792)
    image = page.render(scale=2, grayscale=True).to_pil().crop((0, 212, 1224, 1400))
    assert dark_cells(image, ink(image), USOWAN) == USOWAN_ANSWER.rows


def test_titles_print_as_text_in_embedded_fonts(tmp_path):
    title = f"Café Ελληνικά Кириллица {MARKUP}"
    printed(tmp_path / "b.pdf", [replace(KUROMASU, id=MARKUP)], "--title", title)
    assert title in texts(tmp_path / "b.pdf")[0]
    assert texts(tmp_path / "b.pdf")[0].count(MARKUP) == 2
    data = (tmp_path / "b.pdf").read_bytes()
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") > 0


def test_a_character_that_the_font_lacks_is_refused_by_name(tmp_path):
    for puzzle, title in (USOWAN, "黒どこ"), (replace(USOWAN, id="黒"), ""):
        result = printed(tmp_path / "b.pdf", [puzzle], "--title", title)
        assert (result.exit_code, "U+9ED2" in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_large_board_gets_a_turned_page_of_its_own(tmp_path):
    large = generate("kuromasu", "45x31", code="large", engine="sat")
    printed(tmp_path / "b.pdf", [USOWAN, large, USOWAN], "--per-page", 6, "--no-answers", "--engine", "sat")
    assert [page.get_width() > page.get_height() for page in pypdfium2.PdfDocument(tmp_path / "b.pdf")] == [
        False,
        True,
        False,
    ]


def test_a_puzzle_that_is_not_unique_is_left_out(tmp_path):
    result = printed(tmp_path / "b.pdf", [replace(AMBIGUOUS, id="club-7"), KUROMASU])
    assert (result.exit_code, "club-7" in result.stderr, "diagnose" in result.stderr) == (1, True, True)
    assert "Usowan" not in "".join(texts(tmp_path / "b.pdf"))


@pytest.mark.parametrize(("options", "rows"), [([], ("...",) * 3), (["--answer"], USOWAN_ANSWER.rows)])
def test_png(tmp_path, options, rows):
    printed(tmp_path / "b.png", [USOWAN], *options)
    with Image.open(tmp_path / "b.png") as image:
        assert dark_cells(image, ink(image), USOWAN) == rows


def test_svg_and_notebooks(tmp_path):
    puzzle = replace(USOWAN, id=MARKUP)
    printed(tmp_path / "b.svg", [puzzle])
    assert (tmp_path / "b.svg").read_text() == puzzle._repr_svg_()
    assert list(ElementTree.fromstring(puzzle._repr_svg_()).itertext()) == [MARKUP, *"10110"]
    assert (
        printed(tmp_path / "b.svg", [USOWAN, USOWAN]).exit_code == printed(tmp_path / "b.doc", [USOWAN]).exit_code == 2
    )


def test_false_numbers_are_struck_and_long_ones_fit():
    assert [(int(y), int(x)) for x, y, *_ in draw(USOWAN, USOWAN_ANSWER).strokes[-1].lines] == [(0, 1), (1, 0)]
    short, long = draw(typed("kuromasu/9 199")).labels
    assert long.size < short.size
