"""This module takes numbers off a full board, down to a share and on until it is hard enough, and puts some back."""

from bisect import bisect
from collections import Counter
from functools import cached_property
from itertools import chain
from math import dist

from csp_puzzles.core.clues import number_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making import constants
from csp_puzzles.making.level_oracle import LevelOracle
from csp_puzzles.making.placement import Groups, grouped
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.unique_oracle import AmbiguousError, unique_oracle


class Removal:
    """A removal works on one `full` board, which carries its answer. The numbered cells of `draft` stay numbered."""

    def __init__(self, full: Puzzle, draft: Puzzle, plan: Plan, rng: Rng, engine: str, deadline: Deadline) -> None:
        self._full, self._plan, self._rng, self._engine, self._deadline = full, plan, rng, engine, deadline
        self._rule = genre_of(full).clue_rule
        staying = {*self._rule.false_numbers(full, full.shading), *draft.clues}
        self._groups = grouped(full.board, plan, full.numbers.keys() - staying)
        self._places = len(self._rule.places(full))

    @cached_property
    def _levels(self) -> LevelOracle:
        return LevelOracle(self._full, self._plan, self._deadline)

    def _is_too_easy(self, puzzle: Puzzle) -> bool:
        return bool(self._plan.too_weak) and self._levels.is_too_easy(puzzle)

    def thinned(self) -> Puzzle | None:
        """Remove numbers in a random order. A theme tries several, and keeps the one whose wall steps suit it best."""
        orders = 1 if self._plan.walls is None else max(1, constants.CELLS_THINNED // self._full.board.size)
        try:
            puzzles = [self._one_order() for _ in range(orders)]
        except AmbiguousError:
            return None
        if orders == 1:
            return puzzles[0]
        return min(puzzles, key=lambda each: (self._is_too_easy(each), self._levels.wall_cost(each)))

    def _one_order(self) -> Puzzle:
        plan, puzzle, order = self._plan, self._full, self._order()
        oracle = unique_oracle(puzzle, self._engine, self._deadline) if plan.by_solver else self._levels
        share = target = self._places * plan.profile.numbered_percent // 100 if plan.quota is None else plan.quota
        untried, at_start_of_pass = order, puzzle
        while untried:
            puzzle, untried = oracle.remove(puzzle, untried, target)
            if not untried and not self._rule.monotone and plan.quota is not None and puzzle != at_start_of_pass:
                # A number that had to stay may be spare now that others have gone.
                untried, at_start_of_pass = [cells for cells in order if cells[0] in puzzle.numbers], puzzle
            if len(puzzle.numbers) <= target:
                if not self._is_too_easy(puzzle):
                    return puzzle
                target = len(puzzle.numbers) - 1 - self._places * constants.STEP_PERCENT // 100
        exchanges = plan.profile.exchanges * min(cells := puzzle.board.size, constants.CELLS_EXCHANGED) ** 2 // cells**2
        for _ in range(exchanges if self._rule.monotone and not plan.by_solver else 0):
            other = self._exchanged(puzzle, order) if len(puzzle.numbers) > share else puzzle
            if other != puzzle and len(other.numbers) <= len(puzzle.numbers) and not self._is_too_easy(other):
                puzzle = other
        return puzzle

    def _order(self) -> Groups:
        """Return the groups in a random order, in which the numbers that the profile would keep come late."""
        profile, rng = self._plan.profile, self._rng
        value = {cell: number_in(clue) or 0 for cell, clue in self._full.numbers.items()}
        if not profile.number_mix:
            return sorted(rng.shuffled(self._groups), key=lambda cells: min(value[cells[0]], profile.dull_below))
        starts = list(profile.number_mix)
        kind = {cell: starts[bisect(starts, each) - 1] for cell, each in value.items()}
        wanted = {each: profile.number_mix[each] / count for each, count in Counter(kind.values()).items()}
        return sorted(self._groups, key=lambda cells: -rng.fraction() / max([wanted[kind[cell]] for cell in cells]))

    def _exchanged(self, puzzle: Puzzle, order: Groups) -> Puzzle:
        """Put some numbers back into a puzzle from which none can go, and then let its own numbers go first."""
        own = sorted((cells for cells in order if cells[0] in puzzle.numbers), key=puzzle.shading.isdisjoint)
        others = [cells for cells in order if cells[0] not in puzzle.numbers]
        back = self._rng.shuffled(others[len(others) // 3 :])[: max(len(others) // 4, 2 * len(own) // 3)]
        return self._levels.remove(self._with(puzzle, back), own + back, 0)[0]

    def hardened(self, puzzle: Puzzle) -> Puzzle | None:
        """Return the puzzle if it is hard enough, or else try to give it a bottleneck.

        For that, the numbers around a random cell are cleared until the weaker level is stuck there, and then others
        are put back that help only the plan's level.
        """
        if not self._is_too_easy(puzzle):
            return puzzle
        board, rng, levels = puzzle.board, self._rng, self._levels
        can_try = self._rule.monotone and not self._plan.by_solver
        for _ in range(board.size // constants.CELLS_A_BOTTLENECK_TRY if can_try else 0):
            centre = board.cell(rng.between(0, board.size - 1))
            own = [cells for cells in self._groups if cells[0] in puzzle.numbers]
            own.sort(key=lambda cells: min([dist(board.cell(cell), centre) for cell in cells]))
            count = 1
            while levels.is_too_easy(cleared := puzzle.without(set(chain(*own[:count])))) and count < len(own):
                count += 1 + count // 2
            spare = rng.shuffled([cells for cells in self._groups if cells[0] not in cleared.numbers])
            if count < len(own) and (harder := levels.unblocked(cleared, spare)):
                added = [cells for cells in spare if cells[0] in harder.numbers]
                return levels.remove(harder, added, len(puzzle.numbers))[0]
        return None

    def put_back(self, puzzle: Puzzle) -> Puzzle | None:
        """Return the puzzle with as many of the full board's numbers as keep its level, up to the plan's quota."""
        plan, levels, quota = self._plan, self._levels, self._plan.quota or 0
        gone = [cells for cells in reversed(self._order()) if cells[0] not in puzzle.numbers]
        # Numbers go back first where the level is stuck, and then anywhere, by group testing.
        if not (solvable := levels.unblocked(puzzle, gone) if plan.by_solver else puzzle):
            return None
        puzzle = solvable
        pending = [[cells for cells in gone if cells[0] not in puzzle.numbers]]
        while pending and len(puzzle.numbers) + len(plan.turns) <= quota:
            some = pending.pop()
            fuller = self._with(puzzle, some) if len(puzzle.numbers) + sum(map(len, some)) <= quota else None
            if fuller and (not self._is_too_easy(fuller) if self._rule.monotone else levels.has_level(fuller)):
                puzzle = fuller
            elif len(some) > 1:
                pending += [some[len(some) // 2 :], some[: len(some) // 2]]
        return puzzle

    def _with(self, puzzle: Puzzle, groups: Groups) -> Puzzle:
        return puzzle.edited({cell: self._full.numbers[cell] for cell in chain(*groups)})
