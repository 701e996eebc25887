"""Tests that the count of penalties loses no answer."""

from random import Random

import pytest

from csp_puzzles import solve, verify
from csp_puzzles.core.board import board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import blank
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.room_count.penalties import bound_penalties
from csp_puzzles.solving.cut_loop import CutLoop
from tests import brute
from tests.support import ENGINES


def one_room(width, height, number):
    return blank("heyawake", width, height, [0] * width * height).with_clues({0: number})


def grown_room(board, size, random):
    room = {random.randrange(board.size)}
    while len(room) < size:
        room.add(random.choice(board.neighbours[random.choice(sorted(room))]))
    return sorted(room)


@pytest.mark.parametrize(("width", "height"), [(7, 1), (1, 5), (6, 2), (3, 3), (4, 4), (5, 4)])
def test_the_count_admits_every_shading_of_odd_rooms_and_thin_boards(width, height):
    board, random, refused = board_of(width, height), Random(f"{width}x{height}"), 0
    shadings = [set(map(board.index, each)) for each in brute.shadings(width, height)]
    for size in [board.size, *(random.randint(2, board.size) for _ in range(12))]:
        room = grown_room(board, size, random)
        parts = {frozenset(each.intersection(room)) for each in shadings}
        most = max(map(len, parts))
        for count in most - 1, most, most + 1:
            bound_penalties(model := GridModel(board, Deadline()), room, count, 0)
            search = CutLoop(model)
            assert all(search.answer(model.literals(part, room)) is not None for part in parts if len(part) == count)
            refused += search.answer() is None
    assert refused or board.thin


@pytest.mark.parametrize("seed", range(4))
def test_whole_answer_sets_are_the_same_with_and_without_it(monkeypatch, seed):
    random, board = Random(seed), board_of(7, 7)
    room = grown_room(board, 42, random) if seed else range(49)
    labels = {cell: label for label, cells in enumerate(board.regions(set(range(49)) - set(room)), 1) for cell in cells}
    empty = blank("heyawake", 7, 7, [labels.get(cell, 0) for cell in range(49)])
    fullest = next(
        each for number in range(20, 0, -1) if solve(each := empty.with_clues({room[0]: number}), engine="sat").answers
    )
    puzzles = [fullest, empty.with_clues({room[0]: fullest.numbers[room[0]] + 1})]
    with_it = [set(solve(each, 0, engine="sat").answers) for each in puzzles]
    monkeypatch.setattr("csp_puzzles.rules.room_count.constraint.MIN_CELLS_PENALISED", 50)
    assert with_it == [set(solve(each, 0, engine="sat").answers) for each in puzzles]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("side", "most"), [(10, 33), (11, 41), (12, 48), (13, 57), (14, 65), (15, 75)])
def test_the_most_that_one_room_holds(engine, side, most):
    verdicts = [verify(one_room(side, side, number), engine=engine).verdict for number in (most, most + 1)]
    assert verdicts == ["multiple", "none"]


def test_a_vast_room_is_decided_or_stopped_before_it_fills_the_memory(monkeypatch):
    assert verify(one_room(100, 100, 3000), engine="sat").verdict == "multiple"
    monkeypatch.setattr("csp_puzzles.engines.sat._MAX_LITERALS_LEARNT", 10**6)
    assert "limit on memory" in verify(one_room(100, 100, 3333), engine="sat").reason
