"""A half-solved board, and the direct steps that carry it on. Sets of cells and of units are integers of bits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import Constraint, PlacedNumbers
from csp_puzzles.rules.propagator import Deduction, Propagator

_MOST_DEDUCTION_BITS_KEPT = 2**16  # by one stepper; a deduction is about as long as the board
_MAX_SPARE_PROPAGATORS = 2000


class Assignment(NamedTuple):
    """It is a value, so a trial needs no undoing. Shaded cells that touch diagonally form a wall."""

    shaded: int
    unshaded: int
    loose: int
    """The shaded cells whose wall has not reached the border."""
    anchored: int
    """The cells that would join the border if shaded: those on it, and those that touch a wall that is."""
    active: int
    """The units that are in force and not yet met."""

    @property
    def known(self) -> int:
        return self.shaded | self.unshaded


class _Slot(NamedTuple):
    scope: int
    seen: dict[tuple[int, int], Deduction]
    propagate: Callable[[int, int], Deduction]
    numbered: int
    """The cells that its numbers keep unshaded."""


class Reasoner:
    """The steps of a puzzle's units, each in a numbered slot. A generator may put other units into them."""

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, walls: bool = True, constraints: Sequence[Constraint] | None = None
    ) -> None:
        genre = genre_of(puzzle)
        self.board, self.bits, self.deadline = puzzle.board, bitboard_of(puzzle.board), deadline
        self._shades_numbers, self._walls = genre.shades_numbers, walls
        self._most_kept = max(16, _MOST_DEDUCTION_BITS_KEPT // self.board.size)
        self._made: dict[tuple[int, PlacedNumbers], tuple[Propagator | None, _Slot]] = {}
        self._watchers = [0] * self.board.size
        self.constraints = list(genre.constraints(puzzle) if constraints is None else constraints)
        self.propagators: list[Propagator | None] = [None] * len(self.constraints)
        self._slots = [_Slot(0, {}, _met, 0)] * len(self.constraints)
        self._hidden = mask_of(puzzle.never_shaded) & ~mask_of(puzzle.numbers)
        for slot, constraint in enumerate(self.constraints):
            self.put(slot, constraint)

    def put(self, slot: int, constraint: Constraint) -> None:
        """The slot's unit with other numbers. Only while no position that is still in use has this slot active."""
        if (known := self._made.get(key := (slot, constraint.numbers))) is None:
            if len(self._made) > len(self.constraints) + _MAX_SPARE_PROPAGATORS:
                self._made.clear()
            self.deadline.check()
            numbered = 0 if self._shades_numbers else mask_of([cell for cell, _ in constraint.numbers])
            scope, propagate = (
                (propagator.scope, propagator.propagate)
                if (propagator := constraint.propagator(self.board))
                else (0, _met)
            )
            known = self._made[key] = propagator, _Slot(scope, {}, propagate, numbered)
        before, one, watchers = self._slots[slot].scope, 1 << slot, self._watchers
        self.constraints[slot], (self.propagators[slot], self._slots[slot]) = constraint, known
        for cell in cells_in(before ^ known[1].scope):
            watchers[cell] ^= one

    @property
    def all_slots(self) -> int:
        return (1 << len(self.constraints)) - 1

    def empty(self) -> Assignment:
        """No unit is in force yet."""
        inner = self.bits.all >> 2 << 1 if self.board.thin and self._walls else 0
        return Assignment(0, self._hidden | inner, 0, self.bits.border, 0)

    def start(self) -> Assignment | None:
        """The printed puzzle after every direct step."""
        return self.propagate(self.empty(), add=self.all_slots)

    def open_cells(self, assignment: Assignment) -> list[int]:
        return cells_in(self.bits.all ^ assignment.known)

    def watchers_of(self, cells: int) -> int:
        watchers, slots = self._watchers, 0
        while cells:
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            slots |= watchers[cell]
        return slots

    def deduction(self, slot: int, shaded: int, unshaded: int) -> Deduction:
        scope, seen, propagate, _ = self._slots[slot]
        view = shaded & scope, unshaded & scope
        try:
            return seen[view]
        except KeyError:
            if len(seen) == self._most_kept:
                seen.clear()
            seen[view] = deduction = propagate(*view)
            return deduction

    def shade(
        self, shaded: int, unshaded: int, loose: int, anchored: int, cells: int
    ) -> tuple[int, int, int, int] | None:
        """The first four parts of a position after these open cells are shaded, with neighbour and wall steps."""
        bits = self.bits
        while cells:
            cell = cells.bit_length() - 1
            one = 1 << cell
            cells ^= one
            if unshaded & one:
                return None
            shaded |= one
            unshaded |= bits.beside[cell]
            if not self._walls:
                continue
            wall, touching, twice = one, bits.diagonal[cell], 0
            if touching & loose:
                wall, touching, twice = bits.wall(one, loose)
            # A cell would split the board if it touched one wall twice, the border counting as a part of it.
            if anchored & one:
                unshaded |= (twice | touching & anchored) & ~shaded
                anchored |= touching
                loose &= ~wall
            else:
                unshaded |= twice & ~shaded
                loose |= one
        return None if shaded & unshaded else (shaded, unshaded, loose, anchored)

    def propagate(
        self, assignment: Assignment, shade: int = 0, unshade: int = 0, add: int = 0, goal: int = -1
    ) -> Assignment | None:
        """Settles these cells and puts these slots in force, then takes direct steps. None at a contradiction.

        It stops early, at a position that is good for nothing else, once the `goal` cells are known.
        """
        shaded, unshaded, loose, anchored, active = assignment
        told, active, waiting, deduction_of = shaded | unshaded, active | add, add, self.deduction
        unshaded |= unshade
        for slot in cells_in(add):
            unshaded |= self._slots[slot].numbered
        if (state := self.shade(shaded, unshaded, loose, anchored, shade & ~shaded)) is None:
            return None
        shaded, unshaded, loose, anchored = state
        while (known := shaded | unshaded) & goal != goal and (
            waiting := (waiting | self.watchers_of(known ^ told)) & active
        ):
            self.deadline.check()
            told = known
            while waiting:
                slot = waiting.bit_length() - 1
                waiting ^= (one := 1 << slot)
                if (deduction := deduction_of(slot, shaded, unshaded)) is None:
                    return None
                shade, unshade, met = deduction
                unshaded |= unshade
                if met:
                    active ^= one
                if shade and (shade := shade & ~shaded):
                    if (state := self.shade(shaded, unshaded, loose, anchored, shade)) is None:
                        return None
                    shaded, unshaded, loose, anchored = state
        return None if shaded & unshaded else Assignment(shaded, unshaded, loose, anchored, active)

    def probe(
        self, assignment: Assignment, cell: int, as_shaded: bool, rounds: int, asked: list[int] | None = None
    ) -> tuple[int, int, int, bool] | None:
        """A trial. None if it fails; otherwise the cells that it read, shaded and unshaded, and whether it ran dry.

        `asked` gains the slots of each round, as a record of the trial.
        """
        shaded, unshaded, loose, anchored, active = assignment
        one, slots, deduction_of = 1 << cell, self._slots, self.deduction
        told, read = shaded | unshaded, one
        shade, unshade = (one, 0) if as_shaded else (0, one)
        while True:
            if (state := self.shade(shaded, unshaded | unshade, loose, anchored, shade)) is None:
                return None
            shaded, unshaded, loose, anchored = state
            known = shaded | unshaded
            waiting, told, shade, unshade = self.watchers_of(known ^ told) & active, known, 0, 0
            if asked is not None:
                asked.append(waiting)
            while waiting:
                slot = waiting.bit_length() - 1
                waiting ^= 1 << slot
                if (deduction := deduction_of(slot, shaded, unshaded)) is None:
                    return None
                read |= slots[slot].scope
                shade |= deduction[0]
                unshade |= deduction[1]
            shade &= ~shaded
            ran_dry = not shade and not unshade & ~unshaded
            if ran_dry or not rounds:
                return read, shaded, unshaded, ran_dry
            rounds -= 1


def _met(shaded: int, unshaded: int) -> Deduction:
    return 0, 0, True
