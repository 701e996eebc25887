"""This module detects late binding: functions that are made in a loop, and so all read its variable's last value."""

import dis
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType
from typing import NamedTuple


class Binding(NamedTuple):
    """A binding is an outer variable that a function reads, with the value that it had at one time."""

    name: str
    value: object
    read: Callable[[], object]

    @property
    def is_rebound(self) -> bool:
        try:
            now = self.read()
            return now is not self.value and not bool(now == self.value)
        except Exception:  # it was deleted, or is an array, which has no plain equality
            return True


def bindings_of(function: object) -> list[Binding]:
    """Return the outer variables of a function, and of the helpers from its own module that it reaches."""
    found: list[Binding] = []
    functions = list(_functions_in(function))
    for each in functions:
        for name, read in _outer_variables(each):
            with suppress(ValueError, KeyError):  # a variable that is not set yet has no value to lose
                found.append(Binding(name, read(), read))
                for helper in _functions_in(found[-1].value):
                    if helper not in functions and helper.__globals__ is each.__globals__:
                        functions.append(helper)
    return found


def twin_key(function: object) -> tuple[object, ...] | None:
    """Return a key that two closures share only if they are the same code on the very same variables."""
    if not isinstance(function, FunctionType) or function.__defaults__ or function.__kwdefaults__:
        return None
    if not function.__closure__:
        return None
    return function.__code__, *map(id, function.__closure__)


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
