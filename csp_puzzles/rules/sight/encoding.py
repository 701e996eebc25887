"""The encoding of sight: a unary count of the visible cells along each ray, and a bound on their sum."""

from collections.abc import Container, Mapping, Sequence

from csp_puzzles.engines.model import ALWAYS, Cardinality, UnaryCount
from csp_puzzles.rules.grid_model import GridModel

Ray = Sequence[int]


def encode_sight(
    model: GridModel, rays: Sequence[Ray], spans: Sequence[tuple[int, int]], selector: int, limits: Mapping[int, int]
) -> None:
    """Encode that, under `selector`, an unshaded cell sees a count within one of these spans, itself included.

    `limits` gives upper bounds on what some cells see along the board's rays. Pass it only if these are the board's
    rays too.
    """
    unshaded = model.unshaded
    # Adjacent cells that are unconditionally unshaded are always seen.
    sure = [_leading(ray, unshaded) if ray and ray[0] in unshaded else 0 for ray in rays]
    known = 1 + sum(sure)
    rest = spans[-1][1] - known
    counts = [
        _seen_count(model, ray, seen, seen + rest, selector, limits) for ray, seen in zip(rays, sure) if rest >= 0
    ]
    terms = list(filter(None, counts))
    if len(spans) == 1:
        model.cardinalities.append(Cardinality(terms, spans[0][0] - known, rest, selector))
        return
    for choice, (least, most) in zip(model.choice_among(len(spans), [-selector] if selector else []), spans):
        model.cardinalities.append(Cardinality(terms, least - known, most - known, choice))


def _leading(ray: Ray, cells: Container[int]) -> int:
    for distance, cell in enumerate(ray):
        if cell not in cells:
            return distance
    return len(ray)


def _seen_count(
    model: GridModel, ray: Ray, sure: int, reach: int, selector: int, limits: Mapping[int, int]
) -> UnaryCount | None:
    """Return the count of the cells in sight past the `sure` ones, if any can be, and forbid sight past `reach`."""
    unshaded, clear = model.unshaded, list[int]()
    for distance, cell in enumerate(ray[sure:] if sure else ray, sure + 1):
        if cell in limits and limits[cell] <= reach:
            reach = limits[cell] - 1  # a number that is in sight sees this whole stretch too
        if distance > reach:
            count = UnaryCount(model, clear) if clear else None
            too_far = (-selector, -count.bits[-1] if count else ALWAYS, ALWAYS if cell in unshaded else cell + 1)
            model.clauses.append(tuple(filter(None, too_far)))
            return count
        clear.append(ALWAYS if cell in unshaded else ~cell)
    return UnaryCount(model, clear) if clear else None
