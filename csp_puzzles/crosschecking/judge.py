"""The judging of a solver's reply. The rule checker judges each answer, so any valid one passes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Cell
from csp_puzzles.core.errors import EngineError, InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.cases import Case
from csp_puzzles.crosschecking.reply import Reply
from csp_puzzles.formats import url
from csp_puzzles.formats.record import record_or_none
from csp_puzzles.genres.checker import check


@dataclass(frozen=True)
class Failure:
    """A way in which the solver fails on `puzzle`.

    `evidence` is the solver's invalid answer, with `rule` broken at `cells`, or else our own answers.
    """

    kind: str
    puzzle: Puzzle
    detail: str
    evidence: Sequence[Answer] = ()
    rule: str | None = None
    cells: Sequence[Cell] = ()
    origin: Case | None = None
    """The case that `puzzle` is, or that it was shrunk from."""
    cases: int = 1
    """The number of cases that failed in this way."""
    only_with: str | None = None
    """The only sort of board on which the failure occurred, if there is one."""

    @property
    def case(self) -> str | None:
        return self.origin.kind if self.origin else None

    @property
    def id(self) -> str | int | None:
        return self.origin.puzzle.id if self.origin else None

    @property
    def genre(self) -> str:
        return self.puzzle.genre

    @property
    def link(self) -> str | None:
        try:
            return url.write(self.puzzle)
        except InputError:
            return None

    def to_dict(self) -> dict[str, Any]:
        """Return the failure as the command's JSON has it."""
        names = "kind", "detail", "rule", "link", "case", "id", "genre", "cases", "only_with"
        keys = {name: getattr(self, name) for name in names}
        return keys | {"puzzle": record_or_none(self.puzzle), "evidence": [list(each.rows) for each in self.evidence]}


def judge(puzzle: Puzzle, ours: Sequence[Answer], reply: Reply, counts: bool) -> Failure | None:
    """Return the failure, if any. `ours` holds up to two answers; with `counts`, the solver promises as many."""
    if reply.fault:
        return Failure(reply.fault[0], puzzle, reply.fault[1], ours[:1])
    if reply.count is not None and not counts and not reply.answers:
        return Failure("malformed", puzzle, "it printed a count, but --claims solves asks for an answer", ours[:1])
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
