"""Tests that no command destroys a file or leaves half of one."""

import json
import os
import re
import resource
import shlex
import signal
import subprocess
from dataclasses import replace
from functools import partial

import pytest

from csp_puzzles import dumps, load
from csp_puzzles.cli.output import Output, uninterrupted
from csp_puzzles.cli.status import Run
from csp_puzzles.core.errors import UndecidedError, UnreachableError, WorkerError
from tests.support import COMMAND, KUROMASU, USOWAN, cli, start


def test_an_input_is_never_the_output(tmp_path):
    (path := tmp_path / "book.json").write_text(dumps(USOWAN))
    (link := tmp_path / "link").symlink_to(path)
    for command in "convert", "verify", "repair", "export", "play":
        assert cli(command, path, "-o", link).exit_code == 2
    with path.open() as file, start("convert", "-", "-o", path, stdin=file) as process:
        assert process.wait() == 2
    assert path.read_text() == dumps(USOWAN)


@pytest.mark.parametrize(
    "words",
    [
        "print LINK --book --preface a1.pdf -o a1.pdf",
        "print LINK --font a1.pdf -o a1.pdf",
        "print LINK --font a1.png -o a{n}.png",
        "generate kuromasu --not-in a1 -o a1",
        "verify LINK --rules a1 -o a1",
        "export LINK --rules a1 --proof a1",
        "export a1 --proof a1",
        "crosscheck --puzzles a1 --save a1 -- true",
        "crosscheck --rules a1 --save a1 -- true",
        "crosscheck --puzzles a1 --save-cases a1",
        "crosscheck -o a1 -- python a1",
    ],
)
def test_no_options_input_is_overwritten(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / re.search(r"a1\S*", words)[0]).write_text("mine")
    result = cli(*words.replace("LINK", dumps(KUROMASU, "url")).split())
    assert result.exit_code == 2
    assert "would be destroyed" in result.stderr
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("export LINK -o a.pdf", "use `csp-puzzles print`"),
        ("export LINK --proof a.PNG", "writes no .png"),
        ("export LINK -o a.json", "writes no .json"),
        ("verify LINK -o a.html", "use `csp-puzzles play`"),
        ("play LINK -o a.svg", "writes no .svg"),
        ("crosscheck --save a.pdf -- true", "writes no .pdf"),
        ("export LINK -o a --proof ./a", "two outputs"),
    ],
)
def test_no_file_gets_other_contents_than_its_name_promises(tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    result = cli(*words.replace("LINK", dumps(KUROMASU, "url")).split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_report_in_a_json_file_is_json_unless_text_is_asked_for(tmp_path):
    command = "verify", dumps(USOWAN), "--engine", "sat", "-o", (path := tmp_path / "report.json")
    cli(*command)
    assert json.loads(path.read_text())["verdict"] == "unique"
    cli(*command, "--format", "text")
    assert "(usowan 3x3): unique" in path.read_text()


def test_a_good_file_stays_when_there_is_nothing_to_replace_it(tmp_path):
    (path := tmp_path / "out").write_text("good")
    assert cli("convert", dumps(USOWAN), "--format", "tatham", "-o", path).exit_code == 2
    assert [each.read_text() for each in tmp_path.iterdir()] == ["good"]


def test_a_good_file_stays_when_bad_input_leaves_gaps(tmp_path):
    (path := tmp_path / "out").write_text("good")
    assert cli("convert", dumps(KUROMASU), "5x4:4d", "--format", "tatham", "-o", path).exit_code == 2
    assert [each.read_text() for each in sorted(tmp_path.iterdir())] == ["good", "5x4:4d6_5f3_4d7\n"]


def test_taking_up_a_run_never_overwrites_its_first_part(tmp_path):
    options = ["generate", "usowan", "--code", "a", "--clues", "60%", "-o", tmp_path / "run.jsonl"]
    assert cli(*options, "--count", 2).exit_code == 0
    assert cli(*options, "--count", 4, "--start", 3).exit_code == 2
    assert [json.loads(line)["code"] for line in (tmp_path / "run.jsonl").read_text().splitlines()] == ["a", "a-2"]


def test_a_file_is_replaced_whole_and_keeps_its_mode(tmp_path):
    (path := tmp_path / "out").write_text("old")
    path.chmod(0o600)
    assert cli("convert", dumps(KUROMASU), "--format", "tatham", "-o", path).exit_code == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("5x4:4d6_5f3_4d7\n", 0o600)


@pytest.mark.parametrize("exists", [False, True])
def test_an_interrupted_run_keeps_both_the_old_file_and_its_own_records(tmp_path, exists):
    path = tmp_path / "out"
    if exists:
        path.write_text("good")
    with pytest.raises(KeyboardInterrupt), Output(Run(), path) as output:
        output.write("first")
        raise KeyboardInterrupt
    assert [each.read_text() for each in sorted(tmp_path.iterdir())] == ["good"] * exists + ["first\n"]
    assert path.exists() == exists


@pytest.mark.parametrize("error", [UndecidedError, UnreachableError, WorkerError])
def test_half_a_drafts_fillings_never_take_the_final_name(tmp_path, monkeypatch, error):
    def fill_many(*_, **__):
        yield replace(USOWAN, extra={"code": "a"})
        raise error("no more")

    monkeypatch.setattr("csp_puzzles.fill_many", fill_many, raising=False)
    assert cli("fill", dumps(USOWAN), "--count", 2, "-o", tmp_path / "out.jsonl").exit_code
    assert [(each.suffix, list(load(each))) for each in tmp_path.iterdir()] == [(".partial", [USOWAN])]


def test_a_bad_input_does_not_keep_the_others_from_a_new_file(tmp_path):
    assert cli("convert", "5x4:4d", dumps(KUROMASU), "5x4:4d", "-o", tmp_path / "out").exit_code == 2
    assert list(load(tmp_path / "out")) == [KUROMASU]


def test_after_a_failed_write_the_advice_completes_the_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # under the limit, Python would leave its cache files cut off
    options = ["generate", "kuromasu", "--size", 5, "--engine", "sat", "--jobs", 1]
    run = [*options, "--code", "full", "--count", 6]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    with start(*run, "-o", tmp_path / "run.jsonl", preexec_fn=limit) as process:
        message = process.stderr.read()
    (first,) = tmp_path.iterdir()
    advice = shlex.split(re.search("go on with (.*) and another", message)[1])
    rest = cli(*options, *advice, "--format", "json").stdout
    assert (process.returncode, first.suffix) == (2, ".partial")
    assert first.read_text() + rest == cli(*run, "--format", "json").stdout


def test_ctrl_c_waits_for_the_outermost_hold():
    done = []
    with pytest.raises(KeyboardInterrupt), uninterrupted():
        with uninterrupted():
            signal.raise_signal(signal.SIGINT)
        done.append("counted")
    assert done == ["counted"]


def test_outputs_that_are_no_plain_file(tmp_path):
    assert cli("convert", dumps(USOWAN), "-o", os.devnull).exit_code == 0
    assert cli("generate", "usowan", "-o", tmp_path / "book.pdf").exit_code == 2
    for path in tmp_path, tmp_path / "no" / "folder":
        result = cli("convert", dumps(USOWAN), "-o", path)
        assert result.exit_code == 2
        assert "cannot be written" in result.stderr


def test_a_closed_pipe_ends_quietly():
    with start("generate", "kuromasu", "--count", 10**6, "--engine", "sat", "--jobs", 2) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.parametrize(("name", "redirect"), [("/dev/stdout", ">>"), ("/dev/fd/3", "3>>")])
def test_a_file_that_the_shell_holds_open_is_written_not_replaced(tmp_path, name, redirect):
    (log := tmp_path / "log").write_text("earlier\n")
    command = shlex.join([*COMMAND, "convert", dumps(KUROMASU), "--format", "tatham", "-o", name])
    subprocess.run(f"({command}; echo later >> {name}) {redirect} log", shell=True, cwd=tmp_path, check=True)
    assert log.read_text() == "earlier\n5x4:4d6_5f3_4d7\nlater\n"


@pytest.mark.parametrize("command", ["verify", "solve", "diagnose", "repair", "grade", "hint", "play"])
def test_a_good_file_stays_when_the_time_limit_leaves_gaps(tmp_path, command):
    (path := tmp_path / "out").write_text("good")
    assert cli(command, dumps(USOWAN), "--timeout", 0, "-o", path).exit_code == 3
    assert path.read_text() == "good"


def test_no_failure_to_list_is_a_result_too(tmp_path):
    (path := tmp_path / "failures").write_text("those of last week")
    assert cli("verify", dumps(USOWAN), "--failures", "--format", "json", "-o", path).exit_code == 0
    assert path.read_text() == ""


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("generate usowan --size 4 --engine sat >&-", 2, "standard output is closed"),
        ("generate usowan --size 4 --engine sat -o made.json >&- 2>&- <&-", 0, ""),
        ("verify - <&-", 2, "error: "),
    ],
)
def test_a_closed_stream_gives_no_traceback(tmp_path, words, status, message):
    done = subprocess.run(f"{shlex.join(COMMAND)} {words}", shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == status
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert status or len(list(load(tmp_path / "made.json"))) == 1


@pytest.mark.parametrize("folder", [".", "..", "/"])
def test_a_folder_is_refused_as_the_output(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("verify", dumps(USOWAN), "-o", folder)
    assert result.exit_code == 2
    assert "cannot be written" in result.stderr
