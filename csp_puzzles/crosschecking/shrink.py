"""The shrinking of a failing board by greedy delta debugging, for as long as it fails in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import picked
from csp_puzzles.crosschecking.judge import Failure
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.clue_scheme import Measure

# Each try runs the solver, and one that times out takes the whole limit.
_MAX_TRIES, _MAX_TIMEOUTS = 400, 3


def shrink(failure: Failure, test: Callable[[Puzzle], Failure | None]) -> Failure:
    """Return the failure on the smallest board that is found. It is no wider and no higher than the first."""
    if failure.kind == "timeout":  # a smaller board would only be one nearer to the limit
        return failure
    first = failure.puzzle
    tried, timeouts = {first}, 0
    while True:
        for candidate in _smaller(failure):
            if candidate in tried or candidate.width > first.width or candidate.height > first.height:
                continue
            if len(tried) > _MAX_TRIES or timeouts == _MAX_TIMEOUTS:
                return failure
            tried.add(candidate)
            if again := test(candidate):
                timeouts += again.kind == "timeout"
                if (again.kind, again.rule) == (failure.kind, failure.rule):
                    failure = again
                    break
        else:
            return failure


def _smaller(failure: Failure) -> Iterator[Puzzle]:
    puzzle, measure = failure.puzzle, genre_of(failure.puzzle).measure
    for rows, cols in _crops(puzzle):
        with suppress(InputError):  # the crop may cut a room in two
            if failure.evidence and measure:
                yield _recounted(measure, replace(puzzle, answer=failure.evidence[0]), rows, cols)
            yield picked(puzzle, rows, cols)
    for border in puzzle.loose_borders:
        yield replace(puzzle, loose_borders=tuple(each for each in puzzle.loose_borders if each != border))
    cells = list(puzzle.clues)
    # Where every cell is numbered, a solver need not read an empty one.
    size = 0 if genre_of(puzzle).sites.are_all_numbered else len(cells)
    while size:
        yield from (puzzle.without(cells[start : start + size]) for start in range(0, len(cells), size))
        size //= 2


def _crops(puzzle: Puzzle) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the rows and columns to keep: without a half, then without a quarter, and so on down to one."""
    rows, cols = list(range(puzzle.height)), list(range(puzzle.width))
    size = max(puzzle.height, puzzle.width)
    while size := size // 2:
        if size < len(rows):
            yield from ((rows[:start] + rows[start + size :], cols) for start in rows[::size])
        if size < len(cols):
            yield from ((rows, cols[:start] + cols[start + size :]) for start in cols[::size])
        if size < len(rows) == len(cols):  # square crops, for a scope that allows none of those above
            for top, left in product((0, size), repeat=2):
                yield rows[top:][: len(rows) - size], cols[left:][: len(cols) - size]
    # One line fewer on the short side and one more on the long is smaller too, and keeps long sights long.
    if 1 < len(rows) <= len(cols):
        yield from ((kept, sorted([*cols, col])) for kept in (rows[1:], rows[:-1]) for col in (0, cols[-1]))
    elif 1 < len(cols) <= len(rows):
        yield from ((sorted([*rows, row]), kept) for kept in (cols[1:], cols[:-1]) for row in (0, rows[-1]))


def _recounted(measure: Measure, puzzle: Puzzle, rows: list[int], cols: list[int]) -> Puzzle:
    """Return the crop, with each number changed by as much as cropping changes its count in the stored shading."""
    part = picked(puzzle, rows, cols)
    clues = dict(part.clues)
    for cell, value in part.numbers.items():
        row, col = part.board.cell(cell)
        before = measure.true_value(puzzle, puzzle.shading, puzzle.board.index((rows[row], cols[col])))
        moved = value + measure.true_value(part, part.shading, cell) - before
        clues[cell] = moved if moved in measure.values(part, cell) else value
    return part.with_clues(clues).bare()
