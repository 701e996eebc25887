"""What the lines above a grid say of its genre."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.traits import find_genre
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.genres.catalogue import GENRES

_HEADINGS = [
    re.compile(rf"([#\s]*)({name})(?:[:,;\s]+(.*))?", re.IGNORECASE) for name in ("[a-z]+ [a-z]+", r"[a-z][\w-]*")
]
_BY_KEYWORD = re.compile(r"[#\s]*genre\s*:[,;\s]*([^\s,;]+)(?:[,;\s]+(.*))?", re.IGNORECASE)
_NO_NAME = re.compile(r"rooms?:?|(?:and|&) +(\w+).*", re.IGNORECASE)
_OTHER_GENRE = re.compile(
    r"\W*(sudoku|kakuro|nurikabe|slitherlink|masyu|akari|light ?up|hashi(wokakero)?|shikaku|fillomino|yajilin|"
    r"nonogram|norinori|lits|tapa|kurotto|minesweeper)(?![a-z])[\W\d]*",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    genre: str
    id: str | None
    is_sure: bool
    """If not, it is more likely a title that only begins with a genre's name."""
    text: str


def heading_of(text: str) -> Heading | None:
    """`genre: NAME` is a heading whatever the name, so that a genre which is not loaded is never taken for another."""
    keyword = _BY_KEYWORD.fullmatch(line := text.strip(" \t,;|"))
    line = " ".join(filter(None, keyword.groups())) if keyword else line
    for match in filter(None, (each.fullmatch(line) for each in _HEADINGS)):
        if genre := find_genre(match[2]):
            other, codec = _NO_NAME.fullmatch(match[3] or ""), codec_of(GENRES[genre])
            is_sentence = match[3] and (match[1] or (codec and codec.is_a_word)) and not match[2].islower()
            is_sure = keyword or not (is_sentence or (other and find_genre(other[1] or genre)))
            return Heading(genre, match[3] or None, bool(is_sure), text)
    return Heading(keyword[1], keyword[2] or None, True, text) if keyword else None


def check_title(text: str, line: int, genre: str, is_guessed: bool, is_comment: bool) -> None:
    """Refuses a title that speaks of another genre than the one that its grid would be judged as."""
    if other := (_OTHER_GENRE.match if is_guessed else _OTHER_GENRE.fullmatch)(text):
        raise InputError(f"the title names the genre {quoted(other[1])}, which is not supported", line)
    words = re.findall(r"[a-z]{5,}", text.lower()) if is_guessed and not is_comment else ()
    names = {
        name.partition("-")[0]: each.name
        for each in GENRES.values()
        if (codec := codec_of(each)) and not codec.is_a_word
        for name in (each.name, *each.aliases)
    }
    named = [names[name] for word in words for name in get_close_matches(word, names, 1, 0.8)]
    named += [heading.genre] if is_guessed and not is_comment and (heading := heading_of(text)) else []
    if named and genre not in named:
        raise InputError(
            f"the title suggests {GENRES[named[0]].a_title} or a variant of it: "
            f"if it is a plain one, begin the line with {named[0]}, or give --genre",
            line,
        )
