"""Tests of the ways to write an answer in a JSON record."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import InputError, dumps, loads
from csp_puzzles.formats.record import to_record
from tests.support import USOWAN, USOWAN_ANSWER, cli, records


@pytest.mark.parametrize(
    "answer",
    [
        ["# . .", ". # .", ". . ."],
        ["x..", ".X.", "..."],
        ["x - -", "- x -", "- - -"],
        "#..\n.#.\n...\n",
        [list(row) for row in USOWAN_ANSWER.rows],
        [[1, 1], [0, 0]],
        ["r1c1", "R2C2"],
        [[1, 0, 0], [0, 1, 0], [0, 0, 0]],
        [[True, False, False], [False, True, False], [False, False, False]],
        [[1.0, 0.0, 0.0], ["0", "1", "0"], [0, 0, 0]],
        ["100", "0 1 0", "000"],
    ],
)
@pytest.mark.parametrize("key", ["answer", "solution", "Solution"])
def test_ways_to_write_an_answer(key, answer):
    (puzzle,) = loads(json.dumps(to_record(USOWAN) | {key: answer}))
    assert (puzzle.answer, puzzle.extra) == (USOWAN_ANSWER, {} if key == "answer" else {key: answer})


@pytest.mark.parametrize("value", ["see page 4", "", [], None, 7, {"a": 1}, ["#.", ".."], [[1, 2, 3]] * 3, [[{}]]])
def test_a_solution_that_is_no_shading_of_the_board_is_the_users_own(value):
    record = json.loads(dumps(USOWAN)) | {"solution": value}
    (puzzle,) = loads(json.dumps(record))
    assert (puzzle, json.loads(dumps(puzzle))) == (USOWAN, record)


def test_a_solution_never_stands_in_for_the_puzzles_own_marks():
    other = {"solution": ["..#", "...", "..."]}
    solved = replace(USOWAN, answer=USOWAN_ANSWER, extra=other)
    for puzzle in solved, solved.unmarked():
        (again,) = loads(dumps(puzzle))
        assert (again, list(again.extra.values())) == (puzzle, list(other.values()))


def test_a_wrong_solution_fails_verify():
    record = json.dumps(to_record(USOWAN) | {"solution": ["..#", "...", "..."]})
    result = cli("verify", record, "--engine", "sat", "--format", "json")
    assert (result.exit_code, records(result)[0]["stored"]) == (1, "wrong")


@pytest.mark.parametrize("keys", [["solution"], ["answer", "Solution"]])
def test_no_answer_drops_both_keys(keys):
    bare = json.loads(dumps(USOWAN)) | {"author": "me"}
    record = json.dumps(bare | dict.fromkeys(keys, USOWAN_ANSWER.rows))
    assert records(cli("convert", record, "--no-answer", "--format", "json")) == [bare]


def test_pairs_of_0_and_1_are_rows_unless_they_may_be_cells():
    def record(answer):
        return json.dumps({"genre": "kuromasu", "grid": [[None] * 2] * len(answer), "answer": answer})

    assert next(loads(record([[0, 0], [0, 0], [0, 1]]))).answer.rows == ("..", "..", ".#")
    with pytest.raises(InputError, match="rows of 0 and 1, or a list of cells"):
        list(loads(record([[0, 0], [0, 1]])))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (["#xx", "x#x", "xxx"], "either may be shaded"),
        ([[1, 0, 0], [0, 1, 0]], "3 rows of 3"),
        ([[1, 1], [3, 3]], "counted from 0"),
        (["#  ", " # ", "   "], "1 cells"),
        (7, "must be a list"),
    ],
)
def test_an_answer_in_doubt_is_refused(answer, words):
    with pytest.raises(InputError, match=words):
        next(loads(json.dumps(to_record(USOWAN) | {"answer": answer})))


def test_a_record_with_no_grid_is_not_blamed_for_its_answer():
    with pytest.raises(InputError, match='no "grid"'):
        next(loads('{"prompt": "Shade [[1, 2]]", "answer": [[0, 3], 7]}'))
