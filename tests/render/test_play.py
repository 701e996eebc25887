"""The play page, in a real browser."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from csp_puzzles import check, dumps, generate, grade, verify
from csp_puzzles.render import play
from tests import brute
from tests.support import GENRES, KUROMASU, USOWAN, cli, program

MARKUP = "</script><b>& <!--<script> $title"


@pytest.fixture(scope="module")
def browser():
    executable = program("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=quiet)


@pytest.fixture
def open_page(browser, tmp_path):
    """Every test also checks that the page raised no error and asked for nothing but itself."""
    path, trouble = tmp_path / "play.html", []
    context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)

    def open_page(*puzzles, options=(), html=None):
        if html:
            path.write_text(html, "utf-8")
        else:
            assert cli("play", "-", "-o", path, *options, input="\n".join(map(dumps, puzzles))).exit_code == 0
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert trouble == []


def cell(page, index):
    return page.locator(f'[data-cell="{index}"]')


def marked(page, name="shaded"):
    return page.eval_on_selector_all(f".cell.{name}", "cells => cells.map(cell => Number(cell.dataset.cell))")


@pytest.mark.parametrize("genre", GENRES)
def test_solved_by_taps_on_a_phone(open_page, genre):
    puzzle = generate(genre, "12x4", code="tap")
    page = open_page(puzzle)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for index in sorted(puzzle.answer.shading):
        expect(page.get_by_role("status")).not_to_contain_text("Solved")
        cell(page, index).tap()
    expect(page.get_by_role("status")).to_have_text("Solved!")


def test_taps_go_round_and_numbers_are_never_shaded(open_page):
    page = open_page(USOWAN)
    for index, states in (0, ["shaded", "unshaded", "empty"]), (2, ["true", "false", "number 0"]):
        for state in states:
            cell(page, index).tap()
            assert state in cell(page, index).get_attribute("aria-label").split(", ")
    assert marked(page) == []


def test_undo_redo_and_restart(open_page):
    page = open_page(USOWAN)
    cell(page, 0).tap()
    cell(page, 6).tap()
    for button, shaded in ("Undo", [0]), ("Redo", [0, 6]), ("Restart", []), ("Undo", [0, 6]):
        page.get_by_role("button", name=button).tap()
        assert marked(page) == shaded


def test_broken_rules_show_and_can_be_turned_off(open_page):
    page = open_page(KUROMASU)
    cell(page, 2).tap()
    cell(page, 3).tap()
    expect(page.get_by_role("status")).to_contain_text("Shaded cells touch at r1c3")
    page.get_by_label("Show broken rules").uncheck()
    assert marked(page, "broken") == []
    cell(page, 0).tap()
    assert marked(page, "seen") == [0, 1, 5, 10, 15]


def test_a_hint_points_to_a_wrong_cell_or_else_gives_the_next_step(open_page):
    page = open_page(USOWAN)
    cell(page, 6).tap()
    page.click("#hint")
    assert (page.inner_text("#message"), marked(page, "hinted")) == ("The mark at r3c1 is wrong.", [6])
    page.click("#undo")
    page.click("#hint")
    assert page.inner_text("#message") == f"{grade(USOWAN).steps[0]}."


def test_where_the_steps_run_out_a_hint_reveals_a_cell(open_page):
    page = open_page(html=play.page([(replace(USOWAN, answer=verify(USOWAN).answers[0]), [])]))
    page.click("#hint")
    assert marked(page) == [0]


def test_the_answer_strikes_false_numbers_and_keeps_progress(open_page):
    page = open_page(USOWAN)
    cell(page, 6).tap()
    page.get_by_label("Show the answer").check()
    assert (marked(page), marked(page, "false")) == ([0, 4], [1, 3])
    page.get_by_label("Show the answer").uncheck()
    assert marked(page) == [6]


def test_progress_survives_a_reload_puzzle_by_puzzle(open_page):
    page = open_page(USOWAN, KUROMASU)
    cell(page, 0).tap()
    page.get_by_label("Next puzzle").tap()
    cell(page, 2).tap()
    page.reload()
    assert marked(page) == [2]
    page.get_by_label("Previous puzzle").tap()
    assert marked(page) == [0]


def test_progress_in_its_first_stored_form_opens(open_page):
    page = open_page(USOWAN)
    page.evaluate(
        """localStorage.setItem("csp-puzzles:cf242e19f132aa02b1bb03df", '{"version":1,"marks":"#ft.#.o.."}')"""
    )
    page.reload()
    assert [marked(page, name) for name in ("shaded", "false", "true", "unshaded")] == [[0, 4], [1], [2], [6]]


def test_solved_by_keyboard_alone(open_page):
    page = open_page(USOWAN)
    for key in "Tab", "Space", "ArrowDown", "ArrowRight", "Enter", "u", "r":
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("Solved!")


def test_markup_stays_text(open_page):
    page = open_page(replace(USOWAN, id=MARKUP), options=["--title", MARKUP])
    assert page.title() == page.inner_text("h1") == MARKUP
    assert MARKUP in page.inner_text("#details")


@pytest.mark.parametrize("genre", GENRES)
def test_the_pages_rules_agree_with_pythons(open_page, genre):
    page, rng, trials, expected = open_page(USOWAN), random.Random(3), [], []
    for puzzle in brute.random_puzzles(genre, 200, seed="page"):
        free = [index for index in range(puzzle.board.size) if index not in puzzle.clues]
        answers = [set(map(puzzle.board.index, each)) for each in list(brute.answers(puzzle))[:2]]
        for shaded in [*answers, *[{index for index in free if rng.random() < 0.3} for _ in range(3)]]:
            marks = ["#" if index in shaded else "o" if index in free else "." for index in range(puzzle.board.size)]
            trials.append([play._data(puzzle, []), marks])
            expected.append(
                sorted(
                    [each.rule, [*map(puzzle.board.index, each.cells)]] for each in check(puzzle.with_shading(shaded))
                )
            )
            if shaded in answers:  # and a part of an answer breaks nothing yet
                trials.append([trials[-1][0], [mark if rng.random() < 0.5 else "." for mark in marks]])
                expected.append([])
    found = page.evaluate(
        "trials => trials.map(([p, marks]) => new Rules(p).broken(marks).map(b => [b.rule, b.cells]))", trials
    )
    assert [sorted([rule, sorted(cells)] for rule, cells in each) for each in found] == expected


def test_play_opens_the_page_unless_it_is_given_a_file(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    cli("play", dumps(USOWAN), "-o", tmp_path / "kept.html")
    cli("play", dumps(USOWAN))
    assert opened == [next(tmp_path.glob("*/play.html")).as_uri()]
