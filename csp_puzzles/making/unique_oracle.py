"""Clue removal by blocked solves: try each number in turn, and let it go if a blocked solve finds no second answer.

The incremental engine makes those solves, and the chosen engine confirms them. `replay_oracle.py` gives the same result
with fewer solves, where the genre allows that.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.placement import Orbits
from csp_puzzles.rules.constraint import Numbers, constraint_by_place
from csp_puzzles.solving.agreement import confirm_blocked
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.counterexamples import Counterexamples
from csp_puzzles.solving.cut_loop import CutLoop

_NUMBERS_PER_SOLVER = 300  # numbers not yet tried are assumptions, which slow every solve


class UniqueOracle:
    """Clue removal from one full board, which must store its answer, by one blocked solve for each orbit.

    The solve is skipped if a second answer from an earlier solve is also a second answer without the orbit.
    """

    def __init__(self, full: Puzzle, engine: str, deadline: Deadline) -> None:
        self._full, self._answer, self._engine, self._deadline = full, full.shading, engine, deadline
        self._counterexamples = Counterexamples(full, full.shading) if genre_of(full).measure else None
        self._constraint_at = constraint_by_place(genre_of(full).constraints(full))
        self._known: defaultdict[int, list[tuple[Shading, list[int]]]] = defaultdict(list)
        """For each place, the counterexamples that it distinguishes: their flipped cells and distinguishing places."""
        self._gone: list[int] = []

    def remove(self, puzzle: Puzzle, order: Orbits, target: int) -> tuple[Puzzle, Orbits]:
        """Try the orbits in turn until `target` numbers are left. Return the puzzle and the orbits not yet tried."""
        numbers, tried = dict(puzzle.numbers), 0
        while tried < len(order) and len(numbers) > target:
            batch = order[tried : tried + _NUMBERS_PER_SOLVER]
            model = compile_puzzle(
                puzzle.without_numbers(puzzle.numbers.keys() - numbers), self._deadline, optional=list(chain(*batch))
            )
            loop, waiting = CutLoop(model), list(model.number_selectors.values())
            for cells in batch:
                if len(numbers) <= target:
                    break
                tried += 1
                taken = {cell: numbers.pop(cell) for cell in cells}
                selectors = [-literal for literal in waiting[: len(cells)]]
                waiting = waiting[len(cells) :]
                known = (self._is_answer(numbers, *each) for cell in cells for each in self._known[cell])
                if any(known) or self._finds_second_answer(loop, cells, selectors + waiting):
                    numbers |= taken
                    selectors = [-literal for literal in selectors]
                model.clauses += [(literal,) for literal in selectors]
        gone = [cell for cell in chain(*order) if cell not in numbers]
        self._gone += gone
        return puzzle.without_numbers(set(gone)), order[tried:]

    def _finds_second_answer(self, loop: CutLoop, cells: Sequence[int], assume: list[int]) -> bool:
        """Return whether a blocked solve finds a second answer without these numbers, and remember it if so."""
        must_differ_in = self._counterexamples.around(cells) if self._counterexamples else None
        other = loop.second_answer(self._answer, must_differ_in, assume, lean="neither")
        if other is None:
            return False
        flips = other ^ self._answer
        distinguishing = (self._counterexamples and self._counterexamples.flipping(flips)) or []
        for place in distinguishing:
            self._known[place].append((flips, distinguishing))
        return True

    def _is_answer(self, numbers: Numbers, flips: Shading, distinguishing: list[int]) -> bool:
        """Return whether a known counterexample, the answer with `flips` applied, satisfies these numbers.

        It must be checked again, since in a non-additive scheme removing a number can also rule a shading out.
        """
        full, shaded = self._full, self._answer ^ flips
        can_hold = genre_of(full).sites.can_hold
        if any((cell in numbers or cell in full.hidden) and not can_hold(cell in shaded) for cell in flips):
            return False
        constraints = {self._constraint_at[cell] for cell in distinguishing if cell in self._constraint_at}
        return all(constraint.numbered(numbers).holds(full.board, shaded) for constraint in constraints)

    def confirm(self) -> None:
        """Have the chosen engine prove that the board was unique after each removal, all in one blocked solve.

        Under an additive scheme that is not needed, since the proof of the last board covers those with more numbers.
        """
        gone = self._gone
        if not gone or self._engine == INCREMENTAL or genre_of(self._full).clue_scheme.is_additive:
            return
        model = compile_puzzle(self._full, self._deadline, optional=gone)
        model.clauses += [
            (-model.number_selectors[earlier], model.number_selectors[later]) for earlier, later in pairwise(gone)
        ]
        confirm_blocked(CutLoop(model), self._answer, self._engine)
