"""Views of the board and of the package's error messages, in the form that the page shows."""

import re

from csp_puzzles.core.errors import PuzzleError
from csp_puzzles.desk.analysis import Data
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.edits import credit_of
from csp_puzzles.desk.history import History
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.making.repair import Change
from csp_puzzles.render.web.board_data import board_data

# The package's messages speak of commands and options. These patterns, in order, name the desk's controls instead.
_REWORDINGS = {
    r" open, at r[^.]*": " open (outlined)",
    " or code": "",
    "give --add": "use Add",
    "leave out --apart": "let numbers touch",
    "--apart": "“no numbers touch”",
    "--(numbers|symmetry|level)": r"\1",
    "drop the shading with `.*?`": "clear the marks",
    "give one with --font": "use SVG, or change the title",
    "where `csp-puzzles diagnose` points": "near the open cells",
    "`csp-puzzles fill`": "Fill",
    "`csp-puzzles repair`": "Repair",
    "^left out, as ": "",
    # Any other clause that names an option or a command is advice that cannot be followed here. Quoted text stays.
    r"""([,;:.] | \()[^,;:.('"]*(--[a-z]|`csp-puzzles )[^,;:.)]*\)?""": "",
}


def desk_message(error: PuzzleError) -> str:
    words = error.for_command
    for pattern, ours in _REWORDINGS.items():
        words = re.sub(pattern, ours, words)
    return words


def board_state(history: History) -> Data:
    """Return all that the page shows of the board."""
    draft, genre = history.now.shown, history.now.genre
    return {
        "grid": board_data(draft.frame) | {"clues": list(map(draft.shown_clues.get, range(draft.board.size)))},
        "height": draft.height,
        "loose": draft.loose,
        "shownAt": _shown_elsewhere(draft),
        "shaded": sorted(draft.shaded),
        "dotted": sorted(draft.dotted),
        "genre": {
            "name": genre.name,
            "title": genre.title,
            "words": genre.all_words,
            "hasRooms": genre.has_rooms,
            "hasArrows": genre.has_arrows,
            "numbersRooms": genre.numbers_rooms,
            "levels": list(genre.profile.levels),
        },
        "genres": [(name, each.title) for name, each in GENRES.items()],
        "title": credit_of(draft, "title"),
        "author": credit_of(draft, "author"),
        "symmetry": draft.symmetry,
        "symmetries": draft.symmetries,
        "isEmpty": draft.is_empty,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
        "proposed": _proposed(history.now),
        "record": draft.record,
    }


def thumbnail(draft: Draft) -> Data:
    """Return what `thumbnail.js` draws of a board."""
    return {
        "width": draft.width,
        "height": draft.height,
        "clues": list(draft.shown_clues.items()),
        "borders": sorted(draft.borders),
        "shaded": sorted(draft.shaded.union(draft.clues if draft.genre.always_shades_numbers else ())),
        "dotted": sorted(draft.dotted),
        "hasCircles": draft.genre.has_circles,
    }


def _proposed(draft: Draft) -> Data | None:
    """Return the button that made the draft's proposal, the cells that it changes, and the words for each change."""
    if not draft.proposal:
        return None
    before, after = draft.shown_clues, draft.shown.shown_clues
    cells = sorted({cell for cell, _ in before.items() ^ after.items()})
    changes = [str(Change(draft.board.cell(cell), before.get(cell), after.get(cell))) for cell in cells]
    return {"how": draft.proposal.how, "cells": cells, "changes": changes}


def _shown_elsewhere(draft: Draft) -> dict[int, int]:
    """Return where each room's number is shown, if not in the room's first cell, where the analysis places it."""
    if draft.fault or not draft.genre.numbers_rooms:
        return {}
    rooms = [room for room in draft.frame.room_cells if draft.scope_of(room[0]) != room]
    return {room[0]: draft.holder_among(room) for room in rooms}
