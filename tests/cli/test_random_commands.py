"""Every command, with random documented options, on small whole and damaged boards of every genre.

`RANDOM_COMMANDS_SCALE=100 pytest -m "" tests/cli/test_random_commands.py` runs a hundred times as many.
"""

import os
import random
import shlex
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
import typer

from csp_puzzles import InputError, Puzzle, dumps, generate, loads
from csp_puzzles.cli.app import app
from csp_puzzles.core.clues import ARROWS, clue_of
from csp_puzzles.formats.api import WRITERS
from csp_puzzles.solving.compiler import compile_puzzle
from tests import brute
from tests.support import AMBIGUOUS, EVERY_GENRE, KUROMASU, USOWAN, cli, records, shared_input, slow

COMMANDS = typer.main.get_command(app).commands
SEEDS = [0, *map(slow, range(1, 2 * int(os.environ.get("RANDOM_COMMANDS_SCALE", 1))))]
VARIANT = """from csp_puzzles import Genre, Value
def always(board, rooms):
    return [Value(lambda shaded: 0 in shaded and board.size - 1 in shaded, False)]
GENRE = Genre("mine", base="usowan", words="Two opposite corners are not both shaded.", always=always)
"""
SOLVERS = [["true"], ["echo", "none"], ["cat"], ["echo", '{"count": 2}'], ["no-such-solver"], []]
VALUES = {
    "author": ["A. Setter", ""],
    "cases": [1, 3],
    "cell": ["r1c1", "R2C3"],
    "clues": [30, "55%", 100],
    "code": ["a", "b", "", "two words"],
    "count": [1, 2],
    "font": ["board.txt", "missing.ttf"],
    "genre": EVERY_GENRE,
    "jobs": [1],
    "level": [1, 2, 3, 4, 5, 6, "1-3"],
    "limit": [0, 1, 3],
    "max_failures": [0, 1],
    "max_size": [3, 5],
    "not_in": ["board.txt", "empty.json"],
    "numbers": [1, 2, 3, 5, "1,2", "2-6", "0-3"],
    "output": ["out.json", "out.jsonl", "out.txt", "-"],
    "paper": ["a5", "6x9in"],
    "port": [0],
    "preface": ["board.txt"],
    "proof": ["out.drat"],
    "puzzles": ["board.txt"],
    "rules": ["mine.py"],
    "save": ["failures.json"],
    "save_cases": ["cases.jsonl"],
    "size": [4, 5, "6x4", "5x6"],
    "start": [1, 2],
    "technique": ["wall", "trial=2", "neighbour=3", "reach"],
    "timeout": [0, 0.01, 0.1, 0.2],
    "title": ["Club <b> night", "夜", ""],
}
BAD_VALUES = [".", "", "board.txt", "empty.json", "no/such.file", "nan", "-1", "0", "r9c9", "1x1", "99999999999"]
OUTPUTS = {"print": ["out.pdf", "out.pdf", "out-{n}.svg", "out-{n}.png"], "play": ["out.html"]}
CHANCE = dict.fromkeys(["input_format", "font", "start", "rules", "genre", "preface", "size"], 0.04) | {"numbers": 0.5}
NEEDS_PER_CLUSTER = "scheduler"


@cache
def made(genre):
    return [generate(genre, size, level=2, code="whole", engine="sat") for size in ("5x5", "6x5")]


def any_clue(rng, puzzle):
    number = rng.choice([None, 0, 1, 2, 3, 4, 5, 7, 40])
    return clue_of(number, rng.choice(ARROWS) if puzzle.traits.has_arrows and rng.random() < 0.9 else "")


def any_board(rng, genre):
    """Return a generated puzzle or a tiny random board, with some of its clues and marks damaged."""
    puzzle = rng.choice(made(genre))
    if rng.random() < 0.3:
        width, height = rng.randint(1, 4), rng.randint(1, 4)
        rooms = brute.random_rooms(rng, width, height) if puzzle.rooms else None
        puzzle = Puzzle(genre, [[None] * width] * height, rooms)
    cells = range(puzzle.board.size)
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        share = rng.choice([0.05, 0.3, 0.8, 1])
        some = [cell for cell in cells if rng.random() < share]
        damages = [
            lambda each, some=some: each.without(some),
            lambda each, some=some: each.edited({cell: "?" for cell in some if cell in each.clues}),
            lambda each, some=some: each.edited({cell: any_clue(rng, each) for cell in some}),
            lambda each: each.edited({rng.choice(cells): any_clue(rng, each)}),
            lambda each, some=some: each.with_shading(each.shading.difference(some)),
            lambda each: each.with_shading(each.shading ^ {rng.choice(cells)}),
            lambda each, some=some: replace(each, dots=each.board.cells(some)),
            lambda each: each.unmarked(),
        ]
        with suppress(InputError):  # two numbers in one room
            puzzle = rng.choice(damages)(puzzle)
    return puzzle


def any_text(rng, genre, count):
    for format in [rng.choice(["json", "json", "json", *WRITERS]), "json"]:
        with suppress(InputError):
            text = "\n\n".join(dumps(any_board(rng, genre), format) for _ in range(count))
            at = rng.randrange(len(text))
            return text if rng.random() < 0.9 else text[:at] + rng.choice(["", "?", "\n", "9"]) + text[at + 1 :]
    return ""


def choices_of(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [choice for part in get_args(annotation) for choice in choices_of(part)]


def any_arguments(rng, name, genre):
    """Choose random arguments. Any declared option may come up, so a new one fails here until it is given values."""
    options = {}
    for option in COMMANDS[name].params:
        if option.param_type_name != "option" or option.name == NEEDS_PER_CLUSTER:
            continue
        if option.is_flag:
            words = [rng.choice([*option.opts, *option.secondary_opts])]
        else:
            words = [option.opts[0], rng.choice(choices_of(option.type_descriptor.annotation) or VALUES[option.name])]
            if rng.random() < 0.05 and option.name not in ("cases", "count", "limit", "timeout", "port"):
                words[1] = rng.choice(BAD_VALUES)
        if rng.random() < CHANCE.get(option.name, 0.2):
            options[option.name] = words
    if name not in ("generate", "genres", "crosscheck"):  # puzzlekit's text names none
        options.setdefault("genre", ["--genre", genre])
    if name in OUTPUTS:
        options["output"] = ["-o", rng.choice(OUTPUTS[name])]
    if "timeout" in [option.name for option in COMMANDS[name].params]:
        options.setdefault("timeout", ["--timeout", 0.3])
    words = [word for each in options.values() for word in each]
    if name == "crosscheck":
        return [name, "--genre", genre, "--cases", 2, "--max-size", 4, *words, "--", *rng.choice(SOLVERS)]
    return [name, genre if name in ("generate", "genres") else "board.txt", *words]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_ends_with_a_documented_status_and_no_traceback(name, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("csp_puzzles.desk.server.serve", lambda *_: None)  # `edit` would wait for Ctrl-C
    Path("mine.py").write_text(VARIANT)
    Path("empty.json").write_text("[]\n")
    rng = random.Random(f"{name} {seed}")
    for genre in EVERY_GENRE:
        Path("board.txt").write_text(
            text := any_text(rng, genre, 1 if name in ("edit", "export", "fill") else 4), "utf-8"
        )
        arguments = list(map(str, any_arguments(rng, name, genre)))
        print(shlex.join(arguments), text, sep="\n", file=sys.stderr)  # shown if the command raises
        result = cli(*arguments)
        assert result.exit_code in (0, 1, 2, 3)
        for symptom in "Traceback", "internal error", "disagree", "final proof", "final check", "csp_puzzles/":
            assert symptom not in result.stderr
        assert result.exit_code != 2 or result.stderr


@pytest.mark.parametrize("command", ["verify", "solve", "diagnose", "grade", "hint", "repair"])
def test_an_unforeseen_error_costs_only_its_own_puzzle(command, monkeypatch):
    def failing(puzzle, *args, **options):
        if puzzle == KUROMASU:
            raise KeyError(6)
        return compile_puzzle(puzzle, *args, **options)

    monkeypatch.setattr("csp_puzzles.solving.cut_loop.compile_puzzle", failing)
    result = cli(command, "-", "--format", "json", input="\n".join(map(dumps, [USOWAN, KUROMASU, AMBIGUOUS])))
    assert result.exit_code == 1
    assert "<stdin>:2: internal error, please report it: KeyError: 6" in result.stderr
    assert [each["genre"] for each in records(result) if not each.get("error")] == ["usowan", "usowan"]


def test_repair_goes_on_past_a_given_number_that_it_may_not_write():
    drafts = [shared_input("cases/repair-numbers.json"), KUROMASU]
    result = cli("repair", "-", "--numbers", 5, "--format", "json", input="\n".join(map(dumps, drafts)))
    assert result.exit_code == 1
    assert "<stdin>:1: no repair was found" in result.stderr
    assert [each.bare() for each in loads(result.stdout)] == [KUROMASU]
