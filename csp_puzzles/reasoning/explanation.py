"""This module explains a failed probe: it cuts the probe down to what its contradiction needs, and puts that into
words.

The method is conflict analysis on an implication graph. The probe is replayed, and each deduction becomes an event. The
events are then walked backwards from the contradiction: one is kept if it settled a cell that is needed, and its
antecedents are needed in turn. Propagators give no antecedents, so those are found by deletion: the probe's cells are
forgotten one at a time, for as long as the propagator still says the same.
"""

import re
from collections.abc import Iterator
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.connectivity import violated_cuts
from csp_puzzles.core.phrases import joined
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner
from csp_puzzles.rules.constraint import reasoning_fault
from csp_puzzles.rules.propagator import Propagator, Reason, Technique, neighbour_reason


def wall_reason(board: Board, shaded: int, cell: int) -> Reason:
    """Return why shading this cell would split the board, resting on the shortest cycle that it would close."""
    one = 1 << cell
    cuts = violated_cuts(board, set(cells_in(bitboard_of(board).wall(one, shaded)[0])))
    shortest = min((cut for cut in cuts if cell in cut), key=len)
    return Reason(one, "shading it would cut the unshaded cells in two", mask_of(shortest) ^ one, "wall")


class _Event(NamedTuple):
    """An event settles `cells`, knowing `shaded` and `unshaded`.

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
            raise reasoning_fault(reasoner.constraints, "a trial that had failed passed when it was made again")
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
        """Return the event with as many of the probe's cells forgotten as leave it standing, the latest first."""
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

    def _links(self, event: _Event) -> Iterator[tuple[Reason, int]]:
        """Yield each reason of an event, with those of its cells that it shades."""
        board = self._reasoner.board
        if event.beside is not None:
            yield neighbour_reason(board, event.beside, event.cells), 0
        elif event.slot is None:
            yield wall_reason(board, event.shaded, event.cells.bit_length() - 1), 0
        else:
            propagator, known = self._propagator(event.slot), event.shaded | event.unshaded
            deduction = propagator.propagate(event.shaded, event.unshaded)
            assert deduction
            reasons = list(
                propagator.reasons(event.shaded, event.unshaded, deduction[0] & ~known, deduction[1] & ~known)
            )
            wanted = event.cells
            for place in reversed(range(len(reasons))):
                reasons[place] = reason = reasons[place]._replace(cells=reasons[place].cells & wanted)
                wanted |= reason.rests_on if reason.cells else 0
            yield from ((reason, reason.cells & deduction[0]) for reason in reasons)

    def explain(self) -> tuple[Reason, list[Reason], int]:
        """Return why the supposition is wrong, the chain of what follows from it, and what that chain shades."""
        board = self._reasoner.board
        failure, chain, shaded = self._told()
        made = reduce(or_, [link.cells for link in chain], self._supposed)
        clauses = [
            f"suppose it is {_state(shaded & self._supposed)}",
            *[f"then {_link_words(board, link, shaded)}" for link in chain],
            f"{'but then' if chain else 'then'} {failure.words}",
        ]
        rests_on = reduce(or_, [link.rests_on for link in chain], failure.rests_on)
        return Reason(self._supposed, "; ".join(clauses), rests_on & ~made, self._technique()), chain, shaded

    def _told(self) -> tuple[Reason, list[Reason], int]:
        """Return the first contradiction that a reader meets, the links that lead to it, and the cells they shade.

        The events of one round do not see each other, but a reader takes them in turn, and may meet one sooner.
        """
        chain, made, shaded = list[Reason](), self._supposed, self._supposed & self._state[0]
        for event in self._needed:
            for reason, shade in self._links(self._with_own_cells(event, made, shaded)):
                if not reason.cells & (~made | shade ^ shaded):
                    continue
                if reason.technique != "neighbour" and (sooner := self._failure_by_now(made, shaded)):
                    return self._leading_to(sooner, chain, made, shaded)
                if clash := reason.cells & made & (shade ^ shaded):  # a propagator passed through this cell on its way
                    cell = clash & -clash
                    name, before = self._reasoner.board.name(cell.bit_length() - 1), _state(cell & shaded)
                    return Reason(0, f"{name} cannot be {before}, since {reason.words}", reason.rests_on), chain, shaded
                chain.append(reason._replace(cells=reason.cells & ~made))
                made, shaded = made | reason.cells, shaded | shade
        last = self._with_own_cells(self._failure, made, shaded)
        return self._propagator(last.slot).failure(last.shaded, last.unshaded), chain, shaded

    def _with_own_cells(self, event: _Event, made: int, shaded: int) -> _Event:
        """Return the event knowing the shade that was told of its numbers, so that it argues no other case for them.

        An event that would then fail is left as it is.
        """
        if event.slot is None:
            return event
        own = made & mask_of([cell for cell, _ in self._reasoner.constraints[event.slot].numbers])
        own &= ~(event.shaded | event.unshaded | event.cells)
        knowing = event._replace(shaded=event.shaded | own & shaded, unshaded=event.unshaded | own & ~shaded)
        if event.cells and not self._reasoner.deduction(event.slot, knowing.shaded, knowing.unshaded):
            return event
        return knowing

    def _failure_by_now(self, made: int, shaded: int) -> _Event | None:
        """Return the failure of a constraint that cannot be met once these cells are told, if there is one."""
        reasoner = self._reasoner
        unshaded = (made | reasoner.bits.next_to(shaded)) & ~shaded
        known = self._base.shaded | shaded, self._base.unshaded | unshaded
        for slot in cells_in(reasoner.watchers_of(shaded | unshaded) & self._base.active):
            if not reasoner.deduction(slot, *known):
                return self._with_own_cells(self._minimised(_Event(0, *known, slot)), made, shaded)
        return None

    def _leading_to(self, end: _Event, chain: list[Reason], made: int, shaded: int) -> tuple[Reason, list[Reason], int]:
        """Return what `_told` does for a chain that ends here, with only the links that this failure needs."""
        failure = self._propagator(end.slot).failure(end.shaded, end.unshaded)
        wanted, untold = end.shaded | end.unshaded, end.unshaded & ~(made | self._base.known)
        links = list(chain)
        for cell in cells_in(shaded):
            if beside := self._reasoner.bits.beside[cell] & untold:
                links.append(neighbour_reason(self._reasoner.board, cell, beside))
                untold ^= beside
        needed = []
        for link in reversed(links):
            if cells := link.cells & wanted:
                needed.append(link._replace(cells=cells))
                wanted |= link.rests_on
        return failure, needed[::-1], shaded & (wanted | self._supposed)

    def _technique(self) -> Technique:
        """Return the technique's name.

        A `pattern` fails with one number alone on the board, and is known by heart.
        """
        reasoner, (cell, as_shaded, rounds), slot = self._reasoner, self._probe, self._failure.slot or 0
        if len(reasoner.constraints[slot].numbers) == 1 and all(event.slot in (None, slot) for event in self._needed):
            alone = reasoner.propagate(reasoner.empty()._replace(unshaded=0), add=1 << slot)
            if alone and reasoner.probe(alone, cell, as_shaded, rounds) is None:
                return "pattern"
        return "chain" if rounds else "trial"


def sentences_of(trial: str) -> list[str]:
    """Split the words of a trial into one sentence for each link of its chain."""
    return re.split("; (?=then |but then )", trial)


def _link_words(board: Board, link: Reason, shaded: int) -> str:
    names, state, several = (
        joined(map(board.name, cells_in(link.cells))),
        _state(link.cells & shaded),
        link.cells.bit_count() > 1,
    )
    if link.technique == "neighbour":
        return f"{names}, beside {board.name(link.rests_on.bit_length() - 1)}, {'are' if several else 'is'} {state}"
    subject = f"each of {names}" if several else names
    return f"{subject} is {state}, since {link.words}"


def _state(is_shaded: int) -> str:
    return "shaded" if is_shaded else "unshaded"


def _length(events: list[_Event]) -> tuple[int, int]:
    return sum(event.slot is not None for event in events), sum(event.cells.bit_count() for event in events)
