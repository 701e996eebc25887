"""One self-contained HTML page on which a set of puzzles can be played."""

import html
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

from csp_puzzles.core.dice import digest
from csp_puzzles.core.errors import one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import rules_in_words
from csp_puzzles.logic.grading import Step
from csp_puzzles.render import caption

_SCRIPTS = ("rules.js", "game.js", "board.js", "page.js")


def page(puzzles: Sequence[tuple[Puzzle, Sequence[Step]]], title: str = "") -> str:
    """The puzzles must be proved already and carry their answers. Their steps become the hints."""
    source = files(__package__)
    genres = dict.fromkeys(puzzle.genre.title() for puzzle, _ in puzzles)
    data = json.dumps([_data(puzzle, steps) for puzzle, steps in puzzles], separators=(",", ":"))
    return Template((source / "page.html").read_text("utf-8")).substitute(
        title=html.escape(one_line(title) or " and ".join(genres)),
        style=(source / "page.css").read_text("utf-8"),
        data=data.replace("<", "\\u003c"),  # so that no text can end the script element
        script="\n".join((source / name).read_text("utf-8") for name in _SCRIPTS),
    )


def _data(puzzle: Puzzle, steps: Sequence[Step]) -> dict[str, Any]:
    clues = [clue for row in puzzle.grid for clue in row]
    rooms = puzzle.rooms and [room for row in puzzle.rooms for room in row]
    return {
        # Players' saved progress is filed under this key, so what goes into it must not change.
        "key": f"{digest(json.dumps([puzzle.genre, puzzle.width, clues, rooms])):064x}"[:24],
        "heading": caption.heading(puzzle),
        "details": caption.details(puzzle),
        "rules": rules_in_words(puzzle.genre),
        "width": puzzle.width,
        "clues": clues,
        "rooms": rooms,
        "answer": sorted(puzzle.answer.shading) if puzzle.answer else [],
        "steps": [[puzzle.board.index(step.cell), step.shaded, str(step)] for step in steps],
    }
