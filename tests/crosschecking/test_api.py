"""`crosscheck` from Python, the grouping of failures by cause, and the spellings of a reply."""

import json
import signal
import sys
import time

import numpy as np
import pytest

from csp_puzzles import Answer, InputError, Puzzle, crosscheck, dumps, load, loads, solve
from csp_puzzles.crosschecking.reply import parse_reply
from csp_puzzles.crosschecking.scope import SORTS
from scripts.bench import mutant_solver
from tests.support import AMBIGUOUS, HITORI, KUROMASU, USOWAN, USOWAN_ANSWER, cli, records, slow, start

SMALL = {"code": "api", "max_size": 6, "cases": 60, "engine": "sat"}


def two_answers(record):
    return mutant_solver.solve(record)


def test_a_correct_function_passes_and_is_held_to_counts():
    report = crosscheck(two_answers, genre="kuromasu", **SMALL)
    assert not report.failures, report
    assert report
    assert report.cases == 60
    assert report.claims == "counts"
    assert str(report).splitlines()[0] == "60 cases, 0 failures (--code api)"
    assert len(str(report).splitlines()) == 3


def test_a_count_is_a_reply():
    assert crosscheck(lambda record: len(two_answers(record)), genre="usowan", **SMALL)
    (failure,) = crosscheck(lambda record: min(1, len(two_answers(record))), genre="usowan", **SMALL).failures
    assert failure.kind == "false-unique"


def test_the_report_says_if_uniqueness_was_not_tested():
    report = crosscheck(lambda record: two_answers(record)[:1], genre="kuromasu", **SMALL)
    assert (report.failures, report.claims) == ([], "solves")
    assert "Uniqueness was not tested" in str(report)


def test_a_second_answer_on_a_late_case_holds_the_earlier_ones_to_counts():
    def solver(record):
        return two_answers(record)[: 2 if record["genre"] == "kuromasu" else 1]

    report = crosscheck(solver, puzzles=[AMBIGUOUS, Puzzle("kuromasu", [[None] * 2] * 2)])
    assert [(each.kind, each.genre) for each in report.failures] == [("false-unique", "usowan")]


@pytest.mark.parametrize("sort", SORTS)
def test_a_failure_on_one_sort_of_board_is_told_apart_and_hides_no_other(sort):
    def solver(record):
        if SORTS[sort](next(loads(json.dumps(record)))):
            raise IndexError("not such boards")
        return mutant_solver.solve(record, "at-most")

    report = crosscheck(solver, genre="heyawake", **SMALL)
    failures = {(each.kind, each.only_with): each for each in report.failures}
    assert failures.keys() == {("crash", sort), ("invalid", None)}
    assert failures["crash", sort].cases > 1
    assert not report.stopped_early
    assert f"--no-{sort} leaves them out" in str(report)
    narrowed = crosscheck(solver, genre="heyawake", **SMALL, **{sort.replace("-", "_"): False})
    assert [each.kind for each in narrowed.failures] == ["invalid"]
    assert not SORTS[sort](narrowed.failures[0].puzzle)


def test_two_crashes_are_told_apart_by_their_boards():
    def solver(record):
        grid = record["grid"]
        assert len(grid) == len(grid[0])
        assert not any(5 in row and 3 in row for row in grid)
        return two_answers(record)

    report = crosscheck(solver, genre="kuromasu", **SMALL | {"cases": 120})
    assert {(each.kind, each.only_with) for each in report.failures} == {("crash", "oblong"), ("crash", None)}


def test_five_timeouts_stop_the_run():
    report = crosscheck(lambda record: time.sleep(0.002), timeout=0.001, **SMALL)
    assert (report.cases, report.stopped_early) == (5, True)
    assert [(each.kind, each.cases) for each in report.failures] == [("timeout", 5)]


def test_the_hint_on_genres_comes_only_where_one_genre_fails():
    only_kuromasu = crosscheck(lambda record: two_answers(record | {"genre": "kuromasu"}), max_failures=0, **SMALL)
    assert "give --genre" in str(only_kuromasu)
    assert "--genre" not in str(crosscheck(lambda record: mutant_solver.solve(record, "no-chains"), **SMALL))


def test_a_command_gives_the_report_of_the_command_line(tmp_path):
    command = [sys.executable, "-S", "-c", "print('none')"]
    report = crosscheck(command, cases=2, code="a", save=tmp_path / "a.json", save_cases=tmp_path / "b.json")
    (printed,) = records(cli("crosscheck", "--cases", 2, "--code", "a", "--format", "json", "--", *command))
    assert json.loads(json.dumps(report.to_dict())) | {"seconds": None} == printed | {"seconds": None}
    assert [each.bare() for each in load(tmp_path / "a.json")] == [report.failures[0].puzzle]
    assert len(json.loads((tmp_path / "b.json").read_text())) == 2
    with pytest.raises(InputError, match="would be destroyed"):
        crosscheck(command, puzzles=tmp_path / "a.json", save=tmp_path / "a.json")


def test_ctrl_c_prints_the_failures_so_far(tmp_path):
    code = f"""import time
if "kuromasu" in input():
    open({str(tmp_path / "asked")!r}, "w")
    time.sleep(99)
print("none")"""
    boards = [f"--puzzles={dumps(each)}" for each in (USOWAN, KUROMASU)]
    process = start("crosscheck", *boards, "--jobs", 1, "--", sys.executable, "-S", "-c", code)
    while not (tmp_path / "asked").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    printed, errors = process.communicate(timeout=20)
    assert process.returncode == 130
    assert "Failure 1, missed" in printed
    assert "interrupted, after 1 of 2 cases" in errors


@pytest.mark.parametrize(
    "reply",
    [
        "1 0 0\n0 1 0\n0 0 0",
        "100\n010\n000",
        "3 3\nx - -\n- x -\n- - -",
        "# 1 0\n1 # .\n. 1 0",
        "x,1!,0\n1,x,\n,1,0",
        "#10\n1#.\n.10",
        dumps(USOWAN.with_shading(USOWAN_ANSWER.shading), "text"),
        dumps(USOWAN.with_shading(USOWAN_ANSWER.shading)),
        "[[1, 0, 0], [0, 1, 0], [0, 0, 0]]",
        '["#..", ".#.", "..."]',
        '[["#..", ".#.", "..."]]',
        '{"answers": [[[true, false, false], [false, true, false], [false, false, false]]]}',
        '{"answers": [[["#", 1, 0], [1, "#", null], [null, 1, 0]]]}',
        '{"answers": [[[0, 0], [1, 1]]]}',
        '{"answers": [["r1c1", "r2c2"]]}',
        '{"solution": ["x--", "-x-", "---"]}',
    ],
)
def test_a_reply_may_spell_an_answer_in_any_way_that_we_read(reply):
    assert parse_reply(reply, USOWAN).answers == (USOWAN_ANSWER,)


def test_digits_and_shapes_in_a_reply():
    assert parse_reply("1 #1 2\n2 3 1\n# 1 3", HITORI).answers == (Answer((".#.", "...", "#..")),)
    two_wide = Puzzle("kuromasu", [[None] * 2] * 2)
    assert parse_reply('{"answers": [[[0, 0], [0, 1]]]}', two_wide).answers == (Answer(("..", ".#")),)
    assert parse_reply("2 .\n. .", Puzzle("aquapelago", [[2, None], [None, None]])).answers == (Answer(("#.", "..")),)
    assert parse_reply("# 1 0\n1 # .\n. 1 q", USOWAN).fault[0] == "malformed"


def test_a_function_may_return_arrays_and_our_answers():
    def as_arrays(record):
        return [np.array([[cell == "#" for cell in row] for row in rows]) for rows in two_answers(record)]

    assert crosscheck(as_arrays, genre="kuromasu", **SMALL)
    assert crosscheck(lambda link: solve(next(loads(link)), 2).answers, genre="hitori", send="url", **SMALL)
    assert crosscheck(lambda record: None, puzzles=[USOWAN]).failures[0].kind == "malformed"


@pytest.mark.parametrize("genre", [slow(genre) for genre in mutant_solver.GENRE_MISTAKES])
def test_each_planted_mistake_fails_on_some_board_and_the_solver_has_no_other(genre, tmp_path):
    """A mistake that all genres share need show in only one, and Heyawake's cases show all of those."""
    crosscheck(None, genre=genre, code="c", save_cases=tmp_path / "cases.jsonl", engine="sat")
    cases = sorted(load(tmp_path / "cases.jsonl"), key=lambda puzzle: puzzle.board.size)
    assert crosscheck(two_answers, puzzles=cases, engine="sat")
    for mistake in mutant_solver.mistakes_of(genre) if genre == "heyawake" else mutant_solver.GENRE_MISTAKES[genre]:
        assert any(mutant_solver.fails(mistake, json.loads(dumps(puzzle))) for puzzle in cases), mistake


def test_a_saved_false_unique_fails_again_when_it_is_replayed(tmp_path):
    def finds_one(record):
        return [list(each.rows) for each in solve(Puzzle.from_dict(record), engine="sat").answers]

    saved = tmp_path / "failures.jsonl"
    assert not crosscheck(finds_one, puzzles=[AMBIGUOUS], claims="counts", save=saved)
    assert [failure.kind for failure in crosscheck(finds_one, puzzles=saved).failures] == ["false-unique"]
