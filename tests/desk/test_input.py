"""Tests in Chromium that what is saved is what the keys, the mouse or a finger meant."""

import json
import signal
import time

import pytest

from csp_puzzles.core.puzzle import blank
from tests.desk.browser_helpers import RIGHT, begin, paste, saved, says, shows, stroke, until
from tests.render.tabs import middle, press, read
from tests.support import KUROMASU, typed

pytestmark = pytest.mark.slow

UNFILLED = KUROMASU.with_clues(dict.fromkeys(KUROMASU.clues, "?"))


def click_with(page, pointer, target):
    (page.mouse.click if pointer == "mouse" else page.touchscreen.tap)(*middle(page, target))


@pytest.mark.parametrize(
    ("digits", "number"),
    [
        ({0: "4", 5: "1", 5.2: "2"}, 12),
        ({0: "1", 1.1: "2"}, 2),
        ({0: "1", 0.8: "2"}, 12),
        ({0: "7", 0.8: "2"}, 2),
        ({0: "7", 0.2: "2"}, 2),
        ({0: "3", 0.1: "4", 0.2: "6"}, 6),
    ],
)
def test_digits_join_only_without_a_pause(context, page, desk, digits, number):
    """Each key carries the second at which it was pressed, so nothing waits."""
    begin(page, desk, blank("kuromasu", 45, 1))
    devtools, now = context.new_cdp_session(page), time.time()
    for second, digit in digits.items():
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": digit, "timestamp": now + second})
    assert saved(page, desk).clues == {0: number}


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
@pytest.mark.parametrize("target", ["#heading", "#how", "#step", "#apart", "#larger", "#symmetry", "#level"])
def test_keys_go_to_the_board_after_a_click_elsewhere(page, desk, target, pointer):
    begin(page, desk, blank("kuromasu", 13, 1))
    click_with(page, pointer, target)
    if read(page, target, "it.tagName") == "SELECT":
        until(page, "document.querySelector('select:open')")
        press(page, "Escape")
        until(page, "!document.querySelector('select:open')")
    press(page, "1", "2", RIGHT, "3")
    draft = saved(page, desk)
    page.evaluate("document.querySelector('#apart').checked = false")
    assert (draft.clues, draft.symmetry, page.input_value("#level")) == ({0: 12, 1: 3}, "none", "")


def test_a_control_that_the_keyboard_reached_keeps_its_own_keys_alone(page, desk):
    begin(page, desk, blank("kuromasu", 3, 1))
    press(page, "g", "2", "g", "Shift+Tab", "Shift+Tab", "Shift+Tab", "5")
    assert (page.input_value("#numbers"), saved(page, desk).clues) == ("5", {0: 2})
    press(page, "Backspace")
    page.focus("#symmetry")
    press(page, "ArrowDown")
    assert saved(page, desk).symmetry == "half"


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_only_a_second_click_in_a_row_counts_up(page, desk, pointer):
    begin(page, desk, typed("2 . ./. . ."))
    click_with(page, pointer, 0)
    paste(page, "kuromasu\n3 . .\n. . .")
    shows(page, "3 . . . . .")
    for target in 0, "#how", 0, 1, 0:
        click_with(page, pointer, target)
    assert saved(page, desk).clues == {0: 3}
    click_with(page, pointer, 0)
    assert saved(page, desk).clues == {0: 4}


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_clicks_on_a_proposal_do_not_take_it(page, desk, pointer):
    begin(page, desk, UNFILLED)
    for target in 0, "#fill":
        click_with(page, pointer, target)
    says(page, "#made", "changes 6 cells")
    for _ in range(2):
        click_with(page, pointer, 0)
    assert saved(page, desk).puzzle == UNFILLED


@pytest.mark.parametrize(("genre", "clues"), [("yajisan-kazusan", {0: "1←"}), ("kurochute", {0: 1})])
def test_a_short_drag_points_an_arrow_and_never_counts(page, desk, genre, clues):
    begin(page, desk, typed(f"{genre}/1 . ./. . ."))
    stroke(page, (0.5, 0.5))
    stroke(page, (0.6, 0.5), (0.3, 0.55))
    assert saved(page, desk).clues == clues


def test_the_second_half_of_a_double_click_does_nothing(page, desk):
    def double_click(target, condition):
        page.mouse.click(*middle(page, target))
        until(page, condition)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)

    begin(page, desk, UNFILLED)
    double_click("#fill", "document.querySelector('#fill').hidden")
    says(page, "#made", "changes 6 cells")
    assert saved(page, desk).puzzle == UNFILLED
    double_click("#take", "document.querySelector('#take').hidden")
    assert (saved(page, desk).puzzle.hidden, desk.events()["proposal"]) == (set(), {})

    begin(page, desk, blank("kuromasu", 10, 10))
    press(page, "m", "b")
    double_click("#shape [value=reshape]", "!document.querySelector('dialog[open]')")
    assert saved(page, desk).is_empty


def test_keys_that_wait_are_shown_to_wait_and_outlast_the_page(context, page, desk):
    begin(page, desk, blank("kuromasu", 12, 1))
    (other := context.new_page()).goto(desk.address)
    shows(other, "." + " ." * 11)
    desk.process.send_signal(signal.SIGSTOP)
    try:
        press(other, "1", "2", RIGHT, "3", RIGHT, "4", "u")
        other.wait_for_selector("#saving")
        other.goto("about:blank")
    finally:
        desk.process.send_signal(signal.SIGCONT)
    shows(page, "12 3" + " ." * 10)
    other.close()


def test_a_request_that_comes_twice_is_carried_out_once(page, desk):
    begin(page, desk, typed("1 . ./. . ."))
    first, second = ({"do": "next", "cell": [0, 0], "step": 1, "tab": "a", "serial": serial} for serial in (1, 2))
    for body in first, {"requests": [first, None, second]}, second:
        assert desk.request("POST", f"{desk.path}do", json.dumps(body))[0] == 200
    assert saved(page, desk).clues == {0: 3}


@pytest.mark.parametrize("genre", ["oasis", "aquapelago"])
def test_a_correction_joins_no_digits_and_any_number_can_be_written(page, desk, genre):
    begin(page, desk, blank(genre, 10, 10))
    press(page, "2", "3", RIGHT)
    page.click("#other-number")
    press(page, "2", "3", "Enter", RIGHT, "4")
    assert saved(page, desk).clues == {0: 3, 1: 23, 2: 4}
