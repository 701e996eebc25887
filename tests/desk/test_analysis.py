"""Tests of the analysis that the page shows, against brute force."""

from functools import reduce

import pytest

from csp_puzzles import PuzzleError
from csp_puzzles.desk import analysis
from csp_puzzles.desk.analysis import SolverOptions
from tests import brute
from tests.support import AMBIGUOUS, IMPOSSIBLE, KUROMASU, SAMPLES, typed

SOLVER = SolverOptions("sat", None)


def answers_of(puzzle):
    return [set(map(puzzle.board.index, answer)) for answer in brute.answers(puzzle)]


def found(puzzle, solver=SOLVER):
    return reduce(dict.__or__, analysis.analyse(puzzle, solver))


@pytest.mark.parametrize("puzzle", [*SAMPLES.values(), AMBIGUOUS, KUROMASU.without({0, 19})])
def test_the_cells_and_the_path_agree_with_brute_force(puzzle):
    answers, result = answers_of(puzzle), found(puzzle)
    always, ever = set.intersection(*answers), set.union(*answers)
    assert result["verdict"] == ("unique" if len(answers) == 1 else "multiple")
    assert (set(result["agreed"]), set(result["open"]), result["working"]) == (always, ever - always, None)
    assert all(set(answer) in answers for answer in result["answers"])
    told = [(cell, move["shaded"]) for move in result["path"] for cell in move["cells"]]
    assert all(cell in always if shaded else cell not in ever for cell, shaded in told)
    assert len(told) + result["unreached"] + len(ever - always) + len(puzzle.never_shaded) == puzzle.board.size
    if len(answers) == 1:
        spare = [cell for cell in puzzle.clues if answers_of(puzzle.without({cell})) == answers]
        assert result["spare"] == spare


def test_the_conflict_has_no_answer_by_itself():
    conflict = found(IMPOSSIBLE)["conflict"]
    assert conflict
    assert not brute.answers(IMPOSSIBLE.without(IMPOSSIBLE.clues.keys() - set(conflict)))


def test_the_verdict_comes_first_and_from_the_chosen_engine(monkeypatch):
    def broken(*_):
        raise PuzzleError("CP-SAT was asked")

    assert next(analysis.analyse(KUROMASU, SOLVER)).keys() == {"verdict", "answers", "agreed", "open", "working"}
    monkeypatch.setattr("csp_puzzles.engines.cpsat.CpSatEngine.solve", broken)
    with pytest.raises(PuzzleError, match="CP-SAT was asked"):
        next(analysis.analyse(KUROMASU, SolverOptions("cpsat", None)))


def test_a_time_limit_is_undecided():
    assert found(KUROMASU, SolverOptions("sat", 0))["verdict"] == "undecided"


def test_an_outcome_counts_the_partner_that_comes_with_a_number():
    emptied, numbered = typed(". . ./. 4 ./. . ."), typed(". ? ./. 4 ./. ? .")
    outcomes = reduce(dict.__or__, analysis.outcomes(emptied, numbered, (0, 1), SOLVER))
    for value, puzzle in {"": emptied, **{str(n): numbered.edited({1: n}) for n in range(1, 6)}}.items():
        assert outcomes[value]["verdict"] == ["none", "unique", "multiple"][min(2, len(brute.answers(puzzle)))]
