"""This module formats the report on one puzzle, for people or as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from csp_puzzles.cli.status import Result
from csp_puzzles.core.board import Cell
from csp_puzzles.core.phrases import marks_at
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import Screen

if TYPE_CHECKING:
    from csp_puzzles.reasoning.path import Step


@dataclass(frozen=True)
class Reporter:
    format: str | None
    screen: Screen
    marks: bool = False
    """If this is true, the verdicts heed the marks, and so are not about the printed puzzle."""

    @property
    def as_json(self) -> bool:
        return self.format == "json"

    def record(self, found: Found, status: int, **keys: Any) -> Result:
        return Result(json.dumps({"id": found.puzzle.id, "genre": found.puzzle.genre, **keys}), status)

    def words(self, found: Found, status: int, label: str, summary: str, *details: str) -> Result:
        """Return the report for people. The closing tally counts the puzzle under `label`."""
        puzzle = found.puzzle
        given = ", given its marks" if self.marks and (puzzle.shading or puzzle.dots) else ""
        heading = f"{found.name} ({puzzle.genre} {puzzle.width}x{puzzle.height}{given}): {summary}"
        return Result("\n".join([heading, *filter(None, details)]), status, label)


def step_record(step: "Step") -> dict[str, Any]:
    return vars(step) | {"chain": list(map(vars, step.chain))} if step.chain else vars(step)


def stored_words(stored: str | None, wrong: Sequence[Cell]) -> str:
    if wrong:
        return f"no answer has {marks_at(wrong, 'stored ')}"
    return f"the stored answer is {stored}"
