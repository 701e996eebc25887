"""Solving by reasoning alone: direct steps, then one assumption at a time."""

from collections.abc import Iterable, Iterator, Mapping

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import genre_of
from csp_puzzles.genres.kuromasu.steps import SightRule
from csp_puzzles.genres.usowan.steps import RoomRule
from csp_puzzles.logic.position import SHADED, UNSHADED, ContradictionError, Finding, Position, Rule


def rule_for(puzzle: Puzzle, numbers: Mapping[int, int]) -> Rule:
    """The rule of one of the genre's groups, were these its numbers."""
    if puzzle.genre == "usowan":
        return RoomRule(puzzle.board, numbers)
    ((cell, value),) = numbers.items()
    return SightRule(puzzle.board, cell, value)


def start(puzzle: Puzzle, record: bool = False) -> Position:
    """The printed puzzle after every direct step."""
    groups = [{c: puzzle.numbers[c] for c in group if c in puzzle.numbers} for group in genre_of(puzzle).groups(puzzle)]
    position = Position(puzzle.board, [rule_for(puzzle, numbers) for numbers in groups if numbers]).fork(record)
    position.add_rules(range(len(position.rules)))
    for cell in puzzle.clues:
        position.assume(cell, UNSHADED)
    position.unshade_thin_board()
    position.follow()
    return position


def opposite(finding: Finding) -> Finding:
    return finding[0], SHADED + UNSHADED - finding[1]


def suppose(position: Position, assumption: Finding, record: bool = False) -> tuple[Position, bool]:
    """Where direct steps lead from an assumption, and whether that is to a contradiction."""
    trial = position.fork(record)
    trial.assume(*assumption)
    try:
        trial.follow()
    except ContradictionError:
        return trial, True
    return trial, False


def refuted(position: Position, cells: Iterable[int], deadline: Deadline) -> Iterator[Finding]:
    """The assumptions on these cells that direct steps contradict."""
    harmless: set[Finding] = set()  # what follows from a harmless assumption needs no trial of its own
    for cell in cells:
        deadline.check()
        for assumption in (cell, SHADED), (cell, UNSHADED):
            if position.cells[cell] or assumption in harmless:
                continue
            trial, contradicted = suppose(position, assumption)
            if contradicted:
                yield assumption
            else:
                harmless.update(trial.settled)


def look_ahead(position: Position, deadline: Deadline) -> None:
    """Takes lookahead steps, and the direct ones that follow, until none is left."""
    before = None
    while position.cells != before:
        before = position.cells[:]
        for assumption in refuted(position, position.open_cells(), deadline):
            position.assume(*opposite(assumption))
            position.follow()


def weakest_grade(puzzle: Puzzle, deadline: Deadline) -> str:
    """For a puzzle that has an answer. One that has several comes out as `deep`."""
    position = start(puzzle)
    if position.solved:
        return "direct"
    look_ahead(position, deadline)
    return "lookahead" if position.solved else "deep"
