"""Tests that no failure to save loses a board."""

import errno
import os

from csp_puzzles import dumps, load
from csp_puzzles.desk.autosave import Autosave, DraftFile, earlier_drafts
from csp_puzzles.desk.draft import Draft
from tests.support import HITORI, KUROMASU, USOWAN


def kept(path):
    autosave = Autosave(DraftFile(path))
    autosave.save(Draft.of(KUROMASU))
    return autosave


def test_a_full_disk_leaves_the_last_record_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left")

    autosave = kept(path := tmp_path / "a.json")
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", fail)
        autosave.save(Draft.of(USOWAN))
    assert (autosave.error, list(load(path)), list(tmp_path.iterdir())) == ("No space left", [KUROMASU], [path])
    autosave.save(Draft.of(USOWAN))
    assert (autosave.error, list(load(path))) == (None, [USOWAN])


def test_a_file_that_another_program_has_changed_is_left_to_it(tmp_path, drafts):
    autosave = kept(path := tmp_path / "a.json")
    path.write_text(dumps(HITORI))
    autosave.save(Draft.of(USOWAN))
    assert [next(load(each)) for each in (path, *drafts.iterdir())] == [HITORI, USOWAN]
    autosave.save(Draft.of(KUROMASU))
    assert autosave.state["abandoned"] == str(path)


def test_a_link_and_a_files_mode_stay(tmp_path):
    (real := tmp_path / "real.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    kept(link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert list(load(real)) == [KUROMASU]


def test_a_board_that_cannot_be_saved_is_rescued_as_a_draft(tmp_path, drafts):
    autosave = kept(tmp_path / "gone" / "a.json")
    assert autosave.error
    autosave.rescue(Draft.of(KUROMASU))
    assert (autosave.error, autosave.file.path.parent, list(load(autosave.file.path))) == (None, drafts, [KUROMASU])


def test_earlier_drafts_are_listed_latest_first_and_no_board_twice(drafts):
    files = [DraftFile() for _ in range(5)]
    for age, (file, puzzle) in enumerate(zip(files, [HITORI, KUROMASU, USOWAN, KUROMASU, KUROMASU.with_shading([1])])):
        file.write(Draft.of(puzzle))
        os.utime(file.path, (0, 10**9 - age))
    left_out, newer, older, _, marked = (file.path for file in files)
    (drafts / "damaged.json").write_text("{")
    listed = earlier_drafts(but={left_out})
    assert list(listed) == [newer, older, marked]
    assert listed[newer].words.startswith("Kuromasu 5×4, 6 clues, 2")
