"""Tests of what typed grids and records spell in their own ways: zeros, circles, names, sizes and borders."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import InputError, Puzzle, dumps, loads
from csp_puzzles.core.puzzle import blank
from tests.support import KUROMASU, typed

ZERO_IS_EMPTY = ["kuromasu", "kurochute", "aquapelago", "oasis"]
ZEROS = [[clue or 0 for clue in row] for row in KUROMASU.grid]
ROWS = "\n".join(" ".join(map(str, row)) for row in ZEROS)
WALLED = replace(blank("heyawake", 3, 2, [0, 0, 1] * 2), loose_borders=[((0, 0), (0, 1))])


@pytest.mark.parametrize("genre", [*ZERO_IS_EMPTY, "context", "hitori"])
def test_0_is_empty_where_it_could_not_be_met(genre):
    expected = Puzzle(genre, KUROMASU.grid if genre in ZERO_IS_EMPTY else ZEROS)
    for text in (
        f"{genre}\n{ROWS}",
        ROWS,
        f"4 5\n{ROWS}",
        json.dumps(ZEROS),
        json.dumps({"genre": genre, "grid": ZEROS}),
    ):
        assert list(loads(text, genre=genre)) == [expected], text


@pytest.mark.parametrize("genre", ZERO_IS_EMPTY)
def test_a_board_whose_zeros_would_not_read_back_is_not_written(genre):
    full = Puzzle(genre, ZEROS)
    for format in "text", "json", "puzzlekit":
        with pytest.raises(InputError, match="cannot hold the 0 at r1c2"):
            dumps(full, format)
        assert list(loads(dumps(full.without([1]), format), genre=genre)) == [full.without([1])]
    assert [next(loads(dumps(full, format))) for format in ("url", "penpa", "pzprv3")] == [full] * 3


@pytest.mark.parametrize("genre", ZERO_IS_EMPTY)
def test_a_small_board_keeps_its_zeros_only_as_we_write_it(genre):
    small = Puzzle(genre, ZEROS[:3])
    assert [next(loads(dumps(small, format))) for format in ("text", "json")] == [small, small]
    for text in dumps(small, "text").title(), json.dumps(small.grid):
        assert list(loads(text, genre=genre)) == [Puzzle(genre, KUROMASU.grid[:3])]


def test_a_0_reads_back_where_marks_fill_all_other_cells():
    puzzle = blank("oasis", 4, 4).with_clues({0: 0, 1: 1})
    dotted = replace(puzzle, dots=puzzle.board.cells(range(2, 16)))
    assert list(loads(dumps(dotted, "text"))) == [dotted]


def test_an_empty_0_is_not_shaded_as_a_number_is():
    record = {"genre": "aquapelago", "grid": [[2, 0, 0, 0], *[[0] * 4] * 3], "answer": ["r2c2"]}
    text = "aquapelago\n2 0 0 0\n" + "0 0 0 0\n" * 3 + "\n. . . .\n. # . .\n" + ". . . .\n" * 2
    assert [next(loads(each)).shading for each in (json.dumps(record), text)] == [{0, 5}] * 2


@pytest.mark.parametrize("circle", "o○◯")
@pytest.mark.parametrize("rows", ["? ? ./. 1 ?/? . .", "?,?,./.,1,?/?,.,.", "? ? 0/0 1 ?/? 0 0"])
def test_an_empty_circle_may_be_drawn(rows, circle):
    assert typed(f"oasis/{rows.replace('?', circle)}") == typed("oasis/? ? ./. 1 ?/? . .")


def test_an_o_is_no_clue_where_there_are_no_circles():
    with pytest.raises(InputError, match="'o' is not a cell"):
        typed("context/o ./. 1")


@pytest.mark.parametrize(
    ("name", "genre"),
    [
        ("黒どこ", "kuromasu"),
        ("黒マスはどこだ", "kuromasu"),
        ("黒どこ(黒マスはどこだ)", "kuromasu"),
        ("黒どこ（黒マスはどこだ）", "kuromasu"),
        ("ウソワン", "usowan"),
        ("へやわけ", "heyawake"),
        ("ひとりにしてくれ", "hitori"),
        ("やじさんかずさん", "yajisan-kazusan"),
        ("クロシュート", "kurochute"),
        ("∀人∃ＨＥＹＡ", "ayeheya"),
        ("ワンルームワンドア", "one-room-one-door"),
        ("Wanrumuwandoa", "one-room-one-door"),
    ],
)
def test_a_genre_has_other_names(name, genre):
    has_rooms = genre in ("usowan", "heyawake", "ayeheya", "one-room-one-door")
    rows = "2 . .\n. . .\n. . .\n" + ("\n" + "a a a\n" * 3 if has_rooms else "")
    for title in f"{name} 7", f"genre: {name} 7", f"Easy - {name} 7":
        assert [(each.genre, each.id) for each in loads(f"{title}\n{rows}")] == [(genre, "7")]
    assert next(loads(rows, genre=name)).genre == genre


@pytest.mark.parametrize("title", ["", "Kuromasu\n", "// from the club\n"])
@pytest.mark.parametrize("rows", ["2 . .\n. . 3", "2 .\n. 3\n. .", "2 2\n. 3\n. ."])
def test_the_height_and_the_width_may_stand_on_a_line_each(title, rows):
    puzzle = typed(rows)
    assert list(loads(f"{title}{puzzle.height}\n{puzzle.width}\n{rows}", genre="kuromasu")) == [puzzle]
    for height, width in (puzzle.height + 1, puzzle.width), (puzzle.width, puzzle.height):
        with pytest.raises(InputError):
            list(loads(f"{title}{height}\n{width}\n{rows}", genre="kuromasu"))


def test_a_loose_border_is_a_part_of_a_record_and_of_a_penpa_link():
    assert json.loads(dumps(WALLED))["loose_borders"] == [[[0, 0], [0, 1]]]
    for format in "json", "penpa":
        assert [(each, each.extra) for each in loads(dumps(WALLED, format))] == [(WALLED, {})]


@pytest.mark.parametrize("format", ["text", "puzzlekit"])
def test_a_grid_of_rooms_cannot_hold_a_loose_border(format):
    with pytest.raises(InputError, match="cannot hold the border between r1c1 and r1c2"):
        dumps(WALLED, format)


def test_a_record_of_another_genre_may_not_have_one():
    with pytest.raises(InputError, match="r1c1 and r1c2 ends inside a room"):
        list(loads(dumps(WALLED).replace("heyawake", "usowan")))


def test_no_other_key_is_read_back_as_a_loose_border():
    plain = replace(WALLED, loose_borders=(), extra={"loose_borders": [[[0, 0], [0, 1]]]})
    (again,) = loads(dumps(plain))
    assert (again, list(again.extra.values())) == (plain, list(plain.extra.values()))
