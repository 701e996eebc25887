"""The check and encoding of a room's number, which is how many of its cells are shaded."""

from collections.abc import Container, Sequence
from typing import Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import counted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS, Cardinality
from csp_puzzles.engines.totalizer import add_totalizer
from csp_puzzles.rules.clue_scheme import Measure
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded, number_name, placed
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique
from csp_puzzles.rules.room_count.numbering import RoomCountNumbering
from csp_puzzles.rules.room_count.penalties import bound_penalties
from csp_puzzles.rules.room_count.propagator import RoomCountPropagator

# Packing a room tightly is a counting argument, which solvers find far sooner in a totalizer than natively.
# A totalizer grows with the cells times the number, so small rooms and vast ones go without.
_MIN_CELLS_TOTALIZED, _MAX_TOTALIZER_WORK = 64, 100_000
MIN_CELLS_PENALISED = 36


def _possible_counts(room: Sequence[int]) -> range:
    return range(len(room) - len(room) // 5 + 1)  # a cell has four neighbours, so one in five is unshaded


class RoomCount(Constraint):
    __slots__ = ()

    def name(self, board: Board) -> str:
        return number_name(board, *self.numbers[0]) if self.numbers else f"the room at {board.name(self.cells[0])}"

    def requirement(self, board: Board) -> str:
        wanted = counted(self.numbers[0][1], "shaded cell") if self.numbers else "any number of shaded cells"
        return f"{self.name(board)} needs {wanted} in its room"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return not self.numbers or len(shaded.intersection(self.cells)) == self.numbers[0][1]

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        message = f"the room of {self.name(board)} has {counted(len(shaded.intersection(self.cells)), 'shaded cell')}"
        return [BrokenRule("count", board.cells(self.cells), message)]

    def plain_fault(self, board: Board) -> str | None:
        if self.numbers and self.numbers[0][1] not in _possible_counts(self.cells):
            return f"{self.name(board)} cannot be met in a room of {counted(len(self.cells), 'cell')}"
        return None

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        for _, value in self.numbers:
            total = Cardinality([cell + 1 for cell in self.cells], value, value, selector)
            if len(self.cells) >= _MIN_CELLS_TOTALIZED and 0 < len(self.cells) * value <= _MAX_TOTALIZER_WORK:
                add_totalizer(model, total)
            else:
                model.cardinalities.append(total)
                # A solver shades nothing until it must, and then struggles. Better to shade until the room is full.
                model.phase_hints += total.literals if len(self.cells) * value > _MAX_TOTALIZER_WORK else ()
            if len(self.cells) >= MIN_CELLS_PENALISED:
                bound_penalties(model, self.cells, value, selector)

    def propagator(self, board: Board) -> Propagator | None:
        return RoomCountPropagator(board, self) if self.numbers else None

    @property
    def techniques(self) -> Sequence[Technique]:
        return "room-full", "packing", "pattern"

    def as_data(self, board: Board) -> dict[str, Any]:
        return {"kind": "packed", "cells": self.cells}


class RoomCountScheme(Measure):
    is_additive = True
    numbering = RoomCountNumbering

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        return [RoomCount(room, room[:1], placed(room[:1], puzzle.numbers)) for room in puzzle.room_cells]

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return _possible_counts(puzzle.room_of(cell))

    def true_value(self, puzzle: Puzzle, shaded: Container[int], place: int) -> int:
        return len([other for other in puzzle.room_of(place) if other in shaded])

    def places_reading(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> Sequence[int]:
        return puzzle.room_of(cell)[:1]

    def cells_read_by(self, puzzle: Puzzle, shaded: Container[int], place: int) -> Sequence[int]:
        return puzzle.room_of(place)


ROOM_COUNT = RoomCountScheme()
