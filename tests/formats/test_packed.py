"""Rows with no gaps, -1 for an empty cell, and the title and author of a typed grid."""

import json

import pytest

from csp_puzzles import InputError, Puzzle, dumps, loads
from tests.support import HITORI, KUROMASU, USOWAN, USOWAN_ANSWER, corpus

WIDE = Puzzle("hitori", [[1, 1, 2, 4], [2, 3, 1, 4], [3, 1, 3, 2]])
SQUARE = Puzzle("hitori", [*WIDE.grid, [4, 2, 2, 1]])
ROWS = "4 . . . ./6 5 . . ./. . . 3 4/. . . . 7"


def read(text, genre=None):
    return list(loads(text.replace("/", "\n"), genre=genre))


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        ("hitori/112/231/313", [HITORI]),
        ("hitori/3 4/1124/2314/3132", [WIDE]),
        ("hitori/3/4/1124/2314/3132", [WIDE]),
        ("Hitori 4x3/1124/2314/3132", [WIDE]),
        ("hitori/easy/1124/2314/3132/4221", [SQUARE]),
        ("hitori/7/1124/2314/3132/4221", [SQUARE]),
        ("hitori/112/231/313//hitori/4 4/1124/2314/3132/4221", [HITORI, SQUARE]),
        ("kuromasu 5x4/4..../65.../...34/....7", [KUROMASU]),
        ("kuromasu 5x4/4----/65---/---34/----7", [KUROMASU]),
        ("usowan/.10/1../.10//aaa/bbb/bbb", [USOWAN]),
        ("usowan/. 1 0/1 . ./. 1 0//111/222/222//#../.#./...", [USOWAN.with_shading(USOWAN_ANSWER.shading)]),
        (f"kuromasu/{ROWS}//Solution:/.#..#/...#./..#../.....", [KUROMASU.with_shading([1, 4, 8, 12])]),
        ("hitori/2 2/1a/W2", [Puzzle("hitori", [[1, 10], [32, 2]])]),
        ("hitori/3 1/10/11/12", [Puzzle("hitori", [[10], [11], [12]])]),
    ],
)
def test_rows_with_no_gaps_are_a_character_a_cell_where_the_size_fits(text, puzzles):
    assert read(text) == puzzles


@pytest.mark.parametrize(
    "text",
    [
        "hitori/1124/2314/3132",
        "hitori/easy/1124/2314/3132",
        "hitori/no12/1124/2314/3132",
        "hitori/1124/2314/abcd/3132",
        "hitori/4 4/1124/2314/3132",
        "hitori 3x3 or 1x3/112/231/313",
        "hitori/112/23/313",
        "kuromasu/4a../65../...3/....",
        "kuromasu/4.../65../----/...3/....",
    ],
)
def test_rows_with_no_gaps_are_refused_where_no_size_or_two_readings_fit(text):
    with pytest.raises(InputError):
        read(text)


@pytest.mark.parametrize("with_sizes", [True, False])
@pytest.mark.slow
def test_a_packed_collection_of_published_hitori(with_sizes):
    digits = "0123456789abcdefghijklmnopqrstuvw"
    grids = [each["grid"] for each in corpus("hitori") if with_sizes or len(each["grid"]) == len(each["grid"][0])]
    size_lines = [f"{len(grid)} {len(grid[0])}/" * with_sizes for grid in grids]
    boards = ["/".join("".join(digits[cell] for cell in row) for row in grid) for grid in grids]
    text = "//".join(size + board for size, board in zip(size_lines, boards))
    assert read(text, "hitori") == [Puzzle("hitori", grid) for grid in grids]


def test_minus_one_is_empty_only_where_no_cell_is_null():
    assert read(dumps(USOWAN).replace("null", "-1")) == [USOWAN]
    zero_stays = read(json.dumps({"genre": "kuromasu", "grid": [[0, 2, -1, 2]] * 4}))
    assert zero_stays == [Puzzle("kuromasu", [[0, 2, None, 2]] * 4)]
    with pytest.raises(InputError, match="-1"):
        read(dumps(USOWAN).replace("null", "-1", 1))


@pytest.mark.parametrize(
    "text",
    [
        f"Kuromasu/Title: 1 2 3/Author: Hitori Club/{ROWS}",
        f"# title: 1 2 3/# AUTHOR: Hitori Club/kuromasu/{ROWS}",
        f"Title: 1 2 3//kuromasu/{ROWS}//Author: Hitori Club",
        "Kuromasu,,,,/Title:,1 2 3,,,/Author: Hitori Club,,,,/" + ROWS.replace(" ", ","),
    ],
)
def test_a_title_and_an_author_are_kept(text):
    (puzzle,) = read(text)
    assert (puzzle, puzzle.extra) == (KUROMASU, {"title": "1 2 3", "author": "Hitori Club"})


def test_each_puzzle_has_the_credits_above_it():
    puzzles = read(f"Author: A/kuromasu/{ROWS}//kuromasu/{ROWS}//Author: C/kuromasu/{ROWS}")
    assert [each.extra.get("author") for each in puzzles] == ["A", None, "C"]
    with pytest.raises(InputError, match="a second author"):
        read(f"kuromasu/{ROWS}//Author: A//kuromasu/{ROWS}//Author: B")


def test_a_link_keeps_the_title_and_author_above_it():
    text = "Author: Ann\nkuromasu\n2 .\n. .\n\nTitle: Link\nAuthor: Eve\n\nhttps://puzz.link/p?kurodoko/5/4/4j65l34j7\n"
    assert [each.extra for each in loads(text)] == [{"author": "Ann"}, {"title": "Link", "author": "Eve"}]
