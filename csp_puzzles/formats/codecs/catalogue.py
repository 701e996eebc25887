"""This module says which codec each built-in genre has. No other program knows a user's own genre, so it has none."""

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs import pzpr, tatham
from csp_puzzles.formats.codecs.codec import Codec
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.constraint import number_name


def _kuromasu_misfit(puzzle: Puzzle) -> str | None:
    board = puzzle.board
    if board.thin:
        return f"it is a single {'row' if board.height == 1 else 'column'}"
    if len(puzzle.clues) == board.size:
        return "it has no empty cell"
    for cell, value in puzzle.numbers.items():
        if not 2 <= value < board.width + board.height:
            return f"{number_name(board, cell, value)} is not from 2 to {board.width + board.height - 1}"
    return None


def _usowan_misfit(puzzle: Puzzle) -> str | None:
    crowded = any(len(puzzle.clues.keys() & room) > 1 for room in puzzle.room_cells)
    return None if crowded else "no room has two numbers"


def _hitori_misfit(puzzle: Puzzle) -> str | None:
    board, numbers = puzzle.board, puzzle.numbers
    if board.width != board.height or board.width < 4:
        return "it has no empty cell, but is not a square of at least 4 a side"
    if len(numbers) < board.size or max(numbers.values()) != board.width or min(numbers.values()) < 1:
        return f"it has no empty cell, but its numbers do not go from 1 to {board.width}"
    if len(board.regions(numbers, lambda a, b: numbers[a] == numbers[b])) == len(set(numbers.values())):
        return "each number fills one patch, as in a room grid"
    return None


_CODECS = {
    "kuromasu": Codec(
        "kurodoko",
        pzpr.HEX_CELLS,
        penpa_circles=True,
        penpa_tool="blpo",
        penpa_starts_with_tool=True,
        tatham=tatham.RANGE,
        misfit=_kuromasu_misfit,
        zero_is_empty=True,
    ),
    "usowan": Codec("usoone", pzpr.BORDERS_AND_FEW, pzpr_shaded="1", penpa_tool="lineox", misfit=_usowan_misfit),
    "heyawake": Codec("heyawake", pzpr.HEX_ROOMS, pzpr_lists_borders=True),
    "hitori": Codec("hitori", pzpr.BASE_36_CELLS, tatham=tatham.SINGLES, misfit=_hitori_misfit),
    "yajisan-kazusan": Codec("yajikazu", pzpr.ARROW_CELLS, penpa_tag="yajikazu (yajisan-kazusan)"),
    "kurochute": Codec("kurochute", pzpr.HEX_CELLS, pzpr_shaded="1"),
    "ayeheya": Codec("ayeheya", pzpr.HEX_ROOMS, pzpr_lists_borders=True, penpa_tag="ayeheya (ekawayeh)"),
    "context": Codec("context", pzpr.HEX_CELLS, is_a_word=True),
    "smullyan": Codec("smullyan", pzpr.HEX_CELLS),
}


def codec_of(genre: Genre) -> Codec | None:
    return _CODECS[genre.name] if genre.is_built_in else None


def required_codec(genre: Genre, holder: str) -> Codec:
    """Return the genre's codec, or refuse to put it into `holder`, such as "a link"."""
    if (codec := codec_of(genre)) is None:
        raise InputError(f"{holder} cannot hold {genre.a_title}, which other programs do not know: use json or text")
    return codec
