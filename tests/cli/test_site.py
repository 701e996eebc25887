"""Tests of what a site needs of the commands: JSON files, repeats, errors that name a record, and rules."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import Count, Genre, InputError, dumps, find_repeats, generate, list_genres, load, loads, verify
from csp_puzzles.cli.output import Output
from csp_puzzles.cli.status import Run
from csp_puzzles.core.symmetry import transformed
from tests.support import EVERY_GENRE, HITORI, IMPOSSIBLE, KUROMASU, USOWAN, cli, records, slow


@pytest.mark.parametrize("command", ["convert", "verify", "solve", "diagnose", "grade", "hint", "repair", "check"])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_several_results_make_an_array_in_a_json_file_only(tmp_path, command, count):
    inputs = [dumps(USOWAN.with_shading([0, 4]))] * count
    lines = records(cli(command, *inputs, "--format=json"))
    for name in "out.JSON", "out.jsonl":
        assert cli(command, *inputs, "-o", tmp_path / name).exit_code == 0
    assert json.loads((tmp_path / "out.JSON").read_text()) == (lines if count > 1 else lines[0])
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == lines


@pytest.mark.parametrize("words", [("generate", "kuromasu", "--size=5"), slow(("fill", "--add", "5x4:t"))])
def test_new_puzzles_make_an_array(tmp_path, words):
    assert cli(*words, "--count=2", "--code=a", "--engine=sat", "-o", tmp_path / "new.json").exit_code == 0
    assert len(json.loads((tmp_path / "new.json").read_text())) == len(list(load(tmp_path / "new.json"))) == 2


def test_no_results_make_an_empty_array_and_another_format_makes_none(tmp_path):
    path = tmp_path / "out.json"
    assert cli("verify", dumps(USOWAN), "--failures", "-o", path).exit_code == 0
    assert json.loads(path.read_text()) == []
    assert cli("convert", dumps(USOWAN), dumps(USOWAN), "--format=url", "-o", path).exit_code == 0
    assert path.read_text().split() == [dumps(USOWAN, "url")] * 2


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_file_is_whole_json_after_each_record_and_after_a_write_that_fails(tmp_path, count):
    def write_half(data):
        out._file.write(data[:5])
        raise OSError

    written = []
    out = Output(Run(), tmp_path / "year.json", "json").__enter__()
    for day in range(count):
        written.append({"day": day})
        out.write(json.dumps(written[-1]))
        whole = written if day else written[0]
        assert json.loads(out.file_if_cut_short.read_text()) == whole
    out.write_bytes = write_half
    with pytest.raises(OSError):
        out.write('{"day": "last"}')
    out.__exit__(OSError)
    assert json.loads(out.file_if_cut_short.read_text()) == whole


def test_a_repeat_fails_across_inputs_and_names_the_first(tmp_path):
    puzzles = [replace(KUROMASU, id=0), USOWAN, transformed(KUROMASU, 5), transformed(USOWAN, 2), KUROMASU]
    files = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    files[0].write_text("\n".join(map(dumps, puzzles[:2])))
    files[1].write_text("\n".join(map(dumps, puzzles[2:])))
    assert find_repeats(puzzles) == {2: 0, 3: 1, 4: 0}
    result = cli("verify", *files, "--distinct", "--format=json")
    assert (result.exit_code, [each["repeats"] for each in records(result)]) == (1, [None, None, 0, f"{files[0]}:2", 0])
    assert f"{files[1]}:2 repeats {files[0]}:2" in cli("verify", *files, "--distinct", "--failures").stdout
    assert (cli("verify", *files).exit_code, cli("verify", files[0], "--distinct").exit_code) == (0, 0)


def test_with_no_answer_the_rule_that_the_stored_one_breaks_is_named():
    stored = IMPOSSIBLE.with_shading([3, 4])
    words = "the stored answer breaks the rule `adjacent`: the shaded cells r2c1 and r2c2 share an edge"
    assert words in verify(stored).reason
    assert words in cli("verify", dumps(stored)).stdout
    assert "stored" not in verify(IMPOSSIBLE).reason + verify(stored, marks=True).reason


def test_records_on_one_line_are_told_apart(tmp_path):
    bad = '{"id": "may-2", "genre": "kuromasu", "grid": 5}'
    text = f'[{{"genre": "kuromasu"}}, {dumps(USOWAN)}, {bad}, {{"grid": oops}}]'
    (path := tmp_path / "year.json").write_text(text)
    result = cli("verify", path)
    assert result.stdout.startswith(f"{path}:1: record 2 (usowan")
    starts = "record 1: the record has", 'record 3: may-2: "grid"', "record 4: not valid JSON"
    for line, start in zip(result.stderr.splitlines(), starts, strict=True):
        assert line.startswith(f"error: {path}:1: {start}")
    with pytest.raises(InputError, match="line 1: record 2: may-2"):
        list(loads(f"[{dumps(HITORI)}, {bad}]"))


def test_genres_lists_every_genre_and_ones_own(own_genre):
    def always(board, rooms):
        return [Count(range(board.size), 2)]

    own_genre(Genre("pair", words="Shade two.", always=always, levels=[1, 3], sides=range(6, 9)))
    listed = records(cli("genres", "--format=json"))
    assert listed == json.loads(json.dumps(list(map(vars, list_genres()))))
    assert {each["name"] for each in listed} == {*EVERY_GENRE, "pair"}
    text = " ".join(cli("genres", "pair").stdout.split())
    assert "never share an edge" in text
    assert "Shade two. levels: 1, 3 sides: 6 to 8 techniques:" in text
    assert [each.name for each in list_genres("Kurodoko")] == ["kuromasu"]
    assert cli("genres", "sudoku").exit_code == 2


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_generate_refuses_the_levels_and_sides_that_genres_does_not_list(genre):
    (listed,) = list_genres(genre)
    for level in set(range(1, 8)) - set(listed.levels):
        with pytest.raises(InputError, match="level"):
            generate(genre, 10, level=level)
    for side in listed.sides[0] - 1, listed.sides[-1] + 1:
        with pytest.raises(InputError, match="a side"):
            generate(genre, side, level=listed.levels[0])


@pytest.mark.parametrize("name", ["none.json", "none.jsonl"])
def test_not_in_takes_the_empty_list_that_we_write(name, tmp_path):
    path = tmp_path / name
    assert cli("verify", dumps(KUROMASU), "--failures", "-o", path).exit_code == 0
    assert cli("generate", "kuromasu", "--not-in", path).exit_code == 0
    assert cli("verify", path).exit_code == 2
    assert list(loads("[]")) == []
