"""This module measures how far each level of reasoning gets on a puzzle.

| level | adds |
|---|---|
| 1 | the constraints' propagators, and unshading the neighbours of a shaded cell |
| 2 | wall steps, which keep the unshaded cells connected |
| 3, 4, 5 | probes with no round of propagation, one and two |
| 6 | probes with any number of rounds, and whatever those leave |
"""

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.prober import DIRECT, FIRST_PROBING, LOOKAHEAD, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner


def level_of(puzzle: Puzzle, answer: Shading, deadline: Deadline) -> int:
    """Return the lowest level that settles every cell of a puzzle whose only answer this is."""
    reasoner = Reasoner(puzzle, deadline)
    if Prober(reasoner.for_level(1), mask_of(answer)).start().known == reasoner.bits.all:
        return 1
    assignment = (prober := Prober(reasoner, mask_of(answer))).start()
    for level in range(DIRECT, LOOKAHEAD):
        if (assignment := prober.exhaust(assignment, level)).known == reasoner.bits.all:
            return level
    return LOOKAHEAD


def left_open(puzzle: Puzzle, answer: Shading, level: int, deadline: Deadline) -> set[int]:
    """Return the cells that reasoning of this level does not settle, in a puzzle that has this answer."""
    prober = Prober(reasoner := Reasoner(puzzle, deadline).for_level(level), mask_of(answer))
    return set(reasoner.open_cells(prober.exhaust(prober.start(), level)))


def wall_steps(reasoner: Reasoner, answer: int, level: int) -> int:
    """Estimate how many wall steps a person takes, who looks for one only when nothing easier is left."""
    walled = reasoner.for_level(DIRECT)
    plain, prober = Prober(walled.for_level(1), answer), Prober(walled, answer)
    assignment, ahead, count = plain.start(), walled.empty()[:4], 0
    while open_cells := walled.bits.all ^ assignment.known:
        shaded, unshaded, loose, anchored = ahead
        ahead = (
            walled.shade(shaded, unshaded | assignment.unshaded, loose, anchored, assignment.shaded ^ shaded) or ahead
        )
        if cells := ahead[1] & open_cells:
            count += 1
        else:
            stuck, levels = Assignment(*ahead, assignment.active), range(FIRST_PROBING, level + 1)
            failing = (1 << cell for each in levels for cell in cells_in(open_cells) if prober.fails(stuck, cell, each))
            if not (cells := next(failing, 0)):
                break
        assignment = plain.settle(assignment, cells & -cells)
    return count
