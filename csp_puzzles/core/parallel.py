"""Runs one function over many items, here, on local processes or on Dask, and keeps the order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from csp_puzzles.core.errors import InputError, WorkerError, one_line

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BEFORE_SPREADING = 0.5
_SECONDS_A_BATCH, _LARGEST_BATCH = 0.1, 200
_BATCHES_A_WORKER = 4
_CONNECT_SECONDS, _POLL_SECONDS = 10, 0.5


class _Pool(NamedTuple):
    executor: "Executor"
    size: int
    check_alive: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Workers:
    """With no `jobs` and no `scheduler`, all cores are used once the work has proved long enough to repay them."""

    jobs: int | None = None
    scheduler: str | None = None
    threads: bool = False
    """For work that only waits for other programs."""

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Generator[R, None, None]:
        """Takes items only a little ahead of the results, so memory stays flat. Close it to stop the workers."""
        items, jobs = iter(items), self.jobs or _cores()
        if not self.scheduler and (jobs == 1 or not self.jobs):
            spread_at = time.monotonic() + _SECONDS_BEFORE_SPREADING
            for item in items:
                yield work(item)
                if jobs > 1 and time.monotonic() > spread_at:
                    break
        first = list(islice(items, 2))
        if len(first) < 2 and not self.scheduler:
            yield from map(work, first)
            return
        with self._pool(jobs) as pool:
            yield from _in_order(pool, work, chain(first, items))

    def _pool(self, jobs: int) -> AbstractContextManager[_Pool]:
        if self.scheduler:
            return _dask(self.scheduler)
        return _threads(jobs) if self.threads else _processes(jobs)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_order(pool: _Pool, work: Callable[[T], R], items: Iterator[T]) -> Iterator[R]:
    from concurrent.futures import wait

    pending: deque[Future[tuple[list[R], float]]] = deque()
    size = 1
    while True:
        while len(pending) < _BATCHES_A_WORKER * pool.size and (batch := list(islice(items, size))):
            with _ctrl_c_held():
                pending.append(pool.executor.submit(_run_batch, work, batch))
        if not pending:
            return
        pool.check_alive()
        while not wait([pending[0]], _POLL_SECONDS).done:
            pool.check_alive()
        results, seconds = pending.popleft().result()
        size = max(1, min(2 * size, _LARGEST_BATCH, int(_SECONDS_A_BATCH * len(results) / (seconds + 1e-6))))
        yield from results


def _run_batch(work: Callable[[T], R], batch: list[T]) -> tuple[list[R], float]:
    start = time.monotonic()
    return [work(item) for item in batch], time.monotonic() - start


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that starts in here inherits the hold, so Ctrl-C cannot catch it while it is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _threads(jobs: int) -> Iterator[_Pool]:
    from concurrent.futures import ThreadPoolExecutor

    executor = ThreadPoolExecutor(jobs)
    try:
        yield _Pool(executor, jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    others, workers = set(multiprocessing.active_children()), set[object]()
    executor = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)

    def check_alive() -> None:
        # The pool itself never notices a worker that dies halfway through sending a result.
        alive = set(multiprocessing.active_children()) - others
        if not workers <= alive:
            raise BrokenExecutor
        workers.update(alive)

    try:
        yield _Pool(executor, jobs, check_alive)
    except BrokenExecutor:
        raise WorkerError("a worker process was killed") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        # With our end of the pipe open, the pool would wait for ever for the rest of such a result.
        executor._result_queue._writer.close()  # type: ignore[attr-defined]
        executor.shutdown(cancel_futures=True)


def _start_worker() -> None:
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _dask(address: str) -> Iterator[_Pool]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('--scheduler needs Dask: in the checkout, run pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {one_line(address)}: {one_line(error)}") from None
    try:
        # Without pure=False, equal batches would share one result.
        yield _Pool(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))
    except (KilledWorker, CancelledError) as error:
        raise WorkerError(f"the Dask cluster lost the work: {one_line(error)}") from None
    finally:
        client.close()
