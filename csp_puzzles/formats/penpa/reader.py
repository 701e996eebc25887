"""The reader of Penpa+ links. Penpa+ can draw anything, so a mark that we do not understand is refused."""

import json
import re
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any, TypeVar

from csp_puzzles.core.board import Board, board_of, check_size, rows_of
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.registry import REGISTERED, find_genre, genre_name
from csp_puzzles.core.rooms import rooms_and_loose_borders
from csp_puzzles.formats.entry import with_marks
from csp_puzzles.formats.penpa import syntax
from csp_puzzles.formats.penpa.clues import clues_in
from csp_puzzles.genres.catalogue import genre_named

T = TypeVar("T")

_GENRE_IN_SOURCE = re.compile(r"\?(?:type=\w+&)?([a-z]+)(?:_edit|_play)?/")
_GENRE_IN_RULES = re.compile(r"\s*genre:\s*([\w-]+)", re.IGNORECASE)
_BLACK_SQUARE = [2, "square_LL"]
_SWITCHED_ON = "1", '"true"'
_COLOURED = "number", "surface"
_DOTS = [[8, f"ox_{colour}"] for colour in "BEG"]

Marks = tuple[set[str], set[str]]
"""The shaded points and the points with a dot."""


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
    genre = _genre(fields[18], tags, about["title"], about["source"], genre)
    cells = {str(point): cell for cell, point in enumerate(points)}
    _check_no_custom_colours(lines, layer, board, cells)
    clues = clues_in(layer, genre_named(genre), board, cells, arrows)
    borders = _borders(grid, layer.get("lineE", {}))
    rooms, loose = rooms_and_loose_borders(board, lambda one, other: grid.edge(points[one], points[other]) in borders)
    if not REGISTERED[genre].has_rooms and len(rooms.cells) > 1:
        raise InputError(f"the Penpa+ puzzle has room borders, and {REGISTERED[genre].a_title} has no rooms")
    puzzle = Puzzle(
        genre, rows_of(clues, board.width), rooms if REGISTERED[genre].has_rooms else None, loose_borders=loose
    )
    shaded, dotted = _marks(values, lines, has_alternatives=fields[20] == "true")
    puzzle = with_marks(puzzle, [point in shaded for point in cells], [point in dotted for point in cells])
    return replace(puzzle, extra={key: text for key, text in about.items() if text})


def _check_no_custom_colours(lines: list[str], layer: dict[str, Any], board: Board, cells: dict[str, int]) -> None:
    """Refuse a number that has a custom colour, or stands on one, since that may hide it from a solver."""
    if not lines[14:] or lines[13] not in _SWITCHED_ON:  # a link may carry colours that Penpa+ does not show
        return
    colours = json.loads(lines[14])
    for point in layer["number"]:
        is_coloured = any(colours.get(kind, {}).get(point) and point in layer.get(kind, {}) for kind in _COLOURED)
        if is_coloured and point in cells:
            raise InputError(
                f"the Penpa+ puzzle has a custom colour at {board.name(cells[point])}, which may hide its number: "
                "draw it again with custom colours off"
            )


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


def _borders(grid: syntax.Grid, drawn: dict[str, Any]) -> set[str]:
    for edge, style in drawn.items():
        if "," not in edge:
            raise InputError("the Penpa+ puzzle has a cross on an edge, a mark that is not understood")
        one, other = map(int, edge.split(","))
        if style not in syntax.THICK_LINES or other - one not in (1, grid.columns + 4) or one // grid.layer != 1:
            raise InputError("the Penpa+ puzzle has a line that is not a thick room border")
    return set(drawn)


def _genre(rules: str, tags: list[str], title: str, source: str, given: str | None) -> str:
    """Return the genre. Extra words in the title, or a further tag, may mean that the puzzle is a variant."""
    tagged = set(map(_tagged, tags))
    if tags and tagged == {None}:
        raise InputError(f"the Penpa+ puzzle is tagged {quoted(tags[0])}, a genre that is not supported")
    if stated := _GENRE_IN_RULES.match(rules):
        return _checked_genre(genre_name(stated[1]), tagged, source)
    if len(tagged) == 1 and (genre := tagged.pop()):
        return genre
    if not tags and (genre := find_genre(title)):
        return genre
    if given:
        return given
    titled = f", and its title {quoted(title)} may be a variant's" if title else ""
    raise InputError(f"the Penpa+ link does not say which genre it is{titled}: give --genre")


def _checked_genre(stated: str, tagged: set[str | None], source: str) -> str:
    """Return the genre in the rules, unless the board came with another. Penpa+ keeps the rules when it loads a board.

    Where Penpa+ has dropped the board's tag, the link that the board was loaded from still names its genre. A user's
    variant may well have the link of its base genre there.
    """
    where, named = "tag", tagged
    loaded = _GENRE_IN_SOURCE.search(source)
    if loaded and not tagged and genre_named(stated).is_built_in:
        where, named = "source", {find_genre(loaded[1])}
    others = sorted(name for name in named if name and name != stated)
    if others:
        raise InputError(
            f"the Penpa+ puzzle has `genre: {stated}` in its rules, but its {where} names {others[0]}: "
            "the rules may be left over from another puzzle, so correct the one that is wrong"
        )
    return stated


def _tagged(tag: str) -> str | None:
    """Return the genre that a tag names. A tag may give a second name in brackets."""
    if tag.startswith("genre:"):
        return genre_name(tag.removeprefix("genre:"))
    named = set(map(find_genre, tag.removesuffix(")").split("(")))
    return named.pop() if len(named) == 1 else None


def _marks(values: dict[str, str], lines: list[str], has_alternatives: bool) -> Marks:
    """Return the marks: the answer check of a link to solve, or what is drawn in any other, even a solver's copy."""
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
