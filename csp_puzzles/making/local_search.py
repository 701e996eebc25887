"""The search: change something near an open cell, and keep the change if it costs no more, or now and then if it does.

Every choice is made with whole numbers from the seeded sequence, so a code gives one puzzle on any machine.
"""

from collections.abc import Callable
from typing import NamedTuple

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.shaping.progress import Progress
from csp_puzzles.making.state import Sketch, Tweak

# Levels and codes depend on all of these.
_ZONE_REACH, _ZONE_EDGE, _TRIAL_REACH = 4, 3, 2
_SPOTS_A_ZONE, _TRIES_A_SPOT = 12, 6
_USUAL_SLACK = 2


def margin(cells: int) -> int:
    """How many cells the level below must leave open."""
    return -(-cells // 10) if cells >= 100 else 1


class Standing(NamedTuple):
    cost: int
    open: int
    unshaded: int
    hard: int
    """The cells that the level below leaves open."""
    too_easy: int
    """How many more it should."""


class Reshaping:
    now: Standing

    def __init__(self, sketch: Sketch, level: int, exactly: bool, rng: Rng, deadline: Deadline) -> None:
        self._sketch, self._level, self._dice, self._deadline = sketch, level, rng, deadline
        self._bits, puzzle = bitboard_of(sketch.draft.board), sketch.puzzle()
        self._margin = margin(puzzle.board.size) if exactly and level > 1 else 0
        levels = (level, level - 1)[: 1 + bool(self._margin)]
        self._levels = [Progress(puzzle, sketch.constraints, each, deadline) for each in levels]
        self.tries = self.changes = 0
        self._keeps(-1, None)
        self.best = self._misses, puzzle
        """The try that has missed by the fewest cells."""

    @property
    def _misses(self) -> int:
        return self.now.open.bit_count() + self.now.too_easy

    @property
    def done(self) -> bool:
        return not self.now.open and not self.now.too_easy

    @property
    def stuck(self) -> int:
        """The cells on either side of where the solving stops."""
        return self._bits.next_to(self._front) or self.now.open

    @property
    def _front(self) -> int:
        """The open cells that lie next to a known one."""
        return self.now.open & self._bits.next_to(self._bits.all ^ self.now.open)

    def run(self, patience: int) -> bool:
        """Whether it gets done before that many tries in a row have brought no new best."""
        best, since = self.now.cost, self.tries
        while not self.done:
            if self.tries - since > patience:
                return False
            self._work_on_a_zone()
            if self.now.cost < best:
                best, since = self.now.cost, self.tries
        return True

    def polish(self, spots: int, judgements: int, further: Callable[[Puzzle], int]) -> None:
        """For a sketch that is done: keeps each change that leaves it so, and adds nothing to flaws and `further`.

        That is slow to ask, so it is asked only so many times.
        """
        sketch, around = self._sketch, self._bits.around
        cost = sketch.flaws + further(sketch.puzzle())
        for _ in range(spots):
            spot = self._dice.between(0, sketch.draft.board.size - 1)
            for progress in self._levels:
                progress.enter_zone(around(1 << spot, _ZONE_EDGE))
            for _ in range(_TRIES_A_SPOT if cost and judgements > 0 else 0):
                self._deadline.check()
                if not (tweak := sketch.propose(spot, 0)) or not tweak.numbers:
                    continue
                undo, flaws = self._apply(tweak), sketch.flaws
                is_done = flaws <= cost and self._keeps(around(1 << spot, _TRIAL_REACH), flaws)
                judgements -= is_done
                # A change may let a trial far away succeed on the level below, so the last word is a full judgement.
                if is_done and (now := flaws + further(sketch.puzzle())) <= cost and self._keeps(-1, flaws):
                    cost = now
                else:
                    self._apply(undo)

    def _work_on_a_zone(self) -> None:
        bits = self._bits
        zone = bits.around(1 << (spot := self._spot(bits.all)), _ZONE_REACH)
        for progress in self._levels:
            progress.enter_zone(bits.around(zone, _ZONE_EDGE))
        for _ in range(_SPOTS_A_ZONE):
            self._work_on(spot)
            if self.done or (self.now.open and not self.now.open & zone):
                break
            spot = self._spot(zone)
        self._judge_in_full()

    def _spot(self, zone: int) -> int:
        """Most often where the solving stops or, if it is only too easy, where it is hard already."""
        bits, now = self._bits, self.now
        likely = self._front if now.open else bits.around(now.hard)
        return self._dice.pick(cells_in((likely & zone if self._dice.chance(0.7) else 0) or now.open & zone or zone))

    def _work_on(self, spot: int) -> None:
        around, was_open = self._bits.around, self.now.open >> spot & 1
        favoured = self.now.unshaded if self.now.open else self.now.hard | around(1 << spot, 2)
        for progress in self._levels:
            progress.enter_spot()
        for _ in range(_TRIES_A_SPOT):
            self._deadline.check()
            self.tries += 1
            if tweak := self._sketch.propose(spot, favoured):
                self.changes += 1
                undo = self._apply(tweak)
                most = self.now.cost + self._slack()
                if not (
                    self._keeps(around(1 << spot, _TRIAL_REACH), most) if tweak.numbers else self._keeps_same(most)
                ):
                    self._apply(undo)
            if self.done or (was_open and not self.now.open >> spot & 1):
                return

    def _slack(self) -> int:
        """How much worse a change may be. Hard places are slow to find, so none is given up."""
        slack = 0
        while not self.now.too_easy and self._dice.between(0, _USUAL_SLACK):
            slack += 1
        return slack

    def _apply(self, tweak: Tweak) -> Tweak:
        for progress in self._levels:
            progress.put(tweak.constraints)
        return self._sketch.apply(tweak)

    def _judge_in_full(self) -> None:
        self._keeps(-1, None)
        if self._misses < self.best[0]:
            self.best = self._misses, self._sketch.puzzle()

    def _keeps_same(self, most: int) -> bool:
        """For another answer to the same numbers, on which reasoning gets just as far."""
        if (cost := self._misses + self._sketch.flaws) <= most:
            self.now = self.now._replace(cost=cost)
        return cost <= most

    def _keeps(self, among: int, most: int | None) -> bool:
        """Takes the sketch as it now is, unless it costs more than `most`."""
        sketch, everything = self._sketch, self._bits.all
        cost = sketch.flaws
        assignment, by_trial = self._levels[0].reached(sketch.answer, among)
        open_cells = hard = everything ^ assignment.known
        cost += open_cells.bit_count()
        # An open cell that pays for hard ones can seldom be closed again, and would draw all later tries to itself.
        if most is not None and (cost > most or (open_cells and self.now.too_easy and not self.now.open)):
            return False
        if self._margin:
            below, by_easier_trial = self._levels[1].reached(sketch.answer, among)
            hard = everything ^ below.known
        too_easy = max(0, self._margin - hard.bit_count())
        if most is not None and cost + too_easy > most:
            return False
        self._levels[0].by_trial = by_trial
        if self._margin:
            self._levels[1].by_trial = by_easier_trial
        self.now = Standing(cost + too_easy, open_cells, assignment.unshaded, hard, too_easy)
        return True
