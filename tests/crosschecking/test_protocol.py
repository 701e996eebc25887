"""Tests of the protocol with a solver, and the cases that it is sent."""

import json
import sys
from dataclasses import replace

import pytest

from csp_puzzles import Answer, Puzzle, check, dumps, load, solve, verify
from csp_puzzles.crosschecking.cases import seeded_cases
from csp_puzzles.crosschecking.judge import Failure, judge
from csp_puzzles.crosschecking.reply import parse_reply
from csp_puzzles.crosschecking.scope import SORTS, Scope, has_odd_room
from csp_puzzles.crosschecking.session import Session
from csp_puzzles.crosschecking.shrink import shrink
from csp_puzzles.crosschecking.solver import CommandSolver
from csp_puzzles.parallel.workers import Workers
from tests.support import AMBIGUOUS, FLAGSHIPS, GENRES, IMPOSSIBLE, USOWAN, assert_gone, cli, records

FIRST, SECOND = "#..\n.#.\n...\n", "...\n...\n#..\n"
LARGE = Puzzle("kuromasu", [[999999] * 100] * 100)  # more than a pipe holds


def python(code):
    return [sys.executable, "-S", "-c", code]


@pytest.mark.parametrize(
    ("puzzle", "reply", "counts", "kind"),
    [
        (USOWAN, FIRST, True, None),
        (USOWAN, '{"answers": [["#..", ".#.", "..."]]}', True, None),
        (USOWAN, "# . .\r\n. # .\r\n. . .\r\n", True, None),
        (USOWAN, '{"count": 1}', True, None),
        (USOWAN, '{"count": 1}', False, "malformed"),
        (USOWAN, '{"count": 3}', True, "false-multiple"),
        (USOWAN, f"{FIRST}\n{FIRST}", True, "false-multiple"),
        (USOWAN, SECOND, False, "invalid"),
        (USOWAN, "None", False, "missed"),
        (AMBIGUOUS, FIRST, False, None),
        (AMBIGUOUS, SECOND, False, None),
        (AMBIGUOUS, SECOND, True, "false-unique"),
        (AMBIGUOUS, f"{SECOND}\n{FIRST}", True, None),
        (IMPOSSIBLE, '{"answers": []}', True, None),
        (IMPOSSIBLE, '{"count": 1}', True, "invalid"),
    ],
)
def test_replies_are_judged(puzzle, reply, counts, kind):
    failure = judge(puzzle, verify(puzzle, engine="sat").answers, parse_reply(reply, puzzle), counts)
    assert (failure and failure.kind) == kind


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        ("import time; time.sleep(99)", "timeout", "had not read its input"),
        ("import sys\nwhile True: sys.stderr.write('x' * 9999)", "timeout", "no reply"),
        ("import sys\nwhile True: sys.stdout.write('#' * 99999)", "malformed", "4 MB"),
        ("raise ValueError('oops')", "crash", "oops"),
        ("import os; os.kill(os.getpid(), 9)", "crash", "signal 9"),
        ("print('hello')", "malformed", "hello"),
        ("print('{\"answers\": [5]}')", "malformed", "rows of"),
    ],
)
def test_a_solver_that_misbehaves(code, kind, words, stream):
    with CommandSolver(python(code), stream=stream, timeout=0.5 if kind == "timeout" else 30) as solver:
        fault = solver.ask(LARGE).fault
    assert fault[0] == kind
    assert words in fault[1]


@pytest.mark.parametrize("escapes", [False, True])
def test_children_that_are_left_behind_are_reported_and_killed(tmp_path, escapes):
    code = f"""import subprocess
child = subprocess.Popen(['sleep', '99'], start_new_session={escapes})
open({str(tmp_path / "pid")!r}, 'w').write(str(child.pid))
print('none')"""
    result = cli("crosscheck", "--puzzles", dumps(IMPOSSIBLE), "--format", "json", "--", *python(code))
    assert (result.exit_code, records(result)[0]["left_children"]) == (0, 1)
    pid = int((tmp_path / "pid").read_text())
    assert_gone(pid)


def test_the_command_runs_as_given_and_never_sees_the_answer(tmp_path):
    code = "import sys; open(sys.argv[1], 'w').write(sys.argv[2] + sys.stdin.read()); print('none')"
    (path := tmp_path / "own.json").write_text(dumps(IMPOSSIBLE.with_shading([1])))
    result = cli("crosscheck", "--puzzles", path, "--send", "text", "--", *python(code), tmp_path / "sent", "$HOME;*")
    assert result.exit_code == 0
    assert (tmp_path / "sent").read_text() == f"$HOME;*{dumps(IMPOSSIBLE, 'text')}\n"


def test_saved_failures_replay(tmp_path):
    saved, solver = tmp_path / "failures.jsonl", python("print('none')")
    first = cli("crosscheck", "--cases", 3, "--code", "a", "--save", saved, "--", *solver)
    assert first.exit_code == 1
    assert "Failure 1, missed, in 3 cases" in first.stdout
    assert "https://puzz.link/p?kurodoko/1/1/" in first.stdout
    again = records(cli("crosscheck", "--puzzles", saved, "--format", "json", "--jobs", 2, "--", *solver))[0]
    assert [each["kind"] for each in again["failures"]] == ["missed"]


def test_every_case_is_saved_with_our_verdict_even_if_the_run_stops_early(tmp_path):
    options = "crosscheck", "--cases", 4, "--code", "a", "--engine", "sat", "--save-cases"
    assert cli(*options, tmp_path / "run", "--max-failures", 1, "--", *python("print('none')")).exit_code == 1
    assert cli(*options, tmp_path / "alone").exit_code == 0
    saved, alone = list(load(tmp_path / "run")), list(load(tmp_path / "alone"))
    unasked = {"seconds": None, "failure": None}
    assert [dumps(replace(each, extra=each.extra | unasked)) for each in saved] == list(map(dumps, alone))
    assert [each.extra["failure"] for each in saved] == ["missed", None, None, None]
    assert saved[0].extra["seconds"] > 0
    assert saved[-1].extra["seconds"] is None
    assert [each.bare() for each in saved] == [case.puzzle for case in seeded_cases(FLAGSHIPS, 4, "a", Scope())]
    assert [each.extra["verdict"] for each in saved] == ["unique", "multiple", "unique", "none"]
    assert [len(each.extra["answers"]) for each in saved] == [1, 2, 1, 0]
    assert all(check(each, Answer(rows)) == [] for each in saved for rows in each.extra["answers"])


def test_saved_cases_and_failures_make_arrays_with_the_solvers_outcomes(tmp_path):
    boards = [f"--puzzles={dumps(each)}" for each in (USOWAN, IMPOSSIBLE, AMBIGUOUS)]
    files = "--save-cases", tmp_path / "cases.json", "--save", tmp_path / "failures.json", "-o", tmp_path / "run.json"
    assert (
        cli("crosscheck", *boards, *files, "--engine=sat", "--stream", "--", "sed", "-u", "s/.*/none/").exit_code == 1
    )
    cases, failures, run = [json.loads(path.read_text()) for path in files[1::2]]
    assert [each["failure"] for each in cases] == ["missed", None, "missed"]
    assert sum(each["seconds"] for each in cases) == pytest.approx(run["seconds"]["solver"]["total"])
    assert failures["id"] == "failure-1"


def test_a_case_that_timed_out_is_not_shrunk():
    result = cli("crosscheck", "--puzzles", dumps(USOWAN), "--timeout", 0.05, "--", "sleep", 99)
    assert "timeout" in result.stdout
    assert "shrunk" not in result.stdout
    assert dumps(USOWAN, "url") in result.stdout


@pytest.mark.parametrize(("width", "height"), [(7, 7), (7, 5), (5, 7)])
def test_a_shrunk_board_is_no_wider_and_no_higher(width, height):
    def test(puzzle):
        return Failure("crash", puzzle, "") if puzzle.board.size >= 0.8 * width * height else None

    shrunk = shrink(test(Puzzle("kuromasu", [[None] * width] * height)), test).puzzle
    assert shrunk.width <= width
    assert shrunk.height <= height
    assert shrunk.board.size < width * height


def test_a_case_that_we_cannot_decide_is_skipped():
    with CommandSolver(python("print('none')")) as solver:
        session = Session(solver, our_timeout=0)
        summary = session.run(map(session.decide, seeded_cases(GENRES, 3, "a", Scope())), Workers(1))
    assert (summary.skipped, summary.failures) == (3, [])


def test_a_missing_solver_is_bad_usage():
    result = cli("crosscheck", "--", "no-such-solver")
    assert result.exit_code == 2
    assert "cannot be started" in result.stderr
    assert "name the solver" in cli("crosscheck").stderr


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.slow
def test_cases_are_what_their_kinds_say(genre):
    cases = list(seeded_cases([genre], 80, "kinds", Scope()))
    verdicts = dict.fromkeys(["impossible", "wall", "empty-room", "returning-run"], "none")
    verdicts |= dict.fromkeys(["ambiguous", "lone-shaded", "far-apart", "two-answers", "sparse"], "multiple")
    for kind, puzzle in cases:
        if kind not in ("thin", "hidden", "long", "large", "long-wall", "long-detour"):
            assert verify(puzzle, engine="sat").verdict == verdicts.get(kind, "unique"), kind
        if kind in ("far-apart", "two-answers"):
            assert len(solve(puzzle, 3, engine="sat").answers) == 2
        if kind == "long":
            assert max(puzzle.width, puzzle.height) > 2 * min(puzzle.width, puzzle.height)
        assert puzzle.board.thin == (kind == "thin")
    widths = [puzzle.width for kind, puzzle in cases if kind == "unique"]
    assert widths == sorted(widths) != [3] * len(widths)
    assert cases == list(seeded_cases([genre], 80, "kinds", Scope()))


@pytest.mark.parametrize("genre", ["aquapelago", "oasis"])
def test_cases_suit_numbers_that_are_shaded_or_circled(genre):
    cases = list(seeded_cases([genre], 20, "kinds", Scope(frozenset(["hidden"]), 5)))
    verdicts = {kind: verify(puzzle, engine="sat").verdict for kind, puzzle in cases if puzzle.numbers}
    wanted = {"unique": "unique", "oblong": "unique", "ambiguous": "multiple", "impossible": "none", "wall": "none"}
    assert verdicts.items() >= wanted.items()


def test_boards_that_a_solver_does_not_claim_are_left_out():
    cases = list(seeded_cases(GENRES, 90, "scope", Scope(frozenset(SORTS), 12)))
    assert len(cases) == 90
    for _, puzzle in cases:
        assert not (puzzle.width != puzzle.height or "?" in puzzle.clues.values() or has_odd_room(puzzle))


def test_a_hitori_has_no_empty_cell():
    for _, puzzle in seeded_cases(["hitori"], 60, "full", Scope(frozenset(["hidden"]), 6)):
        assert len(puzzle.numbers) == puzzle.board.size


def test_no_board_passes_the_largest_size():
    cases = list(seeded_cases(GENRES, 70, "small", Scope(max_size=4)))
    assert (len(cases), max(max(puzzle.width, puzzle.height) for _, puzzle in cases)) == (70, 4)


@pytest.mark.parametrize(("max_size", "longest"), [(None, 24), (14, 14), (30, 30)])
def test_every_tenth_case_is_large(max_size, longest):
    cases = list(seeded_cases(["kuromasu"], 30, "large", Scope(max_size=max_size)))
    large = cases[9::10]
    assert [(kind, verify(puzzle, engine="sat").verdict) for kind, puzzle in large] == [
        ("large", "unique"),
        ("long-wall", "none"),
        ("long-detour", "unique"),
    ]
    sides = [side for _, puzzle in large for side in (puzzle.width, puzzle.height)]
    assert min(sides) >= 12
    assert max(sides) == longest


def test_crashes_are_one_failure_which_is_shrunk_and_saved(tmp_path):
    code = "import re, sys; sys.exit('bad number') if re.search('77|88', input()) else print('none')"
    boards = [f"--puzzles={dumps(Puzzle('kuromasu', [[number, None]]))}" for number in (77, 88)]
    assert cli("crosscheck", *boards, "--save", tmp_path / "saved", "--", *python(code)).exit_code == 1
    assert [each.grid for each in load(tmp_path / "saved")] == [((77,),)]
