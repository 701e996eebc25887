"""Enumeration of many answers, at a cost per answer that does not grow with their number.

Every blocking clause slows the solver. So the search is split into *cubes*, each of which fixes some cells, and a
cube's solver blocks only the answers within it. The incremental engine lists them all. Another engine is asked just
once, to prove that there are no more.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import Clause, Model
from csp_puzzles.solving.cut_loop import cut_loop_for

_ANSWERS_PER_CUBE = 1000


def all_answers(puzzle: Puzzle, deadline: Deadline, marks: bool, cuts: list[Clause]) -> Iterator[Shading]:
    """Yield every answer, checked. The cuts that were needed are appended to `cuts`, for another engine to reuse."""
    found: set[Shading] = set()
    cubes: list[tuple[list[Clause], list[Shading]]] = [([], [])]
    while cubes:
        units, known = cubes.pop()
        loop = cut_loop_for(puzzle, deadline, marks)
        loop.model.clauses += units + cuts
        for shaded in known:
            loop.model.block(shaded)
        known_before = len(known)
        for shaded in islice(loop.answers(puzzle, marks), _ANSWERS_PER_CUBE):
            if shaded in found:
                raise EngineError("the solver gave a blocked answer again")
            found.add(shaded)
            known.append(shaded)
            yield shaded
        for cut in loop.model.cuts + loop.model.trusted_cuts:
            if all(abs(literal) <= puzzle.board.size for literal in cut):  # only cell variables carry over
                cuts.append(cut)
        if len(known) - known_before == _ANSWERS_PER_CUBE:
            cell = _dividing_cell(known)
            cubes.append(([*units, (cell + 1,)], [each for each in known if cell in each]))
            cubes.append(([*units, (~cell,)], [each for each in known if cell not in each]))


def _dividing_cell(answers: Collection[Shading]) -> int:
    """Return the cell that splits these answers most evenly into shaded and unshaded."""
    counts = Counter(chain.from_iterable(answers))
    return min(counts, key=lambda cell: abs(2 * counts[cell] - len(answers)))


def block_all(model: Model, answers: Collection[Shading]) -> int:
    """Return a selector that blocks exactly these shadings, by the clauses of their binary decision diagram (BDD).

    The BDD is far smaller than one blocking clause per shading. It is built from the last cell up. A node stands for a
    set of suffixes of the shadings, and its literal says that the cells from the node's own onwards match none of them.
    """
    end = model.new_literal()
    model.clauses.append((-end,))
    node_after = dict.fromkeys(map(mask_of, answers), end)  # keyed by the prefix: the shading of earlier cells
    for cell in reversed(range(model.outputs)):
        bit = 1 << cell
        nodes: dict[tuple[int | None, int | None], int] = {}
        above = {}
        for start in {each & ~bit for each in node_after}:
            children = if_unshaded, if_shaded = node_after.get(start), node_after.get(start | bit)
            if children not in nodes:
                nodes[children] = node = model.new_literal()
                if if_unshaded:
                    model.clauses.append((-node, cell + 1, if_unshaded))
                if if_shaded:
                    model.clauses.append((-node, ~cell, if_shaded))
            above[start] = nodes[children]
        node_after = above
        model.check_limits()
    return next(iter(node_after.values()), -end)
