"""The `play` command: an offline HTML page of puzzles."""

from pathlib import Path
from typing import Annotated

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output
from csp_puzzles.cli.status import Run, running, tell
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.phrases import counted


def play(
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the page to this file, and do not open it."),
    ] = None,
    title: options.Title = "",
    keep_order: Annotated[
        bool,
        typer.Option(
            "--keep-order",
            help="Keep the puzzles in the order of the input. Default: sort them as a book does, easiest first.",
        ),
    ] = False,
    answers: Annotated[bool, typer.Option(help='Include a "Show the answer" button.')] = True,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Play puzzles in your browser, on one offline HTML page."""
    import webbrowser

    from csp_puzzles.render.edition import edition_of
    from csp_puzzles.render.play.page import play_page, progress_key

    with running() as run:
        source = Input(inputs, genre, input_format)
        editions = list(source.results(run, lambda found: edition_of(found.puzzle, engine, timeout, hints=True)))
        if not editions:
            return
        path = output or _usual_place([progress_key(each.puzzle) for each in editions])
        with Output(run if output else Run(), path) as out:  # our own page is never the user's to keep
            out.write(play_page(editions, title, keep_order, answers))
        if out.is_in_place:
            tell(f"wrote {counted(len(editions), 'puzzle')} to {path}")
        if output is None and not webbrowser.open(path.as_uri()):
            tell("no browser was found: open that file in one")


def _usual_place(keys: list[str]) -> Path:
    """Return the same path for the same puzzles, since a browser may keep a file's progress by its address."""
    from platformdirs import user_documents_path

    from csp_puzzles.core.rng import digest

    name = f"play-{digest(*keys) % 16**16:016x}.html"
    folder = user_documents_path() / "csp-puzzles"  # a sandboxed browser may open nothing under a hidden folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be made ({error.strerror}): name a file with -o") from None
    return folder / name
