"""Tests of `print` and the functions behind it, by reading their PDFs and pictures back."""

import io
import re
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import fontpkg_fira_sans
import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfbase.ttfonts import TTFontFile

from csp_puzzles import Answer, dumps, generate, generate_many, grade, to_pdf, to_png, to_svg
from csp_puzzles.render.drawing import draw
from csp_puzzles.render.paper.fonts import Fonts
from tests.support import AMBIGUOUS, KUROMASU, USOWAN, USOWAN_ANSWER, cli, typed

MARKUP = "</script><b>& (\\"


def printed(path, puzzles, *options):
    return cli("print", "-", "-o", path, *options, input="\n".join(map(dumps, puzzles)))


def texts(path):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def dark_cells(image, box, puzzle):
    """Return the rows of a picture's shading. Each cell is read near a corner, clear of lines, numbers and strikes."""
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
    assert all(words in found[-1] for words in ("7. Usowan 6×6", "code club-6", f"\n{pages}\r"))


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


def test_japanese_names_are_printed(tmp_path):
    puzzle = replace(USOWAN, id="黒どこ", extra={"author": "山田 はなこ"})
    assert printed(tmp_path / "b.pdf", [puzzle], "--title", "ウソワン").exit_code == 0
    assert all(words in texts(tmp_path / "b.pdf")[0] for words in ("黒どこ", "山田 はなこ", "ウソワン"))


def test_a_character_that_no_font_has_is_named(tmp_path):
    result = printed(tmp_path / "b.pdf", [USOWAN], "--title", "ปริศนา")
    assert result.exit_code == 2
    assert "U+0E1B" in result.stderr
    assert list(tmp_path.iterdir()) == []
    result = printed(tmp_path / "b.pdf", [replace(USOWAN, id="aปb")])
    assert result.exit_code == 0
    assert "U+0E1B" in result.stderr
    assert "a?b" in texts(tmp_path / "b.pdf")[0]


@pytest.fixture
def font_with_every_script(monkeypatch):
    """Make a font that claims to have these letters, since no font in our dependencies has them."""
    path = fontpkg_fira_sans.ROOT / "files" / "FiraSans-Bold.ttf"
    (font,) = Fonts(path)._own
    monkeypatch.setattr(font.face, "charToGlyph", dict.fromkeys(range(0x2000), 1))
    return path


@pytest.mark.parametrize(("text", "name"), [("חידות", "HEBREW"), ("ألغاز", "ARABIC"), ("पहेली", "DEVANAGARI")])
def test_a_script_that_would_be_set_wrongly_is_refused_by_name(tmp_path, font_with_every_script, text, name):
    captioned = [replace(USOWAN, id=text), *[replace(USOWAN, extra={key: text}) for key in ("title", "author")]]
    for puzzle, *options in [(USOWAN, "--title", text), (USOWAN, "--author", text), *zip(captioned)]:
        result = printed(tmp_path / "b.pdf", [puzzle], "--font", font_with_every_script, "--engine", "sat", *options)
        assert result.exit_code == 2
        assert name in result.stderr
        assert list(tmp_path.iterdir()) == []
    with pytest.warns(UserWarning, match=f"{name}.*in any font"):
        assert "?????" in texts(to_pdf(captioned[:1], engine="sat"))[0]


def test_a_font_must_be_truetype(tmp_path):
    (tmp_path / "bad.ttf").write_text("no font")
    fonts = tmp_path / "bad.ttf", fontpkg_fira_sans.ROOT / "files" / "FiraSans-Bold.ttf"
    assert [printed(tmp_path / "b.pdf", [USOWAN], "--font", font).exit_code for font in fonts] == [2, 0]


@pytest.mark.parametrize(
    ("paper", "size"), [("6x9in", (432, 648)), ("A5", (419.5, 595.3)), ("176 x 250 mm", (498.9, 708.7))]
)
def test_paper(paper, size):
    assert pypdfium2.PdfDocument(to_pdf([USOWAN], paper=paper))[0].get_size() == pytest.approx(size, abs=0.1)


@pytest.mark.parametrize("paper", ["a9", "6x9", "1x1in"])
def test_paper_that_is_refused(tmp_path, paper):
    result = printed(tmp_path / "b.pdf", [USOWAN], "--paper", paper)
    assert result.exit_code == 2
    assert paper in result.stderr


def test_the_caption_has_the_measured_level_not_the_records(tmp_path):
    puzzle = generate("kuromasu", 7, level=1, code="easy")
    printed(tmp_path / "b.pdf", [replace(puzzle, extra={"level": 5, "difficulty": "hard", "author": "A. Setter"})])
    text = texts(tmp_path / "b.pdf")[0]
    assert "level 1" in text
    assert "hard" not in text
    assert "by A. Setter" in text


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    usowan, hitori = (list(generate_many(g, 6, 7, level="2-4", code=g, engine="sat")) for g in ("usowan", "hitori"))
    mirrored = replace(hitori[0].bare(), grid=[row[::-1] for row in hitori[0].grid], id="twin")
    path, puzzles = tmp_path_factory.mktemp("book") / "b.pdf", [*usowan[::-1], *hitori, mirrored]
    result = printed(path, puzzles, "--book", "--paper", "6x9in", "--title", "Winter", "--engine", "sat")
    assert result.exit_code == 0
    return pypdfium2.PdfDocument(path), texts(path), result.stderr


def test_a_books_parts_begin_on_the_right_hand_pages_that_its_contents_and_bookmarks_give(book):
    document, pages, _ = book
    assert "Winter" in pages[0]
    parts = {mark.get_title(): mark.get_dest().get_index() + 1 for mark in document.get_toc() if mark.level == 0}
    assert list(parts) == ["Contents", "Usowan", "Hitori", "Answers"]
    for name, number in parts.items():
        assert (number % 2, pages[number - 1].split()[0]) == (1, name)
        assert name == "Contents" or f"{name} {number}" in pages[2]
    assert all(words in pages[parts["Hitori"] - 1] for words in ("Shade some cells", "Example", "Its answer"))


def test_a_books_puzzles_rise_and_each_answer_points_to_its_page(book):
    text, pages = "".join(book[1]), book[1]
    assert re.findall(r"level (\d)", text) == list("223344") * 2
    pointers = re.findall(r"(\d+)\s+page (\d+)", text)
    assert [int(number) for number, _ in pointers] == list(range(1, 13))
    assert all(re.search(rf"\b{number}\. ", pages[int(page) - 1]) for number, page in pointers)


def test_a_books_wider_margin_is_at_the_spine(book):
    for page, is_right in (book[0][6], True), (book[0][5], False):
        left, _, right, _ = ink(image := page.render(grayscale=True).to_pil())
        assert (left > image.width - right) == is_right


def test_a_mirrored_puzzle_goes_into_a_book_once_and_is_named(book):
    assert "twin" in book[2]
    assert "twin" not in "".join(book[1])


def test_no_codes_leaves_out_the_small_print_alone(tmp_path):
    puzzle = replace(USOWAN, extra={"code": "secret", "author": "Ann"})
    printed(tmp_path / "b.pdf", [puzzle], "--no-codes")
    assert (tmp_path / "b.pdf").read_bytes() == to_pdf([puzzle], codes=False)
    for pdf, expected in (tmp_path / "b.pdf", [True, False, False]), (to_pdf([puzzle]), [True, True, True]):
        assert [words in "".join(texts(pdf)) for words in ("by Ann", "secret", "level")] == expected


@pytest.mark.parametrize(("options", "pages"), [(["--book"], 8), (["--no-answers"], 2)])
def test_a_printer_gets_even_pages_and_their_fonts_and_nothing_else(tmp_path, options, pages):
    result = printed(tmp_path / "b.pdf", [USOWAN], "--for-printer", "--title", "Ώρα", "--author", "Ann", *options)
    data = (tmp_path / "b.pdf").read_bytes()
    document = pypdfium2.PdfDocument(data)
    assert (result.exit_code, len(document), list(document.get_toc())) == (0, pages, [])
    assert document.get_metadata_dict(skip_empty=True) == {}
    assert not re.search(b"/Annots|/Metadata|/UseOutlines", data)
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") > 0
    assert ("8 pages" in result.stderr and "24" in result.stderr) == ("--book" in options)


def test_only_a_book_that_is_too_thin_for_a_printer_is_told_so(recwarn):
    puzzles = list(generate_many("kuromasu", 17, 5, code="thin", engine="sat"))
    book = partial(to_pdf, book=True, per_page=1, engine="sat")
    assert (len(texts(book(puzzles, for_printer=True))), len(texts(book(puzzles[:1])))) == (24, 8)
    assert not recwarn
    with pytest.warns(UserWarning, match="22 pages"):
        book(puzzles[:15], for_printer=True)


@pytest.mark.parametrize(("id", "title", "name"), [("黒", "", "U+9ED2"), ("a", "黒", "U+9ED2"), ("ป", "", "U+0E1B")])
def test_a_printer_gets_no_character_without_its_font(tmp_path, id, title, name):
    result = printed(tmp_path / "b.pdf", [replace(USOWAN, id=id)], "--for-printer", "--title", title)
    assert result.exit_code == 2
    assert name in result.stderr
    assert "--font" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_preface_follows_the_title_whole_and_the_contents_allow_for_it(tmp_path):
    notice = ["© 2026 Zoë Setter, of the Shade and Light Press, London", "ISBN 978-0-00-000000-2", MARKUP]
    story = " ".join(f"word{n}" for n in range(700))
    text = "\n".join([*notice, "\f", *textwrap.wrap(story, 72), "", "x" * 200])
    (tmp_path / "p.txt").write_text(text, "cp1252", newline="\r\n")
    printed(tmp_path / "b.pdf", [USOWAN], "--book", "--paper", "a5", "--preface", tmp_path / "p.txt")
    assert (tmp_path / "b.pdf").read_bytes() == to_pdf([USOWAN], book=True, paper="a5", preface=text)
    pages = texts(tmp_path / "b.pdf")
    contents = next(place for place, page in enumerate(pages) if page.startswith("Contents"))
    assert pages[1].splitlines() == notice
    assert contents % 2 == 0
    assert contents > 3
    assert "".join("".join(pages[2:contents]).split()) == story.replace(" ", "") + "x" * 200
    assert min(map(len, pages[2].splitlines())) > 40  # the editor's line ends leave no short lines
    assert f"Usowan {contents + 3}" in pages[contents]


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (b"Hello", [], "--book"),
        (None, ["--book"], "p.txt: cannot be read"),
        (b"PK\3\4\0\0\xff\0\0", ["--book"], "binary"),
        (b"word " * 20_001, ["--book"], "100,000"),
        ("ספר חידות".encode(), ["--book"], "HEBREW"),
    ],
    ids=range(5),
)
def test_a_preface_that_is_refused(tmp_path, data, options, words):
    if data:
        (tmp_path / "p.txt").write_bytes(data)
    result = printed(tmp_path / "b.pdf", [USOWAN], "--preface", tmp_path / "p.txt", *options)
    assert result.exit_code == 2
    assert words in result.stderr
    assert not (tmp_path / "b.pdf").exists()


def test_a_draft_is_drawn_when_asked_for_and_labelled(tmp_path):
    assert printed(tmp_path / "b.pdf", [AMBIGUOUS], "--draft").exit_code == 0
    assert ["not unique" in each for each in texts(tmp_path / "b.pdf")] == [True]
    assert printed(tmp_path / "b.svg", [AMBIGUOUS], "--draft").exit_code == 0
    assert "not unique" in (tmp_path / "b.svg").read_text()


def test_a_picture_for_each_puzzle(tmp_path):
    assert printed(tmp_path / "p-{n}.svg", [USOWAN, KUROMASU]).exit_code == 0
    assert [(tmp_path / f"p-{n}.svg").read_text() for n in (1, 2)] == [USOWAN._repr_svg_(), KUROMASU._repr_svg_()]


def test_a_shaded_number_is_drawn_light():
    assert [label.grey for label in draw(typed("hitori/1 1").with_shading({0})).labels] == [1, 0]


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
    assert result.exit_code == 1
    assert "club-7" in result.stderr
    assert "diagnose" in result.stderr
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


def test_an_svg_shows_its_title_above_the_board(tmp_path):
    title = f"חידה {MARKUP} for a long and rainy afternoon"
    printed(tmp_path / "b.svg", [KUROMASU], "--title", title)
    assert (tmp_path / "b.svg").read_text("utf-8") == to_svg(KUROMASU, title=title)
    root = ElementTree.parse(tmp_path / "b.svg").getroot()
    top = float(root.get("viewBox").split()[1])
    lines = [
        each.text
        for each in root.iterfind(".//{*}text")
        if top + float(each.get("font-size")) < float(each.get("y")) < 0
    ]
    assert " ".join(lines) == title
    assert len(lines) > 1


def test_a_png_shows_its_title_above_the_board_or_refuses_it(tmp_path):
    printed(tmp_path / "b.png", [USOWAN], "--title", "For you")
    data = (tmp_path / "b.png").read_bytes()
    assert data == to_png(USOWAN, title="For you")
    titled, plain = (Image.open(io.BytesIO(each)) for each in (data, to_png(USOWAN)))
    left, top, right, _ = ink(titled.crop((0, 0, titled.width, titled.height - plain.height + 5)))
    assert top > 0
    assert right - left > 50
    for title, name in ("ウソワン", "KATAKANA"), ("חידה", "HEBREW"):
        result = printed(tmp_path / "c.png", [USOWAN], "--title", title)
        assert result.exit_code == 2
        assert name in result.stderr
        assert not (tmp_path / "c.png").exists()


def test_false_numbers_are_struck_and_long_ones_fit():
    assert [(int(y), int(x)) for x, y, *_ in draw(replace(USOWAN, answer=USOWAN_ANSWER)).strokes[-1].lines] == [
        (0, 1),
        (1, 0),
    ]
    short, long = draw(typed("kuromasu/  9 199")).labels
    assert long.size < short.size


def test_several_threads_get_the_bytes_that_one_gets(monkeypatch):
    jobs = [partial(to_pdf, [USOWAN], engine="sat"), partial(to_png, USOWAN, engine="sat")]
    alone, seek = [job() for job in jobs], TTFontFile.seek
    # Each thread gives way just after it has moved the shared font's read position.
    monkeypatch.setattr(TTFontFile, "seek", lambda font, place: (seek(font, place), time.sleep(0)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: job(), jobs * 2)) == alone * 2


def test_the_path_tints_cells_in_the_order_of_the_steps_and_marks_the_trials(tmp_path):
    puzzle = generate("kuromasu", 7, level=4, code="path", engine="sat")
    steps, picture = grade(puzzle).steps, Image.open(io.BytesIO(to_png(puzzle, path=True))).convert("RGB")

    def red_at(cell, down, across):
        return picture.getpixel((15 + 60 * cell[1] + across, 15 + 60 * cell[0] + down))[0]

    fading = [red_at(step.cell, 45, 30) for step in steps if not step.shaded]
    assert fading == sorted(set(fading), reverse=True)
    assert [red_at(step.cell, 12, 12) == 217 for step in steps if step.level > 2] == [True] * grade(puzzle).counts[
        "lookahead"
    ]
    assert to_svg(puzzle, path=True).count("#d91a1a") == grade(puzzle).counts["lookahead"]
    for options in (), ("--book",):
        printed(tmp_path / "a.pdf", [puzzle], "--path", *options)
        assert ["red corner" in page for page in texts(tmp_path / "a.pdf") if page][-2:] == [False, True]
    assert "--no-answers" in printed(tmp_path / "b.pdf", [puzzle], "--path", "--no-answers").stderr


def test_a_book_orders_one_level_by_the_trials_that_are_not_patterns(tmp_path):
    puzzles = list(generate_many("kuromasu", 6, 7, level=3, code="order", engine="sat"))
    trials = {each.id: grade(each).techniques.get("trial", 0) for each in puzzles}
    printed(tmp_path / "a.pdf", puzzles, "--book")
    assert (
        list(trials) != re.findall(r"code (\S+)", "".join(texts(tmp_path / "a.pdf"))) == sorted(trials, key=trials.get)
    )
