"""The choice of the cells that hold numbers: a motif that is laid out first, or every place that may hold one."""

from collections.abc import Callable, Collection, Iterable

from csp_puzzles.core.board import Board, Cell
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import images
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.plan import Plan
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.conflict import minimal_conflict

Orbits = list[tuple[int, ...]]
"""Orbits of cells under the plan's symmetry. The cells of an orbit are either all numbered or all empty."""

_STROKES_PER_CELL = 6  # tries at laying a motif, most of which are rejected once the board fills up
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def orbits_of(board: Board, plan: Plan, cells: Iterable[int]) -> Orbits:
    """Return the orbits of these cells, in reading order."""
    return sorted({images(board, plan.transforms, cell) for cell in cells})


def candidate_places(draft: Puzzle, plan: Plan, rng: Rng) -> Orbits:
    """Return the orbits in which numbers may be added. With `plan.apart`, no two of their cells share an edge."""
    board, taken = draft.board, set(draft.clues)
    candidates = list(filter(taken.isdisjoint, orbits_of(board, plan, genre_of(draft).sites.places(draft))))
    if not plan.apart:
        return candidates
    candidates, chosen = rng.shuffled(candidates), []
    if rng.chance(0.5):  # taking one chessboard colour first fits in the most non-adjacent cells
        colour = rng.between(0, 1)
        candidates.sort(key=lambda cells: sum(board.cell(cells[0])) % 2 == colour)
    for cells in candidates:
        if all(other not in taken and other not in cells for cell in cells for other in board.neighbours[cell]):
            chosen.append(cells)
            taken.update(cells)
    return chosen


def with_missing_clues(draft: Puzzle, plan: Plan, rng: Rng, deadline: Deadline) -> Puzzle:
    """Add `?` cells to a draft that has no answer, for as long as one resolves a minimal conflict."""
    board = draft.board
    while not first_answers(draft, 1, deadline, marks=True):
        conflict = minimal_conflict(draft, genre_of(draft).constraints(draft), deadline, marks=True)
        failing = [cell for each in conflict for cell in each.places]
        alone, candidates = draft.without_numbers(draft.numbers.keys() - failing), candidate_places(draft, plan, rng)
        near = {cells: _gap(board, failing, cells[0]) + rng.between(0, 3) for cells in candidates}
        for new in [dict.fromkeys(cells, HIDDEN) for cells in sorted(near, key=near.__getitem__)]:
            if first_answers(alone.edited(new), 1, deadline, marks=True):
                draft = draft.edited(new)
                break
        else:
            break
    return draft


def _line(board: Board, start: int, step: Cell, length: int) -> tuple[int, ...]:
    return board.around(start, [(far * step[0], far * step[1]) for far in range(length)])


def _ring(board: Board, centre: int, rng: Rng) -> Collection[int]:
    """Return a diamond, or the part of it that lies on the board."""
    far = rng.pick((1, 1, 1, 2))
    steps = {(down * part, across * (far - part)) for down, across in _CORNERS for part in range(far + 1)}
    return board.around(centre, sorted(steps))


def _lattice(board: Board, start: int, rng: Rng) -> Collection[int]:
    """Return every second or third cell of a row or column, or some knight's moves in line."""
    step = rng.pick(((0, 2), (2, 0), (0, 2), (2, 0), (0, 3), (3, 0), (1, 2), (2, 1), (-1, 2), (-2, 1)))
    return _line(board, start, step, rng.between(2, 5))


_STROKES: dict[str, Callable[[Board, int, Rng], Collection[int]]] = {
    "scattered": lambda board, start, rng: [start],
    "lattice": _lattice,
    "diagonals": lambda board, start, rng: _line(board, start, rng.pick(_CORNERS), rng.between(2, 5)),
    "rings": lambda board, start, rng: (_ring if rng.chance(0.6) else _STROKES["diagonals"])(board, start, rng),
    "lines": lambda board, start, rng: _line(board, start, rng.pick(((0, 1), (1, 0))), rng.pick((1, 2, 2, 3, 3))),
}
_SPACED = ("scattered", "lattice")


def motif_layout(board: Board, plan: Plan, count: int, rng: Rng) -> set[int]:
    """Return about `count` cells, laid out as setters do: a stroke at a time, each with its symmetric images.

    Each stroke starts at whichever of a few random cells is furthest from the layout, so that no area stays empty.
    """
    assert plan.motif
    layout: set[int] = set()
    tries = _STROKES_PER_CELL * board.size
    for attempt in range(tries):
        start = max((rng.between(0, board.size - 1) for _ in range(3)), key=lambda cell: _gap(board, layout, cell))
        stroke = _STROKES[plan.motif](board, start, rng)
        new = {image for cell in stroke for image in images(board, plan.transforms, cell)} - layout
        if len(layout) + len(new) > count + len(plan.transforms) // 2:
            continue
        # While there is room, a stroke keeps clear of the others even diagonally, or else the motif would not show.
        beside, corners = (
            {other for cell in new for other in each[cell]} for each in (board.neighbours, board.diagonals)
        )
        corners = corners if 2 * attempt < tries else set()
        if layout & (beside | corners) or (plan.apart and new & beside) or (plan.motif in _SPACED and new & corners):
            continue
        layout |= new
        if len(layout) >= count - 1:
            break
    return layout


def _gap(board: Board, layout: Collection[int], cell: int) -> int:
    row, col = board.coordinates[cell]
    return min((abs(row - r) + abs(col - c) for r, c in map(board.coordinates.__getitem__, layout)), default=0)
