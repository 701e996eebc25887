"""This module holds the command `crosscheck`, which tests another solver against ours."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output, screen_for
from csp_puzzles.cli.progress import progress_bar
from csp_puzzles.cli.status import FAILED, OK, running, tell
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import InputError, UndecidedError
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.core.traits import genre_name
from csp_puzzles.formats.api import dumps
from csp_puzzles.genres.catalogue import FLAGSHIPS, GENRES

_DEFAULT_MOST_FAILURES = 5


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
        Literal["solves", "counts"],
        typer.Option(help="One answer where there is one, or also two where there are two."),
    ] = "solves",
    send: Annotated[
        options.FormatName, typer.Option(case_sensitive=False, help="The format that the solver reads.")
    ] = "json",
    stream: Annotated[bool, typer.Option("--stream", help="Start it once; it answers a line with a line.")] = False,
    hidden: Annotated[bool, typer.Option(help="Boards with ?.")] = True,
    odd_rooms: Annotated[bool, typer.Option(help="Rooms of one cell, or that are no rectangle.")] = True,
    thin: Annotated[bool, typer.Option(help="Boards with a side of 1.")] = True,
    max_size: Annotated[
        int | None,
        typer.Option(min=3, metavar="N", help="The longest side of a board. Default for seeded cases: 24."),
    ] = None,
    max_failures: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Stop after N; 0 never stops. Default: 5, or 0 with --puzzles."),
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
    from csp_puzzles.cli import crosscheck_report as report
    from csp_puzzles.crosschecking.cases import Case, Scope, seeded_cases
    from csp_puzzles.crosschecking.session import Crosscheck, Decided
    from csp_puzzles.crosschecking.solver import Solver
    from csp_puzzles.making.request import new_code

    with running() as run, ExitStack() as stack:
        Deadline(timeout)  # refuses a limit that is no number
        if not (command or save_cases):
            raise InputError("name the solver after --, as in `crosscheck -- python solver.py`")
        if stream and scheduler:
            raise InputError("--stream keeps the solver running here, so it cannot be used with --scheduler")
        out = stack.enter_context(Output(run, output, format))
        saves = stack.enter_context(Output(run, save, "json"))
        scope, solver = Scope(hidden, odd_rooms, thin, max_size), Solver(command or (), send, stream, timeout)
        session = Crosscheck(solver, claims == "counts", scope, engine)
        workers = Workers(jobs or (1 if stream else None), scheduler, threads=True)
        summary, code = session.summary, None if puzzles else new_code() if code is None else code
        most = (0 if puzzles else _DEFAULT_MOST_FAILURES) if max_failures is None else max_failures
        names = [name.lower() for name in genre or ()]
        genres = list(GENRES) if "all" in names else list(dict.fromkeys(map(genre_name, names)))
        todo: Iterable[Case]
        if code is None:
            source = Input(puzzles or (), genres[0] if len(genres) == 1 else None, input_format)
            own = source.results(run, lambda found: Case("own", found.puzzle))
            todo = [case for case in own if not genres or case.puzzle.genre in genres]
            total = len(todo)
        else:
            todo, total = seeded_cases(genres or FLAGSHIPS, cases, code, scope), cases
        decided: Iterable[Decided] = map(session.decide, todo)

        def on_case(advance: Callable[[float, str], None], done: int) -> None:
            run.progress = f", after {done} of {total} cases"
            advance(done / total, f"{done} of {total} cases, {counted(len(summary.failures), 'failure')}")

        with Output(run, save_cases, "json") if save_cases else nullcontext() as file:
            kept = list(decided) if file else []  # all of them, though the solver's failures may stop the run
            try:
                if command:
                    with solver, progress_bar() as advance:
                        session.run(kept or decided, workers, most or None, partial(on_case, advance))
            finally:
                if save:
                    for number, (case, failure) in enumerate(summary.failures, 1):
                        saves.write(dumps(report.saved_failure(number, case, failure)))
                for number, (case, answers, _) in enumerate(kept, 1):
                    if file and answers is not None:
                        file.write(dumps(report.saved_case(number, case, answers, summary.outcomes.get(number))))
        if file and file.is_in_place:
            tell(f"wrote {counted(file.records, 'case')} to {save_cases}" + (f" (--code {code})" if code else ""))
        if not command:
            return
        run.progress = ""
        summary.left_children = summary.left_children or solver.strays
        out.write(
            report.as_json(summary, code) if format == "json" else report.as_text(summary, code, screen_for(output))
        )
        run.record(FAILED if summary.failures else OK)
        if not genre and not puzzles and summary.failures:
            tell(f"{joined(FLAGSHIPS)} were sent; if the solver has other genres, give --genre")
        if save and not summary.failures:
            tell(f"there is no failure to save, so {save} was not written")
        if not summary.kinds:
            raise UndecidedError("no case could be put to the solver")
