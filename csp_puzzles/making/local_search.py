"""Local search over a state's answer and numbers, until reasoning solves it, and then until it is hard enough.

The search is focused, in the manner of WalkSAT: each move is made near a cell that is at fault. A move is accepted if
it does not raise the cost, and now and then if it does. Cells that stay open gain weight, as in the breakout method,
until the search trades them for others. Every choice is made with integers from the seeded sequence, so a seed gives
the same puzzle on any machine.
"""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.level_oracle import PROBE_REACH, LocalLevelOracle
from csp_puzzles.making.path_measures import missing_steps, step_counts
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.state import Move, State
from csp_puzzles.reasoning.prober import DIRECT, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner

_ZONE_REACH, _ZONE_EDGE = 4, 3  # moves stay together in a zone, so that the rest of the board is judged once
_SPOTS_PER_ZONE, _MOVES_PER_SPOT = 6, 6
_FOCUS_CHANCE = 0.7  # the other spots are picked anywhere in the zone, so that the search is not always greedy
_MEAN_SLACK = 2  # the mean rise in cost that is still accepted, as in annealing at a fixed temperature
_VARY_CHANCE_TO_HARDEN = 0.9  # changing a number is the move that hardens
_HOLD_CHANCE = 0.3  # the chance that a move may not flip deduced cells: it keeps progress, but seldom adds shade
_BREAKOUT_WEIGHT, _BREAKOUT_ZONES = 10, 6  # an open cell gains this weight for each recent zone it stayed open
_MAX_OPEN_FOR_BREAKOUT = 12  # with more cells open, the search is not in a local minimum yet
_MAX_TRANSPOSITION_CELLS = 2**20  # the entries of the transposition table, times the size of the board
_MISSING_STEP_WEIGHT = 4  # the weight of a missing solving step, on the scale of `State.flaws`


class Score(NamedTuple):
    """A measure of how far the level that is being judged gets on a state."""

    misses: int
    """While solving, the number of open cells. While hardening, how many more cells must be left open."""
    flaws: int
    assignment: Assignment
    by_probe: int


class LocalSearch:
    """A local search on one state. Call `solve` first, then optionally `harden`, and then `steer`."""

    def __init__(self, state: State, plan: Plan, rng: Rng, deadline: Deadline) -> None:
        self._state, self._plan, self._rng, self._deadline = state, plan, rng, deadline
        puzzle = state.puzzle()
        self._reasoner = Reasoner(puzzle, deadline, state.constraints)
        self._bits, self._is_hardening, self.moves = self._reasoner.bits, False, 0
        self._stayed_open: deque[int] = deque(maxlen=_BREAKOUT_ZONES)
        self._transpositions: dict[tuple[object, int], tuple[Assignment, int]] = {}
        self.best = puzzle.board.size + 1, puzzle
        """The fewest open cells so far, and the puzzle that had them."""

    def solve(self, level: int, stall_limit: int) -> bool:
        """Search until this level solves the state. Return False after `stall_limit` tries with no new best."""
        self._oracle = LocalLevelOracle(self._reasoner, level)
        return self._run(stall_limit)

    def harden(self, stall_limit: int) -> bool:
        """Search until `too_easy.level` leaves at least `too_easy.margin` cells open, and return whether it does.

        `solve` must have succeeded first. Only moves after which the plan's level still solves the state are accepted.
        """
        if not self._plan.too_easy:
            return True
        self._by_strong_probe = self._oracle.by_probe
        self._oracle, self._is_hardening = LocalLevelOracle(self._reasoner, self._plan.too_easy.level), True
        self._stayed_open.clear()
        return self._run(stall_limit)

    def puzzle(self) -> Puzzle:
        return self._state.puzzle()

    def steer(self, wanted: Mapping[str, int], moves: int, paths: int) -> Puzzle:
        """Hill-climb towards a solving path with the `wanted` steps and no flaws, by moves that keep the level.

        Stop after `moves` moves, or after judging `paths` solving paths. If the steps are required, also stop as soon
        as the path has them.
        """
        state, around = self._state, self._bits.around
        missing, flaws = self._missing(wanted), state.flaws
        for number in range(moves):
            if not paths or not (missing or (flaws and not self._plan.required_steps)):
                break
            if number % _MOVES_PER_SPOT == 0:
                spot = self._rng.between(0, state.board.size - 1)
                self._oracle.enter_zone(around(1 << spot, _ZONE_EDGE))
            move = state.propose(spot)
            if not move or not move.numbers:
                continue
            undo, limit = self._apply(move), flaws + _MISSING_STEP_WEIGHT * missing
            if state.flaws <= limit and self._evaluate(around(1 << spot, PROBE_REACH), state.flaws):
                paths -= 1
                still_missing = self._missing(wanted)
                # A move may make a distant probe fail at the weaker level, so the whole board is checked last.
                is_no_worse = state.flaws + _MISSING_STEP_WEIGHT * still_missing <= limit
                score = self._evaluate(EVERYWHERE, state.flaws) if is_no_worse else None
                if score:
                    missing, flaws = still_missing, state.flaws
                    self._accept(score)
                    continue
            self._apply(undo)
        return state.puzzle()

    def _missing(self, wanted: Mapping[str, int]) -> int:
        if not any(wanted.values()):
            return 0
        return missing_steps(wanted, step_counts(self._state.puzzle(), self._deadline, self._reasoner))

    @property
    def stuck(self) -> int:
        """The cells on either side of the frontier at which reasoning stops."""
        return self._bits.next_to(self._frontier) or self._open

    @property
    def _open(self) -> int:
        return self._bits.all ^ self._score.assignment.known

    @property
    def _frontier(self) -> int:
        return self._open & self._bits.next_to(self._score.assignment.known)

    def _run(self, stall_limit: int) -> bool:
        self._transpositions.clear()  # each run has an oracle of another level
        self._judge_in_full()
        best, idle = self._score.misses + self._score.flaws, 0
        while self._score.misses and idle < stall_limit:
            open_before = self._open
            idle += self._work_on_a_zone()
            self._judge_in_full()
            if self._plan.breaks_out and not self._is_hardening and self._score.misses <= _MAX_OPEN_FOR_BREAKOUT:
                self._stayed_open.append(open_before & self._open)
            cost = self._score.misses + self._score.flaws
            if cost < best:
                best, idle = cost, 0
        return not self._score.misses

    def _work_on_a_zone(self) -> int:
        """Try moves at several spots that lie close together, and return how many were tried."""
        bits, tries = self._bits, 0
        spot = self._pick_spot(bits.all)
        zone = bits.around(1 << spot, _ZONE_REACH)
        self._oracle.enter_zone(bits.around(zone, _ZONE_EDGE))
        for _ in range(_SPOTS_PER_ZONE):
            self._oracle.enter_spot()
            was_open = not self._is_hardening and self._open >> spot & 1
            for _ in range(_MOVES_PER_SPOT):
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
        return self._rng.pick(cells_in(likely & zone or others if self._rng.chance(_FOCUS_CHANCE) else others))

    def _try_move(self, spot: int) -> None:
        self._deadline.check()
        near, now, rng = self._bits.around(1 << spot, PROBE_REACH), self._score, self._rng
        if self._is_hardening:  # a hard spot is rare and easily lost, so no rise in cost is accepted
            move, slack = self._state.propose(spot, self._open | near, vary=_VARY_CHANCE_TO_HARDEN), 0
        else:
            held = now.assignment.known if rng.chance(_HOLD_CHANCE) else 0
            move, slack = self._state.propose(spot, now.assignment.unshaded, held), rng.geometric(_MEAN_SLACK)
        if not move:
            return
        self.moves += 1
        undo, limit = self._apply(move), self._cost(now) + slack
        # A move that changes only the answer does not change what reasoning deduces.
        score = self._evaluate(near, limit) if move.numbers else now._replace(flaws=self._state.flaws)
        if score and self._cost(score) <= limit:
            self._accept(score)
        else:
            self._apply(undo)

    def _cost(self, score: Score) -> int:
        stayed_open = sum([(cells & ~score.assignment.known).bit_count() for cells in self._stayed_open])
        return score.misses + score.flaws + _BREAKOUT_WEIGHT * stayed_open

    def _reached(self, among: int) -> tuple[Assignment, int]:
        """Return the oracle's result, from a transposition table: a search that stalls meets the same numbers often."""
        table, numbers = self._transpositions, self._state.numbers
        if not (found := table.get((numbers, EVERYWHERE)) or table.get((numbers, among))):
            if len(table) * self._state.board.size > _MAX_TRANSPOSITION_CELLS:
                table.clear()
            found = table[numbers, among] = self._oracle.reached(self._state.answer, among)
        return found

    def _score_with(self, among: int) -> Score:
        """Return the state's score, with new probes only `among` these cells."""
        assignment, by_probe = self._reached(among)
        left = (self._bits.all ^ assignment.known).bit_count()
        too_easy = self._plan.too_easy
        misses = max(0, too_easy.margin - left) if too_easy and self._is_hardening else left
        return Score(misses, self._state.flaws, assignment, by_probe)

    def _evaluate(self, among: int, limit: int) -> Score | None:
        """Return the state's score, or None if it costs more than `limit` or the hardening has made it unsolvable."""
        if self._state.flaws > limit:
            return None
        score = self._score_with(among)
        if self._cost(score) > limit:
            return None
        if not (self._is_hardening and self._plan.too_easy and self._plan.level):
            return score
        # The plan's level carries on from the weaker level's result. Level 1 tracks no walls, so they are rebuilt.
        weaker, prober = score.assignment, Prober(self._reasoner, self._state.answer)
        if self._plan.too_easy.level < DIRECT:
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
