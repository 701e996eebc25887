"""The check and encoding of a line in which no unshaded number repeats. Each row or column is one constraint."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.all_different.numbering import LatinNumbering
from csp_puzzles.rules.all_different.propagator import AllDifferentPropagator
from csp_puzzles.rules.clue_scheme import ClueScheme
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded, placed
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique


class AllDifferent(Constraint):
    __slots__ = ()

    judges_numbers_together = True

    @property
    def only_wants_shade(self) -> bool:
        return True

    def word(self, board: Board) -> str:
        return "row" if self.cells[-1] - self.cells[0] < board.width else "column"

    def name(self, board: Board) -> str:
        word = self.word(board)
        row, column = board.cell(self.cells[0])
        return f"{word} {(column if word == 'column' else row) + 1}"

    def requirement(self, board: Board) -> str:
        return f"{self.name(board)} must have no number twice among its unshaded cells"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        shown = [value for cell, value in self.numbers if cell not in shaded]
        return len(set(shown)) == len(shown)

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        violations = []
        for repeated in sorted({value for _, value in self.numbers}):
            cells = [cell for cell, value in self.numbers if value == repeated and cell not in shaded]
            if len(cells) > 1:
                message = f"the {repeated}s at {joined(map(board.name, cells))} are unshaded in one {self.word(board)}"
                violations.append(BrokenRule("repeat", board.cells(cells), message))
        return violations

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        twins = _twins(self)
        if not (selector or model.number_selectors or model.chosen):
            model.clauses += [(one + 1, other + 1) for cells in twins.values() for one, other in combinations(cells, 2)]
            return
        for value, cells in twins.items():
            for one, other in combinations(cells, 2):
                conditions = selector, model.number_literal(one, value), model.number_literal(other, value)
                model.clauses.append((one + 1, other + 1, *[-each for each in conditions if each]))

    def propagator(self, board: Board) -> Propagator | None:
        repeated = _twins(self)
        return AllDifferentPropagator(board, self, self.word(board), repeated) if repeated else None

    @property
    def techniques(self) -> Sequence[Technique]:
        return "twin", "sandwich", "pair", "repeats"

    def as_data(self, board: Board) -> dict[str, Any]:
        return {"kind": "repeats", "cells": list(self.cells)}


class AllDifferentScheme(ClueScheme):
    is_additive = True
    numbering = LatinNumbering

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        lines = *puzzle.board.rows, *puzzle.board.columns
        if len(puzzle.numbers) < puzzle.board.size:
            return [AllDifferent(line, line, placed(line, puzzle.numbers)) for line in lines]
        numbers = tuple(puzzle.numbers.items())  # on a full board, a line's numbers are a slice of these
        return [AllDifferent(line, line, numbers[line.start : line.stop : line.step]) for line in lines]

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(1, max(puzzle.width, puzzle.height) + 1)

    def too_few(self, empty: Puzzle, numbers: Collection[int], values: Collection[int]) -> str | None:
        side = max(empty.width, empty.height)
        return f"its lines need {side} different numbers" if len(numbers) < side else None

    def remark(self, puzzle: Puzzle, differing: Collection[int]) -> str | None:
        repeated = {cell for line in self.constraints(puzzle) for cells in _twins(line).values() for cell in cells}
        if not repeated.isdisjoint(differing):
            return None
        return "they differ only in shading a number that is not repeated, which the rules allow"


def _twins(line: Constraint) -> dict[int, list[int]]:
    """Return the cells of each number that the line repeats."""
    first: dict[int, int] = {}
    repeated: dict[int, list[int]] = {}
    for cell, value in line.numbers:
        if value in first:
            repeated.setdefault(value, [first[value]]).append(cell)
        else:
            first[value] = cell
    return repeated


ALL_DIFFERENT = AllDifferentScheme()
