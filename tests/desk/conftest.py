"""The desk's fixtures. The browser tests of one file share a tab and a server."""

import pytest

from tests.desk.desk_process import RULES, Desk
from tests.render.conftest import browser  # noqa: F401  (a fixture)


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    """Return a folder of drafts that takes the place of the user's own."""
    monkeypatch.setattr("csp_puzzles.desk.autosave.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "drafts"


@pytest.fixture(scope="module")
def context(browser):  # noqa: F811
    context = browser.new_context(
        viewport={"width": 1366, "height": 650}, permissions=["clipboard-read", "clipboard-write"], has_touch=True
    )
    context.set_default_timeout(20_000)
    context.trouble = []
    context.on("weberror", lambda event: context.trouble.append(event.error))
    context.on("console", lambda said: "Failed to load" in said.text or context.trouble.append(said.text))
    context.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or context.trouble.append(sent.url))
    return context


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("desk")).joinpath("out").mkdir()
    (folder / "rules.py").write_text(RULES)
    desk = Desk(folder, "--no-open", "-o", folder / "out" / "a.json", "--rules", folder / "rules.py")
    desk.file = folder / "out" / "a.json"
    yield desk
    status, said = desk.stop()
    assert (status, len(said.splitlines())) == (0, 2), said


@pytest.fixture(scope="module")
def tab(context, desk):
    (page := context.new_page()).goto(desk.address)
    return page


@pytest.fixture
def page(context, tab):
    """Give the page, and check afterwards that it raised no error and made no request to another host."""
    yield tab
    trouble, context.trouble = context.trouble, []
    assert trouble == []
