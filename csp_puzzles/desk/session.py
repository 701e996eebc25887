"""This module holds the one board that all tabs show, and saves each change before it is shown."""

import asyncio
from pathlib import Path

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import digest
from csp_puzzles.core.symmetry import SYMMETRIES
from csp_puzzles.desk import edits
from csp_puzzles.desk.analysis import Data, SolverOptions
from csp_puzzles.desk.autosave import Autosave, DraftFile, earlier_drafts
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.events import Events
from csp_puzzles.desk.history import History
from csp_puzzles.desk.scheduler import Scheduler
from csp_puzzles.desk.views import board_state, choices, symmetries_for

_SECONDS_BETWEEN_TRIES = 1


class Session:
    def __init__(self, draft: Draft, file: DraftFile | None, solver: SolverOptions, source: Path | None = None) -> None:
        """Open a session, which saves to `file` or else to a new draft file. It never writes to `source`."""
        self.history, self.autosave, self.events = History(draft), Autosave(file or DraftFile()), Events()
        self.scheduler, self._symmetry, self._cell = Scheduler(self.events, solver), "none", (0, 0)
        self._proposal: Draft | None = None
        self._is_file_named, self._source, self._earlier = file is not None, source, dict[str, Path]()

    @property
    def shown(self) -> Draft:
        return self._proposal or self.history.now

    @property
    def turns(self) -> edits.Turns:
        return SYMMETRIES[self._symmetry]

    def start(self) -> None:
        self.events.publish(choices=choices())
        self.list_drafts()
        self.drop_proposal()

    def close(self) -> None:
        self.scheduler.close()
        self.events.close()

    def edit(self, draft: Draft, stroke: str | None = None) -> None:
        """Make a change to the board that is shown. If that is a proposal, the change takes it."""
        if (before := self.shown) != draft:
            self.history.add(before)
            self.history.add(edits.tidied(draft, before), stroke)
            self._save_and_show()

    def replace(self, draft: Draft) -> None:
        self.back_up()
        self.history.add(draft)
        self._save_and_show()

    def back_up(self) -> None:
        if not self.history.now.is_empty:
            self.autosave.back_up(self.history.now)

    def undo(self) -> None:
        if self._proposal or self.events.parts["proposal"].get("working"):
            self.drop_proposal()
        elif self.history.past:
            self.history.undo()
            self._save_and_show()

    def redo(self) -> None:
        if self.history.future:
            self.history.redo()
            self._save_and_show()

    def propose(self, how: str, theme: Data) -> None:
        theme = theme | {"symmetry": None if self._symmetry == "none" else self._symmetry}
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
            self.history, self.autosave = History(file.read()), Autosave(file)
            self.drop_proposal()

    def select(self, cell: int) -> None:
        self._cell = self.shown.board.cell(cell)
        self.scheduler.try_values(self.shown, cell, self.turns)

    def set_symmetry(self, name: str) -> None:
        self._symmetry = name
        self._show()

    def _show_proposal(self, puzzle: Puzzle) -> None:
        self._proposal = Draft.of(puzzle)
        self._show()

    def _save_and_show(self) -> None:
        self._save()
        self.drop_proposal()

    def _save(self) -> None:
        was_saved = not self.autosave.error
        self.autosave.save(self.history.now)
        if was_saved and self.autosave.error:
            self._try_again()

    def _try_again(self) -> None:
        def attempt() -> None:
            if self.autosave.error:
                self.autosave.save(self.history.now)
                self.events.publish(autosave=self.autosave.state)
                self._try_again()

        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_TRIES, attempt)

    def _show(self) -> None:
        draft, (row, col) = self.shown, self._cell
        self._symmetry = self._symmetry if self._symmetry in symmetries_for(draft) else "none"
        self.events.publish(
            board=board_state(self.history, self._proposal, self._symmetry), autosave=self.autosave.state
        )
        self.scheduler.analyse(draft)
        self.select(draft.board.index((min(row, draft.height - 1), min(col, draft.width - 1))))
