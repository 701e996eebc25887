"""The grouping of failed cases by cause.

Failures of one kind and rule have one cause, unless the cases show that some come only on boards of one sort. A rare
failure may well fall on an oblong board by chance, so that is tested against the share of such boards in the run.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from csp_puzzles.crosschecking.judge import Failure
from csp_puzzles.crosschecking.scope import SORTS

_SIGNIFICANCE = 0.05
_NEARLY_ALL = 0.9


class Outcome(NamedTuple):
    """The solver's time on one case, any failure, and the sorts of its board."""

    seconds: float
    failure: Failure | None
    sorts: frozenset[str]


class Cause(NamedTuple):
    failures: list[Failure]
    only_with: str | None


def causes_of(outcomes: Sequence[Outcome]) -> list[Cause]:
    """Return the causes, in the order in which each kind and rule first failed."""
    alike = defaultdict(list)
    for outcome in outcomes:
        if outcome.failure:
            alike[outcome.failure.kind, outcome.failure.rule].append(outcome)
    passed = [outcome for outcome in outcomes if not outcome.failure]
    causes = []
    for failed in alike.values():
        while failed:
            sort = _explaining_sort(failed, passed, outcomes)
            own = [each.failure for each in failed if each.failure and (sort is None or sort in each.sorts)]
            causes.append(Cause(own, sort))
            failed = [each for each in failed if sort and sort not in each.sorts]
    return causes


def _explaining_sort(failed: list[Outcome], passed: list[Outcome], everything: Sequence[Outcome]) -> str | None:
    """Return the sort of board that best explains these failures or a part of them, if any does."""
    chances = {}
    for sort in SORTS:
        failing, passing, met = (sum([sort in each.sorts for each in some]) for some in (failed, passed, everything))
        failing_elsewhere, passing_elsewhere = len(failed) - failing, len(passed) - passing
        chance = (met / len(everything)) ** failing  # that so many failures all fall on such boards
        nearly_always_fails = failing > 0 and failing >= _NEARLY_ALL * (failing + passing)
        if not failing_elsewhere:
            explains = chance < _SIGNIFICANCE or (nearly_always_fails and passing_elsewhere > 0)
        else:  # another cause of the same kind must be far rarer
            explains = chance < _SIGNIFICANCE and nearly_always_fails and passing_elsewhere > failing_elsewhere
        if explains:
            chances[sort] = chance
    return min(chances, key=chances.__getitem__, default=None)
