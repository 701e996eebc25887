"""Takes numbers off a full board, down to a share and on until it has its level."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from csp_puzzles.core.clues import HIDDEN, number_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.layouts import together
from csp_puzzles.making.level_oracle import Thinning
from csp_puzzles.making.local_search import Reshaping, margin
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.removal.putting_back import put_back
from csp_puzzles.making.state import Sketch
from csp_puzzles.reasoning.levels import left_open, wall_steps
from csp_puzzles.rules.numbering import Order

PATIENCE_A_CELL = 10

_TRIAL_REACH = 2
_STEP_PERCENT = 2
_COST_OF_A_WALL_STEP = 4
_MOST_CELLS_DRAWN_AGAIN = 150
_CELLS_EXCHANGED = 120  # a larger board gets fewer exchanges


class Aim(NamedTuple):
    level: int
    plan: Plan
    exactly: bool = True
    numbers: int | None = None
    """By default about as many as the plan's look has, and fewer if the level needs that."""
    fixed: Collection[int] = ()
    """The cells that keep their shading."""
    draft: Puzzle | None = None
    """Its numbered cells stay numbered, and its numbers stay."""

    def is_too_easy(self, puzzle: Puzzle, deadline: Deadline) -> bool:
        if not self.exactly or self.level == 1:
            return False
        return len(left_open(puzzle, puzzle.shading, self.level - 1, deadline)) < margin(puzzle.board.size)

    def is_met(self, puzzle: Puzzle, deadline: Deadline) -> bool:
        return not left_open(puzzle, puzzle.shading, self.level, deadline) and not self.is_too_easy(puzzle, deadline)

    def cost_of_walls(self, puzzle: Puzzle, deadline: Deadline) -> int:
        """For having more or fewer wall steps than the plan leans towards."""
        leaning = self.plan.leaning
        if not leaning or leaning.walls_percent is None or self.level == 1:
            return 0
        wanted = puzzle.board.size * leaning.walls_percent // 100
        return _COST_OF_A_WALL_STEP * abs(wanted - wall_steps(puzzle, puzzle.shading, self.level, deadline))


def thinned(full: Puzzle, aim: Aim, rng: Rng, deadline: Deadline) -> Puzzle | None:
    clue_rule, look, size, level = genre_of(full).clue_rule, aim.plan.look, full.board.size, aim.level
    if look.keeps_every_number:
        return full

    def has_level(puzzle: Puzzle) -> bool:
        return not aim.is_too_easy(puzzle, deadline) if clue_rule.monotone else aim.is_met(puzzle, deadline)

    order, places = _order(full, aim, rng), len(clue_rule.places(full))
    share = places * look.numbered_percent // 100 if aim.numbers is None else aim.numbers
    thinning = Thinning(full, level, deadline, _TRIAL_REACH)
    untried = thinning.one_pass(order, share)
    while aim.is_too_easy(puzzle := thinning.puzzle(), deadline):
        if not untried:
            # Small boards vary enough to be drawn again; a large one would come out much the same.
            is_hardened = size > _MOST_CELLS_DRAWN_AGAIN or aim.draft or len(aim.plan.turns) > 2
            return reshaped(puzzle, aim, PATIENCE_A_CELL * size, rng, deadline) if is_hardened else None
        untried = thinning.one_pass(untried, len(puzzle.clues) - 1 - places * _STEP_PERCENT // 100)
    if aim.numbers is not None:
        return put_back(puzzle, full, order, aim.numbers, has_level)
    for _ in range(look.exchanges * min(size, _CELLS_EXCHANGED) // size if clue_rule.monotone else 0):
        if len(puzzle.clues) > share and any(cells[0] in puzzle.clues for cells in order):
            other = _exchanged(puzzle, full, order, level, rng, deadline)
            puzzle = other if len(other.clues) <= len(puzzle.clues) and has_level(other) else puzzle
    return puzzle


def _exchanged(puzzle: Puzzle, full: Puzzle, order: Order, level: int, rng: Rng, deadline: Deadline) -> Puzzle:
    """For a puzzle from which no number can go: takes some of the full board's back, and lets its own go first."""
    own = sorted((cells for cells in order if cells[0] in puzzle.clues), key=puzzle.shading.isdisjoint)  # shaded first
    others = [cells for cells in order if cells[0] not in puzzle.clues]
    back = rng.shuffled(others[len(others) // 3 :])[: max(len(others) // 4, 2 * len(own) // 3)]
    thinning = Thinning(puzzle.edited({cell: full.clues[cell] for cell in chain(*back)}), level, deadline, _TRIAL_REACH)
    thinning.one_pass(own + back, 0)
    return thinning.puzzle()


def reshaped(puzzle: Puzzle, aim: Aim, patience: int, rng: Rng, deadline: Deadline) -> Puzzle | None:
    """With other numbers in the same cells, until it has the level."""
    given = aim.draft.numbers if aim.draft else {}
    draft = puzzle.unmarked().with_clues({**dict.fromkeys(puzzle.clues, HIDDEN), **given})
    sketch = Sketch.of(draft, puzzle.shading, aim.fixed, rng, aim.plan, values=puzzle.numbers)
    is_done = sketch and Reshaping(sketch, aim.level, aim.exactly, rng, deadline).run(patience)
    return sketch.puzzle() if sketch and is_done else None


def _order(full: Puzzle, aim: Aim, rng: Rng) -> Order:
    staying = [*genre_of(full).clue_rule.false_numbers(full, full.shading), *(aim.draft.clues if aim.draft else ())]
    order, dull = rng.shuffled(together(full, aim.plan, full.numbers.keys() - staying)), aim.plan.look.dull_below
    return sorted(order, key=lambda cells: min(number_in(full.numbers[cells[0]]) or 0, dull))
