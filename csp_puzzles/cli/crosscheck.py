"""This module holds the command `crosscheck`, which tests another solver against ours."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output, screen_for
from csp_puzzles.cli.progress import progress_bar
from csp_puzzles.cli.status import FAILED, OK, Run, running, tell
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.formats.api import dumps
from csp_puzzles.genres.catalogue import FLAGSHIPS, GENRES
from csp_puzzles.render.terminal import Screen

if TYPE_CHECKING:
    from csp_puzzles.crosschecking.report import Report


def crosscheck(
    command: Annotated[
        list[str] | None, typer.Argument(metavar="-- COMMAND", help="The solver, run as given, with no shell.")
    ] = None,
    genre: Annotated[
        list[str] | None,
        typer.Option(help=f"{', '.join(GENRES)} or all. May be repeated. Default: {joined(FLAGSHIPS)}."),
    ] = None,
    cases: Annotated[int, typer.Option(min=1, metavar="N", help="How many seeded cases.")] = 200,
    code: Annotated[str | None, typer.Option(help="Any text. The same code gives the same cases.")] = None,
    puzzles: Annotated[list[str] | None, typer.Option(metavar="FILE", help="Use these puzzles as the cases.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the failures, for --puzzles to replay.")
    ] = None,
    save_cases: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep every case with our answers, and any solver's time and failure."),
    ] = None,
    claims: Annotated[
        Literal["auto", "solves", "counts"],
        typer.Option(
            help="solves: the solver gives one answer. counts: it also gives a second one, or a count. "
            "auto: counts, if it does so on any case."
        ),
    ] = "auto",
    send: Annotated[
        options.FormatName, typer.Option(case_sensitive=False, help="The format that the solver reads.")
    ] = "json",
    stream: Annotated[bool, typer.Option("--stream", help="Start it once; it answers a line with a line.")] = False,
    hidden: Annotated[bool, typer.Option(help="Boards with ?.")] = True,
    odd_rooms: Annotated[bool, typer.Option(help="Rooms of one cell, or that are no rectangle.")] = True,
    thin: Annotated[bool, typer.Option(help="Boards with a side of 1.")] = True,
    oblong: Annotated[bool, typer.Option(help="Boards that are not square.")] = True,
    max_size: Annotated[
        int | None,
        typer.Option(min=3, metavar="N", help="The longest side of a board. Default for seeded cases: 24."),
    ] = None,
    max_failures: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help="Stop at N distinct failures; 0 never stops. Default: 5, or 0 with --puzzles."
        ),
    ] = None,
    timeout: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="The solver's limit for each case.")] = 10,
    engine: options.Engine = "cpsat",
    format: options.Report = None,
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    input_format: options.InputFormat = None,
) -> None:
    """Test another solver, and shrink the boards on which it fails."""
    from csp_puzzles.crosschecking.api import genres_named

    with (
        running() as run,
        Output(run, output, format) as out,
        Output(run, save, "json") as failures_file,
        Output(run, save_cases, "json") as cases_file,
    ):
        if not (command or save_cases):
            raise InputError("name the solver after --, as in `crosscheck -- python solver.py`")
        genres, own = genres_named(genre), None
        if puzzles:
            source = Input(puzzles, genres[0] if len(genres) == 1 else None, input_format)
            own = list(source.results(run, lambda found: found.puzzle))
        with _shown_even_if_interrupted(run, out, format, screen_for(output), len(own or ()) or cases) as on_case:
            report = csp_puzzles.crosscheck(
                command,
                genre=genres,
                cases=cases,
                code=code,
                puzzles=own,
                save=save and (lambda record: failures_file.write(dumps(record))),
                save_cases=save_cases and (lambda record: cases_file.write(dumps(record))),
                claims=claims,
                send=send,
                stream=stream,
                hidden=hidden,
                odd_rooms=odd_rooms,
                thin=thin,
                oblong=oblong,
                max_size=max_size,
                max_failures=max_failures,
                timeout=timeout,
                engine=engine,
                jobs=jobs,
                scheduler=scheduler,
                on_case=on_case,
            )
        run.record(OK if report else FAILED)
        if save_cases and not run.has_gaps:
            code_note = f" (--code {report.code})" if report.code else ""
            tell(f"wrote {counted(cases_file.records, 'case')} to {save_cases}{code_note}")
        if save and not report.failures:
            tell(f"there is no failure to save, so {save} was not written")


@contextmanager
def _shown_even_if_interrupted(
    run: Run, out: Output, format: str | None, screen: Screen, total: int
) -> Iterator[Callable[["Report"], None]]:
    """Give a callback that shows the run's progress. When the run ends in any way, write its report so far."""
    reports: list[Report] = []

    def on_case(report: "Report") -> None:
        reports[:] = [report]
        done = report.cases + report.skipped
        run.progress = f", after {done} of {total} cases"
        advance(done / total, f"{done} of {total} cases, {counted(len(report.failures), 'failure')}")

    try:
        with progress_bar() as advance:
            yield on_case
        run.progress = ""
    finally:
        for report in reports:
            out.write(json.dumps(report.to_dict()) if format == "json" else report.text(screen))
