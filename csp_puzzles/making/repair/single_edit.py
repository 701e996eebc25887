"""Looks for one edit that makes a puzzle unique, whichever answer that leaves."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN, Clue, distance
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.repair.kept_answer import Additions
from csp_puzzles.making.repair.terms import Terms
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.conflict import conflict

_SAMPLE = 100
# Bounds the search on a board with more answers than the sample holds: this many cells are solved in all.
_CELLS_SOLVED, _FEWEST_TRIES = 150_000, 150


class _Sample:
    """Some of a puzzle's answers. A number under which two of them are still answers cannot make it unique."""

    def __init__(self, puzzle: Puzzle, terms: Terms) -> None:
        self._puzzle, self._measure, self._terms = puzzle, genre_of(puzzle).measure, terms
        self._true_in = Counter[tuple[int, Clue]]()
        self.answers: set[Shading] = set()
        self.add(first_answers(puzzle, _SAMPLE, terms.deadline))
        self.whole = len(self.answers) < _SAMPLE

    @cached_property
    def _additions(self) -> Additions:
        return Additions(self._puzzle)

    def add(self, answers: Iterable[Shading]) -> None:
        for answer in set(answers) - self.answers:
            self._terms.deadline.check()
            self.answers.add(answer)
            if self._measure:
                self._true_in.update(self._measure.true_numbers(self._puzzle, answer).items())

    def left_by(self, cell: int, value: Clue) -> int:
        """At least this many of them stay answers with this number in this cell."""
        if self._measure:
            return self._true_in[cell, value]
        return len(list(islice(self._additions.staying(cell, value, self.answers), 2)))


def if_mended(puzzle: Puzzle, terms: Terms) -> Puzzle | None:
    """With its answer, if it has just one and that has something to shade."""
    answers = first_answers(puzzle, 2, terms.deadline)
    return puzzle.with_shading(answers[0]) if len(answers) == 1 and answers[0] else None


def one_change(puzzle: Puzzle, terms: Terms) -> Puzzle | None:
    """For a puzzle with no answer. The number at fault is in every conflict, so one conflict is searched."""
    cells = list(
        dict.fromkeys(
            cell for constraint in conflict(puzzle, INCREMENTAL, terms.deadline) for cell in constraint.places
        )
    )
    numbered, may_drop = (
        [cell for cell in cells if cell in puzzle.clues],
        not genre_of(puzzle).look.keeps_every_number,
    )
    for candidates in (
        (each for cell in numbered for each in _other_values(puzzle, cell, terms)),
        (puzzle.without({cell}) for cell in numbered if may_drop),
        (each for cell in cells if cell not in numbered for each in _other_values(puzzle, cell, terms)),
    ):
        for candidate in candidates:
            if mended := if_mended(candidate, terms):
                return mended
    return None


def _other_values(puzzle: Puzzle, cell: int, terms: Terms) -> Iterator[Puzzle]:
    clue_rule, old = genre_of(puzzle).clue_rule, puzzle.numbers.get(cell, 0)
    sample = _Sample(puzzle.edited({cell: HIDDEN}), terms) if clue_rule.monotone else None
    for value in sorted(terms.values(puzzle, cell), key=lambda value: (distance(value, old), value)):
        if sample is None or sample.whole <= sample.left_by(cell, value) < 2:
            yield puzzle.edited({cell: value})


def one_narrowing(puzzle: Puzzle, adds: bool, terms: Terms) -> Puzzle | None:
    """For a puzzle with several answers. Unless it only `adds` a number, it may change one."""
    clue_rule, sample = genre_of(puzzle).clue_rule, _Sample(puzzle, terms)
    only_narrows = clue_rule.monotone and adds  # then the answers with a new number are among those without
    bearing = _bearing(puzzle, sample.answers)
    places = [cell for cell in clue_rule.places(puzzle) if not (adds and cell in puzzle.numbers)]
    candidates = []
    for cell in places:
        terms.deadline.check()
        for value in terms.values(puzzle, cell):
            left = sample.left_by(cell, value)
            if left == 1 or (not left and not (only_narrows and (sample.whole or not bearing[cell]))):
                candidates.append((not left, cell in puzzle.clues, -bearing[cell], cell, value))
    hopeful = ((cell, value) for *_, cell, value in sorted(candidates) if sample.left_by(cell, value) < 2)
    for cell, value in islice(hopeful, max(_FEWEST_TRIES, _CELLS_SOLVED // puzzle.board.size)):
        candidate = puzzle.edited({cell: value})
        answers = first_answers(candidate, 2, terms.deadline)
        if len(answers) == 1 and answers[0]:
            return candidate.with_shading(answers[0])
        sample.add(answers if only_narrows else ())
    return None


def single_additions(puzzle: Puzzle, cells: Iterable[int], terms: Terms) -> Iterator[Puzzle]:
    """The unique puzzles with one more number, in one of these cells.

    Only where the sample holds every answer: then the solver's order of answers has no say in which come out.
    """
    sample = _Sample(puzzle, terms)
    for cell in cells if sample.whole else ():
        values = (value for value in terms.values(puzzle, cell) if sample.left_by(cell, value) == 1)
        yield from filter(None, (if_mended(puzzle.edited({cell: value}), terms) for value in values))


def _bearing(puzzle: Puzzle, answers: set[Shading]) -> Counter[int]:
    """For each cell, how many of the cells on which these answers differ a number there would bear on."""
    measure, agreed = genre_of(puzzle).measure, frozenset.intersection(*answers)
    bearing = Counter(loose := frozenset.union(*answers) - agreed)
    if measure:
        bearing.update(other for cell in loose for other in measure.places_reading(puzzle, agreed, cell))
    return bearing
