"""The browser that the tests of a page share."""

import pytest

from tests.render.tabs import Tabs
from tests.support import program


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    # A list that replaces Playwright's. Its second half is the browser's own window, which is slow to draw.
    unused = "Translate,OptimizationHints,MediaRouter,DialMediaRouteProvider,PaintHolding,RenderDocument,"
    unused += "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
    args = [*quiet, "--disable-gpu", f"--disable-features={unused}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=args)


@pytest.fixture(scope="module")
def shared_tabs(browser, tmp_path_factory):
    return Tabs(browser, tmp_path_factory.mktemp("pages"))


@pytest.fixture
def tabs(shared_tabs):
    yield shared_tabs
    shared_tabs.finish()
