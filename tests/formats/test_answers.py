"""This module tests the ways to write an answer in a JSON record."""

import json

import pytest

from csp_puzzles import InputError, loads
from csp_puzzles.formats.record import to_record
from tests.support import USOWAN, USOWAN_ANSWER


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
    ],
)
def test_ways_to_write_an_answer(answer):
    assert next(loads(json.dumps(to_record(USOWAN) | {"answer": answer}))).answer == USOWAN_ANSWER


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (["#xx", "x#x", "xxx"], "either may be shaded"),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 0]], "rows of 0 and 1"),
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
