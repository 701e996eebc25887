"""A half-solved board, and the direct steps that carry it on. It knows the printed puzzle only."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from operator import itemgetter
from typing import NamedTuple, Self

from csp_puzzles.core.board import Board
from csp_puzzles.core.connectivity import wall

OPEN, UNSHADED, SHADED = 0, 1, 2
_OUTSIDE = -1
_MOST_VIEWS_KEPT = 512

Finding = tuple[int, int]
"""A cell and what it must be."""


class Rule(ABC):
    """What one number, or one room, allows. `scope` is the cells that it looks at."""

    def __init__(self, numbered: Sequence[int], scope: Sequence[int]) -> None:
        self.numbered, self.scope = numbered, scope
        self._view = itemgetter(*scope, *numbered)
        self._seen: dict[object, Sequence[Finding] | None] = {}

    def findings(self, cells: bytearray) -> Sequence[Finding] | None:
        """The open cells that it settles; None if it can no longer be met."""
        view = self._view(cells)
        try:
            return self._seen[view]
        except KeyError:
            if len(self._seen) == _MOST_VIEWS_KEPT:
                self._seen.clear()
            self._seen[view] = findings = self._work_out(cells)
            return findings

    @abstractmethod
    def _work_out(self, cells: bytearray) -> Sequence[Finding] | None: ...

    @abstractmethod
    def explain(self, cells: bytearray, finding: Finding | None) -> str:
        """Why that finding holds or, for None, why it can no longer be met."""


class Move(NamedTuple):
    """A settled cell, or with no finding a contradiction. `why` gives the words and the cells that it rests on."""

    finding: Finding | None
    why: Callable[[], tuple[str, Iterable[int]]]


class ContradictionError(Exception):
    pass


class Position:
    def __init__(self, board: Board, rules: Sequence[Rule]) -> None:
        """No rule is in force until it is added."""
        self.board, self.rules = board, rules
        self.cells = bytearray(board.size)
        self.settled: list[Finding] = []
        self.moves: list[Move] | None = None
        self._watchers: list[tuple[int, ...]] = [()] * board.size
        # For each shaded cell, a label that it shares with all that it touches diagonally.
        self._walls: list[int | None] = [None] * board.size
        self._pending: deque[int] = deque()
        self._stale: dict[int, None] = {}

    def fork(self, record: bool = False) -> Self:
        other = copy(self)
        other.cells, other._walls = self.cells[:], self._walls[:]
        other._pending, other._stale = deque(), {}
        other.settled, other.moves = [], [] if record else None
        return other

    @property
    def solved(self) -> bool:
        return OPEN not in self.cells

    def open_cells(self) -> Iterator[int]:
        cell = -1
        while (cell := self.cells.find(OPEN, cell + 1)) >= 0:
            yield cell

    def add_rules(self, places: Iterable[int]) -> None:
        self._watchers = watchers = self._watchers[:]
        for place in places:
            rule = self.rules[place]
            self._stale[place] = None
            for cell in rule.scope:
                if not self.cells[cell]:
                    watchers[cell] += (place,)
            for cell in rule.numbered:
                self.assume(cell, UNSHADED)

    def assume(self, cell: int, value: int) -> None:
        if not self.cells[cell]:
            self.cells[cell] = value
            self.settled.append((cell, value))
            if value == SHADED:
                self._pending.append(cell)
            for place in self._watchers[cell]:
                self._stale[place] = None

    def follow(self) -> None:
        """Takes direct steps until none is left, those of the shared rules first."""
        cells, stale, pending = self.cells, self._stale, self._pending
        while pending or stale:
            if pending:
                self._surround(pending.popleft())
                continue
            place = next(iter(stale))
            del stale[place]
            rule = self.rules[place]
            findings = rule.findings(cells)
            if self.moves is not None and findings != []:
                self._record_rule(rule, findings)
            if findings is None:
                raise ContradictionError
            for finding in findings:
                self.assume(*finding)

    def unshade_thin_board(self) -> None:
        for cell in range(1, self.board.size - 1) if self.board.thin else ():
            self._unshade(cell, lambda: ("shading it would cut the board in two", ()))

    def _record_rule(self, rule: Rule, findings: Sequence[Finding] | None) -> None:
        before = self.cells[:]

        def why(finding: Finding | None) -> tuple[str, Iterable[int]]:
            return rule.explain(before, finding), rule.scope

        for finding in [None] if findings is None else findings:
            self._record(finding, partial(why, finding))

    def _record(self, finding: Finding | None, why: Callable[[], tuple[str, Iterable[int]]]) -> None:
        if self.moves is not None:
            self.moves.append(Move(finding, why))

    def _unshade(self, cell: int, why: Callable[[], tuple[str, Iterable[int]]]) -> None:
        if not self.cells[cell]:
            self._record((cell, UNSHADED), why)
            self.assume(cell, UNSHADED)

    def _surround(self, cell: int) -> None:
        board, name = self.board, self.board.name
        if touching := [other for other in board.neighbours[cell] if self.cells[other] == SHADED]:
            words = f"the shaded cells {name(cell)} and {name(touching[0])} would share an edge"
            self._record(None, lambda: (words, [cell, *touching]))
            raise ContradictionError
        for other in board.neighbours[cell]:
            self._unshade(other, lambda: (f"it is next to the shaded {name(cell)}", [cell]))
        if self._would_split(cell):
            self._record(None, self._split_reason(cell, f"shading {name(cell)}"))
            raise ContradictionError
        for member in self._join_walls(cell):
            for other in board.diagonals[member]:
                if not self.cells[other] and self._would_split(other):
                    self._unshade(other, self._split_reason(other, "shading it"))

    def _touched_walls(self, cell: int) -> list[int]:
        labels = [label for other in self.board.diagonals[cell] if (label := self._walls[other]) is not None]
        return [*labels, _OUTSIDE] if cell in self.board.border else labels

    def _would_split(self, cell: int) -> bool:
        labels = self._touched_walls(cell)
        return len(set(labels)) < len(labels)

    def _join_walls(self, cell: int) -> list[int]:
        """Gives the walls that meet at this cell one label, and returns the cells whose label changed."""
        walls = self._walls
        walls[cell] = label = min(self._touched_walls(cell), default=cell)
        changed = [cell]
        for member in changed:
            for other in self.board.diagonals[member]:
                if walls[other] is not None and walls[other] != label:
                    walls[other] = label
                    changed.append(other)
        return changed

    def _split_reason(self, cell: int, subject: str) -> Callable[[], tuple[str, Iterable[int]]]:
        cells = self.cells
        return lambda: (
            f"{subject} would cut the unshaded cells in two",
            wall(self.board, {other for other, value in enumerate(cells) if value == SHADED}, cell),
        )
