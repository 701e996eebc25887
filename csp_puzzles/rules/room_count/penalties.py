"""A redundant bound that decides nearly full rooms. Setters know it as penalty theory.

It follows from the shared rules.

Take the 2×2 blocks inside a room with n shaded cells. A shaded cell lies in up to four. A block holds two shaded cells
only as a diagonal link, and there are at most n links, counting one from each shaded cell on the board's border to the
outside: more would hold a cycle, and split the unshaded cells. So

3n + (blocks with no shaded cell) ≤ (blocks) + Σ over shaded cells of (4 − its blocks − 1 if on the border)

Only cells of the room's rim have a weight in that sum, and of two neighbours at most one is shaded. So the rim is
paired off. A pair that falls short of its greater weight is a penalty, as is an empty block, and n leaves room for few.
"""

from collections import Counter
from collections.abc import Sequence

from csp_puzzles.engines.model import Cardinality
from csp_puzzles.engines.totalizer import add_totalizer
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.independent_sets import max_matching

# With more slack than this, a solver needs no help, and the counter would be large.
MAX_PENALTIES = 12


def bound_penalties(model: GridModel, room: Sequence[int], count: int, selector: int) -> None:
    board, inside, width = model.board, set(room), model.board.width
    squares = ((cell, cell + 1, cell + width, cell + width + 1) for cell in room if (cell + 1) % width)
    blocks = list(filter(inside.issuperset, squares))
    in_blocks = Counter(cell for block in blocks for cell in block)
    weight = {cell: 4 - in_blocks[cell] - (cell in board.border) for cell in room if in_blocks[cell] < 4}
    partner = max_matching(board, list(weight))
    heavier = []
    for cell in weight:
        other = partner.get(cell, cell)
        if (weight[cell], cell) >= (weight[other], other):
            heavier.append(cell)
    if (spare := len(blocks) + sum(map(weight.__getitem__, heavier)) - 3 * count) > MAX_PENALTIES:
        return

    def unless_shaded(cells: Sequence[int]) -> int:
        penalty = model.new_literal()
        model.clauses.append((penalty, *[cell + 1 for cell in cells]))
        return penalty

    penalties = list(map(unless_shaded, blocks))
    for cell in heavier:
        shared = weight[partner[cell]] if cell in partner else 0
        if shared:
            penalties += [unless_shaded((cell, partner[cell]))] * shared
        penalties += [~cell] * (weight[cell] - shared)
    add_totalizer(model, Cardinality(penalties, 0, spare, selector))
