"""The report on one puzzle, for people or as JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from csp_puzzles.cli.batch import FailedEntry
from csp_puzzles.cli.status import Result
from csp_puzzles.core.board import Cell
from csp_puzzles.core.phrases import marks_at
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import Screen


@dataclass(frozen=True)
class Reporter:
    format: str | None
    screen: Screen
    marks: bool = False
    """Whether the verdicts respect the marks, and so are not about the printed puzzle."""

    @property
    def as_json(self) -> bool:
        return self.format == "json"

    def record(self, found: Found, status: int, keys: dict[str, Any]) -> Result:
        return Result(json.dumps({"input": found.place, **keys}), status)

    def error_result(self, keys: Iterable[str], failure: FailedEntry) -> Result:
        """Return the result that stands in the place of an entry that failed. The error is told apart from it."""
        if not self.as_json:
            return Result("", failure.status, "with an error")
        known = {"id": failure.id, "genre": failure.genre, "error": failure.cause}
        return Result(
            json.dumps({"input": failure.place, **dict.fromkeys(("id", "genre", *keys)), **known}), failure.status
        )

    def words(self, found: Found, status: int, label: str, summary: str, *details: str) -> Result:
        """Return the report for people. The closing tally counts the puzzle under `label`."""
        puzzle = found.puzzle
        given = ", given its marks" if self.marks and (puzzle.shading or puzzle.dots) else ""
        heading = f"{found.label} ({puzzle.genre} {puzzle.width}x{puzzle.height}{given}): {summary}"
        return Result("\n".join([heading, *filter(None, details)]), status, label)


def stored_words(stored: str | None, wrong: Sequence[Cell]) -> str:
    if wrong:
        return f"no answer has {marks_at(wrong, 'stored ')}"
    return f"the stored answer is {stored}"
