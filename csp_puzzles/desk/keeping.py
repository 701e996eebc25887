"""Keeps the board on disk, and says how that stands."""

import shlex

from csp_puzzles.desk.analysis import Data
from csp_puzzles.desk.autosave import DraftFile
from csp_puzzles.desk.draft import Draft


class Keeper:
    def __init__(self, file: DraftFile) -> None:
        self.file = file
        self.error: str | None = None
        """Why the last change is not saved."""
        self.note = ""

    def save(self, draft: Draft) -> None:
        if self.file.is_changed_elsewhere():
            self.note = f"Another program has changed {self.file.path}, so it is left as it is."
            self.file = DraftFile()
        try:
            self.file.write(draft)
            self.error = None
        except OSError as error:
            self.error = error.strerror or str(error)

    def rescue(self, draft: Draft) -> None:
        """A last try, for a board that is not saved: in its file, or else as a draft of its own."""
        self.save(draft)
        if self.error:
            self.file = DraftFile()
            self.save(draft)

    def set_aside(self, draft: Draft) -> None:
        """As a draft of its own, for a board that would otherwise last only as long as Undo does."""
        try:
            DraftFile().write(draft)
        except OSError as error:
            self.note = f"Only Undo has the board as it was, since no copy could be kept: {error.strerror}."
        else:
            self.note = "The board that was replaced or cut is kept as a draft, under Open."

    @property
    def state(self) -> Data:
        path = str(self.file.path)
        command = f"csp-puzzles edit -o {shlex.quote(path)}" if self.file.is_written else None
        return {"file": path, "command": command, "error": self.error, "note": self.note}
