import pytest

from tests.render.browsing import Tabs
from tests.support import program


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=[*quiet, "--disable-gpu"])


@pytest.fixture(scope="module")
def shared_tabs(browser, tmp_path_factory):
    return Tabs(browser, tmp_path_factory.mktemp("pages"))


@pytest.fixture
def tabs(shared_tabs):
    yield shared_tabs
    shared_tabs.finish()
