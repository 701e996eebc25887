"""print and play."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output
from csp_puzzles.cli.status import BAD_INPUT, running, tell
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UndecidedError, UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.words import counted
from csp_puzzles.formats.sources import Found
from csp_puzzles.solving.uniqueness import verify

if TYPE_CHECKING:
    from csp_puzzles.logic.grading import Step

Title = Annotated[str, typer.Option(help="The heading. Default: the genre.", show_default=False)]


def _proved(engine: str, timeout: float | None, found: Found) -> Puzzle:
    """The puzzle with its proved answer, whatever was stored."""
    result = verify(found.puzzle.bare(), engine=engine, timeout=timeout)
    if result.verdict == "undecided":
        raise UndecidedError(f"left out, as it is undecided: {result.reason}")
    if result.verdict != "unique":
        problem = "several answers" if result.answers else "no answer"
        raise UnreachableError(f"left out, as it is not unique: it has {problem}. `csp-puzzles diagnose` shows why")
    return replace(found.puzzle, answer=result.answers[0])


def print_(
    inputs: options.Inputs,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .pdf, or for one puzzle a .svg or .png.")
    ],
    title: Title = "",
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The size of the pages.")] = "a4",
    per_page: Annotated[
        Literal["1", "2", "4", "6"] | None,
        typer.Option(help="Puzzles a page. Default: as many as suit their size."),
    ] = None,
    answers: Annotated[bool, typer.Option(help="The answer pages of a PDF.")] = True,
    answer: Annotated[bool, typer.Option("--answer", help="Draw the answer in an SVG or PNG.")] = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Print unique puzzles and their answers as PDF, SVG or PNG."""
    from csp_puzzles.render import book, caption, images
    from csp_puzzles.render.pdf import printable

    def ready(found: Found) -> Puzzle:
        if kind == ".pdf":
            printable(caption.details(found.puzzle), "its caption")
        return _proved(engine, timeout, found)

    with running() as run, Output(output, inputs) as out:
        if (kind := output.suffix.lower()) not in (".pdf", ".svg", ".png"):
            raise InputError(f"{output} must end in .pdf, .svg or .png")
        source = Input(inputs, genre, input_format)
        if kind == ".pdf":
            printable(title, "the title")
        else:
            source.only(f"a {kind} file")
        if not (puzzles := list(source.results(run, ready))):
            return
        out.whole = run.status != BAD_INPUT
        if kind == ".pdf":
            out.write_bytes(book.pdf(puzzles, title, paper, int(per_page) if per_page else None, answers))
        else:
            shown = puzzles[0], puzzles[0].answer if answer else None
            out.write_bytes(images.png(*shown) if kind == ".png" else images.svg(*shown, title).encode())
        if out.whole or not output.exists():
            tell(f"wrote {counted(len(puzzles), 'puzzle')} to {output}")


def play(
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the page here and do not open it."),
    ] = None,
    title: Title = "",
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Make one offline HTML page to play the puzzles on, and open it."""
    import tempfile
    import webbrowser

    from csp_puzzles.render.play import page

    with running() as run:
        Output(output, inputs)  # refuses to overwrite an input before any work is done
        puzzles = list(Input(inputs, genre, input_format).results(run, partial(_with_steps, engine, timeout)))
        if not puzzles:
            return
        path = output or Path(tempfile.mkdtemp(prefix="csp-puzzles-")) / "play.html"
        with Output(path) as out:
            out.whole = run.status != BAD_INPUT
            out.write(page(puzzles, title))
            if out.whole or not path.exists():
                tell(f"wrote {counted(len(puzzles), 'puzzle')} to {path}")
        if output is None and not webbrowser.open(path.as_uri()):
            tell("no browser was found: open that file in one")


def _with_steps(engine: str, timeout: float | None, found: Found) -> tuple[Puzzle, list["Step"]]:
    from csp_puzzles.logic.grading import solving_path

    puzzle, steps = _proved(engine, timeout, found), list["Step"]()
    with suppress(UndecidedError):  # where the steps run out, a hint reveals a cell
        steps += solving_path(puzzle, Deadline(timeout))
    return puzzle, steps
