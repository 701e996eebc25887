"""The `fill` command: a unique puzzle from a setter's draft."""

from typing import Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.output import Output, screen_for
from csp_puzzles.cli.puzzle_text import check_holds_answer, choose_code, puzzle_text, summary_line
from csp_puzzles.cli.status import running
from csp_puzzles.core.deadline import FILL_TIMEOUT
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import UnfilledError
from csp_puzzles.formats.api import ONE_LINE
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import POINTER, Screen, View


def fill(
    inputs: options.Inputs,
    level: Annotated[
        str | None,
        typer.Option(
            metavar="N|A-B",
            help="The difficulty level, or a range: with --count, the puzzles rise in level. Default: any level up "
            "to 5.",
        ),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Also put numbers in cells that have no ?, adding as few as can be found.")
    ] = False,
    technique: options.Technique = None,
    symmetry: options.Symmetry = None,
    apart: options.Apart = None,
    numbers: options.Numbers = None,
    themed: options.Themed = False,
    code: options.Code = None,
    count: options.Count = 1,
    answer: options.ShowAnswer = False,
    format: options.PuzzleFormat = None,
    output: options.OutputFile = None,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = FILL_TIMEOUT,
    jobs: options.Jobs = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Choose the numbers that make your own design a unique puzzle.

    The design may give rooms, a picture drawn in shaded cells, or a ? in each cell that should get a number.
    """
    with running() as run:
        screen = screen_for(output)
        check_holds_answer(format, answer)
        code = choose_code(code, format)

        def write_fillings(found: Found) -> None:
            try:
                for puzzle in csp_puzzles.fill_many(
                    found.puzzle,
                    count,
                    level=level,
                    add=add,
                    technique=technique,
                    symmetry=symmetry,
                    apart=apart,
                    numbers=numbers,
                    themed=themed,
                    code=code,
                    engine=engine,
                    timeout=timeout,
                    jobs=jobs,
                ):
                    text = puzzle_text(puzzle, format, screen, answer, [summary_line(puzzle)])
                    out.write(text, spaced=format not in ONE_LINE)
            except UnfilledError as error:
                run.has_gaps = True
                view = View(error.best.shading, set(map(error.best.board.index, error.open)))
                legend = f", with the open cells ({POINTER})" if error.open else ""
                raise UnreachableError(
                    f"{error.for_command}\nThe best try{legend}:\n{Screen(screen.columns).draw(error.best, view)}"
                ) from None

        with Output(run, output, format) as out:
            list(Input(inputs, genre, input_format).results(run, write_fillings))
