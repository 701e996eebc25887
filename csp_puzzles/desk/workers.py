"""A pool of warm worker processes for jobs, so that nothing slow holds up drawing or saving.

A job is a generator, which its worker advances one step at a time. A job is stopped by asking for no further step. A
worker that then takes too long to finish its step is killed, which works whatever it is doing, and leaves no
half-changed solver behind.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from csp_puzzles.core.errors import GenreError, PuzzleError, WorkerError
from csp_puzzles.genres.own_genres import PackedGenre, packed_genres, tell_workers_of
from csp_puzzles.parallel import pools

Job = Callable[[], Iterator[Any]]
"""A generator function. It must never yield None, which marks the end of a job."""

_GRACE_SECONDS = 0.25
_MIN_WORKERS = 2  # so that one is free for the next board while the other lets go of the last

_steps: Iterator[Any] = iter(())  # in a worker, what is left of its job


def _begin(genres: list[PackedGenre], job: Job) -> Any:
    global _steps
    for genre in genres:
        genre.unpack()
    _steps = job()
    return _step()


def _step() -> Any:
    try:
        return next(_steps, None)
    except PuzzleError:
        raise
    except Exception as error:  # which may not even be picklable
        raise PuzzleError(f"csp-puzzles failed: {error!r}") from None


async def _result_of(step: "asyncio.Future[Any]") -> Any:
    """Wait for a step, which goes on if the wait is cancelled. From Python 3.14, `asyncio.shield` logs its error."""
    await asyncio.wait([step])
    return step.result()


def _collect_error(step: "asyncio.Future[Any]") -> BaseException | None:
    """Return the error of a finished step, if any, and so stop asyncio from logging it."""
    return None if step.cancelled() else step.exception()


class _Worker(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._pool = self.enter_context(pools.processes(1))

    def submit(self, task: pools.Task) -> "asyncio.Future[Any]":
        return asyncio.wrap_future(self._pool.submit(task))


class WorkerPool:
    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up, self._jobs = warm_up, 0
        self._all: set[_Worker] = set()
        self._free = asyncio.LifoQueue[_Worker]()

    async def run(self, job: Job) -> AsyncGenerator[Any, None]:
        """Yield a job's results. If its worker is lost it starts again, at most once for each worker in the pool."""
        self._jobs += 1
        try:
            for retries in reversed(range(len(self._all) + 1)):
                self._top_up()
                worker = await self._free.get()
                step = worker.submit(partial(_begin, packed_genres(), job))
                try:
                    while (result := await _result_of(step)) is not None:
                        yield result
                        step = worker.submit(_step)
                    return
                except WorkerError:
                    if not retries:
                        raise
                except GenreError as error:
                    tell_workers_of(error)
                    raise
                finally:
                    limit = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._replace, worker)
                    step.add_done_callback(partial(self._release, worker, limit))
        finally:
            self._jobs -= 1

    def close(self) -> None:
        while self._all:
            self._all.pop().close()

    def _top_up(self) -> None:
        while len(self._all) < max(_MIN_WORKERS, self._jobs):
            worker = _Worker()
            self._all.add(worker)
            worker.submit(self._warm_up).add_done_callback(partial(self._offer, worker))

    def _offer(self, worker: _Worker, last: "asyncio.Future[Any]") -> None:
        """Mark a worker as free, even one that could not start, so that a job fails and does not wait for ever."""
        _collect_error(last)
        self._free.put_nowait(worker)

    def _release(self, worker: _Worker, limit: asyncio.TimerHandle, last: "asyncio.Future[Any]") -> None:
        limit.cancel()
        if isinstance(_collect_error(last), WorkerError):
            self._replace(worker)
        elif worker in self._all:
            self._offer(worker, last)

    def _replace(self, worker: _Worker) -> None:
        if worker in self._all:
            self._all.remove(worker)
            worker.close()
            self._top_up()
