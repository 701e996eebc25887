"""Links of puzz.link and its relatives. They are only ever parsed, never fetched."""

import re
from itertools import chain, takewhile
from urllib.parse import unquote

from csp_puzzles.core.board import Board, board_of, check_size
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import HIDDEN, Clue, Puzzle, genre_name, rows_of
from csp_puzzles.formats import pzprv3
from csp_puzzles.formats.entry import check_cell_count, check_holds

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_LONGEST_RUN = 20
_CELLS = {
    "kuromasu": re.compile(r"(?P<number>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})|(?P<run>[g-z])|\."),
    "usowan": re.compile(r"(?P<number>[0-9a-e])|(?P<run>[g-z])|\."),
}
_WORDS = re.compile(r"[^\s\"'<>()\[\],;|`*“”‘’«»。]+")
_WRAPPED = re.compile(r"[?&]\w+=(https?(?::|%3a).*)", re.IGNORECASE)
_BOARD_LINK = re.compile(
    r"\?(type=\w+&)?(pzprv3|\w+(/|%2f)([^/]*/){0,3}[0-9]+(/|%2f))|^(kurodoko|usoone)\w*/|penpa-edit",
    re.IGNORECASE,
)
_ANY_LINK = re.compile(r"^(https?://)?(puzz\.link|pzv\.jp|pzprxs)|(^|/)p(\.html)?\?.|^\?[a-z]", re.IGNORECASE)


def find(line: str) -> list[str]:
    """The links in a line. One that stands alone counts even if it is too broken to show a board."""
    words = [_unwrapped(word).rstrip("!?") for word in _WORDS.findall(line)]
    return [word for word in words if _BOARD_LINK.search(word) or (len(words) == 1 and _ANY_LINK.search(word))]


def _unwrapped(word: str) -> str:
    """Chat and mail programs put a link inside a redirect of their own."""
    return unquote(inner[1].partition("&")[0]) if (inner := _WRAPPED.search(word)) else word


def parse(link: str) -> Puzzle:
    if "penpa-edit" in link.lower():
        raise InputError("Penpa+ links are not read yet: export the puzzle as a puzz.link link")
    query = re.sub(r"^type=\w+&", "", link.partition("?")[2] if "?" in link else link)
    if query.startswith("pzprv3"):
        return pzprv3.parse(unquote(query))
    if "?" not in link and _ANY_LINK.search(link):
        raise InputError("the link is cut off: no puzzle follows a ?")
    name, *parts = unquote(re.split("[&#]", query)[0]).lower().split("/")
    genre = genre_name(re.sub("_(edit|play)$", "", name))
    flags = list(takewhile(lambda part: not re.fullmatch("[0-9]+", part), parts))
    if variants := [flag for flag in flags if flag.startswith("v:")]:
        raise InputError(f"the link declares variant rules ({quoted(variants[0])}), which are not supported")
    sizes, bodies = parts[len(flags) : len(flags) + 2], parts[len(flags) + 2 :]
    if len(sizes) < 2 or not all(re.fullmatch("[0-9]{1,20}", size) for size in sizes):
        raise InputError("the link is cut off or damaged: it gives no width and height")
    width, height = map(int, sizes)
    check_size(width, height)
    if "".join(bodies[1:]) not in ("", "."):
        raise InputError(f"the link is too long: {quoted('/'.join(bodies[1:]))} follows the board")
    board, body, rooms = board_of(width, height), "".join(bodies[:1]), None
    cells: list[Clue | None] = [None] * board.size
    if genre == "usowan":
        labels, start = _read_rooms(board, body) if body else ([0] * board.size, 0)
        rooms = rows_of(labels, width)
    if body:
        cells = _read_cells(genre, board, body[start:] if rooms else body)
    return Puzzle(genre, rows_of(cells, width), rooms)


def _edges(board: Board) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    across = [(cell, cell + 1) for cell in range(board.size) if (cell + 1) % board.width]
    return across, [(cell, cell + board.width) for cell in range(board.size - board.width)]


def _read_rooms(board: Board, body: str) -> tuple[list[int], int]:
    borders, at = set[tuple[int, int]](), 0
    for edges in _edges(board):
        length = -(-len(edges) // 5)
        digits, at = body[at : at + length], at + length
        if stray := re.search("[^0-9a-v]", digits):
            raise InputError(f"the link has {quoted(stray[0])} among its room borders")
        if len(digits) < length:
            raise InputError("the link is cut off in its room borders")
        bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
        borders.update(edge for edge, bit in zip(edges, bits) if bit == "1")
    labels = [0] * board.size
    for label, room in enumerate(board.regions(range(board.size), lambda a, b: (min(a, b), max(a, b)) not in borders)):
        for cell in room:
            labels[cell] = label
    for one, other in sorted(borders):
        if labels[one] == labels[other]:
            raise InputError(f"the border between {board.name(one)} and {board.name(other)} ends inside a room")
    return labels, at


def _read_cells(genre: str, board: Board, body: str) -> list[Clue | None]:
    cells: list[Clue | None] = []
    at = 0
    while at < len(body) and len(cells) < board.size:
        if not (token := _CELLS[genre].match(body, at)):
            raise InputError(f"the link is cut off or damaged at {quoted(body[at:], 4)}, cell {board.name(len(cells))}")
        at = token.end()
        if token["run"]:
            cells += [None] * (int(token["run"], 36) - 15)
        elif not token["number"]:
            cells.append(HIDDEN)
        elif genre == "usowan":
            empties, number = divmod(int(token["number"], 16), 5)
            cells += [number, *[None] * empties][: board.size - len(cells)]  # the last may overrun the board
        else:
            cells.append(int(token["number"].lstrip("+-"), 16))
    overlong = body[at:] not in ("", ".")  # a full stop may end the sentence
    check_cell_count(len(cells) + overlong, board.width, board.height, "the link")
    return cells


def write(puzzle: Puzzle) -> str:
    check_holds(puzzle, "a link", range(5 if puzzle.rooms else 4096))
    body = _write_borders(puzzle) + _write_cells(puzzle)
    slash = "/" if body.endswith(".") else ""  # chat programs drop a closing full stop
    return f"https://puzz.link/p?{pzprv3.GENRE_NAMES[puzzle.genre]}/{puzzle.width}/{puzzle.height}/{body}{slash}"


def _write_borders(puzzle: Puzzle) -> str:
    labels, digits = list(chain(*puzzle.rooms or ())), []
    for edges in _edges(puzzle.board) if labels else ():
        bits = "".join("01"[labels[one] != labels[other]] for one, other in edges)
        digits += [_DIGITS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)]
    return "".join(digits)


def _write_cells(puzzle: Puzzle) -> str:
    clues, parts, at = puzzle.clues, [], 0
    for cell, clue in clues.items():
        parts.append(_run(cell - at))
        at = cell + 1
        if not isinstance(clue, int):
            parts.append(".")
        elif puzzle.rooms:
            empties = 0 if at in clues else 1 if at + 1 in clues else 2
            parts.append(_DIGITS[clue + 5 * empties])
            at += empties
        else:
            parts.append(f"{clue:x}" if clue < 16 else f"-{clue:02x}" if clue < 256 else f"+{clue:03x}")
    return "".join(parts) + _run(max(0, puzzle.board.size - at))


def _run(length: int) -> str:
    whole, rest = divmod(length, _LONGEST_RUN)
    return "z" * whole + (_DIGITS[15 + rest] if rest else "")
