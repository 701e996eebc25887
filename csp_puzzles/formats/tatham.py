"""Game IDs of Range, the Kuromasu of Simon Tatham's collection."""

import re

from csp_puzzles.core.board import check_size
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle, rows_of
from csp_puzzles.formats.entry import check_cell_count, check_holds

_MOST_WIDTH_PLUS_HEIGHT = 128
_ALONE = re.compile(r"[\s\"']*([0-9]+x[0-9]+[:#][^\s\"',;]*|[0-9]+[:#][^\s\"',;]+)[\s\"',;]*", re.IGNORECASE)
_IN_A_LINE = re.compile(r"(?<!\w)[0-9]+x[0-9]+:[0-9a-z_]+(?![^\s\"',;])", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"[0-9]{1,2}(:[0-9]{2}){1,2}")


def find(line: str) -> list[str]:
    if not (alone := _ALONE.fullmatch(line)):
        return _IN_A_LINE.findall(line)
    return [] if _TIME_OF_DAY.fullmatch(alone[1]) and not alone[1].startswith("1:") else [alone[1]]


def parse(game_id: str) -> Puzzle:
    if not (match := re.fullmatch(r"([0-9]{1,20})(?:x([0-9]{1,20}))?([:#])(.*)", game_id.lower())):
        raise InputError(f"{quoted(game_id)} is not a game ID such as 5x4:4d6_5f3_4d7")
    if match[3] == "#":
        raise InputError(f"{quoted(game_id)} is a random seed and holds no puzzle: copy the game ID, which has a colon")
    width, height = int(match[1]), int(match[2] or match[1])
    check_size(width, height)
    cells: list[int | None] = []
    for token in re.finditer(r"([0-9]{1,9})|([a-z])|_|(.)", match[4]):
        if token[3]:
            raise InputError(f"the game ID has {quoted(token[3])}, which stands for no cell")
        if token[1]:
            cells.append(int(token[1]))
        elif token[2]:
            cells += [None] * (ord(token[2]) - ord("a") + 1)
        if len(cells) > width * height:
            break
    check_cell_count(len(cells), width, height, "the game ID")
    return Puzzle("kuromasu", rows_of(cells, width))


def write(puzzle: Puzzle) -> str:
    if puzzle.genre != "kuromasu":
        raise InputError("a Tatham ID cannot hold a Usowan: it is for Kuromasu only")
    if puzzle.width + puzzle.height > _MOST_WIDTH_PLUS_HEIGHT:
        raise InputError(
            f"a Tatham ID cannot hold a board whose width and height add up to more than {_MOST_WIDTH_PLUS_HEIGHT}"
        )
    check_holds(puzzle, "a Tatham ID", range(1, puzzle.width + puzzle.height), hidden=False)
    parts, at = list[str](), 0
    for cell, number in puzzle.numbers.items():
        parts += [_run(cell - at) or ("_" if parts else ""), str(number)]
        at = cell + 1
    return f"{puzzle.width}x{puzzle.height}:{''.join(parts)}{_run(puzzle.board.size - at)}"


def _run(length: int) -> str:
    whole, rest = divmod(length, 26)
    return "z" * whole + (chr(ord("a") + rest - 1) if rest else "")
