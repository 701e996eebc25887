"""Tests that a proposal is saved beside the board, and is neither lost nor accepted unasked."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import dumps, fill, generate, load, repair
from csp_puzzles.desk.draft import Draft, from_saved
from csp_puzzles.desk.edits import with_proposal
from tests.desk.browser_helpers import begin, saved, says, shows, until
from tests.desk.desk_process import Desk
from tests.render.tabs import click, press, read
from tests.support import KUROMASU, USOWAN

UNFILLED = KUROMASU.with_clues(dict.fromkeys(KUROMASU.clues, "?"))
PROPOSED = with_proposal(Draft.of(UNFILLED), "fill", KUROMASU)


def texts(puzzle):
    return " ".join("." if clue is None else str(clue) for row in puzzle.grid for clue in row)


@pytest.mark.slow
def test_rooms_and_keys_of_a_proposal_are_read_back():
    board = Draft(Draft.of(USOWAN).genre, 5, 5, extra={"title": "mine"})
    made = fill(board.puzzle, code="a", engine="sat").unmarked()
    read = from_saved(with_proposal(board, "fill", made).record)
    assert replace(read, proposal=None) == board
    assert json.loads(read.shown.record) == made.to_dict()


@pytest.mark.slow
def test_a_saved_proposal_tells_no_answer():
    made = generate("usowan", 5, code="a", engine="sat")
    assert "liars" in made.extra
    record = with_proposal(Draft.of(made.bare().edited({min(made.clues): "?"})), "fill", made).record
    assert "liars" not in record
    assert "answer" not in record


def test_a_proposal_that_was_passed_on_to_another_board_is_dropped():
    keys = json.loads(PROPOSED.record) | {"grid": (other := UNFILLED.without({0})).grid}
    assert from_saved(json.dumps(keys)) == Draft.of(other)


@pytest.mark.parametrize(
    "damage", [{"how": 1}, {"clues": [[[9, 9], 1]]}, {"clues": [[[0, 0], "1↑"]]}, {"clues": [1]}, {"borders": [1]}]
)
def test_a_key_that_holds_no_proposal_is_the_users_own(damage):
    keys = json.loads(PROPOSED.record)
    keys["desk_proposal"] |= damage
    read = from_saved(json.dumps(keys))
    assert (read.proposal, json.loads(read.record)) == (None, keys)


def propose(page, desk):
    begin(page, desk, UNFILLED)
    click(page, "#fill")
    says(page, "#made", "changes 6 cells")
    return saved(page, desk)


@pytest.mark.slow
@pytest.mark.parametrize(("action", "back"), [("#undo", "#redo"), ("#drop", "#undo"), ("#take", "#undo")])
def test_a_proposal_comes_back(page, desk, action, back):
    proposed = propose(page, desk)
    click(page, action)
    until(page, "document.querySelector('#take').hidden")
    click(page, back)
    says(page, "#made", "changes 6 cells")
    shows(page, texts(proposed.shown.puzzle))
    assert saved(page, desk) == proposed
    assert page.is_visible("#again")


@pytest.mark.slow
def test_the_board_dialog_takes_no_proposal(page, desk):
    proposed = propose(page, desk)
    for field, value, heading in ("title", "Mine", "Mine"), ("width", "6", "6×4"):
        press(page, "b")
        page.fill(f"#shape [name={field}]", value)
        press(page, "Enter")
        says(page, "#heading", heading)
        until(page, "!document.querySelector('dialog[open]')")
        draft = saved(page, desk)
        assert (set(draft.clues.values()), draft.proposal) == ({"?"}, proposed.proposal if field == "title" else None)
    says(page, "#notice", "and the proposal is kept")
    press(page, "u")
    shows(page, texts(proposed.shown.puzzle))


@pytest.mark.slow
def test_a_proposal_outlasts_the_desk_and_is_what_is_downloaded(context, page, tmp_path):
    options = "--no-open", "--engine", "sat", "-o", (output := tmp_path / "a.json")
    first, second, other = Desk(tmp_path, dumps(UNFILLED), *options), None, context.new_page()
    try:
        other.goto(first.address)
        says(other, "#verdict", "Several")
        other.click("#fill")
        says(other, "#made", "changes 6 cells")
        first.stop()
        with other.expect_download() as download:
            other.click("#rescue")
        shows(other, texts(made := next(load(download.value.path()))))
        assert (list(load(output)), made.hidden) == ([UNFILLED], set())
        other.goto((second := Desk(tmp_path, *options)).address)
        shows(other, texts(made))
        other.click("#take")
        until(other, "document.querySelector('#take').hidden")
        assert list(load(output)) == [made]
        assert "desk_proposal" not in output.read_text()
    finally:
        other.close()
        for each in filter(None, [first, second]):
            each.stop()


@pytest.mark.slow
def test_a_repair_names_each_change(page, desk):
    begin(page, desk, draft := next(load("https://puzz.link/p?yajikazu/5/5/f22a2231c31a12e12c")))
    click(page, "#repair")
    says(page, "#made", "This proposal changes")
    assert "; ".join(map(str, repair(draft).changes)) in read(page, "#made")
