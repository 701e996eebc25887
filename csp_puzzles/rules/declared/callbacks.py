"""Calls of a genre's `clue` and `always` functions.

They may be a user's code, so an error in one is reported with its line.
"""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import ARROWS, Clue, arrow_in, number_in
from csp_puzzles.core.errors import InputError, one_line, quoted
from csp_puzzles.core.layout import Layout
from csp_puzzles.core.refusal import take_refusal
from csp_puzzles.rules.declared.purity import Origin, PurityGuard
from csp_puzzles.rules.declared.rule import Rule

_MAX_RULES = 200_000
_MAX_CELLS_MEMOIZED = 1_000_000

Declaration = Callable[..., Iterable[Rule]]
T = TypeVar("T")


class Callback(NamedTuple):
    """A genre's `clue` or `always` function, with that genre's purity guard."""

    function: Declaration
    guard: PurityGuard

    @property
    def is_ours(self) -> bool:
        return str(getattr(self.function, "__module__", "")).startswith("csp_puzzles.")


class Memo(dict[object, Sequence[Rule]]):
    """A cache of the rules that `clue` functions have returned. It is cleared when they hold too many cells."""

    cells = 0

    def keep(self, key: object, rules: Sequence[Rule]) -> None:
        self.cells += sum([len(rule.cells) for rule in rules]) + 20  # an entry takes about as much as 20 cells
        if self.cells > _MAX_CELLS_MEMOIZED:
            self.cells = 0
            self.clear()
        self[key] = rules


_BUILT_IN_MEMO = Memo()  # the functions of built-in genres read no globals, so their results never go stale
_memo: ContextVar[Memo | None] = ContextVar("memo", default=None)


@contextmanager
def memoized() -> Iterator[None]:
    """Within this context, call a user's `clue` function only once for each number.

    Only a search may use this. A function can read a global that changes, so a verdict always calls it afresh.
    """
    token = _memo.set(Memo())
    try:
        yield
    finally:
        _memo.reset(token)


def rules_of_clue(
    callback: Callback, is_ours: bool, has_arrows: bool, board: Board, cell: int, clue: Clue
) -> Sequence[Rule]:
    """Return the rules that a `clue` function gives for one number."""
    memo = _BUILT_IN_MEMO if is_ours else _memo.get()
    if memo is not None and (rules := memo.get((callback.function, board, cell, clue))) is not None:
        return rules
    if not has_arrows:
        rules = rules_from(callback, board, cell, clue)
    elif arrow := arrow_in(clue):
        rules = rules_from(callback, board, cell, number_in(clue), board.rays[cell][ARROWS.index(arrow)])
    else:
        rules = ()  # a number that has lost its arrow says nothing
    if memo is not None:
        memo.keep((callback.function, board, cell, clue), rules)
    return rules


def rules_of_board(callback: Callback, board: Layout) -> list[Rule]:
    """Return the rules that an `always` function gives."""
    return [rule.standalone(board) for rule in rules_from(callback, board, board.rooms)]


def rules_from(callback: Callback, board: Board, *arguments: object) -> list[Rule]:
    function, guard = callback
    guard.check()
    code = getattr(function, "__code__", None)
    file, line = (code.co_filename, code.co_firstlineno) if code else ("", 0)
    on_board = _cells_of(board.size).issuperset
    rules = called(guard, (file, line), _listed, function, board, *arguments)
    if len(rules) > _MAX_RULES:
        raise InputError(f"this gives over {_MAX_RULES:,} rules, and may never end", line, file)
    for rule in rules:
        if not isinstance(rule, Rule):
            raise InputError(f"this gives {quoted(rule)}, where a list of rules, such as Count, is needed", line, file)
        if not on_board(rule.named_cells):
            cell = next(each for each in rule.named_cells if each not in range(board.size))
            cause = (
                f"the cell {cell} is off the {board.width}x{board.height} board, whose cells go from 0 to "
                f"{board.size - 1}; board.around(cell, steps) leaves such cells out"
            )
            raise InputError(cause, rule.origin[1], rule.origin[0])
    if not callback.is_ours:
        seen: dict[object, object] = {}
        for rule in rules:
            rule.accept(guard, seen)
    return rules


def _listed(function: Declaration, *arguments: object) -> list[Rule]:
    given = function(*arguments)
    return list(islice(given, _MAX_RULES + 1)) if isinstance(given, Iterable) else [given]


def called(guard: PurityGuard, origin: Origin, function: Callable[..., T], *arguments: object) -> T:
    """Call a user's function. Report an error in it with its line, even one from `refuse` that it has caught."""
    file, line = origin
    take_refusal()
    try:
        result = function(*arguments)
    except (Exception, SystemExit) as error:
        raise mistake(take_refusal() or error, file).at(line) from error
    if refusal := take_refusal():
        raise guard.record_impure(refusal.command_cause, (file, mistake(refusal, file).line or line))
    return result


@lru_cache(maxsize=64)
def _cells_of(size: int) -> frozenset[int]:
    return frozenset(range(size))


def mistake(error: BaseException, file: str | None) -> InputError:
    """Return an error from a user's code as an `InputError`, placed at the last line of that file that was running."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        return InputError(f"SyntaxError: {error.msg}", error.lineno, file)
    cause = error.command_cause if isinstance(error, InputError) else f"{type(error).__name__}: {one_line(error)}"
    return InputError(cause, lines[-1] if lines else None, file)
