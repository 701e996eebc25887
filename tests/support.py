"""Boards and helpers that tests share."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from csp_puzzles import Answer, Puzzle, load, loads
from csp_puzzles.cli.app import app
from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.shading import draw_shading

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
FLAGSHIPS = ["kuromasu", "usowan"]
GENRES = [*FLAGSHIPS, "heyawake", "hitori"]
DECLARED = ["yajisan-kazusan", "kurochute", "ayeheya", "context", "smullyan"]
FAMILY = [*GENRES, *DECLARED]
PUBLISHED = FAMILY[:7]
WITH_GROUPS = ["aquapelago", "akichiwake", "one-room-one-door", "oasis"]
EVERY_GENRE = [*FAMILY, *WITH_GROUPS]
ENGINES = ["cpsat", "sat"]
COMMAND = [sys.executable, "-m", "csp_puzzles"]


def slow(*values):
    """Return a parameter that only `pytest -m slow` runs."""
    return pytest.param(*values, marks=pytest.mark.slow)


def samples(quick, large=None, *, with_groups):
    """Pair each genre with a sample for the default run and one for `-m slow`, either of which may be None.

    The genres with groups take longer, so they have a pair of samples of their own.
    """
    sizes = dict.fromkeys(FAMILY, (quick, large)) | dict.fromkeys(WITH_GROUPS, with_groups)
    return [make(genre, size) for genre in sizes for make, size in zip((pytest.param, slow), sizes[genre]) if size]


_ = None
KUROMASU = Puzzle("kuromasu", [[4, _, _, _, _], [6, 5, _, _, _], [_, _, _, 3, 4], [_, _, _, _, 7]])
USOWAN = Puzzle("usowan", [[_, 1, 0], [1, _, _], [_, 1, 0]], [[0, 0, 0], [1, 1, 1], [1, 1, 1]])
USOWAN_ANSWER = Answer(("#..", ".#.", "..."))
AMBIGUOUS = Puzzle("usowan", [[_, 1, 0], [1, _, 1], [_, 1, 0]], USOWAN.rooms)
IMPOSSIBLE = Puzzle("kuromasu", [[5, _, 2], [_, _, _], [_, _, 4]])
HEYAWAKE = Puzzle("heyawake", [[2, _, _], [0, _, _], [_, _, _]], [[0, 0, 0], [1, 1, 1], [1, 1, 1]])
HITORI = Puzzle("hitori", [[1, 1, 2], [2, 3, 1], [3, 1, 3]])
SAMPLES = {"kuromasu": KUROMASU, "usowan": USOWAN, "heyawake": HEYAWAKE, "hitori": HITORI}


def slow_puzzle():
    """Return a large board with a few large numbers, which keeps either solver busy for minutes."""
    empty = blank("kuromasu", 70, 70)
    numbers = genre_of(empty).clue_scheme.true_numbers(empty, draw_shading(empty.board, Rng(1), 700))
    return empty.with_clues({cell: value for cell, value in numbers.items() if value > 14 and cell % 13 < 2})


def typed(text):
    """Read a typed grid with `/` for line ends. With no heading it is a Kuromasu or, with rooms, a Usowan."""
    heading = "" if text.startswith(tuple(EVERY_GENRE)) else "usowan/" if "//" in text else "kuromasu/"
    (puzzle,) = loads((heading + text).replace("/", "\n"))
    return puzzle


@cache
def corpus(name):
    if not CORPUS.is_dir():
        pytest.skip("the published puzzles are not beside the checkout, in ../shared/corpus")
    return [json.loads(line) for line in (CORPUS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def hand_set(genre):
    """Return the published puzzles, except the Kuromasu of the one author whose puzzles look generated."""
    authors = {each["id"]: each.get("author", "Janko") for each in corpus("levels")}
    records = [each for each in corpus(genre) if genre != "kuromasu" or "Janko" not in authors.get(each["id"], "Janko")]
    return list(map(from_record, records))


def shared_input(name):
    corpus("links")  # skips where the shared files are missing
    (puzzle,) = load(CORPUS.parent / "inputs" / name)
    return puzzle


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/games") or pytest.skip(f"{name} is not installed")


def cli(*args, input=None):
    return CliRunner().invoke(app, list(map(str, args)), input=input, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def start(*args, **options):
    """Start the command as a process in a group of its own, as a shell would."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*COMMAND, *map(str, args)], stdout=pipe, stderr=pipe, text=True, start_new_session=True, **options
    )


def assert_gone(pid):
    """Assert that a killed process ends.

    That takes a moment, and it may then stay a zombie under an init that never reaps.
    """
    with suppress(psutil.NoSuchProcess):
        for _ in range(500):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.01)
        pytest.fail(f"process {pid} is still running")
