"""Tests of the play page's controls, layout and stored progress, in a real browser."""

import json
import re
from dataclasses import replace

import pypdfium2
import pytest
from playwright.sync_api import expect

from csp_puzzles import dumps, to_html, to_pdf
from csp_puzzles.genres.catalogue import genre_named
from csp_puzzles.render.edition import example_of
from csp_puzzles.render.play.page import printed_data, progress_key
from tests.render.tabs import (
    DESK,
    PHONE,
    ZOOMED,
    board,
    box,
    click,
    drag,
    in_view,
    made,
    marked,
    middle,
    playable,
    press,
    read,
    status,
)
from tests.support import FAMILY, HEYAWAKE, HITORI, KUROMASU, ROOT, USOWAN, cli

MARKUP = "</script><b>& <!--<script> $title"
RELEASED_KEYS = {
    "kuromasu": "7ca5db10244f2e2e7f306508",
    "usowan": "9d04cfa54523bbaf569f9c67",
    "heyawake": "14647cb64b46544cde6534c1",
    "hitori": "2866a516a4697368b88ee4dc",
    "yajisan-kazusan": "9425913f0cddbdb85a615cf0",
    "kurochute": "de7194649ed6fdd68237e0ce",
    "ayeheya": "5d45408407836346329e0fb6",
    "context": "e14aa1e9dd88a4d0c065b448",
    "smullyan": "43ef3e2eb5e16e4124311e82",
}


def test_each_genre_says_what_a_board_that_is_one_cell_short_lacks_and_is_solved_by_taps(tabs):
    page = tabs.open(*(puzzles := [example_of(genre_named(genre)) for genre in FAMILY]))
    for puzzle in puzzles:
        *others, last = sorted(puzzle.shading)
        assert read(page, "html", "it.scrollWidth") == 375
        assert puzzle.traits.title in read(page, "#heading", "it.textContent")
        click(page, *others)
        assert (status(page).count("Not solved yet, as things stand: "), marked(page, "broken")) == (1, [])
        tabs.tap(last)
        assert status(page) == "Solved!"
        click(page, "#next")


def test_taps_go_round_and_numbers_are_never_shaded(tabs):
    page = tabs.open(USOWAN)
    for index, states in (0, ["shaded", "unshaded", "empty"]), (2, ["true", "false", "number 0"]):
        for state in states:
            tabs.tap(index)
            assert state in read(page, index, "it.ariaLabel").split(", ")
    assert marked(page) == []


def test_undo_redo_and_restart(tabs):
    page = tabs.open(USOWAN)
    tabs.tap(0, 6)
    for button, shaded in ("#undo", [0]), ("#redo", [0, 6]), ("#restart", []):
        click(page, button)
        assert marked(page) == shaded
    page.reload()
    assert marked(page) == []
    assert "Undo brings your game back" in status(page)
    click(page, "#undo")
    assert marked(page) == [0, 6]


def test_the_two_taps_of_a_dot_or_a_strike_are_undone_as_one(tabs):
    page = tabs.open(USOWAN)
    for moves, expected in (
        ([0, 6, 6, 3, 3, "#undo", "#undo"], [[0], [], [], []]),
        (["#redo", "#redo"], [[0], [6], [], [3]]),
        ([0, "#undo"], [[0], [6], [], [3]]),  # it was shaded in a move of its own
        ([5, 5, 5, "#undo"], [[0], [5, 6], [], [3]]),
    ):
        click(page, *moves)
        assert [marked(page, name) for name in ("shaded", "unshaded", "true", "false")] == expected


def test_a_stray_tap_leaves_a_solved_board_solved(tabs):
    page = tabs.open(USOWAN, KUROMASU)
    click(page, 0, 4, 4, 6)
    page.reload()
    click(page, 0)
    assert (marked(page), status(page), read(page, "option")[-1]) == ([0, 4], "Solved!", "✓")
    click(page, "#restart", 6)
    assert (marked(page), read(page, "option")[-1]) == ([6], "★")


def test_no_play_after_a_restart_loses_a_game(tabs):
    page = tabs.open(KUROMASU)
    click(page, 2, 10, "#restart", 17, "#restart", 3)
    page.reload()
    assert "Undo brings back" in status(page)
    for shaded in [17], [2, 10]:
        click(page, "#undo")
        assert marked(page) == shaded
    page.reload()  # nor are the later games lost for having gone back
    for words, shaded in ("A game with 1 mark", [17]), ("A game with 2 marks", [2, 10]):
        click(page, "#other-games")
        assert read(page, "#games button") == words
        click(page, "#games button")
        assert marked(page) == shaded
    click(page, "#other-games", "#games :last-child")
    assert marked(page) == [3]


@pytest.mark.slow
def test_a_discarded_game_is_not_offered_by_undo_and_the_way_back_stays(tabs):
    page = tabs.open(KUROMASU)
    click(page, 2, 10, "#restart", 17)
    page.reload()
    click(page, "#undo")
    assert marked(page) == [2, 10]
    assert "kept under “Other games”" in status(page)
    page.reload()
    click(page, "#undo")
    assert marked(page) == [2, 10]
    assert "Undo" not in status(page)
    page.evaluate("scrollTo(0, 200)")
    tabs.tap("#other-games", "#games button")
    assert (marked(page), page.locator("dialog:visible").count()) == ([17], 0)
    click(page, 3, "#other-games", "#games button")
    assert marked(page) == [2, 10]


@pytest.mark.parametrize("size", [PHONE, DESK, ZOOMED], ids=str)
def test_hint_undo_and_restart_move_neither_the_page_nor_any_button(tabs, size):
    page = tabs.open(made("kuromasu", 14, 1), size=size)
    click(page, *["#hint"] * 4)
    page.evaluate("scrollTo(0, 200)")
    places = (
        "[scrollY, ...[...it.querySelectorAll('button, input')].map(each => each.getBoundingClientRect().toJSON())]"
    )
    before = read(page, "main", places)
    assert before[0] == (200 if size == PHONE else 0)
    for button in "#undo", "#redo", "#hint", "#restart", "#undo", "#hint", "#hint":
        click(page, button)
        assert read(page, "main", places) == before


def test_two_tabs_keep_each_others_moves_and_their_own_place(tabs):
    first = tabs.open(USOWAN, KUROMASU)
    click(first, 6, "#next", 2)
    second = tabs.second_tab()
    expect(second.locator('[data-cell="2"].shaded')).to_have_count(1)
    click(second, 10, 17, "#previous")
    expect(first.locator(".shaded")).to_have_count(3)
    click(first, "#undo")
    first.reload()
    assert marked(first) == [10, 17]
    click(first, "#previous")
    assert marked(first) == [6]


def test_a_mouse_drags_and_its_right_button_dots(tabs):
    page = tabs.open(KUROMASU)
    page.evaluate("window.addEventListener('contextmenu', event => { window.menu = !event.defaultPrevented })")
    drag(page, 1, 4, "right")
    drag(page, 15, 18)
    assert (marked(page, "unshaded"), marked(page), page.evaluate("window.menu")) == ([1, 2, 3, 4], [15, 17], False)
    click(page, "#undo")
    drag(page, 2, 2, "right")
    assert (marked(page, "unshaded"), marked(page)) == ([1, 3, 4], [])


def test_a_drag_from_a_number_marks_cells_and_leaves_the_number(tabs):
    page = tabs.open(board("1 . . ./2 . . ./0 . . .//a a a a/a a a a/a a a a"), size=DESK)
    drag(page, 0, 3)
    drag(page, 8, 10, "right")
    assert [marked(page, name) for name in ("shaded", "unshaded", "true", "false")] == [[1, 3], [9, 10], [], []]
    drag(page, 0, 0)
    drag(page, 4, 4, "right")
    assert (marked(page, "true"), marked(page, "false")) == ([0], [4])


def test_a_finger_that_scrolls_marks_nothing(tabs):
    page = tabs.open(made("kuromasu", "20x6", 1, "wide"))
    x, y = middle(page, 51)
    tabs.touch((x, y), (x - 60, y), (x - 150, y))
    expect(page.locator('[data-cell="40"]')).not_to_be_in_viewport()
    assert marked(page) == marked(page, "unshaded") == []


def test_broken_rules_show_and_can_be_turned_off(tabs):
    page = tabs.open(KUROMASU)
    tabs.tap(2, 3)
    assert "Shaded cells touch at r1c3" in status(page)
    click(page, "#warn")
    assert marked(page, "broken") == []
    tabs.tap(0)
    assert marked(page, "seen") == [0, 1, 5, 10, 15]


def test_a_tap_on_the_way_to_a_dot_raises_no_alarm(tabs):
    page = tabs.open(KUROMASU)
    tabs.tap(2)
    status(page)
    before = marked(page, "broken")
    tabs.tap(3)
    assert (marked(page), marked(page, "broken")) == ([2, 3], before)
    tabs.tap(3)
    assert "touch" not in status(page)


def test_a_large_board_zooms_and_undo_shows_its_cell(tabs):
    puzzle = made("kuromasu", 20, 1)
    page, first = tabs.open(puzzle), min(puzzle.shading)
    width = box(page, 0)["width"]
    tabs.tap(first)
    click(page, "#larger")
    assert box(page, 0)["width"] > width > 22
    read(page, 399, "it.scrollIntoView({ block: 'nearest' })")
    assert not in_view(page, first)
    click(page, "#undo")
    assert in_view(page, first)


def test_the_picker_and_the_rules_follow_the_puzzle(tabs):
    page = tabs.open(made("usowan", "7x6", 2, "pick"), made("hitori", 6, 4, "pick"))
    assert page.locator("option").all_inner_texts() == ["1. Usowan 7×6 2★", "2. Hitori 6×6 4★"]
    assert "thick lines" in read(page, "#rules")
    click(page, "#next")
    assert "thick lines" not in read(page, "#rules")
    assert read(page, "#stars") == "★★★★☆"
    expect(page.locator("#rules svg:visible")).to_have_count(2)


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=lambda each: each.genre)
def test_a_shaded_number_stays_legible(tabs, puzzle):
    page = tabs.open(playable(USOWAN) | printed_data(puzzle))
    click(page, "#warn")
    tabs.tap(0)
    assert read(page, 0) == str(puzzle.grid[0][0])
    assert read(page, 0, "getComputedStyle(it).color") == "rgb(255, 255, 255)"


def test_the_answer_strikes_false_numbers_and_keeps_progress(tabs):
    page = tabs.open(USOWAN)
    tabs.tap(6)
    click(page, "#reveal")
    assert (marked(page), marked(page, "false")) == ([0, 4], [1, 3])
    click(page, "#reveal")
    assert marked(page) == [6]


def store(page, key, value):
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [f"csp-puzzles:{key}", json.dumps(value)])
    page.reload()


def test_progress_as_releases_stored_it_opens(tabs):
    page, game, blank = tabs.open(USOWAN), "#ft.#.o..", "........."
    for stored in {"marks": game}, {"marks": blank, "cleared": game}, {"marks": "o" + blank[1:], "cleared": [game]}:
        store(page, "cf242e19f132aa02b1bb03df", {"version": 1, **stored})
        click(page, "#undo")
        # The board is solved, so it shows the second room's false number too.
        assert [marked(page, name) for name in ("shaded", "false", "true", "unshaded")] == [[0, 4], [1, 3], [2], [6]]


def test_progress_is_kept_under_the_keys_that_releases_used():
    assert {genre: progress_key(example_of(genre_named(genre))) for genre in FAMILY[:9]} == RELEASED_KEYS


@pytest.mark.slow
def test_the_page_numbers_puzzles_as_the_book_does_and_opens_at_the_one_that_a_release_stored(tabs):
    hard, hitori, easy = made("kuromasu", 6, 4), made("hitori", 6, 3), made("kuromasu", 6, 1)
    mirrored = replace(hard.bare(), grid=[row[::-1] for row in hard.grid])
    puzzles = [hard, mirrored, hitori, easy, *[made("kuromasu", 7, 3, f"order-{n}") for n in range(4, 0, -1)]]
    puzzles = [replace(each, extra={"code": f"given-{index}"}) for index, each in enumerate(puzzles)]

    def numbered(pdf):
        text = "".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf))
        return re.findall(r"given-(\d)", text)

    def listed(html):
        page, indices = tabs.open_html(html), []
        for _ in puzzles:
            indices.append(read(page, "#smallPrint", "it.textContent")[-1])
            click(page, "#next")
        page.evaluate("localStorage.clear(); history.replaceState(null, '', location.pathname)")
        return indices

    given = cli(
        "play",
        "-",
        "--keep-order",
        "-o",
        "-",
        "--engine",
        "sat",
        input="".join(dumps(each, "json") + "\n" for each in puzzles),
    ).stdout
    assert listed(given) == numbered(to_pdf(puzzles, answers=False, engine="sat")) == list("01234567")
    html = to_html(puzzles, engine="sat")
    assert listed(html) == [*numbered(to_pdf(puzzles, book=True, engine="sat")), "1"] != list("34567021")
    page = tabs.open_html(html)
    page.evaluate("history.replaceState(null, '', location.pathname)")
    store(page, f"place:{progress_key(hard)}:8", 2)
    assert read(page, "#smallPrint", "it.textContent").endswith("given-2")


def test_solved_by_keyboard_alone(tabs):
    page = tabs.open(USOWAN)
    assert cursor(page) is None  # on a touch screen, until a key is pressed
    press(page, "ArrowRight", "ArrowLeft", "Space", "ArrowDown", "ArrowRight", "Enter", "u", "r")
    assert status(page) == "Solved!"


def cursor(page):
    return read(page, ".cursor", "it.offsetWidth ? Number(it.parentNode.dataset.cell) : null")


def test_the_cursor_shows_wherever_space_would_mark(tabs):
    page = tabs.open(KUROMASU, USOWAN, KUROMASU, size=DESK)
    assert cursor(page) == 0
    page.mouse.click(*middle(page, "#next"))
    assert cursor(page) == 0
    press(page, "Space")
    assert (read(page, "#choice", "it.value"), marked(page)) == ("1", [0])
    page.mouse.click(*middle(page, "#hint"))
    press(page, "ArrowDown", "ArrowUp")
    (ring, outlined), hinted = (box(page, each) for each in (".cursor", cursor(page))), marked(page, "hinted")
    assert (cursor(page) in hinted, ring["left"] > outlined["left"], ring["right"] < outlined["right"]) == (True,) * 3
    page.mouse.click(*middle(page, "h1"))
    assert cursor(page) is None
    press(page, "Space")
    assert cursor(page) in hinted
    assert marked(page) == [0]


@pytest.mark.slow
@pytest.mark.parametrize("size", [DESK, ZOOMED], ids=str)
def test_zooming_keeps_the_cursor_in_view_and_no_key_marks_an_unseen_cell(tabs, size):
    page = tabs.open(board("/".join([". " * 19 + "?"] * 14)), size=size)
    press(page, *"+++++")
    assert in_view(page, 0)
    for key, shaded, dotted in ("Space", [0], []), (".", [], [0]), ("Backspace", [], []):
        before = marked(page), marked(page, "unshaded")
        read(page, "#scroller", "it.scrollTo(9999, 9999)")
        press(page, key)
        assert in_view(page, 0)
        assert (marked(page), marked(page, "unshaded")) == before
        press(page, key)
        assert (marked(page), marked(page, "unshaded")) == (shaded, dotted)


@pytest.mark.slow
@pytest.mark.parametrize("keys", [["?"], ["Tab", "Enter"]], ids=str)
def test_the_list_of_keys_is_a_key_away_and_is_seen_whole(tabs, keys):
    page = tabs.open(KUROMASU, USOWAN, size=ZOOMED)
    assert in_view(page, "#list-keys")
    press(page, *keys)
    assert in_view(page, "dt")
    assert in_view(page, "dd:last-child")
    press(page, "n", "Escape", "ArrowRight", "ArrowRight", "Space")
    assert (read(page, "#choice", "it.value"), marked(page)) == ("0", [2])


@pytest.mark.slow
def test_a_browser_without_import_maps_is_told_what_it_needs(tabs):
    html = to_html([USOWAN], engine="sat")
    assert "newer browser" not in read(tabs.open_html(html), "body")
    page = tabs.open_html(html.replace('type="importmap"', 'type="unknown"'))
    assert re.fullmatch("These puzzles need .* a newer browser.", read(page, "body").strip())
    assert "#play/page.js" in str(tabs.trouble.pop())


def test_markup_stays_text(tabs):
    page = tabs.open(replace(USOWAN, id=MARKUP), title=MARKUP)
    assert page.title() == read(page, "h1") == MARKUP
    assert MARKUP in read(page, "#details")


def test_what_pages_share_owes_nothing_to_the_game():
    scripts = list((ROOT / "csp_puzzles" / "render" / "web").glob("*.js"))
    assert {folder for each in scripts for folder in re.findall(r'from "(.*)/', each.read_text("utf-8"))} == {"#web"}


def test_the_board_prints_as_played_on_one_light_sheet(tabs):
    rows = ["777" + " ." * 22 + " 3", *[". " * 24] * 12, ". " * 23 + "888"]
    wide = "/".join([*rows, "", *["a " * 24] * 14])
    page = tabs.open(board(wide) | {"answer": [1, 2]}, board("/".join(["7 ."] * 60)))
    page.emulate_media(color_scheme="dark")
    click(page, 23, 23, 13 * 24 + 22, 25, 25, "#hint")
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    text, picture = sheet.get_textpage(), sheet.render(scale=2).to_pil().convert("L")
    words = text.get_text_range()
    assert "Undo" not in words
    assert "wrong" not in words
    assert picture.getpixel((5, 5)) == 255
    # The printed numbers in the corners say where each cell is.
    boxes = [text.get_charbox(words.index(number) + 1) for number in ("777", "888")]
    (left, top), (right, bottom) = ((a + c, picture.height - b - d) for a, b, c, d in boxes)
    side = (right - left) / 23
    assert round((bottom - top) / side) == 13
    assert right + side / 2 < picture.width
    shaded, dot, strike, empty = (
        picture.getpixel((left + side * col, top + side * row))
        for row, col in [(13, 22), (1, 1), (-0.28, 23.28), (1, 2)]
    )
    assert shaded < 80
    assert dot < 160
    assert strike < 160
    assert empty == 255
    click(page, "#next")
    assert [each.get_textpage().get_text_range().count("7") >= 60 for each in pypdfium2.PdfDocument(page.pdf())] == [
        True
    ]
    page.emulate_media(color_scheme="light")


@pytest.mark.parametrize("size", [(320, 568), ZOOMED], ids=str)
def test_on_a_small_screen_no_words_are_cut_off(tabs, size):
    page = tabs.open(KUROMASU, USOWAN, example_of(genre_named("smullyan")), size=size)
    assert in_view(page, "summary") == (size == ZOOMED)
    if size == ZOOMED:
        assert box(page, "#rules p")["bottom"] <= box(page, "details")["bottom"] <= size[1]
    click(page, "#hint")
    spills = "each => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 1"
    assert (
        read(page, "main", f"[...it.querySelectorAll('h1, button')].filter({spills}).map(each => each.outerHTML)") == []
    )
    assert read(page, "html", "it.scrollWidth") == size[0]
