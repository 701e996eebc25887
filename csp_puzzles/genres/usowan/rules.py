"""Usowan: a number counts its shaded neighbours, but in every room exactly one number is false."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.parts.rules import BrokenRule, GridModel, Number

RULES = (
    "A number tells how many of the four cells beside it are shaded, in its own room or another, "
    "but in every room exactly one number is false."
)
MONOTONE = False


def counters(board: Board, shaded: Container[int], cell: int) -> Sequence[int]:
    return board.neighbours[cell]


def count(board: Board, shaded: Container[int], cell: int) -> int:
    return len([other for other in board.neighbours[cell] if other in shaded])


def values(board: Board) -> range:
    return range(5)


def groups(puzzle: Puzzle) -> Sequence[Sequence[int]]:
    return puzzle.room_cells


def broken_rules(puzzle: Puzzle, shaded: Shading) -> Iterator[BrokenRule]:
    board, numbers = puzzle.board, puzzle.numbers
    for room in puzzle.room_cells:
        liars = [cell for cell in room if cell in numbers and count(board, shaded, cell) != numbers[cell]]
        if not liars:
            message = f"the room at {board.name(room[0])} has no false number"
            yield BrokenRule("no-liar", board.cells(room), message)
        elif len(liars) > 1:
            message = f"one room has {len(liars)} false numbers: {', '.join(map(board.name, liars))}"
            yield BrokenRule("many-liars", board.cells(liars), message)


def plain_fault(puzzle: Puzzle) -> str | None:
    for room in puzzle.room_cells:
        if puzzle.numbers.keys().isdisjoint(room):
            return f"the room at {puzzle.board.name(room[0])} has no number that could be its false one"
    return None


def constrain(model: GridModel, group: Iterable[Number]) -> None:
    lies, clauses = [], model.clauses
    for cell, value, when in group:
        around = [other + 1 for other in model.board.neighbours[cell] if other not in model.fixed]
        lie = model.new_literal()
        lies.append(lie)
        absent = (-when,) if when else ()
        if when:
            clauses.append((when, -lie))
        if value > len(around):
            clauses.append((*absent, lie))
            continue
        # With four cells at most, naming the cases is smaller than a sum and propagates fully.
        clauses += [(*absent, lie, *some) for some in combinations([-each for each in around], value + 1)]
        clauses += [(*absent, lie, *some) for some in combinations(around, len(around) - value + 1)]
        clauses += [
            (-lie, *[-each if each in shaded else each for each in around]) for shaded in combinations(around, value)
        ]
    model.exactly_ones.append(lies)
