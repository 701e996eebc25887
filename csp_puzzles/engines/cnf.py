"""Lowers a model to plain clauses, for PySAT and for DIMACS files.

Sums become unary adders. Their clauses depend only on the ladders' lengths, so each shape is worked
out once as a template and then filled in, which is most of what makes the model quick to build.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter, neg

from csp_puzzles.engines.model import Clause, Model, Reader, Sum

_MOST_PAIRS = 8

# Picks a clause out of a list that holds some literals and then their negatives, last first:
# place `i` is a literal and place `~i` its negative.
Template = list[Callable[[list[int]], Clause]]


class Lowering:
    def __init__(self, model: Model) -> None:
        self._model, self._reader = model, Reader(model)

    def news(self) -> Iterator[list[Clause]]:
        """The clauses of all that the model has gained, a constraint at a time."""
        clauses, exactly_ones, sums = self._reader.news()
        yield clauses
        yield from map(self._exactly_one, exactly_ones)
        yield from map(self._sum, sums)

    def _exactly_one(self, literals: Sequence[int]) -> list[Clause]:
        if len(literals) > _MOST_PAIRS:
            return self._sum(Sum([[literal] for literal in literals], 1))
        return [literals, *combinations(map(neg, literals), 2)]

    def _sum(self, constraint: Sum) -> list[Clause]:
        ladders, total, when = constraint
        most = sum(map(len, ladders))
        if not 0 <= total <= most:
            return [(-when,) if when else ()]
        clauses: list[Clause] = []
        one, other = self._halves(ladders, total + 1, clauses)
        return clauses + _fill(_equal(len(one), len(other), total, bool(when)), [*one, *other, when])

    def _halves(
        self, ladders: Sequence[Sequence[int]], limit: int, clauses: list[Clause]
    ) -> tuple[Sequence[int], Sequence[int]]:
        half = len(ladders) // 2
        return self._add(ladders[:half], limit, clauses), self._add(ladders[half:], limit, clauses)

    def _add(self, ladders: Sequence[Sequence[int]], limit: int, clauses: list[Clause]) -> Sequence[int]:
        """The ladders' sum, as a ladder that need not go past `limit`."""
        if len(ladders) < 2:
            return ladders[0] if ladders else ()
        one, other = ladders if len(ladders) == 2 else self._halves(ladders, limit, clauses)
        if not one or not other:
            return one or other
        length, model = min(len(one) + len(other), limit), self._model
        result = range(model.variables + 1, model.variables + 1 + length)
        model.variables += length
        clauses += _fill(_adder(len(one), len(other), length), [*one, *other, *result])
        return result


def _fill(template: Template, literals: list[int]) -> list[Clause]:
    literals += [-literal for literal in reversed(literals)]
    return [pick(literals) for pick in template]


def _template(clauses: Iterable[list[int]]) -> Template:
    # With a single place, `itemgetter` would give a bare literal; twice the same is still a clause.
    return [itemgetter(*places) if len(places) > 1 else itemgetter(*places * 2) for places in clauses]


def _fewer(start: int, count: int) -> list[int]:
    """The place that says "below `count`" of the ladder at `start`; none where that cannot be."""
    return [~(start + count - 1)] if count else []


def _more(start: int, length: int, count: int) -> list[int]:
    """The place that says "above `count`" of the ladder at `start`; none where that cannot be."""
    return [start + count] if count < length else []


@lru_cache(maxsize=2048)
def _adder(one: int, other: int, length: int) -> Template:
    clauses, result = [], one + other
    for a in range(one + 1):
        for b in range(other + 1):
            if 0 < a + b <= length:
                clauses.append([*_fewer(0, a), *_fewer(one, b), result + a + b - 1])
            if a + b < length:
                clauses.append([*_more(0, one, a), *_more(one, other, b), ~(result + a + b)])
    return _template(clauses)


@lru_cache(maxsize=4096)
def _equal(one: int, other: int, total: int, conditional: bool) -> Template:
    clauses, unless = [], [~(one + other)] if conditional else []
    for a in range(one + 1):
        if 0 <= (b := total + 1 - a) <= other:
            clauses.append([*unless, *_fewer(0, a), *_fewer(one, b)])
        if 0 <= (b := total - 1 - a) <= other:
            clauses.append([*unless, *_more(0, one, a), *_more(one, other, b)])
    return _template(clauses)
