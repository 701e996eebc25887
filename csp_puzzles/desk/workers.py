"""Warm processes for all that may take long, so that none of it holds up drawing or saving.

A job is a generator, and its worker takes one step of it at a time. To stop a job is to ask for no more. A worker
that is then long over its step is killed, which works whatever it is doing, and leaves no half-changed solver behind.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from csp_puzzles.core import pools
from csp_puzzles.core.errors import PuzzleError, WorkerError
from csp_puzzles.core.parallel import FOR_WORKERS

Job = Callable[[], Iterator[Any]]
"""It never yields None."""

_GRACE_SECONDS = 0.25
_FEWEST = 2
"""So that one is free for the next board while the other lets go of the last."""

_steps: Iterator[Any] = iter(())
"""In a worker, what is left of its job."""


def _begin(set_up: list[Callable[[], object]], job: Job) -> Any:
    global _steps
    for each in set_up:
        each()
    _steps = job()
    return _step()


def _step() -> Any:
    try:
        return next(_steps, None)
    except PuzzleError:
        raise
    except Exception as error:  # which may not even be fit to send
        raise PuzzleError(f"csp-puzzles failed: {error!r}") from None


def _failure_of(step: "asyncio.Future[Any]") -> BaseException | None:
    """Once it is asked for, asyncio no longer reports it."""
    return None if step.cancelled() else step.exception()


class _Worker(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._pool = self.enter_context(pools.processes(1))

    def ask(self, task: pools.Task) -> "asyncio.Future[Any]":
        return asyncio.wrap_future(self._pool.submit(task))


class Workers:
    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up, self._jobs = warm_up, 0
        self._all: set[_Worker] = set()
        self._free = asyncio.LifoQueue[_Worker]()

    async def run(self, job: Job) -> AsyncGenerator[Any, None]:
        self._jobs += 1
        try:
            self._top_up()
            worker = await self._free.get()
            step = worker.ask(partial(_begin, list(FOR_WORKERS.values()), job))
            try:
                while (result := await asyncio.shield(step)) is not None:
                    yield result
                    step = worker.ask(_step)
            finally:
                limit = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._replace, worker)
                step.add_done_callback(lambda _: limit.cancel())
                step.add_done_callback(partial(self._release, worker))
        finally:
            self._jobs -= 1

    def close(self) -> None:
        while self._all:
            self._all.pop().close()

    def _top_up(self) -> None:
        while len(self._all) < max(_FEWEST, self._jobs):
            self._all.add(worker := _Worker())
            worker.ask(self._warm_up).add_done_callback(partial(self._offer, worker))

    def _offer(self, worker: _Worker, last: "asyncio.Future[Any]") -> None:
        """Even one that could not start, so that a job hears of it and does not wait for ever."""
        _failure_of(last)
        self._free.put_nowait(worker)

    def _release(self, worker: _Worker, last: "asyncio.Future[Any]") -> None:
        if isinstance(_failure_of(last), WorkerError):
            self._replace(worker)
        elif worker in self._all:
            self._offer(worker, last)

    def _replace(self, worker: _Worker) -> None:
        if worker in self._all:
            self._all.remove(worker)
            worker.close()
            self._top_up()
