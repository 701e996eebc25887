"""The speed baseline: each published genre as a plain clingo model. `answers(record)` gives up to two answers.

On Kuromasu it is level with the fastest published solver, cspuz_core, which is well ahead of it on the other genres.
Do not weaken it. As a program it reads a file of records and writes the answers of each.
"""

import json
import sys
from pathlib import Path
from typing import Any

import clingo

Cell = tuple[int, int]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))

COMMON = """
{ black(C) } :- cell(C), not clue(C).
:- black(A), black(B), next(A,B).
white(C) :- cell(C), not black(C).
reach(C) :- root(C), white(C).
reach(B) :- root(A), black(A), first(A,B).
reach(B) :- reach(A), next(A,B), white(B).
:- white(C), not reach(C).
#defined clue/1. #defined number/2. #defined next/2. #defined first/2.
#show black/1.
"""
RULES = {
    "kuromasu": """
dir(0,1;1,0;0,-1;-1,0).
see((R,C),(R+A,C+B),A,B) :- number((R,C),_), dir(A,B), white((R+A,C+B)).
see(P,(R+A,C+B),A,B) :- see(P,(R,C),A,B), white((R+A,C+B)).
:- number(P,N), #count { Q : see(P,Q,_,_) } != N-1.
""",
    "usowan": """
liar(P) :- number(P,N), #count { Q : next(P,Q), black(Q) } != N.
:- room(_,K), #count { P : liar(P), room(P,K) } != 1.
""",
    "heyawake": """
:- number(P,N), room(P,K), #count { Q : black(Q), room(Q,K) } != N.
dir(0,1;1,0).
door((R,C),(R+A,C+B),A,B) :- dir(A,B), room((R,C),K), room((R+A,C+B),L), K != L.
past(Q,A,B) :- door(P,Q,A,B), white(P), white(Q).
past((R+A,C+B),A,B) :- past((R,C),A,B), white((R+A,C+B)).
:- past(P,A,B), door(P,Q,A,B), white(Q).
""",
    "hitori": """
:- number((R,C),N), number((R,D),N), C < D, white((R,C)), white((R,D)).
:- number((R,C),N), number((S,C),N), R < S, white((R,C)), white((S,C)).
""",
    "kurochute": """
away((R,C),(R,C-N;R,C+N;R-N,C;R+N,C)) :- number((R,C),N).
:- number(P,_), not 1 { black(Q) : away(P,Q) } 1.
""",
    "yajisan-kazusan": """
:- number(P,N), aims(P), white(P), #count { Q : aimed(P,Q), black(Q) } != N.
""",
}
RULES["ayeheya"] = RULES["heyawake"] + ":- turns_to(P,Q), black(P), not black(Q)."
NUMBERS_STAY_UNSHADED = ("kuromasu", "usowan", "kurochute")


def cells(puzzle: dict[str, Any]) -> dict[Cell, Any]:
    return {(r, c): v for r, row in enumerate(puzzle["grid"]) for c, v in enumerate(row)}


def beside(cell: Cell, board: dict[Cell, Any]) -> list[Cell]:
    return [q for a, b in STEPS if (q := (cell[0] + a, cell[1] + b)) in board]


def aim_facts(cell: Cell, clue: str, board: dict[Cell, Any]) -> list[str]:
    (down, across), facts = STEPS["→↓←↑".index(clue[-1])], [f"number({cell},{clue[:-1]}). aims({cell})."]
    other = cell
    while (other := (other[0] + down, other[1] + across)) in board:
        facts.append(f"aimed({cell},{other}).")
    return facts


def turn_facts(rooms: list[list[int]]) -> list[str]:
    """Return the facts that pair cells under a half turn of their room.

    A half turn reverses the reading order of a room that it maps to itself, as it does all the published ones.
    """
    by_room: dict[int, list[Cell]] = {}
    for cell, label in cells({"grid": rooms}).items():
        by_room.setdefault(label, []).append(cell)
    return [f"turns_to({p},{q})." for room in by_room.values() for p, q in zip(room, reversed(room))]


def answers(puzzle: dict[str, Any], limit: int = 2) -> list[list[str]]:
    board = cells(puzzle)
    root = next((p for p, v in board.items() if v is not None), (0, 0))
    facts = [f"root({root})."] + [f"first({root},{q})." for q in beside(root, board)[:1]]
    for p, v in board.items():
        facts += [f"cell({p})."] + [f"next({p},{q})." for q in beside(p, board)]
        if v is not None and puzzle["genre"] in NUMBERS_STAY_UNSHADED:
            facts.append(f"clue({p}).")
        if isinstance(v, int):
            facts.append(f"number({p},{v}).")
        elif v and v[0] != "?":
            facts += aim_facts(p, v, board)
        if "rooms" in puzzle:
            facts.append(f"room({p},{puzzle['rooms'][p[0]][p[1]]}).")
    facts += turn_facts(puzzle["rooms"]) if puzzle["genre"] == "ayeheya" else []
    control = clingo.Control([str(limit), "--warn=none"])
    control.add("base", [], "".join(facts) + COMMON + RULES[puzzle["genre"]])
    control.ground([("base", [])])
    found = []
    with control.solve(yield_=True) as models:
        for model in models:
            black = {tuple(a.number for a in s.arguments[0].arguments) for s in model.symbols(shown=True)}
            found.append(
                [
                    "".join("#" if (r, c) in black else "." for c in range(len(row)))
                    for r, row in enumerate(puzzle["grid"])
                ]
            )
    return found


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text("utf-8").splitlines():
        print(json.dumps({"answers": answers(json.loads(line))}))
