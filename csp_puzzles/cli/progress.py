"""A progress bar with the time left, for long work on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 1.0

Advance = Callable[[float, str], None]
"""Takes the share that is done, and a few words on it."""


@contextmanager
def progress_bar() -> Iterator[Advance]:
    show_at = time.monotonic() + _QUIET_SECONDS
    shown: Advance | None = None
    wanted = sys.stderr.isatty()

    def advance(share: float, words: str) -> None:
        nonlocal shown
        if wanted and time.monotonic() > show_at:
            shown = shown or _show(stack)
            shown(share, words)

    with ExitStack() as stack:
        yield advance


def _show(stack: ExitStack) -> Advance:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}"), BarColumn(), TimeRemainingColumn(), TextColumn("left")
    console = Console(stderr=True, soft_wrap=True)
    bar = stack.enter_context(Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()))
    task = bar.add_task("", total=1)
    return lambda share, words: bar.update(task, completed=share, description=words)
