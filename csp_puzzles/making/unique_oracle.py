"""This module holds the oracle that asks whether a board has only its intended answer, and removes numbers by it.

The definition is the plain loop: try each number in turn, and let it go if a blocked solve finds no second answer. Both
methods here give just that result with fewer solves. The incremental engine makes those, and the chosen one confirms.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, pairwise

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.placement import Groups
from csp_puzzles.rules.constraint import Numbers, constraint_by_place
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for
from csp_puzzles.solving.rivals import Rivals

_FIRST_STAGE_PERCENT, _CELLS_A_STAGE_STEP = 16, 600  # far below this share, a replay runs ahead to slow, vague boards
_SPARE_GROUPS, _CELLS_A_SPARE_GROUP = 6, 100  # fixed numbers make a smaller model, so a solver lasts only so far
_NUMBERS_A_SOLVER = 300  # numbers that wait their turn are assumptions, which every solve pays for


class AmbiguousError(Exception):
    """The board had a second answer before any number went."""


class UniqueOracle:
    """This oracle removes numbers from one full board, which carries its answer, by one blocked solve for each group.

    A second answer that an earlier solve found saves the solve, for as long as it still is one.
    """

    def __init__(self, full: Puzzle, engine: str, deadline: Deadline) -> None:
        self._full, self._answer, self._engine, self._deadline = full, full.shading, engine, deadline
        self._rivals = Rivals(full, full.shading) if genre_of(full).measure else None
        self._constraint_at = constraint_by_place(genre_of(full).constraints(full))
        self._known: defaultdict[int, list[tuple[Shading, list[int]]]] = defaultdict(list)
        """For each witness, this holds its rivals: the cells in which each differs, and all its witnesses."""
        self._gone: list[int] = []

    def remove(self, puzzle: Puzzle, order: Groups, target: int) -> tuple[Puzzle, Groups]:
        """Try the groups in turn until `target` numbers are left. Return the puzzle and the groups not yet tried."""
        numbers, tried = dict(puzzle.numbers), 0
        while tried < len(order) and len(numbers) > target:
            batch = order[tried : tried + _NUMBERS_A_SOLVER]
            model = compile_puzzle(
                puzzle.without_numbers(puzzle.numbers.keys() - numbers), self._deadline, optional=list(chain(*batch))
            )
            loop, waiting = CutLoop(model), list(model.present.values())
            for cells in batch:
                if len(numbers) <= target:
                    break
                tried += 1
                taken = {cell: numbers.pop(cell) for cell in cells}
                switches = [-literal for literal in waiting[: len(cells)]]
                waiting = waiting[len(cells) :]
                known = (self._is_answer(numbers, *rival) for cell in cells for rival in self._known[cell])
                if any(known) or self._solves(loop, cells, switches + waiting):
                    numbers |= taken
                    switches = [-literal for literal in switches]
                model.clauses += [(literal,) for literal in switches]
        gone = [cell for cell in chain(*order) if cell not in numbers]
        self._gone += gone
        return puzzle.without_numbers(set(gone)), order[tried:]

    def _solves(self, loop: CutLoop, cells: Sequence[int], assume: list[int]) -> bool:
        """Return whether a blocked solve finds a second answer without these numbers, and remember it if so."""
        other = loop.second_answer(
            self._answer,
            self._rivals.around(cells) if self._rivals else range(self._full.board.size),
            assume,
            lean="neither",
        )
        if other is None:
            return False
        flips = other ^ self._answer
        rival = self._rivals.flipping(flips) if self._rivals else None
        if rival:
            for witness in rival.witnesses:
                self._known[witness].append((flips, rival.witnesses))
        return True

    def _is_answer(self, numbers: Numbers, flips: Shading, witnesses: list[int]) -> bool:
        """Return whether a known rival meets these numbers. It may stop doing so when a number goes."""
        full, shaded = self._full, self._answer ^ flips
        can_hold = genre_of(full).sites.can_hold
        if any((cell in numbers or cell in full.hidden) and not can_hold(cell in shaded) for cell in flips):
            return False
        constraints = {self._constraint_at[cell] for cell in witnesses if cell in self._constraint_at}
        return all(constraint.numbered(numbers).holds(full.board, shaded) for constraint in constraints)

    def confirm(self) -> None:
        """Have the chosen engine prove every board on the way, in one blocked solve.

        Under an additive scheme that is not needed, since the proof of the last board covers those with more numbers.
        """
        gone = self._gone
        if not gone or self._engine == INCREMENTAL or genre_of(self._full).clue_scheme.is_additive:
            return
        model = compile_puzzle(self._full, self._deadline, optional=gone)
        model.clauses += [(-model.present[earlier], model.present[later]) for earlier, later in pairwise(gone)]
        CutLoop(model).confirm(self._answer, self._engine)


class ReplayOracle:
    """This oracle is for an additive measure, and works by counterexample-guided refinement.

    Each known rival is remembered by its witnesses. The plain loop is replayed against those alone, and only the board
    that results is solved. If that is unique, so was every board on the way, and each number that stayed has a real
    rival to show for it. If not, the solver's rivals are remembered for the next replay.
    """

    def __init__(self, full: Puzzle, deadline: Deadline) -> None:
        self._full, self._deadline, self._rivals = full, deadline, Rivals(full, full.shading)
        self._constraint_at = constraint_by_place(genre_of(full).constraints(full))
        self._witnesses = [witnesses for _, witnesses in self._rivals.one_flip_away()]

    def remove(self, puzzle: Puzzle, order: Groups, target: int) -> tuple[Puzzle, Groups]:
        """Try the groups in turn until `target` numbers are left. Return the puzzle and the groups not yet tried."""
        self._order, self._place = order, {cell: place for place, cells in enumerate(order) for cell in cells}
        self._locked = puzzle.clues.keys() - self._place.keys()
        self._last_to_rule_out: list[list[list[int]]] = [[] for _ in order]
        """Each rival is filed under the last group that rules it out, since it can matter only there."""
        self._file(self._witnesses)
        size, numbered, kept, tried = puzzle.board.size, set(puzzle.numbers), set[int](), 0
        goal, self._horizon = size * _FIRST_STAGE_PERCENT // 100, -1
        while tried < len(order) and len(numbered) > target:
            staying, end = self._replay(kept, tried, len(numbered) - max(goal, target))
            going = [cell for place in range(tried, end) if place not in staying for cell in order[place]]
            if going and end > self._horizon:
                self._horizon = end + _SPARE_GROUPS + size // _CELLS_A_SPARE_GROUP
                fixed = puzzle.without_numbers((puzzle.numbers.keys() - numbered).union(*order[tried : self._horizon]))
                loop = cut_loop_for(fixed, self._deadline)
            if not going or not self._finds_rivals(loop, numbered.difference(going), fixed.numbers, going):
                numbered, kept, tried = numbered.difference(going), staying, end
                goal = len(numbered) - 1 - size // _CELLS_A_STAGE_STEP
        return puzzle.without_numbers(puzzle.numbers.keys() - numbered), order[tried:]

    def _replay(self, kept: set[int], start: int, spare: int) -> tuple[set[int], int]:
        """Go on from `start` until `spare` numbers have gone. Return the groups that then stay, and where it ended."""
        kept = set(kept)
        for place in range(start, len(self._order)):
            if spare <= 0:
                return kept, place
            if any(map(kept.isdisjoint, self._last_to_rule_out[place])):
                kept.add(place)
            else:
                spare -= len(self._order[place])
        return kept, len(self._order)

    def _finds_rivals(self, loop: CutLoop, numbered: set[int], compiled: Collection[int], going: Sequence[int]) -> bool:
        """Solve the board that has just the `numbered` cells, and file its rivals. Return whether there were any."""
        model = loop.model
        for cell in sorted(numbered.difference(compiled, model.present)):
            model.make_optional(cell, self._full.traits)
            self._constraint_at[cell].encode(model)
        assume = [literal if cell in numbered else -literal for cell, literal in model.present.items()]
        for shaded, is_answer in loop.blocked_rounds(self._full.shading, self._rivals.around(going), assume):
            if found := [rival.witnesses for rival in self._rivals.harvest(shaded, is_answer, numbered)]:
                self._witnesses += found
                self._file(found)
                return True
        return False

    def _file(self, rivals: Iterable[Collection[int]]) -> None:
        for witnesses in filter(self._locked.isdisjoint, rivals):
            places = [self._place[cell] for cell in witnesses if cell in self._place]
            if not places:
                raise AmbiguousError
            self._last_to_rule_out[max(places)].append(places)


class RoughOracle:
    """This oracle is for an additive measure. It makes no solve, and knows only the rivals that are one flip away."""

    def __init__(self, full: Puzzle) -> None:
        self._rivals_of: defaultdict[int, list[Sequence[int]]] = defaultdict(list)
        """For each number, this holds the witnesses of each rival that it rules out."""
        for _, witnesses in Rivals(full, full.shading).one_flip_away():
            for cell in witnesses:
                self._rivals_of[cell].append(witnesses)

    def remove(self, puzzle: Puzzle, order: Groups, target: int) -> tuple[Puzzle, Groups]:
        """Try the groups in turn until `target` numbers are left. Return the puzzle and the groups not yet tried."""
        numbered, tried = set(puzzle.numbers), 0
        while tried < len(order) and len(numbered) > target:
            cells = order[tried]
            numbered.difference_update(cells)
            if any(numbered.isdisjoint(witnesses) for cell in cells for witnesses in self._rivals_of[cell]):
                numbered.update(cells)
            tried += 1
        return puzzle.without_numbers(puzzle.numbers.keys() - numbered), order[tried:]


def unique_oracle(full: Puzzle, engine: str, deadline: Deadline) -> UniqueOracle | ReplayOracle:
    """Return the quickest oracle that suits the genre."""
    genre = genre_of(full)
    return (
        ReplayOracle(full, deadline)
        if genre.measure and genre.measure.is_additive
        else UniqueOracle(full, engine, deadline)
    )
