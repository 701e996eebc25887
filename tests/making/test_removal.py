"""The fast removal against its definition: the plain loop, one verdict a number."""

import pytest

from csp_puzzles import grade, verify
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.by_share import draw_full_board, remove_within_grade
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.making.request import Settings
from tests.support import FLAGSHIPS, slow


def plain_loop(puzzle, order, target, acceptable):
    while True:
        before = puzzle
        for unit in order:
            if len(puzzle.clues) > target and unit[0] in puzzle.clues and acceptable(puzzle.without(unit)):
                puzzle = puzzle.without(unit)
        if puzzle == before or not puzzle.rooms:
            return puzzle


def is_unique(puzzle):
    return verify(puzzle, engine="sat").verdict == "unique"


def compare(settings, seed, engine="sat"):
    puzzle, answer, order = draw_full_board(settings, Rng(seed), Deadline())
    assert is_unique(puzzle)
    fast = remove_numbers(puzzle, answer, order, settings.target, engine, Deadline())
    assert fast == plain_loop(puzzle, order, settings.target, is_unique), (settings, seed)


@pytest.mark.parametrize("seeds", [range(100), slow(range(100, 600))])
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_small_boards(genre, seeds):
    for seed in seeds:
        rng = Rng("settings", seed)
        size = rng.pick([4, 4, 5, (4, 5), (6, 4), (5, 6)])
        symmetric = genre == "kuromasu" and rng.chance(0.3)
        settings = Settings.of(genre, size, rng.pick(["medium", "hard", "minimal", "minimal"]), symmetric=symmetric)
        compare(settings, seed, "sat" if seed % 25 else "cpsat")


@pytest.mark.parametrize(
    "settings",
    [
        Settings.of("kuromasu", 14, "hard"),
        Settings.of("kuromasu", (16, 12), "minimal"),
        Settings.of("kuromasu", 15, "minimal", symmetric=True),
        Settings.of("usowan", 14),
        Settings.of("usowan", (26, 23), "medium"),
    ],
)
def test_large_boards(settings):
    compare(settings, 1, "cpsat")


@pytest.mark.parametrize("wanted", ["direct", "lookahead"])
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_removal_within_a_grade(genre, wanted):
    for seed in range(12):
        settings = Settings.of(genre, 6, logic=wanted, symmetric=genre == "kuromasu" and seed % 2)
        puzzle, answer, order = draw_full_board(settings, Rng(seed), Deadline())
        expected = plain_loop(puzzle, order, seed, lambda each: grade(each, engine="sat").grade in ("direct", wanted))
        assert remove_within_grade(puzzle.with_shading(answer), order, seed, wanted, Deadline()).bare() == expected
