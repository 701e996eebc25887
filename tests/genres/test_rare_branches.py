"""Branches of the rules that ordinary puzzles seldom reach."""

import random

import numpy as np
import pytest

from csp_puzzles import (
    Count,
    Genre,
    Group,
    InputError,
    Puzzle,
    Sees,
    Value,
    check,
    diagnose,
    generate,
    list_genres,
    solve,
    verify,
)
from csp_puzzles.core.board import board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.engines.model import Model
from csp_puzzles.engines.sat import SatEngine
from csp_puzzles.engines.totalizer import _MAX_PAIRS, lower_to_clauses
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.declared.demand import Demand
from csp_puzzles.rules.liars.clash_steps import ClashSteps
from csp_puzzles.rules.liars.plain_steps import PlainSteps
from tests import brute
from tests.replay.player import player_of, printed
from tests.support import KUROMASU, slow


@pytest.mark.parametrize("rule", [lambda: Sees(0, range(2, 5)), lambda: Group(0, {0, 1, 2}, shaded=True)])
def test_a_variant_whose_rule_may_read_far_cells_is_generated_minimal(own_genre, rule):
    own_genre(Genre("far", base="kuromasu", words="", always=lambda *_: [rule()]))
    puzzle = generate("far", 4, difficulty="minimal", code="far", engine="sat")

    def answers(board):
        plain = brute.answers(Puzzle("kuromasu", board.grid))
        return [each for each in plain if rule().holds(board.board, set(map(board.board.index, each)))]

    assert len(answers(puzzle)) == 1
    assert all(len(answers(puzzle.without([cell]))) > 1 for cell in puzzle.numbers)


def test_a_sees_says_what_it_asks(own_genre):
    own_genre(Genre("sights", words="", numbers=range(9), clue=lambda board, cell, number: [Sees(cell, number)]))
    too_large, clashing = (
        Puzzle("sights", [[9, None], [None, None]]),
        Puzzle("sights", [[2, None, 5], [None] * 3, [None] * 3]),
    )
    assert verify(too_large).reason == "the 9 at r1c1 needs 9 cells in sight, but can have at most 3"
    assert "the 2 at r1c1 needs 2 cells in sight; and the 5 at r1c3" in diagnose(clashing).reason
    assert "reach" in list_genres("sights")[0].techniques


@pytest.mark.parametrize(
    ("demand", "words"),
    [
        (Demand("it", frozenset(range(1, 20, 2)), "cells"), "it needs 1, 3, 5, … or 19 cells"),
        (Demand("it", frozenset([True]), "a door", is_truth=True), "it needs a door"),
        (Demand("it", frozenset([False]), "a door", is_truth=True), "it must not have a door"),
        (Demand("it", frozenset(), "cells"), "it allows no shading"),
    ],
)
def test_a_demand_in_words(demand, words):
    assert str(demand) == words


def test_check_words_a_users_rules(own_genre):
    def always(board, rooms):
        corners = Count([0, 3], {1, 2}, subject="the two corners", otherwise="would both be empty")
        return [corners, Value(lambda shaded: np.int64(1) in shaded, True, what="a shaded r1c2")]

    own_genre(Genre("worded", base="kuromasu", words="", always=always))
    first, second = (each.message for each in check(Puzzle("worded", [[None] * 2] * 2), ["..", ".."]))
    assert first == "with this shading, the two corners would both be empty"
    assert second.endswith("needs a shaded r1c2, which is not so")


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="both shaded and unshaded"):
        Count([0], 1, if_shaded=1, if_unshaded=1)
    with pytest.raises(InputError, match="0 for all"):
        solve(KUROMASU, -1)


def test_a_group_tells_the_neighbour_steps_that_it_rests_on():
    board, rule = board_of(3, 3), Group(range(9), 8, within=range(9))
    propagator = rule.propagator(board, "it")
    steps = list(propagator.explain(board, 1 << 4, 0, propagator.propagate(1 << 4, 0)))
    assert (steps[0].technique, steps[0].cells) == ("neighbour", 0b010101010)
    assert sum(step.cells for step in steps) == 0b111101111


@pytest.mark.parametrize("count", [slow(2000)])
def test_the_rarer_clashes_can_be_replayed(count):
    rare = dict.fromkeys(["nor with", "could not both be", "two false numbers"], 0)
    rng, empty = random.Random("clashes"), Puzzle("usowan", [[None] * 4] * 4, [[0] * 4] * 4)
    for _ in range(count):
        cells = rng.sample([0, 2, 5, 7, 8, 10, 13, 15], rng.randint(3, 4))  # these share many neighbours
        puzzle = empty.with_clues({cell: rng.randint(0, 2) for cell in cells})
        puzzle = puzzle.edited(dict.fromkeys(rng.sample([1, 3, 4, 6, 9, 11, 12, 14], rng.randint(1, 4)), "?"))
        board, player = puzzle.board, player_of(puzzle)
        unshaded = sum(1 << cell for cell in puzzle.clues)
        for constraint in genre_of(puzzle).constraints(puzzle):
            steps = ClashSteps(PlainSteps(board, constraint))
            deduction = steps.propagate(0, unshaded)
            if deduction == (0, 0, False):
                continue
            found = steps.reasons(0, unshaded, *deduction[:2]) if deduction else [steps.failure(0, unshaded)]
            for reason in found:
                if reason.cells:
                    cells = [board.cell(cell) for cell in range(board.size) if reason.cells >> cell & 1]
                    player.take(printed(puzzle), cells, bool(reason.cells & deduction[0]), reason.words)
                else:
                    player.fails(printed(puzzle), reason.words)
                rare = {words: seen + (words in reason.words) for words, seen in rare.items()}
    assert all(rare.values()), rare


def test_a_long_exactly_one_keeps_its_meaning_as_clauses():
    size = _MAX_PAIRS + 1
    model = Model(size, Deadline())
    model.exactly_one(range(1, size + 1))
    lower_to_clauses(model)
    engine = SatEngine(model)
    for true in [], [1], [size], [1, size], [2, 3]:
        assert (engine.solve([n if n in true else -n for n in range(1, size + 1)]) is not None) == (len(true) == 1)
