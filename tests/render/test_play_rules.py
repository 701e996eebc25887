"""Tests of what the play page knows of the rules, in a real browser."""

import io
import json
import random

from PIL import Image

from csp_puzzles import Count, Genre, Puzzle, check
from csp_puzzles.render.play.page import printed_data
from tests import brute
from tests.genres.test_counts import LOOSE, random_rule
from tests.genres.test_own_genres import few_corners, no_open_block
from tests.render.tabs import board, box, click, made, marked, press, read, status
from tests.support import FAMILY, GENRES, USOWAN

JUDGE = """async (cases) => {
    const { Rules } = await import("#play/rules.js");
    const judge = (rules, marks) => [
        rules.broken(marks).map(({ rule, cells }) => [rule, [...new Set(cells)].sort((a, b) => a - b)]),
        rules.plainlyUnshaded(marks).flatMap(({ cells }) => cells).filter((cell) => marks[cell] === "."),
    ];
    const judgeAll = (rules, trials) => trials.map((marks) => judge(rules, marks));
    return JSON.stringify(JSON.parse(cases).map(([puzzle, trials]) => judgeAll(new Rules(puzzle), trials)));
}"""


class Comparison:
    """A check that the page judges shadings as Python does. A partial answer must break no rule, and never mislead."""

    def __init__(self):
        self.rng, self._cases, self._expected = random.Random(3), [], []

    def add(self, puzzle, shadings):
        cells, trials = range(puzzle.board.size), []
        for shaded in shadings:
            marks = ["#" if cell in shaded else "." if cell in puzzle.never_shaded else "o" for cell in cells]
            broken = check(puzzle.with_shading(shaded))
            trials.append("".join(marks))
            self._expected.append((sorted([b.rule, sorted({*map(puzzle.board.index, b.cells)})] for b in broken), ()))
            for share in () if broken else (0.3, 0.7):
                kept = {cell for cell in cells if self.rng.random() < share}.union(puzzle.always_shaded)
                trials.append("".join(marks[cell] if cell in kept else "." for cell in cells))
                self._expected.append(([], shaded))
        self._cases.append([printed_data(puzzle), trials])

    def add_random(self, puzzle, answers):
        free = [cell for cell in range(puzzle.board.size) if cell not in puzzle.never_shaded]
        others = [{cell for cell in free if self.rng.random() < 0.3} for _ in range(3)]
        self.add(puzzle, [*[set(map(puzzle.board.index, each)) for each in sorted(answers, key=sorted)[:2]], *others])

    def rules_broken(self, tabs):
        judged = json.loads(tabs.open(USOWAN).evaluate(JUDGE, json.dumps(self._cases)))
        found = [each for case in judged for each in case]
        for (broken, plain), (expected, answer) in zip(found, self._expected, strict=True):
            assert (sorted(broken), set(plain).intersection(answer)) == (expected, set())
        assert any(plain and answer for (_, plain), (_, answer) in zip(found, self._expected))
        return {rule for broken, _ in found for rule, _ in broken}


def test_the_page_agrees_with_python_on_every_genre(tabs):
    trials = Comparison()
    for puzzle in (each for genre in FAMILY for each in brute.random_puzzles(genre, 60, seed="page")):
        trials.add_random(puzzle, brute.answers(puzzle))
    shared, own = {"adjacent", "disconnected"}, {"count", "no-liar", "many-liars", "long-run", "repeat", "asymmetric"}
    assert trials.rules_broken(tabs) == shared | own


def test_the_page_agrees_with_python_on_variants_and_random_declarations(tabs, own_genre):
    trials = Comparison()
    for base in *GENRES, "context":
        own_genre(Genre("variant", base=base, words="", always=no_open_block, clue=few_corners))
        for plain in brute.random_puzzles(base, 15, seed="page"):
            trials.add_random(Puzzle("variant", plain.grid, plain.rooms), brute.answers(plain))
    for _ in range(200):
        rules = [random_rule(trials.rng, 5)[0] for _ in range(trials.rng.randint(2, 4))]
        declared = {"always": lambda *_, own=rules: own[:1], "clue": lambda *_, own=rules: own[1:]}
        own_genre(Genre("random", words="", numbers=[1], shades_numbers=True, **declared))
        trials.add(Puzzle("random", [[None] * 4] * 3).edited({5: 1}), trials.rng.sample(LOOSE, 6))
    assert {"count", "same"} < trials.rules_broken(tabs)


def test_a_declared_number_shows_what_it_counts_in_each_case(tabs):
    page = tabs.open(board("context/. . ./. 1 ./. . ."), board("yajisan-kazusan/. . ./1> . ./. . ."))
    press(page, "ArrowDown", "ArrowRight")
    beside = "unshaded, the 1 at r2c2 needs exactly 1 shaded cell beside it, and has 0"
    corners = "shaded, the 1 at r2c2 needs exactly 1 shaded cell at its corners, and has 0"
    assert (marked(page, "seen"), status(page)) == ([0, 1, 2, 3, 5, 6, 7, 8], f"When {beside}; when {corners}.")
    for lit, words in ([0, 2, 6, 8], corners), ([1, 3, 5, 7], beside):
        click(page, 4)
        assert (marked(page, "seen"), read(page, "#sight"), marked(page, "met")) == (lit, f"When {words}.", [])
    click(page, 1)
    assert (marked(page, "seen"), marked(page, "met")) == ([], [4])
    click(page, 7)
    assert f"When {beside.replace('and has 0', 'but has 2')}." in status(page)
    click(page, "#next", 3)
    assert (marked(page, "seen"), read(page, "#sight")) == ([4, 5], "As marked, the 1→ at r2c1 says nothing.")


def test_a_variant_plays_and_its_words_stay_text(tabs, own_genre):
    markup = "</script><b>$title"
    declared = {"clue": lambda board, cell, _: [Count(board.diagonals[cell], range(2), where=markup)]}
    own_genre(Genre("variant", base="kuromasu", title=markup, words=markup, **declared))
    page = tabs.open(puzzle := made("variant", 6, 2))
    click(page, cell := min(puzzle.clues))
    assert marked(page, "seen") == sorted({cell, *puzzle.board.diagonals[cell]}.union(*puzzle.board.rays[cell]))
    assert "already sees" in status(page)
    assert all(markup in read(page, each) for each in ("h1", "#heading", "#rules", "#sight"))
    click(page, *puzzle.shading)
    assert (status(page), page.locator("b").count()) == ("Solved!", 0)


def test_arrows_are_drawn_and_spoken_and_show_when_shaded(tabs):
    page = tabs.open(board("yajisan-kazusan/1< . 2>/. . ./?^ . 4v"))
    click(page, "#warn", 2, 6)
    for cell, number, way, spoken in (
        (0, "1", "left", "number 1"),
        (2, "2", "right", "number 2"),
        (6, "?", "up", "hidden number"),
        (8, "4", "down", "number 4"),
    ):
        assert read(page, cell) == number
        assert f"{spoken}, arrow {way}" in read(page, cell, "it.ariaLabel")
        # Beside the shaft there is ink only at the head, and it stands out from the cell.
        picture = Image.open(io.BytesIO(page.screenshot(clip=box(page, cell)))).convert("L").resize((100, 100))
        picture = picture.rotate(90) if way in ("up", "down") else picture
        inked = [abs(picture.getpixel((x, 32)) - picture.getpixel((85, 50))) > 100 for x in (36, 63)]
        assert inked == [way in ("left", "up"), way in ("right", "down")]


def test_notes_on_numbers_that_may_lie_are_checked(tabs):
    page = tabs.open(USOWAN, board(". 1 ./. . ./. 1 0//A A A/B B B/B B B"))
    for taps, words in (
        ([3, 3, 7, 7, 8, 8], "has 3 false numbers"),
        ([3, 7, 8], "has no false number"),
        ([8, 5], "The 0 at r3c3 is ringed, but cannot be true"),
    ):
        click(page, "#restart", *taps)
        assert words in status(page)
        assert marked(page, "broken")
    click(page, "#restart", 0)  # which is right, though the upper room's numbers are all true so far
    assert "has no false number" in status(page)
    assert read(page, "#problems") == ""
    assert marked(page, "broken") == []
    click(page, "#next", 0, 6)
    assert 1 not in marked(page, "met")  # a room's only number is not done for being true


def test_a_wrong_note_keeps_a_right_shading_unsolved_until_it_is_mended(tabs):
    page = tabs.open(USOWAN)
    click(page, 1, 0, 4)
    assert status(page).startswith("The shading is right, but the note on the 1 at r1c2 is wrong.")
    assert 1 in marked(page, "broken")
    click(page, 1)
    assert status(page) == "Solved!"


def test_no_problem_is_listed_twice(tabs):
    page = tabs.open(board(". . . ./. . . ./. . . ./. . . ?"))
    click(page, 5, 6, 9)
    assert (status(page), marked(page, "broken")) == ("Shaded cells touch at r2c2.", [5, 6, 9])
