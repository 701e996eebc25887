"""This module adds numbers to a puzzle until a chosen answer is its only one.

It is an implicit hitting set search. Each second answer must be ruled out by some added number, so a greedy cover of
those found so far is added, and a blocked solve then looks for more. At the end the spare numbers go again.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import dist, isqrt

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.making import constants
from csp_puzzles.making.single_edit import EditSearch
from csp_puzzles.making.unique_oracle import unique_oracle
from csp_puzzles.rules.constraint import constraint_by_place
from csp_puzzles.rules.numbering import Edit, Preferences
from csp_puzzles.solving.cut_loop import cut_loop_for
from csp_puzzles.solving.rivals import Rivals


class KeptAnswer:
    """This search makes one answer of a puzzle the only one."""

    def __init__(self, puzzle: Puzzle, answer: Shading, preferences: Preferences, deadline: Deadline) -> None:
        self._given, self._answer, self._preferences, self._deadline = puzzle, answer, preferences, deadline
        self._genre = genre = genre_of(puzzle)
        truth = genre.measure.true_numbers(puzzle, answer) if genre.measure else {}
        self._truth = {cell: value for cell, value in truth.items() if preferences.allows(value)}
        self._rivals = Rivals(puzzle.with_clues(truth), answer) if genre.measure else None
        flips = self._rivals.one_flip_away() if self._rivals else ()
        self._simple = [witnesses for _, witnesses in flips if puzzle.clues.keys().isdisjoint(witnesses)]
        self.first_cover = self._cover(self._simple)
        """These numbers rule out every second answer that is one flip away."""

    def repaired(self) -> Puzzle:
        """Return the puzzle with one number more where one will do, and otherwise with few, none of them spare."""
        for broken in broken_rules(self._given, self._answer):  # a variant's rules may undo what its base corrected
            raise UnreachableError(f"no repair was found for this shading: {broken.message}")
        return (self._with_one_number() or self._without_spares(self._with_enough())).with_shading(self._answer)

    def _second_answer(self, puzzle: Puzzle) -> Shading | None:
        return cut_loop_for(puzzle, self._deadline).second_answer(self._answer)

    def _with_true(self, puzzle: Puzzle, cells: Iterable[int]) -> Puzzle:
        return puzzle.edited({cell: self._truth[cell] for cell in cells})

    def _with_one_number(self) -> Puzzle | None:
        given = candidate = self._given
        search = EditSearch(given, self._preferences, self._deadline)
        places = (self._truth.keys() - given.numbers.keys()).intersection(*self._simple)
        if not (cells := sorted(places, key=lambda cell: (cell not in given.clues, -cell))) and self._simple:
            return None
        while (other := self._second_answer(candidate)) is not None:
            if not broken_rules(given, other):  # then any one number that will do must rule it out
                cells = [cell for cell in cells if other not in search.staying(cell, self._truth[cell], [other])]
            if not cells:
                return None
            candidate = self._with_true(given, [cells.pop()])
        return candidate

    def _with_enough(self) -> Puzzle:
        puzzle, tried = self._with_true(self._given, self.first_cover), {self._given}
        if self._rivals and self._genre.clue_rule.monotone:
            puzzle = self._with_witnesses(puzzle, self._rivals)
        edits_left = constants.MAX_EDITS_A_CONSTRAINT * max(
            len(self._genre.constraints(puzzle)), isqrt(puzzle.board.size)
        )
        while (other := self._second_answer(puzzle)) is not None:
            tried.add(puzzle)
            rivals = self._rivals.harvest(other, True, puzzle.numbers) if self._rivals else []
            free = [[cell for cell in rival.witnesses if cell not in puzzle.numbers] for rival in rivals]
            if (fuller := self._with_true(puzzle, self._cover(free))) in tried:
                fuller, edits_left = self._edited_against(puzzle, other, tried), edits_left - 1
            if fuller in tried or edits_left < 0:
                place = puzzle.board.name(min(other ^ self._answer))
                raise UnreachableError(
                    f"no repair was found: every choice of numbers that was tried leaves {place} open"
                )
            puzzle = fuller
        return puzzle

    def _with_witnesses(self, puzzle: Puzzle, rivals: Rivals) -> Puzzle:
        """Add true numbers for as long as some rule out a rival. Under a monotone rule, one growing model will do."""
        loop, full = cut_loop_for(puzzle, self._deadline), self._with_true(puzzle, self._truth)
        constraint_at = constraint_by_place(self._genre.constraints(full))
        while True:
            rounds = loop.blocked_rounds(self._answer)
            found = next(filter(None, (rivals.harvest(*each, puzzle.numbers) for each in rounds)), [])
            if not (cells := self._cover([[c for c in each.witnesses if c not in puzzle.numbers] for each in found])):
                return puzzle
            puzzle = self._with_true(puzzle, cells)
            loop.model.fix(unshaded=[cell for cell in cells if cell in puzzle.never_shaded])
            for cell in cells:
                constraint_at[cell].encode(loop.model)

    def _cover(self, rivals: Sequence[Sequence[int]]) -> list[int]:
        """Return few cells that include a witness of every rival that has one, by the greedy rule for set cover."""
        left, chosen = list(filter(None, [self._truth.keys() & rival for rival in rivals])), []
        tally = Counter(chain(*left))
        while left:
            self._deadline.check()
            chosen.append(best := max(tally, key=lambda c: (tally[c], c not in self._given.clues, -self._truth[c], -c)))
            tally.subtract(chain(*[rival for rival in left if best in rival]))
            left, tally = [rival for rival in left if best not in rival], +tally
        return chosen

    def _edited_against(self, puzzle: Puzzle, other: Shading, tried: set[Puzzle]) -> Puzzle:
        """Rule out the other answer where no true number does, by the edit that changes the fewest given numbers."""
        given, numbering = self._given.clues, self._genre.numbering(puzzle, self._preferences, Rng(), self._deadline)
        changes = sorted(
            numbering.edits_against(self._answer, other),
            key=lambda edit: sum(given[c] == puzzle.clues.get(c) != value for c, value in edit.items() if c in given),
        )
        edits = chain(() if self._genre.measure else self._additions_against(puzzle, other), changes)
        allowed = (
            edit for edit in edits if all(each is None or self._preferences.allows(each) for each in edit.values())
        )
        hopeful = (each for each in map(puzzle.edited, allowed) if each not in tried and broken_rules(each, other))
        return next((each for each in hopeful if not broken_rules(each, self._answer)), puzzle)

    def _additions_against(self, puzzle: Puzzle, other: Shading) -> Iterator[Edit]:
        """Yield numbers that keep the answer and not the other, near where the two differ. Given ones change last."""
        board, genre, search = puzzle.board, self._genre, EditSearch(puzzle, self._preferences, self._deadline)
        first, given, numbers = board.cell(min(other ^ self._answer)), self._given.numbers, puzzle.numbers
        places = () if genre.is_fully_numbered else genre.clue_rule.places(puzzle)
        for cell in sorted(places, key=lambda cell: (cell in given, cell in numbers, dist(board.cell(cell), first))):
            self._deadline.check()
            for value in genre.values(puzzle, cell, self._preferences):
                if list(search.staying(cell, value, [self._answer, other])) == [self._answer]:
                    yield {cell: value}

    def _without_spares(self, puzzle: Puzzle) -> Puzzle:
        given, truth, before = self._given.clues, self._truth, None
        while puzzle != before:
            if added := [cell for cell, clue in puzzle.clues.items() if cell not in given and clue == truth.get(cell)]:
                oracle = unique_oracle(full := puzzle.with_shading(self._answer), INCREMENTAL, self._deadline)
                puzzle = oracle.remove(full, list(zip(sorted(added, key=lambda cell: -truth[cell]))), 0)[0]
            before = puzzle
            changed = {cell for cell, _ in given.items() ^ puzzle.clues.items()}
            for cell in sorted(changed.difference(added if self._genre.clue_rule.monotone else ())):
                undone = puzzle.edited({cell: given.get(cell)})
                if not broken_rules(undone, self._answer) and self._second_answer(undone) is None:
                    puzzle = undone
        return puzzle
