"""Puzzles that are made to a level."""

from collections import Counter
from itertools import chain
from statistics import mean

import pytest

from csp_puzzles import InputError, generate, generate_many, grade
from tests.support import FAMILY, PUBLISHED, hand_set, slow

LEVELS = [(genre, level) for genre in FAMILY for level in (range(2, 5) if genre == "hitori" else range(1, 6))]


def sample(genre, count=12, level=3):
    return list(generate_many(genre, count, 10, level=level, code="looks", engine="sat"))


@pytest.mark.parametrize(("genre", "level"), LEVELS)
@pytest.mark.parametrize("sizes", [[10], slow([6, "7x6", 10])])
def test_the_level_is_exact_and_the_one_below_falls_well_short(genre, level, sizes):
    for size in sizes:
        puzzle = generate(genre, size, level=level, code="exact", engine="sat")
        result = grade(puzzle, engine="sat")
        assert result.level == puzzle.extra["level"] == level
    # The path takes every easier step first, so it is there that the level below stops.
    first = next(place for place, step in enumerate(result.steps) if step.level == level)
    assert len(result.steps) - first >= 10


@pytest.mark.parametrize("genre", PUBLISHED)
@pytest.mark.slow
def test_they_are_shaded_and_numbered_like_published_ones(genre):
    ours, published = sample(genre, 40), hand_set(genre)
    shaded, numbered = (
        [mean(map(measure, puzzles)) for puzzles in (ours, published)]
        for measure in (
            lambda each: len(each.shading) / each.board.size,
            lambda each: len(each.clues) / (len(each.room_cells) if each.traits.numbers_rooms else each.board.size),
        )
    )
    assert shaded[0] == pytest.approx(shaded[1], abs=0.035)
    assert numbered[0] == pytest.approx(numbered[1], rel=0.15)


def test_kuromasu_are_symmetric_unless_told_not_to_be():
    for symmetric in None, False:
        puzzle = generate("kuromasu", 9, level=2, symmetric=symmetric, code="turn")
        assert ({80 - cell for cell in puzzle.clues} == set(puzzle.clues)) == (symmetric is None)
        assert generate("kuromasu", **puzzle.extra) == puzzle


@pytest.mark.parametrize(("genre", "smallest", "largest"), [("usowan", 2, 16), ("heyawake", 1, 12)])
def test_rooms_are_rectangles(genre, smallest, largest):
    sizes = set()
    for puzzle in sample(genre):
        for room in puzzle.room_cells:
            rows, cols = map(set, zip(*puzzle.board.cells(room)))
            assert len(room) == len(rows) * len(cols)
            sizes.add(len(room))
    assert (min(sizes), max(sizes)) == (smallest, largest)


def test_hitori_keeps_no_pattern_of_a_latin_square():
    # In a shuffled cyclic square, two rows that swap two numbers anywhere swap all their numbers in pairs.
    puzzle = generate("hitori", 11, level=2, code="latin")
    shown = [[None if mark == "#" else n for n, mark in zip(*rows)] for rows in zip(puzzle.grid, puzzle.answer.rows)]
    pairs = Counter(
        (top, bottom, frozenset(pair))
        for top in range(11)
        for bottom in range(top)
        for pair in zip(shown[top], shown[bottom])
        if None not in pair
    )
    assert 2 in pairs.values()  # which no such square of an odd side has
    assert set(chain(*puzzle.grid)) == set(range(1, 12))


def test_a_share_may_go_with_a_level():
    puzzle = generate("kuromasu", 10, level=2, clues=24, code="share")
    assert (len(puzzle.clues), grade(puzzle).level) == (24, 2)


def test_a_ladder_rises_evenly_and_each_rung_repeats_alone():
    ladder = list(generate_many("usowan", 8, 6, level="1-4", code="up", jobs=2))
    assert [each.extra["level"] for each in ladder] == [1, 1, 2, 2, 3, 3, 4, 4]
    assert generate("usowan", **ladder[5].extra) == ladder[5]
    again = list(generate_many("usowan", 8, 6, level=range(1, 5), code="up", not_in=ladder[2:3]))
    assert (again[2].extra["code"], again[2].extra["level"], again[3:]) == ("up-9", 2, ladder[3:])


def test_a_ladder_has_just_the_levels_of_its_genre():
    assert [each.extra["level"] for each in generate_many("hitori", 3, 6, level="1-5", code="a")] == [2, 3, 4]


def test_a_short_ladder_still_reaches_its_top():
    assert [each.extra["level"] for each in generate_many("kuromasu", 2, 6, level="1-4", code="a")] == [1, 4]
    with pytest.raises(InputError, match="a count of 2"):
        list(generate_many("kuromasu", 1, 6, level="1-4"))


@pytest.mark.parametrize(
    ("genre", "settings", "words"),
    [
        ("hitori", {"level": 5}, "levels 2, 3 and 4"),
        ("hitori", {"size": 26}, "4 to 25"),
        ("hitori", {"clues": 50}, "every cell"),
        ("hitori", {"difficulty": "minimal"}, "every cell"),
        ("usowan", {"level": 7}, "1, 2, 3, 4, 5 and 6"),
        ("hitori", {"level": 6}, "levels 2, 3 and 4"),
        ("usowan", {"level": 6, "clues": 50}, "does not go with clues="),
        ("kuromasu", {"level": 3, "size": 51}, "4 to 50"),
    ],
)
def test_what_cannot_be_reached_is_refused_at_once(genre, settings, words):
    with pytest.raises(InputError, match=words):
        generate(genre, **settings)
