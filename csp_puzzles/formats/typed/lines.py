"""The lines of a typed file: their cells, and which lines of a paragraph are rows.

A line is dropped only if it has a word in it, or is a lone number, a comment, or a ruled line that cannot be a row. A
doubtful line counts as a row, so that a row with a typing mistake is reported and never dropped.
"""

import csv
import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, Self

from csp_puzzles.core.clues import ARROWS, HIDDEN, Clue
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.formats.typed.titles import SIZE, Heading, credit_in, heading_of

EMPTY = frozenset(["", ".", "-", "_", "·", "・", "–", "—"])
SHADED = frozenset("#xX")
DOT, LIAR_MARK = "+", "!"
MARKS = SHADED | {DOT}

_LONGEST_LINE = 20_000  # far wider than any board, so a longer line is still refused
_NUMBER = re.compile(r"([0-9]{1,9})(\.0+|[!*])?")  # a spreadsheet may write 4 as 4.0
_ARROW_OF = dict(zip(f"{ARROWS}<>^vwenslrud", ARROWS * 4))
_POINTING = re.compile(r"([^0-9?]?)([0-9]{1,9}|\?)([^0-9?]?)")
# A word is two letters, an ideograph, a size or a date.
_WORD = re.compile(r"(?![xX]+\b)[^\W\d_]{2}|[一-鿿]|×|\b(\d+[xX]\d+|\d{4}([-./]\d\d?){2}|(\d\d?[-./]){2}\d{4})\b")
_COMMENT = re.compile(rf'[\s"]*(//|sep=|#\s*$|#+\s+(\w )?({_WORD.pattern}))')
_NOTE_AFTER_ROW = re.compile(r" (#+ [^\W\d_]{2}|(?<![,;|] )#+[^\W\d_]{2}|//|\().*")
_RULE = re.compile(r"(?=.*[-=_*~`#—─━═]{3})([\s,;]*[-=_*~`#—+|:─-╬]+[\s,;]*|[-:|\s]+)|\s*```\w*\s*")
_TABLE_HEAD_RULE = re.compile(r"\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*")
_DRAWN = re.compile(r"\+--|--\+|[│-╬]")
LONE_NUMBER = re.compile(r"[#(A-Z]?[0-9]+[.):]?")
_PUNCTUATION = frozenset("-–—x")

Role = Literal["row", "title", "comment", "size"]
"""The role of a line. A ruled line such as `-----` is a comment, and a size line is puzzlekit's height and width."""


@dataclass
class Line:
    number: int
    cells: list[str]
    text: str = ""
    heading: Heading | None = None
    role: Role = "row"

    @classmethod
    def of(cls, number: int, whole: str) -> Self:
        text = whole[:_LONGEST_LINE]
        if note := _NOTE_AFTER_ROW.search(text):
            before = _split(text[: note.start()])
            if len(before) > 2 and all(is_cell(cell) or len(cell) == 1 for cell in before):
                text = text[: note.start()]
        cells = _split(text)
        if not text.isascii():
            normalised = [unicodedata.normalize("NFKC", cell) for cell in cells]
            cells = [plain if is_cell(plain) else cell for plain, cell in zip(normalised, cells)]
        unquoted = ", ".join(filter(None, cells)) if text.lstrip().startswith('"') else text
        return cls(number, cells, whole, heading_of(unquoted) if _WORD.search(text) else None)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def strays(self) -> list[str]:
        """The cells that are neither a clue, a mark nor empty."""
        return [cell for cell in self.cells if not is_cell(cell)]


Rows = list[Line]


def clue_of(token: str) -> Clue | None:
    if number := _NUMBER.fullmatch(token):
        return int(number[1])
    if (pointing := _POINTING.fullmatch(token)) and (arrow := _ARROW_OF.get((pointing[1] + pointing[3]).lower())):
        return f"{pointing[2].lstrip('0') or 0}{arrow}"
    return HIDDEN if token == HIDDEN else None


def has_word(text: str) -> bool:
    return _WORD.search(text) is not None


def is_cell(token: str) -> bool:
    return token in EMPTY or token in MARKS or clue_of(token) is not None


def check_cells(rows: Rows) -> None:
    row = next((row for row in rows if row.strays), None)
    if row is None:
        return
    if _DRAWN.search(row.text):
        raise InputError("a board drawn with lines is not read: write its cells alone, rooms below", row.number)
    if any(cell[0] == "#" and cell[1:].isdecimal() for cell in row.strays):
        raise InputError("a shaded number is written plainly, with its # in a grid of marks below", row.number)
    raise InputError(
        f"{quoted(row.strays[0])} is not a cell: write a number, ?, # for shaded or . for empty, with spaces, "
        "tabs, commas or semicolons between (if this line is no part of the grid, start it with //)",
        row.number,
    )


def _split(text: str) -> list[str]:
    if not text.isascii() and not re.search("[ぁ-ヺ一-鿿]", text):
        text = re.sub("[、，]", ",", text)
    separator = max(",;\t|", key=text.count)
    if separator not in text or _COMMENT.match(text):
        return [cell.strip('"') for cell in text.split()]
    if framed := re.fullmatch(r"\|(.*)\|\s*", text):  # with no spaces, those bars may just as well separate empty cells
        text = framed[1] if " " in framed[1] else text
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    # Spaces separate the cells here; the tab is only an indent, or the sheet held each row in one cell.
    if any(" " in cell for cell in cells) and (separator == "\t" or sum(map(bool, cells)) == 1):
        return cells if _WORD.search(" ".join(cells)) else " ".join(cells).split()
    return cells


def with_roles(paragraph: list[Line]) -> list[Line]:
    """Return the lines of a paragraph, each with the role that its look and the rows beside it give it."""
    for head, rule in pairwise(paragraph[:4]):
        if "|" in head.text and _TABLE_HEAD_RULE.fullmatch(rule.text):  # in a Markdown table, outer bars are a frame
            framed = [(line.number, re.sub(r"^\s*\|(.*)\|\s*$", r"| \1 |", line.text)) for line in paragraph]
            paragraph = [Line.of(number, text) for number, text in framed if number != rule.number]
            break
    body = [line for line in paragraph if not (line.heading or credit_in(line.text))]
    texts = [line.text.lstrip() for line in body if not _RULE.fullmatch(line.text)]
    is_hashed = len(texts) > 1 and all(text.startswith("#") for text in texts)
    is_commented_out = is_hashed and re.search(r"[^\W_xX]", "".join(texts))
    packed = {line.number for pair in pairwise(body) if _may_be_packed_rows(*pair) for line in pair}
    if all(_RULE.fullmatch(line.text) for line in body if line.number in packed):
        packed = set()
    for line in paragraph:
        line.role = "comment" if is_commented_out else "row" if line.number in packed else role_alone(line)
    beside = last = next((line for line in reversed(body) if line.role == "row"), None)
    for line in reversed(body):
        if beside and (line.role == "row" or _may_be_a_row(line, beside)):
            line.role, beside = "row", line
    for above, line in pairwise(body):  # a title stands above its grid, never straight below one
        if last and line.number > last.number and line.role == "title" and above.role == "row" and above.filled:
            line.role = "row"
    return paragraph


def role_alone(line: Line) -> Role:
    """Return the role that a line has by its own look."""
    filled, strays = line.filled, line.strays
    if line.heading or credit_in(line.text) or (len(line.cells) == 1 and LONE_NUMBER.fullmatch(line.cells[0])):
        return "title"
    is_comment = _COMMENT.match(line.text) and (len(strays) > 1 or EMPTY.isdisjoint(filled))
    if is_comment or (strays and _RULE.fullmatch(line.text)):
        return "comment"
    names_rooms = any(one == other and not is_cell(one) for one, other in pairwise(filled))
    if names_rooms or not any(map(_WORD.search, strays)):
        return "row"
    valid = [cell for cell in filled if is_cell(cell) and cell not in _PUNCTUATION]
    is_like_a_row = "." in valid or (len(valid) > 2 and 2 * len(valid) > len(filled)) or (valid and "" in line.cells)
    return "row" if is_like_a_row else "title"


def _may_be_a_row(line: Line, row: Line) -> bool:
    """Return whether a line that looks like a title or a comment may be a mistyped row of the grid that `row` is in."""
    text, width = "".join(line.filled), len(row.cells)
    if len(line.cells) == 1 and all(map(is_cell, text)):  # its spaces may have been left out
        unpadded = max(3, len(row.filled) or width)
        is_long = text.rstrip(".").isdecimal() and (width == 1 or len(text) > unpadded)
        return is_long or len(text) in (width, unpadded)
    if line.role == "comment":
        return False
    if "" in line.cells:  # in a sheet, one word may be a mistyped cell
        return not any(" " in cell or SIZE.search(cell) for cell in line.cells)
    valid = [cell for cell in line.cells if is_cell(cell) and (cell not in _PUNCTUATION or cell in row.cells)]
    return (len(line.cells) == width and 3 * len(valid) >= width) or len(valid) > max(2, len(line.cells) / 2)


def _may_be_packed_rows(*pair: Line) -> bool:
    """Return whether two lines may be rows with no gaps between their cells, or the rows of a single column."""
    one, other = (line.cells[0] if len(line.cells) == 1 else "" for line in pair)
    both = one + other
    if not (one and other) or (one.isalpha() and has_word(one) and not other.isalpha()):  # a word above a grid
        return False
    are_labels = both.isalnum() and (both.islower() or both.isupper())
    return (len(one) == len(other) and (are_labels or all(map(is_cell, both)))) or both.replace(".", "").isdecimal()
