"""A progress bar with the time left, for long work on a terminal."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1.0

Advance = Callable[[float, str], None]
"""A callback that takes the fraction of the work that is done, and a few words on it."""


@contextmanager
def progress_bar() -> Iterator[Advance]:
    if not sys.stderr.isatty():
        yield lambda share, words: None
        return
    latest, ended = (0.0, "working"), threading.Event()

    def advance(share: float, words: str) -> None:
        nonlocal latest
        latest = share, words

    # In a thread of its own, so that it shows during one long puzzle too.
    thread = threading.Thread(target=_show, args=(lambda: latest, ended), daemon=True)
    thread.start()
    try:
        yield advance
    finally:
        ended.set()
        thread.join()


def _show(latest: Callable[[], tuple[float, str]], ended: threading.Event) -> None:
    if ended.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

    columns = (
        "{task.description}",
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("so far,"),
        TimeRemainingColumn(),
        "left",
    )
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(latest()[1], total=1, completed=latest()[0])  # type: ignore[arg-type]
        while not ended.wait(0.1):
            bar.update(task, completed=latest()[0], description=latest()[1])
