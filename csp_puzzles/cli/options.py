"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from csp_puzzles.core.phrases import joined
from csp_puzzles.genres.catalogue import GENRES

GENRE_NAMES = joined(GENRES, "or")

FormatName = Literal["text", "json", "url", "penpa", "pzprv3", "tatham", "puzzlekit"]

Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT",
        help="Puzzle files, puzz.link or Penpa+ links, or Simon Tatham game IDs. Use - for standard input.",
    ),
]
Genre = Annotated[str | None, typer.Option(help="The genre (kind of puzzle) to assume when the input names none.")]
InputFormat = Annotated[
    FormatName | None, typer.Option(case_sensitive=False, help="The format of the input. Default: detect it.")
]
Engine = Annotated[
    Literal["cpsat", "sat", "both"],
    typer.Option(
        case_sensitive=False,
        help="The solver: CP-SAT (cpsat) or the faster MiniCard (sat). 'both' runs the two, fails if they "
        "disagree, and adds a third proof by reasoning.",
    ),
]
Timeout = Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="The time limit for each puzzle.")]
Report = Annotated[
    Literal["text", "json"] | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help="The output format: text to read (the default), or one JSON object for each result.",
    ),
]
PuzzleFormat = Annotated[
    FormatName | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help="The output format. Default: a drawn board in a terminal, and text in a pipe or a file.",
    ),
]
OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file instead of standard output.")
]
Marks = Annotated[
    bool,
    typer.Option(
        "--marks", help="Count only the answers that agree with the cells that the input marks as shaded or unshaded."
    ),
]
ShowAnswer = Annotated[
    bool, typer.Option("--answer", help="Show the answer too. JSON and Penpa+ output always include it.")
]
Code = Annotated[
    str | None,
    typer.Option(
        help="The random seed, which may be any text. The same seed, settings and version give the same puzzle."
    ),
]
Count = Annotated[int, typer.Option(min=1, metavar="N", help="How many different puzzles to make.")]
Title = Annotated[str, typer.Option(help="The title of the page. Default: the genre's name.", show_default=False)]
Jobs = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=256,
        metavar="N",
        help="How many processes to run in parallel. Default: one for each core, if the run is long enough.",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster, whose scheduler has this address.")
]
Symmetry = Annotated[
    Literal["none", "half", "quarter", "mirror", "full"] | None,
    typer.Option(
        case_sensitive=False,
        help="The symmetry of the numbered cells, or of the rooms if the genre has them: a half turn, a quarter "
        "turn, a left-right mirror, or all turns and mirrors (full).",
    ),
]
Apart = Annotated[
    bool | None,
    typer.Option(
        "--apart", help="Keep the numbers apart, so that no two numbered cells share an edge.", show_default=False
    ),
]
Numbers = Annotated[
    str | None, typer.Option(metavar="4,5|2-6", help="Use only these numbers as clues: a list or a range.")
]
Themed = Annotated[
    bool,
    typer.Option(
        "--themed",
        help="Vary the style as human setters do: the seed (--code) picks the symmetry, spacing, density and favourite "
        "numbers.",
    ),
]
Technique = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME[=N]",
        help="Require at least N steps (default 1) of this solving technique. `csp-puzzles genres` lists the "
        "names. May be repeated.",
    ),
]
