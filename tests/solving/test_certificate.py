import subprocess

import pytest
from dratify import check_proof, parse_dimacs
from ortools.sat.python import cp_model

from csp_puzzles import dumps, generate
from tests import brute
from tests.support import AMBIGUOUS, IMPOSSIBLE, USOWAN, USOWAN_ANSWER, cli, program, samples, typed

SATISFIABLE, UNSATISFIABLE = 10, 20


@pytest.mark.parametrize(("genre", "count"), samples(12, with_groups=(None, 8)))
def test_cadical_refutes_just_the_boards_with_no_second_answer(genre, count):
    for puzzle in brute.random_puzzles(genre, count, seed="export"):
        cnf = cli("export", dumps(puzzle), "--to", "dimacs", "--engine", "sat").stdout
        status = subprocess.run([program("cadical"), "-q"], input=cnf, text=True, capture_output=True).returncode
        assert status == (SATISFIABLE if len(brute.answers(puzzle)) > 1 else UNSATISFIABLE), puzzle


@pytest.mark.parametrize(
    "make",
    [
        lambda: generate("kuromasu", 12, difficulty="minimal", code="proof"),
        lambda: generate("usowan", 12, code="proof"),
        lambda: USOWAN,
        lambda: IMPOSSIBLE,
        lambda: typed("9 ."),
    ],
)
def test_an_outside_checker_accepts_the_proof(make, tmp_path):
    cnf, proof = tmp_path / "p.cnf", tmp_path / "p.drat"
    assert cli("export", dumps(make()), "-o", cnf, "--proof", proof).exit_code == 0
    assert check_proof(parse_dimacs(cnf.read_text(), strict=True), proof.read_text()).ok
    assert not check_proof(parse_dimacs(cli("export", dumps(AMBIGUOUS)).stdout), proof.read_text()).ok


def test_comments_give_the_answer_and_the_variables():
    lines = cli("export", dumps(USOWAN)).stdout.splitlines()
    assert tuple(line.split()[2] for line in lines if line.startswith("c answer")) == USOWAN_ANSWER.rows
    assert "c cell r2c2 5" in lines
    assert lines[-1] == "-1 2 3 4 -5 6 7 8 9 0"
    assert "NO ANSWER" in cli("export", dumps(IMPOSSIBLE)).stdout


@pytest.mark.parametrize(("puzzle", "status"), [(USOWAN, cp_model.INFEASIBLE), (AMBIGUOUS, cp_model.OPTIMAL)])
def test_the_cpsat_model_loads_and_gives_the_same_result(puzzle, status):
    model = cp_model.CpModel()
    assert model.proto.parse_text_format(cli("export", dumps(puzzle), "--to", "cpsat").stdout)
    solver = cp_model.CpSolver()
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model) == status


def test_refusals(tmp_path):
    assert cli("export", dumps(USOWAN), "--timeout", 0, "-o", tmp_path / "a").exit_code == 3
    assert cli("export", dumps(USOWAN), dumps(USOWAN), "-o", tmp_path / "a").exit_code == 2
    assert cli("export", dumps(AMBIGUOUS), "--proof", tmp_path / "a").exit_code == 1
    assert not list(tmp_path.iterdir())
