"""Bounds propagation for a `Group`, from its values with the fewest and the most possible members.

A cell cannot be a member if it would raise the lower bound past every allowed value. It must be a member if, without
it, the upper bound falls short of them all. Only a cell of a witness, a set of members that gives enough, can be needed
like that. Where the group stays within an area that has few ways left to shade, each of those is tried instead.
"""

from collections import deque
from collections.abc import Iterator
from functools import cached_property

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.rules.declared.demand import Demand
from csp_puzzles.rules.groups.bound_steps import BoundSteps
from csp_puzzles.rules.groups.flood import flood_of
from csp_puzzles.rules.groups.shape import Shape
from csp_puzzles.rules.groups.small_areas import ways_to_shade
from csp_puzzles.rules.propagator import Deduction, ReadingPropagator, Reason, Technique, neighbour_steps
from csp_puzzles.rules.refuter import Refuter

_WITNESSES_KEPT = 12
_MAX_GROWN = 100  # each cell of a witness costs a flood fill, so a group that needs more is only checked


class GroupPropagator(ReadingPropagator):
    def __init__(self, board: Board, shape: Shape, allowed: int, demand: Demand) -> None:
        """Create the propagator. Bit n of `allowed` says that the value n is allowed."""
        super().__init__(board)
        self._flood, self._is_shaded = flood_of(board, shape), shape.shaded
        self._allowed, self._demand, self._has_area = allowed, demand, shape.within is not None
        self._witnesses: deque[tuple[int, int]] = deque(maxlen=_WITNESSES_KEPT)
        flood = self._flood
        self.scope = flood.area if self._has_area else flood.starts | flood.joined_to(flood.starts) & flood.passable

    def _deduce(self, shaded: int, unshaded: int) -> Deduction:
        if self._has_area:
            self._read = self._flood.area
            ways = ways_to_shade(self._board, self._flood.area & ~(shaded | unshaded))
            if ways:
                return self._by_ways(shaded & self._flood.area, ways)
        found = self._bounds_deduction(shaded, unshaded)
        return None if found is None or found[0] & found[1] else found

    def _bounds_deduction(self, shaded: int, unshaded: int) -> Deduction:
        if (found := self._by_bounds(*self._members(shaded, unshaded))) is None:
            return None
        needed, barred, is_entailed = found
        return (needed, barred, is_entailed) if self._is_shaded else (barred, needed, is_entailed)

    def _members(self, shaded: int, unshaded: int) -> tuple[int, int]:
        """Return the cells that are sure to be members, and those that may be."""
        return (shaded, ~unshaded) if self._is_shaded else (unshaded, ~shaded)

    def _by_ways(self, shaded: int, ways: list[int]) -> Deduction:
        shadings = [shaded | way for way in ways]
        passing = [each for each, value in zip(shadings, self._flood.values(shadings)) if self._allowed >> value & 1]
        if not passing:
            return None
        always, sometimes = passing[0], 0
        for shading in passing:
            always &= shading
            sometimes |= shading
        return always, self._flood.area & ~sometimes, len(passing) == len(ways)

    def _by_bounds(self, sure: int, possible: int) -> tuple[int, int, bool] | None:
        """Return the cells that must be members, those that cannot be, and whether the value is then settled."""
        flood, open_cells = self._flood, possible & ~sure
        groups, least = list(flood.groups(sure)), 0
        self._read |= flood.starts
        for start, group, touching in groups:
            least = max(least, flood.value_of(start, group, touching))
            self._read |= group | touching & flood.passable
        frontier = self._read & open_cells
        left = self._allowed >> least << least
        if not left:
            return None
        top, witness = left.bit_length() - 1, 0
        if least < top:
            most, witness = self._witness(possible, top)
            left &= (2 << most) - 1
            if not left:
                return None
        need, top = (left & -left).bit_length() - 1, left.bit_length() - 1
        barred = self._overfilling(groups, sure, open_cells, top)
        needed = self._needed(possible, witness & open_cells, need) if least < need <= _MAX_GROWN else 0
        return needed, barred, least == need and barred == frontier

    def _overfilling(self, groups: list[tuple[int, int, int]], sure: int, open_cells: int, top: int) -> int:
        """Return the open cells that would, as members, give a value above `top`."""
        flood, barred = self._flood, 0
        growths = [(1 << cell, 0, cell) for cell in cells_in(flood.starts & open_cells)]
        for start, group, touching in groups:
            growths += [(start, group, cell) for cell in cells_in(touching & flood.passable & open_cells)]
        for start, group, cell in growths:
            grown, touching = flood.spread(group | 1 << cell, sure)
            self._read |= grown | touching & flood.passable
            if flood.value_of(start, grown, touching) > top:
                barred |= 1 << cell
        return barred

    def _needed(self, possible: int, candidates: int, need: int) -> int:
        """Return those of the candidates without which the value could not be `need`."""
        needed = 0
        while candidates:
            cell = candidates & -candidates
            most, witness = self._witness(possible ^ cell, need)
            if most < need:
                needed |= cell
                candidates ^= cell
            else:
                candidates &= witness
        return needed

    def _witness(self, possible: int, goal: int) -> tuple[int, int]:
        """Return `Flood.witness`, reusing a recent result if it is still valid, since a probe changes few cells."""
        for value, witness in self._witnesses:
            if value == goal and witness & possible == witness:
                break
        else:
            value, witness = self._flood.witness(possible, goal)
            if value == goal:
                self._witnesses.appendleft((value, witness))
        self._read |= witness
        return value, witness

    def entailing_cells(self, answer: int) -> int:
        flood, cells = self._flood, self._flood.starts
        for _, group, touching in flood.groups(answer if self._is_shaded else ~answer):
            cells |= group | touching & flood.passable
        return cells

    @cached_property
    def _refuter(self) -> Refuter:
        steps = BoundSteps(self._flood, self._is_shaded, self._allowed, self._demand, self._bounds_deduction)
        return Refuter(self._board, [steps])

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        for step in neighbour_steps(self._board, shaded, unshaded):
            yield step
            unshaded, unshade = unshaded | step.cells, unshade & ~step.cells
        for step in self._refuter.reasons(shaded, unshaded, shade, unshade, "trial"):
            is_member = step.shaded == self._is_shaded
            technique: Technique = "group-grows" if is_member else "group-full"
            yield step if step.technique == "neighbour" else step._replace(technique=technique)

    def failure(self, shaded: int, unshaded: int) -> Reason:
        return self._refuter.failure(shaded, unshaded)
