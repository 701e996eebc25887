"""Candidate edits to a draft's numbers, and the answers that each edit keeps."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from math import dist

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN, Clue, arrow_in, distance
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.declared.scheme import DeclaredScheme
from csp_puzzles.rules.numbering import Edit, Preferences


def changed_cells(before: Puzzle, after: Puzzle) -> list[int]:
    return sorted({cell for cell, _ in before.clues.items() ^ after.clues.items()})


def nearest_first(puzzle: Puzzle, places: Iterable[int], cells: Sequence[int]) -> list[int]:
    """Return the places in the order of their distance from these cells. A room's number is as near as its room."""
    at = puzzle.board.coordinates

    def gap(place: int) -> tuple[float, int]:
        own = genre_of(puzzle).sites.cells_of(puzzle, place)
        return min([dist(at[one], at[other]) for one in own for other in cells]), place

    return sorted(places, key=gap)


class Edits:
    """The edits of one puzzle that write only numbers allowed by `preferences`, and turn none of the `arrows`."""

    def __init__(
        self, puzzle: Puzzle, preferences: Preferences, deadline: Deadline, arrows: Mapping[int, str] | None = None
    ) -> None:
        self.puzzle, self._genre, self._preferences, self._deadline = puzzle, genre_of(puzzle), preferences, deadline
        self._arrows = arrows or {}
        self._numbers = dict(puzzle.numbers)
        self.places = self._genre.sites.places(puzzle)
        self._constraints_at: dict[int, list[Constraint]] = {place: [] for place in self.places}
        for constraint in self._genre.constraints(puzzle.with_clues(dict.fromkeys(self.places, HIDDEN))):
            for place in constraint.places:
                self._constraints_at[place].append(constraint)

    def values(self, place: int) -> list[Clue]:
        """Return the numbers that may be written in this place, except the one that it has now."""
        values = self._genre.values(self.puzzle, place, self._preferences)
        if arrow := self._arrows.get(place):
            # Asked about a `?` with this arrow, the genre lists its numbers even if it points off the board.
            values = self._genre.values(self.puzzle.edited({place: HIDDEN + arrow}), place, self._preferences)
        return [value for value in values if value != self.puzzle.clues.get(place)]

    def needing(self, place: int) -> Sequence[int]:
        """Return all the places of any constraint on this place that cannot be satisfied without a number."""
        return [cell for each in self._constraints_at[place] if each.needs_number for cell in each.places]

    def every(self, place: int) -> list[Edit]:
        return [{place: value} for value in self.values(place)]

    def like(self, place: int, meant: Clue) -> list[Edit]:
        """Return an edit for every number of this place, with the likeliest typing errors for `meant` first."""
        return [{place: value} for value in sorted(self.values(place), key=partial(distance, meant))]

    def distinguishing(self, places: Iterable[int], answers: Sequence[Shading], open_cells: int) -> Iterator[Edit]:
        """Yield the edits that write a number in one of these places and may distinguish between these answers."""
        puzzle, measure, scheme = self.puzzle, self._genre.measure, self._genre.clue_scheme
        near = set(cells_in(open_cells))
        if measure:
            agreed = answers[0] - near
            near = near.union(*[measure.places_reading(puzzle, agreed, cell) for cell in near])
        for place in places:
            self._deadline.check()
            values = self.values(place) if place in near or not measure else []
            if measure and values:
                values = sorted({measure.true_value(puzzle, answer, place) for answer in answers}.intersection(values))
            elif isinstance(scheme, DeclaredScheme) and place not in near:
                values = [each for each in values if scheme.read(puzzle, place, each, answers[0]) & open_cells]
            elif place not in near and all(near.isdisjoint(each.cells) for each in self._constraints_at[place]):
                continue
            yield from ({place: value} for value in values)

    def against(self, answer: Shading, other: Shading) -> Iterator[Edit]:
        """Yield the genre's own ways to rule out the other answer by changing given numbers."""
        numbering = self._genre.numbering(self.puzzle, self._preferences, Rng(), self._deadline)
        for edit in numbering.edits_against(answer, other):
            if all(value is None or self._allows(place, value) for place, value in edit.items()):
                yield edit

    def _allows(self, place: int, value: Clue) -> bool:
        return self._preferences.allows(value) and self._arrows.get(place) in (None, arrow_in(value))

    def constraints(self, edit: Edit) -> Collection[Constraint]:
        """Return the constraints that this edit changes, as they are after it."""
        puzzle = self.puzzle
        if self._genre.sites.affect_other_clues:  # a new clue changes other numbers
            numbers = [each for each in self._genre.constraints(puzzle.edited(edit)) if each.places]
            return sorted(numbers, key=lambda each: edit.keys().isdisjoint(each.places))
        after = ChainMap(dict(edit), self._numbers)
        return [each.numbered(after) for each in dict.fromkeys(chain(*map(self._constraints_at.__getitem__, edit)))]

    def keeping(self, edit: Edit, answers: Iterable[Shading]) -> list[Shading]:
        """Return those of the puzzle's answers that are still answers after this edit."""
        self._deadline.check()
        board, can_number = self.puzzle.board, self._genre.sites.can_hold
        kept = list(answers)
        for cell, value in edit.items():
            kept = [answer for answer in kept if value is None or can_number(cell in answer)]
        if not kept:
            return []
        for constraint in self.constraints(edit):
            kept = [answer for answer in kept if constraint.holds(board, answer)]
            if not kept:
                break
        return kept
