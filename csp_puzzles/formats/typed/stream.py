"""The lines of a typed file, with a look ahead, and without row and column labels."""

import re
from collections import deque
from collections.abc import Callable, Iterable

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.formats.typed.lines import Line

MOST_LINES = 3 * MAX_SIDE
"""Room for numbers, rooms and padding. No look ahead goes further."""

_END = Line(0, [])
_TABLE_HEAD_RULE = re.compile(r"\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*")


class Lines:
    def __init__(self, numbered: Iterable[tuple[int, str]]) -> None:
        self._source = (Line.of(*each) for each in numbered if not _TABLE_HEAD_RULE.fullmatch(each[1][:2000]))
        self._raw, self._ready = deque[Line](), deque[Line]()
        self._next_label: int | None = None

    def __getitem__(self, ahead: int) -> Line:
        """Past the end, a blank line with the number 0."""
        while len(self._ready) <= ahead and self._fetch():
            pass
        return self._ready[ahead] if ahead < len(self._ready) else _END

    def take(self, count: int = 1) -> list[Line]:
        return [self._ready.popleft() for _ in range(count) if self[0].number]

    def run(self, start: int, belongs: Callable[[Line], object]) -> list[Line]:
        """The lines from this far ahead, for as long as they belong."""
        lines: list[Line] = []
        while len(lines) < MOST_LINES and (line := self[start + len(lines)]).number and belongs(line):
            lines.append(line)
        return lines

    def _fetch(self) -> bool:
        while len(self._raw) < 3 and (line := next(self._source, None)):
            self._raw.append(line)
        if not self._raw:
            return False
        line = self._raw.popleft()
        if line.cells[:1] == [str(self._next_label)] and self._next_label is not None:
            self._next_label += 1
            self._ready.append(Line(line.number, line.cells[1:], line.text.lstrip().removeprefix(line.cells[0])))
        elif len(self._raw) == 2 and _labels_columns(line, *self._raw):
            self._next_label = int(self._raw[0].cells[0])
        else:
            self._next_label = None
            self._ready.append(line)
        return True


def _labels_columns(line: Line, first: Line, second: Line) -> bool:
    labels = [cell.upper() for cell in (line.cells if line.is_spaced else line.cells[1:])]
    if len(labels) < 2 or len(first.cells) != len(labels) + 1 or not (line.is_spaced or not line.cells[0]):
        return False
    letters = [(chr(64 + n // 26) if n > 25 else "") + chr(65 + n % 26) for n in range(len(labels))]
    counts = [[str(start + n) for n in range(len(labels))] for start in (0, 1)]
    return labels in (letters, *counts) and first.cells[:1] + second.cells[:1] in (["0", "1"], ["1", "2"])
