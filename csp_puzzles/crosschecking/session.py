"""One cross-check: deciding each case, asking the solver, judging its reply, and shrinking each cause of failure."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.cases import Case
from csp_puzzles.crosschecking.causes import Outcome, causes_of
from csp_puzzles.crosschecking.judge import Failure, judge
from csp_puzzles.crosschecking.reply import Reply
from csp_puzzles.crosschecking.report import Report
from csp_puzzles.crosschecking.scope import SORTS, Scope, sorts_of
from csp_puzzles.crosschecking.shrink import shrink
from csp_puzzles.crosschecking.solver import Solver
from csp_puzzles.parallel.workers import Workers
from csp_puzzles.solving.uniqueness import verify

MAX_TIMEOUTS = 5


class Decided(NamedTuple):
    """A case with our answers, up to two. `answers` is None for a case that is skipped."""

    case: Case
    answers: tuple[Answer, ...] | None
    seconds: float


@dataclass
class Session:
    """A run that keeps its `report` up to date, so that it can be shown if the run is interrupted."""

    solver: Solver
    claims: str = "auto"
    scope: Scope = field(default_factory=Scope)
    engine: str = "sat"
    our_timeout: float = DEFAULT_TIMEOUT
    report: Report = field(default_factory=Report)

    def __post_init__(self) -> None:
        self.report.claims = "counts" if self.claims == "counts" else "solves"
        self._replies: dict[int, tuple[Decided, Reply]] = {}
        """The cases that are to be judged again if the solver proves to count answers."""

    def decide(self, case: Case) -> Decided:
        if not self.scope.admits(case.puzzle) or not self.solver.can_send(case.puzzle):
            return Decided(case, None, 0)
        start = time.monotonic()
        result = verify(case.puzzle.bare(), engine=self.engine, timeout=self.our_timeout)
        return Decided(case, None if result.verdict == "undecided" else result.answers, time.monotonic() - start)

    def run(
        self,
        cases: Iterable[Decided],
        workers: Workers,
        max_failures: int = 0,
        on_case: Callable[[Report], object] = lambda _: None,
    ) -> Report:
        """Put each case to the solver, and then shrink the failures. With `max_failures`, the run may stop early."""
        report = self.report
        with closing(workers.map(partial(_ask, self.solver), cases)) as replies:
            for number, (decided, reply) in enumerate(replies, 1):
                timeouts = sum([failure.cases for failure in report.failures if failure.kind == "timeout"])
                if max_failures and (len(report.failures) >= max_failures or timeouts >= MAX_TIMEOUTS):
                    report.stopped_early = True
                    break
                if reply is None:
                    report.skipped += 1
                else:
                    self._record(number, decided, reply)
                on_case(report)
        self._shrink_failures()
        return report

    def _record(self, number: int, decided: Decided, reply: Reply) -> None:
        report = self.report
        report.kinds[decided.case.kind] += 1
        report.genres[decided.case.puzzle.genre] += 1
        report.left_children += reply.left_children
        report.our_seconds.append(decided.seconds)
        self._replies[number] = decided, reply
        was_held_to_counts = decided.case.puzzle.extra.get("failure") == "false-unique"  # when it was saved
        if self.claims == "auto" and (reply.counts_answers or was_held_to_counts):
            report.claims = "counts"
        due = self._replies if report.claims == "counts" else {number: (decided, reply)}
        report.outcomes |= {each: self._outcome(*asked) for each, asked in due.items()}
        if report.claims == "counts" or self.claims != "auto":
            self._replies.clear()
        report.failures = [
            replace(min(failures, key=_size), cases=len(failures), only_with=sort)
            for failures, sort in causes_of(list(report.outcomes.values()))
        ]

    def _outcome(self, decided: Decided, reply: Reply) -> Outcome:
        puzzle = decided.case.puzzle.bare()
        failure = judge(puzzle, decided.answers or (), reply, self.report.claims == "counts")
        return Outcome(reply.seconds, failure and replace(failure, origin=decided.case), sorts_of(puzzle))

    def _shrink_failures(self) -> None:
        """Shrink each failure, avoiding the sorts of board on which other failures occur.

        A failure loses its `only_with` if the shrunk board is no longer of that sort.
        """
        failures = self.report.failures
        troubled = {failure.only_with for failure in failures if failure.only_with}
        for place, failure in enumerate(failures):
            scope = replace(self.scope, excluded=self.scope.excluded | troubled - sorts_of(failure.puzzle))
            small = shrink(failure, partial(self._test, scope))
            sort = failure.only_with if failure.only_with and SORTS[failure.only_with](small.puzzle) else None
            failures[place] = replace(small, origin=failure.origin, cases=failure.cases, only_with=sort)
        merged: dict[object, Failure] = {}
        for failure in failures:
            key = failure.kind, failure.rule, failure.only_with
            twin = merged.get(key)
            merged[key] = replace(min(twin, failure, key=_size), cases=twin.cases + failure.cases) if twin else failure
        self.report.failures = list(merged.values())

    def _test(self, scope: Scope, puzzle: Puzzle) -> Failure | None:
        ours = self.decide(Case("shrunk", puzzle)).answers if scope.admits(puzzle) else None
        return None if ours is None else judge(puzzle, ours, self.solver.ask(puzzle), self.report.claims == "counts")


def _size(failure: Failure) -> tuple[int, int]:
    return failure.puzzle.board.size, len(failure.puzzle.clues)


def _ask(solver: Solver, decided: Decided) -> tuple[Decided, Reply | None]:
    return decided, None if decided.answers is None else solver.ask(decided.case.puzzle)
