"""Refuses a grid whose title speaks of another genre than the one that it would be judged as."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.kinds import KINDS
from csp_puzzles.formats.typed.lines import Line
from csp_puzzles.formats.unnamed import guessed_genre

_OTHER_GENRE = re.compile(
    r"\W*(sudoku|kakuro|nurikabe|slitherlink|masyu|akari|light ?up|hashi(wokakero)?|shikaku|fillomino|yajilin|"
    r"nonogram|norinori|lits|tapa|kurotto|kuroshuto|kurochute|yajisan.?kazusan|ayeheya|minesweeper)(?![a-z])[\W\d]*",
    re.IGNORECASE,
)


def check_titles(lines: Iterable[Line], genre: str | None, has_rooms: bool) -> None:
    for line in lines:
        if other := (_OTHER_GENRE.fullmatch if genre else _OTHER_GENRE.match)(line.text):
            raise InputError(f"the title names the genre {quoted(other[1])}, which is not supported", line.number)
        words = () if genre or line.role == "comment" else re.findall(r"[a-z]{5,}", line.text.lower())
        named = [name for word in words for name in get_close_matches(word, KINDS, 1, 0.8)]
        if named and guessed_genre(has_rooms).name not in named:
            raise InputError(
                f"the title suggests a {named[0].title()} or a variant of it: "
                f"if it is a plain one, begin the line with {named[0]}, or give --genre",
                line.number,
            )
