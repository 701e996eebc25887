"""The shortcuts of failed-literal probing, compared with probes that take none. A wrong one would change a level."""

import random
from itertools import pairwise

import pytest

from csp_puzzles import Count, Genre, Puzzle, Value, generate, grade
from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.reasoning.prober import ROUNDS, Prober
from csp_puzzles.reasoning.reasoner import Reasoner
from tests.replay.own_genres import OWN
from tests.support import EVERY_GENRE, slow


def growing_assignments(reasoner, answer, rng):
    """Yield an assignment and its prober after each constraint is activated, and then after each cell is settled."""
    assignment, prober = reasoner.empty(), Prober(reasoner, answer)
    slots = cells_in(reasoner.all_slots)
    rng.shuffle(slots)
    for some in mask_of(slots[2:]), *[1 << slot for slot in slots[:2]]:
        prober = prober.after_change(reasoner.scope_of(some))
        assignment = prober.add(assignment, some)
        yield assignment, prober
    while cells := reasoner.open_cells(assignment):
        assignment = prober.settle(assignment, 1 << rng.choice(cells))
        yield assignment, prober


@pytest.mark.parametrize("count", [1, slow(12)])
@pytest.mark.parametrize("genre", [*EVERY_GENRE, *OWN])
def test_supports_and_cached_passes_hide_no_failure(genre, count, own_genre):
    if genre in OWN:
        own_genre(OWN[genre][0]())
    hardness = {"level": 4} if genre == "hitori" else {"difficulty": "minimal"}
    for number in range(count):
        puzzle = generate(genre, 6, **hardness, code=f"probes{number}", engine="sat")
        answer = mask_of(puzzle.shading)
        for level in 3, 4, 5:
            # A plain probe makes scopes grow, so it needs a reasoner of its own, which must follow every step too.
            reasoner, plain = Reasoner(puzzle, Deadline()), Reasoner(puzzle, Deadline())
            for assignment, prober in growing_assignments(reasoner, answer, random.Random(number)):
                plain.propagate(assignment, add=assignment.active)
                for cell in reasoner.open_cells(assignment):
                    if level == 3 and answer >> cell & 1:  # level 3 only ever supposes that a cell is shaded
                        continue
                    probe = plain.probe(assignment, cell, not answer >> cell & 1, ROUNDS[level])
                    assert prober.fails(assignment, cell, level) == (probe is None), (puzzle, level, cell)


def test_a_probe_fails_on_a_wrong_cell_that_its_propagator_has_not_read_before(own_genre):
    """Supposing `x` shaded shades `a` and `c` in one round. Only then does the last rule read `x`, and fail."""
    x, a, c, b, *chain = cells = [8, 10, 12, 22, 24, 26, 36, 38, 40]

    def implies(premise, is_shaded, conclusion):
        return Value(lambda s: (premise in s) != is_shaded or conclusion in s, True)

    def always(board, rooms):
        yield Count([cell for cell in range(board.size) if cell not in cells], 0)
        yield from [implies(x, True, a), implies(x, True, c), implies(x, False, chain[0])]
        yield from [implies(one, True, other) for one, other in pairwise(chain)]
        yield from [implies(chain[-1], True, cell) for cell in (a, c, b)]
        yield Value(lambda s: (c in s and x in s) if a in s else b in s, False)

    own_genre(Genre("lazy", words="", always=always))
    assert grade(Puzzle("lazy", [[None] * 7] * 7), engine="sat").level == 4
