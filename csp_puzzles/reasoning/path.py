"""The solving path that `grade` and `hint` show: always the easiest available step, with its reason."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Board, Cell, Shading, cell_name
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.results import Data
from csp_puzzles.reasoning.explanation import Explanation
from csp_puzzles.reasoning.prober import DIRECT, FIRST_PROBING, LOOKAHEAD, ROUNDS, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner
from csp_puzzles.reasoning.walls import wall_reason
from csp_puzzles.rules.chains import step_words
from csp_puzzles.rules.propagator import Reason, Technique, neighbour_reason

_TECHNIQUES = get_args(Technique)  # those of one kind of rule are listed from the easiest


@dataclass(frozen=True)
class Consequence(Data):
    cell: Cell
    shaded: bool
    reason: str

    def __str__(self) -> str:
        return f"{cell_name(self.cell)} is {'shaded' if self.shaded else 'unshaded'}: {self.reason}"


@dataclass(frozen=True)
class Step(Data):
    """The deduction of one cell.

    `cells` are those that it depends on, and a trial's `chain` is what would follow from the opposite value.
    """

    kind: Literal["direct", "lookahead"]
    cell: Cell
    shaded: bool
    reason: str
    level: int
    cells: tuple[Cell, ...] = ()
    chain: tuple[Consequence, ...] = ()
    technique: Technique = "trial"

    def __str__(self) -> str:
        return str(Consequence(self.cell, self.shaded, self.reason))


class Inference(NamedTuple):
    """The steps that share one reason."""

    level: int
    reason: Reason

    def steps(self, board: Board) -> list[Step]:
        reason, places, words = self.reason, board.coordinates, step_words(board, self.reason)
        kind: Literal["direct", "lookahead"] = "direct" if self.level <= DIRECT else "lookahead"
        grounds = tuple([places[cell] for cell in cells_in(reason.rests_on & ~reason.cells)])
        chain = tuple(
            Consequence(places[cell], link.shaded, link.words) for link in reason.chain for cell in cells_in(link.cells)
        )
        return [
            Step(kind, places[cell], reason.shaded, words, self.level, grounds, chain, reason.technique)
            for cell in cells_in(reason.cells)
        ]


class Flow(NamedTuple):
    """A summary of a solving path, for drawing it."""

    when: Mapping[int, float]
    """The position of each settled cell in the path, from 0 for the first to 1 for the last."""
    trials: frozenset[int]
    """The cells that are settled by a trial."""
    unfamiliar: int
    """The number of trials that are not patterns."""


def flow_of(path: Iterable[Inference]) -> Flow:
    inferences = list(path)
    order = [cell for inference in inferences for cell in cells_in(inference.reason.cells)]
    trials = [inference.reason for inference in inferences if inference.level > DIRECT]
    return Flow(
        {cell: place / max(1, len(order) - 1) for place, cell in enumerate(order)},
        frozenset(cell for trial in trials for cell in cells_in(trial.cells)),
        sum(trial.technique != "pattern" for trial in trials),
    )


def solving_path(
    puzzle: Puzzle,
    answer: Shading,
    deadline: Deadline,
    hardest: int = LOOKAHEAD,
    marks: bool = False,
    reasoner: Reasoner | None = None,
) -> Iterator[Inference]:
    """Yield inferences until none up to the `hardest` level is left. `answer` skips probes that cannot fail."""
    wanted, reasoner = mask_of(answer), reasoner or Reasoner(puzzle, deadline)
    for inference in _Path(puzzle, reasoner, wanted, marks).inferences(hardest):
        if inference.reason.cells & (~wanted if inference.reason.shaded else wanted):
            step = inference.steps(puzzle.board)[0]
            raise reasoner.error(f"a step contradicts the proved answer: {step}")
        yield inference


class _Path:
    def __init__(self, puzzle: Puzzle, reasoner: Reasoner, answer: int, marks: bool) -> None:
        self._reasoner, self._level_one = reasoner, reasoner.for_level(1)
        self._board, self._answer, self._prober = puzzle.board, answer, Prober(reasoner, answer)
        self._active = self._waiting = reasoner.all_slots
        self._stale = self._stronger = reasoner.slots_weaker_at_level_one()
        self._stronger_steps: dict[int, Reason | None] = {}
        """The easiest step of each slot that deduces more at level 2. Those of `_stale` slots must be recomputed."""
        self._shaded = self._unshaded = self._unpropagated = 0
        """The cells that steps have settled, and the shaded ones whose neighbour steps are still to be reported."""
        self._ahead = reasoner.empty()[:4]
        """The same assignment with every neighbour step and wall step taken."""
        self._failing: dict[int, dict[int, tuple[int, int]]] = {level: {} for level in ROUNDS}
        """For each level, the cells whose probe fails, with the length of its explanation."""
        self._settle(mask_of(puzzle.always_shaded), mask_of(puzzle.never_shaded))
        if marks:
            self._settle(mask_of(puzzle.shading), mask_of(puzzle.dotted))

    def inferences(self, hardest: int) -> Iterator[Inference]:
        while True:
            self._reasoner.deadline.check()
            if self._unpropagated:
                inferences = self._neighbour_steps()
            elif self._waiting & self._active:
                inferences = self._constraint_steps()
            elif cuts := self._ahead[1] & ~self._unshaded:
                inferences = [Inference(2, wall_reason(self._board, self._shaded, (cuts & -cuts).bit_length() - 1))]
            elif not (inferences := self._level_two_steps() or self._probe_steps(hardest)):
                return
            for inference in inferences:
                yield inference
                self._settle(*inference.reason.applied(0, 0))

    def _settle(self, shade: int, unshade: int) -> None:
        shaded, unshaded, loose, anchored = self._ahead
        if (ahead := self._reasoner.shade(shaded, unshaded | unshade, loose, anchored, shade & ~shaded)) is None:
            raise EngineError("the steps break a shared rule in a puzzle that has an answer")
        self._ahead, self._shaded, self._unshaded = ahead, self._shaded | shade, self._unshaded | unshade
        self._unpropagated |= shade
        woken = self._reasoner.watchers_of(shade | unshade)
        self._waiting, self._stale = self._waiting | woken, self._stale | woken & self._stronger

    def _neighbour_steps(self) -> list[Inference]:
        cell = (self._unpropagated & -self._unpropagated).bit_length() - 1
        self._unpropagated ^= 1 << cell
        beside = self._reasoner.bits.beside[cell] & ~self._unshaded
        return [Inference(1, neighbour_reason(self._board, cell, beside))] if beside else []

    def _constraint_steps(self) -> list[Inference]:
        """Return the inferences of level 1 of the first waiting constraint that has any."""
        self._waiting &= self._active
        while waiting := self._waiting:
            one = waiting & -waiting
            self._waiting ^= one
            reasons, is_entailed = self._reasons(self._level_one, one.bit_length() - 1)
            if is_entailed:
                self._active ^= one
            if inferences := [Inference(1, reason) for reason in reasons]:
                return inferences
        return []

    def _reasons(self, reasoner: Reasoner, slot: int) -> tuple[Iterable[Reason], bool]:
        """Return the steps of one slot, and whether its constraint is entailed once they are taken."""
        shaded, unshaded = self._shaded, self._unshaded
        if (deduction := reasoner.deduction(slot, shaded, unshaded)) is None:
            raise reasoner.error("a constraint cannot be met in a puzzle that has an answer")
        if (deduction[0] & ~shaded or deduction[1] & ~unshaded) and (propagator := reasoner.propagator(slot)):
            return propagator.explain(self._board, shaded, unshaded, deduction), deduction[2]
        return (), deduction[2]

    def _level_two_steps(self) -> list[Inference]:
        """Return the easiest step on the board that needs a propagator in full, if there is one."""
        for slot in cells_in(self._stale):
            self._stronger_steps[slot] = next(iter(self._reasons(self._reasoner, slot)[0]), None)
        self._stale = 0
        steps = filter(None, self._stronger_steps.values())
        easiest = min(steps, key=lambda step: (_TECHNIQUES.index(step.technique), len(step.words)), default=None)
        return [Inference(DIRECT, easiest)] if easiest else []

    def _probe_steps(self, hardest: int) -> list[Inference]:
        """Return the failed probe of the lowest level that has the shortest explanation, if there is one."""
        assignment = Assignment(*self._ahead, self._active)
        open_cells = self._reasoner.open_cells(assignment)
        for level in range(FIRST_PROBING, hardest + 1):
            # A probe that has failed once keeps failing, so the board is searched only when the known ones run out.
            failing = {
                cell: length for cell, length in self._failing[level].items() if not assignment.known >> cell & 1
            }
            self._failing[level] = failing = failing or {
                cell: self._explanation(assignment, cell, level).length
                for cell in open_cells
                if self._prober.fails(assignment, cell, level)
            }
            if failing:
                cell = min(failing, key=failing.__getitem__)
                return [Inference(level, self._explanation(assignment, cell, level).explain())]
        return []

    def _explanation(self, assignment: Assignment, cell: int, level: int) -> Explanation:
        return Explanation(self._reasoner, assignment, cell, not self._answer >> cell & 1, ROUNDS[level])
