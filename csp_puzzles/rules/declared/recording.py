"""Calls of a user's function on a shading that records which cells are read.

A pure function returns the same result for every shading that agrees on those cells. The cuts and the propagators of
`Value` all depend on that.
"""

from collections.abc import Callable, Container
from numbers import Integral
from operator import index
from typing import Any, NamedTuple, NoReturn

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.refusal import refuse
from csp_puzzles.rules.declared.callbacks import called
from csp_puzzles.rules.declared.closures import bindings_of, twin_key, with_recursion_bound
from csp_puzzles.rules.declared.purity import Origin, PurityGuard

_MAX_QUESTIONS = 2_000_000

Function = Callable[[Container[int]], int]


class Trace(NamedTuple):
    """The record of one call of a function: its `value`, and the cells that it `read`, in order, with their shading."""

    value: int
    read: dict[int, bool]


class _RecordingShading:
    """A shading that supports only `in`. It is unhashable, since a helper's cache would hide reads."""

    __slots__ = ("_is_shaded", "_questions", "_size", "read")

    def __init__(self, size: int, is_shaded: Callable[[int], bool]) -> None:
        self._size, self._is_shaded, self._questions = size, is_shaded, 0
        self.read: dict[int, bool] = {}

    def __contains__(self, cell: object) -> bool:
        if type(cell) is not int and isinstance(cell, Integral):
            cell = index(cell)
        if type(cell) is not int or not 0 <= cell < self._size:
            refuse(f"`in shaded` takes a cell, from 0 to {self._size - 1}, not {cell!r:.40}")
        self._questions += 1
        if self._questions > _MAX_QUESTIONS:
            refuse(f"this asks about over {_MAX_QUESTIONS:,} cells in one call, and may never end")
        self.read[cell] = is_shaded = self._is_shaded(cell)
        return is_shaded

    def _refuse(self, *_: object) -> NoReturn:
        refuse("`shaded` answers only `cell in shaded`: it cannot be listed, counted, compared or cached")

    __iter__ = __len__ = __getitem__ = __getattr__ = __hash__ = __reduce_ex__ = _refuse
    __eq__ = __le__ = __lt__ = __ge__ = __gt__ = _refuse
    __and__ = __rand__ = __or__ = __ror__ = __sub__ = __rsub__ = __xor__ = __rxor__ = _refuse


class UserFunction:
    """A wrapper that runs a user's function and checks that it is pure."""

    def __init__(self, function: Function, origin: Origin) -> None:
        self._function, self.origin = with_recursion_bound(function), origin
        self.guard = PurityGuard("")
        self._bindings = bindings_of(self._function)
        self._ever_read: set[int] = set()

    def accept(self, guard: PurityGuard, seen: dict[object, object], allowed: object) -> None:
        """Reject a function that binds a loop variable late. `seen` holds the other functions from the same call."""
        self.guard = guard
        for binding in self._bindings:
            if binding.is_rebound:
                variable = f"`{binding.name}`, which was changed after its Value was made"
                raise self._bound_late(binding.reader, variable, binding.name)
        self._bindings = []  # from here on, the function may keep a count of its own
        key = twin_key(self._function)
        if key and seen.setdefault((key, allowed), self._function) is not self._function:
            names = self._function.__code__.co_freevars
            shared = " and ".join(f"`{name}`" for name in names)
            raise self._bound_late(self._function, f"{shared}, which it shares with its copies", names[-1])

    def _bound_late(self, reader: Function, variable: str, name: str) -> InputError:
        subject, example = "this function", f"lambda shaded, {name}={name}: ..."
        if reader is not self._function and reader.__name__.isidentifier():
            subject, example = f"the helper `{reader.__name__}`", f"def {reader.__name__}(..., {name}={name})"
        cause = (
            f"{subject} reads {variable}. Functions that are made in a loop all see its last value: "
            f"bind it at once, as in `{example}`, or define the function outside the loop"
        )
        return self.guard.record_impure(cause, self.origin)

    def run(self, board: Board, is_shaded: Callable[[int], bool]) -> Trace:
        """Call the function, and confirm a call that reads new cells, since only then can a cache be detected."""
        run = self._call(board, is_shaded)
        if not self._ever_read.issuperset(run.read):
            self.confirm(board, is_shaded, run)
            self._ever_read.update(run.read)
        return run

    def confirm(self, board: Board, is_shaded: Callable[[int], bool], run: Trace) -> None:
        """Repeat a call with every unread cell flipped, to detect reads that were not recorded."""
        if run != self._call(board, lambda cell: run.read.get(cell, not is_shaded(cell))):
            cause = "this function gives two results for the same cells: it must keep no cache, and use up no iterator"
            raise self.guard.record_impure(cause, self.origin)

    def _call(self, board: Board, is_shaded: Callable[[int], bool]) -> Trace:
        shading = _RecordingShading(board.size, is_shaded)
        value = called(self.guard, self.origin, self._function, shading)
        if not isinstance(value, int):
            value = index(value) if isinstance(value, Integral) else python_value(value)
        if not isinstance(value, int):
            cause = f"this function gives {value!r:.40}, where a whole number, True or False is needed"
            raise InputError(cause, self.origin[1], self.origin[0])
        return Trace(value, shading.read)


def python_value(value: Any) -> Any:
    """Return Python's own number or truth value for one of numpy's, and anything else as it is."""
    if isinstance(value, _RecordingShading) or getattr(value, "shape", None) != ():
        return value
    return value.item()
