"""The oracles' fast clue removal, compared with its definition: the plain loop, with one verdict for each number."""

import pytest

from csp_puzzles import generate, grade, verify
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.level_oracle import LevelOracle
from csp_puzzles.making.replay_oracle import ReplayOracle
from csp_puzzles.making.unique_oracle import UniqueOracle
from tests import brute
from tests.support import FAMILY, FLAGSHIPS, slow


def plain_loop(puzzle, order, target, acceptable):
    for cells in order:
        if len(puzzle.numbers) > target and acceptable(puzzle.without(cells)):
            puzzle = puzzle.without(cells)
    return puzzle


def is_unique(puzzle):
    return verify(puzzle, engine="sat").verdict == "unique"


@pytest.fixture
def compare(monkeypatch):
    """Generate a puzzle, and compare each removal on the way."""

    def run(oracles, acceptable, *arguments, **settings):
        calls = []

        def watch(remove):
            def watched(self, puzzle, order, target):
                result = remove(self, puzzle, order, target)
                calls.append((result[0], plain_loop(puzzle, order, target, acceptable)))
                return result

            return watched

        with monkeypatch.context() as patch:
            for oracle in oracles:
                patch.setattr(oracle, "remove", watch(oracle.remove))
            generate(*arguments, **settings)
        assert calls
        assert all(fast == plain for fast, plain in calls), (arguments, settings)

    return run


@pytest.mark.parametrize("seeds", [range(60), slow(range(60, 600))])
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_small_boards(compare, genre, seeds):
    for seed in seeds:
        rng = Rng("settings", seed)
        size, engine = rng.pick([4, 4, 5, (4, 5), (6, 4), (5, 6)]), "sat" if seed % 25 else "cpsat"
        hardness = rng.pick([{"clues": 34 if genre == "kuromasu" else 57}, {"difficulty": "minimal"}])
        settings = {"symmetric": "clues" not in hardness and rng.chance(0.3), "code": str(seed), "engine": engine}
        compare([UniqueOracle, ReplayOracle], is_unique, genre, size, **hardness, **settings)


@pytest.mark.parametrize("genre", [genre for genre in FAMILY if genre not in (*FLAGSHIPS, "hitori")])
def test_minimal_in_the_other_genres(compare, genre):
    for code in "abc":
        compare([UniqueOracle, ReplayOracle], is_unique, genre, 6, difficulty="minimal", code=code, engine="sat")


@pytest.mark.parametrize(
    ("genre", "size", "settings"),
    [
        ("kuromasu", 14, {"clues": 25}),
        ("kuromasu", 9, {"clues": 25}),
        ("usowan", 14, {}),
        slow("kuromasu", (16, 12), {"difficulty": "minimal"}),
        slow("kuromasu", 15, {"difficulty": "minimal", "symmetric": True}),
        slow("usowan", (26, 23), {"clues": 57}),
    ],
)
def test_large_boards(compare, genre, size, settings):
    compare([UniqueOracle, ReplayOracle], is_unique, genre, size, code="large", **settings)


@pytest.mark.parametrize("wanted", ["direct", "lookahead"])
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_removal_within_a_grade(compare, genre, wanted):
    def has_grade(puzzle):
        return grade(puzzle, engine="sat").grade in ("direct", wanted)

    for seed in range(8):
        settings = {"logic": wanted, "symmetric": genre == "kuromasu" and bool(seed % 2), "code": str(seed)}
        compare([LevelOracle], has_grade, genre, 6, engine="sat", **settings)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_kuromasu_of_each_difficulty_loses_its_numbers_by_blocked_solves(compare, difficulty):
    for code, size in enumerate([5, 6, 7, 7]):
        compare([ReplayOracle], is_unique, "kuromasu", size, difficulty=difficulty, code=str(code), engine="sat")


@pytest.mark.parametrize("count", [12, slow(120)])
@pytest.mark.parametrize("difficulty", ["medium", "hard", "easy"])
def test_each_number_of_such_a_kuromasu_shares_a_line_with_another(difficulty, count):
    for code in range(count):
        size = [7, 4, 7, 5, (9, 4), 10][code % 6]
        look = {"symmetry": "half"} if code % 12 == 8 else {}
        puzzle = generate("kuromasu", size, difficulty=difficulty, **look, code=f"line{code}", engine="sat")
        cells = list(brute.clues_of(puzzle))
        for row, column in cells:
            assert sum(other[0] == row or other[1] == column for other in cells) > 1, code
