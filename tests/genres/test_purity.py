"""Tests that an impure callback gets no verdict, when it is caught or later."""

import json
import pickle

import numpy as np
import pytest

from csp_puzzles import (
    Count,
    EngineError,
    Genre,
    InputError,
    Puzzle,
    Value,
    check,
    dumps,
    generate,
    grade,
    solve,
    verify,
)
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.reasoning.reasoner import Reasoner
from tests.support import KUROMASU, cli

BOARD = json.loads(dumps(KUROMASU)) | {"genre": "mine"}


@pytest.fixture
def variant(own_genre):
    def board(always):
        own_genre(Genre("mine", base="kuromasu", words="", always=always))
        return Puzzle("mine", KUROMASU.grid)

    return board


def assert_refused_for_good(puzzle, words):
    for engine in "sat", "both":
        with pytest.raises(InputError, match=words):
            verify(puzzle, engine=engine)
    with pytest.raises(InputError, match=words):
        check(puzzle.with_shading(()))


@pytest.mark.parametrize("misuse", [list, len, lambda s: s.isdisjoint([1]), lambda s: s <= {1}, lambda s: -1 in s])
def test_a_refusal_stands_though_the_function_catches_it(variant, misuse):
    tried = []

    def swallow(shaded):
        if not tried:
            tried.append(True)
            try:
                misuse(shaded)
            except Exception:
                return 0
        return 0

    assert_refused_for_good(variant(lambda *_: [Value(swallow, 0)]), r"test_purity.py:\d+: .*shaded`")


def test_a_refusal_of_missing_rooms_stands_too(variant):
    def always(board, rooms):
        try:
            return [Count(room, 0) for room in rooms]
        except ValueError:
            return []

    assert_refused_for_good(variant(always), "no rooms")


def test_a_cache_that_was_caught_is_not_trusted_once_it_is_warm(variant):
    memo = {}

    def cached(shaded):
        if not memo:
            memo["count"] = sum(cell in shaded for cell in range(5))
        return memo["count"]

    assert_refused_for_good(variant(lambda *_: [Value(cached, range(2))]), "keep no cache")


def test_a_cache_is_caught_by_a_check_that_passes(own_genre):
    memo = {}

    def cached(shaded):
        if not memo:
            memo["count"] = int(1 in shaded)
        return memo["count"]

    own_genre(Genre("mine", words="", numbers=[0], clue=lambda *_: [Value(cached, 0)]))
    with pytest.raises(InputError, match="keep no cache"):
        check(Puzzle("mine", [[0, None], [None, None]]).with_shading(()))


def test_a_false_claim_that_was_caught_gives_no_later_level(variant):
    lies = [True]

    def always(board, rooms):
        return [Value(lambda s: (1 in s) - (8 in s) if lies else 0, range(-1, 2), monotone=True)]

    puzzle = variant(always)
    for _ in range(2):
        with pytest.raises(InputError, match="monotone=True"):
            grade(puzzle)
        lies.clear()
    assert verify(puzzle).verdict == "unique"


def test_a_false_claim_that_another_process_caught_leaves_verdicts_alone(variant):
    puzzle = variant(lambda board, rooms: [Value(lambda s: (1 in s) - (8 in s), range(-1, 2), monotone=True)])
    with pytest.raises(InputError, match="monotone=True") as caught:
        grade(puzzle)
    GENRES["mine"].record_fault(pickle.loads(pickle.dumps(caught.value)))
    assert verify(puzzle).verdict == "unique"


def test_a_fault_in_the_second_proof_is_not_blamed_on_a_claim_that_it_does_not_use(variant, monkeypatch):
    puzzle = variant(lambda board, rooms: [Value(lambda s: int(0 in s), range(2), monotone=True)])
    with monkeypatch.context() as patch:
        patch.setattr(Reasoner, "propagate", lambda *_, **__: None)
        with pytest.raises(EngineError):
            verify(puzzle, engine="both")
    assert grade(puzzle).level


def test_what_one_worker_catches_holds_for_all(tmp_path):
    """Only the first board is small enough to show the cache, so the other worker sees nothing wrong."""
    (rules := tmp_path / "rules.py").write_text(
        "from csp_puzzles import Genre, Value\n"
        "once = iter([0])\n"
        "def always(board, rooms):\n"
        "    return [Value(lambda s: board.size < 5 and any(c in s for c in once), False)]\n"
        'GENRE = Genre("mine", base="kuromasu", words="", always=always)\n'
    )
    boards = [{"genre": "mine", "grid": [[None, 3], [None, None]]}, *[BOARD] * 7]
    result = cli("verify", "-", "--rules", rules, "--jobs", 2, "--engine", "sat", input=json.dumps(boards))
    assert (result.exit_code, result.stdout, result.stderr.count("two results")) == (
        2,
        "8 puzzles: 8 with an error\n",
        8,
    )


def made_in_a_loop(board, rooms):
    for row in board.rows:
        yield Value(lambda s: sum(c in s for c in row), range(2))  # noqa: B023


def made_with_a_helper(board, rooms):
    def count(shaded):
        return sum(c in shaded for c in row)

    for row in board.rows:  # noqa: B007
        yield Value(lambda s: count(s), range(2))


def made_before_the_values(board, rooms):
    functions = [lambda s: sum(c in s for c in row) for row in board.rows]  # noqa: B023
    return [Value(each, range(2)) for each in functions]


def made_with_a_bound_helper(board, rooms):
    for row in board.rows:

        def count(shaded):
            return sum(c in shaded for c in row)  # noqa: B023

        yield Value(lambda s, count=count: count(s), range(2))


@pytest.mark.parametrize(
    "always", [made_in_a_loop, made_with_a_helper, made_before_the_values, made_with_a_bound_helper]
)
def test_a_function_that_reads_a_loops_variable_late_is_refused(variant, always):
    assert_refused_for_good(variant(always), r"test_purity.py:\d+: .* reads `row`.*row=row")


def helper_with_its_own_row(board, rooms):
    for row in board.rows:

        def count(shaded, row=row):
            return sum(c in shaded for c in row)

        yield Value(lambda s: count(s), range(2))


def helper_from_a_factory(board, rooms):
    def counter(cells):
        return lambda s: sum(c in s for c in cells)

    for row in board.rows:
        count = counter(row)
        yield Value(lambda s: count(s), range(2))  # noqa: B023


@pytest.mark.parametrize("always", [helper_with_its_own_row, helper_from_a_factory])
def test_a_helper_that_differs_in_each_round_is_refused_if_it_is_read_late(variant, always):
    assert_refused_for_good(variant(always), "this function reads `count`.*count=count")


def same_helper_in_each_round(board, rooms):
    for row in board.rows:

        def count(shaded, cells):
            return sum(c in shaded for c in cells)

        yield Value(lambda s, row=row: count(s, row), range(2))


def recursive(board, rooms):
    for row in board.rows:

        def count(shaded, place=0, row=row):
            return (row[place] in shaded) + count(shaded, place + 1) if place < len(row) else 0

        yield Value(count, range(2))


def equal_array_in_each_round(board, rooms):
    for row in board.rows:
        ones = np.ones(board.width, int)
        yield Value(lambda s, row=row: ones @ [c in s for c in row], range(2))  # noqa: B023


@pytest.mark.parametrize("always", [same_helper_in_each_round, recursive, equal_array_in_each_round])
def test_a_correct_function_that_is_made_in_a_loop_gives_the_right_answers(own_genre, always):
    own_genre(Genre("mine", base="kuromasu", words="", always=always))
    plain = solve(Puzzle("kuromasu", [[None] * 3] * 3), 0).answers
    expected = {answer for answer in plain if all(row.count("#") < 2 for row in answer.rows)}
    assert set(solve(Puzzle("mine", [[None] * 3] * 3), 0).answers) == expected


def test_a_loop_at_the_top_of_a_file_is_seen_too(tmp_path):
    (rules := tmp_path / "rules.py").write_text(
        "from csp_puzzles import Genre, Value\n"
        "RULES = []\n"
        "for first in range(0, 20, 5):\n"
        "    RULES.append(Value(lambda s: sum(first + c in s for c in range(5)), range(2)))\n"
        'GENRE = Genre("mine", base="kuromasu", words="", always=lambda *_: RULES)\n'
    )
    assert f"{rules}:4: this function reads `first`" in cli("verify", json.dumps(BOARD), "--rules", rules).stderr


def test_the_cure_gives_the_right_verdict(variant):
    def always(board, rooms):
        for row in board.rows:
            most = [1]  # rebound, but to an equal value
            yield Value(lambda s, row=row: sum(c in s for c in row) <= most[0], True)  # noqa: B023

    assert verify(variant(always)).verdict == "none"


@pytest.mark.parametrize(("most", "verdict"), [(1, "none"), (2, "unique")])
def test_numpys_truth_values_and_numbers_are_read(variant, most, verdict):
    def count(shaded):
        return np.sum([cell in shaded for cell in range(5)])

    for rule in Value(lambda s: count(s) <= most, np.True_), Value(count, np.arange(most + 1)):
        assert verify(variant(lambda *_, rule=rule: [rule])).verdict == verdict


def test_generate_blames_an_iterator_that_is_used_up(own_genre):
    def clue(board, cell, number):
        cells = iter(board.neighbours[cell])
        return [Value(lambda s: sum(each in s for each in cells), number)]

    own_genre(Genre("mine", words="", numbers=range(5), clue=clue))
    with pytest.raises(InputError, match="use up no iterator"):
        generate("mine", 5, code="a")


@pytest.mark.parametrize("names", [{"name": "oasis"}, {"name": "akichi"}, {"name": "mine", "aliases": ["oneroom"]}])
def test_a_genre_may_not_take_the_name_of_one_of_ours(own_genre, names):
    with pytest.raises(InputError, match="is taken"):
        own_genre(Genre(**names, words="", always=lambda *_: []))
