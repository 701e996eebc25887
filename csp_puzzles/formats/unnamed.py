"""A grid that comes with no heading. A genre is taken only where the board fits it."""

from collections.abc import Sequence
from typing import Any

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.genres.catalogue import GENRES, genre_of
from csp_puzzles.genres.genre import Genre


def guessed_genre(grid: Sequence[Sequence[Any]], has_rooms: bool) -> Genre:
    is_full = not has_rooms and all(map(all, grid))  # a 0 may stand for an empty cell
    return next(
        each
        for each in GENRES.values()
        if (codec := codec_of(each))
        and codec.misfit
        and (each.has_rooms, each.look.keeps_every_number) == (has_rooms, is_full)
    )


def misfit_of(puzzle: Puzzle) -> str | None:
    """Why a grid that names no genre should not be taken for this puzzle."""
    codec = codec_of(genre_of(puzzle))
    return codec.misfit(puzzle) if codec and codec.misfit else None


def unnamed_puzzle(grid: Sequence[Sequence[Any]], rooms: Any, genre: str | None) -> Puzzle:
    """`genre` is the user's word for it, which settles the matter."""
    chosen = GENRES[genre] if genre else guessed_genre(grid, bool(rooms))
    cells = [cell for row in grid for cell in row]
    if (codec := codec_of(chosen)) and codec.zero_is_empty and None not in cells:
        grid = [[None if type(cell) is int and cell == 0 else cell for cell in row] for row in grid]
    puzzle = Puzzle(chosen.name, grid, rooms)  # type: ignore[arg-type]
    if not genre and (misfit := misfit_of(puzzle)):
        raise InputError(
            f"this {puzzle.width}x{puzzle.height} grid names no genre, and does not look like {chosen.a_title}: "
            f"{misfit}. If it is a whole board with no labels, name its genre in a heading or with --genre; "
            "otherwise it is in a format that is not read"
        )
    return puzzle
