import re
from collections import Counter
from statistics import mean, stdev

import pytest

from csp_puzzles import (
    InputError,
    UndecidedError,
    UnreachableError,
    dumps,
    generate,
    generate_many,
    grade,
    verify,
)
from csp_puzzles.core.symmetry import turned
from csp_puzzles.formats.record import from_record
from csp_puzzles.making.request import RECORD_KEYS
from csp_puzzles.rules.liars.constraint import LIARS
from tests.support import FLAGSHIPS, corpus

PERCENT = {"kuromasu": {"easy": 47, "medium": 34, "hard": 25}, "usowan": {"easy": 64, "medium": 57, "hard": 51}}
PINNED = [
    ("kuromasu", {}, "kurodoko/7/7/l3g6g6ibibg5jahdbgadgbk5h2g2h5"),
    (
        "kuromasu",
        {"size": 14, "difficulty": "hard"},
        "kurodoko/14/14/6xcj9g7g4hf-10gcgcgf-14h3g6bcj6m8n6h57icib-10g2r945ldqemcs5gdlcg9-10g8h5g3k5jc97g7j7ga5i5j54j",
    ),
    ("kuromasu", {"size": "9x6", "difficulty": "minimal", "symmetric": True}, "kurodoko/9/6/h7l6g9j3m6jem7j4g5lch"),
    ("kuromasu", {"size": 8, "logic": "lookahead", "clues": 30}, "kurodoko/8/8/i7g35g6g7i4hbhacgco7j4l6i3h38h5h2i3"),
    ("usowan", {"size": 8}, "usoone/8/8/fjsv5dbarisg000fu000vs00h0727b2512582aai7ai1b31100bbic051c"),
    ("usowan", {"size": "5x7", "difficulty": "easy"}, "usoone/5/7/0trnakvo00v0605151bg6062520cg800001a"),
    ("usowan", {"size": 6, "logic": "direct"}, "usoone/6/6/099bbbvs7o00b110ah02c611aj2ahb"),
]


@pytest.mark.parametrize(("genre", "settings", "link"), PINNED)
def test_a_code_gives_the_same_puzzle_for_good(genre, settings, link):
    assert dumps(generate(genre, code="harbour", engine="both", **settings), "url").partition("?")[2] == link


@pytest.mark.parametrize("size", [4, 5, (4, 30), (11, 4)])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_every_difficulty_has_its_share_of_numbers(genre, difficulty, size):
    for code in "abcdef":
        puzzle = generate(genre, size, difficulty=difficulty, code=code, engine="sat")
        assert len(puzzle.clues) == puzzle.board.size * PERCENT[genre][difficulty] // 100


@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_no_true_number_can_go_from_a_minimal_puzzle(genre):
    for code in "abcdefgh":
        puzzle = generate(genre, 8, difficulty="minimal", code=code, engine="sat")
        for cell in puzzle.clues.keys() - set(LIARS.false_numbers(puzzle, puzzle.shading) if puzzle.rooms else ()):
            assert verify(puzzle.without({cell}), engine="sat").verdict == "multiple"


@pytest.mark.parametrize("size", [4, 5, (7, 10), 30])
def test_symmetric_layouts(size):
    for code in "abc":
        puzzle = generate("kuromasu", size, difficulty="hard", symmetric=True, code=code, engine="sat")
        assert {puzzle.board.size - 1 - cell for cell in puzzle.clues} == set(puzzle.clues)
        assert puzzle.board.size // 4 - len(puzzle.clues) in (0, 1)


@pytest.mark.parametrize("logic", ["direct", "lookahead"])
@pytest.mark.parametrize(
    ("genre", "settings"),
    [
        ("kuromasu", {"size": 4}),
        ("kuromasu", {"size": 8, "symmetric": True}),
        ("kuromasu", {"size": 8, "difficulty": "medium"}),
        ("usowan", {"size": 4}),
        ("usowan", {"size": 8, "difficulty": "easy"}),
    ],
)
def test_logic_gives_exactly_that_grade(genre, settings, logic):
    for code in "ab":
        assert grade(generate(genre, logic=logic, code=code, **settings)).grade == logic


def percentages(values, kinds):
    counts = Counter(values)
    return [100 * counts[each] / counts.total() for each in range(kinds)]


def ours_and_published(genre, count):
    ours = [generate(genre, 10, code=str(code), engine="sat") for code in range(count)]
    published = [each for each in map(from_record, corpus(genre)) if each.width == each.height == 10]
    shaded = [mean(len(each.shading) / each.board.size for each in puzzles) for puzzles in (ours, published)]
    assert shaded[0] == pytest.approx(shaded[1], abs=0.025)
    return ours, published


def test_kuromasu_look_like_published_ones():
    ours, published = (
        [value for each in puzzles for value in each.numbers.values()] for puzzles in ours_and_published("kuromasu", 40)
    )
    assert (mean(ours), stdev(ours)) == pytest.approx((mean(published), stdev(published)), rel=0.15)


def test_usowan_look_like_published_ones():
    def lies(puzzles):
        return [
            value
            for each in puzzles
            for cell, value in each.numbers.items()
            if value != len(each.shading.intersection(each.board.neighbours[cell]))
        ]

    ours, published = ours_and_published("usowan", 30)
    assert percentages(lies(ours), 5) == pytest.approx(percentages(lies(published), 5), abs=10)
    for puzzle in ours:
        for room in puzzle.room_cells:
            rows, cols = map(set, zip(*puzzle.board.cells(room)))
            assert 2 <= len(room) == len(rows) * len(cols) <= 6


@pytest.mark.parametrize(("genre", "clues"), [("kuromasu", 3), ("kuromasu", 99), ("usowan", 10), ("usowan", 95)])
def test_an_unreachable_share_names_one_that_can_be_had(genre, clues):
    with pytest.raises(UnreachableError) as error:
        generate(genre, 7, clues=clues, code="a", engine="sat")
    count, share = re.search(r"nearest had (\d+), which is --clues ([\d.]+)", str(error.value)).groups()
    assert len(generate(genre, 7, clues=float(share), code="a", engine="sat").clues) == int(count)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"size": 3}, "4 to 100"),
        ({"size": "7x101"}, "4 to 100"),
        ({"size": "big"}, "a size is"),
        ({"clues": float("nan")}, "share"),
        ({"clues": 30, "difficulty": "easy"}, "not both"),
        ({"difficulty": "evil"}, "no difficulty"),
        ({"size": 80, "difficulty": "minimal"}, "--clues 15"),
        ({"size": 40, "logic": "lookahead"}, "--timeout"),
        ({"engine": "z3"}, "no engine"),
    ],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(InputError, match=words):
        generate("kuromasu", **settings)


def test_a_time_limit_gives_no_puzzle():
    with pytest.raises(UndecidedError):
        generate("usowan", timeout=0)


def test_each_record_of_a_run_repeats_alone():
    run = list(generate_many("Usoone", 4, "5x4", clues=60, code="c", engine="sat"))
    assert [each.extra["code"] for each in run] == ["c", "c-2", "c-3", "c-4"]
    for puzzle in run:
        assert set(puzzle.extra) <= set(RECORD_KEYS)
        assert generate(puzzle.genre, **puzzle.extra) == puzzle


def test_repeats_are_skipped_and_a_long_row_of_them_ends_the_run():
    made = []
    with pytest.raises(UnreachableError, match="repeats"):
        made += generate_many("kuromasu", 9999, 4, clues=81.25, code="c", engine="sat")
    ways = [{turned(puzzle, turn) for turn in range(8)} for puzzle in made]
    assert len(set().union(*ways)) == sum(map(len, ways)) > 100
