"""This module tests what the workers compute for the page: the analysis, proposals and exports."""

from dataclasses import replace
from functools import reduce

import pytest

from csp_puzzles import InputError, PuzzleError, check, loads, verify
from csp_puzzles.desk import analysis, jobs
from csp_puzzles.desk.analysis import SolverOptions
from csp_puzzles.desk.views import desk_message
from tests import brute
from tests.support import AMBIGUOUS, IMPOSSIBLE, KUROMASU, SAMPLES, typed

SOLVER = SolverOptions("sat", None)
THEME = {"level": None, "numbers": None}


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


@pytest.mark.parametrize(
    ("how", "text"), [("fill", "? . . ./. . ? ./. ? . +/. . . ?"), ("add", "4 . . . ./6 5 . . ./. . . . ./+ . . . 7")]
)
def test_a_proposal_is_unique_and_has_the_setters_marks_alone(how, text):
    (made,) = jobs.propose(draft := typed(text), how, THEME | {"code": "a"}, SOLVER)
    assert (len(brute.answers(made.bare())), made.answer, made.dots) == (1, None, draft.dots)


def test_a_refusal_names_the_desks_controls():
    with pytest.raises(PuzzleError) as refusal:
        list(jobs.propose(typed("? . ./. . ./. . ."), "fill", {"symmetry": "half"}, SOLVER))
    assert desk_message(refusal.value) == "symmetry half needs a ? at r3c3: add it, or use Add"


def exported(puzzle, form, shows="puzzle"):
    proof = verify(puzzle, engine="sat")
    answer = sorted(proof.answers[0].shading) if proof.verdict == "unique" else None
    return next(jobs.export(puzzle, answer, form, shows, SOLVER))


def test_a_finished_puzzle_goes_out_without_marks_and_with_its_answer_only_where_that_is_hidden_or_asked_for():
    marked = replace(KUROMASU, dots=[(0, 2)])
    assert list(loads(exported(marked, "text").decode())) == [KUROMASU]
    assert b"#m=solve" in exported(marked, "penpa")
    assert check(next(loads(exported(marked, "text", "answer").decode()))) == []


def test_a_draft_goes_out_as_one():
    assert b"Draft, not unique" in exported(AMBIGUOUS, "svg")
    with pytest.raises(InputError, match="proved unique"):
        exported(AMBIGUOUS, "text", "answer")
    with pytest.raises(PuzzleError, match="not unique"):
        exported(AMBIGUOUS, "html")


@pytest.mark.parametrize(("form", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("html", b"<!doctype html>")])
def test_each_kind_of_file(form, start):
    assert exported(KUROMASU, form, "path").startswith(start)
