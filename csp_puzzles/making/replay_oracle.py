"""Clue removal that gives `UniqueOracle`'s result in far fewer blocked solves, by counterexample-guided refinement."""

from collections.abc import Collection, Iterable, Sequence

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.placement import Orbits
from csp_puzzles.making.unique_oracle import UniqueOracle
from csp_puzzles.rules.constraint import constraint_by_place
from csp_puzzles.solving.counterexamples import Counterexamples
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for

# The first replay stops when this share of the cells is numbered: far below it, boards are ambiguous and slow to solve.
# Each later replay removes one number, and one more for every so many cells of the board.
_FIRST_REPLAY_PERCENT, _CELLS_PER_EXTRA_REMOVAL = 16, 600
# Fixed numbers make a smaller model, so a solver is built with only a few further orbits optional, and is rebuilt when
# a replay passes them.
_EXTRA_ORBITS, _CELLS_PER_EXTRA_ORBIT = 6, 100


class AmbiguousError(Exception):
    """The error for a board that had a second answer before any number was removed."""


class ReplayOracle:
    """Clue removal by counterexample-guided refinement. The genre must have an additive `measure`.

    That is, a shading gives each place one true number, and each number adds a constraint and changes no other.

    Each known counterexample is stored as its distinguishing places. The one-by-one removal loop is replayed against
    those alone, with no solver, and only the resulting board is solved. If that is unique, so was every board on the
    way, and each number that stayed is needed to rule out a real counterexample. If not, the solver's counterexamples
    are stored for the next replay.
    """

    def __init__(self, full: Puzzle, deadline: Deadline) -> None:
        self._full, self._deadline, self._counterexamples = full, deadline, Counterexamples(full, full.shading)
        self._constraint_at = constraint_by_place(genre_of(full).constraints(full))
        self._distinguishing = [distinguishing for _, distinguishing in self._counterexamples.one_flip_away()]

    def remove(self, puzzle: Puzzle, order: Orbits, target: int) -> tuple[Puzzle, Orbits]:
        """Try the orbits in turn until `target` numbers are left. Return the puzzle and the orbits not yet tried."""
        self._order, self._position = order, {cell: position for position, cells in enumerate(order) for cell in cells}
        self._locked = puzzle.clues.keys() - self._position.keys()
        self._last_to_rule_out: list[list[list[int]]] = [[] for _ in order]
        """The counterexamples, each under the last orbit that rules it out, since it can matter only there."""
        self._store(self._distinguishing)
        size, numbered, kept, tried = puzzle.board.size, set(puzzle.numbers), set[int](), 0
        goal, self._horizon = size * _FIRST_REPLAY_PERCENT // 100, -1
        while tried < len(order) and len(numbered) > target:
            staying, end = self._replay(kept, tried, len(numbered) - max(goal, target))
            going = [cell for position in range(tried, end) if position not in staying for cell in order[position]]
            if going and end > self._horizon:
                self._horizon = end + _EXTRA_ORBITS + size // _CELLS_PER_EXTRA_ORBIT
                fixed = puzzle.without_numbers((puzzle.numbers.keys() - numbered).union(*order[tried : self._horizon]))
                loop = cut_loop_for(fixed, self._deadline)
            if not going or not self._finds_counterexamples(loop, numbered.difference(going), fixed.numbers, going):
                numbered, kept, tried = numbered.difference(going), staying, end
                goal = len(numbered) - 1 - size // _CELLS_PER_EXTRA_REMOVAL
        return puzzle.without_numbers(puzzle.numbers.keys() - numbered), order[tried:]

    def _replay(self, kept: set[int], start: int, to_remove: int) -> tuple[set[int], int]:
        """Replay from `start` until `to_remove` numbers have gone. Return the kept orbits, and where it stopped."""
        kept = set(kept)
        for position in range(start, len(self._order)):
            if to_remove <= 0:
                return kept, position
            if any(map(kept.isdisjoint, self._last_to_rule_out[position])):
                kept.add(position)
            else:
                to_remove -= len(self._order[position])
        return kept, len(self._order)

    def _finds_counterexamples(
        self, loop: CutLoop, numbered: set[int], compiled: Collection[int], going: Sequence[int]
    ) -> bool:
        """Solve the board with only the `numbered` cells, store its counterexamples, and return whether it had any."""
        model = loop.model
        for cell in sorted(numbered.difference(compiled, model.number_selectors)):
            model.make_optional(cell, self._full.traits)
            self._constraint_at[cell].add_to(model)
        assume = [literal if cell in numbered else -literal for cell, literal in model.number_selectors.items()]
        for shaded, is_answer in loop.blocked_rounds(self._full.shading, self._counterexamples.around(going), assume):
            if found := self._counterexamples.harvest(shaded, is_answer, numbered):
                self._distinguishing += found
                self._store(found)
                return True
        return False

    def _store(self, counterexamples: Iterable[Collection[int]]) -> None:
        for distinguishing in filter(self._locked.isdisjoint, counterexamples):
            positions = [self._position[cell] for cell in distinguishing if cell in self._position]
            if not positions:
                raise AmbiguousError
            self._last_to_rule_out[max(positions)].append(positions)


def quickest_unique_oracle(full: Puzzle, engine: str, deadline: Deadline) -> UniqueOracle | ReplayOracle:
    measure = genre_of(full).measure
    return ReplayOracle(full, deadline) if measure and measure.is_additive else UniqueOracle(full, engine, deadline)
