"""The encoding of an upper bound on a group's size, which saves the cut loop most of its rounds.

Each cell near the start gets a literal, "the group has reached this cell". It is implied by a neighbour's literal and
the cell's own shade, so a bound on their sum enforces "at most". Nothing keeps such a literal false, so "at least" is
left to cuts. An answer satisfies all these clauses if each literal is set to the truth.
"""

from typing import NamedTuple

from csp_puzzles.engines.model import Cardinality
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.groups.shape import Shape

_MAX_COUNTED = 12
"""The count at which the encoding stops spreading. Stopping only weakens it, and cuts cover the rest."""


class _Reach(NamedTuple):
    counted: dict[int, int]
    """The literal of each cell that the encoding has reached and that would add to the value."""
    is_whole: bool
    """Whether no other cell can add to the value."""


def encode_reach(model: GridModel, shape: Shape, least: int, most: int, selector: int) -> None:
    """Bound the value of a group that has one start, under the literal `selector`."""
    if shape not in model.shared:
        model.shared[shape] = _spread(model, shape)
        if shape.reaching:
            _link_both_ways(model, shape)
    counted, is_whole = model.shared[shape]
    model.cardinalities.append(Cardinality(list(counted.values()), least if is_whole else 0, most, selector))
    if least == most and shape.reaching and shape.starts[0] in shape.reaching:
        _add_handshake(model, shape, least, selector)


def _spread(model: GridModel, shape: Shape) -> _Reach:
    (start,), links, targets = shape.starts, shape.links(model.board), shape.reaching or ()
    reached, touched, queue = {start: shape.member(start)}, dict[int, int](), [start]
    counted = reached if shape.reaching is None else touched
    for cell in queue:
        if len(counted) > _MAX_COUNTED:
            return _Reach(counted, is_whole=False)
        for other in links[cell]:
            if other == start:
                continue
            if other in targets:
                if other not in touched:
                    touched[other] = model.new_literal()
                model.clauses.append((-reached[cell], touched[other]))
            elif shape.within is None or other in shape.within:
                if other not in reached:
                    reached[other] = model.new_literal()
                    queue.append(other)
                model.clauses.append((-reached[cell], -shape.member(other), reached[other]))
    return _Reach(counted, is_whole=True)


def _link_both_ways(model: GridModel, shape: Shape) -> None:
    """Encode that reachability is symmetric between two members in `reaching`.

    The solver then chooses who reaches whom before it builds any wall, which helps most on a sparse board.
    """
    (start,) = shape.starts
    for other, there in model.shared[shape].counted.items():
        opposite = model.shared.get(Shape((other,), shape.shaded, shape.within, shape.reaching))
        if opposite and start in opposite.counted:
            back = opposite.counted[start]
            model.clauses += (-there, -shape.member(other), back), (-back, -shape.member(start), there)


def _add_handshake(model: GridModel, shape: Shape, value: int, selector: int) -> None:
    """Once each cell of `reaching` has an exact value, forbid that their sum is odd.

    This is the handshake lemma, which takes a solver exponentially long to find.
    """
    values = model.shared.setdefault(shape._replace(starts=()), {})
    (start,) = shape.starts
    values[start] = value, [-literal for literal in (shape.member(start), selector) if literal]
    if len(values) == len(shape.reaching or ()) and sum([value for value, _ in values.values()]) % 2:
        model.clauses.append([literal for _, unless in values.values() for literal in unless])
