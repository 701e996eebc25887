"""Tests of the formats on numbers that are always shaded or circled."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import Genre, InputError, Puzzle, dumps, loads, verify
from csp_puzzles.formats.api import HOLD_ANSWERS
from csp_puzzles.formats.penpa import syntax
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.render.edition import example_of
from csp_puzzles.render.terminal import Screen, View
from tests.formats.test_penpa import altered, unpacked
from tests.support import EVERY_GENRE, WITH_GROUPS

BOARD = Puzzle("aquapelago", [[2, None, None], [None] * 3, [None, None, "?"]])
MARKED = BOARD.with_shading([0, 4, 8])


def read(text):
    return list(loads(f"aquapelago/{text}".replace("/", "\n")))


@pytest.mark.parametrize("name", WITH_GROUPS)
@pytest.mark.parametrize("format", HOLD_ANSWERS)
def test_an_answer_reads_back_and_is_right(name, format):
    (again,) = loads(dumps(solved := example_of(GENRES[name]), format))
    assert (again, verify(again, engine="sat").stored) == (solved, "right")


@pytest.mark.parametrize(
    "text",
    [
        "2 . ./. . ./. . ?//# . ./. # ./. . #",
        "2 . ./. . ./. . ?//. . ./. # ./. . .",
        "#2 . ./. . ./. . #?//. . ./. x ./. . .",
    ],
)
def test_a_number_that_is_always_shaded_need_not_be_marked(text):
    assert read(text) == [MARKED]


@pytest.mark.parametrize("text", ["2 . ./. # ./. . .", "#2 . ./. x ./. . .", "2 0 0/0 # 0/0 0 0"])
def test_a_whole_answer_may_stand_among_the_numbers(text):
    puzzle = Puzzle("aquapelago", [[2, None, None], [None] * 3, [None] * 3])
    assert read(text) == [puzzle.with_shading([0, 4])]


@pytest.mark.parametrize("text", ["2 . ./. # ./. . ?", "#2 . ./. x ./. . #?", "2 0 0/0 # 0/0 0 ?"])
def test_any_other_shading_among_the_numbers_may_be_given(text):
    with pytest.raises(InputError, match=r"r2c2 may be a given.*write \?.*grid of their own"):
        read(text)


def test_a_record_need_not_mark_them_either():
    assert list(loads(dumps(BOARD.with_shading([4])))) == [MARKED]


def test_shaded_numbers_alone_are_no_stored_answer():
    assert read(Screen().draw(BOARD, View())) == [BOARD]
    assert read("2 + ./. . ./. . ?") == [replace(BOARD, dots=[(0, 1)])]


@pytest.mark.parametrize(
    ("text", "size"),
    [("2 . ./. . ./. . ?/# . ./. # ./. . #", "3x6"), ("2,,,,,,/,,,,,#,/,,?,,,,#", "7x3"), ("2 . . ./. . . #", "4x2")],
)
def test_an_answer_that_touches_its_board_is_not_read_as_more_board(text, size):
    with pytest.raises(InputError, match=f"a board and its answer.*{size}"):
        read(text)
    with pytest.raises(InputError, match="may be a given or a mark"):  # as one board, its shading is no answer
        read(f"size {size}/{text}")


def test_a_size_settles_that_numbers_and_marks_are_one_board():
    (puzzle,) = read("size 6x2/. ? . . . ./. . . # . #")
    assert (puzzle.width, puzzle.height, puzzle.answer.rows) == (6, 2, (".#....", "...#.#"))


@pytest.mark.parametrize("format", ["text", "penpa", "pzprv3"])
def test_marks_are_written_with_the_shaded_numbers_and_no_dot_on_one(format):
    assert list(loads(dumps(BOARD.with_shading([4]), format))) == [MARKED]
    with pytest.raises(InputError, match="r1c1, which is shaded and has a dot"):
        dumps(replace(BOARD, dots=[(0, 0)]), format)


def problem_layer(link):
    return json.loads(syntax.expanded(unpacked(link)["p"]).split("\n")[3])


def test_penpa_shows_white_on_black_and_checks_only_the_solvers_cells():
    link = dumps(solved := example_of(GENRES["aquapelago"]), "penpa")
    layer, checked = problem_layer(link), json.loads(unpacked(link)["a"])[0]
    assert layer["surface"] == dict.fromkeys(layer["number"], 4)
    assert {style for _, style, _ in layer["number"].values()} == {4}
    assert len({*checked} - layer["surface"].keys()) == len(checked) == len(solved.shading) - len(solved.clues)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["2",4,', "[2,7,"),
        ('{"16":4,"32":4},zN:{"16":["2",4,', '{"16":3,"32":4},zN:{"16":["2",1,'),
        *[('"16":[', f'"32":{entry},"16":[') for entry in ('["?",4,"1"]', '["?",1,"1"]', '[" ",4,"1"]')],
    ],
)
def test_penpa_may_draw_a_shaded_number_in_other_ways(old, new):
    assert list(loads(altered(BOARD, old, new))) == [BOARD]


@pytest.mark.parametrize(("colour", "style"), [(4, 1), (4, 0), (8, 3)])
def test_penpa_may_not_hide_a_number_in_its_cells_colour(colour, style):
    link = altered(BOARD, '4,"32":4},zN:{"16":["2",4,', f'{colour},"32":4}},zN:{{"16":["2",{style},')
    with pytest.raises(InputError, match="invisible number at r1c1"):
        list(loads(link))


def test_penpa_has_a_bare_black_cell_for_a_hidden_number_and_a_white_number_tool():
    link = dumps(BOARD, "penpa")
    layer, modes = problem_layer(link), json.loads(syntax.expanded(unpacked(link)["p"]).split("\n")[2])
    assert (layer["surface"], layer["number"]) == ({"16": 4, "32": 4}, {"16": ["2", 4, "1"]})
    assert modes["pu_q"]["number"] == ["1", 4]


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_a_clue_that_is_retyped_in_penpa_keeps_its_look(genre):
    clue = "1→" if genre == "yajisan-kazusan" else 1
    link = dumps(Puzzle(genre, [[clue, None]], [[0, 0]] if GENRES[genre].has_rooms else None), "penpa")
    ((_, style, mode),) = problem_layer(link)["number"].values()
    assert json.loads(syntax.expanded(unpacked(link)["p"]).split("\n")[2])["pu_q"]["number"] == [mode, style]


def test_penpa_shows_circles_in_a_users_genre_too(own_genre):
    own_genre(Genre("rings", words="", circles=True, always=lambda *_: []))
    link = dumps(puzzle := Puzzle("rings", [[0, None, "?"]]), "penpa")
    assert (list(problem_layer(link)["number"].values()), list(loads(link))) == (
        [["0", 6, "1"], ["", 6, "1"]],
        [puzzle],
    )


@pytest.mark.parametrize(
    "text",
    [
        "https://puzz.link/p?akichi/x/2/1/01",
        "pzprv3/akichi/1/2/x/1/0 0/1 ./. .",
        "pzprv3.1/akichi/1/2/x/0/1 ./. .",
    ],
)
def test_the_flag_for_upper_bounds_is_refused_by_name(text):
    with pytest.raises(InputError, match=r"variant rules \(.x.\)"):
        list(loads(text))
