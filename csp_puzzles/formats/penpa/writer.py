"""The writer of Penpa+ links, with the fields that Penpa+ 3.2.3 writes."""

import json
from itertools import chain, pairwise
from typing import Any

from csp_puzzles.core.clues import HIDDEN, Clue, arrow_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.formats.codecs.codec import Codec
from csp_puzzles.formats.codecs.pzpr import HEX_CELLS
from csp_puzzles.formats.entry import marks_of, with_printed_shading
from csp_puzzles.formats.penpa import syntax
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import check

_PAGE = "https://swaroopg92.github.io/penpa-edit/"
_VERSION, _CELL_PIXELS = [3, 2, 3], 38
_GRID_STYLE = ["1", "2", "1"]
_CHECKS = (
    "surface_exact surface number loopline_exact loopline ignoreloopline loopedge_exact loopedge ignoreborder wall "
    "square circle tri arrow math battleship tent star akari mine"
)
_COLOURS = {"#": syntax.SHADED_COLOURS[0], "+": syntax.UNSHADED_COLOUR}


def write(puzzle: Puzzle) -> str:
    """Return a link to solve, with a valid answer hidden in its check, or else a link to edit, with the marks."""
    genre, board, grid = genre_of(puzzle), puzzle.board, syntax.Grid(puzzle.width, puzzle.height)
    codec = codec_of(genre) or Codec(f"genre: {genre.name}", HEX_CELLS)
    points = [grid.cell(*board.cell(cell)) for cell in range(board.size)]
    to_solve = puzzle.answer is not None and not check(with_printed_shading(puzzle))
    marks = {str(point): mark for point, mark in zip(points, marks_of(puzzle, "Penpa+")) if mark != "."}
    # The answer check of Penpa+ leaves out the cells that are shaded in the puzzle's own layer.
    printed = {str(points[cell]): syntax.BLACK for cell in puzzle.always_shaded}
    marks = {point: mark for point, mark in marks.items() if point not in printed}
    is_circled = genre.has_circles or codec.penpa_circles
    ink = syntax.WHITE if genre.always_shades_numbers else syntax.PLAIN
    style = syntax.CIRCLED if is_circled else ink
    borders = [edge for edge in chain(*board.edges) if edge in puzzle.borders]
    problem = _layer(
        surface=printed,
        number={points[cell]: _number(text, style) for cell, text in _texts(puzzle).items()},
        lineE={grid.edge(points[a], points[b]): syntax.THICK_LINES[0] for a, b in borders},
    )
    tool, checks = codec.penpa_tool, _CHECKS.split()
    first = "combi" if codec.penpa_starts_with_tool else "surface"
    shown_tools = ["Surface", "Composite"] if tool else ["Surface"]
    modes: dict[str, Any] = {
        "qa": "pu_a",
        "grid": _GRID_STYLE,
        "pu_q": _modes(first),
        "pu_a": _modes(first, tool, solving=True),
    }
    modes["pu_q"]["number"] = [syntax.ARROW_MODE if genre.has_arrows else "1", style]  # for a clue that is retyped
    lines = [
        _heading(puzzle, grid),
        _json([0, 0, 0, 0]),
        "~".join(map(_json, [_GRID_STYLE, first, _modes(first, tool)[first]])) if to_solve else _json(modes),
        problem,
        "" if to_solve else _layer(surface={point: _COLOURS[mark] for point, mark in marks.items()}),
        _json([after - before for before, after in pairwise([0, *points])]),
        _json(shown_tools if to_solve else []),  # an empty list hides no tool
        _json({f"sol_{name}": name == "surface" for name in checks}),  # with none on, a solver's notes count too
        *map(_json, ["x", "x", _VERSION, modes, "x", 0]),
        _layer(),
        "x" if to_solve else _layer(),
        _json({f"sol_or_{name}": False for name in checks if not name.startswith("ignore")}),
        _json([codec.penpa_tag or codec.pzpr_name]),
        "",
    ]
    link = f"{_PAGE}#m={'solve' if to_solve else 'edit'}&p=" + syntax.deflate(syntax.shortened("\n".join(lines)))
    shaded = sorted(point for point, mark in marks.items() if mark == "#")
    return link + ("&a=" + syntax.deflate(_json([shaded, [], [], [], [], []])) if to_solve else "")


def _texts(puzzle: Puzzle) -> dict[int, Clue]:
    """Return what is written in the cells. A bare circle or a bare black cell needs no `?`."""
    blank = "" if puzzle.traits.has_circles else HIDDEN
    bare_black = puzzle.bare_black
    return {cell: blank if clue == HIDDEN else clue for cell, clue in puzzle.clues.items() if cell not in bare_black}


def _number(clue: Clue, style: int) -> list[Clue]:
    if arrow := clue and arrow_in(clue):
        return [f"{str(clue)[:-1]}_{syntax.ARROW_ORDER.index(arrow)}", style, syntax.ARROW_MODE]
    return [str(clue), style, "1"]  # Backspace in Penpa+ fails on an integer


def _heading(puzzle: Puzzle, grid: syntax.Grid) -> str:
    width, height = grid
    # The centre is a cell's middle, a corner, or the middle of an edge, each in a layer of its own.
    centre = grid.cell((height - 1) // 2, (width - 1) // 2) + grid.layer * (1, 3, 2, 0)[2 * (width % 2) + height % 2]
    title, author = (syntax.to_field(puzzle.extra.get(key) or "") for key in ("title", "author"))
    source = syntax.to_source(puzzle.extra.get("source"))
    rules = syntax.to_rules(f"genre: {puzzle.genre}", genre_of(puzzle).all_words)  # a solver is shown no tag
    canvas = (width + 1) * _CELL_PIXELS, (height + 1) * _CELL_PIXELS
    fields = "square", width, height, _CELL_PIXELS, 0, 1, 1, *canvas, centre, centre, 0, 0, 0, 0
    return ",".join(map(str, (*fields, f"Title: {title}", f"Author: {author}", source, rules, "OFF", "false")))


def _layer(**drawn: dict[Any, Any]) -> str:
    layer: dict[str, Any] = {f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")}
    layer |= {name: {} for name in ("surface", "number", "numberS", "symbol")}
    layer |= {name: [] for name in ("thermo", "arrows", "direction", "squareframe", "polygon")}
    layer |= {name: {} for name in ("line", "lineE", "wall", "cage", "deletelineE")}
    return _json(layer | {"killercages": [], "nobulbthermo": []} | drawn)


def _modes(first: str, tool: str | None = None, solving: bool = False) -> dict[str, Any]:
    """Return the kind and the style of each drawing tool."""
    line = 3 if solving else 2
    return {
        "edit_mode": first,
        "surface": ["", 1],
        "multicolor": ["", 1],
        "line": ["1", line],
        "lineE": ["1", line],
        "wall": ["", line],
        "cage": ["1", 10],
        "number": ["1", 2 if solving else 1],
        "symbol": ["circle_L", 1],
        "special": ["thermo", ""],
        "board": ["", ""],
        "move": ["1", ""],
        "combi": [tool or "battleship", 3],
        "sudoku": ["1", 9 if solving else 1],
    }


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
