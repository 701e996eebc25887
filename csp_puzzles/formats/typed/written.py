"""Text that is spelled just as we write it, under its heading, is read as written: nothing in it is in doubt."""

from contextlib import suppress

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.traits import TRAITS
from csp_puzzles.formats.entry import with_marks
from csp_puzzles.formats.typed.runs import Run, settled
from csp_puzzles.formats.typed.sheet import clues_of, marks_in
from csp_puzzles.formats.typed.writer import write

MOST_RUNS = 20
"""Of grids, and of the notes below them."""


def as_written(runs: list[Run]) -> Puzzle | None:
    """`runs` are all those from one heading to the next."""
    if not (heading := runs[0][0].heading) or len(runs) > MOST_RUNS:
        return None
    name = heading.text.removeprefix("# ").removeprefix("genre: ").partition(" ")[2].rstrip() or None
    least = 1 + TRAITS[heading.genre].has_rooms
    for count in least + 1, least:  # with a grid of marks, and without
        grids = [runs[0][1:], *map(list, runs[1:count])]
        while grids[-1] and grids[-1][-1].role == "comment" and grids[-1][-1].text.strip() != "#":
            grids[-1].pop()
        if len(grids) < count or not all(grids):
            continue
        text = "\n\n".join("\n".join(line.text.rstrip(" ") for line in grid) for grid in grids)
        with suppress(InputError):
            rooms = [line.cells for line in grids[1]] if least > 1 else None
            puzzle = Puzzle(heading.genre, clues_of(grids[0]), rooms, id=name)  # type: ignore[arg-type]
            puzzle = with_marks(puzzle, *marks_in(grids[-1 if count > least else 0]))
            if write(puzzle) == f"{heading.text.rstrip(' ')}\n{text}":
                return None if any(line.role == "row" for run in runs[count:] for line in settled(run)) else puzzle
    return None
