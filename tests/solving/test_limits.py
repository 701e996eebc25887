"""Tests that the work before a solve also heeds the time limit and the limit on a model's size."""

from itertools import count

import pytest

from csp_puzzles import Count, Genre, InputError, Puzzle, cell_options, verify
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UndecidedError
from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import start_engine
from csp_puzzles.engines.model import Cardinality, Model
from csp_puzzles.genres.catalogue import genre_of
from tests.support import ENGINES, typed


@pytest.fixture
def clock(monkeypatch):
    """Give a clock that moves only when a test adds to it."""
    seconds = []
    monkeypatch.setattr("csp_puzzles.core.deadline.time", type("time", (), {"monotonic": lambda: sum(seconds)}))
    return seconds


def test_a_slow_rule_is_not_asked_again_once_the_time_is_up(own_genre, clock):
    def clue(board, cell, number):
        clock.append(1)
        return [Count(board.neighbours[cell], number)]

    own_genre(Genre("slow", words="", numbers=[1], clue=clue))
    assert verify(Puzzle("slow", [[1, None] * 5] * 10), timeout=3).verdict == "undecided"
    assert sum(clock) == 3


def test_few_constraints_with_many_literals_pass_the_limit(own_genre):
    def clue(board, cell, number):
        return [Count([other for other in range(board.size) if other != cell], range(number, 10**6, 2))]

    own_genre(Genre("parity", words="", numbers=range(2), clue=clue))
    assert "literals" in verify(Puzzle("parity", [[1, None] * 15] * 30)).reason


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("part", ["clauses", "cardinalities"])
def test_loading_a_model_heeds_the_time_limit(engine, part, clock):
    class Slow(list):
        def __iter__(self):
            clock.append(0.001)
            return super().__iter__()

    model, literals = Model(3, Deadline(0.01)), Slow([1, 2, 3])
    getattr(model, part).extend([literals] * 50_000 if part == "clauses" else [Cardinality(literals, 1, 2)] * 500)
    with pytest.raises(UndecidedError):
        start_engine(engine, model).solve()
    assert len(clock) < len(getattr(model, part))


def test_the_options_of_a_cell_cost_nothing_once_the_time_is_up(monkeypatch):
    room = blank("heyawake", 10, 10, [0] * 100)
    monkeypatch.delattr(Puzzle, "edited")
    assert {each.verdict for each in cell_options(room, "r1c1", timeout=0)} == {"undecided"}


@pytest.mark.parametrize(
    "clue",
    [
        lambda board, cell, number: [Count(board.neighbours[cell], count(number))],
        lambda board, cell, number: [Count(count(), number)],
        lambda board, cell, number: (Count([], 0) for _ in count()),
    ],
)
def test_a_declaration_with_no_end_is_refused_with_its_line(own_genre, clue):
    own_genre(Genre("endless", words="", numbers=[1], clue=clue))
    with pytest.raises(InputError, match=r"over .00,000") as error:
        verify(Puzzle("endless", [[1, None]]))
    assert error.value.line == clue.__code__.co_firstlineno


def test_numbering_ends_where_given_numbers_repeat_in_a_line():
    draft = typed("hitori/4 2 1 3/1 ? 3 2/3 ? ? 4/4 4 2 ?")
    genre = genre_of(draft)
    for seed in range(20):
        assert genre.numbering(draft, genre.preferences(), Rng(seed), Deadline()).choose({3}) is None
