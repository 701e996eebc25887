import pytest


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    """The folder of drafts, in place of the user's own."""
    monkeypatch.setattr("csp_puzzles.desk.autosave.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "drafts"
