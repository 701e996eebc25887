"""One self-contained HTML page on which a set of puzzles can be played."""

import html
import json
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from string import Template
from typing import Any

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UndecidedError, one_line
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import digest
from csp_puzzles.genres.catalogue import GENRES, genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.reasoning.path import Inference, solving_path
from csp_puzzles.render.edition import edition_of, example_of
from csp_puzzles.render.images import svg
from csp_puzzles.render.web.board_data import board_data
from csp_puzzles.render.web.offline import head
from csp_puzzles.rules.propagator import Reason

_MOST_IN_TITLE = 4

Playable = dict[str, Any]


def playable(puzzle: Puzzle, engine: str, timeout: float | None) -> Playable:
    """What the page needs of a puzzle, which is proved first."""
    deadline, edition, inferences = Deadline(timeout), edition_of(puzzle, engine, timeout), list[Inference]()
    with suppress(UndecidedError):  # where the steps run out, a hint reveals a cell
        inferences += solving_path(puzzle, edition.puzzle.shading, deadline)
    return {
        **printed_data(puzzle),
        "heading": edition.heading,
        "stars": edition.stars,
        "credit": edition.credit,
        "smallPrint": edition.small_print,
        "answer": sorted(edition.puzzle.shading),
        "steps": list(map(_step_data, inferences)),
    }


def printed_data(puzzle: Puzzle) -> dict[str, Any]:
    board = board_data(puzzle)
    # Players' saved progress is filed under this key, so what goes into it must not change.
    key = f"{digest(json.dumps([puzzle.genre, puzzle.width, board['clues'], board['rooms']])):064x}"[:24]
    constraints = [constraint.as_data(puzzle.board) for constraint in genre_of(puzzle).constraints(puzzle)]
    return {"key": key, "genre": puzzle.genre, **board, "constraints": constraints}


def _step_data(inference: Inference) -> dict[str, Any]:
    chain = [_reason_data(link) | {"shaded": cells_in(link.cells & inference.shaded)} for link in inference.chain]
    return {
        "level": inference.level,
        "technique": inference.reason.technique,
        **_reason_data(inference.reason),
        "chain": chain,
    }


def _reason_data(reason: Reason) -> dict[str, Any]:
    return {"cells": cells_in(reason.cells), "words": reason.words, "grounds": cells_in(reason.rests_on)}


def page(puzzles: Sequence[Playable], title: str = "") -> str:
    genres = [GENRES[name] for name in dict.fromkeys(each["genre"] for each in puzzles)]
    return Template((files(__package__) / "page.html").read_text("utf-8")).substitute(
        title=html.escape(one_line(title) or joined((genre.title for genre in genres), most=_MOST_IN_TITLE)),
        head=head(["web/theme.css", "web/board.css", "play/page.css"], ["web", "play"], "#play/page.js"),
        rules="\n".join(map(_rules, genres)),
        data=json.dumps(puzzles, separators=(",", ":")).replace("<", "\\u003c"),  # so no text can end the element
    )


def _rules(genre: Genre) -> str:
    rules = f"<p>{html.escape(genre.all_words)}</p>"
    if example := example_of(genre):
        rules += f"<figure>{svg(example.unmarked(), 'An example')}<span>→</span>{svg(example, 'Its answer')}</figure>"
    return f'<div data-genre="{genre.name}">{rules}</div>'
