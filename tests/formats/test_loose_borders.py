"""Tests of a Heyawake's borders that end inside a room: how they are read, written, turned and judged."""

import pickle
import random
import sys
from dataclasses import replace

import pytest

from csp_puzzles import Genre, InputError, Puzzle, check, diagnose, dumps, fill, grade, hint, loads, repair, verify
from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.symmetry import fingerprint, transformed
from csp_puzzles.solving.certificate import certify
from tests import brute
from tests.support import ENGINES, ROOT, cli, records, shared_input, slow

_ = None
WALLED = Puzzle(
    "heyawake",
    [[2, _, _, _], [_, _, _, _], [_, 2, _, _]],
    [[0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 1, 1]],
    loose_borders=[((0, 2), (1, 2)), ((1, 0), (1, 1))],
)
"""A puzzle that is unique, but only with its loose borders."""
PLAIN = replace(WALLED, loose_borders=())
ONE_ROOM = blank("heyawake", 3, 3, [0] * 9)
PZPRV31 = "pzprv3.1/heyawake/2/3/1 1 /0 1 /0 0 0 /. . . /. . . /. . . /. . . "


def walled_puzzles(genre, number):
    rng, sizes = random.Random(genre), [(3, 3), (4, 2), (3, 4), (4, 3), (4, 4)]
    return [brute.with_loose_borders(rng, each) for each in brute.random_puzzles(genre, number, "loose", sizes)]


def cells(answer, puzzle):
    return frozenset(puzzle.board.cells(answer.shading))


def test_they_are_sorted_and_one_between_two_rooms_is_left_to_the_rooms():
    given = [[[1, 1], [1, 0]], [[0, 2], [0, 1]], [[1, 0], [1, 1]], [[0, 0], [0, 1]]]
    puzzle = Puzzle("heyawake", [[None] * 3] * 3, [[0, 0, 1]] * 3, loose_borders=given)
    assert puzzle.loose_borders == (((0, 0), (0, 1)), ((1, 0), (1, 1)))
    assert replace(PLAIN, loose_borders=[]) == PLAIN != WALLED == pickle.loads(pickle.dumps(WALLED))


@pytest.mark.parametrize(
    ("puzzle", "given", "words"),
    [
        (ONE_ROOM, None, "must be a pair"),
        (ONE_ROOM, [[0, 1]], "must be a pair"),
        (ONE_ROOM, [[[0, 2], [0, 3]]], "must be a pair"),
        (ONE_ROOM, [[[0, 2], [1, 0]]], "r1c3 and r2c1 cannot be drawn"),
        (ONE_ROOM, [[[0, 0], [0, 1]], [[0, 0], [1, 0]]], "cuts a room in two"),
        (blank("kuromasu", 3, 3), [[[0, 0], [0, 1]]], "has no rooms"),
        *[
            (replace(ONE_ROOM, genre=genre), [[[0, 0], [0, 1]]], "r1c1 and r1c2 ends inside a room")
            for genre in ("usowan", "akichiwake", "one-room-one-door")
        ],
    ],
)
def test_what_cannot_be_a_loose_border_is_refused(puzzle, given, words):
    with pytest.raises(InputError, match=words):
        replace(puzzle, loose_borders=given)


def test_a_variant_of_heyawake_counts_them(own_genre):
    own_genre(Genre("variant", base="heyawake", words=""))
    assert [verify(replace(each, genre="variant"), engine="sat").verdict for each in (WALLED, PLAIN)] == [
        "unique",
        "multiple",
    ]


def test_a_link_and_a_file_are_read_and_written_as_they_were():
    link, wall = "https://puzz.link/p?heyawake/3/2/q0h", (((0, 0), (0, 1)),)
    expected = Puzzle("heyawake", [[None] * 3] * 2, [[0, 0, 1]] * 2, loose_borders=wall)
    assert [*loads(link), *loads(PZPRV31)] == [expected, expected]
    assert (dumps(expected, "url"), dumps(expected, "pzprv3")) == (link, PZPRV31.replace("/", "\n"))
    assert shared_input("spellings/wall-in-room.txt").loose_borders == wall


@pytest.mark.parametrize("format", ["url", "pzprv3", "json"])
def test_round_trips(format):
    puzzles = walled_puzzles("heyawake", 20) + walled_puzzles("ayeheya", 5)
    assert [next(loads(dumps(each, format))) for each in puzzles] == puzzles


@pytest.mark.parametrize("text", ["?usoone/3/2/q0l", "?akichi/3/2/q0h", PZPRV31.replace("heyawake", "oneroom")])
def test_other_genres_refuse_them(text):
    with pytest.raises(InputError, match="r1c1 and r1c2 ends inside a room"):
        list(loads(text))


@pytest.mark.parametrize("genre", ["heyawake", "ayeheya"])
@pytest.mark.parametrize(("engine", "number"), [("sat", 15), slow("both", 300)])
def test_answers_agree_with_brute_force(genre, engine, number):
    changed = 0
    for puzzle in walled_puzzles(genre, number):
        expected, result = brute.answers(puzzle), verify(puzzle, engine=engine)
        found = {cells(each, puzzle) for each in result.answers}
        assert found <= expected
        assert len(found) == min(2, len(expected))
        unwalled = brute.answers(replace(puzzle, loose_borders=()))
        assert {each for each in unwalled if not check(puzzle.with_shading(map(puzzle.board.index, each)))} == expected
        changed += expected != unwalled
    assert changed


@pytest.mark.parametrize("engine", ENGINES)
def test_the_analyses_count_them(engine):
    (answer,) = brute.answers(WALLED)
    assert len(brute.answers(PLAIN)) > 1
    assert {step.cell for step in grade(WALLED, engine=engine).steps if step.shaded} == answer
    assert {step.cell for step in hint(WALLED, 0, engine=engine).steps if step.shaded} == answer
    assert [diagnose(each, engine=engine).verdict for each in (WALLED, PLAIN)] == ["unique", "multiple"]
    assert [certify(each, engine, None).verdict for each in (WALLED, PLAIN)] == ["unique", "multiple"]


def test_they_turn_with_the_puzzle_and_tell_it_from_a_repeat():
    for puzzle in walled_puzzles("heyawake", 10):
        turns = [transformed(puzzle, turn) for turn in range(8)]
        assert set(map(fingerprint, turns)) == {fingerprint(puzzle)}
        assert {len(brute.answers(each)) for each in turns} == {len(brute.answers(puzzle))}
    at_edge, inside = ([((row, 0), (row, 1))] for row in (0, 1))
    assert len({fingerprint(replace(ONE_ROOM, loose_borders=each)) for each in ((), at_edge, inside)}) == 3


def test_fill_and_repair_keep_them():
    filled = fill(WALLED.with_clues({}), code="loose", engine="sat")
    repaired = repair(WALLED.edited({0: 4}), engine="sat").puzzle
    for made in filled, repaired:
        assert (made.rooms, made.loose_borders, len(brute.answers(made))) == (WALLED.rooms, WALLED.loose_borders, 1)


def test_fill_cuts_no_new_rooms_around_them_and_holds_them_to_a_symmetry():
    draft = replace(ONE_ROOM, loose_borders=[((1, 0), (1, 1))])
    made = fill(draft, code="loose", engine="sat")
    assert (made.rooms, made.loose_borders, len(brute.answers(made))) == (draft.rooms, draft.loose_borders, 1)
    with pytest.raises(InputError, match='loose borders do not have symmetry="half"'):
        fill(draft, symmetry="half")


def test_workers_are_sent_them():
    result = cli(
        "verify", dumps(WALLED, "url"), dumps(PLAIN, "url"), "--jobs", 2, "--engine", "sat", "--format", "json"
    )
    assert [each["verdict"] for each in records(result)] == ["unique", "multiple"]


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["heyawake", "ayeheya"])
def test_the_reference_solvers_pass_a_crosscheck(genre, tmp_path):
    (path := tmp_path / "own.jsonl").write_text("\n".join(map(dumps, walled_puzzles(genre, 60))))
    solver = sys.executable, ROOT / "models" / f"{genre}.py"
    assert cli("crosscheck", "--puzzles", path, "--claims", "counts", "--stream", "--", *solver).exit_code == 0


@pytest.mark.parametrize("flags", ["x", "xb", "bx"])
def test_akichiwakes_flag_is_seen_anywhere_in_its_segment(flags):
    link = "https://puzz.link/p?akichi/{}/5/5/24pn0u0sg14g10"
    assert next(loads(link.format("b"))).genre == "akichiwake"
    with pytest.raises(InputError, match="variant rules"):
        list(loads(link.format(flags)))


def test_a_hitoris_hidden_number_is_written_as_an_at_sign():
    puzzle = Puzzle("hitori", [["?", "?"], [1, "?"]])
    assert dumps(puzzle, "url") == "https://puzz.link/p?hitori/2/2/@@1@/"
    assert [*loads(dumps(puzzle, "url")), *loads("https://puzz.link/p?hitori/2/2/%%1%/")] == [puzzle, puzzle]
