"""One line of a typed file: its cells, and what it is by its own look."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from csp_puzzles.core.clues import ARROWS, HIDDEN, Clue
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.formats.typed.titles import Heading, heading_of

EMPTY = frozenset(["", ".", "-", "_", "·", "・", "–", "—"])
SHADED = frozenset("#xX")
DOT, LIAR_MARK = "+", "!"
MARKS = SHADED | {DOT}

_LONGEST_LINE = 20_000  # far wider than any board, so a longer line is still refused
_NUMBER = re.compile(r"([0-9]{1,9})(\.0+|[!*])?")  # a spreadsheet may write 4 as 4.0
_WITH_ARROW = re.compile(rf"([0-9]{{1,9}}|\?)([{ARROWS}<>^vwens])", re.IGNORECASE)
_TYPED_ARROWS = str.maketrans("<>^vwens", ARROWS * 2)
# Two letters, an ideograph, a size or a date.
_WORD = re.compile(r"(?![xX]+\b)[^\W\d_]{2}|[一-鿿]|\b(\d+[x×]\d+|\d{4}([-./]\d\d?){2}|(\d\d?[-./]){2}\d{4})\b")
_COMMENT = re.compile(rf'[\s"]*(//|#\s*$|#+\s+(\w )?({_WORD.pattern}))')
_NOTE_AFTER_ROW = re.compile(r" (#+ [^\W\d_]{2}|(?<![,;|] )#+[^\W\d_]{2}|//|\().*")
_RULE = re.compile(r"(?=.*[-=_*~`#—─━═]{3})([\s,;]*[-=_*~`#—+|:─-╬]+[\s,;]*|[-:|\s]+)|\s*```\w*\s*")
_DRAWN = re.compile(r"\+--|--\+|[│-╬]")
_LONE_NUMBER = re.compile(r"[#(A-Z]?[0-9]+[.):]?")
_WORDS_AND_NUMBER = re.compile(r"\s*([^\W\d_]{2,}[.:]?\s+)+[0-9]+\s*")

Role = Literal["heading", "comment", "rule", "number", "title", "row"]


def clue_of(token: str) -> Clue | None:
    if number := _NUMBER.fullmatch(token):
        return int(number[1])
    if pointing := _WITH_ARROW.fullmatch(token):
        return f"{pointing[1].lstrip('0') or 0}{pointing[2].lower().translate(_TYPED_ARROWS)}"
    return HIDDEN if token == HIDDEN else None


def is_cell(token: str) -> bool:
    return token in EMPTY or token in MARKS or clue_of(token) is not None


@dataclass
class Line:
    number: int
    cells: list[str]
    text: str = ""
    heading: Heading | None = None

    @classmethod
    def of(cls, number: int, whole: str) -> Self:
        text = whole[:_LONGEST_LINE]
        if note := _NOTE_AFTER_ROW.search(text):
            before = _split(text[: note.start()])
            if len(before) > 2 and all(is_cell(cell) or len(cell) == 1 for cell in before):
                text = text[: note.start()]
        cells = _split(text)
        if not text.isascii():
            cells = [plain if is_cell(plain := unicodedata.normalize("NFKC", cell)) else cell for cell in cells]
        return cls(number, cells, text, heading_of(" ".join(cells) if text.lstrip().startswith('"') else whole))

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def strays(self) -> list[str]:
        return [cell for cell in self.filled if not is_cell(cell)]

    @cached_property
    def is_prose(self) -> bool:
        """Whether it has a word. One that stands twice in a row is rather the name of a room."""
        is_repeated = any(one == other and not is_cell(one) for one, other in pairwise(self.filled))
        return any(map(_WORD.search, self.strays)) and not is_repeated

    @cached_property
    def role(self) -> Role:
        """Whatever is in doubt is a row, so that it is reported and never dropped. `runs` has the last word."""
        if self.heading and self.heading.is_sure:
            return "heading"
        if _COMMENT.match(self.text) and (len(self.strays) > 1 or EMPTY.isdisjoint(self.filled)):
            return "comment"
        if len(self.cells) == 1 and _LONE_NUMBER.fullmatch(self.cells[0]):
            return "number"
        if self.strays and _RULE.fullmatch(self.text):
            return "rule"
        return "title" if self.is_prose and self._has_a_titles_form() else "row"

    @property
    def is_aside(self) -> bool:
        return self.role in ("comment", "rule")

    def _has_a_titles_form(self) -> bool:
        has_no_cell = self.strays == self.filled
        if _separator(self.text) is None:
            return has_no_cell or _WORDS_AND_NUMBER.fullmatch(self.text) is not None
        is_phrase = len(self.filled) == 1 and (" " in self.filled[0] or self.filled[0].startswith("sep="))
        return is_phrase or (has_no_cell and all(self.cells) and ", " in self.text)


def refusal(line: Line, otherwise: str | None = None) -> InputError:
    if _DRAWN.search(line.text):
        cause = "a board drawn with lines is not read: write its cells alone, and any rooms as a grid of labels below"
    elif otherwise:
        cause = otherwise
    elif len(line.cells) > 1 and any(cell[0] == "#" and cell[1:].isdecimal() for cell in line.strays):
        cause = "a shaded number is written plainly, with its # in a grid of marks below"
    else:
        cause = (
            f"{quoted(line.strays[0])} is not a cell: write a number, ?, # for shaded or . for empty, "
            "with spaces, tabs, commas or semicolons between "
            "(if this line is no part of the grid, start it with //)"
        )
    return InputError(cause, line.number)


def _separator(text: str) -> str | None:
    """None for spaces."""
    separator = max(",;\t|", key=text.count)
    return separator if separator in text and not _COMMENT.match(text) else None


def _split(text: str) -> list[str]:
    if not text.isascii() and not re.search("[ぁ-ヺ一-鿿]", text):
        text = re.sub("[、，]", ",", text)
    if (separator := _separator(text)) is None:
        return [cell.strip('"') for cell in text.split()]
    if framed := re.fullmatch(r"\|(.*)\|\s*", text):  # with no spaces, those bars may as well part empty cells
        text = framed[1] if " " in framed[1] else text
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    # Spaces part the cells here; the tab is only an indent, or the sheet held each row in one cell.
    if any(" " in cell for cell in cells) and (separator == "\t" or sum(map(bool, cells)) == 1):
        return cells if _WORD.search(text) else " ".join(cells).split()
    return cells
