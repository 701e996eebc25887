"""This module tests a session with its real workers, and without a browser."""

import asyncio
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from csp_puzzles import dumps, load
from csp_puzzles.desk.analysis import SolverOptions
from csp_puzzles.desk.autosave import DraftFile
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.requests import handle
from csp_puzzles.desk.session import Session
from csp_puzzles.desk.workers import Workers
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
        workers, job = Workers(int), partial(iter, [1, 2])
        try:
            first = [each async for each in workers.run(job)]
            for child in set(multiprocessing.active_children()) - others:
                child.kill()
            return first, [each async for each in workers.run(job)]
        finally:
            workers.close()

    with ThreadPoolExecutor() as apart:  # the browser's driver may have a loop on this thread
        assert apart.submit(asyncio.run, run_twice()).result(60) == ([1, 2], [1, 2])
