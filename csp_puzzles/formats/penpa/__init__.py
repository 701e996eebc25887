"""Links of Penpa+. It draws anything, so whatever in the puzzle's layer we do not understand is refused by name."""

import re

from csp_puzzles.core.puzzle import Puzzle

_LINK = re.compile(r"penpa-edit|[#?]m=(edit|solve)&", re.IGNORECASE)


def is_link(word: str) -> bool:
    return _LINK.search(word) is not None


def parse(link: str, genre: str | None) -> Puzzle:
    from csp_puzzles.formats.penpa.reader import read_link

    return read_link(link, genre)


def write(puzzle: Puzzle) -> str:
    from csp_puzzles.formats.penpa.writer import link_of

    return link_of(puzzle)
