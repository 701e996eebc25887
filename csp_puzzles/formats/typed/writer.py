"""The writer of a typed grid under its heading, and of puzzlekit's text."""

import string
from collections.abc import Sequence

from csp_puzzles.core.clues import ARROWS, MAX_NUMBER
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import border_name
from csp_puzzles.formats import links
from csp_puzzles.formats.codecs.catalogue import codec_of, required_codec
from csp_puzzles.formats.codecs.codec import check_holds
from csp_puzzles.formats.entry import marks_of
from csp_puzzles.formats.typed.lines import LIAR_MARK
from csp_puzzles.formats.zeros import check_zeros_read_back, empty_zeros
from csp_puzzles.genres.catalogue import genre_of

_COMPASS = str.maketrans(ARROWS, "wens")


def write(puzzle: Puzzle) -> str:
    _check_reads_back(puzzle, "a typed grid")
    marks, clues = marks_of(puzzle, "a typed grid"), puzzle.clues
    # Marks stand among the numbers where they can, and otherwise in a grid of their own.
    apart = puzzle.traits.shades_numbers or any(marks[cell] != "." for cell in clues)
    if empty_zeros(puzzle, is_our_spelling=True) and marks.count(".") == len(clues):
        apart = True  # among the numbers, the marks would leave no `.` to show that a 0 is a number
    cells = [str(clues.get(cell, "." if apart else mark)) for cell, mark in enumerate(marks)]
    if puzzle.shading:
        for cell in genre_of(puzzle).clue_scheme.false_numbers(puzzle, puzzle.shading):
            cells[cell] += LIAR_MARK
    indent = " " if _looks_packed(puzzle, cells) else ""
    grids = [[_heading(puzzle), *[indent + row for row in aligned(cells, puzzle.width)]]]
    grids += [room_rows(puzzle)] if puzzle.rooms else []
    grids += [aligned(marks, puzzle.width)] if apart and (puzzle.shading or puzzle.dots) else []
    return "\n\n".join(map("\n".join, grids))


def write_puzzlekit(puzzle: Puzzle) -> str:
    """Return the text of puzzlekit, which is a typed grid under a line with its height and width."""
    codec = required_codec(genre_of(puzzle), "puzzlekit text")
    _check_reads_back(puzzle, "puzzlekit text")
    zero_would_be_empty = codec.puzzlekit_writes_zeros and len(puzzle.clues) == puzzle.board.size
    check_holds(puzzle, "puzzlekit text", range(zero_would_be_empty, MAX_NUMBER + 1), hidden=False)
    lines = [f"{puzzle.height} {puzzle.width}"]
    lines += [" ".join("-" if clue is None else str(clue).translate(_COMPASS) for clue in row) for row in puzzle.grid]
    lines += [" ".join(str(room + 1) for room in row) for row in puzzle.rooms or ()]
    return "\n".join(lines)


def _check_reads_back(puzzle: Puzzle, holder: str) -> None:
    check_zeros_read_back(puzzle, holder)
    if puzzle.loose_borders:
        border = border_name(puzzle.board, min(puzzle.loose_edges))
        raise InputError(f"{holder} cannot hold {border}, which ends inside a room: use json, url, penpa or pzprv3")


def _heading(puzzle: Puzzle) -> str:
    name = one_line("" if puzzle.id is None else puzzle.id)
    # The bare name of a user's own genre would be dropped as a title, wherever its rules are not loaded.
    heading = f"{'' if codec_of(genre_of(puzzle)) else 'genre: '}{puzzle.genre} {name}".strip()
    # As a comment it is still a heading, and a name that looks like a link is not read as one.
    return f"# {heading}" if any(mark in name for mark in "?:/") or links.find(heading) else heading


def _looks_packed(puzzle: Puzzle, cells: Sequence[str]) -> bool:
    """Return whether this is a column of long numbers such as people type for a full board, a digit for each cell."""
    if puzzle.width > 1 or not genre_of(puzzle).sites.are_all_numbered or len(set(map(len, cells))) > 1:
        return False
    height, width = len(cells), len(cells[0])
    return height > 1 and width > 2 and set("".join(cells)) <= set("123456789"[: max(height, width)])


def room_rows(puzzle: Puzzle) -> list[str]:
    letters = string.ascii_lowercase if len(puzzle.room_cells) <= 23 else None  # x would read as shaded
    return aligned([letters[room] if letters else str(room) for room in puzzle.room_labels], puzzle.width)


def aligned(cells: Sequence[str], width: int) -> list[str]:
    """Return rows in which the last digits line up, with any mark hanging to their right."""
    parts = [(cell[:-1], cell[-1]) if len(cell) > 1 and cell[-1] in "!*<" else (cell, " ") for cell in cells]
    size, marked = max(len(body) for body, _ in parts), any(mark != " " for _, mark in parts)
    padded = [body.rjust(size) + (mark if marked else "") for body, mark in parts]
    return [" ".join(padded[start : start + width]).rstrip() for start in range(0, len(cells), width)]
