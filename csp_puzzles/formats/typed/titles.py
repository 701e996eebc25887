"""What the lines above a grid say of its genre."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.traits import TRAITS, find_genre

_HEADING = re.compile(r"([#\s]*)([a-zA-Z-]+)(?:[:,;\s]+(.*))?")
_NO_NAME = re.compile(r"rooms?:?|(?:and|&) +(\w+).*", re.IGNORECASE)
_OTHER_GENRE = re.compile(
    r"\W*(sudoku|kakuro|nurikabe|slitherlink|masyu|akari|light ?up|hashi(wokakero)?|shikaku|fillomino|yajilin|"
    r"nonogram|norinori|lits|tapa|kurotto|kuroshuto|kurochute|yajisan.?kazusan|ayeheya|minesweeper)(?![a-z])[\W\d]*",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    genre: str
    id: str | None
    is_sure: bool
    """If not, it is more likely a title that only begins with a genre's name."""
    text: str


def heading_of(text: str) -> Heading | None:
    match = _HEADING.fullmatch(text.strip(" \t,;|"))
    if not match or not (genre := find_genre(match[2])):
        return None
    other = _NO_NAME.fullmatch(match[3] or "")
    is_sentence = match[1] and match[3] and not match[2].islower()
    return Heading(genre, match[3] or None, not (is_sentence or (other and find_genre(other[1] or genre))), text)


def check_title(text: str, line: int, genre: str, is_guessed: bool, is_comment: bool) -> None:
    """Refuses a title that speaks of another genre than the one that its grid would be judged as."""
    if other := (_OTHER_GENRE.match if is_guessed else _OTHER_GENRE.fullmatch)(text):
        raise InputError(f"the title names the genre {quoted(other[1])}, which is not supported", line)
    words = re.findall(r"[a-z]{5,}", text.lower()) if is_guessed and not is_comment else ()
    named = [name for word in words for name in get_close_matches(word, TRAITS, 1, 0.8)]
    if named and genre not in named:
        raise InputError(
            f"the title suggests {TRAITS[named[0]].a_title} or a variant of it: "
            f"if it is a plain one, begin the line with {named[0]}, or give --genre",
            line,
        )
