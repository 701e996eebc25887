"""Validation of the cells and allowed numbers that a user passes to a rule, and the wording of those numbers."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from operator import index
from typing import NamedTuple

from csp_puzzles.core.phrases import joined

_MAX_LISTED = 100_000
_MAX_NAMED = 6

Allowed = range | frozenset[int]
Spans = Sequence[tuple[int, int]]
"""Intervals of consecutive allowed numbers, each as its least and its greatest."""


def allowed_numbers(allowed: int | Iterable[int]) -> Allowed:
    """Return what a user allows, one number or a collection, as a collection with a fast membership test."""
    if isinstance(allowed, range):
        return allowed
    if isinstance(allowed, int) or not isinstance(allowed, Iterable):
        return frozenset([index(allowed)])
    return frozenset(map(index, _listed(allowed, "allowed numbers")))


def cells_given(cells: Iterable[int], rule: str) -> tuple[int, ...]:
    """Return a user's cells as plain integers. `rule` names the class that takes them."""
    listed = _listed(cells, "cells")
    try:
        return tuple(map(index, listed))
    except TypeError:
        raise TypeError(
            f"a {rule} takes one flat list of cells, each a whole number: [*one, *other] joins two lists, "
            "and board.index((row, column)) gives a cell"
        ) from None


def _listed(items: Iterable[int], what: str) -> tuple[int, ...]:
    listed = tuple(islice(items, _MAX_LISTED + 1))
    if len(listed) > _MAX_LISTED:
        raise ValueError(f"this lists over {_MAX_LISTED:,} {what}: give a range that ends, such as range(2, 100)")
    return listed


@lru_cache(maxsize=4096)
def spans_of(allowed: Container[int], highest: int) -> Spans:
    """Return the spans of the allowed numbers from 0 to `highest`."""
    spans: list[tuple[int, int]] = []
    for count in filter(allowed.__contains__, range(highest + 1)):
        if spans and spans[-1][1] == count - 1:
            spans[-1] = spans[-1][0], count
        else:
            spans.append((count, count))
    return tuple(spans)


def bits_of(spans: Spans) -> int:
    """Return a set of numbers as an integer, in which bit n is set if n is in it."""
    return sum([(2 << most) - (1 << least) for least, most in spans])


def in_order(allowed: Allowed) -> Sequence[int]:
    if isinstance(allowed, range):
        return allowed if allowed.step > 0 else allowed[::-1]
    return sorted(allowed)


def numbers_named(numbers: Sequence[int]) -> str:
    """Name some ascending numbers, as in "3 or 5" or "2 to 6"."""
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    if len(numbers) > _MAX_NAMED:
        return f"{numbers[0]}, {numbers[1]}, {numbers[2]}, … or {numbers[-1]}"
    return joined(numbers, "or")


def noun_for(count: int, what: str) -> str:
    """Return a plural such as "cells in reach" in the form that agrees with this count."""
    first, space, rest = what.partition(" ")
    return first.removesuffix("s") + space + rest if count == 1 else what


class Demand(NamedTuple):
    """The wording of what a rule requires of a value. `what` names that value, in the plural."""

    subject: str
    allowed: Allowed
    what: str
    is_truth: bool = False

    def __str__(self) -> str:
        if self.is_truth and self.what:
            return f"{self.subject} {'needs' if True in self.allowed else 'must not have'} {self.what}"
        if self.is_truth:
            return f"{self.subject} must be met"
        numbers = in_order(self.allowed)
        if not numbers:
            return f"{self.subject} allows no shading"
        if not self.what:
            return f"{self.subject} needs a value of {numbers_named(numbers)}"
        return f"{self.subject} needs {numbers_named(numbers)} {noun_for(numbers[-1], self.what)}"

    def outcome(self, least: int, most: int) -> str:
        """Name the values within two bounds, between which none is allowed.

        A value past all the allowed ones is given as a bound, since a function may stop counting there.
        """
        numbers = in_order(self.allowed)
        if numbers and least > numbers[-1]:
            return f"at least {least}"
        if numbers and 0 < most < numbers[0]:
            return f"at most {most}"
        return str(most) if least == most else f"{least} to {most}"

    def broken(self, value: int) -> str:
        """Say that a whole shading gives this value, which is not allowed."""
        if self.is_truth:
            return f"{self}, which is not so"
        return f"{self}, but has {self.outcome(value, value).removeprefix('at most ')}"
