"""Tests of how drafts are saved, opened and pasted."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import InputError, dumps, loads
from csp_puzzles.desk.autosave import DraftFile
from csp_puzzles.desk.draft import Draft, from_pasted, from_saved
from csp_puzzles.formats.api import WRITERS
from csp_puzzles.genres.catalogue import GENRES
from tests.formats.test_loose_borders import WALLED
from tests.support import HEYAWAKE, KUROMASU, SAMPLES, USOWAN, typed

# As the first desk saved it. Every later one must open it whole, so this text never changes.
SAVED = (
    '{"id": "mine", "genre": "heyawake", "grid": [[2, null, "?"], [null, 0, null], [null, null, null]], '
    '"rooms": [[0, 0, 1], [0, 0, 1], [0, 0, 1]], "answer": ["...", "...", "#.."], "dots": [[2, 1]], '
    '"title": "Caf\\u00e9", "author": "me", "tags": {"to": ["do"]}, "loose_borders": [[[0, 0], [1, 0]]]}'
)


def test_a_draft_as_the_first_desk_saved_it_opens_whole():
    extra = {"title": "Café", "author": "me", "tags": {"to": ["do"]}}
    borders = {(1, 2), (4, 5), (7, 8), (0, 3)}
    draft = from_saved(SAVED)
    assert draft == Draft(GENRES["heyawake"], 3, 3, {0: 2, 2: "?", 4: 0}, borders, {6}, {7}, "mine", extra)
    assert json.loads(draft.record) == json.loads(SAVED)


@pytest.mark.parametrize(
    ("saved", "clues", "borders"),
    [
        (
            '{"genre": "yajisan-kazusan", "grid": [[null, "?\\u2191"], ["1\\u2190", 1]], "answer": ["#.", ".."], '
            '"dots": [[0, 1]], "symmetry": "half"}',
            {1: "?↑", 2: "1←", 3: 1},
            set(),
        ),
        (
            '{"id": "a", "genre": "usowan", "grid": [[null, "?"], [0, 1]], "rooms": [[0, 0], [1, 1]], '
            '"answer": ["#.", ".."], "dots": [[0, 1]], "code": "a", "level": 1, "symmetry": "half"}',
            {1: "?", 2: 0, 3: 1},
            {(0, 2), (1, 3)},
        ),
    ],
)
def test_other_drafts_of_the_first_desk_open_whole_and_are_saved_unchanged(saved, clues, borders):
    draft = from_saved(saved)
    assert (draft.clues, draft.borders, draft.shaded, draft.dotted) == (clues, borders, {0}, {1})
    assert (draft.symmetry, draft.record) == ("none", saved)


def test_loose_borders_are_a_part_of_a_heyawake_and_a_fault_in_other_genres():
    draft = from_saved(Draft.of(WALLED).record)
    assert (draft.fault, draft.puzzle, list(loads(draft.record))) == (None, WALLED, [WALLED])
    other = replace(draft, genre=GENRES["akichiwake"])
    assert (other.fault, from_saved(other.record)) == ("the border between r1c3 and r2c3 does not close a room", other)


@pytest.mark.parametrize("saved", [SAVED, dumps(KUROMASU)])
def test_the_symmetry_is_saved_with_the_draft(saved):
    draft = replace(from_saved(saved), symmetry="half")
    assert from_saved(draft.record) == draft


@pytest.mark.parametrize("own", ["quarter", "mine", ["half"]])
def test_a_key_of_our_name_that_holds_no_symmetry_of_the_board_is_the_users(own):
    draft = from_saved(dumps(replace(KUROMASU, extra={"desk_symmetry": own})))
    assert (draft.symmetry, draft.extra) == ("none", {"desk_symmetry": own})
    assert from_saved(replace(draft, symmetry="half").record).extra == {"extra_desk_symmetry": own}


def test_other_commands_refuse_a_border_that_closes_no_room_outside_heyawake():
    with pytest.raises(InputError, match="between r1c1 and r2c1 ends inside a room"):
        list(loads(SAVED.replace("[null, 0, null]", "[null, null, null]").replace("heyawake", "akichiwake")))


def test_other_commands_refuse_a_room_with_two_numbers_and_say_why():
    with pytest.raises(InputError, match="one room has numbers at r1c1 and r2c2"):
        list(loads(SAVED))


@pytest.mark.parametrize("puzzle", [*SAMPLES.values(), typed("yajisan-kazusan a/1→ ?↓/. .").with_shading([2])])
def test_a_draft_that_is_a_puzzle_is_saved_as_dumps_writes_it(puzzle):
    assert Draft.of(puzzle).record == dumps(puzzle)
    assert from_saved(dumps(puzzle)).puzzle == puzzle


@pytest.mark.parametrize(
    ("genre", "clues", "borders", "fault"),
    [
        ("usowan", {}, {(0, 1)}, "between r1c1 and r1c2 does not close"),
        ("heyawake", {0: 1, 3: 0}, set(), "see r1c1 and r2c2"),
    ],
)
def test_a_half_drawn_board_gives_no_puzzle(genre, clues, borders, fault):
    draft = Draft(GENRES[genre], 2, 2, clues, frozenset(borders))
    assert from_saved(draft.record) == draft
    with pytest.raises(InputError, match=fault):
        _ = draft.puzzle


@pytest.mark.parametrize("own", ["none", [[[0, 0], [2, 2]]], [[0, 1]], []])
def test_a_key_of_our_name_that_holds_no_borders_is_the_users(own):
    draft = from_saved(json.dumps(json.loads(dumps(USOWAN)) | {"loose_borders": own}))
    assert (draft.puzzle, draft.extra) == (USOWAN, {"loose_borders": own})


@pytest.mark.parametrize(
    "change", [{"rooms": 3}, {"rooms": [1]}, {"rooms": [[0]]}, {"grid": [["x"] * 3] * 3}, {"grid": None}, {"genre": 1}]
)
def test_a_damaged_record_is_refused(change):
    with pytest.raises(InputError):
        from_saved(json.dumps(json.loads(SAVED) | change))


@pytest.mark.parametrize("format", sorted(WRITERS.keys() - {"puzzlekit"}))
def test_any_format_can_be_pasted_on_a_board_of_another_genre(format):
    assert from_pasted(dumps(KUROMASU, format), "usowan").puzzle.bare() == KUROMASU


@pytest.mark.parametrize(
    ("text", "desk", "genre"),
    [
        (". 2 .\n. . 1", "kurochute", "kurochute"),
        ("2 1 1 4\n4 3 2 1\n1 1 3 2\n3 2 4 4", "hitori", "hitori"),
        (dumps(HEYAWAKE, "text").partition("\n")[2], "heyawake", "heyawake"),
        (SAVED, "kuromasu", "heyawake"),
    ],
)
def test_the_genre_of_what_is_pasted(text, desk, genre):
    assert from_pasted(text, desk).genre.name == genre


@pytest.mark.parametrize(("text", "cause"), [(f"{dumps(KUROMASU)}\n" * 2, "several"), (__file__, "no puzzle")])
def test_pasted_text_holds_one_puzzle_and_is_never_a_path(text, cause):
    with pytest.raises(InputError, match=cause):
        from_pasted(text, "kuromasu")


def test_drafts_of_the_release_0_4_open_whole():
    """An Undo in that release put a mark under each black number, and it offered a Hitori a symmetry."""
    rooms = (
        '{"genre": "heyawake", "grid": [[null, null, "?"], [null, 1, null]], "rooms": [[0, 0, 1], [0, 0, 1]], '
        '"answer": ["#..", "..."], "dots": [[0, 1]], "loose_borders": [[[0, 0], [1, 0]]]}'
    )
    black = (
        '{"genre": "aquapelago", "grid": [[2, null, null], [null, null, "?"]], "answer": ["#.#", "..#"], '
        '"dots": [[0, 1]], "desk_symmetry": "half"}'
    )
    hitori = '{"genre": "hitori", "grid": [[1, null], [null, 2]], "desk_symmetry": "half"}'
    assert from_saved(rooms) == Draft(GENRES["heyawake"], 3, 2, {2: "?", 4: 1}, {(1, 2), (4, 5), (0, 3)}, {0}, {1})
    assert from_saved(rooms).record == rooms
    assert from_saved(black) == Draft(GENRES["aquapelago"], 3, 2, {0: 2, 5: "?"}, set(), {2}, {1}, symmetry="half")
    assert from_saved(hitori) == Draft(GENRES["hitori"], 2, 2, {0: 1, 3: 2})


@pytest.mark.parametrize("genre", ["kuromasu", "kurochute", "aquapelago", "oasis"])
def test_a_full_board_keeps_its_zero_and_no_other_command_misreads_it(genre, drafts):
    draft = Draft(GENRES[genre], 4, 4, dict.fromkeys(range(16), 2) | {0: 0})
    assert from_saved(draft.record) == draft
    with pytest.raises(InputError, match="r1c1 holds 'zero'"):
        list(loads(draft.record))
    as_earlier_desks_wrote = json.dumps({"genre": genre, "grid": draft.puzzle.grid})
    drafts.mkdir(parents=True)
    (drafts / "old.json").write_text(as_earlier_desks_wrote)
    assert DraftFile(drafts / "old.json").read() == draft
    assert 0 not in from_pasted(as_earlier_desks_wrote, genre).clues
