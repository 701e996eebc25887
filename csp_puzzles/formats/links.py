"""Detection of the puzzles that fit on a line: links and game IDs. A link is only parsed, never fetched."""

import re
from urllib.parse import unquote

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats import tatham, url

_LONGEST = 2_000_000
"""A number of characters that is enough for the largest board in the longest kind of link."""

# A whole pzprv3 file keeps its brackets and apostrophes in a link.
_WORDS = re.compile(r"[^\s\"'<>()\[\],;|`*“”‘’«»。]+?pzprv3[^\s\"<>\]|`“”«»]*|[^\s\"'<>()\[\],;|`*“”‘’«»。]+")
_PENPA = re.compile(r"penpa-edit|[#?]m=(edit|solve)&", re.IGNORECASE)
_WRAPPED = re.compile(r"[?&]\w+=(https?(?::|%3a).*)", re.IGNORECASE)


def find(line: str, only: str | None = None) -> list[str]:
    """Return the line's links, or else its game IDs. `only` names the one format to look for."""
    line = line[:_LONGEST]
    if "/" in line or "?" in line or "#m=" in line:
        words = [_unwrapped(word).rstrip("!?") for word in _WORDS.findall(line)]
        formats = [_format_of(word, alone=len(words) == 1) for word in words]
        if found := [word for word, format in zip(words, formats) if format and only in (None, format)]:
            return found
    return tatham.find(line) if only in (None, "tatham") else []


def _format_of(word: str, alone: bool) -> str | None:
    return "penpa" if _PENPA.search(word) else "url" if url.is_link(word, alone) else None


def parse(link: str, genre: str | None) -> Puzzle:
    """Return the puzzle of a link or a game ID. `genre` is for one that does not name its own."""
    if _PENPA.search(link):
        from csp_puzzles.formats.penpa import reader

        return reader.parse(link, genre)
    return url.parse(link) if url.is_link(link, alone=True) else tatham.parse(link, genre)


def _unwrapped(word: str) -> str:
    """Return the link inside a redirect, such as chat and mail programs put around it."""
    inner = _WRAPPED.search(word)
    return unquote(inner[1].partition("&")[0]) if inner else word
