import random

import pytest

from csp_puzzles import Answer, InputError, check
from tests import brute
from tests.support import GENRES, USOWAN, typed


@pytest.mark.parametrize(
    ("grid", "rows", "rule", "cells"),
    [
        ("? ./. .", "#./..", "shaded-number", [(0, 0)]),
        (". ./. .", "##/..", "adjacent", [(0, 0), (0, 1)]),
        (". . ./. . ./. . .", ".#./#../...", "disconnected", [(0, 0)]),
        ("2 ./. .", "../..", "count", [(0, 0)]),
        ("0 ./. .//a a/a a", "../..", "no-liar", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("1 ./. 4//a a/a a", "../..", "many-liars", [(0, 0), (1, 1)]),
    ],
)
def test_each_rule_has_a_board_that_breaks_only_it(grid, rows, rule, cells):
    (broken,) = check(typed(grid), Answer(rows.split("/")))
    assert (broken.rule, list(broken.cells)) == (rule, cells)


@pytest.mark.parametrize("genre", GENRES)
def test_the_checker_agrees_with_brute_force(genre):
    rng = random.Random(0)
    for puzzle in brute.random_puzzles(genre, 300, seed="check"):
        good = brute.answers(puzzle)
        for shaded in [*list(good)[:5], *rng.choices(brute.loose_shadings(puzzle.width, puzzle.height), k=8)]:
            assert (not check(puzzle.with_shading(map(puzzle.board.index, shaded)))) == (shaded in good)


def test_check_needs_an_answer_of_the_right_shape():
    with pytest.raises(InputError, match="no stored answer"):
        check(USOWAN)
    with pytest.raises(InputError, match="1 rows"):
        check(USOWAN, Answer(("...",)))
