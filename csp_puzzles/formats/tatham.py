"""Game IDs of Simon Tatham's puzzle collection, which are read and written, and its save files, which are read."""

import re

from csp_puzzles.core.board import board_of, check_size, rows_of
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import codec_of, required_codec
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.genres.catalogue import GENRES, genre_of

SAVE_FILE_START = "SAVEFILE:"

_ALONE = re.compile(r"[\s\"']*([0-9]+x[0-9]+(?:d[a-z])?[:#][^\s\"',;]*|[0-9]+[:#][^\s\"',;]+)[\s\"',;]*", re.IGNORECASE)
_IN_A_LINE = re.compile(r"(?<![\w-])(?:\w+\.html#)?[0-9]+x[0-9]+(?:d[a-z])?(?::|%3A)\w+(?![^\s\"',;)>])", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"[0-9]{1,2}(:[0-9]{2}){1,2}")
_PARTS = re.compile(r"(?:(\w+)\.html#)?([0-9]{1,20})(?:x([0-9]{1,20}))?(?:d[a-z])?(:|%3A|#)(.*)", re.IGNORECASE)
_SAVED_ITEM = re.compile(r"([A-Z]+) *:([0-9]{1,9}):(.*)")


def find(line: str) -> list[str]:
    if not (alone := _ALONE.fullmatch(line)):
        return _IN_A_LINE.findall(line)
    return [] if _TIME_OF_DAY.fullmatch(alone[1]) and not alone[1].startswith("1:") else [alone[1]]


def parse(game_id: str, genre: str | None = None, game: str | None = None) -> Puzzle:
    """Return the puzzle of an ID, which names no genre: as `genre` if that accepts it, else as the first that does."""
    if not (match := _PARTS.fullmatch(game_id)):
        raise InputError(f"{quoted(game_id)} is not a game ID such as 5x4:4d6_5f3_4d7")
    if match[4] == "#":
        raise InputError(f"{quoted(game_id)} is a random seed and holds no puzzle: copy the game ID, which has a colon")
    width, height, game = int(match[2]), int(match[3] or match[2]), (game or match[1] or "").lower()
    check_size(width, height)
    errors = []
    for each in sorted(GENRES.values(), key=lambda each: each.name != genre):
        if (codec := codec_of(each)) and (tatham := codec.tatham) and game in ("", tatham[0]):
            try:
                return Puzzle(each.name, rows_of(tatham[1].read(board_of(width, height), match[5])[0], width))
            except InputError as error:
                errors.append(f"as {tatham[0].title()}, {error.command_cause}")
    raise InputError("; ".join(errors) or f"the game {quoted(game)} is not supported")


def read_save_file(cursor: Cursor) -> Puzzle:
    """Return the puzzle of a save file, without the player's moves."""
    items: dict[str, str] = {}
    cursor.take()
    while (item := _SAVED_ITEM.fullmatch(cursor.peek())) and not item[0].startswith(SAVE_FILE_START):
        items[item[1]] = item[3]
        cursor.take()
    if not (size := re.match("[0-9]+(x[0-9]+)?", items.get("CPARAMS", ""))) or not items.keys() >= {"GAME", "DESC"}:
        raise InputError("the save file is cut off or damaged: it needs GAME, CPARAMS and DESC")
    return parse(f"{size[0]}:{items['DESC']}", game=items["GAME"])


def write(puzzle: Puzzle) -> str:
    if not (tatham := required_codec(genre_of(puzzle), "a Tatham ID").tatham):
        raise InputError(f"a Tatham ID cannot hold {puzzle.traits.a_title}: the collection has no such game")
    return f"{puzzle.width}x{puzzle.height}:{tatham[1].write(puzzle)}"
