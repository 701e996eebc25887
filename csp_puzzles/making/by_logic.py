"""Number removal that keeps a puzzle within a grade: a number goes if reasoning still finishes the board."""

from collections.abc import Iterable, Sequence

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import genre_of
from csp_puzzles.genres.parts.making import Order
from csp_puzzles.logic.levels import look_ahead, rule_for, start, weakest_grade
from csp_puzzles.logic.position import Position, Rule

_STEP_PERCENT = 4


def thin_to_grade(full: Puzzle, order: Order, target: int, grade: str, deadline: Deadline) -> Puzzle | None:
    """A puzzle of exactly this grade, as near to `target` numbers as it gets; None if the board gives none."""
    puzzle = remove_within_grade(full, order, target, grade, deadline)
    # At this share the board may need no lookahead. Then go on down until it does, and put numbers back.
    while weakest_grade(puzzle, deadline) != grade:
        fewer = len(puzzle.clues) - 1 - full.board.size * _STEP_PERCENT // 100
        if (thinner := remove_within_grade(puzzle, order, fewer, grade, deadline)) == puzzle:
            return None
        puzzle = thinner
    pending = [[unit for unit in reversed(order) if unit[0] not in puzzle.clues]]
    while pending and len(puzzle.clues) + len(order[0]) <= target:
        units = pending.pop()
        fuller = puzzle.edited({cell: full.clues[cell] for unit in units for cell in unit})
        if len(fuller.clues) <= target and _keeps_grade(fuller, grade, deadline):
            puzzle = fuller
        elif len(units) > 1:
            pending += [units[len(units) // 2 :], units[: len(units) // 2]]
    return puzzle


def _keeps_grade(fuller: Puzzle, grade: str, deadline: Deadline) -> bool:
    if genre_of(fuller).MONOTONE:  # more numbers can only make it easier
        return start(fuller).solved == (grade == "direct")
    return weakest_grade(fuller, deadline) == grade


def remove_within_grade(puzzle: Puzzle, order: Order, target: int, grade: str, deadline: Deadline) -> Puzzle:
    while True:
        thinner = _Pass(puzzle, target, grade == "lookahead", deadline).run(order)
        if thinner == puzzle or genre_of(puzzle).MONOTONE:
            return thinner
        puzzle = thinner


class _Pass:
    """One pass of the plain loop, without reasoning from an empty board for every number.

    The trials are halved again and again. What follows from the numbers and rooms that no trial of a
    half touches is worked out once, for all the trials in it.
    """

    def __init__(self, puzzle: Puzzle, target: int, lookahead: bool, deadline: Deadline) -> None:
        self._puzzle, self._target, self._lookahead, self._deadline = puzzle, target, lookahead, deadline
        self._numbers = dict(puzzle.numbers)
        self._group = {cell: tuple(group) for group in genre_of(puzzle).groups(puzzle) for cell in group}
        self._rules: list[Rule] = []
        self._rule_place: dict[tuple[int, ...], int] = {}

    def run(self, order: Order) -> Puzzle:
        trials = [unit for unit in order if unit[0] in self._numbers]
        empty = Position(self._puzzle.board, self._rules)
        if trials:
            self._visit(empty, set(self._group.values()), trials)
        return self._puzzle.with_clues(self._numbers)

    def _visit(self, parent: Position, missing: set[tuple[int, ...]], trials: Sequence[tuple[int, ...]]) -> None:
        """`parent` lacks the `missing` groups, among them all that these trials touch."""
        if len(self._numbers) <= self._target:
            return
        self._deadline.check()
        touched = {self._group[cell] for unit in trials for cell in unit}
        if len(trials) > 1:
            position = self._with(parent, missing - touched)
            self._visit(position, touched, trials[: len(trials) // 2])
            self._visit(position, touched, trials[len(trials) // 2 :])
            return
        taken = {cell: self._numbers.pop(cell) for cell in trials[0]}
        position = self._with(parent, missing)
        if self._lookahead:
            look_ahead(position, self._deadline)
        if not position.solved:
            self._numbers.update(taken)

    def _with(self, parent: Position, groups: Iterable[tuple[int, ...]]) -> Position:
        if parent.solved:
            return parent
        position = parent.fork()
        numbered = [tuple([cell for cell in group if cell in self._numbers]) for group in groups]
        position.add_rules([self._place_of(cells) for cells in numbered if cells])
        position.follow()
        return position

    def _place_of(self, cells: tuple[int, ...]) -> int:
        if cells not in self._rule_place:
            self._rule_place[cells] = len(self._rules)
            self._rules.append(rule_for(self._puzzle, {cell: self._numbers[cell] for cell in cells}))
        return self._rule_place[cells]
