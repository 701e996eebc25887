"""Measures of a puzzle's solving path, the one that `grade` gives, for the generator to steer by."""

from collections import Counter
from collections.abc import Mapping

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.path import solving_path
from csp_puzzles.reasoning.reasoner import Reasoner


def step_counts(puzzle: Puzzle, deadline: Deadline, reasoner: Reasoner | None = None) -> Counter[str]:
    """Return how many steps each technique has. A `reasoner`, if given, must hold the puzzle's constraints."""
    counts = Counter[str]()
    for inference in solving_path(puzzle, puzzle.shading, deadline, reasoner=reasoner):
        counts[inference.reason.technique] += inference.reason.cells.bit_count()
    return counts


def missing_steps(wanted: Mapping[str, int], counts: Mapping[str, int]) -> int:
    return sum([max(0, count - counts[name]) for name, count in wanted.items()])


def largest_packing(puzzle: Puzzle, deadline: Deadline) -> int:
    """Return the most open cells that any `packing` step of the solving path rests on, or 0 if there is none."""
    known = largest = 0
    for inference in solving_path(puzzle, puzzle.shading, deadline):
        if inference.reason.technique == "packing":
            largest = max(largest, (inference.reason.rests_on & ~known).bit_count())
        known |= inference.reason.cells
    return largest
