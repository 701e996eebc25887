"""One line of a typed file: its cells, and what it is by its own look."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from csp_puzzles.core.kinds import find_genre

EMPTY = frozenset(["", ".", "-", "_", "·", "・", "–", "—"])
SHADED = frozenset("#xX")
DOT, LIAR_MARK = "+", "!"
MARKS = SHADED | {DOT}
NUMBER = re.compile(r"([0-9]{1,9})(\.0+|[!*])?")  # a spreadsheet may write 4 as 4.0

_LONGEST_LINE = 20_000  # far wider than any board, so a longer line is still refused
_WORD = re.compile(r"(?![xX]+\b)[^\W\d_]{2}")
_COMMENT = re.compile(r'[\s"]*(//|#+\s+[^\W\d_]{2})')
_NOTE_AFTER_ROW = re.compile(r" (#+ ?[^\W\d_]{2}|//|\().*")
_RULE = re.compile(r"(?=.*[-=_*~`─━═]{3})[-=_*~`+|:\s,;─-╬]+|\s*```\w*\s*")
_HEADING = re.compile(r"([#\s]*)([a-zA-Z]+)(?:[:,;\s]+(.*))?")
_NO_NAME = re.compile(r"rooms?:?|(?:and|&) +(\w+).*", re.IGNORECASE)
_LABEL_AND_NUMBER = re.compile(r"\s*([^\W\d_]{2,}[.:]?\s+)+[0-9]+\s*")
_ROOM_LABEL = re.compile(r"\D\d{0,3}")
_RUN_TOGETHER = re.compile(r"(?!\d+[./-]\d+[./-]\d+$)(?=.*[._-].*[._-])[0-9.?#xX_+-]+")

Role = Literal["blank", "heading", "comment", "rule", "title", "bare", "row"]
"""`bare` is separators alone. Whatever is in doubt is a `row`, so that it is reported and never dropped."""


def is_cell(token: str) -> bool:
    return token in EMPTY or token in MARKS or token == "?" or NUMBER.fullmatch(token) is not None


@dataclass
class Line:
    number: int
    cells: list[str]
    text: str = ""

    @classmethod
    def of(cls, number: int, text: str) -> Self:
        text = text[:_LONGEST_LINE]
        if note := _NOTE_AFTER_ROW.search(text):
            before = _split(text[: note.start()])
            if len(before) > 2 and all(is_cell(cell) or len(cell) == 1 for cell in before):
                text = text[: note.start()]
        cells = _split(text)
        plain = cells if text.isascii() else [unicodedata.normalize("NFKC", cell) for cell in cells]
        return cls(number, [new if is_cell(new) else old for old, new in zip(cells, plain)], text)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def strays(self) -> list[str]:
        return [cell for cell in self.filled if not is_cell(cell)]

    @property
    def is_labels(self) -> bool:
        """Whether it looks like a row of a room grid: short names, or one name twice in a row."""
        is_short = all(map(_ROOM_LABEL.fullmatch, self.filled)) and (len(self.filled) > 1 or len(self.filled[0]) == 1)
        return is_short or any(one == other and one in self.strays for one, other in pairwise(self.filled))

    @property
    def is_prose(self) -> bool:
        return any(map(_WORD.search, self.strays)) and not self.is_labels

    @property
    def is_lone_number(self) -> bool:
        return len(self.cells) == 1 and self.cells[0].removesuffix(".").isdecimal()

    @property
    def is_spaced(self) -> bool:
        return _separator(self.text) is None

    @cached_property
    def heading(self) -> tuple[str, str | None] | None:
        """The genre and the name after it."""
        text = self.text.strip(" \t,;|")
        match = _HEADING.fullmatch(" ".join(self.filled) if text.startswith('"') else text)
        if not match or not (genre := find_genre(match[2])):
            return None
        other = _NO_NAME.fullmatch(match[3] or "")
        is_sentence = match[1] and match[3] and not match[2].islower()  # a comment that begins with a genre's name
        return None if is_sentence or (other and find_genre(other[1] or genre)) else (genre, match[3] or None)

    @cached_property
    def role(self) -> Role:
        if not self.filled:
            return "bare" if self.cells else "blank"
        if not self.strays:
            return "row"
        if self.heading:
            return "heading"
        if _COMMENT.match(self.text) and (len(self.strays) > 1 or EMPTY.isdisjoint(self.filled)):
            return "comment"
        if _RULE.fullmatch(self.text):
            return "rule"
        no_cell = self.strays == self.filled
        if self.is_spaced:
            wordy = no_cell and not self.is_labels and not any(map(_RUN_TOGETHER.fullmatch, self.filled))
            return "title" if wordy or _LABEL_AND_NUMBER.fullmatch(self.text) else "row"
        is_sentence = no_cell and self.is_prose and all(self.cells) and ", " in self.text
        is_phrase = len(self.filled) == 1 and (" " in self.filled[0] or self.filled[0].startswith("sep="))
        return "title" if is_sentence or is_phrase else "row"


def _separator(text: str) -> str | None:
    """None for spaces."""
    separator = max(",;\t|", key=text.count)
    return separator if separator in text and not _COMMENT.match(text) else None


def _split(text: str) -> list[str]:
    if (separator := _separator(text)) is None:
        return [cell.strip('"') for cell in text.split()]
    if framed := re.fullmatch(r"\s*\|(.*)\|\s*", text):
        text = framed[1]
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    spaced = " ".join(cells).split()
    # Spaces part the cells here; the tab is only an indent, or the sheet held each row in one cell.
    if any(" " in cell for cell in cells) and (separator == "\t" or sum(map(bool, cells)) == 1):
        return spaced if not any(map(_WORD.search, spaced)) else cells
    return cells
