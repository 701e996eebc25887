"""Cuts a typed file into runs of lines, and settles which lines of a run are rows.

A line that is dropped has a word in it, or is a lone number, a comment, or a rule that could be no row.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

from csp_puzzles.formats.typed.lines import EMPTY, Line, Role, is_cell
from csp_puzzles.formats.typed.sheet import size_in

MOST_LINES = 100_000

_TABLE_HEAD_RULE = re.compile(r"\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*")
_NO_LINE = Line(0, [])

Run = list[Line]


def runs_of(numbered: Iterable[tuple[int, str]]) -> Iterator[Run]:
    """An empty line ends a run, and a heading begins one. Of one that is too long, one line too many is kept."""
    run: Run = []
    for line, below in pairwise(chain((Line.of(*each) for each in numbered), [_NO_LINE] * 2)):
        is_empty = not line.cells or (line.text.isspace() and _is_indent(line, run, below))
        if run and (is_empty or line.heading):
            yield run
            run = []
        is_over_heading = below.heading and not line.heading and line.role == "title"
        if not (is_empty or is_over_heading or len(run) > MOST_LINES):
            run.append(line)


def _is_indent(tabs: Line, run: Run, below: Line) -> bool:
    """Tabs alone are a sheet's bare row only beside rows of about their width, or if a comment hides those."""
    beside = next((line for line in reversed(run[-3:]) if line.role == "row"), below)
    if beside.is_aside:
        return len(tabs.cells) < 3
    return "\t" not in beside.text or abs(len(tabs.cells) - len(beside.cells)) > 1


def sections_of(runs: Iterator[Run]) -> Iterator[Iterator[Run]]:
    """The runs from each heading to the next."""
    start = 0

    def last_heading(run: Run) -> int:
        nonlocal start
        return (start := run[0].number if run[0].heading else start)

    return (section for _, section in groupby(runs, last_heading))


def settled(run: Run) -> Run:
    """The run with each line's role as its neighbours show it."""
    body = [line for line in run if line.role not in ("heading", "rule")]
    is_hashed = len(body) > 1 and all(line.text.lstrip().startswith("#") for line in body)
    if is_hashed and any(re.search(r"[^\W_xX]", line.text) for line in body):
        _call(body, "comment")
        return run
    for pair in pairwise(body):
        if all(map(_is_packed, pair)) and len(pair[0].cells[0]) == len(pair[1].cells[0]):
            _call(pair, "row")
    groups = [list(group) for is_row, group in groupby(run, lambda line: line.role == "row") if is_row]
    rows = [line for group in groups if not _is_prose(group) for line in group]
    widths = {len(row.cells) for row in rows if not size_in(row) or len(rows) < 3}
    widths |= {len(row.filled) for row in rows if not EMPTY.isdisjoint(row.filled) or 0 < row.cells.count("") < 3}
    for group in filter(_is_prose, groups):
        _call(group, "title" if widths.isdisjoint(len(line.cells) for line in group) else "row")
    for above, line, below in zip([_NO_LINE, *run], run, [*run[1:], _NO_LINE]):
        if rows and above is rows[0] and "|" in above.text and _TABLE_HEAD_RULE.fullmatch(line.text):
            # In a table, bars at both ends are surely its frame.
            return [_unframed(each) if each.role == "row" else each for each in run if each is not line]
        is_last = above.role == "row" and bool(above.filled) and not (rows and line.number < rows[-1].number)
        if _may_be_a_row(above, line, below, widths) or (is_last and line.role in ("number", "title")):
            line.role = "row"
    return run


def _may_be_a_row(above: Line, line: Line, below: Line, widths: set[int]) -> bool:
    token = "".join(line.filled)
    fills_a_row = len(token) in widths and all(map(is_cell, token))
    if line.role == "number":
        is_in_a_column = any(each.role in ("row", "number") and len(each.cells) == 1 for each in (above, below))
        is_long = token.rstrip(".").isdecimal() and any(len(token) > width > 2 for width in widths)
        return fills_a_row or is_in_a_column or is_long or size_in(above) == (1, 1)
    if line.role == "rule":
        return fills_a_row or len(line.cells) in widths - {1}
    return line.role == "title" and line.strays != line.filled and len(line.cells) in widths


def _call(lines: Iterable[Line], role: Role) -> None:
    for line in lines:
        line.role = role


def _is_prose(lines: list[Line]) -> bool:
    filled = [line for line in lines if line.filled]
    if not filled or len(lines) - len(filled) > 1 or (len(filled) > 1 and all(map(_is_packed, filled))):
        return False
    return all(line.is_prose and len(line.filled) - len(line.strays) < (4 if all(line.cells) else 1) for line in filled)


def _is_packed(line: Line) -> bool:
    """Whether it may be the names of a row's rooms, with no gaps."""
    return len(line.cells) == 1 and line.cells[0].isalnum() and (line.text.islower() or line.text.isupper())


def _unframed(line: Line) -> Line:
    return Line.of(line.number, re.sub(r"^\s*\|(.*)\|\s*$", r"| \1 |", line.text))
