"""Looks for one edit that makes a puzzle unique, whichever answer that leaves."""

from collections import Counter
from collections.abc import Iterator

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import HIDDEN, Puzzle
from csp_puzzles.genres import genre_of, true_numbers
from csp_puzzles.making.diagnosis import conflict
from csp_puzzles.solving.uniqueness import first_answers

_SAMPLE = 100
# Bounds the search on a board with more answers than the sample holds: this many cells are solved in all.
_CELLS_SOLVED, _FEWEST_TRIES = 150_000, 150


def one_change(puzzle: Puzzle, deadline: Deadline) -> Puzzle | None:
    """For a puzzle with no answer. The number at fault is in every conflict, so one conflict is searched."""
    cells = [cell for group in conflict(puzzle, "sat", deadline) for cell in group]
    numbered = [cell for cell in cells if cell in puzzle.clues]
    for candidates in (
        (each for cell in numbered for each in _other_values(puzzle, cell, deadline)),
        (puzzle.without({cell}) for cell in numbered),
        (each for cell in cells if cell not in numbered for each in _other_values(puzzle, cell, deadline)),
    ):
        for candidate in candidates:
            if len(answers := first_answers(candidate, 2, "sat", deadline)) == 1:
                return candidate.with_shading(answers[0])
    return None


def _other_values(puzzle: Puzzle, cell: int, deadline: Deadline) -> Iterator[Puzzle]:
    genre, old = genre_of(puzzle), puzzle.numbers.get(cell, 0)
    values = set(genre.values(puzzle.board))
    if genre.MONOTONE:
        answers = first_answers(puzzle.edited({cell: HIDDEN}), _SAMPLE, "sat", deadline)
        tally = Counter(genre.count(puzzle.board, answer, cell) for answer in answers)
        values = {value for value in (values if len(answers) == _SAMPLE else tally) if tally[value] < 2}
    for value in sorted(values, key=lambda value: (abs(value - old), value)):
        yield puzzle.edited({cell: value})


def one_addition(puzzle: Puzzle, deadline: Deadline) -> Puzzle | None:
    """For a puzzle with several answers. A number that is true in two of them cannot be the one."""
    genre, board = genre_of(puzzle), puzzle.board
    sample = set(first_answers(puzzle, _SAMPLE, "sat", deadline))
    tally = Counter[tuple[int, int]]()
    for answer in sample:
        deadline.check()
        tally.update(true_numbers(puzzle, answer).items())
    candidates = {number for number, count in tally.items() if count == 1}
    bearing = _bearing(puzzle, sample)
    if len(sample) == _SAMPLE or not genre.MONOTONE:
        candidates.update((cell, value) for cell in bearing for value in genre.values(board))
    tries = max(_FEWEST_TRIES, _CELLS_SOLVED // board.size)
    for cell, value in sorted(candidates, key=lambda n: (not tally[n], n[0] in puzzle.clues, -bearing[n[0]], n)):
        if cell in puzzle.numbers or tally[cell, value] > 1:
            continue
        candidate = puzzle.edited({cell: value})
        answers = first_answers(candidate, 2, "sat", deadline)
        if len(answers) == 1:
            return candidate.with_shading(answers[0])
        if not (tries := tries - 1):
            break
        for answer in set(answers) - sample if genre.MONOTONE else ():
            sample.add(answer)
            tally.update(true_numbers(puzzle, answer).items())
    return None


def _bearing(puzzle: Puzzle, answers: set[Shading]) -> Counter[int]:
    """For each cell, how many of the cells on which these answers differ a number there would count."""
    genre, agreed = genre_of(puzzle), frozenset.intersection(*answers)
    loose = frozenset.union(*answers) - agreed
    return Counter(other for cell in loose for other in (cell, *genre.counters(puzzle.board, agreed, cell)))
