"""Finds the puzzles that fit on a line of other text: links and game IDs. A link is only parsed, never fetched."""

import re
from urllib.parse import unquote

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats import penpa, tatham, url

LONGEST = 2_000_000
"""Room for the largest board in the longest kind of link."""

# A whole pzprv3 file keeps its brackets and apostrophes in a link.
_WORDS = re.compile(r"[^\s\"'<>()\[\],;|`*“”‘’«»。]+?pzprv3[^\s\"<>\]|`“”«»]*|[^\s\"'<>()\[\],;|`*“”‘’«»。]+")
_WRAPPED = re.compile(r"[?&]\w+=(https?(?::|%3a).*)", re.IGNORECASE)


def find(line: str, only: str | None = None) -> list[str]:
    """A link that stands alone counts even if it is too broken to show a board."""
    line = line[:LONGEST]
    if "/" in line or "?" in line or "#m=" in line:
        words = [_unwrapped(word).rstrip("!?") for word in _WORDS.findall(line)]
        found = [
            word
            for word in words
            if (
                only in (None, "penpa")
                if penpa.is_link(word)
                else only in (None, "url") and url.is_link(word, len(words) == 1)
            )
        ]
        if found:
            return found
    return tatham.find(line) if only in (None, "tatham") else []


def parse(link: str, genre: str | None) -> Puzzle:
    """`genre` is for those that do not name their own."""
    if penpa.is_link(link):
        return penpa.parse(link, genre)
    return url.parse(link) if url.is_link(link, alone=True) else tatham.parse(link, genre)


def _unwrapped(word: str) -> str:
    """Chat and mail programs put a link inside a redirect of their own."""
    return unquote(inner[1].partition("&")[0]) if (inner := _WRAPPED.search(word)) else word
