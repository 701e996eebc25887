"""An editor's pile of submissions: each entry gets a row that says whose it is, and Python gives the same rows."""

import json
import re

import pytest

import csp_puzzles
from csp_puzzles import InputError, Puzzle, PuzzleError, dumps, generate, load, loads
from tests.support import AMBIGUOUS, IMPOSSIBLE, KUROMASU, ROOT, USOWAN, USOWAN_ANSWER, cli, records

REPORTS = ["verify", "solve", "check", "diagnose", "grade", "hint"]
SOLVED = USOWAN.with_stored(answer=USOWAN_ANSWER, id="club-7")


@pytest.fixture
def pile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "a.txt": f"Usowan 3x3\n{dumps(USOWAN, 'text').partition(chr(10))[2]}",
        "b.jsonl": f'{dumps(SOLVED)}\n{{"id": "bad", "genre": "usowan", "grid": 3}}\n{dumps(AMBIGUOUS)}',
        "c.json": f'[{dumps(IMPOSSIBLE)}, {{"grid": 1}}]',
        "d.txt": "Dear editor,",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return [*files, "missing.txt"]


def documented_keys(command):
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    keys = re.search(rf"^\| \[?`{command}`.*\| (.*) \|$", manual, re.M)[1]
    keys = re.sub(r"each with [^;]*|which is `null`|`--\w+`", "", keys)
    return {"input", "id", "genre", "error", *re.findall(r"`(\w+)`", keys)}


@pytest.mark.parametrize("command", REPORTS)
def test_every_entry_gets_a_row_in_order_with_the_documented_keys(command, pile):
    result = cli(command, *pile, "--format", "json", *["--distinct"] * (command == "verify"))
    rows = records(result)
    assert result.exit_code == 2
    places = ["a.txt:2", "b.jsonl:1", "b.jsonl:2", "b.jsonl:3", "c.json:1: record 1", "c.json:1: record 2"]
    assert [row["input"] for row in rows] == [*places, "d.txt", "missing.txt"]
    assert [row["id"] for row in rows[:3]] == [None, "club-7", "bad"]
    assert [place for place, row in enumerate(rows) if row["error"]] == [2, 5, 6, 7]
    for row in rows:
        assert row.keys() == documented_keys(command)
        if row["error"]:
            assert {key for key in row if row[key] is not None} <= {"input", "id", "genre", "error"}
            assert row["error"] in result.stderr


def test_text_names_the_place_beside_any_id(pile):
    lines = cli("verify", *pile).stdout.splitlines()
    assert lines[:2] == ["a.txt:2 (usowan 3x3): unique", "b.jsonl:1: club-7 (usowan 3x3): unique (stored answer right)"]
    assert lines[-1].startswith("8 puzzles: 4 with an error, ")


def test_the_results_of_grade_are_read_as_their_puzzles(pile):
    graded = cli("grade", *pile[:2], "--format", "json").stdout
    result = cli("convert", "-", "--format", "json", input=graded)
    assert list(loads(result.stdout)) == [USOWAN, SOLVED, AMBIGUOUS]
    assert "an error from b.jsonl:2" in result.stderr
    for command, name in ("print", "set.pdf"), ("play", "set.html"):
        assert "wrote 1 puzzle" in cli(command, "-", "-o", name, input=graded.splitlines()[0]).output
        assert cli(command, "-", "-o", name, input=graded.splitlines()[2]).exit_code == 2
    with pytest.raises(InputError, match="only those of `csp-puzzles grade`"):
        next(loads(cli("verify", pile[0], "--format", "json").stdout))


@pytest.mark.parametrize("puzzle", [SOLVED, AMBIGUOUS, IMPOSSIBLE])
@pytest.mark.parametrize("command", ["verify", "solve", "diagnose", "grade", "hint", "repair"])
def test_to_dict_is_the_commands_json(command, puzzle):
    (row,) = records(cli(command, dumps(puzzle), "--format", "json"))
    row.pop("input", None)
    assert getattr(csp_puzzles, command)(puzzle).to_dict() == row


def test_a_puzzle_goes_to_a_dict_and_back():
    made = generate("usowan", 5, code="dict", engine="sat")
    record = made.to_dict()
    assert record == json.loads(dumps(made))
    assert Puzzle.from_dict(record).to_dict() == record
    assert Puzzle.from_dict({"genre": "kuromasu", "grid": KUROMASU.grid}) == KUROMASU
    for bad in "text", {"genre": "kuromasu"}, {"genre": "kuromasu", "grid": object()}, {1: 2}:
        with pytest.raises(InputError):
            Puzzle.from_dict(bad)


def test_on_error_reads_on(pile, tmp_path):
    for read, source in (load, pile[1]), (loads, (tmp_path / pile[1]).read_text()):
        errors = []
        assert list(read(source, on_error=errors.append)) == [SOLVED, AMBIGUOUS]
        assert [error.line for error in errors] == [2]


@pytest.mark.parametrize(
    ("keywords", "options", "in_python", "in_command"),
    [
        ({"level": 6, "clues": 30}, ["--level=6", "--clues=30"], "level=6 keeps .* with clues=$", "--level 6 keeps"),
        (
            {"size": "6x5", "symmetry": "full"},
            ["--size=6x5", "--symmetry=full"],
            '^symmetry="full" ',
            "--symmetry full",
        ),
        ({"numbers": "x --level"}, ["--numbers=x --level"], "^numbers= is .* not 'x --level'$", "--numbers is"),
    ],
)
def test_an_error_names_what_the_caller_wrote(keywords, options, in_python, in_command):
    with pytest.raises(PuzzleError, match=in_python):
        generate("kuromasu", **keywords)
    assert in_command in cli("generate", "kuromasu", *options).stderr


def test_every_option_in_a_message_of_the_library_has_a_python_spelling():
    from csp_puzzles.core.keywords import with_keywords

    paths = [path for path in (ROOT / "csp_puzzles").rglob("*.py") if path.parent.name not in ("cli", "desk")]
    texts = [re.sub("`[^`]*`", "", path.read_text("utf-8")) for path in paths if path.name != "report.py"]
    options = {option for text in texts for option in re.findall(r"(?<=[\s\"(])--[a-z][a-z-]*", text)}
    assert "--level" in options
    assert [option for option in options if "--" in with_keywords(option)] == []
