"""This module looks for one edit that makes a puzzle unique, whichever answer that leaves.

Solving for every cell and number would be slow. So candidates are first tried on a sample of the puzzle's answers,
which grows by each counterexample: a number under which two of them are still answers cannot make the puzzle unique.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, product

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN, Clue, distance
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making import constants
from csp_puzzles.making.layout import Groups
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.numbering import Preferences
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.conflict import conflict


def if_unique(puzzle: Puzzle, deadline: Deadline) -> Puzzle | None:
    """Return the puzzle with its answer, if it has just one and that has something to shade."""
    answers = first_answers(puzzle, 2, deadline)
    return puzzle.with_shading(answers[0]) if len(answers) == 1 and answers[0] else None


class EditSearch:
    """An edit search works on one puzzle, and writes only the numbers that suit the preferences."""

    def __init__(self, puzzle: Puzzle, preferences: Preferences, deadline: Deadline) -> None:
        self._puzzle, self._genre, self._preferences, self._deadline = puzzle, genre_of(puzzle), preferences, deadline
        self._true_in = Counter[tuple[int, Clue]]()
        self._sample: set[Shading] = set()

    @cached_property
    def _is_whole(self) -> bool:
        """This is true if the sample, which is drawn on first use, holds every answer."""
        self._extend(first_answers(self._puzzle, constants.SAMPLE_SIZE, self._deadline))
        return len(self._sample) < constants.SAMPLE_SIZE

    def _extend(self, answers: Iterable[Shading]) -> None:
        for answer in set(answers) - self._sample:
            self._deadline.check()
            self._sample.add(answer)
            if self._genre.measure:
                self._true_in.update(self._genre.measure.true_numbers(self._puzzle, answer).items())

    @cached_property
    def _judges(self) -> dict[int, list[Constraint]]:
        judges: dict[int, list[Constraint]] = {place: [] for place in self._genre.clue_rule.places(self._puzzle)}
        for constraint in self._genre.constraints(self._puzzle.with_clues(dict.fromkeys(judges, HIDDEN))):
            for place in constraint.places:
                judges[place].append(constraint)
        return judges

    def staying(self, cell: int, value: Clue, answers: Iterable[Shading]) -> Iterator[Shading]:
        """Yield those of the puzzle's answers that stay answers with this number in this cell."""
        puzzle = self._puzzle
        if not puzzle.traits.has_circles:
            constraints = [constraint.numbered({**puzzle.numbers, cell: value}) for constraint in self._judges[cell]]
        else:  # a new circle changes other numbers, so the board is declared afresh
            constraints = [each for each in self._genre.constraints(puzzle.edited({cell: value})) if each.places]
            constraints.sort(key=lambda each: cell not in each.places)
        for shaded in answers:
            self._deadline.check()
            if puzzle.traits.can_number(cell in shaded) and all(
                each.holds(puzzle.board, shaded) for each in constraints
            ):
                yield shaded

    def _left_by(self, cell: int, value: Clue) -> int:
        """Return a lower bound on how many answers the puzzle has with this number in this cell."""
        if self._genre.measure:
            return self._true_in[cell, value]
        return len(list(islice(self.staying(cell, value, self._sample), 2)))

    def _values(self, cell: int) -> list[Clue]:
        return self._genre.values(self._puzzle, cell, self._preferences)

    def one_change(self) -> Puzzle | None:
        """Mend a puzzle that has no answer. The number at fault is in every conflict, so one conflict is searched."""
        puzzle, conflicting = self._puzzle, conflict(self._puzzle, INCREMENTAL, self._deadline)
        cells = list(dict.fromkeys(cell for constraint in conflicting for cell in constraint.places))
        candidates = chain(
            (each for cell in cells if cell in puzzle.clues for each in self._other_values(cell)),
            (
                puzzle.without_numbers({cell})
                for cell in cells
                if cell in puzzle.clues and not self._genre.is_fully_numbered
            ),
            (each for cell in cells if cell not in puzzle.clues for each in self._other_values(cell)),
            self._with_new_circle() if puzzle.traits.has_circles else (),
        )
        return next(filter(None, (if_unique(each, self._deadline) for each in candidates)), None)

    def _with_new_circle(self) -> Iterator[Puzzle]:
        """A circle changes other numbers, so one that is missing need not be in any conflict."""
        puzzle = self._puzzle
        for cell in self._genre.clue_rule.places(puzzle):
            if cell not in puzzle.clues and first_answers(puzzle.edited({cell: HIDDEN}), 1, self._deadline):
                yield from self._other_values(cell)

    def _other_values(self, cell: int) -> Iterator[Puzzle]:
        without = EditSearch(self._puzzle.edited({cell: HIDDEN}), self._preferences, self._deadline)
        for value in sorted(
            self._values(cell), key=lambda each: (distance(each, self._puzzle.numbers.get(cell, 0)), each)
        ):
            if not self._genre.clue_rule.monotone or without._is_whole <= without._left_by(cell, value) < 2:
                yield self._puzzle.edited({cell: value})

    def one_narrowing(self, may_change: bool) -> Puzzle | None:
        """Mend a puzzle that has several answers, by adding a number or, if it `may_change`, by changing one."""
        puzzle, is_whole, candidates = self._puzzle, self._is_whole, []
        only_narrows = self._genre.clue_rule.monotone and not may_change  # then no new answer can turn up
        agreed = frozenset.intersection(*self._sample)
        bearing = Counter(differing := frozenset.union(*self._sample) - agreed)
        if measure := self._genre.measure:
            bearing.update(place for cell in differing for place in measure.places_reading(puzzle, agreed, cell))
        for cell in (each for each in self._genre.clue_rule.places(puzzle) if may_change or each not in puzzle.numbers):
            self._deadline.check()
            for value in self._values(cell):
                left = self._left_by(cell, value)
                if left == 1 or (not left and not (only_narrows and (is_whole or not bearing[cell]))):
                    candidates.append((not left, cell in puzzle.clues, -bearing[cell], cell, value))
        hopeful = ((cell, value) for *_, cell, value in sorted(candidates) if self._left_by(cell, value) < 2)
        for cell, value in islice(hopeful, max(constants.FEWEST_TRIES, constants.CELLS_SOLVED // puzzle.board.size)):
            answers = first_answers(candidate := puzzle.edited({cell: value}), 2, self._deadline)
            if len(answers) == 1 and answers[0]:
                return candidate.with_shading(answers[0])
            self._extend(answers if only_narrows else ())
        return None

    def every_addition(self, groups: Groups) -> Iterator[Puzzle]:
        """Yield the unique puzzles that have numbers in one more of these groups of cells.

        It yields none unless the sample holds every answer, since the solver's order must have no say in a code.
        """
        for cells in groups if self._is_whole else ():
            choices = [[each for each in self._values(cell) if self._left_by(cell, each)] for cell in cells]
            for values in islice(product(*choices), constants.SAMPLE_SIZE):
                left: Iterable[Shading] = self._sample
                for cell, value in zip(cells, values):
                    left = self.staying(cell, value, left)
                if len(list(islice(left, 2))) == 1:
                    yield from filter(None, [if_unique(self._puzzle.edited(dict(zip(cells, values))), self._deadline)])
