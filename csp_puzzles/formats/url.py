"""The links of puzz.link and its relatives."""

import re
from contextlib import suppress
from itertools import takewhile
from urllib.parse import unquote

from csp_puzzles.core.board import board_of, check_size, rows_of
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.registry import find_genre
from csp_puzzles.formats import pzprv3
from csp_puzzles.formats.codecs.catalogue import genre_on_pzpr, required_codec
from csp_puzzles.genres.catalogue import genre_of

_BOARD_LINK = re.compile(r"\?(type=\w+&)?(pzprv3|\w+(/|%2f)([^/]*/){0,3}[0-9]+(/|%2f))", re.IGNORECASE)
_ANY_LINK = re.compile(r"^(https?://)?(puzz\.link|pzv\.jp|pzprxs)|(^|/)p(\.html)?\?.|^\?[a-z]", re.IGNORECASE)
_QUERY_ALONE = re.compile(r"([a-zA-Z]+)\w*/([^/]*/){0,3}[0-9]+/")


def is_link(word: str, alone: bool) -> bool:
    query = _QUERY_ALONE.match(word)
    return bool(_BOARD_LINK.search(word) or (query and find_genre(query[1])) or (alone and _ANY_LINK.search(word)))


def parse(link: str) -> Puzzle:
    query = re.sub(r"^type=\w+&", "", link.partition("?")[2] if "?" in link else link)
    if query.startswith("pzprv3"):
        return pzprv3.parse(unquote(query.rstrip(")'*,;").replace("/", "\n")))
    if "?" not in link and _ANY_LINK.search(link):
        raise InputError("the link is cut off: no puzzle follows a ?")
    query = re.split("[&#]", query)[0]
    if "%" in query:  # it may be one of the body's own characters
        with suppress(InputError):
            return _parse_query(query)
    return _parse_query(unquote(query))


def _parse_query(query: str) -> Puzzle:
    name, *parts = query.lower().split("/")
    genre, codec = genre_on_pzpr(re.sub("_(edit|play)$", "", name))
    flags = list(takewhile(lambda part: not re.fullmatch("[0-9]+", part), parts))
    for flag in flags:
        # One segment may hold several flags, a letter each.
        if flag.startswith("v:") or (codec.pzpr_variant_flag and codec.pzpr_variant_flag in flag):
            raise InputError(f"the link declares variant rules ({quoted(flag)}), which are not supported")
    sizes, bodies = parts[len(flags) : len(flags) + 2], parts[len(flags) + 2 :]
    if len(sizes) < 2 or not all(re.fullmatch("[0-9]{1,20}", size) for size in sizes):
        raise InputError("the link is cut off or damaged: it gives no width and height")
    width, height = map(int, sizes)
    check_size(width, height)
    if "".join(bodies[1:]) not in ("", "."):
        raise InputError(f"the link is too long: {quoted('/'.join(bodies[1:]))} follows the board")
    if not (body := "".join(bodies[:1])):
        return blank(genre.name, width, height, [0] * width * height if genre.has_rooms else None)
    clues, rooms, loose = codec.link.read(board_of(width, height), body)
    return Puzzle(genre.name, rows_of(clues, width), rooms, loose_borders=loose)


def write(puzzle: Puzzle) -> str:
    codec = required_codec(genre_of(puzzle), "a link")
    body = codec.link.write(puzzle)
    slash = "" if body[-1].isalnum() else "/"  # chat programs drop a closing full stop
    return f"https://puzz.link/p?{codec.pzpr_name}/{puzzle.width}/{puzzle.height}/{body}{slash}"
