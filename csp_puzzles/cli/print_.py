"""The `print` command: puzzles as a PDF, an SVG or a PNG."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output
from csp_puzzles.cli.paths import PUZZLE_NUMBER
from csp_puzzles.cli.status import Run, running, tell
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.phrases import counted

if TYPE_CHECKING:
    from csp_puzzles.render.edition import Edition


def print_(
    inputs: options.Inputs,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The file to write: .pdf, .svg or .png. For one picture of each puzzle, put {n} in the name.",
        ),
    ],
    book: Annotated[
        bool,
        typer.Option(
            "--book",
            help="Make a book, with a title page, contents, a section for each genre, and answers at the back.",
        ),
    ] = False,
    title: Annotated[
        str,
        typer.Option(help="The title. Default: the genre's name in a PDF, and none in a picture.", show_default=False),
    ] = "",
    author: Annotated[str, typer.Option(help="The author, for a book's title page.", show_default=False)] = "",
    preface: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A plain text file, such as a copyright notice or an introduction, to print after a book's title "
            "page.",
        ),
    ] = None,
    paper: Annotated[
        str,
        typer.Option(
            metavar="SIZE", help="The paper size: a4, letter, a5, b5, or dimensions such as 6x9in or 148x210mm."
        ),
    ] = "a4",
    per_page: Annotated[
        Literal["1", "2", "4", "6"] | None,
        typer.Option(help="How many puzzles go on a page. Default: as many as suit their size."),
    ] = None,
    answers: Annotated[bool, typer.Option(help="Include the answer pages in a PDF.")] = True,
    codes: Annotated[
        bool, typer.Option(help="Include each caption's small print: the level as a number, and the puzzle's code.")
    ] = True,
    for_printer: Annotated[
        bool,
        typer.Option(
            "--for-printer",
            help="Prepare the PDF for a print shop: no bookmarks or metadata, an even number of pages, and every "
            "font embedded.",
        ),
    ] = False,
    answer: Annotated[bool, typer.Option("--answer", help="Draw the answer in an SVG or PNG.")] = False,
    path: Annotated[
        bool,
        typer.Option(
            "--path",
            help="Show the solving path on the answer: colour the cells in the order of solving, and mark those "
            "that need trial and error.",
        ),
    ] = False,
    draft: Annotated[
        bool, typer.Option("--draft", help="Also print puzzles that are not unique, with a label that says so.")
    ] = False,
    font: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A TrueType font (.ttf) to embed, for characters that the built-in font lacks."
        ),
    ] = None,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Print puzzles and answers as a PDF handout or book, SVG or PNG."""
    from csp_puzzles.render.edition import edition_of, without_repeats
    from csp_puzzles.render.paper.pdf import PdfWriter

    with running() as run:
        if (kind := output.suffix.lower()) != ".pdf" and (book or preface or for_printer):
            raise InputError(f"{output} must end in .pdf for a {'printer' if for_printer else 'book'}")
        if kind not in (".pdf", ".svg", ".png"):
            raise InputError(f"{output} must end in .pdf, .svg or .png")
        source = Input(inputs, genre, input_format)
        named = source.results(
            run, lambda found: (found.name, edition_of(found.puzzle, engine, timeout, draft, path, book))
        )
        if kind != ".pdf":
            if PUZZLE_NUMBER not in output.name:
                source.only(f"a {kind} file without {PUZZLE_NUMBER} in its name")
            _write_pictures(run, [edition for _, edition in named], output, title, answer or path, font)
            return
        count = int(per_page) if per_page else None
        writer = PdfWriter(title, author, paper, count, answers, book, font, codes, for_printer, preface or "", path)
        with Output(run, output) as out:
            editions = list(without_repeats(named, _note_repeat)) if book else [edition for _, edition in named]
            if editions:
                out.write_bytes(writer.pdf(editions))
                for note in writer.notes:
                    tell(note)
        if editions and out.is_in_place:
            tell(f"wrote {counted(len(editions), 'puzzle')} to {output}")


def _write_pictures(
    run: Run,
    editions: Sequence["Edition"],
    output: Path,
    title: str,
    answer: bool,
    font: Path | None,
) -> None:
    from csp_puzzles.render.images import png, svg

    written = 0
    for number, edition in enumerate(editions, 1):
        shown, note, path = edition.shown(answer), edition.fault, edition.path
        with Output(run, output.with_name(output.name.replace(PUZZLE_NUMBER, str(number)))) as out:
            is_png = output.suffix.lower() == ".png"
            out.write_bytes(
                png(shown, note, title, font, path) if is_png else svg(shown, "", note, title, path).encode()
            )
        written += out.is_in_place
    if written:
        tell(f"wrote {counted(written, 'puzzle')} to {output}")


def _note_repeat(name: str, first: str) -> None:
    tell(f"{name} is left out: it repeats {first}, perhaps turned or mirrored")
