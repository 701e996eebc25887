"""This module keeps the stacks for undo and redo."""

from csp_puzzles.desk.draft import Draft


class History:
    def __init__(self, draft: Draft) -> None:
        self.now, self.past, self.future = draft, list[Draft](), list[Draft]()
        self._stroke: str | None = None

    def add(self, draft: Draft, stroke: str | None = None) -> None:
        """Make this the current board. Changes in a row that name the same `stroke` are undone together."""
        if draft == self.now:
            return
        if stroke is None or stroke != self._stroke:
            self.past.append(self.now)
        self.now, self.future, self._stroke = draft, [], stroke

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, ahead: list[Draft], behind: list[Draft]) -> None:
        if ahead:
            behind.append(self.now)
            self.now, self._stroke = ahead.pop(), None
