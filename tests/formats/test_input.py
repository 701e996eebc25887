"""Tests of which texts are read as which puzzles, and what is said of those that are refused."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from urllib.parse import quote

import pytest

from csp_puzzles import Answer, InputError, Puzzle, dumps, load, loads
from csp_puzzles.formats import sources
from csp_puzzles.formats.api import WRITERS
from csp_puzzles.formats.record import to_record
from csp_puzzles.formats.scanner import scan
from tests.support import HEYAWAKE, HITORI, KUROMASU, USOWAN, USOWAN_ANSWER

GRID = "4 . . . .\n6 5 . . .\n. . . 3 4\n. . . . 7\n"
SHEET = "4,,,,\n6,5,,,\n,,,3,4\n,,,,7\n"
NUMBERS, ROOMS = ". 1 0\n1 . .\n. 1 0\n", "a a a\nb b b\nb b b\n"
LINK = "https://puzz.link/p?kurodoko/5/4/4j65l34j7"
PZPRV3 = dumps(KUROMASU, "pzprv3")

kuromasu = partial(loads, genre="kuromasu")


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        f"KURODOKO: Friday's puzzle\n{GRID}",
        *[
            f"{title}\n{GRID}"
            for title in (
                "Puzzle 1",
                "No. 7",
                "# from the club",
                "2026-12-30",
                "30.12.2026",
                "=====",
                "4x5 #3",
                "Ready?",
            )
        ],
        f"\n\nWeek 12 - the big one\n\n{GRID}\nby the club\n\n",
        *[GRID.replace(" ", gap) for gap in ("\t", ",", ";", ", ", "   ", "\u00a0")],
        *[GRID.replace(".", empty) for empty in "-_"],
        *[GRID.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", " \n", "\n\t")],
        *[SHEET.replace(",", gap) for gap in ",;\t"],
        f"sep=,\nMy puzzle,,,,\n{SHEET}",
        SHEET.replace("4", '"4"').replace("6", "6.0"),
        ",,,,,\n" + "".join(f",{row.replace(' ', ',')}\n" for row in GRID.splitlines()) + ",,,,,\n",
        "4 5\n" + GRID,
        *[GRID.replace("7", f"7 {note}") for note in ("# ok", "(was 6)", "// last row")],
        f"# Usowan is next week\n{GRID}",
        *[form.format(LINK) for form in ("{}.", "{}/.", "{}!", "{}?", "`{}`", "**{}**", "“{}”", "{}\u200b", "#1 {}")],
        f"https://example.org/out?u={quote(LINK, safe='')}&h=x",
        "5x4:4d6_5f3_4d7,easy",
        f"{GRID}# code a: 5x4, 6 numbers, 4 shaded, 1 room, 2\n",
        "```json\n" + dumps(KUROMASU).replace("7", "7.0").replace("6", '"6"') + "\n```",
        "4 5\n\n" + GRID,
        "5x4:4d6_5f3_4d7",
        "https://example.org/js/range.html#5x4%3A4d6_5f3_4d7",
        "SAVEFILE:41:Simon Tatham's\nGAME    :5:Range\nCPARAMS :3:5x4\nDESC    :11:4d6_5f3_4d7\nMOVE    :5:B,0,1\n",
        *[f"{number}\n{gap}{GRID}" for number in ("7", "12.") for gap in ("", "\n")],
        f"A B C D E\n{GRID}",
        "a b c d e\n" + "".join(f"{place} {row}\n" for place, row in enumerate(GRID.splitlines(), 1)),
        ",1,2,3,4,5\n" + "".join(f"{place},{row}\n" for place, row in enumerate(SHEET.splitlines(), 1)),
        *[GRID.replace(".", empty) for empty in "0・"],
        "".join(
            f"|{row.replace(',', '|')}|\n" + "|---" * 5 * (row[0] == "4") + "|\n" * (row[0] == "4")
            for row in SHEET.split()
        ),
        json.dumps([[cell or 0 for cell in row] for row in KUROMASU.grid], indent=1),
        json.dumps({"name": "first", "link": LINK}),
        "Game ID: 5x4:4d6_5f3_4d7",
        LINK,
        LINK.upper(),
        f"Links\n\nfirst: <{LINK}/>\n",
        f'name,link\nfirst,"{LINK}&ref=chat"',
        "pzv.jp/p.html?type=editor&kurodoko_edit/c/5/4/4j65l34j7",
        "kurodoko/5/4/4j65l34j7",
        "https://puzz.link/p?" + quote(PZPRV3.replace("\n", "/")),
        PZPRV3.replace("\n", "/"),
        PZPRV3.replace("pzprv3", "pzprv3.1") + '\n0 0 0 0\n0 1 0 0\nhistory:{\n "a": "b/c"\n}\n',
        "Our puzzles\n" + json.dumps([to_record(KUROMASU)], indent=2),
    ],
)
def test_ways_to_write_a_kuromasu(text):
    assert list(loads(text, genre="kuromasu")) == [KUROMASU]


@pytest.mark.parametrize(
    "text",
    [
        f"{NUMBERS}\n{ROOMS}",
        NUMBERS + ROOMS,
        f"Usowan numbers\n{NUMBERS}\nUsowan rooms\n{ROOMS}",
        f"{NUMBERS}\n" + ROOMS.replace("a", "*").replace("b", "+"),
        f"{NUMBERS}\n" + ROOMS.replace(" ", ",").replace("a", "room 1").replace("b", "room 2"),
        f"{NUMBERS}\n1.0 1 1\n2 2 2\n2 2 2",
        f"Usowan\n{NUMBERS}\nRooms:\n{ROOMS}",
        f"{NUMBERS}\n" + ROOMS.replace("a", "1").replace("b", "2"),
        f"{NUMBERS}\n" + ROOMS.replace("a", "top").replace("b", "rest"),
        f"{NUMBERS}\n" + ROOMS.replace("a", "x"),
        f"usowan\n{NUMBERS}" + ROOMS.replace("a", "1").replace("b", "2"),
        ",1,0\n1,,\n,1,0\n,,\n1,1,1\n2,2,2\n2,2,2\n,,\n",
        ",,,,\n,,1,0,\n,1,,,\n,,1,0,\n,,,,\n,,,,\n,a,a,a,\n,b,b,b,\n,b,b,b,\n",
        "\t1\t0\n1\t\t\n\t1\t0\n\t\t\na\ta\ta\nb\tb\tb\nb\tb\tb\n",
        "https://puzz.link/p?usoone/3/3/00s0g10bg1a",
        "3 3\n- 1 0\n1 - -\n- 1 0\n1 1 1\n2 2 2\n2 2 2",
    ],
)
def test_ways_to_write_a_usowan(text):
    assert list(loads(text, genre="usowan")) == [USOWAN]


def test_no_slip_of_one_key_gives_a_board_of_another_size():
    for at, slip in product(range(len(GRID) - 1), [*",;:/lo'+", "", "..", "oops"]):
        if not GRID[at].isspace():
            with suppress(InputError):
                puzzles = loads(GRID[:at] + slip + GRID[at + 1 :], genre="kuromasu")
                assert [(each.width, each.height) for each in puzzles] == [(KUROMASU.width, KUROMASU.height)]


def test_a_sheet_may_hold_several_usowan():
    sheet = ",1,0\n1,,\n,1,0\n,,\n1,1,1\n2,2,2\n2,2,2\n,,\n"
    assert list(loads(sheet * 3, genre="usowan")) == [USOWAN] * 3


def test_a_grid_of_shading_alone_is_the_answer_above():
    text = f"{NUMBERS}\n{ROOMS}\nSolution:\n# . .\n. # .\n. . .\n"
    assert list(loads(text, genre="usowan")) == [replace(USOWAN, answer=USOWAN_ANSWER)]


def test_shading_is_the_stored_answer():
    assert list(loads(f"usowan\n# 1! 0\n1! X .\n. 1 0\n\n{ROOMS}")) == [replace(USOWAN, answer=USOWAN_ANSWER)]


def test_bare_separators_inside_a_grid_or_under_its_rooms_are_board():
    assert next(kuromasu("2,,\n,,\n,,3\n")).grid == ((2, None, None), (None,) * 3, (None, None, 3))
    assert next(loads("1,\n,\n,\na,a\na,a\n", genre="usowan")).grid == ((1, None), (None, None))
    assert [each.genre for each in kuromasu("2,,\n,,\n3,4,5\n\n2,,\n,,4\n")] == ["kuromasu"] * 2
    assert next(kuromasu("4,,\n,,2\n.,,\n")).height == 3


def test_an_option_settles_what_could_be_read_in_two_ways():
    assert [each.genre for each in loads("2 .\n. .\n\n3 3\n3 3", genre="kuromasu")] == ["kuromasu"] * 2
    assert [each.genre for each in loads("2 .\n. 2\n\n3 3\n3 3", genre="usowan")] == ["usowan"]
    assert [next(kuromasu("2 2\n. .\n. .", input_format=each)).height for each in (None, "text")] == [2, 3]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (GRID.replace("6 5 .", "6 5"), 2, "has 4 cells"),
        (GRID.replace("6", "b"), 2, "'b' is not a cell"),
        (GRID.replace("4 . .", "four . .", 1), 1, "'four' is not a cell"),
        (GRID.replace("7", "seven"), 4, "'seven' is not a cell"),
        (GRID.replace("4 . . . .", "4...."), 1, "is not a cell"),
        (GRID.replace(" ", ""), 1, "is not a cell"),
        (GRID.replace("\n", "\n\n"), 2, "one board or several"),
        (SHEET.replace("3", "NaN"), 3, "'NaN' is not a cell"),
        (SHEET.replace("7", "seven"), 4, "'seven' is not a cell"),
        (",#REF!,0\n1,,\n,1,0\n,,\n1,1,1\n2,2,2\n2,2,2\n", 1, "is not a cell"),
        ("1,,2\n3,,\nten,,\n2,,\n,,4\n", 3, "'ten' is not a cell"),
        (SHEET.replace("4,,,,\n", "4,,,,,note\n", 1), 1, "'note' is not a cell"),
        (SHEET + "#REF!,,,,\n", 5, "is not a cell"),
        (GRID.replace(". . . . 7", ".. .. 7"), 4, "is not a cell"),
        ("0,1,2,3,4\n" + SHEET, 1, "first row counts"),
        (f"{NUMBERS}\naaa\nbbb\nbb", 5, "put spaces"),
        (SHEET + ",,,,\n", 5, "last row holds only separators"),
        (SHEET.replace("\n", ",\n"), 1, "last column"),
        (f"{NUMBERS}\na b a\nb b b\nb b b", 1, "separate pieces"),
        (f"{NUMBERS}\n1 1 1\n2 2 2", 5, "room grid is 3x2"),
        (f"{NUMBERS}\n1 1 1\n2 . 2\n2 2 2", 6, "empty cell"),
        (f"usowan\n{NUMBERS}", 2, "no room grid"),
        (f"Kurochute for all\n{NUMBERS}\n{ROOMS}", 6, "heading"),
        ("5 5\n" + GRID, 2, "size above it is 5x5"),
        (". " * 101, 1, "limit of 100"),
        (".\n" * 400, 1, "limit of 100"),
        (LINK[:-2], 1, "cut off"),
        (LINK + "g", 1, "too long"),
        (LINK.replace("l3", "!3"), 1, "damaged"),
        (LINK.replace("kurodoko", "nurikabe"), 1, "nurikabe"),
        (LINK.replace("/5/", "/v:/5/"), 1, "variant"),
        ("https://puzz.link/p?kurodoko/99999999/99999999/", 1, "limit of 100"),
        ("https://puzz.link/p?usoone/2/2/g0j", 1, "ends inside a room"),
        ("https://example.org/penpa-edit/#m=solve&p=abc", 1, "Penpa"),
        ("7x7#12345", 1, "random seed"),
        ("99999x99999:a", 1, "limit of 100"),
        ("pzprv3\nkurodoko\n99999\n99999\n", 1, "limit of 100"),
        (PZPRV3.replace("6 5", "6 z"), 6, "'z'"),
        ('\n{"genre": "kuromasu",\n "grid": [[1,]]}', 3, "not valid JSON"),
        ('{"genre": "kuromasu", "grid": [[true]]}', 1, "r1c1"),
        ('{"genre": "kuromasu", "grid": [[1], []]}', 1, "row 2"),
        ('{"genre": "usowan", "grid": [[1]]}', 1, "needs rooms"),
        ('{"genre": "kuromasu", "grid": [[1]], "answer": ["o"]}', 1, "answer"),
        ('{"grid": ' + "[" * 99999, 1, "nested"),
        ('[{"genre": "kuromasu", "grid": [[1]]},', 1, "never closed"),
        (GRID.replace("6 5 . . .\n", "6 5 . . .\n// check\n"), 3, "one board or several"),
        (GRID.replace("6 5 . . .\n", "6 5 . . .\n\n"), 3, "one board or several"),
        (GRID + "todo\n", 5, "'todo' is not a cell"),
        (GRID.replace("4 . . . .", "# tbd . . ."), 1, "'tbd' is not a cell"),
        (SHEET.replace("4,,,,", "4-Jan,,,,"), 1, "'4-Jan' is not a cell"),
        ("".join(f"{row}     {row}\n" for row in GRID.splitlines()), 1, "wider gap"),
        (GRID.replace(" ", ",") + ",,,,\n" + GRID.replace(" ", ","), 1, "may part two boards"),
        ("4,5,4,0,0,0,0,6,5,0,0", 1, "not a format"),
        ('{"width": 2, "cells": [1, 2]}', 1, "format that is not read"),
        (json.dumps({"genre": "usowan", "url": LINK}), 1, "holds a Kuromasu"),
        ("https://example.org/js/lightup.html#5x4:4d6_5f3_4d7", 1, "'lightup'"),
        (f"v:\n{PZPRV3}", 1, "variant"),
        ("Dear club,\nsee you on Friday", 0, "no puzzle"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_names_the_line_and_the_cause(text, line, words):
    with pytest.raises(InputError, match=words) as error:
        list(loads(text, genre="usowan" if text.startswith((NUMBERS, ",#REF")) else "kuromasu"))
    assert (error.value.line or 0) == line


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "cp1252"], ["Café", "n°5", "ÄÖÜ", 'say "hi"']),
        *product(["utf-8", "cp932"], ["黒どこ、今週の問題です"]),
    ],
)
def test_encodings(tmp_path, encoding, name):
    (path := tmp_path / "grid.txt").write_text(f"kuromasu {name}\n{GRID}", encoding, newline="\r\n")
    (puzzle,) = load(path)
    assert (puzzle, puzzle.id) == (KUROMASU, name)


def test_a_comment_between_rows_joins_a_square_and_parts_a_list():
    square = "2 . .\n. . .\n. . 4\n"
    for aside in "# check this\n", "-------\n":
        assert list(kuromasu(square.replace("\n", f"\n{aside}", 1))) == list(kuromasu(square))
        assert list(kuromasu(square + aside + square)) == list(kuromasu(square)) * 2
    assert list(kuromasu(f"# first\n{GRID}# second\n{GRID}")) == [KUROMASU] * 2


def test_a_heading_or_an_option_names_the_other_genres():
    numbers, marks = "1 1 2\n2 3 1\n3 1 3\n", ". # .\n. . .\n+ . #\n"
    assert list(loads(f"Hitori\n{numbers}")) == list(loads(numbers, genre="hitori")) == [HITORI]
    marked = replace(HITORI, answer=Answer((".#.", "...", "..#")), dots=[(2, 0)])
    for between in "", "\n", "\nAnswer:\n":
        assert list(loads(f"hitori\n{numbers}{between}{marks}")) == [marked]
    assert list(loads(f"hitori\n{numbers},,\n{marks}".replace(" ", ","))) == [marked]
    assert list(loads(f"heyawake\n. 2 .\n. . 0\n. . .\n\n{ROOMS}")) == [HEYAWAKE]
    assert list(loads(f"heyawake\n{ROOMS}")) == [HEYAWAKE.with_clues({})]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hitori/1123/2314/3134", "put spaces"),
        ("Hitori/1/1/2/2", "single column"),
        ("Kuromasu/4 . 3 . .", "single row"),
        ("hitori/1  1 2 3/2  3 3 2/3  2 1 1", "first column counts"),
        ("Usowan/1 . 1/2 1 .//1 a a/2 a b", "first column counts"),
        ("kuromasu/3 - - -/- - 4 -/- 2 - -/----", "'----' is not a cell"),
        ("hitori/1 2 3/2 3 1/3 1 2/*** ???", "is not a cell"),
        ("heyawake/+---+---+/|   | 1 |/+---+   +/| 2     |/+---+---+", "drawn with lines"),
        ("kuromasu/|4|/|5|/|3|", "last column holds only separators"),
        ("2,3,/,,4/3,,", "a row or the grid's size"),
        ("# first/2 . . ./. . . ./# second/. . 3 ./. . . .", "one board or several"),
        ("kuromasu/2 . ./. . 3//# . ./. . ./. . .", "grid of marks is 3x3"),
        ("hitori/112/2 3 1/3 1 3", "may be a row"),
        ("hitori/#1 1 2/2 3 1/3 1 3", "grid of marks"),
        ("hitori/0,1,2,3/1,1,2,3/2,3,1,4/3,1,4,2", "first row counts"),
        ("kuromasu/1,4,,,,/2,6,5,,,/3,,,,3,4/4,,,,,7", "first column counts"),
    ],
)
def test_what_might_be_another_board_gets_no_verdict(text, words):
    with pytest.raises(InputError, match=words):
        list(kuromasu(text.replace("/", "\n")))


SQUARE = "2 4 2 4\n3 2 3 1\n4 1 3 2\n3 4 1 4\n"
SQUARE_SHEET = SQUARE.replace(" ", ",")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (SQUARE, 1),
        (f"{SQUARE}\n{SQUARE}", 2),
        (f"{SQUARE_SHEET},,,\n{SQUARE_SHEET},,,\n", 2),
        (SQUARE.replace(" ", ""), 1),
        ("hitori\n" + SQUARE.replace(" ", ""), 1),
        (SQUARE.replace(" ", "、", 3), 1),
        ("Club night,,,,\n,,,,\n" + SQUARE_SHEET.replace("\n", ",\n") + ",,,,\n", 1),
        (f"{SQUARE}\n# Left:\n# 2 4 # 4\n# # 2 3 1\n#\n", 1),
        ("#,1,2,3,4\n" + "".join(f"{place},{row}\n" for place, row in enumerate(SQUARE_SHEET.split(), 1)), 1),
    ],
)
def test_ways_to_write_a_hitori(text, count):
    assert (
        list(loads(text, genre="hitori"))
        == [Puzzle("hitori", [list(map(int, row.split())) for row in SQUARE.splitlines()])] * count
    )


@pytest.mark.parametrize("text", ["1 3\n2 . .", "Kuromasu\n1 3\n2 . .", "kuromasu\n2 . ."])
def test_a_thin_board_needs_a_size_line_or_our_own_spelling(text):
    assert list(loads(text, genre="kuromasu")) == [Puzzle("kuromasu", [[2, None, None]])]


def test_a_paragraph_is_read_whole_or_not_at_all():
    bad = GRID.replace("6", "b")
    items = [item for _, item, _ in scan(f"{GRID}\n# one\n{GRID}# two\n{bad}# three\n{GRID}\n{GRID}", "kuromasu")]
    assert (items[::2], [error.line for error in items[1::2]]) == ([KUROMASU] * 2, [13])


@pytest.mark.parametrize(
    ("text", "genre", "words"),
    [
        ("-,2,-,0,-,-,1,-,2\n\n1 2 3 4\n1 1 2 3\n4 1 2 3\n4 4 2 2", "usowan", "room grid is 4x4"),
        ("heyawake\n---\n---\n\nA;B;C\na;b;b\na;b;b", None, "may be labels"),
        ("usowan\n3 2 . .\n3 1 0 .\n// check\n3 1 1 0\n2 1 0 0\n\na a a a\nb a a a\nb b a a\naaaa", None, "line"),
    ],
)
def test_half_of_a_board_that_is_in_doubt_is_not_read_as_a_puzzle(text, genre, words):
    items = [item for _, item, _ in scan(text, genre)]
    assert not any(isinstance(item, Puzzle) for item in items)
    assert words in str(items[-1])


def test_a_paragraph_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr("csp_puzzles.formats.typed.grids.MAX_LINES", 12)
    (_, error, _), (_, puzzle, _) = scan(f"4 5\n{GRID}" * 3 + f"\n{GRID}", "kuromasu")
    assert "no empty line" in error.cause
    assert puzzle == KUROMASU


def test_a_pzprv3_file_of_one_column_may_have_marks_on_its_edges():
    column = Puzzle("kuromasu", [[2], [None], [None]])
    file = dumps(column, "pzprv3") + '\n\n\n\n-1 \n0 \ninfo:{"metadata": {"author": "us"}}\n'
    assert [(each, each.extra) for each in loads(file * 2)] == [(column, {"author": "us"})] * 2


def test_a_codec_may_put_marks_and_numbers_in_one_grid():
    puzzle = Puzzle("aquapelago", [[1, None, None], [None, None, "?"]], dots=[(0, 1)])
    for each, rows in (puzzle, "1 + . \n. . - "), (puzzle.with_shading([0, 4, 5]), "1 + . \n. # - "):
        assert dumps(each, "pzprv3") == (file := f"pzprv3\naquapelago\n2\n3\n{rows}")
        assert list(loads(file)) == [each]


def test_a_file_in_a_link_keeps_its_author():
    file = dumps(replace(KUROMASU, extra={"author": "Club (UK), it's us/them"}), "pzprv3")
    link = "http://pzv.jp/p.html?" + "/".join(quote(line, safe="'()") for line in file.split("\n"))
    assert next(loads(link)).extra == {"author": "Club (UK), it's us/them"}


def test_each_malformed_line_is_decoded_from_a_short_window(monkeypatch):
    lengths, decode = [], json.JSONDecoder.raw_decode
    monkeypatch.setattr(json.JSONDecoder, "raw_decode", lambda *args: lengths.append(len(args[1])) or decode(*args))
    errors = [error.at(line) for line, error, _ in scan('{"genre": oops}\n' * 5000)]
    assert [error.line for error in errors] == list(range(1, 5001))
    assert max(lengths) < 5000


@pytest.mark.parametrize("format", WRITERS)
def test_good_puzzles_around_a_bad_one_are_still_read(tmp_path, format):
    good = dumps(KUROMASU, format)
    (path := tmp_path / "book").write_text("\n\n".join([good, good.rstrip()[: -9 if format == "penpa" else -2], good]))
    kinds = [
        InputError if isinstance(each, InputError) else each.puzzle for each in sources.read_source(path, "kuromasu")
    ]
    assert kinds == [KUROMASU, InputError, KUROMASU]


def test_formats_may_be_mixed():
    assert (
        list(kuromasu(f"{GRID}\n{LINK}\n{PZPRV3}\n\nUsowan\n{NUMBERS}\n{ROOMS}{dumps(USOWAN)}"))
        == [KUROMASU] * 3 + [USOWAN] * 2
    )


@pytest.mark.parametrize(
    ("title", "given", "genre", "name"),
    [
        ("Easy - Kuromasu", None, "kuromasu", None),
        ("No. 7: Kurodoko for Friday", "hitori", "kuromasu", "for Friday"),
        ("5x4 Kuromasu - Easy", None, "kuromasu", "Easy"),
        ('"Context, for two",,,,', None, "context", "for two"),
        ("## Yajisan Kazusan 7", None, "yajisan-kazusan", "7"),
        ("// genre: kurochute", "kuromasu", "kurochute", None),
        ("# Genre: Yajisan Kazusan\n\nKuromasu", None, "yajisan-kazusan", None),
        ("Puzzle 1 - Easy", "kurochute", "kurochute", None),
        ("Puzzle 1 - 4 x 5", "kurochute", "kurochute", None),
        ("Liar Kuromasu", "kurochute", "kurochute", None),
        ("# Context is next week", "kuromasu", "kuromasu", None),
    ],
)
def test_the_genre_comes_from_a_title_or_else_from_the_user(title, given, genre, name):
    (puzzle,) = loads(f"{title}\n{GRID}", genre=given)
    assert (puzzle, puzzle.id) == (Puzzle(genre, KUROMASU.grid), name)


@pytest.mark.parametrize(
    "text",
    [
        *[f"{title}\n{GRID}" for title in ("", "Daily Nurikabe", "Liar Kuromasu", "tight-kuromasu", "kuromasu-x")],
        SQUARE,
        f"{NUMBERS}\n{ROOMS}",
        dumps(KUROMASU, "puzzlekit"),
        json.dumps(KUROMASU.grid),
        json.dumps({"grid": KUROMASU.grid}),
    ],
)
def test_a_genre_is_never_guessed(text):
    ((_, error, _),) = scan(text)
    assert re.search("names no genre: .*genre.*, or give genre=", error.cause)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Kuromasu and Usowan\n{GRID}", "name kuromasu and usowan"),
        (f"Kurochute 1\n\nKuromasu fans will like it\n{GRID}", "name kurochute and kuromasu"),
        (f"genre: tight-kuromasu\nkuromasu\n{GRID}", "'tight-kuromasu' is not supported"),
        (f"Kurochute\n{GRID}\n{GRID}", "give each board a heading"),
        (f"Kuromasu 5x5\n{GRID}", "is 5x4, but the size above it is 5x5"),
        ("Kuromasu 5x5\n" + GRID.replace(" ", ",") + ",,,,\n", "is 5x4, but"),
        (f"Kuromasu 5x5\n{SHEET}", "is 5x4, but"),
        (f"Usowan 4x3\n{NUMBERS}\n{ROOMS}", "is 3x3, but"),
        ("Usowan\n1 .     . 1\n. 0     2 .\n\na a     c c\nb b     d d\n", "wider gap"),
        ("Kuromasu 3x2\n2,,\n,2,\n,,\n", "more than one way"),
        (f"Kuromasu 5x5\n,,,,\n{SHEET},,,,\n", "more than one way"),
        ("Puzzle 1,,,,Puzzle 2,,\n2,,,,2,,\n,,3,,,,3\n", "side by side"),
        ("".join(f"{4 - place},{row}\n" for place, row in enumerate(SHEET.split())) + ",1,2,3,4,5", "last row counts"),
    ],
)
def test_a_grid_that_its_titles_or_labels_leave_in_doubt_is_refused(text, words):
    ((_, error, _),) = scan(text, "kuromasu")
    assert words in error.cause


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("Kuromasu 3x2,,,\n2,,,\n,,3,\n,,,\n", [[2, None, None], [None, None, 3]]),
        ("Kuromasu 3 × 2\n2,\n,3\n,\n", [[2, None], [None, 3], [None, None]]),
        ("Kuromasu 3x2\n2 . .\n// check\n. . 3\n", [[2, None, None], [None, None, 3]]),
        ("Kuromasu 3x1\n2 . .\n", [[2, None, None]]),
        ("Kuromasu 3x2\n1 2 3\n. . .\n", [[1, 2, 3], [None, None, None]]),
        ("kuromasu 7x7\n2 0\n3 3\n", [[2, 0], [3, 3]]),
        ("Kuromasu\n2 0\n3 3\n", [[2, None], [3, 3]]),
        ("Kuromasu\n,1,2,\n1,2,,1\n2,,3,2\n,1,2,\n", [[2, None], [None, 3]]),
        ("Kuromasu\n  A B\n1 2 . 1\n2 . 3 2\n  A B\n", [[2, None], [None, 3]]),
        ("Yajisan-Kazusan\n1d 0L ?u\n→1 R2 <3\n", [["1↓", "0←", "?↑"], ["1→", "2→", "3←"]]),
    ],
)
def test_sizes_labels_zeros_and_arrows(text, grid):
    assert [list(map(list, each.grid)) for each in loads(text)] == [grid]


def test_a_title_as_wide_as_its_grid_is_still_a_title():
    assert list(loads(f"Puzzle 1 - Easy\n{SQUARE}", genre="hitori")) == list(loads(SQUARE, genre="hitori"))


def test_files_that_hold_no_text(tmp_path):
    (tmp_path / "binary").write_bytes(b"PK\3\4" + bytes(range(256)))
    (tmp_path / "empty").touch()
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(sources.MAX_BYTES + 1)
    for name, words in {
        "binary": "binary",
        "": "folder",
        "huge": "256 MB",
        "gone": "cannot be read",
        "empty": "no puzzle",
    }.items():
        with pytest.raises(InputError, match=words) as error:
            list(load(tmp_path / name))
        assert str(error.value).startswith(f"{tmp_path / name}: ")


def test_room_labels_do_not_matter():
    assert Puzzle("Usoone", USOWAN.grid, ["zzz", "aaa", "aaa"]) == USOWAN


@pytest.mark.parametrize("end", ["\r", "\r\n", "\r\r\n"])
def test_any_line_end_keeps_the_empty_lines(end):
    assert len(list(kuromasu(f"2 .{end}. 3{end}{end}3 .{end}. 3{end}"))) == 2


@pytest.mark.parametrize(("genre", "half"), [("hitori", "1 2 3\n2 3 1\n3 1 1"), ("kuromasu", "3 . .\n. . .\n. . 4")])
def test_a_lone_hash_between_two_squares_is_in_doubt(genre, half):
    with pytest.raises(InputError, match="one board or several"):
        list(loads(f"{half}\n#\n{half}\n", genre=genre))
    assert len(list(loads(f"{half}\n# the next\n{half}\n", genre=genre))) == 2
