"""Tests of where `play` puts its page, since a browser may keep progress by that address."""

import pytest

from csp_puzzles import dumps
from tests.support import KUROMASU, USOWAN, cli


@pytest.fixture
def opened(monkeypatch, tmp_path):
    monkeypatch.setattr("webbrowser.open", (addresses := []).append)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    return addresses


def test_the_same_puzzles_get_the_same_visible_address_unless_a_file_is_given(opened, tmp_path):
    assert cli("play", dumps(USOWAN), "-o", tmp_path / "kept.html").exit_code == 0
    assert [cli("play", dumps(puzzle)).exit_code for puzzle in (USOWAN, KUROMASU, USOWAN)] == [0, 0, 0]
    assert opened[0] == opened[2] != opened[1]
    assert set(opened) == {path.as_uri() for path in tmp_path.glob("Documents/csp-puzzles/play-*.html")}


def test_a_page_that_a_release_wrote_keeps_its_address(opened, tmp_path):
    (played := tmp_path / "Documents" / "csp-puzzles" / "play-ccc7780b17ff264c.html").parent.mkdir(parents=True)
    played.write_text("stale")
    assert cli("play", dumps(USOWAN)).exit_code == 0
    assert opened == [played.as_uri()]
    assert "Usowan" in played.read_text("utf-8")


def test_a_folder_that_cannot_be_made_is_named(opened, tmp_path):
    (tmp_path / "Documents").touch()
    result = cli("play", dumps(USOWAN))
    assert result.exit_code == 2
    assert "Documents" in result.stderr
    assert "-o" in result.stderr
    assert opened == []
