"""Tests that the proof by reasoning catches an over-constrained encoding, which both engines would share."""

from dataclasses import replace
from functools import partial

import pytest

from csp_puzzles import EngineError, Genre, Puzzle, Value, diagnose, dumps, fill, generate, grade, repair, verify
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.formats.record import from_record
from csp_puzzles.reasoning.backtracking import proves_unique
from csp_puzzles.rules.grid_model import GridModel
from tests import brute
from tests.support import (
    AMBIGUOUS,
    IMPOSSIBLE,
    PUBLISHED,
    USOWAN,
    cli,
    corpus,
    records,
    samples,
    typed,
)


def forbid(monkeypatch, *cells):
    """Plant an encoding under which these cells are never shaded."""
    start = GridModel.__init__

    def faulty(self, *arguments, **keywords):
        start(self, *arguments, **keywords)
        self.fix(unshaded=cells)

    monkeypatch.setattr(GridModel, "__init__", faulty)


@pytest.mark.parametrize("job", [verify, diagnose, grade])
def test_both_catches_an_encoding_that_forbids_an_answer(monkeypatch, job):
    forbid(monkeypatch, 6)
    assert job(AMBIGUOUS, engine="sat").verdict == "unique"
    with pytest.raises(EngineError, match="reasoning found a second answer"):
        job(AMBIGUOUS, engine="both")


@pytest.mark.parametrize(
    ("make", "cells"),
    [
        (partial(repair, AMBIGUOUS), [6]),
        (partial(fill, typed("4 . . . ./6 5 . . ./. . . 3 4/. . . . ."), add=True), [19]),
    ],
)
def test_the_last_step_catches_an_encoding_that_forbids_an_answer(monkeypatch, make, cells):
    forbid(monkeypatch, *cells)
    with pytest.raises(EngineError, match="reasoning found a second answer"):
        make()


def test_such_an_encoding_generates_no_ambiguous_puzzle(monkeypatch):
    forbid(monkeypatch, 0)
    errors = []
    for code in range(30):
        try:
            genre = ("kuromasu", "usowan")[code % 2]
            assert len(brute.answers(generate(genre, 4, difficulty="minimal", code=str(code)))) == 1
        except EngineError as error:
            errors.append(str(error))
    assert any("reasoning found a second answer" in each for each in errors)


@pytest.mark.parametrize(("genre", "count"), samples(150, 600, with_groups=(None, 120)))
def test_reasoning_finds_a_second_answer_just_where_brute_force_does(genre, count):
    seen = set()
    for puzzle in brute.random_puzzles(genre, count, seed="second proof"):
        answers = sorted(map(sorted, brute.answers(puzzle)))
        for answer in answers[:1] + answers[-1:]:
            prove = partial(proves_unique, puzzle, frozenset(map(puzzle.board.index, answer)), 10**6, Deadline())
            seen.add(len(answers) > 1)
            if len(answers) == 1:
                assert prove()
            else:
                with pytest.raises(EngineError, match="second answer"):
                    prove()
    assert seen == {False, True}


@pytest.mark.slow
def test_nearly_all_published_puzzles_have_three_proofs():
    proofs = [verify(from_record(each), engine="both").proofs for genre in PUBLISHED for each in corpus(genre)]
    assert proofs.count(("cpsat", "sat", "reasoning")) >= 0.99 * len(proofs)


def test_proofs_names_what_proved_the_verdict():
    assert [verify(USOWAN, engine=each).proofs for each in ("cpsat", "sat")] == [("cpsat",), ("sat",)]
    assert verify(replace(AMBIGUOUS, dots=[(2, 0)]), marks=True, engine="both").proofs == ("cpsat", "sat", "reasoning")
    assert verify(AMBIGUOUS, engine="both").proofs == verify(IMPOSSIBLE, engine="both").proofs == ()
    assert records(cli("verify", dumps(USOWAN), "--format", "json"))[0]["proofs"] == ["cpsat"]


def test_the_verdict_stands_where_reasoning_does_not_finish(monkeypatch):
    puzzle = generate("kuromasu", 8, level=4, code="effort")
    assert "reasoning" not in cli("verify", dumps(puzzle), "--engine", "both").stdout
    monkeypatch.setattr("csp_puzzles.solving.agreement.MAX_PROBES_PER_CELL", 0)
    assert verify(puzzle, engine="both").proofs == ("cpsat", "sat")
    result = cli("verify", dumps(puzzle), "--engine", "both")
    assert result.exit_code == 0
    assert "reasoning did not finish" in result.stdout


@pytest.mark.parametrize("claims_monotone", [False, True])
def test_reasoning_finds_a_second_answer_that_only_backtracking_can_reach(own_genre, monkeypatch, claims_monotone):
    """The rule says nothing until the board is full, so each branch must be explored. Its claim is false."""
    monkeypatch.setattr("csp_puzzles.rules.declared.value_propagators.MAX_RUNS", 1)
    first = frozenset({0, 8})
    for second in {2, 6}, {4}, {1, 6}, {3, 5}, {0, 2, 6}, {7}:

        def is_either(shaded, second=second):
            return {cell for cell in range(9) if cell in shaded} in (first, second)

        rule = Value(is_either, True, monotone=claims_monotone)
        own_genre(Genre("needles", words="", always=lambda *_, rule=rule: [rule]))
        with pytest.raises(EngineError, match="second answer"):
            proves_unique(Puzzle("needles", [[None] * 3] * 3), first, 10**6, Deadline())


def test_a_made_record_says_which_proofs_finished(monkeypatch):
    make = partial(generate, "kuromasu", 8, level=4, code="effort")
    assert make(engine="sat").extra["proofs"] == ["sat", "reasoning"]
    for puzzle in make(), repair(AMBIGUOUS).puzzle, fill(typed("4 . . . ./6 5 . . ./. . . 3 4/. . . . ?")):
        assert puzzle.extra["proofs"] == ["cpsat", "sat", "reasoning"]
    monkeypatch.setattr("csp_puzzles.solving.final_check._PROBES_ON_ANY_BOARD", 0)
    monkeypatch.setattr("csp_puzzles.making.generate.PROBES_PER_CELL", 0)
    assert make().extra["proofs"] == ["cpsat", "sat"]
    assert make(engine="both").extra["proofs"] == ["cpsat", "sat", "reasoning"]
