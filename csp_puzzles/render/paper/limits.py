"""What print-on-demand services ask of a book, in points."""

from bisect import bisect_left

THINNEST_LINE, SMALLEST_TEXT = 0.75, 7
EDGE = 36
"""No ink is nearer to the paper's edge."""
FEWEST_PAGES = 24

_PAGES_FOR_A_GUTTER = (150, 300, 500, 700)


def gutter_for(pages: int) -> float:
    """They ask for 3/8 inch, and 1/8 more past each of these counts. A pencil needs a further quarter."""
    return 72 * (5 + bisect_left(_PAGES_FOR_A_GUTTER, pages)) / 8
