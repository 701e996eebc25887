"""Number removal for Usowan, where a number that goes can take an answer away as well as add one.

There is no replaying ahead here: this is the plain loop, one blocked solve a number, less the solves
that a rival found earlier makes needless.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import false_numbers
from csp_puzzles.genres.parts.making import Order
from csp_puzzles.solving.rivals import Rival, Rivals
from csp_puzzles.solving.search import Search, compile_puzzle

# Numbers that wait their turn are assumptions, which every solve pays for; so only this many wait in one solver.
_NUMBERS_PER_SOLVER = 300


def passes(puzzle: Puzzle, answer: Shading, order: Order, target: int, deadline: Deadline) -> Iterator[list[int]]:
    """The numbers that go in each pass, in turn, until `target` are left or a whole pass removes none."""
    removal = _Removal(puzzle, answer, deadline)
    cells, spare = [cell for (cell,) in order], max(0, len(puzzle.clues) - target)
    while gone := list(islice(removal.one_pass(cells), spare)):
        yield gone
        cells, spare = list(filterfalse(set(gone).__contains__, cells)), spare - len(gone)


class _Removal:
    def __init__(self, puzzle: Puzzle, answer: Shading, deadline: Deadline) -> None:
        self._puzzle, self._answer, self._deadline = puzzle, answer, deadline
        self._clues, self._numbers = dict(puzzle.clues), puzzle.numbers
        self._liars = frozenset(false_numbers(puzzle, answer))
        self._room = {cell: room for room in puzzle.room_cells for cell in room}
        self._rivals = Rivals(puzzle, answer)
        self._known: defaultdict[int, list[Rival]] = defaultdict(list)

    def one_pass(self, cells: Sequence[int]) -> Iterator[int]:
        """Tries each number in turn, and yields those that go."""
        for start in range(0, len(cells), _NUMBERS_PER_SOLVER):
            batch = cells[start : start + _NUMBERS_PER_SOLVER]
            model, present = compile_puzzle(self._puzzle.with_clues(self._clues), optional=dict.fromkeys(batch))
            search, waiting = Search(model, "sat", self._deadline), list(present.values())
            for cell in batch:
                literal, clue = waiting.pop(0), self._clues.pop(cell)
                if any(map(self._is_answer, self._known[cell])) or self._finds_rival(
                    search, cell, [-literal, *waiting]
                ):
                    self._clues[cell] = clue
                    model.clauses.append((literal,))
                else:
                    model.clauses.append((-literal,))
                    yield cell

    def _finds_rival(self, search: Search, cell: int, assume: list[int]) -> bool:
        # The board was unique with this number, so a rival differs at it or beside it.
        blocked = search.model.new_literal()
        search.block(self._answer, [cell, *self._puzzle.board.neighbours[cell]], when=blocked)
        shaded = search.answer([blocked, *assume])
        search.model.clauses.append((-blocked,))
        if shaded is not None and (rival := self._rivals.flipping(shaded ^ self._answer)):
            for witness in rival.witnesses:
                self._known[witness].append(rival)
        return shaded is not None

    def _is_answer(self, rival: Rival) -> bool:
        """Checked afresh each time: a rival stops being an answer when its liar goes."""
        clues, numbers, counts = self._clues, self._numbers, rival.counts
        return clues.keys().isdisjoint(rival.shades) and all(
            sum(
                counts[c] != numbers[c] if c in counts else c in self._liars
                for c in room
                if c in clues and c in numbers
            )
            == 1
            for room in {self._room[cell] for cell in counts}
        )
