"""The `export` command: a uniqueness proof for other solvers to check."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output
from csp_puzzles.cli.status import running, tell
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UnreachableError


def export(
    inputs: options.Inputs,
    to: Annotated[
        Literal["dimacs", "cpsat"],
        typer.Option(case_sensitive=False, help="The format to write: DIMACS CNF, or a CP-SAT model."),
    ] = "dimacs",
    output: options.OutputFile = None,
    proof: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a DRAT proof that the CNF is unsatisfiable.")
    ] = None,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Export a uniqueness proof for other SAT tools to check.

    This takes one puzzle, and writes a problem that is unsatisfiable if the puzzle has no second answer.
    """
    from csp_puzzles.solving.certificate import TRUSTED, certify

    with running() as run:
        if proof and to != "dimacs":
            raise InputError("--proof goes with --to dimacs")
        found = Input(inputs, genre, input_format).only("export")
        certificate = certify(found.puzzle, engine, timeout)
        drat = certificate.drat(Deadline(timeout)) if proof and certificate.verdict != "multiple" else None
        with Output(run, output) as problem_file, Output(run, proof) as proof_file:
            problem_file.write_bytes((certificate.dimacs() if to == "dimacs" else certificate.cpsat()).encode())
            if drat:
                proof_file.write_bytes(drat.encode())
        tell(f"{found.name}: {certificate.meaning}")
        if cuts := certificate.added.get(TRUSTED):
            tell(f"{len(cuts)} of its clauses are {TRUSTED}: only the genre's own code can check them")
        if proof and not drat:
            raise UnreachableError("no proof was written: a satisfiable problem has no refutation")
