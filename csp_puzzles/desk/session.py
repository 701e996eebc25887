"""The one board that all tabs show. Each change is saved before it is shown."""

import asyncio
from pathlib import Path

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import digest
from csp_puzzles.core.symmetry import SYMMETRIES
from csp_puzzles.desk import edits
from csp_puzzles.desk.analysis import Data, Solver
from csp_puzzles.desk.autosave import DraftFile, earlier_drafts
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.events import News
from csp_puzzles.desk.history import History
from csp_puzzles.desk.keeping import Keeper
from csp_puzzles.desk.scheduler import Work
from csp_puzzles.desk.views import board_state, choices, symmetries_for

_SECONDS_BETWEEN_TRIES = 1


class Session:
    def __init__(self, draft: Draft, file: DraftFile | None, solver: Solver, source: Path | None = None) -> None:
        """With no `file` it starts a draft of its own. It never writes to the `source` of the first."""
        self.history, self.keeper, self.news = History(draft), Keeper(file or DraftFile()), News()
        self.work, self._symmetry, self._cell = Work(self.news, solver), "none", (0, 0)
        self._proposal: Draft | None = None
        self._is_file_named, self._source, self._earlier = file is not None, source, dict[str, Path]()

    @property
    def shown(self) -> Draft:
        return self._proposal or self.history.now

    @property
    def turns(self) -> edits.Turns:
        return SYMMETRIES[self._symmetry]

    def start(self) -> None:
        self.news.publish(choices=choices())
        self.list_drafts()
        self.drop_proposal()

    def close(self) -> None:
        self.work.close()
        self.news.close()

    def edit(self, draft: Draft, stroke: str | None = None) -> None:
        """To draw on a proposal is to take it."""
        if (before := self.shown) != draft:
            self.history.add(before)
            self.history.add(edits.tidied(draft, before), stroke)
            self._changed()

    def replace(self, draft: Draft) -> None:
        self.set_aside()
        self.history.add(draft)
        self._changed()

    def set_aside(self) -> None:
        if not self.history.now.is_empty:
            self.keeper.set_aside(self.history.now)

    def undo(self) -> None:
        if self._proposal or self.news.parts["making"].get("working"):
            self.drop_proposal()
        elif self.history.past:
            self.history.undo()
            self._changed()

    def redo(self) -> None:
        if self.history.future:
            self.history.redo()
            self._changed()

    def propose(self, how: str, theme: Data) -> None:
        theme = theme | {"symmetry": None if self._symmetry == "none" else self._symmetry}
        self.work.propose(self.history.now.puzzle, how, theme, self._show_proposal)

    def take_proposal(self) -> None:
        if self._proposal:
            self.history.add(self._proposal)
            self._changed()

    def drop_proposal(self) -> None:
        self._proposal = None
        self.work.stop_proposing()
        self._show()

    def list_drafts(self) -> None:
        """A page knows each by a key, which is worth nothing as a path."""
        found = earlier_drafts(but={self._source, self.keeper.file.path})
        self._earlier = {f"{digest(str(path)):x}": path for path in found}
        self.news.publish(drafts={"earlier": list(zip(self._earlier, found.values()))})

    def reopen(self, key: str) -> None:
        """Goes on with an earlier draft, in its own file unless the user has named one."""
        if key not in self._earlier:
            raise InputError("there is no such draft")
        file = DraftFile(self._earlier[key])
        if self._is_file_named:
            self.replace(file.read())
        elif self.keeper.error:
            raise InputError("the board that is here is not saved, and would be lost")
        else:
            self.history, self.keeper = History(file.read()), Keeper(file)
            self.drop_proposal()

    def select(self, cell: int) -> None:
        self._cell = self.shown.board.cell(cell)
        self.work.weigh(self.shown, cell, self.turns)

    def keep_symmetry(self, name: str) -> None:
        self._symmetry = name
        self._show()

    def _show_proposal(self, puzzle: Puzzle) -> None:
        self._proposal = Draft.of(puzzle)
        self._show()

    def _changed(self) -> None:
        self._save()
        self.drop_proposal()

    def _save(self) -> None:
        was_saved = not self.keeper.error
        self.keeper.save(self.history.now)
        if was_saved and self.keeper.error:
            self._try_again()

    def _try_again(self) -> None:
        def attempt() -> None:
            if self.keeper.error:
                self.keeper.save(self.history.now)
                self.news.publish(saving=self.keeper.state)
                self._try_again()

        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_TRIES, attempt)

    def _show(self) -> None:
        draft, (row, col) = self.shown, self._cell
        self._symmetry = self._symmetry if self._symmetry in symmetries_for(draft) else "none"
        self.news.publish(board=board_state(self.history, self._proposal, self._symmetry), saving=self.keeper.state)
        self.work.judge(draft)
        self.select(draft.board.index((min(row, draft.height - 1), min(col, draft.width - 1))))
