"""This module holds the one board that all tabs show, and saves each change before it is shown."""

import asyncio
import shlex
from collections.abc import Sequence
from pathlib import Path

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import digest
from csp_puzzles.desk import edits
from csp_puzzles.desk.analysis import Data, SolverOptions
from csp_puzzles.desk.autosave import Autosave, DraftFile, back_up, earlier_drafts
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.events import Events
from csp_puzzles.desk.history import History
from csp_puzzles.desk.rules_files import RulesFiles
from csp_puzzles.desk.scheduler import Scheduler
from csp_puzzles.desk.views import board_state

_SECONDS_BETWEEN_TRIES = 1


class Session:
    def __init__(
        self,
        draft: Draft,
        file: DraftFile | None,
        solver: SolverOptions,
        source: Path | None = None,
        rules: Sequence[Path] = (),
    ) -> None:
        """Open a session, which saves to `file` or else to a new draft file. It never writes to `source`."""
        self.history, self.autosave, self.events = History(draft), Autosave(file or DraftFile()), Events()
        self.scheduler = Scheduler(self.events, solver)
        self._rules = RulesFiles(rules, self.events)
        self._retry: asyncio.TimerHandle | None = None
        self._proposal: Draft | None = None
        self._is_file_named, self._source, self._earlier = file is not None, source, dict[str, Path]()

    @property
    def shown(self) -> Draft:
        return self._proposal or self.history.now

    @property
    def command(self) -> str | None:
        """Return the command that goes on with the board, once that has been saved."""
        file = self.autosave.file
        words = ["csp-puzzles", "edit", "-o", str(file.path), *self._rules.options]
        return shlex.join(words) if file.is_written else None

    def start(self) -> None:
        self._show_autosave()
        self._rules.watch()
        self.list_drafts()
        self.drop_proposal()

    def close(self) -> None:
        self._rules.close()
        self.scheduler.close()
        self.events.close()

    def edit(self, draft: Draft, stroke: str | None = None) -> None:
        """Make a change to the board that is shown. If that is a proposal, the change takes it."""
        if (before := self.shown) != draft:
            self.history.add(before)
            self.history.add(edits.without_stale_code(draft, before), stroke)
            self._save_and_show()

    def replace(self, draft: Draft) -> None:
        """Put another board in place of this one, which is first copied to a draft file, as is any proposal."""
        proposal = {"the proposal": self.shown} if self.shown != self.history.now else {}
        note = back_up({"the board as it was": self.history.now, **proposal})
        self.history.add(self.shown)
        self.history.add(draft)
        self._save_and_show()
        self.events.add_to("autosave", {"note": note})

    def undo(self) -> None:
        if self._proposal or self.events.parts["proposal"].get("working"):
            self.drop_proposal()
        elif self.history.past:
            self.history.undo()
            self._save_and_show()

    def redo(self) -> None:
        if self.history.future and not self._proposal:
            self.history.redo()
            self._save_and_show()

    def propose(self, how: str, theme: Data) -> None:
        theme = theme | {"symmetry": None if self.shown.symmetry == "none" else self.shown.symmetry}
        self.scheduler.propose(self.history.now.puzzle, how, theme, self._show_proposal)

    def take_proposal(self) -> None:
        if self._proposal:
            self.history.add(self._proposal)
            self._save_and_show()

    def drop_proposal(self) -> None:
        self._proposal = None
        self.scheduler.cancel_proposal()
        self._show()

    def list_drafts(self) -> None:
        """Publish the earlier drafts. A page knows each by a key, which is worth nothing as a path."""
        found = earlier_drafts(but={self._source, self.autosave.file.path})
        self._earlier = {f"{digest(str(path)):x}": path for path in found}
        self.events.publish(drafts={"earlier": list(zip(self._earlier, found.values()))})

    def reopen(self, key: str) -> None:
        """Go on with an earlier draft, in its own file unless the user has named one."""
        if key not in self._earlier:
            raise InputError("there is no such draft")
        file = DraftFile(self._earlier[key])
        if self._is_file_named:
            self.replace(file.read())
        elif self.autosave.error:
            raise InputError("the board that is here is not saved, and would be lost")
        else:
            draft = file.read()
            note = back_up({"the proposal": self._proposal} if self._proposal else {}, must_keep=True)
            self.history, self.autosave = History(draft), Autosave(file)
            self._show_autosave()
            self.drop_proposal()
            self.events.add_to("autosave", {"note": note})

    def set_symmetry(self, name: str) -> None:
        """Change the symmetry, without taking or dropping a proposal."""
        self.history.add(edits.with_symmetry(self.history.now, name))
        if self._proposal:
            self._proposal = edits.with_symmetry(self._proposal, name)
        self._save()
        self._show()

    def _show_proposal(self, puzzle: Puzzle) -> None:
        self._proposal = edits.with_proposal(self.history.now, puzzle)
        self._show()

    def _save_and_show(self) -> None:
        self._save()
        self.drop_proposal()

    def _save(self) -> None:
        """Save the board, and go on trying until that works."""
        if self._retry:
            self._retry.cancel()
        self.autosave.save(self.history.now)
        self._show_autosave()
        if self.autosave.error:
            self._retry = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_TRIES, self._save)

    def _show_autosave(self) -> None:
        self.events.publish(autosave=self.autosave.state | {"command": self.command})

    def _show(self) -> None:
        self.events.publish(board=board_state(self.history, self._proposal))
        self.scheduler.analyse(self.shown)
