import random
from dataclasses import replace

import pytest

from csp_puzzles import Answer, InputError, Puzzle, dumps, loads
from csp_puzzles.formats import HOLD_ANSWERS, WRITERS
from csp_puzzles.formats.scanner import scan
from tests import brute
from tests.support import KUROMASU, USOWAN, USOWAN_ANSWER, typed

NAMES = [None, "club 7", "1 2 3", "a,b;c", "Zoë\n. . .", "https://puzz.link/p?kurodoko/2/2/j", "5x4:t", "{"]


def any_puzzle(rng, format):
    genre = "kuromasu" if format == "tatham" else rng.choice(["kuromasu", "usowan"])
    width, height = (rng.choice([1, 1, 2, 2, 2, 3, 4, 7, 25]) for _ in "wh")
    values = list(range(5)) if genre == "usowan" else list(range(1, width + height))
    values += [] if format == "tatham" or genre == "usowan" else [0, 16, 255, 256, 4095]
    values += [] if format in ("tatham", "puzzlekit") else ["?"]
    density = rng.choice([0, 0.1, 0.5, 1])
    grid = [[rng.choice(values) if rng.random() < density else None for _ in range(width)] for _ in range(height)]
    puzzle = Puzzle(
        genre, grid, brute.random_rooms(rng, width, height) if genre == "usowan" else None, id=rng.choice(NAMES)
    )
    shaded = [cell for cell in range(width * height) if cell not in puzzle.clues and rng.random() < 0.3]
    return puzzle.with_shading(shaded if shaded and format in HOLD_ANSWERS and rng.random() < 0.5 else None)


@pytest.mark.parametrize("format", WRITERS)
def test_every_format_round_trips(format):
    rng = random.Random(format)
    for _ in range(150):
        puzzles = [any_puzzle(rng, format) for _ in range(rng.randint(1, 3))]
        text = "\n\n".join(dumps(each, format) for each in puzzles)
        assert list(loads(text)) == list(loads(text, input_format=format)) == puzzles, text


@pytest.mark.parametrize("format", WRITERS)
def test_damaged_input_gives_a_puzzle_or_our_own_error(format):
    rng, errors = random.Random(format), 0
    scraps = [*'\n\n\t ,;.-_#x?/:{}[]"%+09azé\0²٣', "", "", "99999999999999999999999", "\n\n", "null"]
    for _ in range(1200):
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
    assert errors > 300


def test_any_jumble_of_rows_gives_puzzles_or_our_own_errors():
    rng, tokens = random.Random(9), [".", "", "", "#", "x", "1", "2", "1", "2", "0", "a", "red", "usowan", "?", '"']
    kinds = set()
    for _ in range(8000):
        separator, width = rng.choice(" ,\t"), rng.randint(1, 3)
        rows = [rng.choices(tokens[: rng.choice([3, 9, 99])], k=width) * (rng.random() < 0.85) for _ in range(6)]
        text = "\n".join(map(separator.join, rows))
        kinds.update(type(item) for _, item in scan(text, rng.choice([None, "usowan", "kuromasu"])))
    assert kinds == {Puzzle, InputError}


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
        (typed(". 4096"), "url", "4096 at r1c2"),
        (typed("5 .//a a"), "url", "5 at r1c1"),
        (USOWAN, "tatham", "Usowan"),
        (Puzzle("kuromasu", [[None] * 70] * 70), "tatham", "128"),
        (replace(typed("2 ."), answer=Answer(("#.",))), "text", "r1c1"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_by_name(puzzle, format, words):
    with pytest.raises(InputError, match=words):
        dumps(puzzle, format)


def test_other_keys_are_kept():
    puzzle = replace(USOWAN, answer=USOWAN_ANSWER, id=7, extra={"author": 'Zoë/"', "tags": [1]})
    (again,) = loads(dumps(puzzle))
    assert (again.id, again.extra) == (7, puzzle.extra)
    assert next(loads(dumps(puzzle, "pzprv3"))).extra == {"author": 'Zoë/"'}
