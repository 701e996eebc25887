"""Tests of each edit of a draft, and undo."""

import pickle
from dataclasses import replace

import pytest

from csp_puzzles import InputError
from csp_puzzles.core.rng import Rng
from csp_puzzles.desk import edits
from csp_puzzles.desk.digits import joined_number
from csp_puzzles.desk.draft import Draft, from_saved
from csp_puzzles.desk.history import History
from csp_puzzles.genres.catalogue import GENRES
from tests.support import HEYAWAKE, KUROMASU, USOWAN, typed


def drawn(text, symmetry="none"):
    return replace(Draft.of(typed(text)), symmetry=symmetry)


def test_partners_come_as_question_marks_and_go_together():
    draft = edits.with_clue(drawn(". . ./. . ./. . .", "quarter"), 1, 3)
    assert draft == drawn(". 3 ./? . ?/. ? .", "quarter")
    assert edits.without_clue(draft, 1).is_empty


@pytest.mark.parametrize("cell", [1, 3, 5])
def test_a_partners_number_is_never_changed_and_keeps_its_other_partners(cell):
    draft = edits.with_clue(drawn(". . ./. . 0/. . .", "quarter"), 1, 3)
    assert draft.clues == {1: 3, 3: "?", 5: 0, 7: "?"}
    assert edits.without_clue(draft, cell).clues == {each: clue for each, clue in draft.clues.items() if each != cell}


def test_clearing_an_empty_cell_leaves_its_partner():
    assert edits.without_clue(draft := drawn("? ./. .", "half"), 3) == draft


def test_a_partners_arrow_follows_until_it_has_a_number():
    draft = edits.with_arrow(Draft(GENRES["yajisan-kazusan"], 3, 3, symmetry="quarter"), 0, "→")
    assert (draft := edits.with_number(draft, 0, 2)).clues == {0: "2→", 2: "?↓", 8: "?←", 6: "?↑"}
    assert edits.with_arrow(draft, 0, "↓").clues == {0: "2↓", 2: "?←", 8: "?↑", 6: "?→"}
    assert edits.with_arrow(draft, 0, "→").clues == {0: 2, 2: "?", 8: "?", 6: "?"}
    assert edits.with_arrow(draft, 8, "↑").clues == {0: "2→", 2: "?←", 8: "?↑", 6: "?→"}


def test_a_rooms_number_is_typed_in_any_of_its_cells_and_has_no_partner():
    assert edits.with_number(replace(Draft.of(HEYAWAKE), symmetry="half"), 8, 1).shown_clues == {0: 2, 3: 1}


@pytest.mark.parametrize("genre", [name for name, genre in GENRES.items() if genre.numbers_rooms])
@pytest.mark.parametrize("other", [".", "?"])
def test_a_number_goes_back_to_its_room_when_the_border_does(genre, other):
    before = drawn(f"{genre}/{other} . 1//a a b")
    joined = from_saved(edits.with_border(before, (1, 2), is_drawn=False).record)
    assert joined.shown_clues == joined.puzzle.clues == {0: 1}
    assert edits.with_border(joined, (1, 2), is_drawn=True) == before
    assert edits.with_number(joined, 2, 2).clues == {**before.clues, 2: 2}
    assert edits.reshaped(joined, joined.genre, 3, 2).clues == before.clues
    assert edits.with_proposal(joined, "repair", joined.puzzle.edited({0: 2})).shown.clues == {**before.clues, 2: 2}


def test_a_number_in_a_room_not_yet_closed_leaves_the_outer_rooms_alone():
    draft = edits.with_number(Draft(GENRES["heyawake"], 3, 3), 8, 2)
    assert (draft.clues, draft.shown_clues) == ({8: 2}, {0: 2})
    draft = edits.with_number(edits.with_border(draft, (0, 1), is_drawn=True), 0, 1)
    assert (draft.shown_clues, draft.crowded) == ({0: 1, 8: 2}, [0, 8])
    assert edits.with_border(draft, (0, 3), is_drawn=True).puzzle.clues == {0: 1, 1: 2}


def test_borders_come_and_go_with_their_partners():
    draft = edits.with_border(Draft(GENRES["usowan"], 3, 2, symmetry="half"), (0, 1), is_drawn=True)
    assert draft.borders == {(0, 1), (4, 5)}
    assert edits.with_border(draft, (4, 5), is_drawn=False).is_empty


def test_a_symmetry_ends_when_the_board_no_longer_suits_it():
    square = Draft(genre := GENRES["kuromasu"], 3, 3, symmetry="quarter")
    assert [edits.reshaped(square, genre, 4, height).symmetry for height in (4, 3)] == ["quarter", "none"]


@pytest.mark.parametrize(
    ("genre", "side", "first", "digit", "number"),
    [
        ("kuromasu", 8, 1, 5, 15),
        ("kuromasu", 8, 1, 6, None),
        ("kuromasu", 8, 3, 4, None),
        ("kuromasu", 8, 0, 7, None),
        ("oasis", 10, 1, 0, None),
        ("aquapelago", 10, 1, 3, None),
        ("aquapelago", 10, 1, 2, 12),
        ("heyawake", 10, 1, 2, 12),
        ("hitori", 12, 1, 2, 12),
        ("hitori", 8, 1, 2, None),
        ("kurochute", 12, 1, 1, 11),
        ("kurochute", 12, 1, 2, None),
        ("usowan", 10, 1, 0, None),
        ("smullyan", 10, 1, 0, None),
        ("context", 10, 1, 0, None),
        ("yajisan-kazusan", 10, 1, 0, None),
        ("yajisan-kazusan", 30, 1, 2, 12),
        ("akichiwake", 10, 2, 5, 25),
        ("one-room-one-door", 10, 1, 0, 10),
    ],
)
def test_a_digit_joins_the_one_before_if_any_cell_could_hold_the_number(genre, side, first, digit, number):
    cell = 5 * side + 5
    assert joined_number(Draft(GENRES[genre], side, side, {cell: first}), cell, digit) == number


@pytest.mark.parametrize(("others", "number"), [(9, None), (10, 10)])
def test_digits_join_in_an_oasis_up_to_the_count_of_other_circles(others, number):
    draft = Draft(GENRES["oasis"], 10, 10, dict.fromkeys(range(others), "?") | {55: 1})
    assert joined_number(draft, 55, 0) == number


def test_clicks_count_round_the_numbers():
    draft, seen = Draft(GENRES["usowan"], 3, 3), []
    for _ in range(7):
        seen.append((draft := edits.with_next_number(draft, 4, 1)).clues.get(4))
    assert seen == ["?", 0, 1, 2, 3, 4, None]
    assert edits.with_next_number(draft, 4, -1).clues == {4: 4}


def test_a_number_is_shaded_only_where_the_genre_allows_it():
    assert edits.with_mark(Draft.of(KUROMASU), 0, True) == Draft.of(KUROMASU)
    assert edits.with_clue(drawn("# +/. ."), 0, 2) == drawn("2 +/. .")
    assert edits.with_mark(Draft.of(HEYAWAKE), 0, True).shaded == {0}


@pytest.mark.parametrize("clue", ["3↑", -1, 10**6, True, 1.5, [1], "x"])
def test_a_clue_that_the_genre_cannot_hold_is_refused(clue):
    with pytest.raises(InputError, match="cannot hold"):
        edits.with_clue(Draft.of(KUROMASU), 0, clue)


def test_rooms_grow_with_the_board_and_shrinking_back_loses_nothing():
    draft = drawn("1 #/+ 0//a b/a b")
    grown = edits.resized(draft, 3, 4, (1, 1))
    assert grown == drawn(". . ./. 1 #/. + 0/. . .//a a b/a a b/a a b/a a b")
    assert edits.resized(grown, 2, 2, (-1, -1)) == draft
    assert not edits.has_lost(grown, draft, (1, 1))
    assert edits.has_lost(edits.resized(draft, 2, 1), draft)


def test_a_loss_is_seen_though_no_kind_of_thing_is_fewer():
    usowan, rooms = drawn("usowan/. 1/. ./. 0//a a/a a/b b"), drawn("heyawake/. . . ./. . . .//a a b c/a a b c")
    assert edits.reshaped(usowan, GENRES["heyawake"], 2, 3).clues == usowan.clues
    assert edits.has_lost(edits.reshaped(usowan, GENRES["heyawake"], 1, 3), usowan)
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
    marked, changed = edits.with_mark(before, 1, True), edits.with_clue(before, 1, 2)
    assert edits.without_stale_code(marked, before).extra == before.extra
    after = edits.with_credits(edits.without_stale_code(changed, before), title="1984", author="me")
    assert (after.id, after.extra) == (None, {"title": 1984, "note": "x", "author": "me"})


def test_a_stroke_is_undone_whole():
    first, *others = (Draft(GENRES["kuromasu"], width, 1) for width in range(1, 5))
    history = History(first)
    for draft, stroke in zip(others, "aab"):
        history.add(draft, stroke)
    boards = [move() or history.now for move in (history.undo, history.undo, history.redo, history.redo)]
    assert boards == [others[1], first, others[1], others[2]]


def test_undo_keeps_a_few_kilobytes_of_the_largest_board_and_only_so_many_steps(monkeypatch):
    monkeypatch.setattr("csp_puzzles.desk.history._MAX_STEPS", 2)
    rng = Rng("undo")
    full = Draft(GENRES["hitori"], 100, 100, dict(enumerate(rng.shuffled([*range(1, 101)] * 100))))
    history, drafts = History(full), [edits.with_number(full, 0, number) for number in (101, 102, 103)]
    for draft in drafts:
        history.add(draft)
    assert len(pickle.dumps(history.past)) < 40_000
    history.undo()
    history.undo()
    assert (history.now, len(history.past)) == (drafts[0], 0)


def test_a_number_that_is_always_shaded_takes_no_dot():
    dotted = Draft(GENRES["aquapelago"], 3, 3, dotted=frozenset({0, 1, 8}), symmetry="half")
    draft = edits.with_clue(dotted, 0, 2)
    assert (draft.clues, draft.dotted, draft.puzzle.answer) == ({0: 2, 8: "?"}, {1}, None)
    assert [edits.with_mark(draft, 0, shades) for shades in (True, False, None)] == [draft] * 3
    assert edits.with_mark(draft, 4, True).puzzle.shading == {0, 4, 8}
    assert edits.in_genre(replace(drawn("2 ./. ."), dotted=frozenset({0, 1})), draft.genre).dotted == {1}
