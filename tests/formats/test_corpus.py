"""Tests of the formats on files that other programs wrote."""

import subprocess
from dataclasses import replace

import pytest

from csp_puzzles import dumps, generate, loads, verify
from csp_puzzles.formats.record import from_record
from tests.support import corpus, program


@pytest.mark.parametrize("name", ["pzpr", "pzpr-siblings", "pzpr-family", "pzpr-groups"])
def test_what_pzpr_wrote(name):
    for item in corpus(name):
        puzzle = from_record(item["record"])
        assert list(loads(item["url"])) == [puzzle.bare()]
        assert dumps(puzzle, "url").partition("?")[2].rstrip("/") == item["url"].partition("?")[2].rstrip("/")
        (saved,) = loads(item["pzprv3"])
        assert replace(saved, dots=()) == puzzle
        assert list(loads(dumps(saved, "pzprv3"))) == [saved]


@pytest.mark.parametrize("name", ["links", "family-links"])
def test_links_in_the_wild(name):
    for item in corpus(name):
        (puzzle,) = loads(item["url"])
        assert (puzzle, verify(puzzle, engine="sat").verdict) == (from_record(item["record"]).bare(), item["verdict"])


@pytest.mark.parametrize("name", ["tatham", "singles"])
def test_what_tathams_games_wrote(name):
    for item in corpus(name):
        puzzle = from_record(item["record"])
        assert (list(loads(item["tatham"])), dumps(puzzle, "tatham")) == ([puzzle.bare()], item["tatham"])


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_the_puzzlekit_data_set(between):
    for genre in {item["record"]["genre"] for item in corpus("puzzlekit")}:
        items = [item for item in corpus("puzzlekit") if item["record"]["genre"] == genre]
        puzzles = [from_record(item["record"]) for item in items]
        problems = between.join(item["problem"] for item in items)
        solved = between.join(item[part] for item in items for part in ("problem", "solution"))
        assert list(loads(problems, genre=genre)) == [each.bare() for each in puzzles]
        assert list(loads(solved, genre=genre)) == puzzles


@pytest.mark.parametrize(("genre", "game"), [("kuromasu", "sgt-range"), ("hitori", "sgt-singles")])
def test_tathams_games_accept_our_ids(genre, game):
    def accepted(game_id):
        command = [program(game), "--print", "1x1"]
        return subprocess.run(command, input=game_id + "\n", text=True, capture_output=True).returncode == 0

    game_id = dumps(generate(genre, "20x6", level=2, code="range"), "tatham")
    assert accepted(game_id)
    assert not accepted(game_id + "a")
