"""A genre of one's own, from a file or from Python."""

import json
import sys
from functools import cached_property

import pytest
from distributed import LocalCluster

from csp_puzzles import (
    Count,
    Genre,
    InputError,
    Puzzle,
    UndecidedError,
    UnreachableError,
    dumps,
    fill,
    generate,
    generate_many,
    grade,
    loads,
    register,
    repair,
    solve,
    verify,
)
from csp_puzzles.core.board import Board
from tests import brute
from tests.support import cli, records, slow

KNIGHTS = """from csp_puzzles import Count, Genre

KNIGHT = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]

GENRE = Genre(
    "knights",
    words="A number tells how many of the cells a knight's move away are shaded.",
    numbers=range(9),
    clue=lambda board, cell, number: [Count(board.around(cell, KNIGHT), number)],
)
"""


def no_open_block(board, rooms):
    return [Count(block, range(1, 5)) for block in board.blocks(2, 2)]


def few_corners(board, cell, number):
    return [Count(board.diagonals[cell], range(2))]


def has_few_corners(puzzle, shaded):
    numbered = map(puzzle.board.cell, puzzle.numbers)
    return all(sum(y != r and x != c for y, x in brute.within_one((r, c), shaded)) < 2 for r, c in numbered)


VARIANTS = [({"always": no_open_block}, brute.has_no_open_block), ({"clue": few_corners}, has_few_corners)]


@pytest.fixture
def rules(tmp_path):
    (path := tmp_path / "knights.py").write_text(KNIGHTS)
    return path


def test_every_command_works_on_nothing_but_its_rules(rules, tmp_path):
    def run(*words, **more):
        return cli(words[0], "--rules", rules, *words[1:], **more)

    made = run("generate", "knights", "--size", 6, "--level", 3, "--code", "a", "--format", "json").stdout
    record = json.loads(made)
    shaded = {(r, c) for r, row in enumerate(record["answer"]) for c, mark in enumerate(row) if mark == "#"}
    for r, row in enumerate(record["grid"]):
        for c, clue in enumerate(row):
            assert clue in (None, sum(abs((y - r) * (x - c)) == 2 for y, x in shaded))
    assert records(run("grade", made, "--format", "json"))[0]["level"] == 3
    for command in "verify", "solve", "check", "diagnose", "repair", "export", "hint", "fill":
        assert run(command, made).exit_code == 0, command
    for command, name in ("print", "a.pdf"), ("print", "a.svg"), ("play", "a.html"):
        assert run(command, made, "-o", tmp_path / name, *["--book"] * name.endswith("pdf")).exit_code == 0
    result = run("crosscheck", "--genre", "knights", "--cases", 12, "--", sys.executable, "-S", "-c", "print('none')")
    assert result.exit_code == 1
    assert "missed" in result.stdout


@pytest.mark.parametrize("format", ["json", "text", "penpa"])
def test_it_reads_back_only_where_it_is_loaded(rules, format):
    text = cli("generate", "knights", "--rules", rules, "--code", "a/b", "--format", format).stdout
    (record,) = records(cli("verify", "-", "--rules", rules, "--format", "json", input=text))
    assert (record["genre"], record["verdict"]) == ("knights", "unique")
    for options in [], ["--genre", "kuromasu"]:
        result = cli("verify", "-", *options, input=text)
        assert result.exit_code == 2
        assert result.stdout == ""
        assert "--rules" in result.stderr


def test_no_grid_under_an_unknown_genre_is_judged():
    result = cli("verify", "-", input="Genre: tight-kuromasu\n3 .\n. 3\n\n3 .\n. 3\n\nkuromasu\n3 .\n. 3\n")
    assert (result.stdout.count("(kuromasu"), result.stderr.count("tight-kuromasu")) == (1, 1)


@pytest.mark.parametrize("format", ["url", "pzprv3", "tatham", "puzzlekit"])
def test_no_format_passes_a_variant_off_as_its_base(own_genre, format):
    own_genre(Genre("tight", base="kuromasu", words="", always=no_open_block))
    with pytest.raises(InputError, match="cannot hold a Tight"):
        dumps(Puzzle("tight", [[3, None], [None, 3]]), format)
    with pytest.raises(InputError, match="cannot hold a Tight"):
        list(loads("https://puzz.link/p?tight/2/2/3h3"))


@pytest.mark.parametrize(("added", "holds"), VARIANTS)
@pytest.mark.parametrize("base", ["kuromasu", "usowan", slow("heyawake"), slow("hitori"), slow("context")])
def test_a_variant_has_the_answers_of_its_base_that_keep_its_rule(own_genre, base, added, holds):
    own_genre(Genre("variant", base=base, words="", **added))
    mended = 0
    for plain in brute.random_puzzles(base, 25, seed="variant"):
        puzzle = Puzzle("variant", plain.grid, plain.rooms)
        expected = {each for each in brute.answers(plain) if holds(plain, each)}
        assert {frozenset(each.shaded) for each in solve(puzzle, 0, engine="sat").answers} == expected
        try:
            result = repair(puzzle, engine="sat").puzzle
        except UnreachableError:
            continue
        plain, mended = Puzzle(base, result.grid, result.rooms), mended + (result != puzzle)
        assert {each for each in brute.answers(plain) if holds(plain, each)} == {frozenset(result.answer.shaded)}
    assert mended


@pytest.mark.parametrize(("added", "holds"), VARIANTS)
@pytest.mark.parametrize("base", ["kuromasu", "kurochute"])
def test_a_variant_is_made_and_filled_to_a_level(own_genre, base, added, holds):
    own_genre(Genre("variant", base=base, words="", **added))
    made = generate("variant", 6, level=2, code="a", engine="sat")
    filled = fill(made.bare().with_clues(dict.fromkeys(made.clues, "?")), code="a", engine="sat")
    for puzzle in made, filled:
        plain, shaded = Puzzle(base, puzzle.grid), set(puzzle.answer.shaded)
        assert brute.fits(plain, shaded)
        assert holds(plain, shaded)
    assert grade(made).level == 2


def test_any_genre_may_keep_a_number_in_every_cell(own_genre):
    own_genre(Genre("full", base="context", words="", numbered_percent=100))
    assert len(generate("full", 6, level=1, code="a", engine="sat").clues) == 36


def test_a_variant_of_hitori_has_every_cell_numbered(own_genre):
    def parity(board, cell, number):
        return [Count(board.diagonals[cell], range(number % 2, 5, 2), if_shaded=cell)]

    own_genre(Genre("parity", base="hitori", words="", clue=parity))
    assert [len(generate("parity", 6, level=2, code=code, engine="sat").clues) for code in "abc"] == [36] * 3


def test_minimal_works_in_a_genre_of_ones_own(rules):
    made = cli("generate", "knights", "--rules", rules, "--difficulty", "minimal", "--format", "json").stdout
    assert "unique: no number is spare" in cli("diagnose", made, "--rules", rules).stdout


def test_a_clue_that_reads_a_global_is_asked_afresh(own_genre):
    offset, asked = [0], []
    own_genre(
        Genre("shifted", words="", numbers=range(4), clue=lambda b, c, n: [Count(b.neighbours[c], n - offset[0])])
    )
    before = generate("shifted", 6, level=2, code="a", engine="sat")
    offset[0] = 1
    assert verify(before, engine="sat").stored == "wrong"
    assert verify(generate("shifted", 6, level=2, code="a", engine="sat"), engine="sat").stored == "right"

    def drifting(board, cell, number):
        asked.append((cell, number))
        return [Count(board.neighbours[cell], number + (asked.count((cell, number)) > 1))]

    own_genre(Genre("drifting", words="", numbers=range(4), clue=drifting))
    with pytest.raises(InputError, match="other rules when it is asked again"):
        generate("drifting", 6, level=2, code="a", engine="sat")


def test_a_level_out_of_reach_ends_with_a_message(own_genre, monkeypatch):
    monkeypatch.setattr("csp_puzzles.making.generate.WORK_ON_ANY_BOARD", -65_000)
    own_genre(Genre("idle", words="", numbers=[1], clue=lambda *_: [], shades_numbers=True))
    with pytest.raises(UndecidedError, match="may not reach that level"):
        generate("idle", 6, level=2)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("board.around(cell, KNIGHT)", "\n[cell + 99]", 9, "off the 7x7 board"),
        ("board.around(cell, KNIGHT)", "[cell - 1]", 9, "the cell -1 is off"),
        ("board.around(cell, KNIGHT)", "[cell, cell]", 9, "one cell twice"),
        ("board.around(cell, KNIGHT)", "[(0, 0)]", 9, "one flat list"),
        ("board.around(cell, KNIGHT)", "board.rays[cell]", 9, "one flat list"),
        ("board.around(cell, KNIGHT)", "board.rows.pop()", 9, "AttributeError"),
        ("range(9),", "[1], always=lambda board, rooms: [Count(room, 1) for room in rooms],", 8, "has no rooms"),
        ("[Count(board.around(cell, KNIGHT), number)]", "None", 9, "list of rules"),
        ("KNIGHT), number", "KNIGHT), 1 // 0", 9, "ZeroDivisionError"),
        ("KNIGHT), number", "KNIGHT), __import__('sys').exit()", 9, "SystemExit"),
        ('"knights"', '"kurodoko"', 5, "is taken"),
        ('"knights"', '"two words"', 5, "a genre's name"),
        ("numbers=range(9),", "", 5, "needs numbers"),
        ("numbers=range(9),", "numbers=[1], shaded=3,", 5, "no keyword 'shaded'"),
        ("numbers=range(9),", "base='chess',", 5, "'chess' is not supported"),
        ("for b in", "for b on", 3, "SyntaxError"),
        ("KNIGHT = ", "raise SystemExit(0); KNIGHT = ", 3, "SystemExit"),
    ],
)
def test_a_mistake_is_given_with_its_line_and_cause(rules, old, new, line, words):
    rules.write_text(KNIGHTS.replace(old, new))
    result = cli("generate", "knights", "--rules", rules)
    assert result.exit_code == 2
    assert f"{rules}:{line}: " in result.stderr
    assert words in result.stderr


def test_a_rule_can_change_none_of_the_boards_tables():
    tables = [name for name, value in vars(Board).items() if isinstance(value, cached_property)]
    assert "neighbours" in tables
    assert all(isinstance(hash(getattr(Board(3, 2), name)), int) for name in tables)


def test_the_file_must_be_there_and_is_never_overwritten(rules):
    assert "cannot be read" in cli("verify", "-", "--rules", rules.with_name("other.py")).stderr
    assert cli("generate", "knights", "--rules", rules, "-o", rules).exit_code == 2
    assert rules.read_text() == KNIGHTS


def test_a_registered_genre_goes_to_workers_by_value(own_genre):
    genre = Genre("near", words="", numbers=range(4), clue=lambda b, cell, number: [Count(b.diagonals[cell], number)])
    own_genre(genre)
    register(genre)
    with pytest.raises(InputError, match="taken"):
        register(Genre("near", base="hitori", words=""))
    one, two = (list(generate_many("near", 3, 6, code="a", engine="sat", jobs=jobs)) for jobs in (1, 2))
    assert one == two


def test_a_dask_worker_gets_each_runs_own_text(rules):
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0", "host": "127.0.0.1"}
    with LocalCluster(**options) as cluster:
        for text in KNIGHTS, KNIGHTS.replace("around(cell, KNIGHT)", "diagonals[cell]"):
            rules.write_text(text)
            job = "generate", "knights", "--rules", rules, "--size", 6, "--code", "a", "--engine", "sat"
            assert cli(*job, "--scheduler", cluster.scheduler_address).stdout == cli(*job).stdout != ""
