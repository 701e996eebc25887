"""Removal of numbers from a full board, down to a count and until it is hard enough, and the putting back of some."""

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
from csp_puzzles.making.level_oracle import LevelOracle
from csp_puzzles.making.path_measures import missing_steps, step_counts
from csp_puzzles.making.placement import Orbits, orbits_of
from csp_puzzles.making.plan import Keep, Oracle, Plan
from csp_puzzles.making.replay_oracle import AmbiguousError, ReplayOracle, quickest_unique_oracle
from csp_puzzles.making.shared_lines import SharedLines
from csp_puzzles.making.unique_oracle import UniqueOracle

_STEP_PERCENT = 2  # a board that is too easy loses this share of its numbers before it is judged again
_CELLS_PER_BOTTLENECK_TRY = 12  # each try is cheap beside the local search, whose cost grows with the board
_ORDER_BUDGET = 600  # divided by the board's size, the orders compared when certain steps are wanted
_MAX_CELLS_FOR_ALL_EXCHANGES = 120  # a board with more cells than this gets fewer exchanges


class Removal:
    """The removal of numbers from one `full` board, which must store its answer. The clues of `draft` all stay."""

    def __init__(self, full: Puzzle, draft: Puzzle, plan: Plan, rng: Rng, engine: str, deadline: Deadline) -> None:
        self._full, self._plan, self._rng, self._engine, self._deadline = full, plan, rng, engine, deadline
        genre = genre_of(full)
        self._is_additive = genre.clue_scheme.is_additive
        staying = {*genre.clue_scheme.false_numbers(full, full.shading), *draft.clues}
        self._orbits = orbits_of(full.board, plan, full.numbers.keys() - staying)
        self._places = len(genre.sites.places(full))
        self._removed_by: dict[Puzzle, object] = {}

    @cached_property
    def _levels(self) -> LevelOracle:
        return LevelOracle(self._full, self._plan, self._deadline)

    def is_too_easy(self, puzzle: Puzzle) -> bool:
        return self._plan.too_easy is not None and self._levels.is_too_easy(puzzle)

    def thinned(self) -> Puzzle | None:
        """Remove numbers in a random order, or return None if the full board proves to have a second answer."""
        wanted = {**self._plan.liked_steps, **self._plan.required_steps}
        orders = max(1, _ORDER_BUDGET // self._full.board.size) if wanted else 1
        results = []
        for _ in range(orders):
            try:
                puzzle = self._thinned_in(self._order(), oracle := self._oracle())
            except AmbiguousError:
                return None
            self._removed_by[puzzle] = oracle
            if orders == 1:
                return puzzle
            flaws = self.is_too_easy(puzzle), missing_steps(wanted, step_counts(puzzle, self._deadline))
            if not any(flaws):
                return puzzle
            results.append((flaws, puzzle))
        return min(results, key=lambda result: result[0])[1]

    def confirm(self, puzzle: Puzzle) -> None:
        """Have the chosen engine repeat the blocked solves that led to a result of `thinned`."""
        if isinstance(oracle := self._removed_by.get(puzzle), UniqueOracle):
            oracle.confirm()

    @property
    def _count(self) -> int:
        """The count of numbers that the plan wants."""
        if self._plan.keep is Keep.USUAL:
            return self._places * self._plan.profile.numbered_percent // 100
        return self._plan.quota if self._plan.keep is Keep.QUOTA else 0

    def _oracle(self) -> LevelOracle | ReplayOracle | UniqueOracle:
        if self._plan.oracle is Oracle.REASONING:
            return self._levels
        return quickest_unique_oracle(self._full, self._engine, self._deadline)

    def _thinned_in(self, order: Orbits, oracle: LevelOracle | ReplayOracle | UniqueOracle) -> Puzzle:
        plan, puzzle, target = self._plan, self._full, self._count
        step = 1 + self._places * _STEP_PERCENT // 100
        if plan.oracle is Oracle.SOLVER and plan.level:  # this leaves room for the numbers that the level needs back
            step *= 2
            target -= step
        # Unless the scheme is additive, a number that had to stay may be redundant once others have gone.
        repeats_passes = not self._is_additive and plan.keep is not Keep.USUAL
        untried, at_start_of_pass = order, puzzle
        while untried:
            puzzle, untried = oracle.remove(puzzle, untried, target)
            if not untried and repeats_passes and puzzle != at_start_of_pass:
                untried, at_start_of_pass = self._among(puzzle, order), puzzle
            if len(puzzle.numbers) <= target:
                if not self.is_too_easy(puzzle):
                    return puzzle
                target = len(puzzle.numbers) - step
        if self._is_additive and plan.oracle is Oracle.REASONING:
            return self._after_exchanges(puzzle, order)
        return puzzle

    def _order(self) -> Orbits:
        """Return the orbits in a random order, in which the numbers that the profile would keep come late."""
        profile, rng = self._plan.profile, self._rng
        value = {cell: number_in(clue) or 0 for cell, clue in self._full.numbers.items()}
        if not profile.number_mix:
            return sorted(rng.shuffled(self._orbits), key=lambda cells: min(value[cells[0]], profile.dull_below))
        starts = list(profile.number_mix)
        kind = {cell: starts[bisect(starts, each) - 1] for cell, each in value.items()}
        wanted = {each: profile.number_mix[each] / count for each, count in Counter(kind.values()).items()}
        return sorted(self._orbits, key=lambda cells: -rng.fraction() / max([wanted[kind[cell]] for cell in cells]))

    def _after_exchanges(self, puzzle: Puzzle, order: Orbits) -> Puzzle:
        """Escape a local minimum with too many numbers: put others back, and then try to remove the old ones first."""
        cells = puzzle.board.size
        for _ in range(self._plan.profile.exchanges * min(cells, _MAX_CELLS_FOR_ALL_EXCHANGES) ** 2 // cells**2):
            if len(puzzle.numbers) <= self._count:
                break
            own, gone = sorted(self._among(puzzle, order), key=puzzle.shading.isdisjoint), self._gone(puzzle, order)
            back = self._rng.shuffled(gone[len(gone) // 3 :])[: max(len(gone) // 4, 2 * len(own) // 3)]
            other, _ = self._levels.remove(self._with(puzzle, back), own + back, 0)
            if other != puzzle and len(other.numbers) <= len(puzzle.numbers) and not self.is_too_easy(other):
                puzzle = other
        return puzzle

    def with_bottleneck(self, puzzle: Puzzle) -> Puzzle:
        """Return the puzzle with a bottleneck, if it is too easy and one is found.

        A bottleneck is a spot where the `too_easy` level is stuck but the plan's level is not. The numbers around a
        random cell are cleared until the puzzle is not too easy. Others are put back until the plan's level solves it.
        """
        if not self._is_additive or not self.is_too_easy(puzzle):
            return puzzle
        board, rng, levels = puzzle.board, self._rng, self._levels
        for _ in range(board.size // _CELLS_PER_BOTTLENECK_TRY):
            centre = board.cell(rng.between(0, board.size - 1))
            own = self._among(puzzle, self._orbits)
            own.sort(key=lambda cells: min([dist(board.cell(cell), centre) for cell in cells]))
            count = 1
            while count < len(own) and levels.is_too_easy(puzzle.without(set(chain(*own[:count])))):
                count += 1 + count // 2
            if count >= len(own):
                continue
            cleared = puzzle.without(set(chain(*own[:count])))
            candidates = rng.shuffled(self._gone(cleared, self._orbits))
            if harder := levels.put_back(cleared, candidates):
                return levels.remove(harder, self._among(harder, candidates), len(puzzle.numbers))[0]
        return puzzle

    def put_back(self, puzzle: Puzzle) -> Puzzle | None:
        """Return the puzzle with as many of the full board's numbers as keep its level, up to the plan's quota."""
        plan, gone = self._plan, self._gone(puzzle, self._order()[::-1])
        if self._is_additive:
            if not plan.numbers_share_lines:
                return self._levels.put_back(puzzle, gone, plan.quota)
            lines = SharedLines(puzzle.board)
            return self._levels.put_back(puzzle, lines.partners_first(puzzle.numbers, gone), plan.quota, lines.in_turn)
        # A number that comes back may undo what followed from the others, so each try is judged anew: group testing.
        pending = [gone]
        while pending and len(puzzle.numbers) + len(plan.transforms) <= plan.quota:
            some = pending.pop()
            fuller = self._with(puzzle, some)
            if len(fuller.numbers) <= plan.quota and self._levels.has_level(fuller):
                puzzle = fuller
            elif len(some) > 1:
                pending += [some[len(some) // 2 :], some[: len(some) // 2]]
        return puzzle

    def _among(self, puzzle: Puzzle, orbits: Orbits) -> Orbits:
        return [cells for cells in orbits if cells[0] in puzzle.numbers]

    def _gone(self, puzzle: Puzzle, orbits: Orbits) -> Orbits:
        return [cells for cells in orbits if cells[0] not in puzzle.numbers]

    def _with(self, puzzle: Puzzle, orbits: Orbits) -> Puzzle:
        return puzzle.edited({cell: self._full.numbers[cell] for cell in chain(*orbits)})
