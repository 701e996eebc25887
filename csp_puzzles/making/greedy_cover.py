"""Addition of numbers to a draft that is far from unique, until one chosen answer is its only one.

It is an implicit hitting set search. Each second answer must be ruled out by some added number, so a greedy cover of
those found so far is added, and a blocked solve then looks for more.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.edits import Edits, nearest_first
from csp_puzzles.making.replay_oracle import quickest_unique_oracle
from csp_puzzles.rules.constraint import constraint_by_place
from csp_puzzles.rules.numbering import Preferences
from csp_puzzles.solving.counterexamples import Counterexamples
from csp_puzzles.solving.cut_loop import cut_loop_for

_MAX_EDITS_PER_CELL = 3  # changing numbers can go round in circles


class GreedyCover:
    """A greedy cover of one puzzle's second answers. No edit turns the `arrows`, which map cells to directions."""

    def __init__(
        self, puzzle: Puzzle, answer: Shading, preferences: Preferences, deadline: Deadline, arrows: Mapping[int, str]
    ) -> None:
        self._arrows = arrows
        self._given, self._answer, self._preferences, self._deadline = puzzle, answer, preferences, deadline
        self._genre = genre = genre_of(puzzle)
        truth = genre.measure.true_numbers(puzzle, answer) if genre.measure else {}
        self._truth = {cell: value for cell, value in truth.items() if preferences.allows(value)}
        self._counterexamples = Counterexamples(puzzle.edited(self._truth), answer) if genre.measure else None
        single_flips = [places for _, places in self._counterexamples.one_flip_away()] if self._counterexamples else []
        self.first = self._cover(filter(puzzle.clues.keys().isdisjoint, single_flips))
        """The places whose true numbers rule out every second answer that is one flip away."""

    def covered(self) -> Puzzle | None:
        """Return the unique puzzle, with no redundant added number, or None if a second answer survives all edits."""
        puzzle, tried = self._with_true(self._given, self.first), set()
        for _ in range(_MAX_EDITS_PER_CELL * puzzle.board.size):
            if self._counterexamples:
                puzzle = self._with_distinguishing_places(puzzle, self._counterexamples)
            other = cut_loop_for(puzzle, self._deadline).second_answer(self._answer)
            if other is None:
                return self._without_redundant_edits(puzzle.with_shading(self._answer))
            tried.add(puzzle)
            edited = next((each for each in self._edited_against(puzzle, other) if each not in tried), None)
            if edited is None:
                break
            puzzle = edited
        return None

    def _with_distinguishing_places(self, puzzle: Puzzle, counterexamples: Counterexamples) -> Puzzle:
        """Add true numbers for as long as they rule out counterexamples, of which one solve finds many."""
        loop = cut_loop_for(puzzle, self._deadline)
        constraint_at = constraint_by_place(self._genre.constraints(self._with_true(puzzle, self._truth)))
        while True:
            harvests = (counterexamples.harvest(*each, puzzle.numbers) for each in loop.blocked_rounds(self._answer))
            found = next(filter(None, harvests), [])
            cells = self._cover(set(counterexample) - puzzle.numbers.keys() for counterexample in found)
            if not cells:
                return puzzle
            puzzle = self._with_true(puzzle, cells)
            if self._genre.clue_scheme.is_additive:  # the model can be extended, and need not be rebuilt
                loop.model.fix(unshaded=[cell for cell in cells if cell in puzzle.never_shaded])
                for cell in cells:
                    constraint_at[cell].encode(loop.model)
            else:
                loop = cut_loop_for(puzzle, self._deadline)

    def _edited_against(self, puzzle: Puzzle, other: Shading) -> Iterator[Puzzle]:
        """Yield the puzzle after each edit that keeps the answer and rules out `other`. Additions come first."""
        edits, answers = Edits(puzzle, self._preferences, self._deadline, self._arrows), [self._answer, other]
        differing = self._answer ^ other
        places = nearest_first(puzzle, edits.places, [min(differing)])
        additions = edits.distinguishing(
            [cell for cell in places if cell not in puzzle.numbers], answers, mask_of(differing)
        )
        changes = edits.distinguishing([cell for cell in places if cell in puzzle.numbers], answers, mask_of(differing))
        for edit in chain(additions, edits.against(self._answer, other), changes):
            if edits.keeping(edit, answers) == [self._answer]:
                yield puzzle.edited(edit)
        if self._genre.sites.affect_other_clues:  # it may take several clues to rule out one answer
            yield from (
                puzzle.edited(edit) for edit in edits.against(self._answer, other) if edits.keeping(edit, answers)
            )

    def _with_true(self, puzzle: Puzzle, cells: Iterable[int]) -> Puzzle:
        return puzzle.edited({cell: self._truth[cell] for cell in cells})

    def _cover(self, counterexamples: Iterable[Iterable[int]]) -> list[int]:
        """Return a greedy hitting set of the counterexamples, each of which is given as its distinguishing places.

        A counterexample is ignored if none of its places can be numbered.
        """
        left, chosen = list(filter(None, [self._truth.keys() & places for places in counterexamples])), []
        tally = Counter(chain(*left))
        while left:
            self._deadline.check()
            best = max(tally, key=lambda cell: (tally[cell], cell not in self._given.clues, -self._truth[cell], -cell))
            chosen.append(best)
            tally.subtract(chain(*[counterexample for counterexample in left if best in counterexample]))
            left, tally = [counterexample for counterexample in left if best not in counterexample], +tally
        return chosen

    def _without_redundant_edits(self, puzzle: Puzzle) -> Puzzle:
        added = puzzle.numbers.keys() - self._given.clues.keys()
        added -= set(self._genre.clue_scheme.false_numbers(puzzle, self._answer))
        if not added or self._genre.sites.affect_other_clues:  # here a removed number would leave a `?` behind
            return puzzle
        order = sorted(added, key=lambda cell: (-self._truth.get(cell, 0), cell))
        return quickest_unique_oracle(puzzle, INCREMENTAL, self._deadline).remove(puzzle, list(zip(order)), 0)[0]
