"""This module tests each edit of a draft, and undo."""

from dataclasses import replace

import pytest

from csp_puzzles import InputError
from csp_puzzles.core.symmetry import SYMMETRIES
from csp_puzzles.desk import edits
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.history import History
from csp_puzzles.genres.catalogue import GENRES
from tests.support import HEYAWAKE, KUROMASU, USOWAN, typed

ALONE, HALF, QUARTER = (SYMMETRIES[name] for name in ("none", "half", "quarter"))


def drawn(text):
    return Draft.of(typed(text))


def test_partners_come_as_question_marks_and_go_together():
    draft = edits.with_clue(drawn(". . ./. . 5/. . ."), 1, 3, QUARTER)
    assert draft == drawn(". 3 ./? . 5/. ? .")
    assert edits.with_clue(draft, 7, None, QUARTER).is_empty


def test_clearing_an_empty_cell_leaves_its_partner():
    assert edits.with_clue(drawn("2 ./. ."), 3, None, HALF) == drawn("2 ./. .")


def test_a_partners_arrow_is_turned_and_a_number_keeps_its_arrow():
    draft = edits.with_arrow(Draft(GENRES["yajisan-kazusan"], 3, 3), 0, "→", QUARTER)
    assert edits.with_number(draft, 0, 2, QUARTER).clues == {0: "2→", 2: "?↓", 8: "?←", 6: "?↑"}
    assert edits.with_arrow(draft, 0, "→", ALONE).clues[0] == "?"


def test_a_rooms_number_is_typed_in_any_of_its_cells_and_has_no_partner():
    assert edits.with_number(Draft.of(HEYAWAKE), 8, 1, HALF).clues == {0: 2, 3: 1}


def test_borders_come_and_go_with_their_partners():
    draft = edits.with_border(Draft(GENRES["usowan"], 3, 2), 1, 0, None, HALF)
    assert draft.borders == {(0, 1), (4, 5)}
    assert edits.with_border(draft, 4, 5, True, HALF) == draft
    assert edits.with_border(draft, 4, 5, None, HALF).is_empty


@pytest.mark.parametrize(
    ("first", "digit", "is_quick", "number"), [(1, 2, False, 12), (3, 4, False, 4), (3, 4, True, 34), (0, 7, False, 7)]
)
def test_a_second_digit_joins_the_first_where_that_was_meant(first, digit, is_quick, number):
    draft = Draft(GENRES["kuromasu"], 10, 10, {0: first})
    assert edits.with_digit(draft, 0, digit, is_quick, ALONE).clues == {0: number}


def test_clicks_count_round_the_numbers():
    draft, seen = Draft(GENRES["usowan"], 3, 3), []
    for _ in range(7):
        seen.append((draft := edits.with_next_number(draft, 4, 1, ALONE)).clues.get(4))
    assert seen == ["?", 0, 1, 2, 3, 4, None]
    assert edits.with_next_number(draft, 4, -1, ALONE).clues == {4: 4}


def test_a_number_is_shaded_only_where_the_genre_allows_it():
    assert edits.with_mark(Draft.of(KUROMASU), 0, True) == Draft.of(KUROMASU)
    assert edits.with_clue(drawn("# +/. ."), 0, 2, ALONE) == drawn("2 +/. .")
    assert edits.with_mark(Draft.of(HEYAWAKE), 0, True).shaded == {0}


@pytest.mark.parametrize("clue", ["3↑", -1, 10**6, True, 1.5, [1], "x"])
def test_a_clue_that_the_genre_cannot_hold_is_refused(clue):
    with pytest.raises(InputError, match="cannot hold"):
        edits.with_clue(Draft.of(KUROMASU), 0, clue, ALONE)


def test_rooms_grow_with_the_board_and_shrinking_back_loses_nothing():
    draft = drawn("1 #/+ 0//a b/a b")
    grown = edits.resized(draft, 3, 4, (1, 1))
    assert grown == drawn(". . ./. 1 #/. + 0/. . .//a a b/a a b/a a b/a a b")
    assert edits.resized(grown, 2, 2, (-1, -1)) == draft
    assert not edits.has_lost(grown, draft, (1, 1))
    assert edits.has_lost(edits.resized(draft, 2, 1), draft)


def test_a_loss_is_seen_though_no_kind_of_thing_is_fewer():
    usowan, rooms = drawn("usowan/. 1/. ./. 0//a a/a a/b b"), drawn("heyawake/. . . ./. . . .//a a b c/a a b c")
    assert edits.has_lost(edits.reshaped(usowan, GENRES["heyawake"], 2, 3), usowan)
    assert edits.has_lost(edits.reshaped(rooms, rooms.genre, 3, 8), rooms)


def test_a_room_that_is_cut_keeps_its_number():
    assert edits.resized(Draft.of(HEYAWAKE), 2, 3, (0, -1)).clues == {0: 2, 2: 0}


def test_another_genre_keeps_all_that_it_can_hold():
    assert edits.in_genre(Draft.of(USOWAN), GENRES["kurochute"]) == drawn("kurochute/. 1 0/1 . ./. 1 0")
    arrows = drawn("yajisan-kazusan/1→ ?↓/. .")
    assert (plain := edits.in_genre(arrows, GENRES["kuromasu"])) == drawn("1 ?/. .")
    assert edits.has_lost(plain, arrows)


def test_a_changed_puzzle_loses_its_code_and_keeps_its_other_keys():
    before = replace(Draft.of(KUROMASU), id="abc", extra={"code": "abc", "level": 2, "title": 1984, "note": "x"})
    marked, changed = edits.with_mark(before, 1, True), edits.with_clue(before, 1, 2, ALONE)
    assert edits.tidied(marked, before).extra == before.extra
    after = edits.with_credits(edits.tidied(changed, before), title="1984", author="me")
    assert (after.id, after.extra) == (None, {"title": 1984, "note": "x", "author": "me"})


def test_a_stroke_is_undone_whole():
    first, *others = (Draft(GENRES["kuromasu"], width, 1) for width in range(1, 5))
    history = History(first)
    for draft, stroke in zip(others, "aab"):
        history.add(draft, stroke)
    assert history.past == [first, others[1]]
    history.undo()
    history.undo()
    history.redo()
    assert (history.past, history.now, history.future) == ([first], others[1], [others[2]])
