"""This module runs one cross-check: it decides each case, asks the solver, judges the reply and shrinks a failure."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.cases import Case, Scope
from csp_puzzles.crosschecking.judge import Failure, judge
from csp_puzzles.crosschecking.shrink import shrink
from csp_puzzles.crosschecking.solver import Reply, Solver
from csp_puzzles.solving.uniqueness import verify


class Decided(NamedTuple):
    """A decided case has our answers, up to two. `answers` is None for a case that is skipped."""

    case: Case
    answers: tuple[Answer, ...] | None
    seconds: float


class Outcome(NamedTuple):
    """An outcome is the solver's time on one case, and the kind of its failure, if any."""

    seconds: float
    failure: str | None


@dataclass
class Summary:
    kinds: Counter[str] = field(default_factory=Counter)
    failures: list[tuple[Case, Failure]] = field(default_factory=list)
    skipped: int = 0
    left_children: int = 0
    stopped_early: bool = False
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    """This holds each case that was put to the solver, by its number from 1."""
    our_seconds: list[float] = field(default_factory=list)

    @property
    def solver_seconds(self) -> list[float]:
        return [outcome.seconds for outcome in self.outcomes.values()]


@dataclass
class Crosscheck:
    solver: Solver
    counts: bool = False
    scope: Scope = field(default_factory=Scope)
    engine: str = "sat"
    our_timeout: float = DEFAULT_TIMEOUT
    summary: Summary = field(default_factory=Summary)

    def run(
        self,
        cases: Iterable[Decided],
        workers: Workers,
        most_failures: int | None = None,
        on_case: Callable[[int], None] = lambda _: None,
    ) -> Summary:
        """Put each case to the solver, and stop early after `most_failures`."""
        summary = self.summary
        with closing(workers.map(partial(_ask, self.solver), cases)) as replies:
            for done, ((case, ours, seconds), reply) in enumerate(replies, 1):
                if len(summary.failures) == most_failures:
                    summary.stopped_early = True
                    break
                if ours is None or reply is None:
                    summary.skipped += 1
                    continue
                summary.kinds[case.kind] += 1
                summary.left_children += reply.left_children
                summary.our_seconds.append(seconds)
                failure = judge(case.puzzle.bare(), ours, reply, self.counts)
                summary.outcomes[done] = Outcome(reply.seconds, failure.kind if failure else None)
                if failure:
                    summary.failures.append((case, failure))  # kept as it is, should the shrinking be interrupted
                    summary.failures[-1] = case, shrink(failure, self._test)
                on_case(done)
        return summary

    def decide(self, case: Case) -> Decided:
        if not self.scope.admits(case.puzzle) or not self.solver.can_send(case.puzzle):
            return Decided(case, None, 0)
        start = time.monotonic()
        result = verify(case.puzzle.bare(), engine=self.engine, timeout=self.our_timeout)
        return Decided(case, None if result.verdict == "undecided" else result.answers, time.monotonic() - start)

    def _test(self, puzzle: Puzzle) -> Failure | None:
        ours = self.decide(Case("shrunk", puzzle)).answers
        return None if ours is None else judge(puzzle, ours, self.solver.ask(puzzle), self.counts)


def _ask(solver: Solver, decided: Decided) -> tuple[Decided, Reply | None]:
    return decided, None if decided.answers is None else solver.ask(decided.case.puzzle)
