"""Detection of late binding: functions that are made in a loop, and so all read its variable's last value."""

import dis
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple, TypeVar, cast

F = TypeVar("F")


class Binding(NamedTuple):
    """A free or global variable of the function `reader`, with the value that it had at one time."""

    reader: FunctionType
    name: str
    value: object
    read: Callable[[], object]

    @property
    def is_rebound(self) -> bool:
        try:
            return not _are_equal(self.read(), self.value)
        except Exception:  # it was deleted, or cannot be compared
            return True


def _are_equal(one: Any, other: Any) -> bool:
    """Compare by value. Two functions are equal if they have the same code, variables and defaults."""
    if one is other:
        return True
    if isinstance(one, FunctionType) and isinstance(other, FunctionType):
        return _identity(one) == _identity(other) and all(map(_are_equal, _defaults(one), _defaults(other)))
    if hasattr(one, "tolist") and hasattr(other, "tolist"):  # arrays compare element by element
        return bool(one.tolist() == other.tolist())
    return bool(one == other)


def bindings_of(function: object) -> list[Binding]:
    """Return the outer variables of a function, and of the helpers from its own module that it reaches."""
    found: list[Binding] = []
    functions = list(_functions_in(function))
    for each in functions:
        values = _defaults(each)
        for name, read in _outer_variables(each):
            with suppress(ValueError, KeyError):  # a variable that is not set yet has no value to lose
                found.append(Binding(each, name, read(), read))
                values.append(found[-1].value)
        for value in values:
            for helper in _functions_in(value):
                if helper not in functions and helper.__globals__ is each.__globals__:
                    functions.append(helper)
    return found


def with_recursion_bound(function: F) -> F:
    """Return a copy of a recursive closure that calls itself even if its name is rebound later."""
    if not isinstance(function, FunctionType) or function.__name__ not in function.__code__.co_freevars:
        return function
    cells, place = list(function.__closure__ or ()), function.__code__.co_freevars.index(function.__name__)
    if cells[place] != CellType(function):
        return cast("F", function)
    cells[place] = CellType()
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, tuple(cells))
    copy.__kwdefaults__, cells[place].cell_contents = function.__kwdefaults__, copy
    return cast("F", copy)


def twin_key(function: object) -> tuple[object, ...] | None:
    """Return a key that two closures share only if they are the same code on the very same variables."""
    if isinstance(function, FunctionType) and function.__closure__ and not _defaults(function):
        return _identity(function)
    return None


def _identity(function: FunctionType) -> tuple[object, ...]:
    return function.__code__, *map(id, function.__closure__ or ())


def _defaults(function: FunctionType) -> list[object]:
    return [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]


def _functions_in(value: object) -> Iterator[FunctionType]:
    if isinstance(value, FunctionType):
        yield value
    elif isinstance(value, partial):
        for part in value.func, *value.args, *value.keywords.values():
            yield from _functions_in(part)


def _outer_variables(function: FunctionType) -> Iterator[tuple[str, Callable[[], object]]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        yield name, partial(getattr, cell, "cell_contents")
    for name in _globals_read(function.__code__):
        yield name, partial(function.__globals__.__getitem__, name)


@lru_cache(maxsize=1024)
def _globals_read(code: CodeType) -> Iterable[str]:
    names = [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += _globals_read(constant)
    return tuple(dict.fromkeys(names))
