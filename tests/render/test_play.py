"""The play page, in a real browser."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from csp_puzzles import check, generate, to_html
from csp_puzzles.render import play
from tests import brute
from tests.support import GENRES, HEYAWAKE, HITORI, KUROMASU, SAMPLES, USOWAN, program, typed

MARKUP = "</script><b>& <!--<script> $title"


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    return playwright.chromium.launch(executable_path=program("chromium"), args=quiet)


@pytest.fixture
def open_page(browser, tmp_path):
    """On a small phone. Every test also checks that the page raised no error and asked for nothing but itself."""
    path, trouble = tmp_path / "play.html", []
    context = browser.new_context(viewport={"width": 375, "height": 553}, has_touch=True)
    context.clock.install()

    def open_page(*puzzles, html=None, title=""):
        path.write_text(html or to_html(puzzles, title=title, engine="sat"), "utf-8")
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert trouble == []


def cell(page, index):
    return page.locator(f'[data-cell="{index}"]')


def tap(page, *indices):
    for index in indices:
        page.touchscreen.tap(*middle(page, index))


def middle(page, index):
    box = cell(page, index).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, button="left"):
    page.mouse.move(*middle(page, start))
    page.mouse.down(button=button)
    page.mouse.move(*middle(page, end))
    page.mouse.up(button=button)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def marked(page, name="shaded"):
    return page.eval_on_selector_all(f".cell.{name}", "cells => cells.map(cell => Number(cell.dataset.cell))")


def warnings(page):
    page.clock.run_for(2000)
    return page.inner_text("#problems")


@pytest.mark.parametrize("genre", GENRES)
def test_solved_by_taps_on_a_phone(open_page, genre):
    puzzle = generate(genre, "12x6", level=2, code="tap", engine="sat")
    page, (*others, last) = open_page(puzzle), sorted(puzzle.shading)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    tap(page, *others)
    expect(page.get_by_role("status")).not_to_contain_text("Solved")
    tap(page, last)
    expect(page.get_by_role("status")).to_have_text("Solved!")


def test_taps_go_round_and_numbers_are_never_shaded(open_page):
    page = open_page(USOWAN)
    for index, states in (0, ["shaded", "unshaded", "empty"]), (2, ["true", "false", "number 0"]):
        for state in states:
            cell(page, index).tap()
            assert state in cell(page, index).get_attribute("aria-label").split(", ")
    assert marked(page) == []


def test_undo_redo_and_restart(open_page):
    page = open_page(USOWAN)
    cell(page, 0).tap()
    cell(page, 6).tap()
    for button, shaded in ("Undo", [0]), ("Redo", [0, 6]), ("Restart", []), ("Undo", [0, 6]):
        page.get_by_role("button", name=button).tap()
        assert marked(page) == shaded


def test_a_restart_can_be_undone_after_a_reload(open_page):
    page = open_page(USOWAN)
    tap(page, 0, 6)
    page.click("#restart")
    page.reload()
    assert marked(page) == []
    expect(page.get_by_role("status")).to_contain_text("Undo brings your game back")
    page.click("#undo")
    assert marked(page) == [0, 6]


def test_undo_in_one_tab_keeps_what_another_played(open_page):
    first, second = open_page(KUROMASU), open_page(KUROMASU)
    tap(first, 2)
    expect(second.locator(".shaded")).to_have_count(1)
    tap(second, 10, 17)
    expect(first.locator(".shaded")).to_have_count(3)
    first.click("#undo")
    first.reload()
    assert marked(first) == [10, 17]


def test_a_mouse_drags_and_its_right_button_dots(open_page):
    page = open_page(KUROMASU)
    page.evaluate("window.addEventListener('contextmenu', event => { window.menu = !event.defaultPrevented })")
    drag(page, 1, 4, "right")
    drag(page, 15, 18)
    assert (marked(page, "unshaded"), marked(page), page.evaluate("window.menu")) == ([1, 2, 3, 4], [15, 17], False)
    page.click("#undo")
    cell(page, 2).click(button="right")
    assert (marked(page, "unshaded"), marked(page)) == ([1, 3, 4], [])


def test_a_finger_that_scrolls_marks_nothing(open_page):
    page = open_page(generate("kuromasu", "20x6", level=1, code="wide", engine="sat"))
    (x, y), session = middle(page, 51), page.context.new_cdp_session(page)
    for kind, points in ("Start", [x]), ("Move", [x - 60]), ("Move", [x - 150]), ("End", []):
        touches = [{"x": each, "y": y} for each in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(cell(page, 40)).not_to_be_in_viewport()
    assert marked(page) == marked(page, "unshaded") == []


def test_broken_rules_show_and_can_be_turned_off(open_page):
    page = open_page(KUROMASU)
    tap(page, 2, 3)
    assert "Shaded cells touch at r1c3" in warnings(page)
    page.get_by_label("Show broken rules").uncheck()
    assert marked(page, "broken") == []
    cell(page, 0).tap()
    assert marked(page, "seen") == [0, 1, 5, 10, 15]


def test_a_tap_on_the_way_to_a_dot_raises_no_alarm(open_page):
    page = open_page(KUROMASU)
    tap(page, 2)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    before = marked(page, "broken")
    tap(page, 3)
    assert (marked(page), marked(page, "broken")) == ([2, 3], before)
    tap(page, 3)
    assert "touch" not in warnings(page)


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        ([3, 3, 7, 7, 8, 8], "has 3 false numbers"),
        ([3, 7, 8], "has no false number"),
        ([8, 5], "The 0 at r3c3 is ringed, but cannot be true"),
        ([0], "has no false number"),
    ],
)
def test_usowans_notes_are_checked(open_page, taps, words):
    page = open_page(USOWAN)
    tap(page, *taps)
    assert words in warnings(page)


def test_a_rooms_only_number_is_not_greyed_for_being_true(open_page):
    data = play.playable(USOWAN, "sat", None) | play.board_data(typed(". 1 ./. . ./. 1 0//A A A/B B B/B B B"))
    page = open_page(html=play.page([data]))
    tap(page, 0, 6)
    assert 1 not in marked(page, "met")


def test_a_wrong_mark_is_the_first_hint(open_page):
    page = open_page(USOWAN)
    tap(page, 6)
    page.click("#hint")
    assert (page.inner_text("#message"), marked(page, "hinted")) == ("The mark at r3c1 is wrong.", [6])
    page.click("#hint")
    assert marked(page) == []


def test_a_hint_stays_until_a_move_and_makes_its_own_on_a_second_press(open_page):
    page = open_page(KUROMASU)
    page.click("#hint")
    words, hinted = page.inner_text("#message"), marked(page, "hinted")
    tap(page, next(index for index in marked(page, "ground") if index in KUROMASU.clues))
    assert (page.inner_text("#message"), marked(page), marked(page, "unshaded")) == (words, [], [])
    page.click("#hint")
    assert (marked(page, "hinted"), sorted(marked(page) + marked(page, "unshaded"))) == ([], hinted)


@pytest.mark.parametrize("genre", GENRES)
def test_hints_solve_it_with_their_words_and_their_place_in_view(open_page, genre):
    puzzle = generate(genre, 10, level=4, code="teach", engine="sat")
    page = open_page(puzzle)
    hints = page.evaluate("""() => {
        const [hints, all] = [[], (selector) => [...document.querySelectorAll(selector)]];
        const [button, message] = all("#hint, #message").reverse();
        const within = (inner, outer) => inner.top >= outer.top && inner.bottom <= Math.min(outer.bottom, innerHeight);
        const inView = (each) => within(each.getBoundingClientRect(), each.closest("#scroller, #status").getBoundingClientRect());
        while (message.textContent !== "Solved!" && hints.length < 200) {
            button.click();
            const counts = [".ground", ".ghost-shaded, .ghost-unshaded"].map((selector) => all(selector).length);
            hints.push([message.textContent, [message, ...all(".hinted")].every(inView), ...counts]);
            button.click();
        }
        return hints;
    }""")  # noqa: E501
    assert marked(page) == sorted(puzzle.shading)
    assert [words for words, in_view, _, _ in hints if not in_view or "No short argument" in words] == []
    trials = [(lit, ghosts) for words, _, lit, ghosts in hints if "suppose" in words]
    assert trials
    assert all(lit and ghosts for lit, ghosts in trials)


def test_a_trial_ends_where_it_meets_what_the_player_knows(open_page):
    page = open_page(generate("heyawake", 8, level=5, code="t-5", engine="sat"))
    shortened = 0
    while "Solved" not in (words := page.inner_text("#message")):
        shortened += "but it is known to be" in words
        assert page.locator(".shaded:is(.ghost-shaded, .ghost-unshaded)").count() == 0
        press(page, "h")
    assert shortened


@pytest.mark.parametrize("genre", GENRES)
def test_hints_lead_straight_to_a_missing_shaded_cell(open_page, genre):
    puzzle = generate(genre, 9, level=3, code="last", engine="sat")
    page, (first, *others) = open_page(puzzle), sorted(puzzle.shading)
    tap(page, *others)
    press(page, *"hh" * 4)
    assert first in marked(page)


def test_where_the_steps_run_out_a_hint_reveals_a_cell(open_page):
    page = open_page(html=play.page([play.playable(USOWAN, "sat", None) | {"moves": []}]))
    press(page, "h", "h")
    assert marked(page) == [0]


def test_a_large_board_zooms_and_undo_shows_its_cell(open_page):
    puzzle = generate("kuromasu", 30, level=1, code="large", engine="sat")
    page, first = open_page(puzzle), min(puzzle.shading)
    width = cell(page, 0).bounding_box()["width"]
    cell(page, first).tap()
    page.get_by_label("Zoom in").tap()
    assert cell(page, 0).bounding_box()["width"] > width > 22
    cell(page, 899).scroll_into_view_if_needed()
    expect(cell(page, first)).not_to_be_in_viewport()
    page.click("#undo")
    expect(cell(page, first)).to_be_in_viewport()


def test_the_picker_and_the_rules_follow_the_puzzle(open_page):
    page = open_page(generate("usowan", "7x6", level=2, code="pick"), generate("hitori", 6, level=4, code="pick"))
    assert page.locator("option").all_inner_texts() == ["1. Usowan 7×6 2★", "2. Hitori 6×6 4★"]
    assert "thick lines" in page.inner_text("#rules")
    page.click("#next")
    assert ("thick lines" in page.inner_text("#rules"), page.inner_text("#stars")) == (False, "★★★★☆")
    expect(page.locator("#rules svg:visible")).to_have_count(2)


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=lambda each: each.genre)
def test_a_shaded_number_stays_legible(open_page, puzzle):
    page = open_page(html=play.page([play.playable(USOWAN, "sat", None) | play.board_data(puzzle)]))
    page.get_by_label("Show broken rules").uncheck()
    cell(page, 0).tap()
    expect(cell(page, 0)).to_have_text(str(puzzle.grid[0][0]))
    expect(cell(page, 0)).to_have_css("color", "rgb(255, 255, 255)")


def test_the_answer_strikes_false_numbers_and_keeps_progress(open_page):
    page = open_page(USOWAN)
    cell(page, 6).tap()
    page.get_by_label("Show the answer").check()
    assert (marked(page), marked(page, "false")) == ([0, 4], [1, 3])
    page.get_by_label("Show the answer").uncheck()
    assert marked(page) == [6]


def test_progress_survives_a_reload_puzzle_by_puzzle(open_page):
    page = open_page(USOWAN, KUROMASU)
    cell(page, 0).tap()
    page.get_by_label("Next puzzle").tap()
    cell(page, 2).tap()
    page.reload()
    assert marked(page) == [2]
    page.get_by_label("Previous puzzle").tap()
    assert marked(page) == [0]


def test_progress_in_its_first_stored_form_opens(open_page):
    page = open_page(USOWAN)
    page.evaluate(
        """localStorage.setItem("csp-puzzles:cf242e19f132aa02b1bb03df", '{"version":1,"marks":"#ft.#.o.."}')"""
    )
    page.reload()
    assert [marked(page, name) for name in ("shaded", "false", "true", "unshaded")] == [[0, 4], [1], [2], [6]]


def test_solved_by_keyboard_alone(open_page):
    page = open_page(USOWAN)
    press(page, "ArrowRight", "ArrowLeft", "Space", "ArrowDown", "ArrowRight", "Enter", "u", "r")
    expect(page.get_by_role("status")).to_have_text("Solved!")


@pytest.mark.parametrize("button", ["#next", "#hint"])
def test_arrows_work_after_a_button(open_page, button):
    page = open_page(USOWAN, KUROMASU)
    page.click(button)
    press(page, *["ArrowUp", "ArrowLeft"] * 3, "ArrowDown", "ArrowDown", "Space")
    assert marked(page) == [10 if button == "#next" else 6]


def test_markup_stays_text(open_page):
    page = open_page(replace(USOWAN, id=MARKUP), title=MARKUP)
    assert page.title() == page.inner_text("h1") == MARKUP
    assert MARKUP in page.inner_text("#details")


@pytest.mark.parametrize("genre", GENRES)
def test_the_pages_rules_agree_with_pythons(open_page, genre):
    data = play.playable(USOWAN, "sat", None) | play.board_data(SAMPLES[genre])
    page, rng, trials, expected = open_page(html=play.page([data])), random.Random(3), [], []
    for puzzle in brute.random_puzzles(genre, 200, seed="page"):
        free = [index for index in range(puzzle.board.size) if index not in puzzle.never_shaded]
        answers = [set(map(puzzle.board.index, each)) for each in list(brute.answers(puzzle))[:2]]
        for shaded in [*answers, *[{index for index in free if rng.random() < 0.3} for _ in range(3)]]:
            marks = ["#" if index in shaded else "o" if index in free else "." for index in range(puzzle.board.size)]
            trials.append([play.board_data(puzzle), marks])
            expected.append(
                sorted(
                    [each.rule, [*map(puzzle.board.index, each.cells)]] for each in check(puzzle.with_shading(shaded))
                )
            )
            if shaded in answers:  # and a part of an answer breaks nothing yet
                trials.append([trials[-1][0], [mark if rng.random() < 0.5 else "." for mark in marks]])
                expected.append([])
    found = page.evaluate(
        """async (trials) => {
            const { GENRES } = await import("#play/rules.js");
            return trials.map(([p, marks]) => new GENRES[p.genre](p).broken(marks).map((b) => [b.rule, b.cells]));
        }""",
        trials,
    )
    assert [sorted([rule, sorted(cells)] for rule, cells in each) for each in found] == expected
