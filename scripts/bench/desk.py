"""Timings of the setter's desk in Chromium. The browser, the server and its workers share one core."""

import secrets
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median
from typing import TYPE_CHECKING

from bench.measure import COMMAND, GENRES, Row, duration, expect, saved
from csp_puzzles import Puzzle, diagnose, generate, verify
from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng

if TYPE_CHECKING:
    from playwright.sync_api import Page

_CHANGES = 15
_MS_BETWEEN_CHANGES = 400
_OASES = 30
_SHOWS_CONFLICT = """cell => !document.querySelector(`[data-cell="${cell}"] .number`)
  && /^(?!.* 99 ).*(cannot be met|can have at most)/.test(document.querySelector("#details").textContent)"""
# From the key's event until the frame that shows the new board with its verdict and open cells has been drawn.
_WATCH = """([cell, verdict, open]) => {
  const isShown = () => !document.querySelector(`[data-cell="${cell}"] .number`)
    && document.querySelector("#verdict").className === verdict && document.querySelectorAll(".open").length === open;
  window.timing = new Promise((resolve, reject) => document.addEventListener("keydown", ({ timeStamp }) => {
    setTimeout(() => reject("the desk does not show what diagnose finds"), 60_000);
    const watcher = new MutationObserver(() => {
      if (!isShown()) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  }, { once: true }));
}"""


@contextmanager
def _browser_page() -> Iterator["Page"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        yield browser.new_page(viewport={"width": 1366, "height": 768})


@contextmanager
def _desk(page: "Page", puzzle: Puzzle, verdict: str) -> Iterator[None]:
    """Open a desk on this puzzle, and wait until it shows this verdict and its workers have started."""
    command = [*COMMAND, "edit", "--no-open", "-o", str(saved([puzzle]))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            page.goto(server.stdout.readline())
            page.wait_for_selector(f"#verdict.{verdict}")
            page.wait_for_timeout(1500)
            yield
        finally:
            server.send_signal(signal.SIGINT)
    expect(server.returncode == 0, "the desk ends well")


def changing() -> Iterator[Row]:
    """Take a puzzle's clues away one after another, each soon after its cell is selected, and time the verdict."""
    with _browser_page() as page:
        for size, target in (10, 0.1), (17, 0.3):
            for genre in GENRES:
                times = _times(page, generate(genre, size, level=3, code="bench").bare())
                work = f"from a change to the verdict and open cells on screen, median {genre.title()} {size}×{size}"
                yield Row(work, median(times), under=target, note=f"slowest {1000 * max(times):.0f} ms")


def _times(page: "Page", puzzle: Puzzle) -> list[float]:
    times = []
    with _desk(page, puzzle, "unique"):
        for cell in Rng("desk").shuffled(list(puzzle.clues))[:_CHANGES]:
            found = diagnose(puzzle := puzzle.without({cell}), engine="sat")
            page.click(f'[data-cell="{cell}"]')
            page.evaluate(_WATCH, [cell, found.verdict, len(found.open)])
            page.wait_for_timeout(_MS_BETWEEN_CHANGES)
            page.keyboard.press("Backspace")
            times.append(page.evaluate("timing") / 1000)
    return times


def impossible_oases(rng: Rng) -> Iterator[Puzzle]:
    """Yield 10×10 drafts of 5 to 12 random numbers that have no answer, and none of which is plainly too large."""
    empty = blank("oasis", 10, 10)
    while True:
        cells = rng.shuffled(range(100))[: rng.between(5, 12)]
        draft = empty.with_clues({cell: rng.between(1, min(6, len(cells) - 1)) for cell in cells})
        if verify(draft, engine="sat", timeout=5).verdict == "none":
            yield draft


def oasis_conflicts() -> Iterator[Row]:
    """Time a change to a draft with no answer, until the desk shows a conflict. The drafts are new in each run."""
    times = []
    with _browser_page() as page:
        for draft in islice(impossible_oases(Rng(secrets.token_hex(4))), _OASES):
            cell = min(set(range(100)) - draft.clues.keys())
            with _desk(page, draft.edited({cell: 99}), "none"):
                page.click(f'[data-cell="{cell}"]')
                start = time.monotonic()
                page.keyboard.press("Backspace")
                page.wait_for_function(_SHOWS_CONFLICT, arg=cell, timeout=90_000)
                times.append(time.monotonic() - start)
    times.sort()
    note = f"median {duration(median(times))}, slowest {duration(times[-1])}"
    work = f"from a change to a conflict on screen, ninth decile of {_OASES} sparse Oasis 10×10"
    yield Row(work, times[len(times) * 9 // 10 - 1], under=2, note=note)
