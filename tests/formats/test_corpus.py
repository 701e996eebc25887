"""Files that other programs wrote."""

import subprocess

import pytest

from csp_puzzles import dumps, generate, loads, verify
from csp_puzzles.formats.record import from_record
from tests.support import corpus, program


def test_what_pzpr_wrote():
    for item in corpus("pzpr"):
        puzzle = from_record(item["record"])
        assert list(loads(item["url"])) == [puzzle.bare()]
        assert dumps(puzzle, "url").partition("?")[2].rstrip("/") == item["url"].partition("?")[2].rstrip("/")
        assert list(loads(item["pzprv3"])) == list(loads(dumps(puzzle, "pzprv3"))) == [puzzle]


def test_links_in_the_wild():
    for item in corpus("links"):
        (puzzle,) = loads(item["url"])
        assert (puzzle, verify(puzzle, engine="sat").verdict) == (from_record(item["record"]).bare(), item["verdict"])


def test_what_range_wrote():
    for item in corpus("tatham"):
        puzzle = from_record(item["record"])
        assert (list(loads(item["tatham"])), dumps(puzzle, "tatham")) == ([puzzle.bare()], item["tatham"])


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_the_puzzlekit_data_set(between):
    items = corpus("puzzlekit")
    puzzles = [from_record(item["record"]) for item in items]
    assert list(loads(between.join(item["problem"] for item in items))) == [each.bare() for each in puzzles]
    assert list(loads(between.join(item[part] for item in items for part in ("problem", "solution")))) == puzzles


def test_range_accepts_our_ids():
    def accepted(game_id):
        command = [program("sgt-range"), "--print", "1x1"]
        return subprocess.run(command, input=game_id + "\n", text=True, capture_output=True).returncode == 0

    game_id = dumps(generate("kuromasu", "30x5", difficulty="minimal", code="range"), "tatham")
    assert accepted(game_id)
    assert not accepted(game_id + "a")
