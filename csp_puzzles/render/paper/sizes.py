"""Paper sizes, and the limits of Amazon's print-on-demand service. Lengths are in points."""

import re
from bisect import bisect_left
from typing import NamedTuple

from csp_puzzles.core.errors import InputError, quoted

MM = 72 / 25.4

Size = tuple[float, float]

_NAMED = {"a4": "210x297mm", "letter": "8.5x11in", "a5": "148x210mm", "b5": "176x250mm"}
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72, '"': 72}
_MIN_MM, _MAX_MM = 100, 1200

THINNEST_LINE, SMALLEST_TEXT = 0.75, 7
EDGE = 36
"""The least distance between any ink and the paper's edge."""
MIN_PAGES = 24

_PAGES_FOR_A_GUTTER = (150, 300, 500, 700)
_MAX_PAGES_FROM_WIDTH = {0: 828, 8.25: 800, 8.26: 780, 8.5: 590}  # in inches: A4 is 8.27 wide, and letter 8.5


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    def below(self, used: float) -> "Box":
        return self._replace(top=self.top - used, height=self.height - used)


def paper_size(paper: object) -> Size:
    name = str(paper)
    text = _NAMED.get(name.strip().lower(), name.lower())
    if not (match := re.fullmatch(r'\s*(\d+(?:\.\d+)?)\s*[x×]\s*(\d+(?:\.\d+)?)\s*(mm|cm|in|")\s*', text)):
        raise InputError(f"the paper is {', '.join(_NAMED)}, or a size such as 6x9in or 148x210mm, not {quoted(name)}")
    width, height = (float(side) * _UNITS[match[3]] for side in match.group(1, 2))
    if min(width, height) < _MIN_MM * MM or max(width, height) > _MAX_MM * MM:
        raise InputError(f"the paper {quoted(name)} is outside the limit of {_MIN_MM} to {_MAX_MM} mm a side")
    return width, height


def gutter_for(pages: int) -> float:
    """Return the inner margin. Amazon asks for 3/8 inch and more in a thick book, and a pencil needs 1/4 inch more."""
    return 72 * (5 + bisect_left(_PAGES_FOR_A_GUTTER, pages)) / 8


def most_pages(paper: Size) -> int:
    """Return the most pages that Amazon binds in black ink on white paper."""
    return min(pages for inches, pages in _MAX_PAGES_FROM_WIDTH.items() if paper[0] >= 72 * inches)
