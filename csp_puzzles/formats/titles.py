"""Tells the rows of a typed file from its headings, titles and comments.

A mistyped row that passed for a title would silently give another board, so doubt counts for a row,
which is then reported.
"""

import re
from itertools import pairwise

from csp_puzzles.core.puzzle import find_genre
from csp_puzzles.formats.rows import COMMENT, EMPTY, SHADED, Row, is_cell

_HEADING = re.compile(r"([#\s]*)([a-zA-Z]+)(?:[:,;\s]+(.*))?")
_NO_NAME = re.compile(r"rooms?:?$|(and|&) +(kuromasu|usowan)", re.IGNORECASE)
_UNSPACED = re.compile(r"(?!\d+[./-]\d+[./-]\d+$|[-_.#]+$(?<!\.))(?=.*[._-].*[._-])[0-9.?#xX_-]+")
_SHEET_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?|NaN|n/a")
_DOTS = re.compile(r"(?<![^\W\d])[._](?!\w\w)")


def heading(row: Row) -> tuple[str, str | None] | None:
    """The genre and the name after it, if this line is a heading."""
    match = _HEADING.fullmatch(row.text.strip(' \t,;"')) if row.strays else None
    if not match or not (genre := find_genre(match[2])) or _NO_NAME.match(match[3] or ""):
        return None
    is_sentence = match[1] and match[3] and not match[2].islower()  # a comment that begins with a genre's name
    return None if is_sentence else (genre, match[3] or None)


def is_row(row: Row) -> bool:
    """Whether it is a row wherever it stands, with a typing mistake in it or not."""
    if row.words:
        repeats = any(one == other and one in row.words for one, other in pairwise(row.filled))
        return repeats and all(map(str.isalnum, row.filled))
    if len(row.filled) == 1 and _UNSPACED.fullmatch(row.filled[0]):
        return True
    return 2 * len(row.strays) <= len(row.filled)


def belongs_beside(row: Row, other: Row) -> bool:
    """Whether this line, right above or below that row, is another row of its grid."""
    width, cells = len(other.cells), [cell for cell in row.filled if is_cell(cell)]
    if len(other.strays) > len(other.filled) / 2 and row.separator == other.separator:  # a room grid
        return labels_rooms(row, len(other.filled), None, expected=True) or (not row.words and _all_labels(row))
    if not row.words:
        dotted = len(_DOTS.findall(row.text)) > 1 and not _is_ornament(row)
        return dotted or (bool(cells) and len(row.cells) > 1) or (len(row.cells) == width and not _is_ornament(row))
    if row.separator != other.separator:
        return False
    if len(row.cells) == width and len(row.strays) == 1:
        if not cells:  # alone in a sheet's row: a title stands at the left or has several words
            return bool(_SHEET_ERROR.fullmatch(row.strays[0])) or (not row.cells[0] and " " not in row.strays[0])
        return not EMPTY.isdisjoint(row.cells) or len(cells) > 2
    if COMMENT.match(row.text) or next(cell for cell in row.filled if cell not in SHADED) in row.words:
        return False
    has_empty_cells = any(cell in ("", ".", "_") for cell in row.cells[:width])
    return (has_empty_cells and bool(cells)) or (len(row.cells) >= width - 1 and len(cells) > len(row.strays))


def interrupts(row: Row, above: Row, below: Row) -> bool:
    """Whether this is one word in the middle of a sheet's grid, which is more likely a slip than a title."""
    same_width = len(above.cells) == len(row.cells) == len(below.cells) > 1
    inside = same_width and bool(above.filled) and bool(below.filled) and not EMPTY.isdisjoint(below.cells)
    return inside and len(" ".join(row.filled).split()) == 1


def labels_rooms(row: Row, width: int, beside: Row | None, expected: bool) -> bool:
    """Whether this line, some way below a grid of that width, is a row of its room grid."""
    if len(row.filled) != width or COMMENT.match(row.text):
        return False
    alike = beside is not None and len(beside.filled) == width and any(map(str.__eq__, beside.filled, row.filled))
    if width > 1 and (expected or alike):
        return not row.words or row.separator is not None or _all_labels(row)
    return not row.words and _all_labels(row) and not _is_ornament(row)


def _all_labels(row: Row) -> bool:
    return all(cell[0].isalnum() and " " not in cell and cell[-1] not in ":." for cell in row.filled)


def _is_ornament(row: Row) -> bool:
    """A line of dashes or stars, or a date alone."""
    alone = len(row.filled) == 1 and len(row.filled[0]) > 3
    return alone or not any(char.isalnum() or char == "." for char in row.text)
