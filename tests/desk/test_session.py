"""Tests of a session with its real workers, and without a browser."""

import asyncio
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import Mock

import pytest

from csp_puzzles import dumps, load
from csp_puzzles.core.errors import GenreError
from csp_puzzles.core.puzzle import blank
from csp_puzzles.desk.analysis import SolverOptions, analyse
from csp_puzzles.desk.autosave import DraftFile
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.requests import handle
from csp_puzzles.desk.session import Session
from csp_puzzles.desk.workers import WorkerPool
from csp_puzzles.genres.own_genres import forget, load_rules
from tests.support import AMBIGUOUS, IMPOSSIBLE, KUROMASU, slow_puzzle


def test_no_board_is_ever_published_beside_the_verdict_of_another(tmp_path):
    """Each board is replaced at some stage of its work, and the slow one before it has any verdict."""
    slow, path, seen = slow_puzzle(), tmp_path / "a.json", set()
    verdicts = {KUROMASU: "unique", slow: None, AMBIGUOUS: "multiple", IMPOSSIBLE: "none"}
    others = set(multiprocessing.active_children())

    async def set_them():
        session = Session(Draft.of(KUROMASU), DraftFile(path), SolverOptions("sat", None))
        session.start()
        try:
            for puzzle in *verdicts, KUROMASU:
                session.replace(Draft.of(puzzle))
                assert list(load(path)) == [puzzle]
                async for _ in session.events.updates():
                    parts = session.events.parts
                    seen.add((parts["board"]["record"], verdict := parts["analysis"].get("verdict")))
                    if verdict == verdicts[puzzle]:
                        break
                if puzzle is slow:
                    await asyncio.sleep(0.05)
                    await handle(session, {"do": "mark", "cell": [0, 0], "shades": False})
                    assert next(load(path)).dots == ((0, 0),)
        finally:
            session.close()

    asyncio.run(asyncio.wait_for(set_them(), 60))
    assert seen == {(dumps(puzzle), each) for puzzle, verdict in verdicts.items() for each in (None, verdict)}
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.slow
def test_a_job_outlives_workers_that_were_killed_while_idle():
    others = set(multiprocessing.active_children())

    async def run_twice():
        workers, job = WorkerPool(int), partial(iter, [1, 2])
        try:
            first = [each async for each in workers.run(job)]
            for child in set(multiprocessing.active_children()) - others:
                child.kill()
            return first, [each async for each in workers.run(job)]
        finally:
            workers.close()

    with ThreadPoolExecutor() as apart:  # the browser's driver may have a loop on this thread
        assert apart.submit(asyncio.run, run_twice()).result(60) == ([1, 2], [1, 2])


def test_a_proposal_stays_in_its_draft_when_an_earlier_one_is_opened_and_redo_leaves_it(drafts):
    DraftFile().write(Draft.of(AMBIGUOUS))
    session = Session(Draft.of(KUROMASU.edited({0: "?"})), None, SolverOptions("sat", None))
    session.scheduler = Mock(propose=lambda *asked: asked[-1](KUROMASU))
    session.events.publish(proposal={})
    session.list_drafts()
    session.edit(Draft.of(IMPOSSIBLE))
    session.undo()
    session.propose("fill", {})
    session.redo()
    session.reopen(session.events.parts["drafts"]["earlier"][0][0])
    assert session.shown.puzzle == AMBIGUOUS
    kept = {(next(load(path)), DraftFile(path).read().shown.puzzle) for path in drafts.iterdir()}
    assert kept == {(AMBIGUOUS, AMBIGUOUS), (KUROMASU.edited({0: "?"}), KUROMASU)}


# Only a 1 has a function that keeps a cache, so a worker that never sees a 1 cannot catch it by itself.
CACHING = """
from csp_puzzles import Count, Genre, Value

def clue(board, cell, number):
    known = {}

    def cached(shaded):
        if not known:
            known["count"] = sum(each in shaded for each in board.neighbours[cell])
        return known["count"]

    return [Value(cached, 1) if number == 1 else Count(board.neighbours[cell], number)]

GENRE = Genre("caching", words="A number counts the shaded cells beside it.", numbers=range(3), clue=clue)
"""


@pytest.mark.slow
def test_a_genre_that_one_worker_catches_gets_no_result_from_any(tmp_path):
    async def verdict(workers, number):
        job = partial(analyse_beside, number)
        try:
            first, *_ = [each async for each in workers.run(job)]
            return first["verdict"]
        except GenreError:
            return "caught"

    async def ask_in_turn():
        workers = WorkerPool(int)
        try:
            found = [await verdict(workers, 2), await verdict(workers, 1)]
            for child in set(multiprocessing.active_children()) - others:
                child.kill()
            return [*found, await verdict(workers, 2)]
        finally:
            workers.close()

    others = set(multiprocessing.active_children())
    (rules := tmp_path / "rules.py").write_text(CACHING)
    load_rules(rules)
    try:
        with ThreadPoolExecutor() as apart:
            assert apart.submit(asyncio.run, ask_in_turn()).result(60) == ["multiple", "caught", "caught"]
    finally:
        forget("caching")


def analyse_beside(number):
    return analyse(blank("caching", 3, 3).with_clues({4: number}), SolverOptions("sat", None))
