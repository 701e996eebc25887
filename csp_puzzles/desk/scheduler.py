"""Scheduling of the background jobs for the board that is shown, and publication of their results.

Starting a job cancels the one before it and withdraws its results, in the step of the event loop that publishes the
new board. So no page is ever sent a verdict beside another board.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import aclosing
from functools import partial
from typing import Any

from csp_puzzles.core.clues import HIDDEN, number_in
from csp_puzzles.core.errors import PuzzleError
from csp_puzzles.core.puzzle import Puzzle, UnfilledError
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.desk import edits
from csp_puzzles.desk.analysis import Data, SolverOptions, analyse, outcomes, warm_up
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.events import Events
from csp_puzzles.desk.jobs import propose
from csp_puzzles.desk.views import desk_message
from csp_puzzles.desk.workers import Job, WorkerPool

_OPTIONS = "options-"  # each tab has a part and a job whose name is this and its id
_SECONDS_BEFORE_OPTIONS = 0.15  # so that the verdict goes first, and a cursor on its way starts nothing


class Scheduler:
    def __init__(self, events: Events, solver: SolverOptions) -> None:
        self._events, self.solver, self._workers = events, solver, WorkerPool(partial(warm_up, solver.engine))
        self._tasks: dict[str, asyncio.Task[Any]] = {}
        self._analysed: object = None
        self._proposed = frozenset[int]()  # the fingerprint of each proposal so far

    def close(self) -> None:
        self._cancel(*self._tasks)
        self._workers.close()

    def analyse(self, draft: Draft) -> None:
        """Start the analysis of a board and withdraw each tab's options, unless only the marks have changed."""
        if (draft.printed, draft.symmetry) == self._analysed:
            return
        self._analysed = draft.printed, draft.symmetry
        options = [name for name in self._events.parts if name.startswith(_OPTIONS)]
        self._cancel("analysis", "request", *options)
        self._events.publish(analysis={"working": "the verdict"}, **{name: {} for name in options})
        if draft.fault:
            self._events.publish(analysis={"verdict": "unfinished", "reason": draft.fault, "conflict": draft.crowded})
        else:
            job = partial(analyse, draft.puzzle.bare(), self.solver)
            self._start("analysis", partial(self._stream, "analysis", job))

    def try_values(self, draft: Draft, cell: int, tab: str) -> None:
        """Publish each number that a tab's selected cell could hold, and then what would follow from it."""
        name = _OPTIONS + tab
        self._cancel(name)
        place = edits.place_of(draft, cell)
        own = draft.clues.get(place)
        try:
            values = edits.values_at(draft, place)
        except PuzzleError as error:  # to list an arrow's numbers, a user's function is called
            self._events.publish(**{name: {"cell": cell, "clue": own, "values": [], "reason": desk_message(error)}})
            return
        values += [own] if own is not None and number_in(own) is not None and own not in values else []
        self._events.publish(**{name: {"cell": cell, "clue": own, "values": values}})
        if draft.fault:
            return
        if draft.genre.numbers_rooms and edits.with_number(draft, cell, 0).fault:
            self._events.add_to(
                name, {"reason": "a number here would be this room's second, until a border parts them"}
            )
            return
        emptied = edits.without_clue(draft, place).puzzle.bare()
        numbered = edits.with_clue(draft, place, draft.clues.get(place, HIDDEN)).puzzle.bare()
        job = partial(outcomes, emptied, numbered, draft.board.cell(place), self.solver)
        self._start(name, partial(self._stream, name, job, _SECONDS_BEFORE_OPTIONS))

    def propose(self, puzzle: Puzzle, how: str, theme: Data, on_made: Callable[[Puzzle], None]) -> None:
        async def make() -> None:
            try:
                made = await self._first(partial(propose, puzzle, how, theme, self._proposed, self.solver))
            except PuzzleError as error:
                stuck = list(map(puzzle.board.index, error.open)) if isinstance(error, UnfilledError) else []
                self._events.publish(proposal={"how": how, "error": desk_message(error), "stuck": stuck})
            else:
                key = fingerprint(made)
                self._events.publish(proposal={"how": how, "isRepeat": key in self._proposed})
                self._proposed |= {key}
                on_made(made)

        self._start("proposal", make)
        self._events.publish(proposal={"how": how, "working": True})

    def cancel_proposal(self) -> None:
        self._cancel("proposal")
        self._events.publish(proposal={})

    async def run_once(self, job: Job) -> Any:
        task = self._start("request", partial(self._first, job))
        await asyncio.wait([task])
        if task.cancelled():
            raise PuzzleError("it was stopped by a later change or request")
        return task.result()

    def _start(self, name: str, work: Callable[[], Coroutine[Any, Any, Any]]) -> "asyncio.Task[Any]":
        self._cancel(name)
        task = self._tasks[name] = asyncio.create_task(work())
        return task

    def _cancel(self, *names: str) -> None:
        for name in self._tasks.keys() & names:
            self._tasks[name].cancel()

    async def _first(self, job: Job) -> Any:
        async with aclosing(self._workers.run(job)) as results:
            return await anext(results)

    async def _stream(self, name: str, job: Job, wait: float = 0) -> None:
        asked = {key: value for key, value in self._events.parts[name].items() if key != "working"}
        await asyncio.sleep(wait)
        try:
            async for result in self._workers.run(job):
                self._events.add_to(name, result)
        except PuzzleError as error:  # engines that disagree cast doubt on what was found before, too
            self._events.publish(**{name: asked | {"verdict": "failed", "reason": desk_message(error)}})
