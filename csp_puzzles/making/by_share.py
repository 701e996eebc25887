"""Puzzles that are asked for by their share of numbered cells, and perhaps by their grade."""

from csp_puzzles.core.board import Shading, board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.level_oracle import Thinning
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.making.removal.putting_back import put_back
from csp_puzzles.making.request import Settings
from csp_puzzles.making.shares.full_board import FullBoard, Wish
from csp_puzzles.reasoning.levels import left_open
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD
from csp_puzzles.rules.numbering import Order
from csp_puzzles.solving.backbone import open_cells

_STEP_PERCENT = 4


def draw_by_share(settings: Settings, rng: Rng, engine: str, deadline: Deadline) -> Puzzle | None:
    """As near to the share as this draw gets; None if it gives no puzzle."""
    if (drawn := draw_full_board(settings, rng, deadline)) is None:
        return None
    full, answer, order = drawn
    if settings.logic:
        return _thinned_to_grade(full.with_shading(answer), order, settings.target, settings.logic, deadline)
    return remove_numbers(full.with_shading(answer), answer, order, settings.target, engine, deadline)


def draw_full_board(settings: Settings, rng: Rng, deadline: Deadline) -> FullBoard | None:
    """It is mended at its open cells, which are facts, unlike the rival that a solver happens to find."""

    def unsettled(puzzle: Puzzle, answer: Shading) -> set[int]:
        return (
            left_open(puzzle, answer, DIRECT, deadline)
            if settings.logic
            else open_cells(puzzle, answer, INCREMENTAL, deadline)
        )

    hard_to_prove = settings.large_and_sparse and not settings.logic
    wish = Wish(board_of(settings.width, settings.height), settings.symmetric, hard_to_prove, unsettled)
    return settings.by_share.draw(wish, rng)


def remove_within_grade(puzzle: Puzzle, order: Order, target: int, grade: str, deadline: Deadline) -> Puzzle:
    thinning, before = Thinning(puzzle, DIRECT if grade == "direct" else LOOKAHEAD, deadline), None
    while len(thinning.numbers) != before:
        before = len(thinning.numbers)
        thinning.one_pass(order, target)
        if genre_of(puzzle).clue_rule.monotone:
            break
    return thinning.puzzle()


def _thinned_to_grade(full: Puzzle, order: Order, target: int, grade: str, deadline: Deadline) -> Puzzle | None:
    def is_direct(puzzle: Puzzle) -> bool:
        return not left_open(puzzle, full.shading, DIRECT, deadline)

    def has_grade(fuller: Puzzle) -> bool:
        if grade == "direct":
            return monotone or is_direct(fuller)
        return not is_direct(fuller) and (monotone or not left_open(fuller, full.shading, LOOKAHEAD, deadline))

    puzzle, monotone = remove_within_grade(full, order, target, grade, deadline), genre_of(full).clue_rule.monotone
    # At this share the board may need no lookahead. Then go on down until it does, and put numbers back.
    while grade != "direct" and is_direct(puzzle):
        fewer = len(puzzle.clues) - 1 - full.board.size * _STEP_PERCENT // 100
        if (thinner := remove_within_grade(puzzle, order, fewer, grade, deadline)) == puzzle:
            return None
        puzzle = thinner
    return put_back(puzzle, full, order, target, has_grade)
