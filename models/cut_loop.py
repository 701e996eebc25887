"""What the shorter reference solvers share: the two common rules, the search, and the protocol of `crosscheck`.

A solver gives `serve` a function that adds its own rules. Copy this file with it.
"""

import json
import sys
from collections.abc import Callable, Collection, Iterable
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
        self.rooms: dict[object, list[Cell]] = {}
        for r, row in enumerate(record.get("rooms") or ()):
            for c, label in enumerate(row):
                self.rooms.setdefault(label, []).append((r, c))
        self.checks: list[Callable[[Puzzle, set[Cell]], Iterable[Collection[Cell]]]] = []
        """The lazy checks.

        Each takes the shaded cells, and gives sets of cells that break a rule unless one changes.
        """

    def reached(self, cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
        return [other for down, right in steps if (other := (cell[0] + down, cell[1] + right)) in self.shaded]

    def count(self, cell: Cell, steps: Iterable[Cell]) -> cp_model.LinearExpr:
        """Return the count of shaded cells among those that these steps reach."""
        return cp_model.LinearExpr.sum([self.shaded[other] for other in self.reached(cell, steps)])

    def group(self, start: Cell, among: Collection[Cell], steps: Iterable[Cell] = SIDES) -> list[Cell]:
        """Return the start and the cells `among` these that connect to it, nearest first."""
        group, seen = [start], {start}
        for cell in group:
            group += (more := [each for each in self.reached(cell, steps) if each in among and each not in seen])
            seen.update(more)
        return group

    def groups(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        left, groups = set(cells), []
        while left:
            groups.append(self.group(min(left), left))
            left.difference_update(groups[-1])
        return groups

    def rim(self, group: Collection[Cell], steps: Iterable[Cell] = SIDES) -> set[Cell]:
        return {each for cell in group for each in self.reached(cell, steps)}.difference(group)

    def forbid_open_blocks(self) -> None:
        for cell in self.shaded:
            if len(block := self.reached(cell, [(0, 0), (0, 1), (1, 0), (1, 1)])) == 4:
                self.model.add_bool_or([self.shaded[each] for each in block])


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
        if not (faults := [cells for check in (_cut_off, *puzzle.checks) for cells in check(puzzle, dark)]):
            rows = enumerate(record["grid"])
            found.append(["".join(".#"[(r, c) in dark] for c in range(len(row))) for r, row in rows])
        for cells in faults or [shaded]:
            model.add_bool_or([~shaded[cell] if cell in dark else shaded[cell] for cell in sorted(cells)])
    return found


def _cut_off(puzzle: Puzzle, dark: set[Cell]) -> list[set[Cell]]:
    return walls(puzzle, puzzle.shaded, dark)


def walls(puzzle: Puzzle, area: Collection[Cell], dark: set[Cell]) -> list[set[Cell]]:
    """Return the cuts of an area's unshaded cells: a cell of one component, its boundary, and a cell of the next."""
    islands = puzzle.groups(set(area) - dark)
    pairs = zip(islands, islands[1:] + islands[:1]) if len(islands) > 1 else ()
    return [{island[0], following[0], *puzzle.rim(island).intersection(area)} for island, following in pairs]


def serve(add_rules: Callable[[Puzzle], None]) -> None:
    for line in sys.stdin:
        if line.strip():
            print(json.dumps({"answers": answers(json.loads(line), add_rules)}), flush=True)
