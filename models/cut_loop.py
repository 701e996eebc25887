"""What the shorter reference solvers share: the two common rules, the search, and the protocol of `crosscheck`.

A solver gives `serve` a function that adds its own rules. Copy this file with it.
"""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class Puzzle:
    def __init__(self, record: dict[str, Any]) -> None:
        self.record, self.model = record, cp_model.CpModel()
        cells = {(r, c): clue for r, row in enumerate(record["grid"]) for c, clue in enumerate(row)}
        self.clues = {cell: clue for cell, clue in cells.items() if clue is not None}
        self.numbers = {cell: clue for cell, clue in cells.items() if isinstance(clue, int)}
        self.shaded = {cell: self.model.new_bool_var(f"shaded {cell}") for cell in cells}

    def reached(self, cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
        return [other for down, right in steps if (other := (cell[0] + down, cell[1] + right)) in self.shaded]

    def count(self, cell: Cell, steps: Iterable[Cell]) -> cp_model.LinearExpr:
        """The shaded cells among those that these steps reach."""
        return cp_model.LinearExpr.sum([self.shaded[other] for other in self.reached(cell, steps)])


def answers(record: dict[str, Any], add_rules: Callable[[Puzzle], None], limit: int = 2) -> list[list[str]]:
    add_rules(puzzle := Puzzle(record))
    model, shaded = puzzle.model, puzzle.shaded
    for cell in shaded:
        for other in puzzle.reached(cell, SIDES[:2]):
            model.add_bool_or([~shaded[cell], ~shaded[other]])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.cp_model_presolve = 1, False
    found: list[list[str]] = []
    while len(found) < limit and (status := solver.solve(model)) != cp_model.INFEASIBLE:
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError("the solver stopped before it had decided")
        dark = {cell for cell in shaded if solver.value(shaded[cell])}
        if len(islands := _islands(puzzle, dark)) < 2:
            rows = enumerate(record["grid"])
            found.append(["".join(".#"[(r, c) in dark] for c in range(len(row))) for r, row in rows])
            model.add_bool_or([~each if cell in dark else each for cell, each in shaded.items()])
            continue
        for island, following in zip(islands, islands[1:] + islands[:1]):
            # While a cell of each is unshaded, some cell around the island must be too.
            shore = {each for cell in island for each in puzzle.reached(cell, SIDES)} & dark
            model.add_bool_or([shaded[island[0]], shaded[following[0]], *[~shaded[cell] for cell in sorted(shore)]])
    return found


def _islands(puzzle: Puzzle, dark: set[Cell]) -> list[list[Cell]]:
    left, islands = puzzle.shaded.keys() - dark, []
    while left:
        islands.append(island := [left.pop()])
        for cell in island:
            island += (more := left.intersection(puzzle.reached(cell, SIDES)))
            left -= more
    return islands


def serve(add_rules: Callable[[Puzzle], None]) -> None:
    for line in sys.stdin:
        if line.strip():
            print(json.dumps({"answers": answers(json.loads(line), add_rules)}), flush=True)
