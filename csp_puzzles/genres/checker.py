"""The rule checker, which tests a shading against every rule without a solver."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from csp_puzzles.core.answer import Answer, marks_of_bits
from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board, Cell, Shading
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import BrokenRule, Constraint


def check(puzzle: Puzzle, answer: Answer | Sequence[Any] | None = None) -> list[BrokenRule]:
    """Return the rules that an answer, by default the stored one, breaks. The list is empty if the answer is valid.

    An answer may also be given as a plain list of its rows.
    """
    check_is_puzzle(puzzle)
    if answer is None:
        answer = puzzle.answer
    if answer is None:
        raise InputError("the puzzle has no stored answer to check")
    if isinstance(answer, str):
        answer = answer.strip().splitlines()
    if isinstance(answer, list | tuple):
        answer = Answer(tuple(marks_of_bits(row) or row for row in answer))
    if not isinstance(answer, Answer):
        raise InputError(f"the answer is {quoted(answer)}: use a list of strings, one a row")
    return broken_rules(puzzle, replace(puzzle, answer=answer).shading)  # `replace` checks its shape


def broken_rules(puzzle: Puzzle, shaded: Shading, constraints: Iterable[Constraint] | None = None) -> list[BrokenRule]:
    """Return the rules that a shading breaks. A caller that has listed the puzzle's `constraints` may pass them."""
    board, state = puzzle.board, "unshaded" if puzzle.traits.always_shades_numbers else "shaded"
    broken = [
        BrokenRule(f"{state}-number", board.cells([cell]), f"{board.name(cell)} is numbered and {state}")
        for cell in sorted(puzzle.clues_against(shaded))
    ]
    broken += broken_shared_rules(board, shaded)
    for constraint in genre_of(puzzle).constraints(puzzle) if constraints is None else constraints:
        if not constraint.holds(board, shaded):
            broken += constraint.violations(board, shaded)
    return broken


def broken_shared_rules(board: Board, shaded: Shading) -> Iterator[BrokenRule]:
    shifts, dark = bitboard_of(board), mask_of(shaded)
    for cell in cells_in(dark & shifts.next_to(dark)):
        for other in board.neighbours[cell]:
            if other > cell and other in shaded:
                message = f"the shaded cells {board.name(cell)} and {board.name(other)} share an edge"
                yield BrokenRule("adjacent", board.cells([cell, other]), message)
    # Use a flood fill, so that this check is independent of the cuts that the solvers are given.
    light = shifts.all ^ dark
    if shifts.flooded(light & -light, light) == light:
        return
    regions = board.regions(set(range(board.size)) - shaded)
    for region in sorted(regions, key=len, reverse=True)[1:]:
        message = f"the unshaded cells at {board.name(region[0])} are cut off from the others"
        yield BrokenRule("disconnected", board.cells(region), message)


def liars_of(puzzle: Puzzle, shaded: Shading) -> tuple[Cell, ...]:
    """Return the cells of the numbers that are false under this shading."""
    return puzzle.board.cells(genre_of(puzzle).clue_scheme.false_numbers(puzzle, shaded))
