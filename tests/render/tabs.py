"""Helpers that drive a page in a browser.

New tabs and Playwright's waits are both slow, so tests share a tab, and aim their own taps and clicks.
"""

from functools import cache

from csp_puzzles import generate
from csp_puzzles.render.edition import edition_of
from csp_puzzles.render.play.page import page_html, printed_data, puzzle_data
from tests.support import USOWAN, typed

PHONE, DESK, ZOOMED = (375, 553), (1366, 650), (683, 325)  # the last is the desk at 200%
_TIMERS_WAIT = "window.timers = []; window.setTimeout = (action) => timers.push(action);"


class Tabs:
    """A browser's tabs, with a check that a test's pages raised no error and requested nothing but themselves."""

    def __init__(self, browser, folder):
        context = browser.new_context(reduced_motion="reduce")
        self._context, self._folder, self.trouble, self._opened = context, folder, [], 0
        context.set_default_timeout(10_000)
        context.add_init_script(_TIMERS_WAIT)
        context.on("weberror", lambda event: self.trouble.append(event.error))
        context.on("console", lambda message: self.trouble.append(message.text))
        context.on("request", lambda sent: sent.url.startswith(folder.as_uri()) or self.trouble.append(sent.url))
        self._page = context.new_page()
        self.devtools = context.new_cdp_session(self._page)

    def open(self, *puzzles, title="", size=PHONE):
        """Open a page of these puzzles, or of what `playable` makes of them. A narrow screen is a touch screen."""
        data = [each if isinstance(each, dict) else playable(each) for each in puzzles]
        return self.open_html(page_html(data, range(len(data)), title), size)

    def open_html(self, html, size=PHONE):
        self._opened += 1
        (path := self._folder / f"{self._opened}.html").write_text(html, "utf-8")
        self._page.set_viewport_size({"width": size[0], "height": size[1]})
        self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": size[0] < 600})
        self._page.goto(path.as_uri())
        return self._page

    def touch(self, *points):
        """Put a finger down at the first point, move it through the others, and lift it."""
        for place, (x, y) in enumerate(points):
            kind = "touchMove" if place else "touchStart"
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(self, *targets):
        for target in targets:
            self.touch(middle(self._page, target))

    def second_tab(self):
        (page := self._context.new_page()).goto(self._page.url)
        return page

    def finish(self):
        for page in self._context.pages[1:]:
            page.close()
        self._page.evaluate("localStorage.clear()")
        trouble, self.trouble = self.trouble, []
        assert trouble == []


def playable(puzzle):
    return puzzle_data(edition_of(puzzle, "sat", None, hints=True))


def board(text):
    """Return the page's data for a board that can be looked at and marked, whether or not it has an answer."""
    return playable(USOWAN) | printed_data(typed(text)) | {"answer": [999]}


@cache
def made(genre, size, level, code="page"):
    return generate(genre, size, level=level, code=code, engine="sat")


def _selector(target):
    return target if isinstance(target, str) else f'[data-cell="{target}"]'


def read(page, target, expression="it.innerText"):
    """Evaluate an expression on `it`, the target, which is a cell's index or a selector."""
    return page.evaluate(f"name => (it => {expression})(document.querySelector(name))", _selector(target))


def box(page, target):
    return read(page, target, "it.getBoundingClientRect().toJSON()")


def middle(page, target):
    found = box(page, target)
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def in_view(page, target):
    return read(page, target, "it.contains(document.elementFromPoint({}, {}))".format(*middle(page, target)))


def click(page, *targets):
    """Click as a screen reader does: with no pointer, and wherever the target is."""
    page.evaluate("names => names.forEach(name => document.querySelector(name).click())", [*map(_selector, targets)])


def drag(page, start, end, button="left"):
    page.mouse.move(*middle(page, start))
    page.mouse.down(button=button)
    page.mouse.move(*middle(page, end))
    page.mouse.up(button=button)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def marked(page, name="shaded"):
    return page.evaluate(f"[...document.querySelectorAll('.cell.{name}')].map(cell => Number(cell.dataset.cell))")


def status(page):
    """Return the words beside the board, once the page has stopped waiting for a second tap."""
    page.evaluate("timers.splice(0).forEach(action => action())")
    return read(page, "#status").strip()
