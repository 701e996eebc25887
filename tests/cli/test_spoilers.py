"""Tests that what is made for a solver shows no part of the answer."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import dumps, loads, repair
from tests.formats.test_penpa import unpacked
from tests.support import USOWAN, USOWAN_ANSWER, cli

DRAFTS = {
    "repair": "kuromasu\n4 # . . .\n6 5 + . .\n. . . 3 4\n. . . . .\n",
    "fill": "kuromasu\n? # . . .\n? ? + . .\n. . . ? ?\n. . . . ?\n",
}


def made(command, *options):
    code = ["--code", "a"] if command == "fill" else []
    result = cli(command, "-", "--engine", "sat", *code, *options, input=DRAFTS[command])
    assert result.exit_code == 0
    return result.stdout


def assert_hides(link, answer):
    parts = unpacked(link.strip())
    assert (parts["m"], parts["p"].split("\n")[4]) == ("solve", "")
    assert len(json.loads(parts["a"])[0]) == len(answer.shaded)
    assert next(loads(link)).answer == answer


@pytest.mark.parametrize("command", DRAFTS)
@pytest.mark.parametrize("format", ["text", "pzprv3", "url", "tatham", "puzzlekit"])
def test_a_made_puzzle_has_none_of_the_drafts_marks(command, format):
    (puzzle,) = loads(made(command, "--format", format), genre="kuromasu")
    assert (puzzle.answer, puzzle.dots) == (None, ())


@pytest.mark.parametrize("command", DRAFTS)
def test_a_made_link_hides_the_answer_which_is_shown_when_asked_for(command):
    (shown,) = loads(made(command, "--answer"))
    assert (0, 1) in shown.answer.shaded
    assert_hides(made(command, "--format", "penpa"), shown.answer)


def test_a_record_with_dots_beside_its_answer_makes_a_link_to_solve():
    mended = repair(next(loads(DRAFTS["repair"])), engine="sat").puzzle
    assert_hides(dumps(mended, "penpa"), mended.answer)
    record = dumps(replace(USOWAN, answer=USOWAN_ANSWER, dots=[(2, 0)]))
    assert_hides(cli("convert", "-", "--format", "penpa", input=record).stdout, USOWAN_ANSWER)
