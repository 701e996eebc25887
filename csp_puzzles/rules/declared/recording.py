"""This module runs a user's function on a shading that records which cells it is asked about.

A function that reads the shading afresh gives the same result for every shading that agrees on those cells. The cuts
and the propagators of `Value` all rest on that.
"""

from collections.abc import Callable, Container
from numbers import Integral
from operator import index
from typing import NamedTuple, NoReturn

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError
from csp_puzzles.rules.declared.callbacks import mistake

_MAX_QUESTIONS = 2_000_000

Function = Callable[[Container[int]], int]


class Run(NamedTuple):
    """A run is one call of a function: its `value`, and the cells that it `read`, in order, with their shading."""

    value: int
    read: dict[int, bool]


class _RecordingShading:
    """This shading answers `in` and refuses all else. It is unhashable, since a helper's cache would hide reads."""

    __slots__ = ("_is_shaded", "_questions", "_size", "read")

    def __init__(self, size: int, is_shaded: Callable[[int], bool]) -> None:
        self._size, self._is_shaded, self._questions = size, is_shaded, 0
        self.read: dict[int, bool] = {}

    def __contains__(self, cell: object) -> bool:
        if type(cell) is not int and isinstance(cell, Integral):
            cell = index(cell)
        if type(cell) is not int or not 0 <= cell < self._size:
            raise InputError(f"`in shaded` takes a cell, from 0 to {self._size - 1}, not {cell!r:.40}")
        self._questions += 1
        if self._questions > _MAX_QUESTIONS:
            raise InputError(f"this asks about over {_MAX_QUESTIONS:,} cells in one call, and may never end")
        self.read[cell] = is_shaded = self._is_shaded(cell)
        return is_shaded

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError("`shaded` answers only `cell in shaded`: it cannot be listed, counted, compared or cached")

    __iter__ = __len__ = __getitem__ = __eq__ = __hash__ = _refuse
    __and__ = __rand__ = __or__ = __ror__ = __sub__ = __rsub__ = _refuse


def run_function(function: Function, origin: tuple[str, int], board: Board, is_shaded: Callable[[int], bool]) -> Run:
    """Call the function once. A mistake in it is reported with its line, or else with that of `origin`."""
    shading = _RecordingShading(board.size, is_shaded)
    try:
        value = function(shading)
    except (Exception, SystemExit) as error:
        raise mistake(error, origin[0]).at(origin[1]) from error
    if not isinstance(value, int | Integral):
        cause = f"this function gives {value!r:.40}, where a whole number, True or False is needed"
        raise InputError(cause, origin[1], origin[0])
    return Run(value if isinstance(value, int) else index(value), shading.read)
