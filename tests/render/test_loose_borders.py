"""Tests of how a border that ends inside a room is drawn and played."""

import io

import pytest
from PIL import Image

from csp_puzzles import InputError, loads
from csp_puzzles.render import images
from csp_puzzles.render.drawing import BOLD_LINE, draw
from csp_puzzles.render.play.page import progress_key
from csp_puzzles.render.terminal import Screen, View
from tests import brute
from tests.formats.test_loose_borders import PLAIN, WALLED, walled_puzzles
from tests.render.tabs import DESK, click, marked, read, status
from tests.render.test_play_rules import Comparison


@pytest.mark.parametrize("columns", [80, None])
def test_the_terminal_draws_them_even_when_piped(columns):
    assert Screen(columns).draw(WALLED, View()).splitlines() == [
        "┌───────────────┐",
        "│ 2   ·   ·   · │",
        "│   ╷   ╶───╴   │",
        "│ · │ ·   ·   · │",
        "│   ├───────────┤",
        "│ · │ 2   ·   · │",
        "└───┴───────────┘",
    ]


def test_a_piped_drawing_is_not_read_back_as_another_puzzle():
    with pytest.raises(InputError):
        list(loads(Screen().draw(WALLED, View()), genre="heyawake"))


def test_pictures_draw_them_as_any_other_border():
    (bold,) = [each.lines for each in draw(WALLED).strokes if each.width == BOLD_LINE]
    assert bold == [(2, 1, 3, 1), (1, 2, 4, 2), (1, 1, 1, 3)]
    pictures = [Image.open(io.BytesIO(images.png(each))).convert("L") for each in (WALLED, PLAIN)]
    assert [each.getpixel((each.width * 5 // 8, 75)) < 60 for each in pictures] == [True, False]


def test_the_page_draws_them_and_keeps_their_progress_apart(tabs):
    assert progress_key(WALLED) != progress_key(PLAIN)
    page = tabs.open(WALLED, size=DESK)
    assert 6 in marked(page, "border-above")
    assert marked(page, "border-left") == [0, 4, 5, 8, 9]
    assert "border above" in read(page, 6, "it.ariaLabel")
    click(page, 0, 2, 9, 11)
    assert status(page) == "Solved!"


def test_the_page_judges_them_as_python_does(tabs):
    trials = Comparison()
    for puzzle in walled_puzzles("heyawake", 15):
        trials.add_random(puzzle, brute.answers(puzzle))
    assert "long-run" in trials.rules_broken(tabs)
