"""Tests that progress outlasts Firefox, which gives each `file:` address a storage of its own.

There is no driver: a script that is added to the page does the playing.
"""

import json
import re
import subprocess
from urllib.parse import quote

import pytest

from csp_puzzles import to_html
from tests.support import USOWAN, program

PLAYER = """
const shaded = [...document.querySelectorAll(".shaded")].map((box) => Number(box.dataset.cell));
dump(`shaded on loading: ${JSON.stringify(shaded)}\\n`);
document.querySelector('[data-cell="4"]').click();
"""
PREFERENCES = {
    "browser.dom.window.dump.enabled": True,
    "network.dns.disabled": True,  # Firefox would call home
}


@pytest.mark.slow
def test_progress_outlasts_the_browser(tmp_path):
    player = f'<script type="module" src="data:text/javascript,{quote(PLAYER)}"></script>'
    (page := tmp_path / "play.html").write_text(to_html([USOWAN], engine="sat") + player, "utf-8")
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    # Asking for a screenshot is what makes it load the page and then quit.
    command = [program("firefox-esr"), "--profile", profile, "--screenshot", tmp_path / "shot.png", page.as_uri()]
    runs = [subprocess.run(command, capture_output=True, text=True, timeout=40, check=True) for _ in range(2)]
    assert [re.findall("shaded on loading: (.*)", run.stdout) for run in runs] == [["[]"], ["[4]"]]
