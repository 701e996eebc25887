"""Propagation of a puzzle's constraints to a fixpoint, and probes of single cells.

Sets of cells are bitboards. Each constraint sits in a numbered *slot*, and sets of slots are bitsets too. A slot
watches the cells of its propagator's scope, and is woken only when one of those is settled. Its results are memoized by
what is known of that scope.

The two shared rules are propagated here as well. The neighbours of a shaded cell are unshaded. Shaded cells that touch
diagonally form a *wall*, and a cell is unshaded if shading it would close a wall into a ring, or join the border twice.
"""

from collections.abc import Sequence
from copy import copy
from typing import Literal, NamedTuple, Self

from csp_puzzles.core.bitboard import EVERYWHERE, bitboard_of, cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, PuzzleError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import Constraint, PlacedNumbers
from csp_puzzles.rules.propagator import Deduction, Propagator

_MAX_MEMO_BITS = 2**18  # for one slot, with entries as long as the board; at 50×50, a larger memo saves no more time
_MAX_SPARE_SLOTS = 2000
NO_ANSWER = -1

_PackedDeduction = tuple[int, bool] | Literal[False]
"""The packed cells that a propagator settles and whether it is then entailed, or False at a contradiction."""


class Assignment(NamedTuple):
    """A partial assignment of the cells. It is immutable, so a probe has nothing to undo."""

    shaded: int
    unshaded: int
    loose: int
    """The shaded cells whose wall has not reached the border."""
    anchored: int
    """The cells that would join the border if shaded: they lie on it, or touch a wall that does."""
    active: int
    """The slots that are enabled, and whose constraints are not yet entailed."""

    @property
    def known(self) -> int:
        return self.shaded | self.unshaded


class Probe(NamedTuple):
    """The result of a probe that met no contradiction: what it read, and what it implied."""

    read: int
    shaded: int
    unshaded: int
    is_fixpoint: bool


class _Slot:
    """A propagator and its memo.

    The memo's keys and values are *packed*: the shaded cells and the unshaded ones stand side by side in one integer,
    so that the inner loops need one operation for both.
    """

    __slots__ = ("_support", "memo", "numbered", "packed_scope", "propagator", "scope", "weaker")

    def __init__(self, propagator: Propagator | None, numbered: int, size: int) -> None:
        self.propagator, self.numbered = propagator, numbered
        self.scope = propagator.scope if propagator else 0
        self.packed_scope = self.scope << size | self.scope
        self.memo: dict[int, _PackedDeduction] = {}
        weaker = propagator and propagator.for_level_one
        self.weaker = None if weaker is propagator else _Slot(weaker, numbered, size)
        """The slot that level 1 uses in its place, if there is one."""
        self._support = NO_ANSWER, 0

    def support(self, answer: int) -> int:
        """Return the propagator's `entailing_cells`, which are cached for the latest answer."""
        if self._support[0] != answer:
            self._support = answer, self.propagator.entailing_cells(answer) if self.propagator else 0
        return self._support[1]


class Reasoner:
    """The propagators of one puzzle. A generator may `put` other numbers into its slots."""

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline,
        constraints: Sequence[Constraint] | None = None,
        trusts_claims: bool = True,
    ) -> None:
        """Load the puzzle's constraints, or these. A proof may not trust a user's claim that a function is monotone."""
        genre = genre_of(puzzle)
        self._genre, self._trusts_claims = genre, trusts_claims
        self.board, self.bits, self.deadline = puzzle.board, bitboard_of(puzzle.board), deadline
        self._shades_numbers, self._has_walls = genre.shades_numbers, True
        self._numbers_settle_cells = genre.numbers_settle_cells
        self._max_memo = max(16, _MAX_MEMO_BITS // self.board.size)
        self._made: dict[tuple[int, PlacedNumbers], _Slot] = {}
        self._watchers = [0] * self.board.size
        self.newly_watched: list[int] = []
        """A log of the cells that were added to a propagator's scope, extended each time that one grows."""
        self.constraints = list(genre.constraints(puzzle) if constraints is None else constraints)
        if not trusts_claims:
            self.constraints = [each.without_claim() for each in self.constraints]
        self.all_slots = (1 << len(self.constraints)) - 1
        self._slots = self._full_slots = [_Slot(None, 0, 0)] * len(self.constraints)
        self._level_one_slots = list(self._slots)
        self._given = mask_of(
            puzzle.given_cells if genre.has_circles else puzzle.hidden.intersection(puzzle.given_cells)
        )
        """The cells that are settled whichever numbers are active."""
        for slot, constraint in enumerate(self.constraints):
            self.put(slot, constraint)

    @property
    def relies_on_claims(self) -> bool:
        return self._trusts_claims and self._genre.has_claims

    def error(self, message: str) -> PuzzleError:
        """Return the error for a deduction that contradicts the known answer."""
        return self._genre.reasoning_error(message) if self._trusts_claims else EngineError(message)

    def for_level(self, level: int) -> Self:
        """Return a view of the same constraints that takes only the direct steps of this level."""
        view = copy(self)
        view._has_walls, view._slots = level > 1, self._full_slots if level > 1 else self._level_one_slots
        return view

    def put(self, slot: int, constraint: Constraint) -> None:
        """Replace a slot's constraint by the same one with other numbers.

        An assignment that the old constraint has contributed to must not be used afterwards.
        """
        key = slot, constraint.numbers
        if (made := self._made.get(key)) is None:
            if len(self._made) > len(self.constraints) + _MAX_SPARE_SLOTS:
                self._made.clear()
            self.deadline.check()
            numbered = mask_of([cell for cell, _ in constraint.numbers]) if self._numbers_settle_cells else 0
            made = self._made[key] = _Slot(constraint.propagator(self.board), numbered, self.board.size)
        self._toggle_watches(slot, self._slots[slot].scope ^ made.scope)
        self.constraints[slot], self._full_slots[slot] = constraint, made
        self._level_one_slots[slot] = made.weaker or made

    def slots_weaker_at_level_one(self) -> int:
        return mask_of([slot for slot, held in enumerate(self._full_slots) if held.weaker])

    def _toggle_watches(self, slot: int, cells: int) -> None:
        watchers, bit = self._watchers, 1 << slot
        for cell in cells_in(cells):
            watchers[cell] ^= bit

    def propagator(self, slot: int) -> Propagator | None:
        return self._slots[slot].propagator

    def scope_of(self, slots: int) -> int:
        """Return the cells that these slots read, or that their numbers settle."""
        cells = 0
        for slot in cells_in(slots):
            cells |= self._slots[slot].scope | self._slots[slot].numbered
        return cells

    def empty(self) -> Assignment:
        """Return the assignment in which no slot is active yet."""
        inner = self.bits.all >> 2 << 1 if self.board.thin and self._has_walls else 0
        if not self._shades_numbers or not self._given:
            return Assignment(0, self._given | inner, 0, self.bits.border, 0)
        if not (state := self.shade(0, inner, 0, self.bits.border, self._given)):
            raise EngineError("the numbered cells break a shared rule in a puzzle that has an answer")
        return Assignment(*state, 0)

    def open_cells(self, assignment: Assignment) -> list[int]:
        return cells_in(self.bits.all ^ assignment.known)

    def watchers_of(self, cells: int) -> int:
        """Return the slots that watch any of these cells."""
        watchers, slots = self._watchers, 0
        while cells:
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            slots |= watchers[cell]
        return slots

    def deduction(self, slot: int, shaded: int, unshaded: int) -> Deduction:
        """Return what one slot's propagator deduces from these cells."""
        if not (found := self._look_up(slot, shaded << self.board.size | unshaded)):
            return None
        return found[0] >> self.board.size, found[0] & self.bits.all, found[1]

    def _look_up(self, slot: int, packed: int) -> _PackedDeduction:
        """Return a slot's deduction from these packed cells. The inner loops have this inlined."""
        held = self._slots[slot]
        found = held.memo.get(key := packed & held.packed_scope)
        return self._run(slot, packed, key) if found is None else found

    def _run(self, slot: int, packed: int, key: int) -> _PackedDeduction:
        """Run a slot's propagator on `key`, the part of `packed` that is in its scope, and memoize the result."""
        held, size = self._slots[slot], self.board.size
        if not (propagator := held.propagator):
            return 0, True
        if len(memo := held.memo) == self._max_memo:
            memo.clear()
        deduction = propagator.propagate(key >> size, key & held.scope)
        found = memo[key] = False if deduction is None else (deduction[0] << size | deduction[1], deduction[2])
        if propagator.scope != held.scope:
            # It has read new cells, and took them as open. Old entries stay valid while those cells are open.
            more = propagator.scope ^ held.scope
            self._toggle_watches(slot, more)
            self.newly_watched.append(more)
            held.scope, held.packed_scope = held.scope | more, held.packed_scope | more << size | more
            return self._look_up(slot, packed)
        return found

    def shade(
        self, shaded: int, unshaded: int, loose: int, anchored: int, cells: int
    ) -> tuple[int, int, int, int] | None:
        """Shade these open cells and propagate the two shared rules.

        Return the first four fields of the new assignment, or None at a contradiction.
        """
        bits = self.bits
        while cells:
            cell = cells.bit_length() - 1
            bit = 1 << cell
            cells ^= bit
            if unshaded & bit:
                return None
            shaded |= bit
            unshaded |= bits.beside[cell]
            if not self._has_walls:
                continue
            wall, touching, twice = bit, bits.diagonal[cell], 0
            if touching & loose:
                wall, touching, twice = bits.wall(bit, loose)
            # A cell would split the board if it touched one wall twice, the border counting as a part of it.
            if anchored & bit:
                unshaded |= (twice | touching & anchored) & ~shaded
                anchored |= touching
                loose &= ~wall
            else:
                unshaded |= twice & ~shaded
                loose |= bit
        return None if shaded & unshaded else (shaded, unshaded, loose, anchored)

    def propagate(
        self, assignment: Assignment, shade: int = 0, unshade: int = 0, add: int = 0, goal: int = EVERYWHERE
    ) -> Assignment | None:
        """Settle these cells, activate the slots `add`, and propagate. Return None at a contradiction.

        Propagation stops short of the fixpoint as soon as all the `goal` cells are known.
        """
        shaded, unshaded, loose, anchored, active = assignment
        slots, size, everything = self._slots, self.board.size, self.bits.all
        seen, active, waiting = shaded | unshaded, active | add, add
        numbered = 0
        if self._numbers_settle_cells:
            for slot in cells_in(add):
                numbered |= slots[slot].numbered
        shade, unshade = (shade | numbered, unshade) if self._shades_numbers else (shade, unshade | numbered)
        if (state := self.shade(shaded, unshaded | unshade, loose, anchored, shade & ~shaded)) is None:
            return None
        shaded, unshaded, loose, anchored = state
        packed = shaded << size | unshaded
        while (known := shaded | unshaded) & goal != goal:
            if not (waiting := (waiting | self.watchers_of(known ^ seen)) & active):
                break
            self.deadline.check()
            seen = known
            while waiting:
                slot = waiting.bit_length() - 1
                bit = 1 << slot
                waiting ^= bit
                held = slots[slot]
                if (found := held.memo.get(key := packed & held.packed_scope)) is None:
                    found = self._run(slot, packed, key)
                if not found:
                    return None
                if found[1]:
                    active ^= bit
                if (more := packed | found[0]) != packed:
                    unshaded = more & everything
                    if shade := more >> size ^ shaded:
                        if (state := self.shade(shaded, unshaded, loose, anchored, shade)) is None:
                            return None
                        shaded, unshaded, loose, anchored = state
                    packed = shaded << size | unshaded
        return None if shaded & unshaded else Assignment(shaded, unshaded, loose, anchored, active)

    def probe(
        self,
        assignment: Assignment,
        cell: int,
        as_shaded: bool,
        rounds: int,
        woken: list[int] | None = None,
        answer: int = NO_ANSWER,
    ) -> Probe | None:
        """Assume one cell's value and propagate for a limited number of rounds. Return None at a contradiction.

        In a round, every woken propagator sees the same assignment. After the last round they are asked once more,
        but only whether they fail. `woken` gains the slots of each round, from which the probe can be explained.

        A known `answer` only saves time, by giving each constraint a residual support. A propagator cannot fail while
        the probe agrees with the answer on its support, so most are not asked that last time.
        """
        shaded, unshaded, loose, anchored, active = assignment
        slots, size, everything = self._slots, self.board.size, self.bits.all
        seen, read = shaded | unshaded, 1 << cell
        shade, unshaded = (read, unshaded) if as_shaded else (0, unshaded | read)
        while state := self.shade(shaded, unshaded, loose, anchored, shade):
            shaded, unshaded, loose, anchored = state
            known = shaded | unshaded
            waiting, seen = self.watchers_of(known ^ seen) & active, known
            packed = more = shaded << size | unshaded
            if woken is not None:
                woken.append(waiting)
            uses_supports = not rounds and answer != NO_ANSWER
            wrong = shaded & ~answer | unshaded & answer if uses_supports else 0
            while waiting:
                slot = waiting.bit_length() - 1
                waiting ^= 1 << slot
                held = slots[slot]
                if uses_supports and not held.support(answer) & wrong:
                    continue
                if (found := held.memo.get(key := packed & held.packed_scope)) is None:
                    found = self._run(slot, packed, key)
                if not found:
                    return None
                read |= held.scope
                more |= found[0]
            if more == packed or not rounds:
                return Probe(read, shaded, unshaded, more == packed and not uses_supports)
            shade, unshaded, rounds = more >> size ^ shaded, more & everything, rounds - 1
        return None
