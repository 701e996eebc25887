"""Number removal for a genre in which a number that goes can take an answer away as well as add one, or that has
no `measure`.

There is no replaying ahead here: this is the plain loop, one blocked solve a number, less the solves
that a rival found earlier makes needless.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice, starmap

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.numbering import Order
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop
from csp_puzzles.solving.rivals import Rivals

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
        self._rivals = Rivals(puzzle, answer) if genre_of(puzzle).measure else None
        self._numbers = dict(puzzle.numbers)
        self._constraint_at = {
            cell: constraint for constraint in genre_of(puzzle).constraints(puzzle) for cell in constraint.places
        }
        self._known: defaultdict[int, list[tuple[Shading, list[int]]]] = defaultdict(list)
        """By witness: rivals, each as the cells in which it differs and all its witnesses."""

    def one_pass(self, cells: Sequence[int]) -> Iterator[int]:
        """Tries each number in turn, and yields those that go."""
        for start in range(0, len(cells), _NUMBERS_PER_SOLVER):
            batch = cells[start : start + _NUMBERS_PER_SOLVER]
            model = compile_puzzle(
                self._puzzle.without(self._puzzle.numbers.keys() - self._numbers.keys()), self._deadline, batch
            )
            search, waiting = CutLoop(model), list(model.present.values())
            for cell in batch:
                literal, value = waiting.pop(0), self._numbers.pop(cell)
                stays = any(starmap(self._is_answer, self._known[cell]))
                if stays or self._finds_rival(search, cell, [-literal, *waiting]):
                    self._numbers[cell] = value
                    model.clauses.append((literal,))
                else:
                    model.clauses.append((-literal,))
                    yield cell

    def _finds_rival(self, search: CutLoop, cell: int, assume: list[int]) -> bool:
        around = self._rivals.around([cell]) if self._rivals else None
        shaded = search.second_answer(self._answer, around, assume, lean="neither")
        if shaded is not None and self._rivals and (rival := self._rivals.flipping(flips := shaded ^ self._answer)):
            for witness in rival.witnesses:
                self._known[witness].append((flips, rival.witnesses))
        return shaded is not None

    def _is_answer(self, flips: Shading, witnesses: list[int]) -> bool:
        """Checked afresh each time, since a rival may stop being an answer when a number goes."""
        puzzle, shaded = self._puzzle, self._answer ^ flips
        if not puzzle.traits.shades_numbers and any(cell in self._numbers or cell in puzzle.hidden for cell in flips):
            return False
        constraints = {self._constraint_at[cell] for cell in witnesses if cell in self._constraint_at}
        return all(constraint.numbered(self._numbers).holds(puzzle.board, shaded) for constraint in constraints)
