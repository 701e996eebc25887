"""Tests of what a site needs of the play page: links to one puzzle, and a page with no answers on show."""

from csp_puzzles import dumps, to_html
from tests.render.tabs import click, made, read, status
from tests.support import KUROMASU, USOWAN, USOWAN_ANSWER, cli


def test_a_page_without_answers_offers_none_and_can_be_solved(tabs, tmp_path):
    assert cli("play", dumps(USOWAN), "--no-answers", "-o", tmp_path / "page.html").exit_code == 0
    html = to_html([USOWAN], answers=False)
    assert (tmp_path / "page.html").read_text("utf-8").strip() == html.strip()
    assert "Show the answer" in to_html([USOWAN])
    assert "Show the answer" not in html
    page = tabs.open_html(html)
    click(page, "#hint")
    assert read(page, "#hint") == "Apply hint"
    click(page, *USOWAN_ANSWER.shading)
    assert status(page) == "Solved!"


def test_the_address_opens_a_puzzle_and_follows_the_one_on_screen(tabs):
    page = tabs.open(KUROMASU, USOWAN, made("hitori", 5, 2))
    address = page.url.partition("#")[0]

    def shown():
        return read(page, "#heading", "it.textContent").split()[0], page.evaluate("location.hash")

    def load(fragment):
        page.goto("about:blank")
        page.goto(address + fragment)

    assert shown() == ("Kuromasu", "#1")
    load("#3")
    assert shown() == ("Hitori", "#3")
    click(page, "#previous")
    assert shown() == ("Usowan", "#2")
    load("#4")  # there is no such puzzle, so the latest is offered
    click(page, "#instead")
    assert shown() == ("Usowan", "#2")
    for fragment in "#1", "#1.5", "#rules":
        page.evaluate("to => new Promise(done => { addEventListener('hashchange', done); location = to; })", fragment)
        assert shown() == ("Kuromasu", "#1")
