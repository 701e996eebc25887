import random
from itertools import product, takewhile

import pytest

from csp_puzzles import EngineError
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.engines.choice import start_engine
from csp_puzzles.engines.model import ALWAYS, Cardinality, Model, UnaryCount
from tests.support import ENGINES


def holds(literal, true):
    return (abs(literal) - 1 in true) == (literal > 0)


def solutions(model, engine):
    solver, found = start_engine(engine, model), set()
    while solution := solver.solve():
        found.add(true := solution.true)
        model.clauses.append([~each if each in true else each + 1 for each in range(model.outputs)])
    return found


def height(term, true):
    if isinstance(term, int):
        return holds(term, true)
    return len(list(takewhile(lambda literal: literal == ALWAYS or holds(literal, true), term)))


def test_cardinalities_equal_their_truth_tables(encoding):
    rng = random.Random(1)
    for _ in range(40 if encoding == "cpsat" else 150):
        model, terms, literals = Model(7, Deadline()), [], [*range(-6, 0), *range(1, 7)]
        for _ in range(rng.randint(0, 5)):
            first, rest = rng.choice(literals), rng.choices([*literals, ALWAYS, ALWAYS], k=rng.randint(0, 3))
            terms.append(first if rng.random() < 0.5 else [first, *rest])
        least, when = rng.randint(-1, 6), rng.choice([ALWAYS, 7, -7])
        most = least + rng.choice([-1, 0, 0, 0, 1, 2, 20])
        model.cardinalities.append(
            Cardinality([t if isinstance(t, int) else UnaryCount(model, t) for t in terms], least, most, when)
        )
        expected = set()
        for bits in product([0, 1], repeat=7):
            true = frozenset(place for place, bit in enumerate(bits) if bit)
            if least <= sum(height(term, true) for term in terms) <= most or (when and not holds(when, true)):
                expected.add(true)
        assert solutions(model, encoding) == expected


def test_a_list_does_not_pass_for_a_unary_count(encoding):
    model = Model(4, Deadline())
    model.cardinalities.append(Cardinality([[1, 2, 3, 4]], 2, 2))
    with pytest.raises(TypeError):
        solutions(model, encoding)
    with pytest.raises(EngineError, match="unary count"):
        UnaryCount(model, [ALWAYS, 1])


def test_minicard_changes_to_totalizers_when_a_search_proves_hard():
    model, pigeons = Model(56, Deadline()), [range(start, start + 7) for start in range(1, 57, 7)]
    model.cardinalities += [Cardinality(each, 1, 1) for each in pigeons] + [
        Cardinality(hole, 0, 1) for hole in zip(*pigeons)
    ]
    assert solutions(model, "sat") == set()
    assert model.variables > 56


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("length", [0, 1, 3, 8, 9, 21])
def test_exactly_one(engine, length):
    model = Model(length, Deadline())
    model.exactly_ones.append(list(range(1, length + 1)))
    assert solutions(model, engine) == {frozenset([each]) for each in range(length)}


@pytest.mark.parametrize("engine", ENGINES)
def test_assumptions_last_for_one_solve(engine):
    model = Model(2, Deadline())
    model.clauses.append((1, 2))
    solver = start_engine(engine, model)
    assert solver.solve([-1, -2]) is None
    assert solver.solve([-1]).true == {1}
    assert solver.solve([-2], prefer=[-1, 2]).true == {0}
