"""The `crosscheck` command: differential testing of another solver against ours."""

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
        list[str] | None,
        typer.Argument(
            metavar="-- COMMAND", help="The command that starts your solver. It is run as given, with no shell."
        ),
    ] = None,
    genre: Annotated[
        list[str] | None,
        typer.Option(
            help=f"The genre to test: {', '.join(GENRES)} or all. May be repeated. Default: {joined(FLAGSHIPS)}."
        ),
    ] = None,
    cases: Annotated[int, typer.Option(min=1, metavar="N", help="How many random boards (cases) to test.")] = 200,
    code: Annotated[
        str | None, typer.Option(help="The random seed, which may be any text. The same seed gives the same cases.")
    ] = None,
    puzzles: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Test the puzzles in this file instead of random boards.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the boards on which your solver fails. Replay them with --puzzles."),
    ] = None,
    save_cases: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save every case with our answers and, if a solver was run, its time and any failure."
        ),
    ] = None,
    claims: Annotated[
        Literal["auto", "solves", "counts"],
        typer.Option(
            help="What your solver must do. solves: give one answer. counts: also give a second answer where there "
            "is one, or count the answers. "
            "auto: use counts if your solver gives a second answer or a count on any case, and otherwise solves."
        ),
    ] = "auto",
    send: Annotated[
        options.FormatName,
        typer.Option(case_sensitive=False, help="The format in which your solver is sent each puzzle."),
    ] = "json",
    stream: Annotated[
        bool,
        typer.Option(
            "--stream",
            help="Start your solver only once. It reads one puzzle a line, and replies to each with one line.",
        ),
    ] = False,
    hidden: Annotated[bool, typer.Option(help="Include boards with hidden numbers (?).")] = True,
    odd_rooms: Annotated[
        bool, typer.Option(help="Include boards with rooms of one cell, or rooms that are not rectangles.")
    ] = True,
    thin: Annotated[bool, typer.Option(help="Include boards that are one cell wide or high.")] = True,
    oblong: Annotated[bool, typer.Option(help="Include boards that are not square.")] = True,
    max_size: Annotated[
        int | None,
        typer.Option(min=3, metavar="N", help="The longest side that a board may have. Default for random boards: 24."),
    ] = None,
    max_failures: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="Stop after N different failures; 0 means no limit. Default: 5, or 0 with --puzzles.",
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Your solver's time limit for each case.")
    ] = 10,
    engine: options.Engine = "cpsat",
    format: options.Report = None,
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    input_format: options.InputFormat = None,
) -> None:
    """Test your own solver against ours on random boards.

    Each kind of failure of your solver is shown on a small board.
    """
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
