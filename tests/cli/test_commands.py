"""What each command prints, and its exit status."""

import json
import subprocess
import sys
from dataclasses import replace
from unittest.mock import ANY

import pytest

from csp_puzzles import Answer, dumps, loads
from csp_puzzles.core.symmetry import transformed
from csp_puzzles.formats.api import WRITERS
from tests import brute
from tests.support import (
    AMBIGUOUS,
    FLAGSHIPS,
    GENRES,
    HITORI,
    IMPOSSIBLE,
    KUROMASU,
    USOWAN,
    USOWAN_ANSWER,
    cli,
    records,
)

SOLVED = replace(USOWAN, answer=USOWAN_ANSWER, id="club-7")
WRONG = replace(USOWAN, answer=Answer(("...", "...", "#..")))
UNFINISHED = replace(USOWAN, answer=Answer(("#..", "...", "...")))


def piped(command, puzzles, *options):
    return cli(
        command, "-", *options, input="\n".join(each if isinstance(each, str) else dumps(each) for each in puzzles)
    )


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize(
    ("command", "puzzles", "options", "status"),
    [
        ("verify", [SOLVED, KUROMASU], [], 0),
        ("verify", [USOWAN, AMBIGUOUS], [], 1),
        ("verify", [WRONG], [], 1),
        ("verify", [UNFINISHED], [], 1),
        ("verify", [USOWAN], ["--timeout", 0], 3),
        ("verify", [AMBIGUOUS, "{}"], [], 2),
        ("verify", [USOWAN], ["--timeout", "nan"], 2),
        ("solve", [AMBIGUOUS], [], 0),
        ("solve", [IMPOSSIBLE], [], 1),
        ("solve", [USOWAN], ["--timeout", 0], 3),
        ("check", [SOLVED], [], 0),
        ("check", [WRONG], [], 1),
        ("check", [USOWAN], [], 2),
        ("diagnose", [USOWAN, KUROMASU], [], 0),
        ("diagnose", [AMBIGUOUS, IMPOSSIBLE], [], 1),
        ("diagnose", [USOWAN], ["--timeout", 0], 3),
        ("grade", [USOWAN], ["--steps"], 0),
        ("grade", [AMBIGUOUS], [], 1),
        ("verify", [UNFINISHED], ["--marks"], 0),
        ("verify", [WRONG], ["--marks"], 1),
        ("hint", [AMBIGUOUS, UNFINISHED, SOLVED], ["--limit", 0], 0),
        ("hint", [WRONG], [], 1),
        ("hint", [IMPOSSIBLE], [], 1),
        ("hint", [USOWAN], ["--timeout", 0], 3),
        ("fill", [USOWAN.with_clues({})], [], 0),
        ("fill", [AMBIGUOUS], [], 1),
        ("fill", [USOWAN], ["--level", 9], 2),
        ("repair", [USOWAN.with_clues({})], [], 1),
        ("repair", [AMBIGUOUS, IMPOSSIBLE], [], 0),
        ("repair", [AMBIGUOUS], ["--timeout", 0], 3),
    ],
)
def test_exit_statuses(command, puzzles, options, status, format):
    assert piped(command, puzzles, "--format", format, *options).exit_code == status


def test_json_keys():
    def keys(command, puzzle, *options):
        return records(piped(command, [puzzle], "--format", "json", *options))[0]

    rows = list(USOWAN_ANSWER.rows)
    named = {"input": "<stdin>:1", "id": "club-7", "genre": "usowan", "error": None}
    assert keys("verify", SOLVED) == {
        **named,
        "wrong": [],
        "verdict": "unique",
        "answers": [rows],
        "reason": None,
        "stored": "right",
        "proofs": ["cpsat"],
        "liars": [[0, 1], [1, 0]],
    }
    assert keys("solve", SOLVED, "--limit", 0) == {**named, "answers": [rows], "complete": True}
    assert [(each["rule"], each["cells"]) for each in keys("check", WRONG)["broken"]] == [
        ("no-liar", [[r, c] for r in (1, 2) for c in range(3)])
    ]
    assert keys("diagnose", AMBIGUOUS)["open"] == [[0, 0], [1, 1], [2, 0]]
    assert set(keys("repair", IMPOSSIBLE)["changes"][0]) == {"cell", "before", "after"}
    assert set(keys("grade", USOWAN)["steps"][0]) == {
        "kind",
        "cell",
        "shaded",
        "reason",
        "level",
        "cells",
        "chain",
        "technique",
    }
    assert (keys("grade", KUROMASU)["level"], keys("grade", SOLVED)["puzzle"]) == (1, json.loads(dumps(SOLVED)))
    assert (
        keys("verify", WRONG)["wrong"] == keys("diagnose", WRONG)["wrong"] == keys("hint", WRONG)["wrong"] == [[2, 0]]
    )


@pytest.mark.parametrize("command", ["verify", "solve", "check", "diagnose", "repair", "grade", "hint", "convert"])
def test_a_result_names_its_genre(command):
    (result,) = records(piped(command, [SOLVED], "--format", "json"))
    assert (result["id"], result["genre"]) == ("club-7", "usowan")


def test_check_gives_each_record_its_line():
    short = json.dumps(json.loads(dumps(SOLVED)) | {"id": 3, "answer": ["#.."]})
    items = ["hitori typed\n1 2\n2 1\n\n# . .", SOLVED, replace(KUROMASU, id="bare"), short, '{"id": oops}', WRONG]
    result = piped("check", items, "--format", "json", "no-such-file")
    assert [
        (each["id"], each["genre"], each["valid"], each["reason"] or each["error"]) for each in records(result)
    ] == [
        ("typed", "hitori", None, ANY),
        ("club-7", "usowan", True, None),
        (
            "bare",
            "kuromasu",
            False,
            "the puzzle has no stored answer to check: to prove it unique, use `csp-puzzles verify`",
        ),
        (3, "usowan", None, "the answer has 1 rows, but the grid has 3"),
        (None, None, None, "not valid JSON: Expecting value at column 8"),
        (None, "usowan", False, None),
        (None, None, None, "cannot be read: No such file or directory"),
    ]
    assert result.exit_code == 2
    assert piped("check", items).stdout.endswith("6 puzzles: 4 not checked, 1 valid, 1 invalid\n")


def test_a_fault_in_reading_one_file_does_not_cost_the_others(monkeypatch):
    monkeypatch.setattr("csp_puzzles.formats.tatham.parse", lambda *_: 1 / 0)
    result = cli("convert", dumps(USOWAN), "5x4:4d6_5f3_4d7", dumps(HITORI))
    assert (list(loads(result.stdout)), result.exit_code) == ([USOWAN, HITORI], 2)
    assert "ZeroDivisionError" in result.stderr


def test_a_bad_record_is_named_and_the_others_are_done(tmp_path):
    (path := tmp_path / "book.jsonl").write_text(
        f'{dumps(USOWAN)}\n{{"genre": "sudoku", "grid": [[1]]}}\n{dumps(AMBIGUOUS)}\n'
    )
    result = cli("verify", path, "--format", "json")
    assert [each["verdict"] for each in records(result)] == ["unique", None, "multiple"]
    assert result.stderr.startswith(f"error: {path}:2: the genre 'sudoku' is not supported: use kuromasu, usowan, ")
    assert result.stderr.count("\n") == 1


def test_people_see_the_size_and_where_answers_differ():
    text = piped("verify", [replace(AMBIGUOUS, id="a\x1b[2Jb")]).stdout
    assert text.startswith("<stdin>:1: a [2Jb (usowan 3x3): multiple: two answers differ at r1c1, r2c2, r3c1\n")
    assert (text.count("*"), text.count("!")) == (6, 4)


def test_people_see_where_a_stored_answer_is_wrong():
    for command in "verify", "diagnose", "hint":
        assert "mark at r3c1" in piped(command, [WRONG]).stdout


def test_only_failures_are_listed():
    result = piped("verify", [SOLVED, replace(AMBIGUOUS, id="loose"), KUROMASU], "--failures", "--format", "json")
    assert (result.exit_code, [each["id"] for each in records(result)]) == (1, ["loose"])


def test_a_shaded_number_stays_legible():
    assert piped("solve", [HITORI]).stdout.splitlines()[1:] == [" 1 #1  2", " 2  3  1", "#3  1  3"]


def test_a_hint_is_drawn_with_what_it_rests_on():
    lines = piped("hint", [KUROMASU]).stdout.splitlines()
    assert lines[1].startswith("r2c3 is unshaded: the 6 at r2c1")
    assert lines[3].split() == ["6*", "5*", "+<", ".", "."]


def test_not_in_skips_turned_copies_too(tmp_path):
    options = ["generate", "kuromasu", "--code", "n", "--format", "json"]
    (first,) = loads(cli(*options).stdout)
    (path := tmp_path / "old.txt").write_text(dumps(transformed(first, 5), "url"))
    assert [each["code"] for each in records(cli(*options, "--count", 2, "--not-in", path))] == ["n-2", "n-3"]


@pytest.mark.parametrize("answer", [[], ["--answer"]])
@pytest.mark.parametrize("genre", GENRES)
def test_what_generate_pipes_reads_back(genre, answer):
    options = ["generate", genre, "--count", 3, "--size", "6x7", "--code", "1, 2; 3 . .", *answer]
    made = list(loads(cli(*options, "--format", "json").stdout))
    assert list(loads(cli(*options).stdout)) == (made if answer else [each.bare() for each in made])


@pytest.mark.parametrize("format", WRITERS)
def test_generate_and_convert_write_every_format(format):
    text = cli("generate", "KuroDoko", "--count", 2, "--code", "f", "--format", format).stdout
    converted = cli("convert", "-", "--genre", "kuromasu", "--format", format, input=text).stdout
    assert len(puzzles := list(loads(text, genre="kuromasu"))) == 2
    assert list(loads(converted, genre="kuromasu")) == puzzles


@pytest.mark.parametrize("genre", FLAGSHIPS)
@pytest.mark.slow
def test_the_lines_under_a_board_are_never_read_as_rows(genre):
    for width in range(4, 14):
        for code in "a", "7", ". .", "a b c":
            text = cli("generate", genre, "--size", f"{width}x4", "--code", code, "--engine", "sat").stdout
            assert [(each.width, each.height) for each in loads(text)] == [(width, 4)]
    for puzzle in brute.random_puzzles(genre, 60, seed="notes"):
        if puzzle.numbers:
            (mended,) = loads(piped("repair", [puzzle], "--engine", "sat", "--answer").stdout)
            assert mended.board is puzzle.board


def test_a_drawn_code_is_shown_and_repeats_the_puzzle():
    first = cli("generate", "usowan", "--format", "url")
    assert cli("generate", "usowan", "--format", "url", "--code", first.stderr.split()[1]).stdout == first.stdout


def test_a_repaired_puzzle_pipes_on():
    text = piped("repair", [AMBIGUOUS, IMPOSSIBLE], "--answer").stdout
    assert "# unique after 1 change" in text
    assert cli("verify", "-", input=text).stdout.endswith("2 puzzles: 2 unique (stored answer right)\n")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["hitori", "--symmetric"], 2),
        (["kuromasu", "--size", 101], 2),
        (["kuromasu", "--answer", "--format", "url"], 2),
        (["kuromasu", "--start", 2], 2),
        (["hitori", "--difficulty", "minimal"], 2),
        (["hitori", "--level", "5-6", "--count", 4], 2),
        (["usowan", "--level", 2, "--logic", "direct"], 2),
        (["kuromasu", "--level", "4-2"], 2),
        (["kuromasu", "--not-in", "no-such-file"], 2),
        (["kuromasu", "--clues", 99], 1),
        (["kuromasu", "--timeout", 0], 3),
    ],
)
def test_generate_refusals(options, status):
    result = cli("generate", *options)
    assert result.exit_code == status
    assert result.stdout == ""
    assert "error: " in result.stderr


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_no_solver(option):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "csp_puzzles", option], capture_output=True, text=True, check=True
    )
    assert "typer" in imports.stderr
    assert not any(name in imports.stderr for name in ("ortools", "pysat", "pysolvers", "reportlab"))


@pytest.mark.parametrize("command", ["verify", "solve", "diagnose"])
def test_a_verdict_that_heeds_the_marks_says_so(command):
    draft = "kuromasu\n4 . . . #\n6 5 + . .\n. . . 3 4\n. . . . .\n"
    result = cli(command, "-", "--marks", input=draft)
    assert result.exit_code == 0
    assert "given its marks" in result.stdout
    assert "given its marks" not in cli(command, "-", input=draft).stdout


def test_a_board_that_no_record_holds_is_null_in_a_result():
    link = "https://puzz.link/p?kurodoko/4/4/4774055057744660"
    (graded,) = records(cli("grade", link, "--format", "json"))
    assert (graded["verdict"], graded["puzzle"]) == ("none", None)
    exported = cli("export", link)
    assert exported.exit_code == 0
    assert exported.stdout.startswith("c puzzle null\nc verdict: none")
