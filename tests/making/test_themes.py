"""Themes, judged by plain measures of the puzzles that come out."""

from collections import Counter
from itertools import chain
from statistics import mean, pstdev

import pytest

from csp_puzzles import (
    InputError,
    UndecidedError,
    UnreachableError,
    fill,
    generate,
    generate_many,
    grade,
    loads,
    repair,
)
from csp_puzzles.analysis.cell_options import cell_options
from csp_puzzles.core.puzzle import blank
from tests.support import FAMILY, cli, records, typed

IMAGES = {
    "half": [lambda row, col, last: (last - row, last - col)],
    "quarter": [lambda row, col, last: (col, last - row)],
    "mirror": [lambda row, col, last: (row, last - col)],
    "full": [lambda row, col, last: (col, last - row), lambda row, col, last: (col, row)],
}


def made(genre, size=7, level=3, code="theme", **theme):
    puzzle = generate(genre, size, level=level, code=code, engine="sat", **theme)
    assert grade(puzzle, engine="sat").level == level
    return puzzle


def has_symmetry(puzzle, name):
    groups = {frozenset(puzzle.board.cells(cells)) for cells in puzzle.room_cells or [puzzle.clues]}
    return all(
        frozenset(image(*cell, puzzle.width - 1) for cell in group) in groups
        for image in IMAGES[name]
        for group in groups
    )


def numbers_touch(puzzle):
    return any(one in puzzle.clues and other in puzzle.clues for one, other in chain(*puzzle.board.edges))


def hidden(puzzle):
    return puzzle.bare().with_clues(dict.fromkeys(puzzle.clues, "?"))


@pytest.mark.parametrize("symmetry", IMAGES)
@pytest.mark.parametrize("genre", ["kuromasu", "usowan", "heyawake", "smullyan"])
def test_symmetry_is_of_the_numbered_cells_or_the_rooms(genre, symmetry):
    assert has_symmetry(made(genre, symmetry=symmetry), symmetry)


@pytest.mark.parametrize("genre", [genre for genre in FAMILY if genre != "hitori"])
def test_numbers_keep_apart(genre):
    assert not numbers_touch(made(genre, 6, apart=True))


@pytest.mark.parametrize(
    ("genre", "numbers", "allowed"),
    [
        ("kuromasu", 5, {5}),
        ("kuromasu", "2, 3", {2, 3}),
        ("usowan", [1, 2], {1, 2}),
        ("heyawake", "1-2", {1, 2}),
        ("hitori", "11-17", set(range(11, 18))),
        ("yajikazu", "1", {"1←", "1→", "1↑", "1↓"}),
    ],
)
def test_only_the_given_numbers_are_written(genre, numbers, allowed):
    assert set(made(genre, numbers=numbers).clues.values()) <= allowed


def test_no_arrow_gets_a_number_larger_than_the_board():
    options = cell_options(blank("yajikazu", 4, 2), "r1c1", engine="sat")
    assert {each.value for each in options} == {None, *[number + arrow for number in "01234" for arrow in "→↓"]}


def test_half_and_none_alone_give_the_puzzles_of_symmetric():
    for name, symmetric in ("half", True), ("none", False):
        for way in {"level": 2}, {"difficulty": "easy"}:
            one = generate("kuromasu", code="a", symmetry=name, engine="sat", **way)
            assert one == generate("kuromasu", code="a", symmetric=symmetric, engine="sat", **way)


def test_the_record_repeats_the_puzzle():
    options = ["--symmetry", "Mirror", "--apart", "--numbers", "2-7", "--themed", "--engine", "sat", "--format", "json"]
    (record,) = records(cli("generate", "kuromasu", "--code", "again", *options))
    settings = {key: record[key] for key in ("code", "size", "level", "symmetry", "apart", "numbers", "themed")}
    assert list(map(list, generate("kuromasu", engine="sat", **settings).grid)) == record["grid"]


@pytest.mark.slow
def test_themed_kuromasu_vary_as_hand_set_ones_do():
    puzzles = list(generate_many("kuromasu", 20, 8, level=2, themed=True, code="vary", engine="sat", jobs=1))
    kinds = Counter(next((name for name in ("full", "quarter") if has_symmetry(each, name)), "") for each in puzzles)
    assert len(kinds) == 3
    assert 11 <= sum(not numbers_touch(each) for each in puzzles) < 20
    assert pstdev(100 * len(each.clues) / 64 for each in puzzles) > 3


@pytest.mark.parametrize(("size", "level", "code"), [(9, 4, "0"), (7, 5, "2")])
def test_a_motif_keeps_its_level_while_it_is_polished(size, level, code):
    assert made("kuromasu", size, level, code, themed=True).extra["level"] == level


def test_themed_hitori_have_more_equal_neighbours():
    def equal_neighbours(themed):
        puzzles = generate_many("hitori", 12, 8, level=2, themed=themed, code="twins", engine="sat", jobs=1)
        return mean(sum(each.clues[a] == each.clues[b] for a, b in chain(*each.board.edges)) for each in puzzles)

    assert equal_neighbours(True) > 1.2 * equal_neighbours(False)


@pytest.mark.parametrize(
    ("genre", "settings", "words"),
    [
        ("kuromasu", {"size": "8x6", "symmetry": "quarter"}, "needs a square board"),
        ("kuromasu", {"symmetry": "spiral"}, "none, half, quarter, mirror or full"),
        ("kuromasu", {"numbers": "14-20"}, "its numbers go from 2 to 13"),
        ("kuromasu", {"numbers": "four"}, "such as 4,5 or 2-6"),
        ("kuromasu", {"symmetry": "full", "symmetric": True}, "not both"),
        ("hitori", {"apart": True}, "every cell is numbered"),
        ("hitori", {"numbers": "1-3"}, "need 7 different numbers"),
    ],
)
def test_a_theme_that_cannot_be_met_is_refused_at_once(genre, settings, words):
    with pytest.raises(InputError, match=words):
        generate(genre, **settings)


def test_a_theme_that_is_not_found_says_what_to_loosen():
    result = cli("generate", "kuromasu", "--numbers", "13", "--apart", "--timeout", "0.2", "--engine", "sat")
    assert result.exit_code == 3
    assert "allow more --numbers, leave out --apart" in result.stderr


def test_fill_keeps_to_the_theme():
    assert set(fill(hidden(made("kuromasu", numbers=4)), numbers="3-5", code="a").numbers.values()) <= {3, 4, 5}
    puzzle = fill(blank("kuromasu", 7, 7), symmetry="quarter", apart=True, code="a", engine="sat")
    assert has_symmetry(puzzle, "quarter")
    assert not numbers_touch(puzzle)
    with pytest.raises(InputError, match="r1c1 and r1c2 are both numbered"):
        fill(typed("? ? . ./. . . ./. . . ./. . . ?"), apart=True)


def test_repair_writes_only_the_given_numbers():
    puzzle = made("kuromasu", numbers=5).bare()
    for broken in puzzle.without(sorted(puzzle.clues)[:3]), puzzle.edited({min(puzzle.clues): 11}):
        mended = repair(broken, numbers=5, engine="sat")
        assert mended.changes
        assert set(mended.puzzle.clues.values()) == {5}


def test_repair_fills_a_question_mark_before_it_drops_a_number():
    cells = sorted((puzzle := made("kuromasu", numbers=5, code="e").bare()).clues)
    draft = puzzle.without(cells[:3]).edited(dict.fromkeys(cells[-2:], "?"))
    assert draft.numbers.items() <= repair(draft, numbers=5, engine="sat").puzzle.numbers.items()


def test_add_leaves_a_finished_puzzle_as_it_is_however_hard():
    (puzzle,) = loads("https://puzz.link/p?kurodoko/7/7/k9l7g7h6s3h4g7l3k")
    finished = fill(puzzle, add=True, engine="sat")
    assert (finished.clues, finished.extra["level"]) == (puzzle.clues, 5)


def test_add_names_the_real_cause_of_a_failure(monkeypatch):
    def out_of_time(*_):
        raise UndecidedError("the time limit")

    with pytest.raises(UnreachableError, match="`csp-puzzles repair` may change"):
        fill(typed("2 . . ./. 7 . ./. 2 . ./. . . ."), add=True, engine="sat")
    monkeypatch.setattr("csp_puzzles.making.fill.Filler._with_fewer_added", out_of_time)
    with pytest.raises(UndecidedError):
        fill(blank("kuromasu", 6, 6).with_clues({7: 5}), add=True, level=4, code="a", engine="sat")


@pytest.mark.parametrize("genre", ["kuromasu", "usowan", "heyawake", "context", "smullyan"])
@pytest.mark.slow
def test_add_keeps_what_is_there_and_adds_few(genre):
    puzzle = made(genre, 6, symmetry="none").bare()
    for gone in sorted(puzzle.clues)[:1], sorted(puzzle.clues)[::2]:
        draft = puzzle.without(gone)
        finished = fill(draft, add=True, level=3, code="a", engine="sat")
        assert draft.clues.items() <= finished.clues.items()
        assert len(finished.clues) <= len(puzzle.clues) + len(gone) // 3
        assert grade(finished, engine="sat").level == 3


def test_add_keeps_the_drafts_symmetry_and_adds_nothing_that_is_not_needed():
    puzzle = made("kuromasu", symmetry="quarter").bare()
    assert fill(puzzle, add=True, code="a", engine="sat").clues == puzzle.clues
    row, col = puzzle.board.cell(min(puzzle.clues))
    draft = puzzle.without(
        list(map(puzzle.board.index, [(row, col), (col, 6 - row), (6 - row, 6 - col), (6 - col, row)]))
    )
    assert has_symmetry(fill(draft, add=True, code="a", engine="sat"), "quarter")
    with pytest.raises(UnreachableError, match="add=True"):
        fill(draft, code="a", engine="sat")


@pytest.mark.parametrize(("genre", "size"), [("hitori", 4), ("hitori", 5), ("kuromasu", 4), ("heyawake", 5)])
def test_levels_start_at_four_a_side(genre, size):
    for level in 2, 3, 4:
        assert made(genre, size, level).width == size
