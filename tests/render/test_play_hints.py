"""Tests of the play page's hints, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.render.tabs import board, box, click, in_view, made, marked, playable, press, read, status
from tests.support import FAMILY, GENRES, USOWAN

END = {"cells": [], "grounds": [2], "shaded": False, "words": "it fails"}


def test_hints_lead_straight_to_a_missing_shaded_cell(tabs):
    page = tabs.open(*(puzzles := [made(genre, 9, 3, "last") for genre in GENRES]))
    for puzzle in puzzles:
        click(page, *sorted(puzzle.shading)[1:], *["#hint"] * 8)
        assert status(page) == "Solved!"
        click(page, "#next")


def hinted(text, *steps):
    """Return a board with these steps. Each is its cells, what it rests on, and any more of a step's data."""
    data = [{"level": 1, "cells": cells, "words": "so", "grounds": on, "chain": []} | more for cells, on, more in steps]
    return board(text) | {"steps": data, "answer": steps[-1][0]}


def test_a_wrong_mark_is_the_first_hint(tabs):
    page = tabs.open(USOWAN)
    click(page, 6, "#hint")
    assert (status(page), marked(page, "hinted")) == ("The mark at r3c1 is wrong.", [6])
    click(page, "#hint")
    assert marked(page) == []
    click(page, 6, "#hint", 6)
    assert (status(page), marked(page, "unshaded")) == ("", [6])


def test_a_hint_stays_while_it_is_followed_and_no_second_count_stands_beside_it(tabs):
    page = tabs.open(hinted("5 . . ./. . . ./. . . .", ([1, 2, 3], [0], {}), ([8], [0, 1, 2, 3], {})))
    click(page, "#hint")
    words = status(page)
    for cell, outlined in (0, [1, 2, 3]), (1, [1, 2, 3]), (1, [2, 3]), (2, [2, 3]), (2, [3]), (3, [3]):
        click(page, cell)
        assert (status(page), marked(page, "hinted")) == (words, outlined)
    click(page, 3)
    assert (read(page, "#message"), marked(page, "hinted, .ground")) == ("", [])
    click(page, "#hint", 11)  # a shaded cell elsewhere ends it
    assert "is shaded" not in status(page)
    assert marked(page, "hinted") == []


@pytest.mark.slow
@pytest.mark.parametrize("is_slow", [False, True])
def test_a_dot_by_two_taps_leaves_a_hint_standing(tabs, is_slow):
    page = tabs.open(hinted(". . . ./. . . ./. . . ?", ([0, 2], [], {})) | {"answer": [0, 2, 9]})
    click(page, "#hint")
    words = status(page)
    for cell in 1, 4, 7:
        tabs.tap(cell)
        assert read(page, "#status").strip() == words
        if is_slow:
            status(page)
        tabs.tap(cell)
        assert (status(page), marked(page, "hinted")) == (words, [0, 2])
    click(page, "#hint", 5, 5, 0, 0)  # once it is done with, it does not come back
    assert marked(page, "hinted") == []
    assert words not in status(page)


@pytest.mark.slow
@pytest.mark.parametrize("genre", FAMILY)
def test_a_trial_can_be_followed_by_touch_and_applying_it_takes_back_the_false_marks(tabs, genre):
    puzzle = playable(made(genre, 6, 4))
    answer, trials = set(puzzle["answer"]), [step for step in puzzle["steps"] if len(step["chain"]) > 1]
    trial = max(trials, key=lambda step: step["cells"][0] in answer)  # a supposed dot is the harder case
    (cell,) = trial["cells"]
    # The trial is made the first step, and the only other one rests on it.
    last = {"level": 1, "cells": [max(answer - {cell})], "words": "so", "grounds": [cell], "chain": []}
    page = tabs.open(puzzle | {"steps": [trial, last]})
    click(page, "#hint")
    words, shaded, dotted = status(page), marked(page, "ghost-shaded"), marked(page, "ghost-unshaded")
    assert "suppose" in words
    assert cell in (dotted if cell in answer else shaded)
    for each in sorted([*shaded, *dotted, *dotted], key=lambda each: (each != cell, each)):
        tabs.tap(each)
        assert read(page, "#status").strip() == words
    tabs.tap("#hint")
    assert {*marked(page)} == answer.intersection([*shaded, cell])
    assert {*marked(page, "unshaded")} == {*dotted, cell} - answer
    click(page, "#undo")
    assert (marked(page), marked(page, "unshaded")) == (shaded, dotted)


@pytest.mark.slow
def test_a_trial_that_is_ended_by_hand_points_out_its_false_marks(tabs):
    trial = {"level": 4, "chain": [{"cells": [2], "grounds": [0], "shaded": True, "words": "so"}, END]}
    page = tabs.open(hinted(". . . ./. . . ?", ([0], [], trial), ([5], [0], {})))
    click(page, "#hint", 0, 2, 0)
    assert "they are wrong" in status(page)
    assert marked(page, "hinted") == [2]
    click(page, "#hint")
    assert (marked(page), marked(page, "unshaded"), marked(page, "hinted")) == ([], [0], [])


def test_a_hint_points_to_its_part_that_is_out_of_view_and_marks_no_unseen_cell(tabs):
    page = tabs.open(hinted("/".join([". " * 29 + "?"] * 2), ([0, 28], [], {})))

    def signs():
        return read(page, "#beyond", "[...it.children].filter(each => !each.hidden).map(each => each.dataset.side)")

    click(page, "#hint")
    assert in_view(page, 0)
    assert not in_view(page, 28)
    assert signs() == ["right"]
    click(page, "#hint")
    assert marked(page) == [0]
    assert in_view(page, 28)
    assert signs() == []
    read(page, "#scroller", "it.scrollTo(0, 0)")
    expect(page.locator("#hint")).to_have_text("Show hint")
    click(page, "#hint")
    assert marked(page) == [0]
    assert in_view(page, 28)
    click(page, "#hint")
    assert status(page) == "Solved!"


def test_a_hint_names_the_unmarked_cells_that_it_counts_on(tabs):
    # No earlier step has settled r2c4, so this one cannot have counted on it.
    steps = ([2, 8], [], {}), ([1, 4, 6], [], {}), ([15], [1, 4, 6, 7], {})
    page = tabs.open(hinted("3 . . ./. . . ./. . . ./. . . .", *steps) | {"answer": [2, 8, 15]})
    click(page, 2, 8, "#hint")
    assert (marked(page, "hinted"), marked(page, "ghost-unshaded")) == ([15], [1, 4, 6])
    words = "This counts on unmarked cells being unshaded: "
    assert read(page, "#counts-on") == f"{words}r1c2, r2c1 and r2c3, next to a shaded cell."
    steps = ([3], [], {}), ([1, 2], [], {}), ([5], [1, 2], {})
    page = tabs.open(hinted("3 . . . . .", *steps) | {"answer": [3, 5]})
    click(page, 3, "#hint")
    expected = f"{words}r1c2, as the 3 at r1c1 needs all that it can see; r1c3, next to a shaded cell."
    assert (read(page, "#counts-on"), marked(page, "ground")) == (expected, [0, 1, 2])
    click(page, 1, 1, 2, 2, "#undo", "#redo", "#reveal", "#reveal", "#hint")
    assert (marked(page, "hinted"), read(page, "#counts-on")) == ([5], "")


def test_a_trial_ends_where_it_meets_what_the_player_knows_and_skips_no_link(tabs):
    links = [([1], [0], False), ([4], [0], False), ([2], [1], True), ([3], [2], False)]
    chain = [
        {"cells": cells, "grounds": on, "shaded": shaded, "words": f"why {cells[0]}"} for cells, on, shaded in links
    ]
    page = tabs.open(hinted(". . . ./. . . ?", ([0], [], {"level": 4, "chain": [*chain, END]}), ([5], [0], {})))
    click(page, 2, 2, "#hint")
    assert status(page) == (
        "r1c1 is unshaded: suppose it is shaded; then r1c2 is unshaded, since why 1; "
        "then r1c3 is shaded, since why 2; but r1c3 is known to be unshaded."
    )
    assert (marked(page, "ghost-shaded"), marked(page, "ghost-unshaded"), marked(page, "ground")) == ([0], [1], [2])


def test_a_long_hint_says_that_it_goes_on_and_is_read_with_the_board_in_sight(tabs):
    long = {"words": "then r1c2 would be shaded, " * 40, "technique": "pattern"}
    page = tabs.open(hinted("/".join([". " * 9 + "?"] * 10), ([50], [], long), ([0, 98], [50], long)))
    click(page, "#hint")
    assert read(page, "#status").startswith("Pattern")
    assert read(page, "#status", "getComputedStyle(it, '::after').content").startswith('"▼ more"')
    read(page, "#status", "it.scrollTo(0, 9999)")
    expect(page.locator("#status")).not_to_have_class("goes-on")
    assert box(page, "#message")["bottom"] <= box(page, "#status")["bottom"] <= box(page, "#hint")["top"]
    assert all(in_view(page, each) for each in (0, 99, "#hint"))
    click(page, "#hint", "#hint")
    assert read(page, "#status", "it.scrollTop") == 0


def test_hints_solve_every_genre(tabs):
    page = tabs.open(*(puzzles := [made(genre, 6, 4) for genre in FAMILY]))
    for puzzle in puzzles:
        hints = page.evaluate("""() => {
            const [hints, all] = [[], (selector) => [...document.querySelectorAll(selector)]];
            const [message, button] = all("#message, #hint");
            while (message.textContent !== "Solved!" && hints.length < 200) {
                button.click();
                const counts = [".hinted", ".ground", ".ghost-shaded, .ghost-unshaded"].map((each) => all(each).length);
                hints.push([message.textContent, ...counts]);
                button.click();
            }
            return hints;
        }""")
        assert marked(page) == sorted(puzzle.shading)
        assert [words for words, outlined, _, _ in hints if not outlined or "No short argument" in words] == []
        trials = [(words, lit, ghosts) for words, _, lit, ghosts in hints if "suppose" in words]
        assert [(words, lit, ghosts) for words, lit, ghosts in trials if not (lit and ghosts)] == []
        assert trials, puzzle.genre
        click(page, "#next")


def test_where_the_steps_run_out_a_hint_reveals_a_cell(tabs):
    page = tabs.open(playable(USOWAN) | {"steps": []})
    press(page, "h", "h")
    assert marked(page) == [0]


def test_a_usowan_hint_shows_the_numbers_that_it_rests_on_and_applying_it_notes_them(tabs):
    puzzle = made("usowan", 6, 1)
    liars, page = [puzzle.board.index(cell) for cell in puzzle.extra["liars"]], tabs.open(puzzle, puzzle)
    click(page, "#hint")
    false, true = marked(page, "ghost-false"), marked(page, "ghost-true")
    assert len(false) == 1
    assert false[0] in liars
    assert set(true).isdisjoint(liars)
    assert f"at {puzzle.board.name(false[0])} " in status(page)
    click(page, "#hint")
    assert (marked(page, "false"), marked(page, "true"), marked(page, "ghost-false")) == (false, true, [])


def test_a_solved_usowan_shows_its_liars_and_a_wrong_note_keeps_the_tick_away(tabs):
    page = tabs.open(USOWAN, made("usowan", 6, 1))
    place = read(page, "#choice", "it.selectedIndex")
    click(page, 1, 0, 4)  # the false 1 is ringed as true
    for _ in range(2):
        assert "✓" not in read(page, "#choice", f"it.options[{place}].text")
        click(page, "#next")
        page.reload()
    click(page, "#previous", 1, 1)
    assert (status(page), marked(page, "false")) == ("Solved!", [1, 3])
    assert "✓" in read(page, "#choice", f"it.options[{place}].text")
