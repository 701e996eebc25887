"""Adds numbers to a puzzle until a chosen answer is its only one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Clue, Puzzle
from csp_puzzles.genres import broken_rules, false_numbers, genre_of, true_numbers
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.solving.rivals import Rivals
from csp_puzzles.solving.search import search_of

_MOST_REWORDINGS_A_ROOM = 30


def pinned(puzzle: Puzzle, answer: Shading, deadline: Deadline) -> Puzzle:
    """One number more where one will do; otherwise few, and none of them spare."""
    pinning = _Pinning(puzzle, answer, deadline)
    return (pinning.with_one_number() or pinning.without_spares(pinning.with_enough_numbers())).with_shading(answer)


class _Pinning:
    def __init__(self, puzzle: Puzzle, answer: Shading, deadline: Deadline) -> None:
        self._given, self._answer, self._deadline = puzzle, answer, deadline
        self._truth = true_numbers(puzzle, answer)
        self._rivals = Rivals(puzzle.with_clues(self._truth), answer)

    def _second_answer(self, puzzle: Puzzle) -> Shading | None:
        search = search_of(puzzle, "sat", self._deadline)
        search.block(self._answer)
        return search.answer(prefer=search.literals(self._answer))

    def _witnesses(self, puzzle: Puzzle, other: Shading) -> list[list[int]]:
        return [rival.witnesses for rival in self._rivals.harvest(other, True, puzzle.numbers)]

    def _with_true(self, puzzle: Puzzle, *cells: int) -> Puzzle:
        return puzzle.edited({cell: self._truth[cell] for cell in cells})

    def with_one_number(self) -> Puzzle | None:
        given = candidate = self._given
        cells = sorted(self._truth.keys() - given.numbers.keys(), key=lambda cell: (cell not in given.clues, -cell))
        while (other := self._second_answer(candidate)) is not None:
            if not broken_rules(given, other):  # then any one number that will do must rule it out
                cells = [c for c in cells if c in other or self._miscounts(other, c)]
            if not cells:
                return None
            candidate = self._with_true(given, cells.pop())
        return candidate

    def _miscounts(self, other: Shading, cell: int) -> bool:
        return genre_of(self._given).count(self._given.board, other, cell) != self._truth[cell]

    def with_enough_numbers(self) -> Puzzle:
        puzzle, tried = self._given, {self._given}
        flips = [
            witnesses for _, witnesses in self._rivals.one_flip_away() if puzzle.clues.keys().isdisjoint(witnesses)
        ]
        puzzle = self._with_true(puzzle, *self._cover(flips))
        rewordings = _MOST_REWORDINGS_A_ROOM * len(puzzle.room_cells)
        while (other := self._second_answer(puzzle)) is not None:
            tried.add(puzzle)
            free = [[cell for cell in each if cell not in puzzle.numbers] for each in self._witnesses(puzzle, other)]
            fuller = self._with_true(puzzle, *self._cover(free))
            if fuller in tried:
                options = (
                    each for each in self._reworded(puzzle, other) if each not in tried and broken_rules(each, other)
                )
                fuller, rewordings = next(options, puzzle), rewordings - 1
            if fuller in tried or rewordings < 0:
                place = puzzle.board.name(min(other ^ self._answer))
                raise UnreachableError(
                    f"no repair was found: every choice of numbers that was tried leaves {place} open"
                )
            puzzle = fuller
        return puzzle

    def _cover(self, rivals: Sequence[Sequence[int]]) -> list[int]:
        """Few cells that include a witness of every rival that has one, each chosen for ruling out the most."""
        left, chosen = [set(rival) for rival in rivals if rival], []
        tally = Counter(chain(*left))
        while left:
            self._deadline.check()
            chosen.append(best := max(tally, key=lambda c: (tally[c], c not in self._given.clues, -self._truth[c], -c)))
            tally.subtract(chain(*[rival for rival in left if best in rival]))
            left = [rival for rival in left if best not in rival]
        return chosen

    def _reworded(self, puzzle: Puzzle, other: Shading) -> Iterator[Puzzle]:
        """Where a Usowan's rival only moves the lies about, no true number helps: other edits, the least first."""
        false = set(false_numbers(puzzle, self._answer))
        edits: list[Mapping[int, Clue | None]] = []
        for room in puzzle.room_cells:
            cells = [cell for cell in room if cell in self._truth]
            if not any(cell in other or self._miscounts(other, cell) for cell in cells):
                continue
            (liar,) = false.intersection(room)
            edits += [{cell: None} for cell in cells if cell in puzzle.numbers and cell != liar]
            for cell in cells:
                lies = set(range(max(2, 1 + len(puzzle.board.neighbours[cell])))) - {self._truth[cell]}
                edits += [{liar: self._truth[liar], cell: lie} for lie in sorted(lies)]
        given = self._given.clues
        for edit in sorted(
            edits,
            key=lambda e: sum(given.get(c) == puzzle.clues.get(c) != v for c, v in e.items() if c in given),
        ):
            yield puzzle.edited(edit)

    def without_spares(self, puzzle: Puzzle) -> Puzzle:
        given = self._given.clues
        while True:
            added = [(cell,) for cell, clue in puzzle.clues.items() if cell not in given and clue == self._truth[cell]]
            added.sort(key=lambda unit: -self._truth[unit[0]])
            puzzle = before = remove_numbers(puzzle, self._answer, added, 0, "sat", self._deadline)
            for cell in [cell for cell in given if puzzle.clues.get(cell) != given[cell]]:
                undone = puzzle.edited({cell: given[cell]})
                if not broken_rules(undone, self._answer) and self._second_answer(undone) is None:
                    puzzle = undone
            if puzzle == before:
                return puzzle
