"""The levels of reasoning, and how far each gets on a puzzle.

| level | adds |
|---|---|
| 1 | the constraints' propagators in their form for level 1, and unshading the neighbours of a shaded cell |
| 2 | wall steps, which keep the unshaded cells connected, and the propagators in full |
| 3, 4, 5 | probes with no round of propagation, one and two |
| 6 | probes with any number of rounds, and whatever those leave |
"""

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD, Prober
from csp_puzzles.reasoning.reasoner import Reasoner


def level_of(puzzle: Puzzle, answer: Shading, deadline: Deadline) -> int:
    """Return the lowest level that settles every cell of a puzzle whose only answer this is."""
    reasoner = Reasoner(puzzle, deadline)
    if Prober(reasoner.for_level(1), mask_of(answer)).start().known == reasoner.bits.all:
        return 1
    prober = Prober(reasoner, mask_of(answer))
    assignment = prober.start()
    for level in range(DIRECT, LOOKAHEAD):
        assignment = prober.exhaust(assignment, level)
        if assignment.known == reasoner.bits.all:
            return level
    return LOOKAHEAD


def left_open(puzzle: Puzzle, answer: Shading, level: int, deadline: Deadline) -> set[int]:
    """Return the cells that reasoning of this level does not settle, in a puzzle that has this answer."""
    reasoner = Reasoner(puzzle, deadline).for_level(level)
    prober = Prober(reasoner, mask_of(answer))
    return set(reasoner.open_cells(prober.exhaust(prober.start(), level)))
