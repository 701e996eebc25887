"""This module changes a state's answer and numbers until reasoning solves it, and then until it is hard enough.

It is a focused local search, in the manner of WalkSAT: each move is made near a cell that is at fault. A move is
accepted if it costs no more, or now and then if it does. Cells that stay open grow dearer, as in the breakout method,
until the search trades them for others. Every choice is made with whole numbers from the seeded sequence, so a code
gives one puzzle on any machine.
"""

from collections import deque
from typing import NamedTuple

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.rng import Rng
from csp_puzzles.making import constants
from csp_puzzles.making.level_oracle import LocalLevelOracle, wall_cost
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.state import Move, State
from csp_puzzles.reasoning.prober import DIRECT, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner


class Score(NamedTuple):
    """A score says how far the level that is being judged gets on a state."""

    misses: int
    """While solving, this counts the open cells. While hardening, it counts those that are still to be opened."""
    flaws: int
    assignment: Assignment
    by_probe: int


class LocalSearch:
    """A local search first has to `solve` its state. It may then `harden` it, and then `polish` it."""

    def __init__(self, state: State, plan: Plan, rng: Rng, deadline: Deadline) -> None:
        self._state, self._plan, self._rng, self._deadline = state, plan, rng, deadline
        self._reasoner = Reasoner(puzzle := state.puzzle(), deadline, state.constraints)
        self._bits, self._is_hardening, self.moves = self._reasoner.bits, False, 0
        self._stubborn: deque[int] = deque(maxlen=constants.BREAKOUT_ZONES)
        self.best = puzzle.board.size + 1, puzzle
        """This is the state that has left the fewest cells open, after their number."""

    def solve(self, level: int, patience: int) -> bool:
        """Return whether this level solves the state before `patience` tries in a row have brought no new best."""
        self._oracle = LocalLevelOracle(self._reasoner, level)
        return self._run(patience)

    def harden(self, patience: int) -> bool:
        """Return whether the weaker level comes to leave its margin open. The plan's level keeps solving the state."""
        if not self._plan.too_weak:
            return True
        self._by_strong_probe = self._oracle.by_probe
        self._oracle, self._is_hardening = LocalLevelOracle(self._reasoner, self._plan.too_weak), True
        self._stubborn.clear()
        return self._run(patience)

    def polish(self) -> None:
        """Make random moves that keep the level, and take the look and the wall steps no further from the theme's."""
        state, around, judgements = self._state, self._bits.around, constants.POLISH_JUDGEMENTS
        cost = state.flaws + wall_cost(self._reasoner, state.answer, self._plan)
        for _ in range(constants.POLISH_SPOTS if self._is_hardening else 0):
            spot = self._rng.between(0, state.board.size - 1)
            self._oracle.enter_zone(around(1 << spot, constants.ZONE_EDGE))
            for _ in range(constants.MOVES_A_SPOT if cost and judgements > 0 else 0):
                if not (move := state.propose(spot)) or not move.numbers:
                    continue
                undo = self._apply(move)
                if state.flaws <= cost and self._evaluate(around(1 << spot, constants.PROBE_REACH), state.flaws):
                    judgements, new_cost = (
                        judgements - 1,
                        state.flaws + wall_cost(self._reasoner, state.answer, self._plan),
                    )
                    # A move may let a probe far away fail at the weaker level, so the last word is a full judgement.
                    if new_cost <= cost and (score := self._evaluate(EVERYWHERE, state.flaws)):
                        cost = new_cost
                        self._accept(score)
                        continue
                self._apply(undo)

    @property
    def stuck(self) -> int:
        """These cells lie on either side of where the solving stops."""
        return self._bits.next_to(self._frontier) or self._open

    @property
    def _open(self) -> int:
        return self._bits.all ^ self._score.assignment.known

    @property
    def _frontier(self) -> int:
        return self._open & self._bits.next_to(self._score.assignment.known)

    def _run(self, patience: int) -> bool:
        self._judge_in_full()
        best, idle = self._score.misses + self._score.flaws, 0
        while self._score.misses and idle < patience:
            open_before = self._open
            idle += self._work_on_a_zone()
            self._judge_in_full()
            if (
                self._plan.breaks_out
                and not self._is_hardening
                and self._score.misses <= constants.MAX_OPEN_FOR_BREAKOUT
            ):
                self._stubborn.append(open_before & self._open)
            if (cost := self._score.misses + self._score.flaws) < best:
                best, idle = cost, 0
        return not self._score.misses

    def _work_on_a_zone(self) -> int:
        """Try moves at several spots that lie close together, and return how many were tried."""
        bits, tries = self._bits, 0
        zone = bits.around(1 << (spot := self._pick_spot(bits.all)), constants.ZONE_REACH)
        self._oracle.enter_zone(bits.around(zone, constants.ZONE_EDGE))
        for _ in range(constants.SPOTS_A_ZONE):
            self._oracle.enter_spot()
            was_open = not self._is_hardening and self._open >> spot & 1
            for _ in range(constants.MOVES_A_SPOT):
                tries += 1
                self._try_move(spot)
                if not self._score.misses or (was_open and not self._open >> spot & 1):
                    break
            if not self._score.misses or not (self._is_hardening or self._open & zone):
                break
            spot = self._pick_spot(zone)
        return tries

    def _pick_spot(self, zone: int) -> int:
        """Pick a cell, most often where the solving stops or, while hardening, around what is hard already."""
        likely = self._bits.around(self._open) if self._is_hardening else self._frontier
        others = zone if self._is_hardening else self._open & zone or zone
        return self._rng.pick(cells_in(likely & zone or others if self._rng.chance(constants.FOCUS_CHANCE) else others))

    def _try_move(self, spot: int) -> None:
        self._deadline.check()
        near, now, rng = self._bits.around(1 << spot, constants.PROBE_REACH), self._score, self._rng
        if self._is_hardening:  # hard places are too rare to risk, so there is no slack
            move, slack = self._state.propose(spot, self._open | near, vary=constants.VARY_CHANCE_TO_HARDEN), 0
        else:
            held = now.assignment.known if rng.chance(constants.HOLD_CHANCE) else 0
            move, slack = self._state.propose(spot, now.assignment.unshaded, held), rng.geometric(constants.MEAN_SLACK)
        if not move:
            return
        self.moves += 1
        undo, limit = self._apply(move), self._cost(now) + slack
        # Another answer to the same numbers leaves reasoning just where it was.
        score = self._evaluate(near, limit) if move.numbers else now._replace(flaws=self._state.flaws)
        if score and self._cost(score) <= limit:
            self._accept(score)
        else:
            self._apply(undo)

    def _cost(self, score: Score) -> int:
        stubborn = sum([(cells & ~score.assignment.known).bit_count() for cells in self._stubborn])
        return score.misses + score.flaws + constants.BREAKOUT_COST * stubborn

    def _score_with(self, among: int) -> Score:
        """Return the state's score, with new probes only `among` these cells."""
        assignment, by_probe = self._oracle.reached(self._state.answer, among)
        left = (self._bits.all ^ assignment.known).bit_count()
        misses = max(0, self._plan.margin - left) if self._is_hardening else left
        return Score(misses, self._state.flaws, assignment, by_probe)

    def _evaluate(self, among: int, limit: int) -> Score | None:
        """Return the state's score, or None if it costs more than `limit` or the hardening has made it unsolvable."""
        if self._state.flaws > limit or self._cost(score := self._score_with(among)) > limit:
            return None
        if not self._is_hardening:
            return score
        # The plan's level carries on from where the weaker one stopped, unless that has kept no track of walls.
        weaker, prober = score.assignment, Prober(self._reasoner, self._state.answer)
        if self._plan.too_weak < DIRECT:
            weaker = prober.settle(self._reasoner.empty()._replace(active=weaker.active), weaker.known)
        if prober.exhaust(weaker, self._plan.level, among, likely=self._by_strong_probe).known != self._bits.all:
            return None
        self._by_strong_probe = self._by_strong_probe & weaker.known | prober.settled & ~weaker.known  # only a hint
        return score

    def _accept(self, score: Score) -> None:
        self._score, self._oracle.by_probe = score, score.by_probe

    def _apply(self, move: Move) -> Move:
        self._oracle.note_change(mask_of(move.constraints))
        for slot, constraint in move.constraints.items():
            self._reasoner.put(slot, constraint)
        return self._state.apply(move)

    def _judge_in_full(self) -> None:
        self._accept(self._score_with(EVERYWHERE))
        if not self._is_hardening and self._score.misses < self.best[0]:
            self.best = self._score.misses, self._state.puzzle()
