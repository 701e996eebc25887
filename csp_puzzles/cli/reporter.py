"""What the commands that report on a puzzle have in common."""

import json
from dataclasses import dataclass
from typing import Any

from csp_puzzles.cli.status import Outcome
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import Screen


@dataclass(frozen=True)
class Reporter:
    format: str
    screen: Screen

    @property
    def as_json(self) -> bool:
        return self.format == "json"

    def record(self, found: Found, status: int, **keys: Any) -> Outcome:
        return Outcome(json.dumps({"id": found.puzzle.id, **keys}), status)

    def words(self, found: Found, status: int, label: str, summary: str, *details: str) -> Outcome:
        """`label` is what the closing tally counts it as."""
        puzzle = found.puzzle
        heading = f"{found.name} ({puzzle.genre} {puzzle.width}x{puzzle.height}): {summary}"
        return Outcome("\n".join([heading, *filter(None, details)]), status, label)
