"""Explanation of a failed probe: the deductions that its contradiction needs, put into words.

The method is conflict analysis on an implication graph. The probe is replayed, and each deduction becomes an event. The
events are then walked backwards from the contradiction: one is kept if it settled a cell that is needed, and its
antecedents are needed in turn. Propagators give no antecedents, so those are found by deletion: the probe's cells are
forgotten one at a time, for as long as the propagator still makes the same deduction.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.errors import EngineError
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner
from csp_puzzles.reasoning.walls import wall_failure, wall_reason
from csp_puzzles.rules.chains import (
    by_contradiction,
    chained,
    sliced,
    touching_failure,
)
from csp_puzzles.rules.propagator import Propagator, Reason, Technique, neighbour_reason, neighbour_steps


class _Event(NamedTuple):
    """A node of the implication graph: the deduction of `cells` from `shaded` and `unshaded`.

    Its cause is the constraint in `slot`, or the shaded neighbour `beside`, or else a wall. With no cells it is the
    contradiction.
    """

    cells: int
    shaded: int
    unshaded: int
    slot: int | None = None
    beside: int | None = None


class Explanation:
    def __init__(self, reasoner: Reasoner, assignment: Assignment, cell: int, as_shaded: bool, rounds: int) -> None:
        self._reasoner, self._base, self._supposed = reasoner, assignment, 1 << cell
        self._probe = cell, as_shaded, rounds
        self._events: list[_Event] = []
        self._state = assignment[:4]
        woken: list[int] = []
        if reasoner.probe(assignment, cell, as_shaded, rounds, woken) is not None:
            raise reasoner.error("a trial that had failed passed when it was made again")
        self._apply(*((self._supposed, 0) if as_shaded else (0, self._supposed)))
        failing = next(filter(None, map(self._replay, woken)))
        self._failure, self._needed = min(map(self._slice, failing), key=lambda each: _length(each[1]))
        self.length = _length(self._needed)

    def _replay(self, slots: int) -> list[int]:
        """Add the events of one round, and return the slots that fail in it."""
        shaded, unshaded = self._state[:2]
        found = {slot: self._reasoner.deduction(slot, shaded, unshaded) for slot in cells_in(slots)}
        if failing := [slot for slot, deduction in found.items() if not deduction]:
            return failing
        for slot, (shade, unshade, _) in zip(found, filter(None, found.values())):
            now_shaded, now_unshaded = self._state[:2]
            if shade & now_unshaded or unshade & now_shaded:
                return [slot]
            if cells := shade & ~now_shaded | unshade & ~now_unshaded:
                self._events.append(_Event(cells, shaded, unshaded, slot=slot))
                if not self._apply(shade & ~now_shaded, unshade):
                    return [slot]
        return []

    def _apply(self, shade: int, unshade: int) -> bool:
        """Settle these cells, and return whether the shared rules allow that.

        Each shaded cell brings two events: one for its neighbours, and one for the cells that would now close a wall.
        """
        shaded, unshaded, loose, anchored = self._state
        self._state = shaded, unshaded | unshade, loose, anchored
        for cell in cells_in(shade):
            before = self._state[1]
            if (state := self._reasoner.shade(*self._state, 1 << cell)) is None:
                return False
            self._state, beside = state, self._reasoner.bits.beside[cell] & ~before
            self._events += [_Event(beside, *state[:2], beside=cell), _Event(state[1] ^ before ^ beside, *state[:2])]
        return True

    def _slice(self, slot: int) -> tuple[_Event, list[_Event]]:
        """Return this slot's failure and the events that it needs, in order, each with only its antecedents known."""
        board, failure = self._reasoner.board, self._minimised(_Event(0, *self._state[:2], slot))
        wanted, needed = failure.shaded | failure.unshaded, list[_Event]()
        for event in reversed(self._events):
            if not (cells := event.cells & wanted):
                continue
            wanted ^= cells
            if event.slot is not None:
                least = self._minimised(event._replace(cells=cells))
                needed.append(least)
                wanted |= least.shaded | least.unshaded
            elif event.beside is not None:
                needed.append(event._replace(cells=cells))
                wanted |= 1 << event.beside
            else:
                for cell in cells_in(cells):
                    needed.append(event._replace(cells=1 << cell))
                    wanted |= wall_reason(board, event.shaded, cell).rests_on
        return failure, needed[::-1]

    def _minimised(self, event: _Event) -> _Event:
        """Return the event with its antecedents minimised, by deleting the probe's cells, the latest first."""
        assert event.slot is not None
        deduction_of = partial(self._reasoner.deduction, event.slot)
        kept = self._base.known | self._propagator(event.slot).scope
        shaded, unshaded = event.shaded & kept, event.unshaded & kept
        made = (shaded | unshaded) ^ self._base.known
        for cell in [
            cell for each in reversed(self._events) if each.cells & made for cell in cells_in(each.cells & made)
        ]:
            fewer_shaded, fewer_unshaded = shaded & ~(1 << cell), unshaded & ~(1 << cell)
            deduction = deduction_of(fewer_shaded, fewer_unshaded)
            if event.cells:
                still_follows = deduction is not None and not event.cells & ~(deduction[0] | deduction[1])
            else:
                still_follows = deduction is None
            if still_follows:
                shaded, unshaded = fewer_shaded, fewer_unshaded
        return event._replace(shaded=shaded, unshaded=unshaded)

    def _propagator(self, slot: int | None) -> Propagator:
        propagator = self._reasoner.propagator(slot or 0)
        assert propagator
        return propagator

    def _links(self, event: _Event, shaded: int, unshaded: int) -> Sequence[Reason]:
        """Return the steps from these known cells to an event's cells or, if its constraint fails, to that failure."""
        board, left = self._reasoner.board, event.cells & ~(shaded | unshaded)
        if event.beside is not None:
            return [neighbour_reason(board, event.beside, event.cells)]
        if event.slot is None:
            return [wall_reason(board, event.shaded, event.cells.bit_length() - 1)]
        propagator, steps = self._propagator(event.slot), []
        if (deduction := propagator.propagate(shaded, unshaded)) is None:
            return propagator.failure(shaded, unshaded).links
        for step in propagator.explain(board, shaded, unshaded, deduction) if left else ():
            steps.append(step)
            if not (left := left & ~step.cells):
                break
        return sliced([*steps, Reason(0, "", event.cells)])[:-1]

    def explain(self) -> Reason:
        """Return the step that settles the supposed cell, with the chain that refutes the supposition."""
        chain, as_shaded = sliced(self._narrated()), self._probe[1]
        failure = chained(self._reasoner.board, chain)._replace(chain=chain)
        is_flat = not any(link.chain for link in chain)
        return by_contradiction(self._supposed, not as_shaded, failure, self._technique(may_be_pattern=is_flat))

    def _narrated(self) -> list[Reason]:
        """Return the links up to the first contradiction that a reader meets, and then that contradiction.

        The events of one round do not see each other, but a reader takes them in turn, and may meet one sooner.
        """
        board, base, chain = self._reasoner.board, self._base, list[Reason]()
        supposition = Reason(self._supposed, "", 0, shaded=self._probe[1])
        shaded, unshaded = supposition.applied(base.shaded, base.unshaded)
        for event in [*self._needed, self._failure]:
            for link in self._links(event, shaded, unshaded):
                if not link.cells:
                    return [*chain, link]
                if not (cells := link.cells & ~(shaded if link.shaded else unshaded)):
                    continue
                if link.technique != "neighbour" and (sooner := self._immediate_failure(shaded, unshaded)):
                    return [*chain, *sooner]
                chain.append(link._replace(cells=cells))
                shaded, unshaded = link.applied(shaded, unshaded)
                if link.shaded and (broken := touching_failure(board, shaded) or wall_failure(board, shaded)):
                    return [*chain, broken]
        raise EngineError("a failed trial has no contradiction")

    def _immediate_failure(self, shaded: int, unshaded: int) -> list[Reason] | None:
        """Return the links to a contradiction that neighbour steps alone reach from here, if there is one."""
        reasoner, base = self._reasoner, self._base
        beside = reasoner.bits.next_to(shaded) & ~unshaded
        for slot in cells_in(reasoner.watchers_of((shaded | unshaded | beside) ^ base.known) & base.active):
            if reasoner.deduction(slot, shaded, unshaded | beside):
                continue
            needed = beside
            for cell in cells_in(beside):
                if not reasoner.deduction(slot, shaded, unshaded | needed ^ 1 << cell):
                    needed ^= 1 << cell
            *steps, end = self._propagator(slot).failure(shaded, unshaded | needed).links
            if all(step.technique == "neighbour" for step in steps):
                return [*neighbour_steps(reasoner.board, shaded, ~needed), *steps, end]
        return None

    def _technique(self, may_be_pattern: bool) -> Technique:
        """Return the technique's name.

        A `pattern` is a trial that fails with just one number on the board, so players know it by heart.
        """
        reasoner, (cell, as_shaded, rounds), slot = self._reasoner, self._probe, self._failure.slot or 0
        is_alone = all(event.slot in (None, slot) for event in self._needed)
        if may_be_pattern and is_alone and len(reasoner.constraints[slot].numbers) == 1:
            alone = reasoner.propagate(reasoner.empty()._replace(unshaded=0), add=1 << slot)
            if alone and reasoner.probe(alone, cell, as_shaded, rounds) is None:
                return "pattern"
        return "chain" if rounds else "trial"


def _length(events: list[_Event]) -> tuple[int, int]:
    return sum(event.slot is not None for event in events), sum(event.cells.bit_count() for event in events)
