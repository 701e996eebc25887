"""An adapter through which `crosscheck --stream` tests the solvers of PyPI's puzzlekit."""

import json
import sys

import puzzlekit

for line in sys.stdin:
    record = json.loads(line)
    grid = [["-" if cell is None else cell for cell in row] for row in record["grid"]]
    rows = [(len(grid), len(grid[0])), *grid, *record.get("rooms", [])]
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    result = puzzlekit.solve(text, "usoone" if "rooms" in record else "kuromasu")
    answer = ["".join("#" if cell == "x" else "." for cell in row) for row in result.sol_grid.matrix]
    print(json.dumps({"answers": [answer] if result.is_solved else []}), flush=True)
