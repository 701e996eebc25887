import subprocess
import sys

import pytest

import csp_puzzles
from csp_puzzles import InputError, Puzzle, check, dumps, verify
from tests.support import AMBIGUOUS, IMPOSSIBLE, USOWAN, USOWAN_ANSWER, cli

LINK = "https://puzz.link/p?kurodoko/5/4/4j65l34j7"


@pytest.mark.parametrize("wrong", [LINK, [LINK], None])
@pytest.mark.parametrize(
    "name",
    ["verify", "solve", "check", "diagnose", "repair", "grade", "hint", "fill", "dumps", "to_svg", "to_pdf", "to_html"],
)
def test_a_link_or_a_list_in_a_puzzles_place(name, wrong):
    with pytest.raises(InputError, match=r"Puzzle is needed|list of one puzzle"):
        getattr(csp_puzzles, name)(wrong)


@pytest.mark.parametrize(
    "arguments", [{"grid": [1, 2]}, {"grid": [[1]], "answer": ["."]}, {"grid": [[1]], "dots": [(0, 1)]}]
)
def test_a_puzzle_checks_what_it_is_given(arguments):
    with pytest.raises(InputError):
        Puzzle("kuromasu", **arguments)


def test_every_name_can_be_imported():
    assert all(getattr(csp_puzzles, name).__name__ == name for name in csp_puzzles.__all__)


@pytest.mark.parametrize("reply", ["", [], (), 0, False, {}, ["#.."]])
def test_check_never_judges_the_stored_answer_in_place_of_a_reply(reply):
    with pytest.raises(InputError, match="answer"):
        check(USOWAN.with_shading(USOWAN_ANSWER.shading), reply)


@pytest.mark.parametrize("reply", [["#..", ".#.", "..."], "#..\n.#.\n...\n", [[1, 0, 0], [0, 1, 0], [0, 0, 0]]])
def test_check_reads_plain_rows(reply):
    assert check(USOWAN.with_shading([8]), reply) == []
    assert check(USOWAN.with_shading(USOWAN_ANSWER.shading), ["...", "...", "..#"])


def test_no_solver_is_deleted_at_exit_while_a_thread_may_run_it():
    program = (
        "import pysolvers, csp_puzzles as c\n"
        "from csp_puzzles.core.deadline import Deadline\n"
        "from csp_puzzles.solving.cut_loop import cut_loop_for\n"
        "pysolvers.minicard_del = lambda solver: print('deleted')\n"
        "puzzle = c.Puzzle('kuromasu', [[None]])\n"
        "cut_loop_for(puzzle, Deadline())\n"
        "running = cut_loop_for(puzzle, Deadline())\n"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "deleted\n"


@pytest.mark.parametrize("timeout", [0, 10])
@pytest.mark.parametrize("shaded", [None, [0, 4], [0], [6]], ids=["bare", "right", "unfinished", "wrong"])
@pytest.mark.parametrize("puzzle", [USOWAN, AMBIGUOUS, IMPOSSIBLE], ids=["unique", "multiple", "none"])
def test_a_result_is_true_just_where_its_command_succeeds(puzzle, shaded, timeout):
    puzzle = puzzle.with_shading(shaded)
    for name in "verify", "solve", "diagnose", "grade", "hint":
        succeeds = cli(name, dumps(puzzle), "--timeout", timeout).exit_code == 0
        assert bool(getattr(csp_puzzles, name)(puzzle, timeout=timeout)) == succeeds, name
    is_right = puzzle.bare() == USOWAN and timeout > 0
    assert bool(verify(puzzle, timeout=timeout)) == (is_right and shaded in (None, [0, 4]))
    assert bool(verify(puzzle, marks=True)) == (cli("verify", dumps(puzzle), "--marks").exit_code == 0)
