"""The stacks for undo and redo.

They hold compressed records, which take a few kilobytes where the largest draft takes a megabyte.
"""

import zlib
from collections import deque

from csp_puzzles.desk.draft import Draft, from_saved

_MAX_STEPS = 2000


class History:
    def __init__(self, draft: Draft) -> None:
        self.now, self.past, self.future = draft, deque[bytes](maxlen=_MAX_STEPS), deque[bytes]()
        self._stroke: str | None = None

    def add(self, draft: Draft, stroke: str | None = None) -> None:
        """Make this the current board. Changes in a row that name the same `stroke` are undone together."""
        if draft == self.now:
            return
        if stroke is None or stroke != self._stroke:
            self.past.append(zlib.compress(self.now.record.encode()))
        self.now, self.future, self._stroke = draft, deque(), stroke

    def end_stroke(self) -> None:
        self._stroke = None

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[bytes], target: deque[bytes]) -> None:
        target.append(zlib.compress(self.now.record.encode()))
        self.now, self._stroke = from_saved(zlib.decompress(source.pop()).decode()), None
