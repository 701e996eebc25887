import random
from itertools import pairwise, product

import pytest

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.engines import start_engine
from csp_puzzles.engines.model import ALWAYS, Model, Sum
from tests.support import ENGINES


def holds(literal, true):
    return (abs(literal) - 1 in true) == (literal > 0)


def solutions(model, engine):
    solver, found = start_engine(engine, model), set()
    while (true := solver.solve(Deadline())) is not None:
        found.add(true)
        model.clauses.append([~each if each in true else each + 1 for each in range(model.outputs)])
    return found


@pytest.mark.parametrize(("engine", "conflicts"), [("cpsat", 0), ("sat", 10**6), ("sat", 0)])
def test_sums_equal_their_truth_tables(engine, conflicts, monkeypatch):
    # With no conflicts to spend, MiniCard starts again with adders at the first.
    monkeypatch.setattr("csp_puzzles.engines.sat._FEWEST_CONFLICTS", conflicts)
    monkeypatch.setattr("csp_puzzles.engines.sat._CONFLICTS_A_SUM", 0)
    rng = random.Random(1)
    for _ in range(150 if engine == "sat" else 40):
        model, ladders = Model(7), [[] for _ in range(rng.randint(1, 5))]
        for variable in range(1, 7):
            rng.choice(ladders).extend([rng.choice([variable, -variable])] * rng.randint(1, 3))
        steps = [(-higher, lower) for ladder in ladders for lower, higher in pairwise(ladder)]
        total, when = rng.randint(-1, 13), rng.choice([ALWAYS, 7, -7])
        model.clauses += steps
        model.sums.append(Sum(ladders, total, when))
        expected = set()
        for bits in product([0, 1], repeat=7):
            true = frozenset(place for place, bit in enumerate(bits) if bit)
            met = sum(holds(each, true) for ladder in ladders for each in ladder) == total
            if all(holds(a, true) or holds(b, true) for a, b in steps) and (met or (when and not holds(when, true))):
                expected.add(true)
        assert solutions(model, engine) == expected


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("length", [0, 1, 3, 8, 9, 21])
def test_exactly_one(engine, length):
    model = Model(length)
    model.exactly_ones.append(list(range(1, length + 1)))
    assert solutions(model, engine) == {frozenset([each]) for each in range(length)}


@pytest.mark.parametrize("engine", ENGINES)
def test_assumptions_last_for_one_solve(engine):
    model = Model(2)
    model.clauses.append((1, 2))
    solver = start_engine(engine, model)
    assert solver.solve(Deadline(), [-1, -2]) is None
    assert solver.solve(Deadline(), [-1]) == {1}
    assert solver.solve(Deadline(), [-2], prefer=[-1, 2]) == {0}
