"""The `grade` command: how hard each puzzle is to solve by reasoning."""

from functools import partial
from typing import Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter
from csp_puzzles.cli.status import OF_VERDICT, Result, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.phrases import counted
from csp_puzzles.formats.sources import Found
from csp_puzzles.parallel.workers import Workers


def grade(
    inputs: options.Inputs,
    steps: Annotated[bool, typer.Option("--steps", help="Explain the solution step by step.")] = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = None,
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Rate each puzzle's difficulty, as a level from 1 to 6.

    This also gives a coarser grade: direct (no trial and error is needed), lookahead (trying one cell at a time is
    enough) or deep (it is not).
    """
    from csp_puzzles.analysis.grade import Grading

    with running() as run:
        reporter = Reporter(format, screen_for(output))
        work = partial(_grade, reporter, engine, timeout, steps)
        instead = partial(reporter.error_result, Grading.json_keys())
        report_each(
            run, Input(inputs, genre, input_format), work, output, format, Workers(jobs, scheduler), instead=instead
        )


def _grade(reporter: Reporter, engine: str, timeout: float | None, with_steps: bool, found: Found) -> Result:
    result = csp_puzzles.grade(found.puzzle, engine=engine, timeout=timeout)
    status, counts = OF_VERDICT[result.verdict], result.counts
    if reporter.as_json:
        return reporter.record(found, status, result.to_dict())
    if result.grade is None:
        return reporter.words(
            found, status, result.verdict, f"no grade, as the verdict is {result.verdict}: {result.reason}"
        )
    summary = f"{result.grade}: {counted(counts['direct'], 'direct step')}, {counts['lookahead']} lookahead"
    summary += f", then {counted(result.unsolved, 'cell')} that neither kind settles" if result.unsolved else ""
    summary += f"; level {result.level}"
    path = []
    if with_steps:
        path = [f"{number:4}. {step} ({step.technique})" for number, step in enumerate(result.steps, 1)]
        path.append("Techniques: " + ", ".join(f"{name} {count}" for name, count in result.techniques.items()))
    return reporter.words(found, status, f"{result.grade} (level {result.level})", summary, *path)
