"""What the play page knows of the rules, and its hints, in a real browser."""

import io
import json
import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from csp_puzzles import Count, Genre, Puzzle, check
from csp_puzzles.render.play.page import printed_data
from tests import brute
from tests.genres.test_counts import LOOSE, random_rule
from tests.genres.test_own_genres import few_corners, no_open_block
from tests.render.tabs import board, box, click, in_view, made, marked, playable, press, read, status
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
    """Shadings for the page to judge as Python does. A part of an answer must break nothing, and mislead in nothing."""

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
                trials.append("".join(mark if self.rng.random() < share else "." for mark in marks))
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


def test_the_twins_agree_with_python_on_every_genre(tabs):
    trials = Comparison()
    for puzzle in (each for genre in FAMILY for each in brute.random_puzzles(genre, 60, seed="page")):
        trials.add_random(puzzle, brute.answers(puzzle))
    shared, own = {"adjacent", "disconnected"}, {"count", "no-liar", "many-liars", "long-run", "repeat", "asymmetric"}
    assert trials.rules_broken(tabs) == shared | own


def test_the_twins_agree_with_python_on_variants_and_random_declarations(tabs, own_genre):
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
        assert (read(page, cell), f"{spoken}, arrow {way}" in read(page, cell, "it.ariaLabel")) == (number, True)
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
        assert (words in status(page), bool(marked(page, "broken"))) == (True, True)
    click(page, "#restart", 0)  # which is right, though the upper room's numbers are all true so far
    assert ("has no false number" in status(page), read(page, "#problems"), marked(page, "broken")) == (True, "", [])
    click(page, "#next", 0, 6)
    assert 1 not in marked(page, "met")  # a room's only number is not done for being true


def test_hints_lead_straight_to_a_missing_shaded_cell(tabs):
    page = tabs.open(*(puzzles := [made(genre, 9, 3, "last") for genre in GENRES]))
    for puzzle in puzzles:
        click(page, *sorted(puzzle.shading)[1:], *["#hint"] * 8)
        assert status(page) == "Solved!"
        click(page, "#next")


def hinted(text, *moves):
    """A board whose hints are these: each gives its cells, what it rests on, and any more of a move's data."""
    data = [{"level": 1, "cells": cells, "words": "so", "grounds": on, "chain": []} | more for cells, on, more in moves]
    return board(text) | {"steps": data, "answer": moves[-1][0]}


def test_a_wrong_mark_is_the_first_hint(tabs):
    page = tabs.open(USOWAN)
    click(page, 6, "#hint")
    assert (status(page), marked(page, "hinted")) == ("The mark at r3c1 is wrong.", [6])
    click(page, "#hint")
    assert marked(page) == []
    click(page, 6, "#hint", 6)
    assert (status(page), marked(page, "unshaded")) == ("", [6])


def test_a_hint_stays_while_it_is_followed_and_no_second_count_stands_beside_it(tabs):
    page = tabs.open(hinted("5 . . ./. . . ./. . . .", ([1, 2, 3], [0], {}), ([8], [0, 1, 2, 3], {})))
    click(page, "#hint")
    words = status(page)
    for cell, outlined in (0, [1, 2, 3]), (1, [1, 2, 3]), (1, [2, 3]), (2, [2, 3]), (2, [3]), (3, [3]):
        click(page, cell)
        assert (status(page), marked(page, "hinted")) == (words, outlined)
    click(page, 3)
    assert (read(page, "#message"), marked(page, "hinted, .ground")) == ("", [])
    click(page, "#hint", 11)  # a shaded cell elsewhere ends it
    assert ("is shaded" in status(page), marked(page, "hinted")) == (False, [])


@pytest.mark.slow
@pytest.mark.parametrize("is_slow", [False, True])
def test_a_dot_by_two_taps_leaves_a_hint_standing(tabs, is_slow):
    page = tabs.open(hinted(". . . ./. . . ./. . . ?", ([0, 2], [], {})) | {"answer": [0, 2, 9]})
    click(page, "#hint")
    words = status(page)
    for cell in 1, 4, 7:
        tabs.tap(cell)
        assert read(page, "#status").strip() == words
        if is_slow:
            status(page)
        tabs.tap(cell)
        assert (status(page), marked(page, "hinted")) == (words, [0, 2])
    click(page, "#hint", 5, 5, 0, 0)  # once it is done with, it does not come back
    assert (marked(page, "hinted"), words in status(page)) == ([], False)


@pytest.mark.slow
@pytest.mark.parametrize("genre", FAMILY)
def test_a_trial_can_be_followed_by_touch_and_applying_it_takes_back_the_false_marks(tabs, genre):
    puzzle = playable(made(genre, 6, 4))
    answer, trials = set(puzzle["answer"]), [step for step in puzzle["steps"] if step["chain"]]
    trial = max(trials, key=lambda step: step["cells"][0] in answer)  # a supposed dot is the harder case
    (cell,) = trial["cells"]
    # The trial is made the first step, and the only other one rests on it.
    last = {"level": 1, "cells": [max(answer - {cell})], "words": "so", "grounds": [cell], "chain": []}
    page = tabs.open(puzzle | {"steps": [trial, last]})
    click(page, "#hint")
    words, shaded, dotted = status(page), marked(page, "ghost-shaded"), marked(page, "ghost-unshaded")
    assert ("suppose" in words, cell in (dotted if cell in answer else shaded)) == (True, True)
    for each in sorted([*shaded, *dotted, *dotted], key=lambda each: (each != cell, each)):
        tabs.tap(each)
        assert read(page, "#status").strip() == words
    tabs.tap("#hint")
    assert {*marked(page)} == answer.intersection([*shaded, cell])
    assert {*marked(page, "unshaded")} == {*dotted, cell} - answer
    click(page, "#undo")
    assert (marked(page), marked(page, "unshaded")) == (shaded, dotted)


@pytest.mark.slow
def test_a_trial_that_is_ended_by_hand_points_out_its_false_marks(tabs):
    trial = {"level": 4, "chain": [{"cells": [2], "grounds": [0], "shaded": [2], "words": "so"}]}
    page = tabs.open(hinted(". . . ./. . . ?", ([0], [], trial), ([5], [0], {})))
    click(page, "#hint", 0, 2, 0)
    assert ("they are wrong" in status(page), marked(page, "hinted")) == (True, [2])
    click(page, "#hint")
    assert (marked(page), marked(page, "unshaded"), marked(page, "hinted")) == ([], [0], [])


def test_a_hint_points_to_its_part_that_is_out_of_view_and_marks_no_unseen_cell(tabs):
    page = tabs.open(hinted("/".join([". " * 29 + "?"] * 2), ([0, 28], [], {})))

    def signs():
        return read(page, "#beyond", "[...it.children].filter(each => !each.hidden).map(each => each.dataset.side)")

    click(page, "#hint")
    assert (in_view(page, 0), in_view(page, 28), signs()) == (True, False, ["right"])
    click(page, "#hint")
    assert (marked(page), in_view(page, 28), signs()) == ([0], True, [])
    read(page, "#scroller", "it.scrollTo(0, 0)")
    expect(page.locator("#hint")).to_have_text("Show hint")
    click(page, "#hint")
    assert (marked(page), in_view(page, 28)) == ([0], True)
    click(page, "#hint")
    assert status(page) == "Solved!"


def test_a_hint_names_the_unmarked_cells_that_it_counts_on(tabs):
    # No earlier step has settled r2c4, so this one cannot have counted on it.
    moves = ([2, 8], [], {}), ([1, 4, 6], [], {}), ([15], [1, 4, 6, 7], {})
    page = tabs.open(hinted("3 . . ./. . . ./. . . ./. . . .", *moves) | {"answer": [2, 8, 15]})
    click(page, 2, 8, "#hint")
    assert (marked(page, "hinted"), marked(page, "ghost-unshaded")) == ([15], [1, 4, 6])
    words = "This counts on unmarked cells being unshaded: "
    assert read(page, "#counts-on") == f"{words}r1c2, r2c1 and r2c3, next to a shaded cell."
    moves = ([3], [], {}), ([1, 2], [], {}), ([5], [1, 2], {})
    page = tabs.open(hinted("3 . . . . .", *moves) | {"answer": [3, 5]})
    click(page, 3, "#hint")
    expected = f"{words}r1c2, as the 3 at r1c1 needs all that it can see; r1c3, next to a shaded cell."
    assert (read(page, "#counts-on"), marked(page, "ground")) == (expected, [0, 1, 2])
    click(page, 1, 1, 2, 2, "#undo", "#redo", "#reveal", "#reveal", "#hint")
    assert (marked(page, "hinted"), read(page, "#counts-on")) == ([5], "")


def test_a_trial_ends_where_it_meets_what_the_player_knows_and_skips_no_link(tabs):
    links = [([1], [0], []), ([4], [0], []), ([2], [1], [2]), ([3], [2], [])]
    chain = [
        {"cells": cells, "grounds": on, "shaded": shaded, "words": f"why {cells[0]}"} for cells, on, shaded in links
    ]
    page = tabs.open(hinted(". . . ./. . . ?", ([0], [], {"level": 4, "chain": chain}), ([5], [0], {})))
    click(page, 2, 2, "#hint")
    assert status(page) == (
        "r1c1 is unshaded: suppose it is shaded; then r1c2 is unshaded, since why 1; "
        "then r1c3 is shaded, since why 2; but r1c3 is known to be unshaded."
    )
    assert (marked(page, "ghost-shaded"), marked(page, "ghost-unshaded"), marked(page, "ground")) == ([0], [1], [2])


def test_a_long_hint_says_that_it_goes_on_and_is_read_with_the_board_in_sight(tabs):
    long = {"words": "then r1c2 would be shaded, " * 40, "technique": "pattern"}
    page = tabs.open(hinted("/".join([". " * 9 + "?"] * 10), ([50], [], long), ([0, 98], [50], long)))
    click(page, "#hint")
    assert read(page, "#status").startswith("Pattern")
    assert read(page, "#status", "getComputedStyle(it, '::after').content").startswith('"▼ more"')
    read(page, "#status", "it.scrollTo(0, 9999)")
    expect(page.locator("#status")).not_to_have_class("goes-on")
    assert box(page, "#message")["bottom"] <= box(page, "#status")["bottom"] <= box(page, "#hint")["top"]
    assert all(in_view(page, each) for each in (0, 99, "#hint"))
    click(page, "#hint", "#hint")
    assert read(page, "#status", "it.scrollTop") == 0


def test_hints_solve_every_genre(tabs):
    page = tabs.open(*(puzzles := [made(genre, 6, 4) for genre in FAMILY]))
    for puzzle in puzzles:
        hints = page.evaluate("""() => {
            const [hints, all] = [[], (selector) => [...document.querySelectorAll(selector)]];
            const [message, button] = all("#message, #hint");
            while (message.textContent !== "Solved!" && hints.length < 200) {
                button.click();
                const counts = [".hinted", ".ground", ".ghost-shaded, .ghost-unshaded"].map((each) => all(each).length);
                hints.push([message.textContent, ...counts]);
                button.click();
            }
            return hints;
        }""")
        assert marked(page) == sorted(puzzle.shading)
        assert [words for words, outlined, _, _ in hints if not outlined or "No short argument" in words] == []
        trials = [(words, lit, ghosts) for words, _, lit, ghosts in hints if "suppose" in words]
        assert [(words, lit, ghosts) for words, lit, ghosts in trials if not (lit and ghosts)] == []
        assert trials, puzzle.genre
        click(page, "#next")


def test_where_the_steps_run_out_a_hint_reveals_a_cell(tabs):
    page = tabs.open(playable(USOWAN) | {"steps": []})
    press(page, "h", "h")
    assert marked(page) == [0]
