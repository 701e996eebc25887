"""One line of a typed grid, split into its cells."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Self

EMPTY = frozenset(["", ".", "-", "_", "·", "–", "—"])
SHADED = frozenset("#xX")
LIAR_MARK = "!"
NUMBER = re.compile(r"([0-9]{1,9})(\.0+|[!*])?")  # a spreadsheet may write 4 as 4.0
WORD = re.compile(r"(?![xX]+\b)[^\W\d_]{2}")
COMMENT = re.compile(r"\s*(#[ \u00a0]+[^\W\d_]{2}|//)")

_LONGEST_LINE = 20_000
_NOTE_AFTER_ROW = re.compile(r" (#+ ?[^\W\d_]{2}|//|\().*")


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
        if note := _NOTE_AFTER_ROW.search(text):
            before = _split(text[: note.start()])
            if len(before) > 2 and all(is_cell(cell) or len(cell) == 1 for cell in before):
                text = text[: note.start()]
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
    def words(self) -> list[str]:
        return [cell for cell in self.strays if WORD.search(cell)]

    @property
    def separator(self) -> str | None:
        return _separator(self.text)


def _separator(text: str) -> str | None:
    """None for spaces."""
    separator = max(",;\t", key=text.count)
    return separator if separator in text and not COMMENT.match(text) else None


def _split(text: str) -> list[str]:
    if (separator := _separator(text)) is None:
        return [cell.strip('"') for cell in text.split()]
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    spaced = " ".join(cells).split()
    # Spaces part the cells here; the tab is only an indent, or the sheet held each row in one cell.
    if any(" " in cell for cell in cells) and (separator == "\t" or sum(map(bool, cells)) == 1):
        return spaced if not any(map(WORD.search, spaced)) else cells
    return cells
