"""Tests of the listing of many answers, by cubes and with one last proof."""

import random
from itertools import product

import pytest

from csp_puzzles import EngineError, Puzzle, solve
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.engines import cpsat, sat
from csp_puzzles.engines.model import Model
from csp_puzzles.solving import listing
from tests import brute
from tests.support import ENGINES, EVERY_GENRE, cli, slow

EMPTY = Puzzle("kuromasu", [[None] * 3] * 3)


@pytest.mark.parametrize("genre", [*EVERY_GENRE[:2], *map(slow, EVERY_GENRE[2:])])
@pytest.mark.parametrize("engine", ENGINES)
def test_cubes_hold_each_answer_once(monkeypatch, genre, engine):
    monkeypatch.setattr(listing, "_ANSWERS_PER_CUBE", 2)
    most = 0
    for puzzle in brute.random_puzzles(genre, 25):
        result = solve(puzzle, 0, engine=engine)
        assert result.complete
        assert sorted(each.shaded for each in result.answers) == sorted(map(tuple, map(sorted, brute.answers(puzzle))))
        most = max(most, len(result.answers))
    assert most > 2


def test_the_diagram_forbids_just_the_given_shadings():
    rng, every = random.Random(1), list(product((False, True), repeat=5))
    for count in 0, 1, 2, 7, 16, 31, 32:
        blocked = rng.sample(every, count)
        model = Model(5, Deadline())
        selector = listing.block_all(model, [frozenset(cell for cell in range(5) if bits[cell]) for bits in blocked])
        engine = sat.SatEngine(model)
        for bits in every:
            solution = engine.solve([selector, *[cell + 1 if bit else ~cell for cell, bit in enumerate(bits)]])
            assert (solution is None) == (bits in blocked)


def test_cpsat_finds_an_answer_that_the_list_lacks(monkeypatch):
    solve_fully = sat.SatEngine.solve
    monkeypatch.setattr(sat.SatEngine, "solve", lambda self, *_: solve_fully(self, [-1]))
    with pytest.raises(EngineError, match="cpsat found an answer that sat ruled out"):
        solve(EMPTY, 0)


def test_cpsat_completes_no_list_with_a_broken_model(monkeypatch):
    text = cpsat._constraints_text
    monkeypatch.setattr(cpsat, "_loaded", cpsat._loaded.__wrapped__)  # or the fault would stay in the cache
    monkeypatch.setattr(cpsat, "_constraints_text", lambda *each: text(*each) + "constraints{bool_or{}}")
    with pytest.raises(EngineError, match="sat found an answer that cpsat ruled out"):
        solve(EMPTY, 0)


def test_a_list_is_not_complete_until_the_chosen_engine_has_proved_it(monkeypatch):
    monkeypatch.setattr(cpsat.CpSatEngine, "solve", lambda *_: Deadline(0).check())
    result = solve(EMPTY, 0)
    assert (len(result.answers), result.complete, result.timed_out) == (len(brute.answers(EMPTY)), False, True)


@pytest.mark.parametrize(("limit", "is_cut_short"), [(0, True), (11, True), (10, False)])
def test_listing_ends_at_the_bound_on_answers_held(limit, is_cut_short, monkeypatch):
    monkeypatch.setattr("csp_puzzles.solving.uniqueness.MAX_LISTED_CELLS", 200)
    result = solve(Puzzle("kuromasu", [[None] * 5] * 4), limit)
    assert (len(result.answers), result.complete, result.timed_out) == (10, False, is_cut_short)
    printed = cli("solve", "5x4:t", "--limit", limit)
    assert printed.exit_code == (3 if is_cut_short else 0)
    assert ("10 answers before the limit on answers held" in printed.stdout) == is_cut_short
