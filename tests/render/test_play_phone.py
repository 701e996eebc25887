"""The play page as a newcomer meets it on a phone, and by a link."""

import io

import pytest
from PIL import Image

from csp_puzzles import Genre, Value, generate
from tests.render.tabs import DESK, board, box, click, in_view, made, marked, press, read, status
from tests.support import HEYAWAKE, KUROMASU, USOWAN

pytestmark = pytest.mark.slow
SMALL_PHONE = 360, 640


def empty(side):
    return board("/".join([". " * (side - 1) + "11"] * side))


@pytest.mark.parametrize("size", [SMALL_PHONE, (375, 553), (412, 800)])
def test_a_board_whose_cells_can_have_22_px_opens_with_its_whole_width(tabs, size):
    page = tabs.open(empty(14), empty(14), size=size)
    assert box(page, 13)["right"] <= box(page, "#scroller")["right"]
    assert box(page, 13)["width"] >= 22
    assert in_view(page, 195) or size[1] < 600


def test_a_chosen_zoom_is_kept_for_boards_of_that_size(tabs):
    page = tabs.open(empty(14), empty(14), USOWAN, size=SMALL_PHONE)
    fitted = box(page, 0)["width"]
    click(page, "#larger")
    chosen = box(page, 0)["width"]
    assert chosen > fitted
    click(page, "#next", "#next", "#previous")
    assert box(page, 0)["width"] == chosen
    page.reload()
    page.set_viewport_size({"width": 400, "height": 640})
    assert box(page, 0)["width"] == chosen


@pytest.mark.parametrize("genre", ["kuromasu", "usowan"])
def test_the_first_screen_gives_the_rule_and_says_what_grey_means(tabs, genre):
    page = tabs.open(made(genre, 10, 1), size=SMALL_PHONE)
    words = read(page, "#primer")
    assert "Shaded cells never share an edge" in words
    assert "A number turns grey once" in words
    assert read(page, "#primer", "it.scrollHeight <= it.clientHeight")
    assert box(page, "#primer")["bottom"] <= box(page, "#hint")["top"] < SMALL_PHONE[1]
    click(page, "#hint")
    assert not page.is_visible("#primer")


def test_after_the_switch_one_tap_makes_a_dot_and_never_shades(tabs):
    page = tabs.open(KUROMASU)
    tabs.tap("#dots", 2)
    assert (marked(page), marked(page, "unshaded")) == ([], [2])
    tabs.tap(2, 3)
    assert (marked(page), marked(page, "unshaded")) == ([], [3])
    press(page, "d")
    tabs.tap(1)
    assert marked(page) == [1]


def test_the_next_puzzle_is_offered_beside_solved(tabs):
    page = tabs.open(USOWAN, HEYAWAKE)
    assert not page.is_visible("#go-on")
    click(page, 0, 4)
    assert status(page) == "Solved!"
    assert box(page, "#go-on")["top"] < box(page, "#message")["bottom"]
    tabs.tap("#go-on")
    assert read(page, "#heading").startswith("Heyawake")
    assert not page.is_visible("#go-on")


def test_going_back_closes_the_list_of_other_games(tabs):
    page = tabs.open(KUROMASU, USOWAN)
    page.evaluate("location.hash = '#2'")
    page.wait_for_function("document.querySelector('#heading').textContent.startsWith('Usowan')")
    click(page, 0, "#restart", "#other-games")
    assert page.is_visible("#game-list")
    page.go_back()
    page.wait_for_function("document.querySelector('#heading').textContent.startsWith('Kuromasu')")
    assert not page.is_visible("#game-list")
    assert marked(page) == []


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_link_to_a_puzzle_that_the_page_lacks_says_so(tabs, is_reloaded):
    page = tabs.open(KUROMASU, USOWAN)
    page.evaluate("location.hash = '#3'")
    if is_reloaded:
        page.wait_for_selector("#no-such-puzzle")
        page.reload()
    page.wait_for_selector("#no-such-puzzle")
    assert read(page, "#missing") == "This page has no puzzle 3. Its puzzles go from 1 to 2."
    press(page, "h", "h")
    assert page.url.endswith("#3")
    click(page, "#instead")
    assert page.evaluate("location.hash") == "#1"
    assert marked(page, "shaded, .cell.unshaded") == []


def test_a_correct_first_move_raises_no_doubt_where_a_rule_is_a_function(tabs, own_genre):
    def rules(board, cell, number):
        return [Value(lambda shaded: sum(each in shaded for each in board.neighbours[cell]), number)]

    own_genre(Genre("beside", words="", numbers=range(4), clue=rules))
    puzzle = generate("beside", 6, level=2, code="first", engine="sat")
    page = tabs.open(puzzle)
    click(page, min(puzzle.shading))
    assert status(page) == ""


@pytest.mark.parametrize("genre", ["akichiwake", "one-room-one-door", "context", "kurochute", "aquapelago"])
def test_the_help_invites_a_tap_on_a_number_only_where_that_marks_nothing(tabs, genre):
    puzzle = made(genre, 6, 3)
    page, cell = tabs.open(puzzle), min(puzzle.numbers)
    before = marked(page)
    click(page, cell)
    assert ("Tap a number" in read(page, "#numbers-help")) == (marked(page) == before)


def test_the_cursor_leaves_the_room_borders_whole(tabs):
    page = tabs.open(board("heyawake/. . ./. . ./. . .//a a a/a b a/a a a"), size=DESK)

    def colours():
        image = Image.open(io.BytesIO(page.locator("#board").screenshot())).convert("RGB")
        return {colour: count for count, colour in image.getcolors(2**16)}

    page.evaluate("document.activeElement.blur()")
    without = colours()
    page.focus('[data-cell="4"]')
    ink, cursor = (0x1D, 0x20, 0x26), (0xD9, 0x48, 0x0F)
    assert cursor in colours().keys() - without.keys()
    assert colours()[ink] == without[ink]
