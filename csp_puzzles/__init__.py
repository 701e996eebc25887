"""A uniqueness engine for Kuromasu and Usowan."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from csp_puzzles.core.errors import EngineError, InputError, PuzzleError, UndecidedError, UnreachableError
    from csp_puzzles.core.puzzle import Answer, Puzzle
    from csp_puzzles.formats import dumps, load, loads
    from csp_puzzles.genres import check
    from csp_puzzles.logic.grading import grade
    from csp_puzzles.making.diagnosis import diagnose
    from csp_puzzles.making.generate import generate
    from csp_puzzles.making.repair.repairing import repair
    from csp_puzzles.solving.uniqueness import solve, verify

__version__ = "0.1.0"

__all__ = [
    "Answer",
    "EngineError",
    "InputError",
    "Puzzle",
    "PuzzleError",
    "UndecidedError",
    "UnreachableError",
    "check",
    "diagnose",
    "dumps",
    "generate",
    "grade",
    "load",
    "loads",
    "repair",
    "solve",
    "verify",
]

# Each name is imported when it is first used, so that a command starts with only what it needs.
_HOMES = {
    "making.diagnosis": ["diagnose"],
    "logic.grading": ["grade"],
    "making.repair.repairing": ["repair"],
    "core.errors": ["EngineError", "InputError", "PuzzleError", "UndecidedError", "UnreachableError"],
    "formats": ["dumps", "load", "loads"],
    "making.generate": ["generate"],
    "genres": ["check"],
    "core.puzzle": ["Answer", "Puzzle"],
    "solving.uniqueness": ["solve", "verify"],
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
