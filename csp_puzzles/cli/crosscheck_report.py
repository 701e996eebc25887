"""This module writes the summary of a cross-check, for people or as JSON."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median
from typing import Any

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.phrases import counted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.cases import Case
from csp_puzzles.crosschecking.judge import Failure
from csp_puzzles.crosschecking.session import Outcome, Summary
from csp_puzzles.formats import record, url
from csp_puzzles.render.terminal import Screen, View


def saved_case(number: int, case: Case, answers: Sequence[Answer], outcome: Outcome | None) -> Puzzle:
    """Return the case with our verdict and answers, and the solver's `outcome` if it was asked.

    The answer of a unique case is its stored answer too.
    """
    seconds, failure = outcome or (None, None)
    verdict = ("none", "unique", "multiple")[len(answers)]
    extra = {"case": case.kind, "verdict": verdict, "seconds": seconds, "failure": failure}
    name = f"case-{number}" if case.puzzle.id is None else case.puzzle.id
    puzzle = replace(case.puzzle.bare(), id=name, extra=extra | {"answers": [each.rows for each in answers]})
    return replace(puzzle, answer=answers[0]) if len(answers) == 1 else puzzle


def saved_failure(number: int, case: Case, failure: Failure) -> Puzzle:
    extra = {"failure": failure.kind, "detail": failure.detail, "case": case.kind}
    return replace(failure.puzzle, id=f"failure-{number}", extra=extra)


def _link(puzzle: Puzzle) -> str | None:
    with suppress(InputError):
        return url.write(puzzle)
    return None


def _times(seconds: list[float]) -> dict[str, float]:
    return {"total": sum(seconds), "median": median(seconds or [0]), "slowest": max(seconds, default=0)}


def as_json(summary: Summary, code: str | None) -> str:
    failures: list[dict[str, Any]] = [
        {
            "kind": failure.kind,
            "puzzle": record.record_or_none(failure.puzzle),
            "detail": failure.detail,
            "rule": failure.rule,
            "evidence": [answer.rows for answer in failure.evidence],
            "link": _link(failure.puzzle),
            "case": case.kind,
            "id": case.puzzle.id,
            "genre": case.puzzle.genre,
        }
        for case, failure in summary.failures
    ]
    return json.dumps(
        {
            "cases": summary.kinds.total(),
            "failures": failures,
            "kinds": summary.kinds,
            "skipped": summary.skipped,
            "left_children": summary.left_children,
            "stopped_early": summary.stopped_early,
            "code": code,
            "seconds": {"solver": _times(summary.solver_seconds), "ours": _times(summary.our_seconds)},
        }
    )


def as_text(summary: Summary, code: str | None, screen: Screen) -> str:
    parts, shown = [], dict[tuple[str, Puzzle], int]()
    for number, (case, failure) in enumerate(summary.failures, 1):
        first = shown.setdefault((failure.kind, failure.puzzle), number)
        repeat = f"Failure {number}, {failure.kind}: {_origin(case)} shrinks to the board of failure {first}"
        parts.append(_failure_text(number, case, failure, screen) if first == number else repeat)
    headline = f"{counted(summary.kinds.total(), 'case')}, {counted(len(summary.failures), 'failure')}"
    lines = [headline + (f" (--code {one_line(code)})" if code is not None else "")]
    for kind, count in summary.kinds.items():
        failed = sum(case.kind == kind for case, _ in summary.failures)
        lines.append(f"  {kind:16}{count:6}" + (f"  {failed} failed" if failed else ""))
    if summary.stopped_early:
        lines.append("Stopped early; --max-failures 0 runs every case.")
    if summary.skipped:
        lines.append(
            f"{summary.skipped} skipped: left out by an option, not held by the --send format, or undecided by us."
        )
    if summary.left_children:
        lines.append(f"The solver left processes behind {counted(summary.left_children, 'time')}; they were killed.")
    for who, seconds in ("solver", summary.solver_seconds), ("csp-puzzles", summary.our_seconds):
        lines.append(
            f"{who + ':':13}" + ", ".join(f"{name} {1000 * each:.1f} ms" for name, each in _times(seconds).items())
        )
    return "\n\n".join([*parts, "\n".join(lines)])


def _origin(case: Case) -> str:
    name = f"a case of kind {case.kind}" if case.puzzle.id is None else one_line(case.puzzle.id)
    return f"{name} ({case.puzzle.width}x{case.puzzle.height})"


def _failure_text(number: int, case: Case, failure: Failure, screen: Screen) -> str:
    puzzle, shadings = failure.puzzle, [answer.shading for answer in failure.evidence] or [frozenset()]
    pointed = set(map(puzzle.board.index, failure.cells)) | shadings[0] ^ shadings[-1]
    rule = f" ({failure.rule})" if failure.rule else ""
    if puzzle == case.puzzle.bare():
        board = f"{puzzle.genre}, {_origin(case)}"
    else:
        board = f"{puzzle.genre} {puzzle.width}x{puzzle.height}, shrunk from {_origin(case)}"
    return "\n".join(
        [
            f"Failure {number}, {failure.kind}{rule}: {failure.detail}",
            board,
            screen.draw(puzzle, *[View(each, pointed, finished=bool(failure.evidence)) for each in shadings]),
            _link(puzzle) or json.dumps(record.record_or_none(puzzle)),
        ]
    )
