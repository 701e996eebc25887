"""The `generate` command: new puzzles."""

import os
import shlex
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.output import Output, screen_for, uninterrupted
from csp_puzzles.cli.progress import progress_bar
from csp_puzzles.cli.puzzle_text import check_holds_answer, choose_code, puzzle_text, summary_line
from csp_puzzles.cli.status import running, tell
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.formats.api import ONE_LINE, load
from csp_puzzles.genres.catalogue import genre_named
from csp_puzzles.parallel.workers import Workers


def generate(
    genre: Annotated[str, typer.Argument(metavar="GENRE", help=f"The kind of puzzle: {options.GENRE_NAMES}.")],
    size: Annotated[
        str,
        typer.Option(
            metavar="N|WxH",
            help="The board's size, as N or width x height. `csp-puzzles genres` lists each genre's sizes.",
        ),
    ] = "7",
    level: Annotated[
        str | None,
        typer.Option(
            metavar="N|A-B",
            help="The difficulty level, from 1 (easiest) to 6; `csp-puzzles genres` lists each genre's levels. With "
            "a range and --count, the puzzles rise in level.",
        ),
    ] = None,
    difficulty: Annotated[
        Literal["easy", "medium", "hard", "minimal"] | None,
        typer.Option(
            case_sensitive=False,
            help="easy is at most level 2, medium is 3 and hard 4; minimal has no spare number. "
            "In some genres, an easier puzzle also has more numbers.",
        ),
    ] = None,
    clues: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="The percentage of cells that have a number.")
    ] = None,
    symmetric: Annotated[
        bool | None,
        typer.Option(
            help="--symmetric means --symmetry half, and --no-symmetric means --symmetry none.",
            show_default=False,
        ),
    ] = None,
    logic: Annotated[
        Literal["direct", "lookahead"] | None,
        typer.Option(
            case_sensitive=False,
            help="The reasoning that the puzzle needs: direct is level 1 or 2, and lookahead needs trial and error. "
            "With no other difficulty option, numbers are removed for as long as that reasoning still solves it.",
        ),
    ] = None,
    technique: options.Technique = None,
    symmetry: options.Symmetry = None,
    apart: options.Apart = None,
    numbers: options.Numbers = None,
    themed: options.Themed = False,
    code: options.Code = None,
    count: options.Count = 1,
    start: Annotated[
        int,
        typer.Option(
            min=1, metavar="K", help="Resume an interrupted --count run at its Kth seed. Give the same --code."
        ),
    ] = 1,
    not_in: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Do not repeat a puzzle from this file, even rotated or mirrored. May be repeated."
        ),
    ] = None,
    answer: options.ShowAnswer = False,
    format: options.PuzzleFormat = None,
    output: options.OutputFile = None,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Generate new puzzles, each proved to have exactly one answer."""
    from csp_puzzles.making.series import generators, series

    with running() as run:
        hardness = {"difficulty": difficulty, "clues": _percent(clues), "logic": logic, "technique": technique}
        look = {"symmetric": symmetric, "symmetry": symmetry, "apart": apart, "numbers": numbers, "themed": themed}
        makers, screen = generators(genre, size, level, engine, timeout, **hardness, **look), screen_for(output)
        check_holds_answer(format, answer)
        if caveat := genre_named(genre).profile.caveats.get(genre.strip().lower()):
            tell(f"note: {caveat}")
        if start > 1 and (code is None or start > count):
            raise InputError(
                "--start takes up an earlier run: give that run's --code, and a --count of at least --start"
            )
        if start > 1 and output and output.is_file():
            raise InputError(f"{output} exists, and may hold the earlier puzzles: write the rest to another file")
        code, not_in, wanted = choose_code(code, format), not_in or [], count - start + 1
        earlier = (puzzle for source in not_in if not _is_empty_file(source) for puzzle in load(source, genre=genre))
        puzzles = series(makers, code, range(start, count + 1), earlier, Workers(jobs, scheduler))
        with Output(run, output, format) as out, progress_bar() as advance, closing(puzzles):
            so_far = out.file_if_cut_short
            skips = shlex.join(word for file in (*not_in, so_far or "FILE") for word in ("--not-in", str(file)))
            if so_far:
                skips += " and another -o file, then join the two with `csp-puzzles convert`"
            else:
                skips += ", where FILE holds the puzzles so far"
            for done, (place, puzzle) in enumerate(puzzles, 1):
                notes = [summary_line(puzzle)] if format in (None, "text") else []
                text = puzzle_text(puzzle, format, screen, answer, notes)
                with uninterrupted():
                    out.write(text, spaced=format not in ONE_LINE)
                    rest = f"--code {shlex.quote(code)} --start {place} --count {place + wanted - done - 1} {skips}"
                    go_on = f"; go on with {rest}" if done < wanted else ""
                    run.progress = f", after {done} of {wanted} puzzles{go_on}"
                advance(done / wanted, f"{done} of {wanted} puzzles")


def _is_empty_file(source: str) -> bool:
    """Return whether this is how we write no records to a `.jsonl` file."""
    return os.path.isfile(source) and not Path(source).stat().st_size  # noqa: PTH113  (a link may be too long for a Path)


def _percent(text: str | None) -> float | None:
    try:
        return None if text is None else float(text.strip().removesuffix("%"))
    except ValueError:
        raise InputError(f"--clues is a share of the cells, such as 30, not {quoted(text)}") from None
