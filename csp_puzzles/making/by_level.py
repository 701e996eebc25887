"""Puzzles of a level, on a layout of ours: number every place, reshape until the level solves it, and thin it."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from csp_puzzles.core.bits import cells_in
from csp_puzzles.core.board import board_of
from csp_puzzles.core.clues import HIDDEN, number_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import GENRES, genre_of
from csp_puzzles.logic.levels import left_open
from csp_puzzles.making.drawing.rooms import UNCUT
from csp_puzzles.making.drawing.shading import draw_shading
from csp_puzzles.making.layouts import empty_board, full_sketch
from csp_puzzles.making.removal.by_reasoning import Thinning
from csp_puzzles.making.removal.putting_back import put_back
from csp_puzzles.making.settings import Settings
from csp_puzzles.making.shaping.reshaping import Reshaping, margin
from csp_puzzles.making.shaping.sketch import Sketch
from csp_puzzles.rules.numbering import Order

_TRIAL_REACH = 2
_MOST_RECUTS = 50
_STEP_PERCENT = 2
_PATIENCE_A_CELL = 10
_PATIENCE_WITH_ROOMS = 200
_HARDEST_FULL_BOARD = 3  # harder reasoning is slow to judge, and the removal brings it in anyway
_MOST_CELLS_DRAWN_AGAIN = 150
_CELLS_EXCHANGED = 120  # a larger board gets fewer exchanges


def draw_by_level(settings: Settings, dice: Dice, deadline: Deadline) -> Puzzle | None:
    """None if this draw gives no puzzle of exactly the level."""
    assert settings.level
    genre, board = GENRES[settings.genre], board_of(settings.width, settings.height)
    look = genre.look
    shaded = draw_shading(board, dice, look.shaded_count(board))
    labels, keeps_all = [UNCUT] * board.size, look.keeps_every_number
    for _ in range(_MOST_RECUTS):
        if (start := empty_board(genre, board, labels, shaded, None, dice, deadline)) is None:
            return None
        empty, shaded = start
        if (sketch := full_sketch(empty, shaded, dice, settings.symmetric)) is None:
            return None
        level = settings.level if keeps_all else min(settings.level, _HARDEST_FULL_BOARD)
        reshaping = Reshaping(sketch, level, keeps_all, dice, deadline)
        if reshaping.run(_PATIENCE_WITH_ROOMS if empty.rooms else _PATIENCE_A_CELL * board.size):
            if 100 * sketch.answer.bit_count() < look.least_shaded_percent * board.size:
                return None
            aim = Aim(settings.level, symmetric=settings.symmetric, numbers=settings.target if settings.clues else None)
            return thinned(sketch.puzzle(), aim, dice, deadline)
        if not empty.rooms:
            break
        # Some rooms leave a few cells open whatever the shading. Those are cut anew.
        shaded, stuck = sketch.puzzle().shading, {labels[cell] for cell in cells_in(reshaping.stuck)}
        labels = [UNCUT if label in stuck else label for label in labels]
    return None


class Aim(NamedTuple):
    level: int
    exactly: bool = True
    symmetric: bool = False
    numbers: int | None = None
    """By default about as many as published puzzles have, and fewer if the level needs that."""
    fixed: Collection[int] = ()
    """The cells that keep their shading."""


def thinned(full: Puzzle, aim: Aim, dice: Dice, deadline: Deadline) -> Puzzle | None:
    genre, size, (level, exactly, symmetric, target, fixed) = genre_of(full), full.board.size, aim
    if genre.look.keeps_every_number:
        return full

    def is_too_easy(puzzle: Puzzle) -> bool:
        return exactly and level > 1 and len(left_open(puzzle, full.shading, level - 1, deadline)) < margin(size)

    def has_level(puzzle: Puzzle) -> bool:
        return not is_too_easy(puzzle) and (
            genre.meaning.monotone or not left_open(puzzle, full.shading, level, deadline)
        )

    order, places = _order(full, symmetric, dice), len(genre.meaning.places(full))
    share = places * genre.look.numbered_percent // 100 if target is None else target
    thinning = Thinning(full, level, deadline, _TRIAL_REACH)
    untried = thinning.one_pass(order, share)
    while is_too_easy(puzzle := thinning.puzzle()):
        if not untried:
            # Small boards vary enough to be drawn again; a large one would come out much the same.
            return _hardened(puzzle, level, fixed, dice, deadline) if size > _MOST_CELLS_DRAWN_AGAIN else None
        untried = thinning.one_pass(untried, len(puzzle.clues) - 1 - places * _STEP_PERCENT // 100)
    if target is not None:
        return put_back(puzzle, full, order, target, has_level)
    for _ in range(genre.look.exchanges * min(size, _CELLS_EXCHANGED) // size if genre.meaning.monotone else 0):
        if len(puzzle.clues) > share:
            other = _exchanged(puzzle, full, order, level, dice, deadline)
            puzzle = other if len(other.clues) <= len(puzzle.clues) and not is_too_easy(other) else puzzle
    return puzzle


def _exchanged(puzzle: Puzzle, full: Puzzle, order: Order, level: int, dice: Dice, deadline: Deadline) -> Puzzle:
    """For a puzzle from which no number can go: takes some of the full board's back, and lets its own go first."""
    own = sorted((cells for cells in order if cells[0] in puzzle.clues), key=puzzle.shading.isdisjoint)  # shaded first
    others = [cells for cells in order if cells[0] not in puzzle.clues]
    back = dice.shuffled(others[len(others) // 3 :])[: 1 + 2 * len(own) // 3]
    thinning = Thinning(puzzle.edited({cell: full.clues[cell] for cell in chain(*back)}), level, deadline, _TRIAL_REACH)
    thinning.one_pass(own + back, 0)
    return thinning.puzzle()


def _hardened(puzzle: Puzzle, level: int, fixed: Collection[int], dice: Dice, deadline: Deadline) -> Puzzle | None:
    draft = puzzle.unmarked().with_clues(dict.fromkeys(puzzle.clues, HIDDEN))
    sketch = Sketch.of(draft, puzzle.shading, fixed, dice, values=puzzle.numbers)
    assert sketch
    done = Reshaping(sketch, level, True, dice, deadline).run(_PATIENCE_A_CELL * draft.board.size)
    return sketch.puzzle() if done else None


def _order(full: Puzzle, symmetric: bool, dice: Dice) -> Order:
    genre, last = genre_of(full), full.board.size - 1
    cells = sorted(full.numbers.keys() - genre.meaning.false_numbers(full, full.shading))
    if symmetric:
        return dice.shuffled([tuple(sorted({cell, last - cell})) for cell in cells if cell <= last - cell])
    dull = genre.look.dull_below
    return sorted(dice.shuffled(zip(cells)), key=lambda one: min(number_in(full.numbers[one[0]]) or 0, dull))
