"""Tests that what we write reads back, and that damaged text gives only our own errors."""

import json
import random
from dataclasses import replace

import pytest

from csp_puzzles import InputError, Puzzle, check, dumps, loads
from csp_puzzles.core.registry import REGISTERED
from csp_puzzles.formats.api import HOLD_ANSWERS, WRITERS
from csp_puzzles.formats.scanner import scan
from tests import brute
from tests.formats.test_spellings import ZERO_IS_EMPTY
from tests.support import EVERY_GENRE, GENRES, KUROMASU, SAMPLES, USOWAN, USOWAN_ANSWER, typed

NAMES = [None, "club 7", "1 2 3", "a,b;c", "Zoë\n. . .", "https://puzz.link/p?kurodoko/2/2/j", "5x4:t", "{"]


def any_puzzle(rng, format, genre=None):
    genre = genre or rng.choice(["kuromasu", "hitori"] if format == "tatham" else EVERY_GENRE)
    is_singles = (format, genre) == ("tatham", "hitori")
    width, height = (rng.choice([1, 1, 2, 2, 2, 3, 4, 7, 25]) + is_singles for _ in "wh")
    values = list(range(5) if genre == "usowan" else range(1, max(width, height) + 1))
    values += (
        [] if format == "tatham" or genre == "usowan" else [0] * (format != "puzzlekit") + [16, 35, 36, 255, 256, 1295]
    )
    values += [] if format in ("tatham", "puzzlekit") else ["?"]
    values += [f"{each}{arrow}" for each in values for arrow in "←→↑↓" if genre == "yajisan-kazusan"]
    rooms = brute.random_rooms(rng, width, height) if REGISTERED[genre].has_rooms else None
    empty, density = Puzzle(genre, [[None] * width] * height, rooms), 1 if is_singles else rng.choice([0, 0.1, 0.5, 1])
    places = [room[-1] for room in empty.room_cells] if REGISTERED[genre].numbers_rooms else range(width * height)
    puzzle = replace(
        empty.with_clues({c: rng.choice(values) for c in places if rng.random() < density}), id=rng.choice(NAMES)
    )
    is_full = min(width, height) > 3 and len(puzzle.clues) == width * height
    if format in ("json", "text") and genre in ZERO_IS_EMPTY and is_full:  # with a 0, such a board is refused
        puzzle = puzzle.edited({cell: 1 for cell, clue in puzzle.clues.items() if clue == 0})
    if format not in HOLD_ANSWERS or rng.random() < 0.5:
        return puzzle
    free = [cell for cell in range(width * height) if cell not in puzzle.never_shaded or rng.random() < 0.02]
    free = [cell for cell in free if cell not in puzzle.always_shaded]
    marks = {cell: rng.choice("#+..") for cell in free}
    dots = [puzzle.board.cell(cell) for cell in free if marks[cell] == "+"] * rng.randint(0, 1)
    shaded = [cell for cell in free if marks[cell] == "#"]
    puzzle = puzzle.with_shading([*shaded, *puzzle.always_shaded] if shaded else None)
    is_link_to_solve = format == "penpa" and puzzle.answer and not check(puzzle)
    return puzzle if is_link_to_solve else replace(puzzle, dots=dots)


@pytest.mark.parametrize("format", WRITERS)
def test_every_format_round_trips(format):
    rng = random.Random(format)
    for _ in range(200):
        genre = rng.choice(EVERY_GENRE) if format == "puzzlekit" else None  # which names none
        puzzles = [any_puzzle(rng, format, genre) for _ in range(rng.randint(1, 3))]
        text = "\n\n".join(dumps(each, format) for each in puzzles)
        assert list(loads(text, genre=genre)) == list(loads(text, genre=genre, input_format=format)) == puzzles, text


@pytest.mark.parametrize("format", WRITERS)
def test_damaged_input_gives_a_puzzle_or_our_own_error(format):
    rng, errors = random.Random(format), 0
    scraps = [*'\n\n\t ,;.-_#x?/:{}[]"%+09azé\0²٣', "", "", "99999999999999999999999", "\n\n", "null"]
    for _ in range(500):
        text = dumps(any_puzzle(rng, format), format)
        if format == "text" and rng.random() < 0.5:
            text = text.partition("\n")[2].replace(" ", rng.choice(",\t")).replace(".", "")
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(scraps) + (text[at + rng.randint(0, 2) :] if rng.random() < 0.85 else "")
        try:
            assert all(isinstance(each, Puzzle) for each in loads(text, genre=rng.choice([None, None, "usowan"])))
        except InputError as error:
            assert "\n" not in str(error)
            errors += 1
    assert errors > 120


def test_any_jumble_of_rows_gives_puzzles_or_our_own_errors():
    rng, tokens = random.Random(9), [".", "", "", "#", "x", "1", "2", "1", "2", "0", "a", "red", "usowan", "?", '"']
    kinds = set()
    for _ in range(4000):
        separator, width = rng.choice(" ,\t"), rng.randint(1, 3)
        rows = [rng.choices(tokens[: rng.choice([3, 9, 99])], k=width) * (rng.random() < 0.85) for _ in range(6)]
        text = "\n".join(map(separator.join, rows))
        kinds.update(isinstance(item, Puzzle) for _, item, _ in scan(text, rng.choice([None, *GENRES])))
    assert kinds == {True, False}


@pytest.mark.parametrize("format", ["url", "tatham", "json", "pzprv3"])
def test_a_cut_off_puzzle_is_never_read_as_another(format):
    text = dumps(KUROMASU, format).rstrip()
    first = text.index("/4j") + 2 if format == "url" else 1  # a link with no body is an empty board
    for length in range(first + (format == "tatham"), len(text)):
        with pytest.raises(InputError):
            list(loads(text[:length]))


@pytest.mark.parametrize(
    ("puzzle", "format", "words"),
    [
        (typed("? ."), "tatham", r"\? at r1c1"),
        (typed("? ."), "puzzlekit", r"\? at r1c1"),
        (typed(". 3"), "tatham", "3 at r1c2"),
        (typed("   . 4096"), "url", "4096 at r1c2"),
        (typed("5 .//a a"), "url", "5 at r1c1"),
        (USOWAN, "tatham", "Usowan"),
        (Puzzle("kuromasu", [[None] * 70] * 70), "tatham", "128"),
        (replace(typed("2 #"), dots=[(0, 1)]), "text", "r1c2"),
        (typed("hitori/1 ./2 1"), "tatham", "empty cell r1c2"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_by_name(puzzle, format, words):
    with pytest.raises(InputError, match=words):
        dumps(puzzle, format)


@pytest.mark.parametrize(
    "name",
    ["rooms", "7x7", "genre: hitori", "and hitori", "a,", ";a", '"a"', "5x4%3Aabc", "#m=edit&p=a", "a" * 30_000],
    ids=len,
)
def test_any_id_reads_back_from_text(name):
    puzzles = [replace(each, id=name) for each in SAMPLES.values()]
    again = list(loads("\n\n".join(dumps(each, "text") for each in puzzles)))
    assert (again, {each.id for each in again}) == (puzzles, {name})


@pytest.mark.parametrize(
    "grid", [[[112], [231], [313]], [[11], [12]], [[None, 1, 2], [1, 5, 5], [2, 5, 5]], [[1, 2], [3, 4]], [[1, 2, 3]]]
)
@pytest.mark.parametrize("genre", ["kuromasu", "hitori"])
def test_a_board_that_looks_like_something_else_reads_back_from_text(genre, grid):
    assert list(loads(dumps(Puzzle(genre, grid), "text"))) == [Puzzle(genre, grid)]


def test_other_keys_are_kept():
    puzzle = replace(USOWAN, answer=USOWAN_ANSWER, id=7, extra={"author": 'Zoë/"', "tags": [1]})
    (again,) = loads(dumps(puzzle))
    assert (again.id, again.extra) == (7, puzzle.extra)
    assert next(loads(dumps(puzzle, "pzprv3"))).extra == {"author": 'Zoë/"'}


def test_no_other_key_can_stand_in_for_the_puzzles_own():
    extra = {"grid": [[9]], "Genre": "hitori", "answer": ["#"], "dots": [[0, 0]]}
    (again,) = loads(dumps(replace(USOWAN, extra=extra)))
    assert (again, list(again.extra.values())) == (USOWAN, list(extra.values()))


@pytest.mark.parametrize("value", ["many", 3, [], [[9, 9]], [1, 2], None, {"a": 1}])
def test_dots_and_level_may_be_a_users_own_keys(value):
    record = json.loads(dumps(USOWAN)) | {"dots": value, "level": value}
    (puzzle,) = loads(json.dumps(record))
    assert (puzzle, json.loads(dumps(puzzle))) == (USOWAN, record)


def test_typed_output_in_its_first_form_opens():
    text = "# usowan a:b\n#  1! 0\n1! #  .\n.  1  0\n\na a a\nb b b\nb b b\n# code a:b: 3x3, 5 numbers\n\nkuromasu\n0\n"
    assert [(each, each.id) for each in loads(text)] == [
        (replace(USOWAN, answer=USOWAN_ANSWER), "a:b"),
        (Puzzle("kuromasu", [[0]]), None),
    ]
