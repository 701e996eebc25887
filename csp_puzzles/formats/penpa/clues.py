"""The clues of a Penpa+ puzzle, read as a human solver sees them."""

import re
from typing import Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN, Clue, clue_of
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.formats.penpa import syntax
from csp_puzzles.genres.genre import Genre

_UNDERSTOOD = ("number", "lineE", "command_redo", "command_undo", "command_replay")
_PLAIN_DIGITS = ("1", "6", "10", syntax.ARROW_MODE)  # the modes: three sizes, and with an arrow
_EDGE_ARROWS = "→↓←↑←↑→↓"  # where each slot of the symbol `arrow_fouredge` points
_IN_FILLED_CIRCLE = 7, 11
_CIRCLES = "circle_L", "circle_M", "circle_S"
_WHITE_WITH_OUTLINE = 1, 6, 8  # the styles of such a circle
_UPRIGHT = "R"  # a number's fourth field says where its line of writing points
_UNSEEN = {(syntax.WHITE, None): "white", (0, 4): "black on black", (1, 4): "black on black", (3, 8): "grey on grey"}
"""The pairs of a number's style and a cell's colour that make the number invisible to a human solver."""


def clues_in(
    layer: dict[str, Any], genre: Genre, board: Board, cells: dict[str, int], arrows: dict[str, str]
) -> list[Clue | None]:
    """Return each cell's clue. This changes the layer, and refuses any mark in it but clues and borders."""

    def place(point: str) -> str:
        return f"at {board.name(cells[point])}" if point in cells else "outside its cells"

    for point, entry in layer["number"].items():
        _check_is_legible(place(point), layer.get("surface", {}).get(point), *entry[:4])
    _move_edge_arrows_to_numbers(layer)
    codec = codec_of(genre)
    if genre.has_circles or (codec and codec.penpa_circles):
        _move_circles_to_numbers(layer)
    if genre.always_shades_numbers:
        _make_shaded_numbers_plain(layer)
    for kind, drawn in layer.items():
        if drawn and kind not in _UNDERSTOOD:
            raise InputError(f"the Penpa+ puzzle has marks of the kind {quoted(kind)}, which are not understood")
    clues: list[Clue | None] = [None] * board.size
    for point, entry in layer["number"].items():
        clue = _clue(place(point), arrows, *entry[:3])
        if point in cells:
            clues[cells[point]] = clue
        elif clue is not None:
            raise InputError("the Penpa+ puzzle has a number outside the board's cells")
    return clues


def _check_is_legible(place: str, colour: int | None, written: object, style: int, mode: str, turn: str = "") -> None:
    """Refuse a number that a solver does not see, or may see as another: a turned 6 is a 9, and its arrow turns too."""
    text = str(written).strip()
    if not text or (text == HIDDEN and colour):  # a bare shaded cell is a `?` as well
        return
    if look := _UNSEEN.get((style, colour)):
        raise InputError(f"the Penpa+ puzzle has an invisible number {place}: it is {look}, so no solver sees it")
    if turn and turn != _UPRIGHT:
        clue = "arrow" if mode == syntax.ARROW_MODE else "number"
        raise InputError(f"the Penpa+ puzzle has a turned {clue} {place}: type it again, upright")


def _move_edge_arrows_to_numbers(layer: dict[str, Any]) -> None:
    """Rewrite each arrow that is a symbol along a cell's edge as the arrow of that cell's number."""
    for point, (slots, kind, *_) in list(layer.get("symbol", {}).items()):
        text, style, mode = layer["number"].get(point, [HIDDEN, 1, "1"])[:3]
        if kind.startswith("arrow_fouredge_") and sum(slots) == 1 and mode in _PLAIN_DIGITS:
            arrow = syntax.ARROW_ORDER.index(_EDGE_ARROWS[slots.index(1)])
            layer["number"][point] = [f"{text}_{arrow}", style, syntax.ARROW_MODE]
            del layer["symbol"][point]


def _move_circles_to_numbers(layer: dict[str, Any]) -> None:
    """Rewrite each white circle that is a symbol as the circle of that cell's number, which may be blank."""
    for point, (look, kind, *_) in list(layer.get("symbol", {}).items()):
        text, style, mode = layer["number"].get(point, ["", syntax.PLAIN, "1"])[:3]
        if kind in _CIRCLES and look in _WHITE_WITH_OUTLINE and style not in _IN_FILLED_CIRCLE:
            layer["number"][point] = [text, syntax.CIRCLED, mode]
            del layer["symbol"][point]


def _make_shaded_numbers_plain(layer: dict[str, Any]) -> None:
    """Rewrite each shaded cell of the puzzle's layer as a plain number, or as a `?` if it has none."""
    for point, colour in list(layer.get("surface", {}).items()):
        if colour in syntax.SHADED_COLOURS:
            text, _, mode = layer["number"].get(point, ["", syntax.PLAIN, "1"])[:3]
            layer["number"][point] = [str(text).strip() or HIDDEN, syntax.PLAIN, mode]
            del layer["surface"][point]


def _clue(place: str, arrows: dict[str, str], written: object, style: int, mode: str) -> Clue | None:
    text, arrow = str(written).strip(), ""
    if mode == syntax.ARROW_MODE and (pointing := re.fullmatch("(.*)_([0-3])", text)):
        text, arrow = pointing[1] or HIDDEN, arrows[pointing[2]]
    if style in _IN_FILLED_CIRCLE:
        raise InputError(f"the Penpa+ puzzle has a filled circle {place}, a mark that is not understood")
    if not re.fullmatch(r"[0-9]{0,9}|\?", text):
        raise InputError(f"the Penpa+ puzzle has the text {quoted(text)} {place}, which is not a plain number")
    if text and mode not in _PLAIN_DIGITS:
        raise InputError(f"the Penpa+ puzzle has {quoted(text)} {place} as a note or another kind of clue")
    return clue_of(int(text) if text.isdecimal() else None, arrow) if text or style == syntax.CIRCLED else None
