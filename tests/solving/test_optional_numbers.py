"""Tests that a number whose selector is false is as good as deleted. `diagnose`, `repair` and removal rely on it."""

import random

import pytest

from csp_puzzles import solve
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.rules.room_count import constraint as room_count
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop
from tests import brute
from tests.support import FAMILY, WITH_GROUPS, slow, typed

MAX_ANSWERS = 60


def compare(genre, count, engine):
    rng, compared = random.Random(genre), 0
    for puzzle in brute.random_puzzles(genre, count, seed="switched"):
        optional = [cell for cell in puzzle.clues if rng.random() < 0.6]
        off = {cell for cell in optional if rng.random() < 0.4}
        if not off or len(expected := brute.answers(brute.switched_off(puzzle, off))) > MAX_ANSWERS:
            continue
        model = compile_puzzle(puzzle, Deadline(), optional=optional)
        switches = [-literal if cell in off else literal for cell, literal in model.number_selectors.items()]
        loop, found = CutLoop(model, engine), set()
        while (shaded := loop.answer(switches)) is not None:
            found.add(frozenset(puzzle.board.cells(shaded)))
            model.block(shaded)
        assert found == expected, (puzzle, optional, off)
        compared += expected != brute.answers(puzzle)
    assert compared >= count // 50


@pytest.mark.parametrize(("engine", "count"), [("sat", 200), slow("cpsat", 100)])
@pytest.mark.parametrize("genre", FAMILY)
def test_a_number_switched_off_equals_the_number_deleted(genre, engine, count):
    compare(genre, count, engine)


@pytest.mark.parametrize(("engine", "count"), [("sat", 60), slow("cpsat", 50)])
@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_so_it_does_in_the_genres_with_groups_but_a_circle_stays(genre, engine, count):
    compare(genre, count, engine)


def test_a_number_switched_off_does_not_cut_another_numbers_sight():
    model = compile_puzzle(typed("4 . 2 ./. . . ."), Deadline(), optional=[2])
    assert CutLoop(model).answer([-model.number_selectors[2], *model.literals({4})]) == {4}


@pytest.fixture(
    params=[
        ["_MIN_CELLS_TOTALIZED"],
        ["MIN_CELLS_PENALISED"],
        ["_MIN_CELLS_TOTALIZED", "MIN_CELLS_PENALISED"],
    ]
)
def large_room_encodings(request, monkeypatch):
    """Give tiny rooms the encodings that are otherwise kept for large ones."""
    for threshold in request.param:
        monkeypatch.setattr(room_count, threshold, 0)


def test_so_it_does_in_the_encodings_of_large_rooms(large_room_encodings):
    compare("heyawake", 300, "sat")


def test_the_encodings_of_large_rooms_equal_brute_force(large_room_encodings):
    for puzzle in brute.random_puzzles("heyawake", 300, seed="large rooms"):
        if len(expected := brute.answers(puzzle)) <= MAX_ANSWERS:
            assert {frozenset(each.shaded) for each in solve(puzzle, 0, engine="sat").answers} == expected, puzzle
