"""Tests of how circles and numbers that are always shaded are drawn, and how rules as functions are played."""

import io
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

from csp_puzzles import Genre, Puzzle, Value, to_html
from csp_puzzles.genres.catalogue import genre_named
from csp_puzzles.render import images
from csp_puzzles.render.edition import example_of
from csp_puzzles.render.play.page import progress_key
from csp_puzzles.render.terminal import Screen, View
from tests.render.tabs import DESK, board, click, drag, marked, press, read, status
from tests.support import WITH_GROUPS

GRID = [[12, None, "?"]]
AQUAPELAGO, OASIS = (example_of(genre_named(name)) for name in ("aquapelago", "oasis"))
UNCHECKED = "Not solved: a rule is broken somewhere, and Hint finds a wrong mark."


def test_the_terminal_has_circles_and_shaded_numbers():
    rows = [Screen(80).draw(Puzzle(genre, GRID), View()).splitlines()[1] for genre in ("oasis", "aquapelago")]
    assert rows == ["│(12)  · (  )│", "│█12█  · ████│"]


@pytest.mark.parametrize(
    ("genre", "circles", "texts", "inked"),
    [
        ("oasis", 2, [("12", "#000000")], [False, True]),
        ("aquapelago", 0, [("12", "#ffffff")], [True, True]),
    ],
)
def test_pictures_have_them_too(genre, circles, texts, inked):
    root = fromstring(images.svg(puzzle := Puzzle(genre, GRID)))
    assert [(each.text, each.get("fill")) for each in root.findall(".//{*}text")] == texts
    assert len(root.findall("{*}circle")) == circles
    picture = Image.open(io.BytesIO(images.png(puzzle)))
    assert [picture.getpixel((x, 45)) < 100 for x in (150, 141)] == inked  # inside the last cell's circle, and on it


def test_the_page_draws_a_shaded_hidden_number_as_a_bare_black_cell(tabs):
    page = tabs.open(board("aquapelago/2 . ?/. . ."))
    is_written = "getComputedStyle(it.querySelector('.number')).fontSize !== '0px'"
    assert (marked(page), [read(page, cell, is_written) for cell in (0, 2)]) == ([0, 2], [True, False])


def test_a_shaded_number_stays_shaded_whatever_the_player_does(tabs):
    page, given = tabs.open(AQUAPELAGO, size=DESK), sorted(AQUAPELAGO.clues)
    assert "Tap a cell" in status(page)
    click(page, given[0])
    press(page, "Backspace", ".", " ")
    drag(page, given[0], given[0], "right")
    assert (status(page), read(page, "#undo", "it.ariaDisabled")) == (
        "The 2 at r2c1 needs 2 cells in its shaded group, but has 1 as things stand.",
        "true",
    )
    click(page, given[0] + 1)
    assert "touch at r2c1" in status(page)
    click(page, "#restart")
    assert marked(page) == given
    assert "cleared" in status(page)
    click(page, "#other-games")
    assert read(page, "#games") == "A game with 1 mark"
    # A genre of the same name may have stored progress in which the numbers are unmarked.
    page.evaluate(f"localStorage['csp-puzzles:{progress_key(AQUAPELAGO)}'] = JSON.stringify({{marks: '.'.repeat(25)}})")
    page.reload()
    click(page, *AQUAPELAGO.shading.difference(given))
    assert (status(page), marked(page)) == ("Solved!", sorted(AQUAPELAGO.shading))


def test_hints_alone_solve_each_genre_with_groups(tabs):
    page, techniques = tabs.open(*[example_of(genre_named(name)) for name in WITH_GROUPS], size=DESK), set()
    follow = """() => Array.from({ length: 60 }, () => {
        document.getElementById("hint").click();
        return document.getElementById("technique").textContent;
    })"""
    for _ in WITH_GROUPS:
        techniques.update(page.evaluate(follow))
        assert status(page) == "Solved!"
        click(page, "#next")
    assert {"no more may join", "the group must grow", "staying in one piece", "counting"} < techniques


def test_a_wrong_board_is_told_which_number_it_fails(tabs):
    page = tabs.open(OASIS, size=DESK)
    assert marked(page, "circled") == sorted(OASIS.clues)
    assert "grey" in read(page, "#numbers-help")
    click(page, 0, 4, 7, 11, 14, 17, 20, 23)  # which keeps every other rule
    assert "circles in reach, but" in status(page)
    assert marked(page, "broken")
    click(page, "#hint")
    assert "is wrong" in status(page)


def test_a_function_with_no_number_is_told_once_no_cell_is_open(tabs, own_genre, monkeypatch):
    monkeypatch.setattr("csp_puzzles.render.edition._EXAMPLE_SIDES", ())
    rule = Value(lambda shaded: [cell for cell in range(4) if cell in shaded] == [0], True)
    own_genre(Genre("first-cell", words="Shade the first cell alone.", always=lambda *_: [rule]))
    page = tabs.open_html(to_html([Puzzle("first-cell", [[None] * 2] * 2)], engine="sat"))
    click(page, 1, 1, 2, 2, 3, 3)
    assert status(page) == ""
    click(page, 0)
    assert status(page) == "Solved!"
    click(page, "#restart", 1, 0, 0, 1, 2, 2, 3, 3)
    assert status(page) == f"{UNCHECKED} Shade the first cell alone."
