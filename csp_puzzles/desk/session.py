"""The session: the one board that all tabs show. Each change is saved before it is shown."""

import asyncio
import shlex
from collections.abc import Sequence
from functools import partial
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
from csp_puzzles.desk.views import board_state, thumbnail
from csp_puzzles.genres.genre import Genre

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
        self._is_file_named, self._source, self._earlier = file is not None, source, dict[str, Path]()

    @property
    def shown(self) -> Draft:
        return self.history.now.shown

    @property
    def command(self) -> str | None:
        """The command that resumes editing the board, once the board has been saved."""
        file = self.autosave.file
        words = ["csp-puzzles", "edit", "-o", str(file.path), *self._rules.options]
        return shlex.join(words) if file.is_written else None

    def start(self) -> None:
        self._show_autosave()
        self._rules.watch()
        self.list_drafts()
        self.scheduler.cancel_proposal()
        self._show()

    def close(self) -> None:
        self._rules.close()
        self.scheduler.close()
        self.events.close()

    def edit(self, draft: Draft, stroke: str | None = None) -> None:
        """Make a change to the board that is shown. If that is a proposal, the change accepts it."""
        if (before := self.shown) != draft:
            self._change(edits.without_stale_code(draft, before), stroke)

    def replace(self, draft: Draft) -> None:
        """Put another board in place of this one, which is first copied to a draft file, as is any proposal."""
        board = edits.without_proposal(self.history.now)
        proposal = {"the proposal": self.shown} if self.shown != board else {}
        note = back_up({"the board as it was": board, **proposal})
        self._change(draft)
        self.events.add_to("autosave", {"note": note})

    def reshape(self, genre: Genre, width: int, height: int, shift: tuple[int, int], credits: dict[str, str]) -> None:
        """Change the board itself, without accepting any proposal.

        A proposal stays for as long as it fits the board.
        """
        now = self.history.now
        draft = edits.with_credits(edits.reshaped(now, genre, width, height, shift), **credits)
        if edits.has_lost(draft, now, shift) or (now.proposal and draft.printed != now.printed):
            self.replace(edits.without_proposal(draft))
        elif draft != now:
            self._change(draft)

    def undo(self) -> None:
        if self._is_proposing:
            self.scheduler.cancel_proposal()
        elif self.history.past:
            self.history.undo()
            self._save_and_show()

    def redo(self) -> None:
        if self.history.future:
            self.history.redo()
            self._save_and_show()

    def propose(self, how: str, theme: Data) -> None:
        theme = theme | {"symmetry": None if self.shown.symmetry == "none" else self.shown.symmetry}
        self.scheduler.propose(self.history.now.puzzle, how, theme, partial(self._show_proposal, how))

    def take_proposal(self) -> None:
        if self.history.now.proposal:
            self._change(self.shown)

    def drop_proposal(self) -> None:
        """Stop the search for a proposal, or else discard the one that is shown."""
        if self.history.now.proposal and not self._is_proposing:
            self._change(edits.without_proposal(self.history.now))
        else:
            self.scheduler.cancel_proposal()

    def list_drafts(self) -> None:
        """Publish the earlier drafts. A page refers to each by an opaque key, which cannot be used as a path."""
        found = earlier_drafts(but={self._source, self.autosave.file.path})
        self._earlier = {f"{digest(str(path)):x}": path for path in found}
        listed = [(key, words, thumbnail(draft.shown)) for key, (words, draft) in zip(self._earlier, found.values())]
        self.events.publish(drafts={"earlier": listed})

    def reopen(self, key: str) -> None:
        """Resume an earlier draft, in its own file unless the user has named one."""
        if key not in self._earlier:
            raise InputError("there is no such draft")
        file = DraftFile(self._earlier[key])
        if self._is_file_named:
            self.replace(file.read())
        elif self.autosave.error:
            raise InputError("the board that is here is not saved, and would be lost")
        else:
            self.history, self.autosave = History(file.read()), Autosave(file)
            self._show_autosave()
            self.scheduler.cancel_proposal()
            self._show()

    def set_symmetry(self, name: str) -> None:
        """Change the symmetry, without accepting, dropping or stopping a proposal."""
        self.history.add(edits.with_symmetry(self.history.now, name))
        self._save()
        self._show()

    @property
    def _is_proposing(self) -> bool:
        return bool(self.events.parts["proposal"].get("working"))

    def _show_proposal(self, how: str, puzzle: Puzzle) -> None:
        self.history.add(edits.with_proposal(self.history.now, how, puzzle))
        self._save()
        self._show()

    def _change(self, draft: Draft, stroke: str | None = None) -> None:
        self.history.add(draft, stroke)
        self._save_and_show()

    def _save_and_show(self) -> None:
        self._save()
        self.scheduler.cancel_proposal()
        self._show()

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
        self.events.publish(board=board_state(self.history))
        self.scheduler.analyse(self.shown)
