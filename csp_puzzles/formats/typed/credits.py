"""The `Title:` and `Author:` lines of a typed file, which become keys of the puzzle below them."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.entry import Entry
from csp_puzzles.formats.typed.titles import credit_in


class Credits:
    """The credit lines that have been read, and not yet given to a puzzle."""

    def __init__(self) -> None:
        self._pending: deque[tuple[int, str, str]] = deque()

    def collected_from(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        """Pass the numbered lines on, and note the credits among them."""
        for number, text in lines:
            if (credit := credit_in(text)) and credit[1]:
                self._pending.append((number, *credit))
            yield number, text

    def with_those_above(self, entry: Entry) -> Entry:
        """Return the entry with the credits that stand above its first line."""
        while self._pending and self._pending[0][0] < entry[0]:
            entry = _credited(entry, *self._pending.popleft())
        return entry

    def with_the_rest(self, last: Entry) -> Entry:
        """Return the file's last entry with the credits that stand below it."""
        for credit in self._pending:
            last = _credited(last, *credit)
        return last


def _credited(entry: Entry, number: int, key: str, value: str) -> Entry:
    line, item = entry
    if not isinstance(item, Puzzle):
        return entry
    if item.extra.get(key, value) != value:
        return line, InputError(f"this is a second {key} for one puzzle: put one above each grid", number)
    return line, replace(item, extra={**item.extra, key: value})
