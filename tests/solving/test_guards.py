"""A planted fault for every check that raises `EngineError`."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from csp_puzzles import EngineError, diagnose, fill, generate, grade, repair, solve, verify
from csp_puzzles.analysis.diagnose import spare_numbers
from csp_puzzles.core.board import Board
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.crosschecking.judge import judge
from csp_puzzles.crosschecking.reply import Reply
from csp_puzzles.engines import cpsat, sat
from csp_puzzles.engines.model import Solution
from csp_puzzles.engines.solver_thread import wait_for
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.levels import left_open
from csp_puzzles.reasoning.prober import Prober
from csp_puzzles.reasoning.reasoner import Reasoner
from csp_puzzles.rules import grid_model
from csp_puzzles.rules.propagator import Reason
from csp_puzzles.rules.sight.propagator import SightPropagator
from csp_puzzles.solving import cut_loop
from csp_puzzles.solving.backbone import open_cells
from csp_puzzles.solving.certificate import certify, refutation
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.conflict import confirm_conflict, minimal_conflict
from csp_puzzles.solving.final_check import proved
from tests.support import AMBIGUOUS, IMPOSSIBLE, KUROMASU, USOWAN, USOWAN_ANSWER, typed

SOLVED = replace(USOWAN, answer=USOWAN_ANSWER)
FIRST, SECOND = USOWAN_ANSWER.shading, frozenset([6])


def replies(monkeypatch, engine, *shadings):
    """Make the engine give these replies in turn, each time it is started, and then run out of time."""

    def reply(self, *_):
        self.given = getattr(self, "given", -1) + 1
        shaded = shadings[self.given] if self.given < len(shadings) else Deadline(0).check()
        return None if shaded is None else Solution(shaded)

    monkeypatch.setattr(engine, "solve", reply)


@pytest.mark.parametrize("job", [verify, solve, diagnose, grade, lambda puzzle, engine: certify(puzzle, engine, None)])
def test_an_answer_counts_though_its_engine_then_runs_out_of_time(monkeypatch, job):
    replies(monkeypatch, cpsat.CpSatEngine, FIRST)
    replies(monkeypatch, sat.SatEngine, SECOND, None)
    with pytest.raises(EngineError, match="cpsat found an answer that sat ruled out"):
        job(AMBIGUOUS, engine="both")


MADE = [
    partial(generate, "kuromasu", 4),
    partial(generate, "usowan", 4),
    partial(generate, "hitori", 6),
    partial(repair, IMPOSSIBLE),
    partial(fill, typed("4 . . . ./6 5 . . ./. . . 3 4/. . . . ?")),
]
CONFLICT = minimal_conflict(IMPOSSIBLE, genre_of(IMPOSSIBLE).constraints(IMPOSSIBLE), Deadline())
CONFIRMED = [
    *MADE,
    lambda engine: open_cells(AMBIGUOUS, FIRST, engine, Deadline()),
    lambda engine: spare_numbers(typed("3 3/3 3"), frozenset(), False, engine, Deadline()),
]


@pytest.mark.parametrize("engine", ["cpsat", "both"])
@pytest.mark.parametrize("job", CONFIRMED)
def test_cpsat_makes_its_own_blocked_solve(monkeypatch, job, engine):
    replies(monkeypatch, cpsat.CpSatEngine, frozenset(), frozenset())
    with pytest.raises(EngineError, match="cpsat found an answer that sat ruled out"):
        job(engine=engine)


@pytest.mark.parametrize("job", [*CONFIRMED, lambda engine: confirm_conflict(IMPOSSIBLE, CONFLICT, engine, Deadline())])
def test_cpsat_proves_nothing_with_a_broken_model(monkeypatch, job):
    text = cpsat._constraints_text
    monkeypatch.setattr(cpsat, "_loaded", cpsat._loaded.__wrapped__)  # or its cache would keep the broken model
    monkeypatch.setattr(cpsat, "_constraints_text", lambda *each: text(*each) + "constraints{bool_or{}}")
    with pytest.raises(EngineError, match="engines disagree"):
        job(engine="cpsat")


@pytest.mark.parametrize("engine", ["cpsat", "sat"])
def test_the_last_step_proves_nothing_with_a_broken_model(monkeypatch, engine):
    (model := compile_puzzle(SOLVED, Deadline())).clauses.append(())
    monkeypatch.setattr(cut_loop, "compile_puzzle", lambda *_, **__: model)
    with pytest.raises(EngineError, match="does not accept"):
        proved(SOLVED, Deadline(), engine)


@pytest.mark.parametrize(
    ("puzzle", "shadings", "words"),
    [
        (KUROMASU, [frozenset()], "breaks a rule"),
        (USOWAN, [FIRST, FIRST], "blocked answer again"),
        (SOLVED, [None], "the solver ruled it out"),
    ],
)
def test_a_solvers_slip_is_never_passed_on(monkeypatch, puzzle, shadings, words):
    replies(monkeypatch, sat.SatEngine, *shadings)
    with pytest.raises(EngineError, match=words):
        verify(puzzle, engine="sat")


@pytest.mark.parametrize("engine", ["cpsat", "sat", "both"])
@pytest.mark.parametrize("job", [verify, solve, diagnose, grade, lambda puzzle, engine: certify(puzzle, engine, None)])
def test_one_bad_cut_makes_no_puzzle_unique(monkeypatch, job, engine):
    sound = grid_model.violated_cuts
    monkeypatch.setattr(
        grid_model, "violated_cuts", lambda board, shaded: [(6,)] * (6 in shaded) or sound(board, shaded)
    )
    with pytest.raises(EngineError, match="does not split"):
        job(AMBIGUOUS, engine=engine)


def test_the_first_cuts_are_checked_too(monkeypatch):
    monkeypatch.setattr(grid_model, "smallest_cuts", lambda _: [(6,)])
    with pytest.raises(EngineError, match="does not split"):
        grid_model.GridModel(Board(3, 3), Deadline())


def test_an_answer_against_the_marks(monkeypatch):
    replies(monkeypatch, sat.SatEngine, FIRST)
    with pytest.raises(EngineError, match="against the marks"):
        verify(replace(USOWAN, dots=[(0, 0)]), marks=True, engine="sat")


def test_a_counterexample_that_no_missing_number_explains(monkeypatch):
    monkeypatch.setattr(cut_loop.CutLoop, "second_answer", lambda *_: frozenset([1, 5, 8]))
    with pytest.raises(EngineError, match="breaks a rule"):
        spare_numbers(typed("3 3/3 3"), frozenset(), False, "sat", Deadline())


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [(USOWAN.with_shading([]), "final check"), (AMBIGUOUS.with_shading(FIRST), "final proof")],
)
def test_the_last_step_catches_a_wrong_puzzle(puzzle, words):
    with pytest.raises(EngineError, match=words):
        proved(puzzle, Deadline())


def test_the_last_step_compares_what_it_reads_back(monkeypatch):
    monkeypatch.setattr("csp_puzzles.formats.record.parse", lambda _: SOLVED)
    with pytest.raises(EngineError, match="read back"):
        proved(replace(KUROMASU, answer=verify(KUROMASU).answers[0]), Deadline())


def test_minicard_stopping_without_a_result_is_no_proof(monkeypatch):
    monkeypatch.setattr("pysolvers.minicard_solve_lim", lambda *_: None)
    with pytest.raises(EngineError, match="without a result"):
        verify(KUROMASU, engine="sat")


def test_cpsat_stopping_without_a_result_is_no_proof(monkeypatch):
    stopped = SimpleNamespace(status=cpsat.cp.CpSolverStatus.UNKNOWN)
    monkeypatch.setattr(cpsat, "_solver", lambda _: SimpleNamespace(solve=lambda _: stopped, stop_search=None))
    with pytest.raises(EngineError, match="UNKNOWN"):
        verify(KUROMASU)


def test_a_model_that_cpsat_cannot_read(monkeypatch):
    monkeypatch.setattr(cpsat, "_constraints_text", lambda *_: "no such field")
    with pytest.raises(EngineError, match="could not read"):
        verify(KUROMASU)


def test_a_solver_that_raises():
    with pytest.raises(EngineError, match="division"):
        wait_for(lambda: 1 / 0, lambda: None, Deadline())


def test_a_refutation_of_what_has_a_solution():
    with pytest.raises(EngineError, match="CaDiCaL satisfied"):
        refutation([[1]], Deadline())


def test_another_solver_finds_what_we_ruled_out():
    with pytest.raises(EngineError, match="had ruled out"):
        judge(USOWAN, [], Reply((USOWAN_ANSWER,)), counts=False)


@pytest.mark.parametrize(("outcome", "words"), [((1 << 18, 0, True), "contradicts"), (None, "cannot be met")])
def test_a_faulty_step(monkeypatch, outcome, words):
    monkeypatch.setattr(SightPropagator, "propagate", lambda *_: outcome)
    monkeypatch.setattr(SightPropagator, "reasons", lambda *_: [Reason(1 << 18, "so", 0)])
    with pytest.raises(EngineError, match=words):
        grade(KUROMASU)


def test_reasoning_that_meets_a_contradiction(monkeypatch):
    monkeypatch.setattr(Reasoner, "shade", lambda *_: None)
    with pytest.raises(EngineError, match="break a shared rule"):
        grade(KUROMASU)
    with pytest.raises(EngineError, match="met a contradiction"):
        left_open(USOWAN, FIRST, 2, Deadline())


def test_a_trial_that_does_not_fail_twice(monkeypatch):
    puzzle = generate("kuromasu", 8, level=4, code="twice")
    monkeypatch.setattr(Prober, "fails", lambda *_: True)
    with pytest.raises(EngineError, match="made again"):
        grade(puzzle)
