"""Autosave of each change, to the file that the user named or to a draft file in the data folder."""

import os
import secrets
import time
from collections.abc import Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.files import write_atomically
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.desk.analysis import Data
from csp_puzzles.desk.draft import Draft, from_saved
from csp_puzzles.desk.edits import credit_of
from csp_puzzles.formats.sources import read_text

_MAX_OFFERED = 20


class DraftFile:
    """A file that holds one record and is replaced atomically. With no `path`, it is a new file in the data folder."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = Path(
            os.path.realpath(path or _folder() / f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(3)}.json")
        )
        self._is_own = path is None
        self._known: bytes | None = None  # what it held when we last read or wrote it

    @property
    def is_written(self) -> bool:
        return self._known is not None

    def read(self) -> Draft:
        try:
            self._known = self.path.read_bytes()
            return from_saved(read_text(self.path), is_ours=self.path.parent == _folder().resolve())
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", source=str(self.path)) from None
        except InputError as error:
            raise error.at(source=str(self.path)) from None

    def is_changed_elsewhere(self) -> bool:
        with suppress(OSError):
            return self.path.read_bytes() not in (self._known, b"")
        return False

    def write(self, draft: Draft) -> None:
        data = f"{draft.record}\n".encode()
        if self._is_own:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self.path, data)
        self._known = data


class Autosave:
    def __init__(self, file: DraftFile) -> None:
        self.file = file
        self.error: str | None = None  # why the last change is not saved
        self.abandoned: str | None = None  # the first file that the desk had to give up

    def save(self, draft: Draft) -> None:
        if self.file.is_changed_elsewhere():
            self._abandon_file()
        try:
            self.file.write(draft)
            self.error = None
        except OSError as error:
            self.error = error.strerror or str(error)

    def rescue(self, draft: Draft) -> None:
        """Try a last time to save the board: in its file, or else in a new draft file."""
        self.save(draft)
        if self.error:
            self._abandon_file()
            self.save(draft)

    @property
    def state(self) -> Data:
        return {"file": str(self.file.path), "error": self.error, "abandoned": self.abandoned}

    def _abandon_file(self) -> None:
        self.abandoned, self.file = self.abandoned or str(self.file.path), DraftFile()


def back_up(boards: Mapping[str, Draft]) -> str:
    """Copy each non-empty board to a new draft file, and return a note that names the boards by their keys."""
    kept = {name: draft for name, draft in boards.items() if not draft.is_empty}
    try:
        for draft in kept.values():
            DraftFile().write(draft)
    except OSError as error:
        return f"Only Undo has the board as it was, since no copy could be kept: {error.strerror}."
    return f"A copy of {joined(kept)} is kept under Open." if kept else ""


class EarlierDraft(NamedTuple):
    """A draft that Open offers, with a short description."""

    words: str
    draft: Draft


def earlier_drafts(but: Set[Path | None] = frozenset()) -> dict[Path, EarlierDraft]:
    """Return the non-empty draft files, the latest first, leaving out any that duplicates a later one."""
    times, drafts, seen = dict[Path, float](), dict[Path, EarlierDraft](), set[object]()
    for path in _folder().glob("*.json"):
        with suppress(OSError):
            times[path.resolve()] = path.stat().st_mtime
    for path in sorted((each for each in times if each not in but), key=times.__getitem__, reverse=True):
        with suppress(InputError):
            draft = DraftFile(path).read()
            work = draft.stamp, draft.shown.stamp, draft.shaded, draft.dotted, credit_of(draft, "title")
            if not draft.is_empty and work not in seen:
                seen.add(work)
                drafts[path] = EarlierDraft(_description(draft, times[path]), draft)
        if len(drafts) == _MAX_OFFERED:
            break
    return drafts


def _description(draft: Draft, saved_at: float) -> str:
    parts = (
        f"{draft.genre.title} {draft.width}×{draft.height}",
        credit_of(draft, "title"),
        counted(len(draft.shown.clues), "clue"),
        "with a proposal" if draft.proposal else "",
        time.strftime("%Y-%m-%d %H:%M", time.localtime(saved_at)),
    )
    return ", ".join(filter(None, parts))


def _folder() -> Path:
    return user_data_path("csp-puzzles", appauthor=False) / "drafts"
