"""Adds numbers to a puzzle until a chosen answer is its only one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import dist, isqrt

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.making.repair.terms import Terms
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.numbering import Edit
from csp_puzzles.solving.cut_loop import cut_loop_for
from csp_puzzles.solving.rivals import Rivals

_MOST_EDITS_A_UNIT = 30


def pinned(puzzle: Puzzle, answer: Shading, terms: Terms) -> Puzzle:
    """One number more where one will do; otherwise few, and none of them spare."""
    for broken in broken_rules(puzzle, answer):  # a variant's rules may undo what its base corrected
        raise UnreachableError(f"no repair was found for this shading: {broken.message}")
    pinning = Pinning(puzzle, answer, terms)
    return (pinning.with_one_number() or pinning.without_spares(pinning.with_enough_numbers())).with_shading(answer)


class Additions:
    """Tells which answers of a puzzle stay answers with one number more, or changed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, genre = puzzle, genre_of(puzzle)
        self._constraints_at: dict[int, list[Constraint]] = {}
        for constraint in genre.constraints(puzzle.with_clues(dict.fromkeys(genre.clue_rule.places(puzzle), HIDDEN))):
            for place in constraint.places:
                self._constraints_at.setdefault(place, []).append(constraint)

    def staying(self, cell: int, value: Clue, answers: Iterable[Shading]) -> Iterator[Shading]:
        puzzle = self._puzzle
        constraints = [
            constraint.numbered({**puzzle.numbers, cell: value}) for constraint in self._constraints_at[cell]
        ]
        for shaded in answers:
            if (cell not in shaded or puzzle.traits.shades_numbers) and all(
                u.holds(puzzle.board, shaded) for u in constraints
            ):
                yield shaded


class Pinning:
    def __init__(self, puzzle: Puzzle, answer: Shading, terms: Terms) -> None:
        self._given, self._answer, self._terms = puzzle, answer, terms
        self._genre = genre_of(puzzle)
        self._measure = self._genre.measure
        truth = self._measure.true_numbers(puzzle, answer) if self._measure else {}
        self._truth = {cell: value for cell, value in truth.items() if terms.preferences.allows(value)}
        self._rivals = Rivals(puzzle.with_clues(truth), answer) if self._measure else None

    def _second_answer(self, puzzle: Puzzle) -> Shading | None:
        return cut_loop_for(puzzle, self._terms.deadline).second_answer(self._answer)

    def _with_true(self, puzzle: Puzzle, *cells: int) -> Puzzle:
        return puzzle.edited({cell: self._truth[cell] for cell in cells})

    def _simple_rivals(self) -> list[Sequence[int]]:
        """The witnesses of each second answer that is one flip away."""
        flips = self._rivals.one_flip_away() if self._rivals else ()
        return [witnesses for _, witnesses in flips if self._given.clues.keys().isdisjoint(witnesses)]

    def against_simple_rivals(self) -> list[int]:
        return self._cover(self._simple_rivals())

    def with_one_number(self) -> Puzzle | None:
        given = candidate = self._given
        simple = self._simple_rivals()
        places = (self._truth.keys() - given.numbers.keys()).intersection(*simple)
        if not (cells := sorted(places, key=lambda cell: (cell not in given.clues, -cell))) and simple:
            return None
        while (other := self._second_answer(candidate)) is not None:
            if not broken_rules(given, other):  # then any one number that will do must rule it out
                cells = [cell for cell in cells if self._rules_out(cell, other)]
            if not cells:
                return None
            candidate = self._with_true(given, cells.pop())
        return candidate

    def _rules_out(self, cell: int, other: Shading) -> bool:
        assert self._measure
        is_covered = cell in other and not self._genre.shades_numbers
        return is_covered or self._measure.true_value(self._given, other, cell) != self._truth[cell]

    def with_enough_numbers(self) -> Puzzle:
        puzzle, tried = self._with_true(self._given, *self.against_simple_rivals()), {self._given}
        if self._rivals and self._genre.clue_rule.monotone:
            puzzle = self._with_witnesses(puzzle, self._rivals)
        edits_left = _MOST_EDITS_A_UNIT * max(len(self._genre.constraints(puzzle)), isqrt(puzzle.board.size))
        while (other := self._second_answer(puzzle)) is not None:
            tried.add(puzzle)
            rivals = self._rivals.harvest(other, True, puzzle.numbers) if self._rivals else []
            free = [[cell for cell in rival.witnesses if cell not in puzzle.numbers] for rival in rivals]
            fuller = self._with_true(puzzle, *self._cover(free))
            if fuller in tried:
                fuller, edits_left = self._edited_against(puzzle, other, tried), edits_left - 1
            if fuller in tried or edits_left < 0:
                place = puzzle.board.name(min(other ^ self._answer))
                raise UnreachableError(
                    f"no repair was found: every choice of numbers that was tried leaves {place} open"
                )
            puzzle = fuller
        return puzzle

    def _with_witnesses(self, puzzle: Puzzle, rivals: Rivals) -> Puzzle:
        """A head start where a number only takes answers away: one solver can then be kept as numbers are added."""
        search, numbers = cut_loop_for(puzzle, self._terms.deadline), dict(puzzle.numbers)
        constraint_at = {
            cell: constraint
            for constraint in self._genre.constraints(self._with_true(puzzle, *self._truth))
            for cell in constraint.places
        }
        while True:
            found = (
                rivals.harvest(shaded, connected, numbers) for shaded, connected in search.blocked_rounds(self._answer)
            )
            cells = self._cover(
                [[c for c in rival.witnesses if c not in numbers] for rival in next(filter(None, found), [])]
            )
            if not cells:
                return puzzle.edited(numbers)
            for cell in cells:
                numbers[cell] = self._truth[cell]
                if not self._genre.shades_numbers:
                    search.model.fix(unshaded=[cell])
                constraint_at[cell].encode(search.model)

    def _cover(self, rivals: Sequence[Sequence[int]]) -> list[int]:
        """Few cells that include a witness of every rival that has one, each chosen for ruling out the most."""
        left, chosen = list(filter(None, [self._truth.keys() & rival for rival in rivals])), []
        tally = Counter(chain(*left))
        while left:
            self._terms.deadline.check()
            chosen.append(best := max(tally, key=lambda c: (tally[c], c not in self._given.clues, -self._truth[c], -c)))
            tally.subtract(chain(*[rival for rival in left if best in rival]))
            left, tally = [rival for rival in left if best not in rival], +tally
        return chosen

    def _edited_against(self, puzzle: Puzzle, other: Shading, tried: set[Puzzle]) -> Puzzle:
        """Where no true number helps: by the edit that changes the fewest given numbers, if there is one."""
        given = self._given.clues
        changes = sorted(
            self._terms.numbering(puzzle).edits_against(puzzle, self._answer, other),
            key=lambda edit: sum(given[c] == puzzle.clues.get(c) != value for c, value in edit.items() if c in given),
        )
        edits = changes if self._measure else chain(self._additions_against(puzzle, other), changes)
        hopeful = (each for each in map(puzzle.edited, edits) if each not in tried and broken_rules(each, other))
        return next(
            (each for each in hopeful if self._terms.allows(puzzle, each) and not broken_rules(each, self._answer)),
            puzzle,
        )

    def _additions_against(self, puzzle: Puzzle, other: Shading) -> Iterator[Edit]:
        """Numbers that keep the answer and not the other, near where the two differ. Given ones change last."""
        board, clue_rule, additions = puzzle.board, self._genre.clue_rule, Additions(puzzle)
        first, given, numbers = board.cell(min(other ^ self._answer)), self._given.numbers, puzzle.numbers
        places = () if self._genre.look.keeps_every_number else clue_rule.places(puzzle)
        for cell in sorted(places, key=lambda cell: (cell in given, cell in numbers, dist(board.cell(cell), first))):
            for value in self._terms.values(puzzle, cell):
                if list(additions.staying(cell, value, [self._answer, other])) == [self._answer]:
                    yield {cell: value}

    def without_spares(self, puzzle: Puzzle) -> Puzzle:
        given, truth = self._given.clues, self._truth
        while True:
            added = [cell for cell, clue in puzzle.clues.items() if cell not in given and clue == truth.get(cell)]
            if added:
                order = list(zip(sorted(added, key=lambda cell: -truth[cell])))
                puzzle = remove_numbers(puzzle, self._answer, order, 0, INCREMENTAL, self._terms.deadline)
            before = puzzle
            for cell in sorted({cell for cell, _ in given.items() ^ puzzle.clues.items()}.difference(added)):
                undone = puzzle.edited({cell: given.get(cell)})
                if not broken_rules(undone, self._answer) and self._second_answer(undone) is None:
                    puzzle = undone
            if puzzle == before:
                return puzzle
