"""Kuromasu: a number is how many unshaded cells it sees along its row and column, itself included."""

from collections.abc import Container, Iterable, Iterator, Sequence

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS, Sum
from csp_puzzles.genres.parts.rules import BrokenRule, GridModel, Number

RULES = (
    "A number tells how many unshaded cells it sees along its row and column, itself included, "
    "up to the first shaded cell or the border."
)
MONOTONE = True


def counters(board: Board, shaded: Container[int], cell: int) -> list[int]:
    seen = []
    for ray in board.rays[cell]:
        for other in ray:
            if other in shaded:
                break
            seen.append(other)
    return seen


def count(board: Board, shaded: Container[int], cell: int) -> int:
    return 1 + len(counters(board, shaded, cell))


def values(board: Board) -> range:
    return range(1, board.width + board.height)


def groups(puzzle: Puzzle) -> Sequence[Sequence[int]]:
    return [(cell,) for cell in puzzle.clues]


def broken_rules(puzzle: Puzzle, shaded: Shading) -> Iterator[BrokenRule]:
    board = puzzle.board
    for cell, value in puzzle.numbers.items():
        if cell not in shaded and (seen := count(board, shaded, cell)) != value:
            yield BrokenRule("count", board.cells([cell]), f"the {value} at {board.name(cell)} sees {seen}")


def plain_fault(puzzle: Puzzle) -> str | None:
    board = puzzle.board
    most = values(board)[-1]
    least = max(1, board.size - 2) if board.thin else 2
    for cell, value in puzzle.numbers.items():
        if not least <= value <= most:
            return f"the {value} at {board.name(cell)} cannot be met: a cell here sees from {least} to {most}"
    return None


def constrain(model: GridModel, group: Iterable[Number]) -> None:
    for cell, value, when in group:
        rays, fixed = model.board.rays[cell], model.fixed
        # Numbered cells right beside it are seen whatever happens.
        sure = [_leading(ray, fixed) for ray in rays]
        rest = value - 1 - sum(sure)
        ladders = [_sight(model, ray, seen, seen + rest, when) for ray, seen in zip(rays, sure) if rest >= 0]
        model.sums.append(Sum(ladders, rest, when))


def _leading(ray: range, cells: Container[int]) -> int:
    for distance, cell in enumerate(ray):
        if cell not in cells:
            return distance
    return len(ray)


def _sight(model: GridModel, ray: range, sure: int, reach: int, when: int) -> list[int]:
    """A ladder whose kth rung says that k cells past the `sure` ones are in sight. None past `reach` may be."""
    fixed, ladder, clear = model.fixed, [], ALWAYS
    for distance, cell in enumerate(ray[sure:], sure + 1):
        clue = fixed.get(cell)
        if isinstance(clue, int) and clue <= reach:
            reach = clue - 1  # a number that is in sight sees this whole stretch too
        if distance > reach:
            too_far = (-when, -clear, cell + 1 if clue is None else ALWAYS)
            model.clauses.append([literal for literal in too_far if literal])
            break
        if clue is None:
            clear = model.both(clear, ~cell) if clear else ~cell
        ladder.append(clear)
    return ladder
