"""The public API for proving, grading and generating shading puzzles whose shaded cells never touch."""

from importlib import import_module
from typing import TYPE_CHECKING

import csp_puzzles.genres.catalogue  # noqa: F401  (tells `core` which genres there are)
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.version import __version__ as __version__

if TYPE_CHECKING:
    from csp_puzzles.analysis.cell_options import cell_options
    from csp_puzzles.analysis.diagnose import diagnose
    from csp_puzzles.analysis.grade import grade
    from csp_puzzles.analysis.hint import hint
    from csp_puzzles.analysis.repeats import find_repeats
    from csp_puzzles.core.answer import Answer
    from csp_puzzles.core.errors import (
        EngineError,
        InputError,
        PuzzleError,
        UndecidedError,
        UnreachableError,
    )
    from csp_puzzles.core.puzzle import UnfilledError
    from csp_puzzles.crosschecking.api import crosscheck
    from csp_puzzles.formats.api import dumps, load, loads
    from csp_puzzles.genres.checker import check
    from csp_puzzles.genres.genre import Genre
    from csp_puzzles.genres.own_genres import register
    from csp_puzzles.making.fill import fill
    from csp_puzzles.making.generate import generate
    from csp_puzzles.making.repair import repair
    from csp_puzzles.making.series import fill_many, generate_many
    from csp_puzzles.render.api import to_html, to_pdf, to_png, to_svg
    from csp_puzzles.render.genre_list import list_genres
    from csp_puzzles.rules.declared.count import Count
    from csp_puzzles.rules.declared.same import Same
    from csp_puzzles.rules.declared.value import Value
    from csp_puzzles.rules.groups.group import Group
    from csp_puzzles.rules.groups.joined import Joined
    from csp_puzzles.rules.sight.sees import Sees
    from csp_puzzles.solving.uniqueness import solve, verify

__all__ = [
    "Answer",
    "Count",
    "EngineError",
    "Genre",
    "Group",
    "InputError",
    "Joined",
    "Puzzle",
    "PuzzleError",
    "Same",
    "Sees",
    "UndecidedError",
    "UnfilledError",
    "UnreachableError",
    "Value",
    "cell_options",
    "check",
    "crosscheck",
    "diagnose",
    "dumps",
    "fill",
    "fill_many",
    "find_repeats",
    "generate",
    "generate_many",
    "grade",
    "hint",
    "list_genres",
    "load",
    "loads",
    "register",
    "repair",
    "solve",
    "to_html",
    "to_pdf",
    "to_png",
    "to_svg",
    "verify",
]

# Each name is imported when it is first used, so that a command starts with only what it needs.
_HOMES = {
    "core.answer": ["Answer"],
    "core.errors": ["EngineError", "InputError", "PuzzleError", "UndecidedError", "UnreachableError"],
    "core.puzzle": ["UnfilledError"],
    "crosschecking.api": ["crosscheck"],
    "formats.api": ["dumps", "load", "loads"],
    "genres.genre": ["Genre"],
    "genres.own_genres": ["register"],
    "rules.declared.count": ["Count"],
    "rules.declared.same": ["Same"],
    "rules.declared.value": ["Value"],
    "rules.sight.sees": ["Sees"],
    "rules.groups.group": ["Group"],
    "rules.groups.joined": ["Joined"],
    "genres.checker": ["check"],
    "analysis.grade": ["grade"],
    "analysis.hint": ["hint"],
    "analysis.cell_options": ["cell_options"],
    "analysis.diagnose": ["diagnose"],
    "analysis.repeats": ["find_repeats"],
    "making.fill": ["fill"],
    "making.generate": ["generate"],
    "making.repair": ["repair"],
    "making.series": ["fill_many", "generate_many"],
    "render.api": ["to_html", "to_pdf", "to_png", "to_svg"],
    "render.genre_list": ["list_genres"],
    "solving.uniqueness": ["solve", "verify"],
}


def _picture(puzzle: Puzzle) -> str:
    from csp_puzzles.render.images import svg

    return svg(puzzle.unmarked())


# Notebooks look for this on the value itself. It is given here, since `core` knows nothing of drawing.
Puzzle._repr_svg_ = _picture  # type: ignore[attr-defined]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
