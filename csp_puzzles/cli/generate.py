"""generate and convert."""

import shlex
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import typer

from csp_puzzles import formats
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import Output, format_for, screen_for, uninterrupted
from csp_puzzles.cli.progress import progress_bar
from csp_puzzles.cli.status import Outcome, running, tell
from csp_puzzles.core.errors import InputError, one_line, quoted
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.words import counted
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import Screen, View


def generate(
    genre: Annotated[str, typer.Argument(metavar="GENRE", help="kuromasu or usowan.")],
    size: Annotated[str, typer.Option(metavar="N|WxH", help="4 to 100 a side, width first.")] = "7",
    difficulty: Annotated[
        Literal["easy", "medium", "hard", "minimal"] | None,
        typer.Option(
            case_sensitive=False,
            help="How many cells stay numbered. Default: medium for Kuromasu, minimal for Usowan.",
        ),
    ] = None,
    clues: Annotated[str | None, typer.Option(metavar="PERCENT", help="Any other share of numbered cells.")] = None,
    symmetric: Annotated[
        bool,
        typer.Option("--symmetric", help="Kuromasu only: a half turn leaves the numbered cells unchanged."),
    ] = False,
    logic: Annotated[
        Literal["direct", "lookahead"] | None,
        typer.Option(case_sensitive=False, help="A puzzle of exactly this grade; alone, as sparse as it allows."),
    ] = None,
    code: Annotated[str | None, typer.Option(help="Any text. The same code and settings give the same puzzle.")] = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many different puzzles.")] = 1,
    start: Annotated[int, typer.Option(min=1, metavar="K", help="Take up a --count run at its Kth code.")] = 1,
    answer: Annotated[bool, typer.Option("--answer", help="Show the answer too. JSON always carries it.")] = False,
    format: options.PuzzleFormat = None,
    output: options.OutputFile = None,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Make new puzzles, each proved unique."""
    from csp_puzzles.making.codes import new_code
    from csp_puzzles.making.series import series
    from csp_puzzles.making.settings import Settings

    with running() as run:
        settings = Settings.of(genre, size, difficulty, _percent(clues), symmetric, logic)
        written_as, screen = format_for(format, output), screen_for(output)
        if timeout is None:
            settings.check_practical()
        if start > 1 and (code is None or start > count):
            raise InputError(
                "--start takes up an earlier run: give that run's --code, and a --count of at least --start"
            )
        if start > 1 and output and output.is_file():
            raise InputError(f"{output} exists, and may hold the earlier puzzles: write the rest to another file")
        if code is None:
            code = new_code()
            if written_as not in (None, "text", "json"):
                tell(f"code: {code}")
        puzzles = series(settings, code, range(start, count + 1), engine, timeout, Workers(jobs, scheduler))
        wanted = count - start + 1
        with Output(output) as out, progress_bar() as advance, closing(puzzles):
            for done, (place, puzzle) in enumerate(puzzles, 1):
                text = puzzle_text(puzzle, written_as, screen, answer, [_facts(puzzle)])
                with uninterrupted():
                    out.write(text, spaced=written_as not in formats.ONE_LINE)
                    rest = f"--code {shlex.quote(code)} --start {place + 1} --count {place + wanted - done}"
                    rest += " and another -o file" if output else ""
                    run.progress = f", after {done} of {wanted} puzzles" + (
                        f"; go on with {rest}" if done < wanted else ""
                    )
                advance(done / wanted, f"{done} of {wanted} puzzles")


def _percent(text: str | None) -> float | None:
    try:
        return None if text is None else float(text.strip().removesuffix("%"))
    except ValueError:
        raise InputError(f"--clues is a share of the cells, such as 30, not {quoted(text)}") from None


def _facts(puzzle: Puzzle) -> str:
    facts = [
        counted(len(puzzle.clues), "number"),
        f"{len(puzzle.answer.shading) if puzzle.answer else 0} shaded",
    ]
    facts += [counted(len(puzzle.room_cells), "room")] if puzzle.rooms else []
    return f"code {one_line(puzzle.extra['code'])}: {puzzle.width}x{puzzle.height}, {', '.join(facts)}"


def puzzle_text(
    puzzle: Puzzle,
    format: str | None,
    screen: Screen,
    answer: bool,
    notes: Sequence[str],
    pointed: Collection[int] = (),
) -> str:
    """A puzzle that we made. Wherever it is piped, it reads back in."""
    if answer and format and format not in formats.HOLD_ANSWERS:
        raise InputError(f"the format {format} cannot hold an answer: leave out --answer, or use text, json or pzprv3")
    if format is None and screen.columns:
        solved = [View(puzzle.answer.shading, finished=True)] if answer and puzzle.answer else []
        return "\n".join([screen.draw(puzzle, View(pointed=pointed), *solved), *notes])
    text = formats.dumps(puzzle if answer or format == "json" else replace(puzzle, answer=None), format or "text")
    return "\n".join([text, *[f"# {note}" for note in notes]]) if format in (None, "text") else text


def convert(
    inputs: options.Inputs,
    format: Annotated[
        options.FormatName | None, typer.Option(case_sensitive=False, help="The format to write. Default: text.")
    ] = None,
    answer: Annotated[bool, typer.Option(help="Keep a stored answer, in text, json and pzprv3.")] = True,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Write puzzles in another format."""
    with running() as run:
        report_each(
            run,
            Input(inputs, genre, input_format),
            partial(_convert, format_for(format, output) or "text", answer),
            output,
        )


def _convert(format: str, answer: bool, found: Found) -> Outcome:
    return Outcome(formats.dumps(found.puzzle if answer else replace(found.puzzle, answer=None), format))
