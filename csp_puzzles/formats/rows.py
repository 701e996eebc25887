"""One line of a typed grid: its cells, and whether it is a row at all or a title."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

from csp_puzzles.puzzle import find_genre

EMPTY = frozenset(["", ".", "-", "_", "·", "–", "—"])
SHADED = frozenset("#xX")
LIAR_MARK = "!"
NUMBER = re.compile(r"([0-9]{1,9})(\.0+|[!*])?")  # a spreadsheet may write 4 as 4.0

_LONGEST_LINE = 20_000
_WORD = re.compile(r"(?![xX]+\b)[^\W\d_]{2}")
_UNSPACED = re.compile(r"(?!\d+[./-]\d+[./-]\d+$|[-_.#]+$(?<!\.))(?=.*[._-].*[._-])[0-9.?#xX_-]+")
_COMMENT = re.compile(r"\s*# +[^\W\d_]{2}")
_HEADING = re.compile(r"[#\s]*([a-zA-Z]+)(?:[:,;\s]+(.*))?")


def is_cell(token: str) -> bool:
    return token in EMPTY or token in SHADED or token == "?" or NUMBER.fullmatch(token) is not None


@dataclass
class Row:
    line: int
    cells: list[str]
    text: str = ""

    @classmethod
    def of(cls, line: int, text: str) -> Self:
        text = text[:_LONGEST_LINE]  # far wider than any board, so it is still refused
        cells = _split(text)
        plain = [unicodedata.normalize("NFKC", cell) for cell in cells] if not text.isascii() else cells
        return cls(line, [new if is_cell(new) else old for old, new in zip(cells, plain)], text)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def strays(self) -> list[str]:
        return [cell for cell in self.filled if not is_cell(cell)]

    @cached_property
    def _words(self) -> list[str]:
        return [cell for cell in self.strays if _WORD.search(cell)]

    @property
    def heading(self) -> tuple[str, str | None] | None:
        """The genre and the name after it, if this line is a heading."""
        match = _HEADING.fullmatch(self.text.strip(' \t,;"')) if self.strays else None
        if match and (genre := find_genre(match[1])):
            return genre, match[2] or None
        return None

    @property
    def is_row(self) -> bool:
        """Whether it is a row wherever it stands, with a typing mistake in it or not."""
        if self._words:
            return len(self.filled) > 1 and all(map(str.isalnum, self.filled)) and self._repeats_a_word
        if len(self.filled) == 1 and _UNSPACED.fullmatch(self.filled[0]):
            return True
        return 2 * len(self.strays) <= len(self.filled)

    @property
    def _repeats_a_word(self) -> bool:
        return any(one == other and one in self._words for one, other in pairwise(self.filled))

    def belongs_beside(self, other: "Row") -> bool:
        """Whether this line, right above or below that row, is another row of its grid and no title."""
        width, cells = len(other.cells), [cell for cell in self.filled if is_cell(cell)]
        if not self._words:
            return abs(len(self.cells) - width) <= (len(self.cells) > 1) and not self._is_ornament
        if _separator(self.text) != _separator(other.text):
            return False
        if len(other.strays) > len(other.filled) / 2:  # a room grid
            return len(self.filled) == len(other.filled) and self._all_labels
        if len(self.cells) == width and len(self.strays) == 1:
            if not cells:  # alone in a sheet's row: a title stands at the left or has several words
                return not self.cells[0] and " " not in self.strays[0]
            return not EMPTY.isdisjoint(self.cells) or len(cells) > 2
        starts_with_word = next(cell for cell in self.filled if cell not in SHADED) in self._words
        return not starts_with_word and abs(len(self.cells) - width) <= 1 and len(cells) > len(self.strays)

    def parts(self, above: "Row", below: "Row") -> bool:
        """Whether this is one word in the middle of a sheet's grid, which is more likely a slip than a title."""
        same_width = len(above.cells) == len(self.cells) == len(below.cells) > 1
        inside = same_width and bool(above.filled) and not EMPTY.isdisjoint(below.cells) and bool(below.filled)
        return inside and len(" ".join(self.filled).split()) == 1

    def labels_rooms(self, width: int, above: "Row | None", expected: bool) -> bool:
        """Whether this line, some way below a grid of that width, is a row of its room grid."""
        if len(self.filled) != width or not self._all_labels or self._is_ornament:
            return False
        continued = above is not None and any(one == other for one, other in zip(above.cells, self.cells))
        return (
            not self._words or (continued and len(above.filled if above else ()) == width) or (expected and width > 1)
        )

    @property
    def _all_labels(self) -> bool:
        return all(cell[0].isalnum() and " " not in cell and cell[-1] not in ":." for cell in self.filled)

    @property
    def _is_ornament(self) -> bool:
        """A line of dashes or stars, or a date alone."""
        only = self.filled[0] if len(self.filled) == 1 else ""
        return len(only) > 3 or (
            not any(map(str.isalnum, "".join(self.filled))) and len(self.strays) == len(self.filled)
        )


def _separator(text: str) -> str | None:
    """None for spaces."""
    separator = max(",;\t", key=text.count)
    return separator if separator in text and not _COMMENT.match(text) else None


def _split(text: str) -> list[str]:
    if (separator := _separator(text)) is None:
        return [cell.strip('"') for cell in text.split()]
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    spaced = " ".join(cells).split()
    # Spaces part the cells here; the tab is only an indent, or the sheet held each row in one cell.
    if any(" " in cell for cell in cells) and (separator == "\t" or sum(map(bool, cells)) == 1):
        return spaced if not any(map(_WORD.search, spaced)) else cells
    return cells
