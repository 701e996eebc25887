"""This module judges a solver's reply. The plain checker judges each answer, so any valid one passes."""

from collections.abc import Sequence
from dataclasses import dataclass

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Cell
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.solver import Reply
from csp_puzzles.genres.checker import check


@dataclass(frozen=True)
class Failure:
    """`evidence` is the solver's invalid answer, with `rule` broken at `cells`, or else our own answers."""

    kind: str
    puzzle: Puzzle
    detail: str
    evidence: Sequence[Answer] = ()
    rule: str | None = None
    cells: Sequence[Cell] = ()


def judge(puzzle: Puzzle, ours: Sequence[Answer], reply: Reply, counts: bool) -> Failure | None:
    """Return the failure, if any. `ours` holds up to two answers; with `counts`, the solver promises as many."""
    if reply.fault:
        return Failure(reply.fault[0], puzzle, reply.fault[1], ours[:1])
    if reply.count is not None and not counts and not reply.answers:
        return Failure("malformed", puzzle, "it printed a count, which needs --claims counts", ours[:1])
    for answer in dict.fromkeys(reply.answers):
        if broken_rules := check(puzzle, answer):
            broken = broken_rules[0]
            return Failure("invalid", puzzle, broken.message, [answer], broken.rule, broken.cells)
    if len(ours) < 2 and not set(reply.answers) <= set(ours):
        raise EngineError("the solver found a valid answer that csp-puzzles had ruled out")
    claimed = len(reply.answers) if reply.count is None else reply.count
    if claimed and not ours:
        return Failure("invalid", puzzle, f"it counted {claimed}, but there is no answer")
    if ours and not claimed:
        return Failure("missed", puzzle, "it found no answer, but the board below shows one", ours[:1])
    if len(set(reply.answers)) < len(reply.answers):
        return Failure("false-multiple", puzzle, "it gave one answer twice", ours[:1])
    if len(ours) == 1 and claimed > 1:
        return Failure("false-multiple", puzzle, f"it counted {claimed}, but this is the only answer", ours)
    if counts and claimed == 1 and len(ours) > 1:
        return Failure("false-unique", puzzle, "it found one answer, but here are two", ours)
    return None
