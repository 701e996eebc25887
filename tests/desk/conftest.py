"""This module keeps the desk's tests away from the user's own drafts."""

import pytest


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    """Return a folder of drafts that takes the place of the user's own."""
    monkeypatch.setattr("csp_puzzles.desk.autosave.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "drafts"
