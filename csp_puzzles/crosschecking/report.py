"""The report of a cross-check, as text and as JSON."""

import json
from collections import Counter
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from csp_puzzles.core.errors import one_line
from csp_puzzles.core.phrases import counted
from csp_puzzles.crosschecking.causes import Outcome
from csp_puzzles.crosschecking.judge import Failure
from csp_puzzles.formats.record import record_or_none
from csp_puzzles.render.terminal import Screen, View

_BOARDS_OF_SORT = {
    "hidden": "boards with a hidden number",
    "thin": "boards with a side of 1",
    "oblong": "boards that are not square",
    "odd-rooms": "boards with a room of one cell, or one that is no rectangle",
}


@dataclass(repr=False)
class Report:
    """The result of `crosscheck`. It is true if there is no failure, and prints as the command's text."""

    code: str | None = None
    claims: str = "solves"
    """What the solver was held to: `solves`, or `counts` if uniqueness was tested too."""
    failures: list[Failure] = field(default_factory=list)
    kinds: Counter[str] = field(default_factory=Counter)
    genres: Counter[str] = field(default_factory=Counter)
    skipped: int = 0
    left_children: int = 0
    stopped_early: bool = False
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    """The outcome of each case that was put to the solver, by its number from 1."""
    our_seconds: list[float] = field(default_factory=list)

    @property
    def cases(self) -> int:
        return self.kinds.total()

    @property
    def seconds(self) -> dict[str, dict[str, float]]:
        times = {"solver": [outcome.seconds for outcome in self.outcomes.values()], "ours": self.our_seconds}
        return {
            who: {"total": sum(each), "median": median(each or [0]), "slowest": max(each, default=0)}
            for who, each in times.items()
        }

    def __bool__(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        return self.text(Screen())  # pytest shows the `repr` of an assertion's message

    def to_dict(self) -> dict[str, Any]:
        """Return the command's JSON."""
        keys = {key: getattr(self, key) for key in ("skipped", "left_children", "stopped_early", "code", "claims")}
        failures = [failure.to_dict() for failure in self.failures]
        return {"cases": self.cases, "failures": failures, "kinds": dict(self.kinds), **keys, "seconds": self.seconds}

    def text(self, screen: Screen) -> str:
        lines = [f"{counted(self.cases, 'case')}, {counted(len(self.failures), 'failure')}"]
        lines[0] += f" (--code {one_line(self.code)})" if self.code is not None else ""
        if self.claims != "counts":
            lines.append(
                "Uniqueness was not tested: that needs a solver that gives a second answer or a count. "
                "--claims counts demands it."
            )
        if self.stopped_early:
            lines.append("Stopped early; --max-failures 0 runs every case.")
        if self.skipped:
            lines.append(
                f"{self.skipped} skipped: left out by an option, not held by the --send format, or undecided by us."
            )
        if self.left_children:
            lines.append(f"The solver left processes behind {counted(self.left_children, 'time')}; they were killed.")
        if genre := self._unknown_genre():
            lines.append(f"Only {genre} cases failed, and most of them did. If the solver lacks it, give --genre.")
        for who, times in zip(("solver:", "csp-puzzles:"), self.seconds.values()):
            lines.append(f"{who:13}" + ", ".join(f"{name} {1000 * each:.1f} ms" for name, each in times.items()))
        failures = [_failure_text(number, failure, screen) for number, failure in enumerate(self.failures, 1)]
        return "\n\n".join([*failures, "\n".join(lines)])

    def _unknown_genre(self) -> str | None:
        """Return the one genre among several that the solver seems not to know, if there is one."""
        failed = Counter(outcome.failure.genre for outcome in self.outcomes.values() if outcome.failure)
        if len(failed) != 1 or len(self.genres) < 2:
            return None
        ((genre, count),) = failed.items()
        return genre if 2 * count > self.genres[genre] else None


def _failure_text(number: int, failure: Failure, screen: Screen) -> str:
    assert failure.origin
    puzzle, first = failure.puzzle, failure.origin.puzzle
    shadings = [answer.shading for answer in failure.evidence] or [frozenset()]
    pointed = set(map(puzzle.board.index, failure.cells)) | shadings[0] ^ shadings[-1]
    rule = f" ({failure.rule})" if failure.rule else ""
    name = f"a case of kind {failure.case}" if failure.id is None else one_line(failure.id)
    board = puzzle.genre + ("," if puzzle == first.bare() else f" {puzzle.width}x{puzzle.height}, shrunk from")
    lines = [f"Failure {number}, {failure.kind}{rule}, in {counted(failure.cases, 'case')}: {failure.detail}"]
    if failure.only_with:
        lines.append(f"It came only on {_BOARDS_OF_SORT[failure.only_with]}; --no-{failure.only_with} leaves them out.")
    lines += [
        f"{board} {name} ({first.width}x{first.height})",
        screen.draw(puzzle, *[View(each, pointed, finished=bool(failure.evidence)) for each in shadings]),
        failure.link or json.dumps(record_or_none(puzzle)),
    ]
    return "\n".join(lines)
