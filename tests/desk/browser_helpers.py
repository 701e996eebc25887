"""Helpers with which tests drive the desk's page."""

import json
from dataclasses import replace
from itertools import count

from csp_puzzles import dumps
from csp_puzzles.desk.draft import from_saved
from tests.render.tabs import box, click, press

LEFT, RIGHT, UP, DOWN = "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"
NUMBERS = count()


def until(page, condition):
    page.wait_for_function(f"() => {condition}", polling=10)


def says(page, target, words):
    until(page, f"document.querySelector({json.dumps(target)})?.textContent.includes({json.dumps(words)})")


def shows(page, clues):
    texts = "[...document.querySelectorAll('.cell')].map(cell => cell.textContent || '.').join(' ')"
    until(page, f"{texts} === {json.dumps(clues)}")


def begin(page, desk, puzzle, symmetry="none"):
    """Put a puzzle on the desk, with the cursor on the first cell."""
    name = f"board {next(NUMBERS)}."
    assert desk.do("paste", text=dumps(replace(puzzle, extra={"title": name})))[0] == 200
    assert desk.do("symmetry", name=symmetry)[0] == 200
    says(page, "#heading", name)
    click(page, "#modes [value=clues]")
    page.focus('[data-cell="0"]')


def saved(page, desk):
    """Return the draft on disk, once the page's requests so far have been answered."""
    page.evaluate("import('./page/connection.js').then(({ ask }) => ask({ do: 'list' })).then(() => {})")
    return from_saved(desk.file.read_text())


def stroke(page, *points):
    """Drag the mouse through points that are counted in cells, across and down from the board's first corner."""
    first = box(page, 0)
    for place, (x, y) in enumerate(points):
        page.mouse.move(first["x"] + x * first["width"], first["y"] + y * first["width"])
        if not place:
            page.mouse.down()
    page.mouse.up()


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "Control+v")
