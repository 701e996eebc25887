"""The pools on which work can run: threads, local processes and a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, NamedTuple

from csp_puzzles.core.errors import InputError, WorkerError, one_line

Task = Callable[[], Any]

DASK_TIMEOUT = 10.0
"""The number of seconds that a scheduler has to answer, or to find a worker."""


class Pool(NamedTuple):
    submit: Callable[[Task], "Future[Any]"]
    size: int
    check_alive: Callable[[], None] = lambda: None


@contextmanager
def threads(jobs: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Pool(executor.submit, jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    """Open a pool of processes with one pipe per worker, so that a worker's death always closes its pipe.

    The pools of the standard library, loky and Pebble share one pipe, and stall if a worker dies halfway through a
    result.
    """
    context, idle = multiprocessing.get_context("spawn"), SimpleQueue[Connection]()
    workers: list[BaseProcess] = []

    def run(task: Task) -> Any:
        pipe = idle.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise WorkerError("a worker process was killed, or could not start") from None
        finally:
            idle.put(pipe)
        if error:
            raise error
        return result

    def submit(task: Task) -> "Future[Any]":
        if len(workers) < jobs:
            ours, theirs = context.Pipe()
            with theirs, _ctrl_c_blocked():
                worker = context.Process(target=_serve, args=(theirs,), daemon=True)
                worker.start()
                workers.append(worker)
            idle.put(ours)
        return waiters.submit(lambda: run(task))

    try:
        with threads(jobs) as waiters:
            yield Pool(submit, jobs)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl-C for a while.

    A process that starts meanwhile inherits the block, so it cannot be interrupted halfway through its start-up.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would unblock Ctrl-C
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                reply: tuple[Any, Exception | None] = task(), None
            except Exception as error:
                reply = None, error
            pipe.send(reply)


@contextmanager
def dask(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('--scheduler needs Dask: in the checkout, run pip install ".[dask]"') from None
    # Dask logs a lost connection with a traceback; the errors below say the same in a line.
    for name in "distributed", "tornado", "asyncio":
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    where = one_line(address)
    try:
        client = Client(address, timeout=DASK_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {where}: {one_line(error)}") from None
    lost, last_worker_seen = f"the Dask scheduler at {where} was lost", time.monotonic()

    def ask(request: Callable[[], Any]) -> Any:
        try:
            if client.status == "running":
                return request()
        except Exception:  # what a closing client raises depends on how far it has got
            pass
        raise WorkerError(lost)

    def size() -> int:
        asked: Any = client.scheduler
        return sum(ask(lambda: client.sync(asked.ncores, callback_timeout=DASK_TIMEOUT)).values())

    def check_alive() -> None:
        # Work waits for ever for a worker, and a future may outlive its scheduler.
        nonlocal last_worker_seen
        if size():
            last_worker_seen = time.monotonic()
        elif time.monotonic() - last_worker_seen > DASK_TIMEOUT:
            raise WorkerError(f"the Dask scheduler at {where} has had no worker for {DASK_TIMEOUT:g} s")

    def submit(task: Task) -> "Future[Any]":
        nonlocal last_worker_seen
        last_worker_seen = time.monotonic()
        future: Future[Any] = ask(lambda: executor.submit(task))
        return future

    try:
        executor = client.get_executor(pure=False)  # or equal batches would share one result
        yield Pool(submit, max(1, size()), check_alive)
    except (KilledWorker, CancelledError, OSError) as error:
        raise WorkerError(f"the Dask cluster lost the work: {one_line(error) or lost}") from None
    finally:
        with suppress(OSError):
            client.close(timeout=2)
