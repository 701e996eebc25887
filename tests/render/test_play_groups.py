"""Tests of the play page's `Sees`, `Group` and `Joined`, and what it says of a `Value`, in a real browser."""

import json
import random
import re
from itertools import product

import pytest

from csp_puzzles import Genre, Puzzle, Sees, Value
from csp_puzzles.core.board import board_of
from csp_puzzles.render.play.page import printed_data
from tests import brute
from tests.plain_rules import KINDS
from tests.render.tabs import board, click, marked, read, status
from tests.render.test_play_rules import Comparison
from tests.support import USOWAN, WITH_GROUPS, typed

JUDGE = """async (cases) => {
    const { Rules } = await import("#play/rules.js");
    const judge = (rule, marks) => [
        [...rule.problems(marks)].map(({ words }) => words),
        rule.holds(marks),
        [...rule.plainlyUnshaded(marks)].flatMap(({ cells }) => cells),
    ];
    const judgeAll = ([puzzle, trials]) => trials.map((marks) => judge(new Rules(puzzle).constraints[0], marks));
    return JSON.stringify(JSON.parse(cases).map(judgeAll));
}"""
CLAIMS = {
    r"but has (\d+)$": int.__eq__,
    r"(?:already has|has at least) (\d+)": int.__ge__,
    r"can have at most (\d+)": int.__le__,
}


def completions(grid, marks):
    """Return every shading that agrees with the marks, and in which no new shaded cell touches a marked one."""
    shaded = {cell for cell, mark in enumerate(marks) if mark == "#"}
    free = [cell for cell, mark in enumerate(marks) if mark == "." and shaded.isdisjoint(grid.neighbours[cell])]
    return [shaded | {cell for cell, bit in zip(free, bits) if bit} for bits in product([0, 1], repeat=len(free))]


@pytest.mark.parametrize("kind", KINDS)
def test_a_rule_finds_only_true_problems_and_every_one_of_a_whole_shading(tabs, kind):
    rng, cases, expected = random.Random(kind), [], []
    for _ in range(120):
        width, height = rng.choice([(3, 3), (4, 2), (1, 6), (2, 2)])
        grid = board_of(width, height)
        rule, value, allowed = KINDS[kind](rng, grid)
        trials = ["".join(rng.choices(pool, k=grid.size)) for pool in ("#oo", "#ooo", "#oo.", "#ooo...", "o.")]
        data = rule.as_data(grid) | {"number": 0}
        cases.append([printed_data(Puzzle("kuromasu", [[None] * width] * height)) | {"constraints": [data]}, trials])
        expected += [([(way, value(way)) for way in completions(grid, marks)], allowed) for marks in trials]
    found = [each for case in json.loads(tabs.open(USOWAN).evaluate(JUDGE, json.dumps(cases))) for each in case]
    early = 0
    for (problems, holds, plain), (ways, allowed) in zip(found, expected, strict=True):
        good = [way for way, value in ways if value in allowed]
        assert holds == (ways[0][1] in allowed)
        assert not (problems and good)
        assert problems or good or len(ways) > 1
        assert all(way.isdisjoint(plain) for way in good)
        for words, (pattern, is_true) in product(problems, CLAIMS.items()):
            assert all(is_true(value, int(stated)) for stated in re.findall(pattern, words) for _, value in ways), words
        early += bool(problems) and len(ways) > 1
    assert early > 5


def test_the_page_agrees_with_python_on_the_genres_with_groups(tabs):
    trials = Comparison()
    for puzzle in (each for genre in WITH_GROUPS for each in brute.random_puzzles(genre, 40, seed="page")):
        free = set(range(puzzle.board.size)) - set(puzzle.never_shaded)
        shadings = [set(map(puzzle.board.index, each)) for each in sorted(brute.answers(puzzle), key=sorted)[:2]]
        shadings += [{cell for cell in free if trials.rng.random() < 0.3} | {*puzzle.always_shaded} for _ in range(3)]
        trials.add(puzzle, shadings)
    assert {"group", "reach", "split-room"} < trials.rules_broken(tabs)


def test_a_number_lights_up_its_group_turns_grey_and_names_its_mistake(tabs):
    page = tabs.open(board("aquapelago/2 . . ./. . . ./. . . ./. . . ."))
    needs = "The 2 at r1c1 needs 2 cells in its shaded group"
    click(page, 5, 0)
    assert (marked(page, "seen"), marked(page, "met")) == ([0, 5], [0])
    assert read(page, "#sight") == f"{needs}, and has 2 as things stand."
    click(page, 10)
    assert f"{needs}, but already has 3." in status(page)
    assert (marked(page, "broken"), marked(page, "met")) == ([0, 5, 10], [])


def test_a_declared_sight_is_judged(tabs, own_genre):
    own_genre(Genre("near", words="", numbers=[3], clue=lambda _, cell, number: [Sees(cell, {2, 4})]))
    page = tabs.open(board(". . . . .") | printed_data(Puzzle("near", [[3, None, None, None, None]])))
    click(page, 1, 1, 3)
    assert "needs 2 or 4 cells in sight, but has 3" in status(page)
    click(page, "#undo", 4, 0)
    assert (marked(page, "seen"), marked(page, "met")) == ([0, 1, 2, 3], [0])


def test_a_wrong_shading_that_looks_finished_is_told_so_where_a_rule_is_a_function(tabs, own_genre):
    own_genre(Genre("opaque", base="kuromasu", words="", always=lambda *_: [Value(lambda shaded: 0 in shaded, True)]))
    data = printed_data(Puzzle("opaque", typed(". . ./. . ./. . .").grid))
    page = tabs.open(board(". . .") | data | {"answer": [0, 2, 8]})
    assert "Not solved" not in status(page)
    click(page, 2)
    assert status(page) == ""
    for cell in 8, 6:
        click(page, cell)
        assert status(page).startswith("Not solved")
