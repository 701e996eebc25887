"""A reference solver for Kuromasu, written from the rules alone. It stands on its own: copy it.

It reads one JSON record a line and prints {"answers": [...]} with up to two answers, so it suits

    csp-puzzles crosscheck --genre kuromasu --claims counts --stream -- python kuromasu.py
"""

import json
import sys
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def answers(record: dict[str, Any], limit: int = 2) -> list[list[str]]:
    grid = record["grid"]
    clues = {(r, c): clue for r, row in enumerate(grid) for c, clue in enumerate(row)}
    model = cp_model.CpModel()
    shaded = {cell: model.new_bool_var(f"shaded {cell}") for cell in clues}

    for cell, clue in clues.items():
        if clue is not None:
            model.add(shaded[cell] == 0)
        for other in beside(cell, shaded):
            model.add(shaded[cell] + shaded[other] <= 1)
    connect_unshaded(model, shaded)
    for cell, clue in clues.items():
        if isinstance(clue, int):
            model.add(1 + cp_model.LinearExpr.sum(in_sight(model, shaded, cell)) == clue)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    found: list[list[str]] = []
    while len(found) < limit and (status := solver.solve(model)) != cp_model.INFEASIBLE:
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError("the solver stopped before it had decided")
        found.append(["".join(".#"[solver.value(shaded[r, c])] for c in range(len(row))) for r, row in enumerate(grid)])
        model.add_bool_or([~each if solver.value(each) else each for each in shaded.values()])
    return found


def beside(cell: Cell, board: dict[Cell, Any]) -> list[Cell]:
    return [other for down, right in STEPS if (other := (cell[0] + down, cell[1] + right)) in board]


def connect_unshaded(model: cp_model.CpModel, shaded: dict[Cell, cp_model.IntVar]) -> None:
    """Require every unshaded cell to send one unit of flow, through unshaded cells, to a single sink."""
    around, most = {cell: beside(cell, shaded) for cell in shaded}, len(shaded)
    flow = {
        (cell, other): model.new_int_var(0, most, f"{cell} to {other}") for cell in shaded for other in around[cell]
    }
    for (cell, other), amount in flow.items():
        model.add(amount <= most * (1 - shaded[cell]))
        model.add(amount <= most * (1 - shaded[other]))
    # Two cells side by side are never both shaded: the sink is the first cell, or else the second.
    first, *rest = shaded
    for cell in rest:
        sent = cp_model.LinearExpr.sum([flow[cell, other] - flow[other, cell] for other in around[cell]])
        model.add(sent == 1 - shaded[cell]).only_enforce_if([~shaded[first]] if cell == rest[0] else [])


def in_sight(model: cp_model.CpModel, shaded: dict[Cell, cp_model.IntVar], cell: Cell) -> list[cp_model.IntVar]:
    """Return a literal for each other cell in the row and column: that nothing is shaded up to and including it."""
    seen = []
    for down, right in STEPS:
        clear = model.new_constant(1)
        other = cell
        while (other := (other[0] + down, other[1] + right)) in shaded:
            before, clear = clear, model.new_bool_var(f"{cell} sees {other}")
            model.add_bool_and([before, ~shaded[other]]).only_enforce_if(clear)
            model.add_bool_or([~before, shaded[other], clear])
            seen.append(clear)
    return seen


if __name__ == "__main__":
    for line in sys.stdin:
        if line.strip():
            print(json.dumps({"answers": answers(json.loads(line))}), flush=True)
