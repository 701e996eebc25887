"""The writer of the play page: one HTML file that holds a set of puzzles, their hints and all its scripts."""

import html
import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from string import Template
from typing import Any

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import one_line
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import digest
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.genres.catalogue import GENRES, genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.reasoning.path import Inference
from csp_puzzles.render.edition import Edition, book_order, example_of
from csp_puzzles.render.images import svg
from csp_puzzles.render.web.board_data import board_data
from csp_puzzles.render.web.offline import head
from csp_puzzles.rules.chains import step_words
from csp_puzzles.rules.propagator import Reason

_MAX_IN_TITLE = 4
_REVEAL = '<label><input type="checkbox" id="reveal" autocomplete="off"> Show the answer</label>'


def play_page(editions: Sequence[Edition], title: str, keep_order: bool, answers: bool = True) -> str:
    """Return the page. Its puzzles have the numbers that a book gives them, unless they are to `keep_order`.

    A book leaves out a puzzle that repeats an earlier one, so the page lists those last.
    """
    prints = [fingerprint(each.puzzle) for each in editions]
    order = (
        range(len(editions)) if keep_order else sorted(book_order(editions), key=lambda at: prints[at] in prints[:at])
    )
    return page_html(list(map(puzzle_data, editions)), order, title, answers)


def puzzle_data(edition: Edition) -> dict[str, Any]:
    """Return all that the page's scripts need of a puzzle. Where its steps run out, a hint reveals a cell."""
    return {
        **printed_data(edition.puzzle),
        "heading": edition.heading,
        "stars": edition.stars,
        "credit": edition.credit,
        "smallPrint": edition.small_print,
        "answer": sorted(edition.puzzle.shading),
        "steps": [_step_data(edition.puzzle.board, each) for each in edition.steps],
    }


def printed_data(puzzle: Puzzle) -> dict[str, Any]:
    """Return the part of `puzzle_data` that needs no answer."""
    genre = genre_of(puzzle)
    return {
        "key": progress_key(puzzle),
        "genre": genre.name,
        "ruleWords": genre.words,
        **board_data(puzzle),
        "constraints": [constraint.as_data(puzzle.board) for constraint in genre.constraints(puzzle)],
    }


def progress_key(puzzle: Puzzle) -> str:
    """Return the key under which browsers store a player's progress. How it is computed must never change."""
    board = board_data(puzzle)
    printed = [puzzle.genre, puzzle.width, board["clues"], board["rooms"], *board["looseBorders"]]
    return f"{digest(json.dumps(printed)):064x}"[:24]


def _step_data(board: Board, inference: Inference) -> dict[str, Any]:
    reason = inference.reason
    data = _reason_data(reason) | {"level": inference.level, "technique": reason.technique}
    chain = [_reason_data(link) | {"shaded": link.shaded} for link in reason.chain]
    notes = cells_in(reason.true_numbers | reason.false_numbers)
    return data | {"words": step_words(board, reason), "chain": chain} | ({"notes": notes} if notes else {})


def _reason_data(reason: Reason) -> dict[str, Any]:
    return {"cells": cells_in(reason.cells), "words": reason.words, "grounds": cells_in(reason.rests_on)}


def page_html(puzzles: Sequence[dict[str, Any]], order: Iterable[int], title: str, answers: bool = True) -> str:
    """Return the page for the `puzzle_data` of these puzzles. It lists them by the indices in `order`.

    With `answers`, it offers to show each puzzle's answer.
    """
    data = json.dumps({"given": puzzles, "order": list(order)}, separators=(",", ":"))
    genres = [GENRES[name] for name in dict.fromkeys(each["genre"] for each in puzzles)]
    return Template((files(__package__) / "page.html").read_text("utf-8")).substitute(
        title=html.escape(one_line(title) or joined((genre.title for genre in genres), most=_MAX_IN_TITLE)),
        head=head(["web/theme.css", "web/board.css", "play/page.css"], ["web", "play"], "#play/page.js"),
        reveal=_REVEAL if answers else "",
        rules="\n".join(map(_rules, genres)),
        data=data.replace("<", "\\u003c"),  # so no text can end the element
    )


def _rules(genre: Genre) -> str:
    rules = f"<p>{html.escape(genre.all_words)}</p>"
    if example := example_of(genre):
        rules += f"<figure>{svg(example.unmarked(), 'An example')}<span>→</span>{svg(example, 'Its answer')}</figure>"
    return f'<div data-genre="{genre.name}">{rules}</div>'
