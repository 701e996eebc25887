import json
import re
from collections import Counter
from statistics import mean, stdev

import pytest

from csp_puzzles import (
    InputError,
    UndecidedError,
    UnreachableError,
    __version__,
    dumps,
    generate,
    generate_many,
    grade,
    verify,
)
from csp_puzzles.core.symmetry import transformed
from csp_puzzles.formats.record import from_record
from csp_puzzles.making.request import without_settings
from csp_puzzles.rules.liars.constraint import LIARS
from tests.support import FAMILY, FLAGSHIPS, cli, corpus, slow

LEVELS = {"easy": (1, 2), "medium": (3,), "hard": (4,)}
PERCENT = {"kuromasu": {"easy": 47, "medium": 34, "hard": 25}, "usowan": {"easy": 64, "medium": 57, "hard": 51}}


@pytest.mark.parametrize("size", [4, 5, (11, 4), slow((4, 30))])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_every_difficulty_has_its_share_of_numbers_and_its_level(genre, difficulty, size):
    for code in "abcdef":
        puzzle = generate(genre, size, difficulty=difficulty, code=code, engine="sat")
        assert len(puzzle.clues) == puzzle.board.size * PERCENT[genre][difficulty] // 100
        assert grade(puzzle, engine="sat").level in LEVELS[difficulty]


@pytest.mark.parametrize("difficulty", LEVELS)
@pytest.mark.parametrize("genre", FAMILY)
def test_a_difficulty_has_its_level_with_the_margin(genre, difficulty):
    result = grade(generate(genre, 10, difficulty=difficulty, code="margin", engine="sat"), engine="sat")
    assert result.level in LEVELS[difficulty]
    first = next(place for place, step in enumerate(result.steps) if step.level == result.level)
    assert len(result.steps) - first >= 10


@pytest.mark.slow
@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_a_large_board_has_the_level_too_and_a_vast_one_the_share(genre):
    assert grade(generate(genre, 24, difficulty="hard", code="a", engine="sat"), engine="sat").level == 4
    assert (
        len(generate(genre, (51, 10), difficulty="hard", code="a", engine="sat").clues)
        == 510 * PERCENT[genre]["hard"] // 100
    )


@pytest.mark.parametrize(
    ("genre", "settings", "recorded"),
    [
        ("kuromasu", {}, {"difficulty": "medium"}),
        ("usowan", {}, {"difficulty": "minimal"}),
        ("heyawake", {}, {"level": 3}),
        ("kuromasu", {"symmetry": "half"}, {"difficulty": "medium"}),
        ("kuromasu", {"symmetry": "quarter"}, {"difficulty": "medium"}),
        ("kuromasu", {"apart": True}, {"level": 3}),
        ("usowan", {"symmetry": "none"}, {"difficulty": "minimal"}),
        ("usowan", {"symmetry": "half"}, {"level": 3}),
        ("kuromasu", {"clues": 30, "themed": True}, {}),
        ("kuromasu", {"difficulty": "hard", "themed": True}, {}),
        ("kuromasu", {"logic": "direct", "apart": True}, {}),
        ("usowan", {"difficulty": "hard", "symmetry": "mirror"}, {}),
        ("context", {"clues": 40}, {"level": 3}),
    ],
)
def test_what_a_request_comes_to(genre, settings, recorded):
    puzzle = generate(genre, 8, code="a", engine="sat", **settings)
    made = {"size": "8x8", "code": "a", "generator": __version__, "proofs": ["sat", "reasoning"]}
    assert puzzle.unmarked().extra == {**made, **settings, **recorded}
    assert generate(engine="sat", **json.loads(dumps(puzzle))) == puzzle
    assert generate(genre, engine="sat", **puzzle.extra) == puzzle


def test_symmetry_none_alone_changes_nothing():
    for genre in "kuromasu", "usowan", "context":
        assert generate(genre, code="a", symmetry="none", engine="sat") == generate(genre, code="a", engine="sat")


def test_the_record_of_another_version_is_not_passed_off():
    with pytest.raises(InputError, match=r"'0\.3\.0' made that puzzle"):
        generate("kuromasu", code="a", generator="0.3.0")


def test_the_help_groups_the_options():
    headings = re.findall(r"^(\w[\w ]+):$", text := cli("generate", "--help").stdout, re.M)
    assert headings[-5:] == ["How hard", "The look", "How many", "Output", "Running"]
    assert text.index("How hard") < text.index("--logic") < text.index("The look") < text.index("--rules")


@pytest.mark.parametrize("genre", [genre for genre in FAMILY if genre != "hitori"])
def test_no_true_number_can_go_from_a_minimal_puzzle(genre):
    for code in "abcdefgh" if genre in FLAGSHIPS else "ab":
        puzzle = generate(genre, 8, difficulty="minimal", code=code, engine="sat")
        for cell in puzzle.numbers.keys() - set(
            LIARS.false_numbers(puzzle, puzzle.shading) if genre == "usowan" else ()
        ):
            assert verify(puzzle.without({cell}), engine="sat").verdict == "multiple"


@pytest.mark.parametrize("size", [4, 5, (7, 10), slow(30)])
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
    count, share = re.search(r"nearest had (\d+), which is clues=([\d.]+)", str(error.value)).groups()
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
        ({"size": 80, "difficulty": "minimal"}, "clues=15"),
        ({"size": 40, "logic": "lookahead"}, "timeout="),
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
        assert not without_settings(puzzle.extra)
        assert generate(puzzle.genre, **puzzle.extra) == puzzle


@pytest.mark.slow
def test_repeats_are_skipped_and_a_long_row_of_them_ends_the_run():
    made = []
    with pytest.raises(UnreachableError, match="repeats"):
        made += generate_many("kuromasu", 9999, 4, clues=81.25, code="c", engine="sat")
    ways = [{transformed(puzzle, turn) for turn in range(8)} for puzzle in made]
    assert len(set().union(*ways)) == sum(map(len, ways)) > 100


def test_heyawacky_says_that_its_rooms_are_rectangles():
    assert "rectangles" in cli("generate", "heyawacky", "--size", 5).stderr
    assert "rectangles" not in cli("generate", "heyawake", "--size", 5).stderr
