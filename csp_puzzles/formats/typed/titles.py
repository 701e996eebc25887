"""The genre and the size of a grid, as the titles above it give them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.registry import find_genre
from csp_puzzles.genres.catalogue import genre_named
from csp_puzzles.genres.genre import Genre

Size = tuple[int, int]
"""A width and a height."""

SIZE = re.compile(r"(?<![\w.])([0-9]{1,4}) ?[x×] ?([0-9]{1,4})(?![^\W_])", re.IGNORECASE)
_CODE_NOTE = "# code "
"""The start of the note below a generated puzzle. The note holds the user's code, which may be any text."""

_KEYWORD = re.compile(r"(?:^[\W_]*|[-–—:,;|(/]\s*)genre\s*[:=][,;\s]*(∀?[\w-]+)", re.IGNORECASE)
_PART_START = re.compile(
    r"(?:^|\s[-–—/]\s|[:,;|(\[\t]|[0-9][.)]\s)(?:[0-9][x×]|(?!∀)[\W\d_])*"
)  # one name begins with ∀
_WORD = re.compile(r"[\w'’-]+|[)）]")  # and one ends with a bracket
_CREDIT = re.compile(r"[\s#/*\"]*(title|author)\s*[:=](.*)", re.IGNORECASE)
_MAX_WORDS_IN_A_NAME = 6
_LATER_GRID = re.compile(r"[\W\d]*(rooms?|answer|solution)\W*", re.IGNORECASE)


class Heading(NamedTuple):
    """A title that names a genre. An explicit one says `genre:`, and may name a genre that is not loaded."""

    genre: str
    id: str | None
    is_explicit: bool

    @property
    def begins_a_puzzle(self) -> bool:
        """Whether it starts a puzzle. A heading such as "Usowan rooms" does not: it stands over a later grid."""
        return self.is_explicit or not _LATER_GRID.fullmatch(self.id or "")


def credit_in(text: str) -> tuple[str, str] | None:
    """Return the key and the value of a line `Title: …` or `Author: …`. A sheet's separators are left out."""
    match = _CREDIT.match(text)
    return (match[1].lower(), " ".join(match[2].split()).strip(' ,;|"')) if match else None


def heading_of(text: str) -> Heading | None:
    """Return the heading, if the line says `genre: NAME` or has a part that begins with a genre's name."""
    credit = credit_in(text)
    if text.startswith(_CODE_NOTE) or (credit and credit[0] == "author"):
        return None
    if keyword := _KEYWORD.search(text):
        return _heading_at(text[keyword.start(1) :], is_explicit=True) or Heading(keyword[1], None, is_explicit=True)
    is_comment = text.lstrip().startswith(("#", "//"))
    for part in _PART_START.finditer(text):
        rest = text[part.end() :]
        if heading := _heading_at(rest, is_explicit=False):
            # A comment that goes on as a sentence is a remark, unless it is in lower case as our headings are.
            is_remark = is_comment and rest[0].isupper() and (heading.id or "")[:1].islower()
            return None if is_remark else heading
    return None


def _heading_at(text: str, is_explicit: bool) -> Heading | None:
    ends = [word.end() for word, _ in zip(_WORD.finditer(text), range(_MAX_WORDS_IN_A_NAME))]
    for end in reversed(ends):
        if genre := find_genre(text[:end]):
            name = text[end:].lstrip(" \t:,;|-–—*").rstrip(" \t,;|*")
            is_only_a_size = SIZE.fullmatch(name.strip("()[]. "))
            return Heading(genre, name if name and not is_only_a_size else None, is_explicit)
    return None


def genre_in(headings: list[Heading], given: str | None) -> Genre:
    """Return the genre that `genre:` names, or else another heading, or else the user. It is never guessed."""
    explicit = [heading.genre for heading in headings if heading.is_explicit]
    names = explicit or [heading.genre for heading in headings]
    if headings and not explicit:
        names += filter(None, map(find_genre, re.findall(r"(?:\band|\bor|&|,) +([\w-]+)", headings[-1].id or "")))
    different = dict.fromkeys(names)
    if len(different) > 1:
        raise InputError(f"the titles name {joined(different)}: say which this grid is, in one line `genre: NAME`")
    if not (names or given):
        raise InputError("this grid names no genre: put a line `genre: NAME` above it, or give --genre")
    return genre_named(names[0] if names else given)


def sizes_in(titles: Iterable[str]) -> set[Size]:
    """Return each size that the titles give, both ways round."""
    found = [(int(one), int(other)) for title in titles for one, other in SIZE.findall(title)]
    return {*found, *[(other, one) for one, other in found]}
