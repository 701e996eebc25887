import gc
import os
import signal

import pytest

from csp_puzzles.engines.sat import SatEngine
from csp_puzzles.genres.own_genres import forget, register

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test starts compiles the package anew
# A shell's background job ignores SIGINT, and so would the commands that the tests of Ctrl-C start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Freeze the garbage collector's objects, as the command does. Rescanning all imports would slow the tests."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(params=["cpsat", "sat", "totalizers"])
def encoding(request, monkeypatch):
    """Give an engine's name.

    MiniCard comes twice: before and after it changes from native constraints to totalizers.
    """
    if request.param == "totalizers":
        start = SatEngine._start
        monkeypatch.setattr(SatEngine, "_start", lambda self, with_totalizers: start(self, True))
    return request.param.replace("totalizers", "sat")


@pytest.fixture
def own_genre():
    """Register a genre for one test."""
    names = set()

    def add(genre):
        names.add(genre.name)
        register(genre, replace=True)
        return genre

    yield add
    for name in names:
        forget(name)
