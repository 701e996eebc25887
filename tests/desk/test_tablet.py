"""Tests in Chromium that a finger and a pen do what a mouse does, and that small screens show enough."""

from contextlib import contextmanager

import pytest

from csp_puzzles import dumps
from csp_puzzles.core.puzzle import blank
from tests.desk.browser_helpers import begin, saved, says, until
from tests.desk.desk_process import Desk
from tests.render.tabs import DESK, ZOOMED, box, click, in_view, marked, read
from tests.support import KUROMASU, typed

pytestmark = pytest.mark.slow

TABLET = (768, 1024)
POINTERS = pytest.mark.parametrize("pointer", ["finger", "pen"])


@contextmanager
def screen(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    try:
        yield
    finally:
        page.set_viewport_size({"width": DESK[0], "height": DESK[1]})


def draw(page, pointer, *points, while_down=lambda: None):
    """Touch the board at points that are counted in cells, in small steps. One point is a tap."""
    first, devtools = box(page, 0), page.context.new_cdp_session(page)
    way = [points[0]]
    for x, y in points[1:]:
        from_x, from_y = way[-1]
        way += [(from_x + (x - from_x) * step / 8, from_y + (y - from_y) * step / 8) for step in range(1, 9)]
    spots = [{"x": first["x"] + x * first["width"], "y": first["y"] + y * first["width"]} for x, y in way]
    for place, spot in enumerate([*spots, None]):
        stage = 2 if spot is None else min(place, 1)
        if spot is None:
            while_down()
        if pointer == "finger":
            kind = ("touchStart", "touchMove", "touchEnd")[stage]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot] if spot else []})
        else:
            pen = {"pointerType": "pen", "button": "left", "buttons": int(stage < 2), "clickCount": 1}
            kind = ("mousePressed", "mouseMoved", "mouseReleased")[stage]
            devtools.send("Input.dispatchMouseEvent", {"type": kind, **pen, **(spot or spots[-1])})
    devtools.detach()


@POINTERS
def test_walls_are_drawn_and_rubbed_out(page, desk, pointer):
    begin(page, desk, blank("heyawake", 3, 2, [0] * 6))
    draw(page, pointer, (-0.1, 1), (3, 1.1))
    assert saved(page, desk).borders == {(0, 3), (1, 4), (2, 5)}
    until(page, "document.querySelectorAll('.border-above').length === 6")
    draw(page, pointer, (1.02, 0.5))
    until(page, "document.querySelectorAll('.border-left').length === 3")
    draw(page, pointer, (3, 1), (2, 1))
    draft = saved(page, desk)
    assert (draft.borders, draft.clues, page.url) == ({(0, 3), (1, 4), (0, 1)}, {}, desk.address)


@POINTERS
def test_arrows_numbers_and_marks(page, desk, pointer):
    begin(page, desk, typed("yajisan-kazusan/1 . ./. . ./. . ."))
    draw(page, pointer, (0.5, 0.5), (1.6, 0.5))
    for _ in range(2):
        draw(page, pointer, (1.5, 1.5))
    until(page, "document.querySelectorAll('.numbered').length === 2")
    click(page, "#modes [value=marks]")
    draw(page, pointer, (0.5, 2.5), (2.5, 2.5))
    draft = saved(page, desk)
    assert (draft.clues, draft.shaded) == ({0: "1→", 4: "?"}, {6, 8})


def test_two_fingers_scroll_a_large_board_and_draw_nothing(page, desk):
    begin(page, desk, blank("heyawake", 60, 60, [0] * 3600))
    devtools, pane = page.context.new_cdp_session(page), box(page, "#scroller")
    for step in range(10):
        spots = [{"x": pane["x"] + x, "y": pane["y"] + 400 - 25 * step} for x in (200, 280)]
        devtools.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": spots})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    until(page, "document.querySelector('#scroller').scrollTop > 50")
    assert saved(page, desk).is_empty
    page.reload()  # after this gesture, Chromium can be a pixel off for a frame when a later test sets the scroll


@pytest.mark.parametrize("size", [TABLET, ZOOMED, (375, 667)])
def test_the_numbers_and_the_verdict_are_on_screen_together(page, desk, size):
    with screen(page, size):
        begin(page, desk, KUROMASU)
        says(page, "#verdict", "Unique · level")
        says(page, "#options > :last-child", "8")
        read(page, "#panels", "it.scrollTo(0, 0)")
        assert all(in_view(page, each) for each in ("#verdict", "#options > *", "#options > :last-child", 0, 19))
        read(page, "#made", "it.scrollIntoView()")
        assert in_view(page, "#verdict")


def test_the_board_stays_put_when_the_offer_of_an_earlier_draft_goes(context, page, tmp_path):
    (drafts := tmp_path / "csp-puzzles" / "drafts").mkdir(parents=True)
    (drafts / "a.json").write_text(dumps(KUROMASU))
    own, other = Desk(tmp_path, "--no-open", "--engine", "sat", "--genre", "heyawake"), context.new_page()
    try:
        with screen(other, TABLET):
            other.goto(own.address)
            other.wait_for_selector("#resume")
            says(other, "#verdict", "Several")
            before = box(other, 0)
            draw(other, "finger", (0, 2), (10, 2))
            other.wait_for_selector("#resume", state="hidden")
            until(other, "document.querySelectorAll('.border-above').length === 20")
            assert (box(other, 0), marked(other, "border-above")) == (before, [*range(10), *range(20, 30)])
    finally:
        other.close()
        own.stop()


@POINTERS
def test_an_alarm_waits_until_the_stroke_is_over(page, desk, pointer):
    def is_still():
        until(page, "document.querySelectorAll('.border-above').length === 6")
        assert box(page, 0) == before

    begin(page, desk, blank("heyawake", 3, 2, [0] * 6))
    before, away = box(page, 0), desk.file.parent.rename(desk.folder / "away")
    try:
        draw(page, pointer, (0, 1), (3, 1), while_down=is_still)
        says(page, "#alarm", "Not saved")
    finally:
        away.rename(desk.file.parent)
    until(page, "document.querySelector('#alarm').hidden")


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_a_half_hidden_cell_is_selected_where_it_is(page, desk, pointer):
    begin(page, desk, blank("kuromasu", 60, 60))
    read(page, "#scroller", "it.scrollTo(0, 8)")
    before = box(page, 3)
    (page.mouse.click if pointer == "mouse" else page.touchscreen.tap)(before["x"] + 10, before["bottom"] - 4)
    says(page, "#cell-name", "r1c4")
    assert box(page, 3) == before
