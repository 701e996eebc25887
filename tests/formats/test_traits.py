"""This module tests the formats on numbers that are always shaded or circled, and on names that a user has taken."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import Genre, InputError, Puzzle, dumps, loads, verify
from csp_puzzles.formats.api import HOLD_ANSWERS
from csp_puzzles.formats.penpa import syntax
from csp_puzzles.genres.catalogue import REPLACEABLE
from csp_puzzles.render.edition import example_of
from csp_puzzles.render.terminal import Screen, View
from tests.formats.test_penpa import altered, unpacked

BOARD = Puzzle("aquapelago", [[2, None, None], [None] * 3, [None, None, "?"]])
MARKED = BOARD.with_shading([0, 4, 8])


def read(text):
    return list(loads(f"aquapelago/{text}".replace("/", "\n")))


@pytest.mark.parametrize("name", REPLACEABLE)
@pytest.mark.parametrize("format", HOLD_ANSWERS)
def test_an_answer_reads_back_and_is_right(name, format):
    (again,) = loads(dumps(solved := example_of(REPLACEABLE[name]), format))
    assert (again, verify(again, engine="sat").stored) == (solved, "right")


@pytest.mark.parametrize(
    "text",
    [
        "2 . ./. # ./. . ?",
        "#2 . ./. # ./. . #?",
        "2 . ./. . ./. . ?//# . ./. # ./. . #",
        "2 . ./. . ./. . ?//. . ./. # ./. . .",
        "#2 . ./. . ./. . #?//. . ./. x ./. . .",
    ],
)
def test_a_number_that_is_always_shaded_need_not_be_marked(text):
    assert read(text) == [MARKED]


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
    (puzzle,) = read(f"size {size}/{text}")
    assert f"{puzzle.width}x{puzzle.height}" == size


@pytest.mark.parametrize("format", ["text", "penpa", "pzprv3"])
def test_marks_are_written_with_the_shaded_numbers_and_no_dot_on_one(format):
    assert list(loads(dumps(BOARD.with_shading([4]), format))) == [MARKED]
    with pytest.raises(InputError, match="r1c1, which is shaded and has a dot"):
        dumps(replace(BOARD, dots=[(0, 0)]), format)


def problem_layer(link):
    return json.loads(syntax.expanded(unpacked(link)["p"]).split("\n")[3])


def test_penpa_shows_white_on_black_and_checks_only_the_solvers_cells():
    link = dumps(solved := example_of(REPLACEABLE["aquapelago"]), "penpa")
    layer, checked = problem_layer(link), json.loads(unpacked(link)["a"])[0]
    assert layer["surface"] == dict.fromkeys(layer["number"], 4)
    assert {style for _, style, _ in layer["number"].values()} == {4}
    assert len({*checked} - layer["surface"].keys()) == len(checked) == len(solved.shading) - len(solved.clues)


@pytest.mark.parametrize(("old", "new"), [("[2,4,", '["2",7,'), (',"32":["?",4,"1"]', ""), ('"?"', '" "')])
def test_penpa_may_draw_a_shaded_number_in_other_ways(old, new):
    assert list(loads(altered(BOARD, old, new))) == [BOARD]


def test_penpa_shows_circles_in_a_users_genre_too(own_genre):
    own_genre(Genre("rings", words="", circles=True, always=lambda *_: []))
    link = dumps(puzzle := Puzzle("rings", [[0, None, "?"]]), "penpa")
    assert (list(problem_layer(link)["number"].values()), list(loads(link))) == ([[0, 6, "1"], ["", 6, "1"]], [puzzle])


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


@pytest.mark.parametrize("ours", REPLACEABLE.values(), ids=REPLACEABLE)
@pytest.mark.parametrize("way", ["name", "name in links", "alias"])
def test_a_genre_that_takes_our_name_gets_none_of_our_links(own_genre, ours, way):
    texts = [dumps(example_of(ours), format) for format in ("url", "pzprv3")]
    taken = ours.name if way == "name" else ours.example.partition("/")[0]
    names = {"name": "mine", "aliases": [taken]} if way == "alias" else {"name": taken}
    mine = own_genre(Genre(**names, words="", always=lambda *_: []))
    for text in texts:
        with pytest.raises(InputError, match=r"your own genre|is not supported"):
            list(loads(text))
    puzzle = Puzzle(mine.name, [[None, 1], [None, None]])
    for format in "url", "pzprv3", "puzzlekit":
        with pytest.raises(InputError, match="other programs do not know"):
            dumps(puzzle, format)
    assert [next(loads(dumps(puzzle, format))) for format in ("json", "text", "penpa")] == [puzzle] * 3
