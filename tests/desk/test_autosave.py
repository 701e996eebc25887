import errno
import os

from csp_puzzles import dumps, load
from csp_puzzles.desk.autosave import DraftFile, earlier_drafts
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.keeping import Keeper
from tests.support import HITORI, KUROMASU, USOWAN


def kept(path):
    keeper = Keeper(DraftFile(path))
    keeper.save(Draft.of(KUROMASU))
    return keeper


def test_a_full_disk_leaves_the_last_record_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left")

    keeper = kept(path := tmp_path / "a.json")
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", fail)
        keeper.save(Draft.of(USOWAN))
    assert (keeper.error, list(load(path)), list(tmp_path.iterdir())) == ("No space left", [KUROMASU], [path])
    keeper.save(Draft.of(USOWAN))
    assert (keeper.error, list(load(path))) == (None, [USOWAN])


def test_a_file_that_another_program_has_changed_is_left_to_it(tmp_path, drafts):
    keeper = kept(path := tmp_path / "a.json")
    path.write_text(dumps(HITORI))
    keeper.save(Draft.of(USOWAN))
    assert [next(load(each)) for each in (path, *drafts.iterdir())] == [HITORI, USOWAN]
    assert "Another program" in keeper.note


def test_a_link_and_a_files_mode_stay(tmp_path):
    (real := tmp_path / "real.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    kept(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, list(load(real))) == (True, 0o600, [KUROMASU])


def test_a_board_that_cannot_be_saved_is_rescued_as_a_draft(tmp_path, drafts):
    keeper = kept(tmp_path / "gone" / "a.json")
    assert keeper.error
    keeper.rescue(Draft.of(KUROMASU))
    assert (keeper.error, keeper.file.path.parent, list(load(keeper.file.path))) == (None, drafts, [KUROMASU])


def test_earlier_drafts_are_listed_latest_first(drafts):
    older, newer, left_out = (kept(None).file.path for _ in range(3))
    os.utime(older, (0, 0))
    (drafts / "damaged.json").write_text("{")
    listed = earlier_drafts(but={left_out})
    assert list(listed) == [newer, older]
    assert listed[newer].startswith("Kuromasu 5×4, 6 clues, 2")
