"""This module reads a Penpa+ link. Penpa+ draws anything, so a mark that we do not understand is refused."""

import json
import re
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any, TypeVar

from csp_puzzles.core.board import Board, board_of, check_size, rows_of
from csp_puzzles.core.clues import HIDDEN, Clue, clue_of
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import rooms_bordered
from csp_puzzles.core.traits import TRAITS, find_genre, genre_name
from csp_puzzles.formats.entry import with_marks
from csp_puzzles.formats.penpa import syntax

T = TypeVar("T")

_UNDERSTOOD = ("number", "lineE", "command_redo", "command_undo", "command_replay")
_PLAIN_DIGITS = ("1", "6", "10", syntax.ARROW_MODE)  # the modes: three sizes, and with an arrow
_EDGE_ARROWS = "→↓←↑←↑→↓"  # where each slot of the symbol `arrow_fouredge` points
_GENRE_IN_RULES = re.compile(r"\s*genre:\s*([\w-]+)", re.IGNORECASE)
_BLACK_SQUARE = [2, "square_LL"]
_DOTS = [[8, f"ox_{colour}"] for colour in "BEG"]
_IN_FILLED_CIRCLE = 7, 11

Marks = tuple[set[str], set[str]]
"""These are the shaded points and the points with a dot."""


def parse(link: str, genre: str | None) -> Puzzle:
    values = dict(re.findall(r"[#?&]([a-z]+)=([^&#]*)", link))
    if "p" not in values:
        raise InputError("the Penpa+ link is cut off: it holds no puzzle")
    lines = syntax.expanded(syntax.inflate(values["p"])).split("\n")
    try:
        return _puzzle(values, lines, genre)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError("the Penpa+ link is damaged, or from a version that is not read") from None


def _puzzle(values: dict[str, str], lines: list[str], genre: str | None) -> Puzzle:
    fields, layer = lines[0].split(",") + [""] * 21, json.loads(lines[3])
    if fields[0] != "square":
        raise InputError(f"the Penpa+ grid is of the kind {quoted(fields[0])}: only square ones are read")
    grid = syntax.Grid(int(fields[1]), int(fields[2]))
    rows = _as_shown(_points(grid, lines), *map(int, fields[4:7]))
    # Penpa+'s numbers for the four arrows are turned as the board is, to find where each then points.
    compass = _as_shown([list(" 0 "), list("1 2"), list(" 3 ")], *map(int, fields[4:7]))
    arrows = dict(zip(filter(str.isdigit, chain(*compass)), syntax.ARROW_ORDER))
    points, board = list(chain(*rows)), board_of(len(rows[0]), len(rows))
    about = {
        "title": syntax.from_field(fields[15].removeprefix("Title:")),
        "author": syntax.from_field(fields[16].removeprefix("Author:")),
        "source": fields[17].strip(),
    }
    if syntax.is_variant(about["source"]):
        raise InputError("the Penpa+ puzzle comes from a link with variant rules (v:), which are not supported")
    tags = json.loads(lines[17]) if lines[17:] and lines[17] else []
    genre = _genre(fields[18], tags, about["title"], genre)
    _move_edge_arrows_to_numbers(layer)
    if TRAITS[genre].always_shades_numbers:
        _make_shaded_numbers_plain(layer)
    for kind, drawn in layer.items():
        if drawn and kind not in _UNDERSTOOD:
            raise InputError(f"the Penpa+ puzzle has marks of the kind {quoted(kind)}, which are not understood")
    cells = {str(point): cell for cell, point in enumerate(points)}
    clues = _clues(layer["number"], cells, board, arrows)
    borders = _borders(grid, layer.get("lineE", {}))
    rooms = rooms_bordered(board, lambda one, other: grid.edge(points[one], points[other]) in borders)
    if not TRAITS[genre].has_rooms and len(rooms.cells) > 1:
        raise InputError(f"the Penpa+ puzzle has room borders, and {TRAITS[genre].a_title} has no rooms")
    puzzle = Puzzle(genre, rows_of(clues, board.width), rooms if TRAITS[genre].has_rooms else None)
    shaded, dotted = _marks(values, lines, has_alternatives=fields[20] == "true")
    puzzle = with_marks(puzzle, [point in shaded for point in cells], [point in dotted for point in cells])
    return replace(puzzle, extra={key: text for key, text in about.items() if text})


def _points(grid: syntax.Grid, lines: list[str]) -> list[list[int]]:
    over, under, left, right = json.loads(lines[1])
    check_size(grid.columns - left - right, grid.rows - over - under)
    rows = [[grid.cell(r, c) for c in range(left, grid.columns - right)] for r in range(over, grid.rows - under)]
    if set(accumulate(json.loads(lines[5]))) != set(chain(*rows)):
        raise InputError("the Penpa+ board has missing or added cells: only whole rectangles are read")
    return rows


def _as_shown(rows: list[list[T]], degrees: int, across: int, down: int) -> list[list[T]]:
    """Return the rows as Penpa+ shows them: turned by `degrees`, and mirrored where a sign is negative."""
    if degrees % 90:
        raise InputError(f"the Penpa+ grid is turned by {degrees} degrees")
    for _ in range(degrees // 90 % 4):
        rows = list(map(list, zip(*reversed(rows))))
    return [row[:: -1 if across < 0 else 1] for row in rows[:: -1 if down < 0 else 1]]


def _move_edge_arrows_to_numbers(layer: dict[str, Any]) -> None:
    """Rewrite each arrow that is a symbol along a cell's edge as the arrow of that cell's number."""
    for point, (slots, kind, *_) in list(layer.get("symbol", {}).items()):
        text, style, mode = layer["number"].get(point, [HIDDEN, 1, "1"])[:3]
        if kind.startswith("arrow_fouredge_") and sum(slots) == 1 and mode in _PLAIN_DIGITS:
            arrow = syntax.ARROW_ORDER.index(_EDGE_ARROWS[slots.index(1)])
            layer["number"][point] = [f"{text}_{arrow}", style, syntax.ARROW_MODE]
            del layer["symbol"][point]


def _make_shaded_numbers_plain(layer: dict[str, Any]) -> None:
    """Rewrite each shaded cell of the puzzle's layer as a plain number, or as a `?` if it has none."""
    for point, colour in list(layer.get("surface", {}).items()):
        if colour in syntax.SHADED_COLOURS:
            text, _, mode = layer["number"].get(point, ["", syntax.PLAIN, "1"])[:3]
            layer["number"][point] = [str(text).strip() or HIDDEN, syntax.PLAIN, mode]
            del layer["surface"][point]


def _clues(drawn: dict[str, Any], cells: dict[str, int], board: Board, arrows: dict[str, str]) -> list[Clue | None]:
    clues: list[Clue | None] = [None] * board.size
    for point, entry in drawn.items():
        clue = _clue(f"at {board.name(cells[point])}" if point in cells else "outside its cells", arrows, *entry[:3])
        if point in cells:
            clues[cells[point]] = clue
        elif clue is not None:
            raise InputError("the Penpa+ puzzle has a number outside the board's cells")
    return clues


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
    if text and style == syntax.WHITE:
        raise InputError(f"the Penpa+ puzzle has an invisible number {place}: it is white, so no solver sees it")
    return clue_of(int(text) if text.isdecimal() else None, arrow) if text or style == syntax.CIRCLED else None


def _borders(grid: syntax.Grid, drawn: dict[str, Any]) -> set[str]:
    for edge, style in drawn.items():
        if "," not in edge:
            raise InputError("the Penpa+ puzzle has a cross on an edge, a mark that is not understood")
        one, other = map(int, edge.split(","))
        if style not in syntax.THICK_LINES or other - one not in (1, grid.columns + 4) or one // grid.layer != 1:
            raise InputError("the Penpa+ puzzle has a line that is not a thick room border")
    return set(drawn)


def _genre(rules: str, tags: list[str], title: str, given: str | None) -> str:
    """Return the genre. A title with more in it than a genre's name may be a variant's, and so may a further tag."""
    if stated := _GENRE_IN_RULES.match(rules):
        return genre_name(stated[1])
    tagged = set(map(_tagged, tags))
    if tags and tagged == {None}:
        raise InputError(f"the Penpa+ puzzle is tagged {quoted(tags[0])}, a genre that is not supported")
    if genre := (tagged.pop() if len(tagged) == 1 else None) or (not tags and find_genre(title)) or given:
        return genre
    titled = f", and its title {quoted(title)} may be a variant's" if title else ""
    raise InputError(f"the Penpa+ link does not say which genre it is{titled}: give --genre")


def _tagged(tag: str) -> str | None:
    """Return the genre that a tag names. A tag may give a second name in brackets."""
    if tag.startswith("genre:"):
        return genre_name(tag.removeprefix("genre:"))
    named = set(map(find_genre, tag.removesuffix(")").split("(")))
    return named.pop() if len(named) == 1 else None


def _marks(values: dict[str, str], lines: list[str], has_alternatives: bool) -> Marks:
    """Return the answer check of a link to solve. Of any other link, a solver's copy too, return what is drawn."""
    if values.get("m") != "solve":
        return _drawn_marks(lines[4] or "{}")
    return _checked_shading(syntax.inflate(values["a"])) if "a" in values and not has_alternatives else set(), set()


def _drawn_marks(line: str) -> Marks:
    """Return the marks of the answer layer. Whatever else is in that layer is a solver's note."""
    layer = json.loads(line)
    colours, symbols = layer.get("surface", {}).items(), layer.get("symbol", {}).items()
    shaded = {point for point, colour in colours if colour in syntax.SHADED_COLOURS}
    shaded |= {point for point, symbol in symbols if symbol[:2] == _BLACK_SQUARE}
    dotted = {point for point, colour in colours if colour == syntax.UNSHADED_COLOUR}
    dotted |= {point for point, symbol in symbols if symbol[:2] in _DOTS}
    return shaded, dotted - shaded


def _checked_shading(check: str) -> set[str]:
    """Return the shaded points of an answer check. A check on exact colours lists each point with its colour."""
    listed = [each if isinstance(each, list) else [each, syntax.SHADED_COLOURS[0]] for each in json.loads(check)[0]]
    return {str(point) for point, colour, *_ in listed if colour in syntax.SHADED_COLOURS}
