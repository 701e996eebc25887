"""Replay of a play page's hints from the marks on its board, also for players who are further on."""

import random
import re

import pytest

from tests.render.conftest import browser, shared_tabs, tabs  # noqa: F401  (fixtures)
from tests.render.tabs import click, made
from tests.replay.player import player_of, printed
from tests.replay.sentences import CELLS, SHADE, cells_in
from tests.support import EVERY_GENRE, slow

_TAKE_HINTS = """() => {
    const [hints, all] = [[], (selector) => [...document.querySelectorAll(selector)]];
    const cells = (name) => all(`.cell.${name}`).map((cell) => Number(cell.dataset.cell));
    const [message, countsOn, button] = ["#message", "#counts-on", "#hint"].map((each) => all(each)[0]);
    while (message.textContent !== "Solved!" && hints.length < 200) {
        button.click();
        hints.push([message.textContent, countsOn.textContent, ...["hinted", "shaded", "unshaded"].map(cells)]);
        button.click();
    }
    return hints;
}"""


def replay_hints(page, puzzle):
    board, player = puzzle.board, player_of(puzzle)
    player.may_know_more = True
    for message, counts_on, hinted, shaded, dotted in page.evaluate(_TAKE_HINTS):
        known = printed(puzzle) | dict.fromkeys(board.cells(shaded), True) | dict.fromkeys(board.cells(dotted), False)
        for names in re.findall(rf"[:;] ({CELLS}), ", counts_on):
            assert puzzle.shading.isdisjoint(map(board.index, cells_in(names))), counts_on
            known |= dict.fromkeys(cells_in(names), False)
        shade, words = re.fullmatch(rf"(?:Each outlined cell|r\d+c\d+) is ({SHADE}): (.*)\.", message).groups()
        for cell in board.cells(hinted):
            try:
                player.take_step(known, cell, shade == "shaded", words)
            except (AssertionError, KeyError) as error:
                error.add_note(f"in the hint {message} {counts_on}\nwith {known}")
                raise


@pytest.mark.parametrize(
    ("genre", "players"), [("usowan", 2), ("aquapelago", 2), *[slow(genre, 8) for genre in EVERY_GENRE]]
)
def test_every_hint_follows_from_the_marks_on_the_board(tabs, genre, players):  # noqa: F811
    rng, puzzles = random.Random(genre), [made(genre, 6, level) for level in (4, 3, 2, 4)[:players]]
    page = tabs.open(*puzzles, size=(1366, 900))
    for place in range(players):
        puzzle = puzzles[place % len(puzzles)]
        page.select_option("#choice", str(place % len(puzzles)))
        free = [cell for cell in range(puzzle.board.size) if cell not in puzzle.given_cells]
        marked = rng.sample(free, int(len(free) * rng.uniform(0.1, 0.4)) if place else 0)
        click(page, "#restart", *[cell for cell in marked for _ in range(1 if cell in puzzle.shading else 2)])
        replay_hints(page, puzzle)
