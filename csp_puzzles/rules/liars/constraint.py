"""The check and encoding of a room with a liar. Each room is one constraint.

A number counts its shaded neighbours, but in every room exactly one number is false.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from itertools import combinations
from typing import Any

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.clue_scheme import Measure
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded, number_name, placed
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.liars.numbering import LiarNumbering
from csp_puzzles.rules.liars.propagator import LiarRoomPropagator
from csp_puzzles.rules.propagator import Propagator, Technique


class LiarRoom(Constraint):
    __slots__ = ()

    judges_numbers_together = True
    needs_number = "its false number"

    def name(self, board: Board) -> str:
        return f"the room at {board.name(self.cells[0])}"

    def _liars(self, board: Board, shaded: Shaded) -> list[int]:
        return [cell for cell, value in self.numbers if len(shaded.intersection(board.neighbours[cell])) != value]

    def requirement(self, board: Board) -> str:
        names = [number_name(board, *number) for number in self.numbers]
        return f"{self.name(board)} must have exactly one false number" + (
            f" among {joined(names, most=6)}" if names else ""
        )

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return len(self._liars(board, shaded)) == 1

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        if not (liars := self._liars(board, shaded)):
            return [BrokenRule("no-liar", board.cells(self.cells), f"{self.name(board)} has no false number")]
        message = f"one room has {len(liars)} false numbers: {', '.join(map(board.name, liars))}"
        return [BrokenRule("many-liars", board.cells(liars), message)]

    def plain_fault(self, board: Board) -> str | None:
        return None if self.numbers else f"{self.name(board)} has no number that could be its false one"

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        model.exactly_one(self._lies(model), selector)

    def add_unfinished(self, model: GridModel, selector: int = ALWAYS) -> list[int]:
        # One of its cells must be left unshaded for the false number.
        model.clauses.append([~cell for cell in self.places] + ([-selector] if selector else []))
        new_lie = model.new_literal()
        model.exactly_one([*self._lies(model), new_lie], selector)
        return [new_lie] if self.numbers else []  # with no number it has no choice

    def _lies(self, model: GridModel) -> list[int]:
        """Return, for each number, a literal which says that the number is there and is false."""
        lies, clauses = [], model.clauses
        for cell, value in self.numbers:
            around = [other + 1 for other in model.board.neighbours[cell] if other not in model.unshaded]
            lie = model.new_literal()
            lies.append(lie)
            number_selector = model.number_literal(cell, value)
            absent = (-number_selector,) if number_selector else ()
            if number_selector:
                clauses.append((number_selector, -lie))
            if value > len(around):
                clauses.append((*absent, lie))
                continue
            # With four cells at most, naming the cases is smaller than a sum and propagates fully.
            clauses += [(*absent, lie, *some) for some in combinations([-each for each in around], value + 1)]
            clauses += [(*absent, lie, *some) for some in combinations(around, len(around) - value + 1)]
            clauses += [
                (-lie, *[-each if each in shaded else each for each in around])
                for shaded in combinations(around, value)
            ]
        return lies

    def propagator(self, board: Board) -> Propagator:
        return LiarRoomPropagator(board, self)

    @property
    def techniques(self) -> Sequence[Technique]:
        return "liar-found", "last-liar", "clash", "one-liar", "pattern"

    def as_data(self, board: Board) -> dict[str, Any]:
        return {"kind": "liars", "cells": self.cells}


class LiarScheme(Measure):
    has_false_numbers = True
    numbering = LiarNumbering

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        return [LiarRoom(room, room, placed(room, puzzle.numbers)) for room in puzzle.room_cells]

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(5)

    def given_with(self, puzzle: Puzzle, constraints: Iterable[Constraint]) -> Collection[int]:
        return puzzle.never_shaded

    def false_numbers(self, puzzle: Puzzle, shaded: Shading) -> list[int]:
        return [cell for cell, value in puzzle.numbers.items() if self.true_value(puzzle, shaded, cell) != value]

    def true_value(self, puzzle: Puzzle, shaded: Container[int], place: int) -> int:
        return len([other for other in puzzle.board.neighbours[place] if other in shaded])

    def places_reading(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> Sequence[int]:
        return puzzle.board.neighbours[cell]

    def cells_read_by(self, puzzle: Puzzle, shaded: Container[int], place: int) -> Sequence[int]:
        return puzzle.board.neighbours[place]


LIARS = LiarScheme()
