"""This module times the setter's desk in Chromium. The browser, the server and its workers share the one core."""

import shutil
import signal
import subprocess
from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING

from bench.measure import COMMAND, GENRES, Row, expect, saved
from csp_puzzles import Puzzle, diagnose, generate
from csp_puzzles.core.rng import Rng

if TYPE_CHECKING:
    from playwright.sync_api import Page

_CHANGES = 15
_MS_BETWEEN_CHANGES = 400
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


def changing() -> Iterator[Row]:
    """Take a puzzle's clues away one after another, each soon after its cell is selected, and time the verdict."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for size, target in (10, 0.1), (17, 0.3):
            for genre in GENRES:
                times = _times(page, generate(genre, size, level=3, code="bench").bare())
                work = f"from a change to the verdict and open cells on screen, median {genre.title()} {size}×{size}"
                yield Row(work, median(times), under=target, note=f"slowest {1000 * max(times):.0f} ms")


def _times(page: "Page", puzzle: Puzzle) -> list[float]:
    command = [*COMMAND, "edit", "--no-open", "-o", str(saved([puzzle]))]
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            page.goto(server.stdout.readline())
            page.wait_for_selector("#verdict.unique")
            page.wait_for_timeout(1500)  # for the second worker to start
            for cell in Rng("desk").shuffled(list(puzzle.clues))[:_CHANGES]:
                found = diagnose(puzzle := puzzle.without({cell}), engine="sat")
                page.click(f'[data-cell="{cell}"]')
                page.evaluate(_WATCH, [cell, found.verdict, len(found.open)])
                page.wait_for_timeout(_MS_BETWEEN_CHANGES)
                page.keyboard.press("Backspace")
                times.append(page.evaluate("timing") / 1000)
        finally:
            server.send_signal(signal.SIGINT)
    expect(server.returncode == 0, "the desk ends well")
    return times
