"""The totalizer encoding of cardinality constraints, by Bailleux and Boufkhad (2003).

A totalizer is a tree whose nodes each add two unary numbers. A node's clauses depend only on the lengths of those
numbers, so each shape is worked out once as a template, and then filled in.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import index, itemgetter, neg

from csp_puzzles.engines.model import Cardinality, Clause, Model, UnaryCount

_MAX_PAIRS = 8

# Picks a clause out of a list that holds some literals and then their negatives, last first:
# index `i` is a literal and index `~i` its negative.
Template = list[Callable[[list[int]], Clause]]


def add_totalizer(model: Model, constraint: Cardinality) -> None:
    """Add the constraint as clauses.

    A solver can learn about their partial sums, which it cannot in a native constraint.
    """
    terms, least, most, selector = constraint
    counts = [term.bits if isinstance(term, UnaryCount) else (index(term),) for term in terms]
    if max(least, 0) > min(most, sum(map(len, counts))):
        model.clauses.append((-selector,) if selector else ())
        return
    one, other = _halves(model, counts, most + 1)
    model.clauses += _fill(_within(len(one), len(other), least, most, bool(selector)), [*one, *other, selector])


def lower_to_clauses(model: Model) -> None:
    """Turn a model that no engine has read yet into pure CNF."""
    for literals in model.exactly_ones:
        if len(literals) > _MAX_PAIRS:
            add_totalizer(model, Cardinality(literals, 1, 1))
        else:
            model.clauses += [literals, *combinations(map(neg, literals), 2)]
    for constraint in model.cardinalities:
        add_totalizer(model, constraint)
    model.exactly_ones, model.cardinalities = [], []


def _halves(model: Model, counts: Sequence[Sequence[int]], limit: int) -> tuple[Sequence[int], Sequence[int]]:
    half = len(counts) // 2
    return _add(model, counts[:half], limit), _add(model, counts[half:], limit)


def _add(model: Model, counts: Sequence[Sequence[int]], limit: int) -> Sequence[int]:
    """Return the sum of some unary numbers as a unary number, which need not go past `limit`."""
    if len(counts) < 2:
        return counts[0] if counts else ()
    one, other = counts if len(counts) == 2 else _halves(model, counts, limit)
    if not one or not other:
        return one or other
    model.check_limits()
    length = min(len(one) + len(other), limit)
    result = range(model.variables + 1, model.variables + 1 + length)
    model.variables += length
    model.clauses += _fill(_adder(len(one), len(other), length), [*one, *other, *result])
    return result


def _fill(template: Template, literals: list[int]) -> list[Clause]:
    literals += [-literal for literal in reversed(literals)]
    return [pick(literals) for pick in template]


def _template(clauses: Iterable[list[int]]) -> Template:
    # With a single index, `itemgetter` would return a bare literal; repeating the index gives an equivalent clause.
    return [itemgetter(*places) if len(places) > 1 else itemgetter(*places * 2) for places in clauses]


def _fewer(start: int, count: int) -> list[int]:
    """Return the index of "below `count`" for the unary number at `start`, or none if it cannot be below."""
    return [~(start + count - 1)] if count else []


def _more(start: int, length: int, count: int) -> list[int]:
    """Return the index of "above `count`" for the unary number at `start`, or none if it cannot be above."""
    return [start + count] if count < length else []


@lru_cache(maxsize=2048)
def _adder(one: int, other: int, length: int) -> Template:
    """Return the clauses of a node that adds two unary numbers of these lengths."""
    clauses, result = [], one + other
    for a in range(one + 1):
        for b in range(other + 1):
            if 0 < a + b <= length:
                clauses.append([*_fewer(0, a), *_fewer(one, b), result + a + b - 1])
            if a + b < length:
                clauses.append([*_more(0, one, a), *_more(one, other, b), ~(result + a + b)])
    return _template(clauses)


@lru_cache(maxsize=4096)
def _within(one: int, other: int, least: int, most: int, conditional: bool) -> Template:
    """Return the clauses of the root, which only bounds the sum of its two children."""
    clauses, unless = [], [~(one + other)] if conditional else []
    for a in range(one + 1):
        if 0 <= (b := most + 1 - a) <= other:
            clauses.append([*unless, *_fewer(0, a), *_fewer(one, b)])
        if 0 <= (b := least - 1 - a) <= other:
            clauses.append([*unless, *_more(0, one, a), *_more(one, other, b)])
    return _template(clauses)
