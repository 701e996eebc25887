"""This module is the one pipeline by which puzzles are made. It reads from top to bottom:

    layout → answer → numbers → local search until solvable → remove numbers → put some back → prove

`generate` enters it with a blank board, `fill` with the layout given, and `fill --add` and `repair` with some numbers
too. A step that fails returns None, and the caller draws again.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import INCREMENTAL, engine_names
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making import constants
from csp_puzzles.making.draft_answers import DraftAnswers
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.placement import Groups, motif_layout, spare_places, with_missing_circles
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.removal import Removal
from csp_puzzles.making.request import Request
from csp_puzzles.making.rooms import UNCUT, cut_rooms, uncut_rooms_at
from csp_puzzles.making.shading import draw_shading
from csp_puzzles.making.state import State
from csp_puzzles.rules.declared.callbacks import memoized
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.backbone import open_cells
from csp_puzzles.solving.final_check import PROBES_A_CELL, proved


class Pipeline:
    """A pipeline makes tries at one request. Each `run` is one try, for one plan."""

    def __init__(self, request: Request, engine: str, deadline: Deadline) -> None:
        engine_names(engine)  # refuses an unknown one before any work is done
        self._draft, self._genre, self._engine, self._deadline = request.draft, request.genre, engine, deadline
        self._adds = (request.add or not request.draft.clues) and not request.genre.is_fully_numbered
        self._draft_answers = lru_cache(maxsize=2)(DraftAnswers)  # every try at a setter's draft asks the same
        self.search: LocalSearch | None = None
        """This is the last try's local search, from which a failure can be explained."""

    def run(self, plan: Plan, rng: Rng) -> Puzzle | None:
        """Return a puzzle with its answer, not yet proved. It may miss the plan's `quota`."""
        self._plan, self._rng, self.search = plan, rng, None
        self._removes = self._adds and not plan.motif and (plan.quota == 0 or not self._genre.has_circles)
        if not self._draft.clues and self._draft.rooms and not self._draft.borders:  # as on a new board in an editor
            state = self._solvable_with_new_rooms()
        elif self._genre.has_circles and self._adds:
            state = self._solvable_with_new_circles()
        elif state := self._first_state(self._draft, self._draft.shading):
            patience_per_cell = constants.PATIENCE_A_CELL if self._removes else constants.PATIENCE_A_CELL_OF_A_LAYOUT
            state = (
                state if self._make_solvable(state, patience_per_cell * state.board.size * plan.persistence) else None
            )
        if not state:
            return None
        if self._removes:
            return self._with_fewer_numbers(state.puzzle())
        if not self.search or not self.search.harden(constants.PATIENCE_A_CELL * state.board.size):
            return None
        if plan.is_themed:
            self.search.polish()
        return state.puzzle()

    def _solvable_with_new_rooms(self) -> State | None:
        """Cut rooms and search. Some rooms leave a few cells open whatever the shading, so those are cut anew."""
        draft, board, plan = self._draft, self._draft.board, self._plan
        labels, shaded = [UNCUT] * board.size, draft.shading
        for _ in range(max(2, board.size // constants.CELLS_A_RECUT) if plan.is_themed else constants.MAX_RECUTS):
            shaded = draw_shading(board, self._rng, plan.shaded_count(board), shaded, draft.dotted)
            cut = cut_rooms(draft, labels, shaded, plan, self._rng, self._deadline)
            if not cut or not (state := self._first_state(replace(draft, rooms=cut[0].rooms), cut[1])):
                return None
            if self._make_solvable(state, constants.PATIENCE_WITH_ROOMS):
                is_bare = 100 * state.answer.bit_count() < plan.profile.least_shaded_percent * board.size
                return None if is_bare and not draft.shading else state
            uncut_rooms_at(labels, cells_in(self.search.stuck) if self.search else range(board.size))
            shaded = state.puzzle().shading
        return None

    def _solvable_with_new_circles(self) -> State | None:
        """Lay out circles on an answer and search, and add more where that is stuck.

        A new circle changes other numbers, so each layout is a draft of its own, which may have no answer.
        """
        plan, rng, board = self._plan, self._rng, self._draft.board
        draft = kept = self._draft
        shaded, stuck = draft.shading, EVERYWHERE
        if not draft.clues:
            shaded = next(self._answers_to_try(draft, [], shaded))
            free = list(filter(shaded.isdisjoint, rng.shuffled(spare_places(draft, plan, rng))))
            count = plan.quota or board.size * self._genre.profile.numbered_percent // 100
            draft = draft.with_clues(dict.fromkeys(chain(*free[: count // len(plan.turns)]), HIDDEN))
        else:
            draft = kept = with_missing_circles(draft, plan, rng, self._deadline)
        for _ in range(1 if plan.quota else constants.MAX_NEW_CIRCLES):
            has_answer = first_answers(draft, 1, self._deadline, marks=True)  # this spares the search for a conflict
            if state := self._first_state(draft, shaded) if has_answer else None:
                if self._make_solvable(state, constants.PATIENCE_A_CELL_OF_A_LAYOUT * board.size):
                    return state
                kept, shaded, stuck = draft, state.puzzle().shading, self.search.stuck if self.search else stuck
            elif not (self.search and draft.numbers) and rng.chance(0.5):  # it may take several to give each a number
                kept = draft
            if not (free := list(filter(shaded.isdisjoint, spare_places(kept, plan, rng)))):
                break
            near = [cells for cells in free if stuck & mask_of(cells)] if state else free
            draft = kept.edited(dict.fromkeys(rng.pick(near or free), HIDDEN))
        return None

    def _first_state(self, draft: Puzzle, shaded: Shading) -> State | None:
        """Lay out the numbered cells, draw an answer from `shaded` on, and give every place its number."""
        plan, rng, board, has_circles = self._plan, self._rng, draft.board, self._genre.has_circles
        if plan.motif:
            layout = motif_layout(board, plan, board.size * plan.profile.numbered_percent // 100, rng)
            draft = draft.with_clues(dict.fromkeys(layout, HIDDEN))
        spare = spare_places(draft, plan, rng) if self._removes and not has_circles else []
        is_our_layout = bool(plan.motif) or (has_circles and self._adds)
        try:
            for answer in self._answers_to_try(draft, spare, shaded):
                if (state := State(draft, spare, answer, plan, rng, self._deadline)).start():
                    return state
        except UnreachableError:
            if not is_our_layout:  # a setter is told, while ours is just drawn again
                raise
        return None

    def _answers_to_try(self, draft: Puzzle, spare: Groups, shaded: Shading) -> Iterator[Shading]:
        """Yield a cheap answer, and then one for which the solver has made sure that every `?` can hold a number."""
        plan, rng, board, genre = self._plan, self._rng, draft.board, self._genre
        fixed, count = {*draft.dotted, *draft.never_shaded}, plan.shaded_count(board)
        if plan.quota and not genre.shades_numbers and (plan.apart or len(plan.turns) > 1):
            for cells in rng.shuffled(spare):  # keep enough groups unshaded to reach the quota of numbers
                fixed.update(cells if len(fixed) < plan.quota + board.size // constants.CELLS_A_SPARE_NUMBER else ())
        cheap = draw_shading(board, rng, count, (shaded - fixed).union(draft.always_shaded), fixed)
        is_free = not draft.numbers and all(each.holds(board, cheap) for each in genre.numberless_constraints(draft))
        yield cheap if is_free else self._draft_answers(draft, self._deadline, self._adds).draw(count, rng)
        if draft.hidden and (genre.is_variant or not genre.is_fully_numbered):
            choices = tuple((cell, tuple(genre.values(draft, cell, plan.preferences))) for cell in sorted(draft.hidden))
            yield self._draft_answers(draft, self._deadline, self._adds, choices).draw(count, rng)

    def _make_solvable(self, state: State, patience: int) -> bool:
        """Change the state until an oracle says that it is solvable, and return whether that came about."""
        plan = self._plan
        if not (plan.by_solver and plan.profile.shares) or plan.apart or plan.preferences.only or len(plan.turns) > 1:
            hardest = constants.HARDEST_FULL_BOARD + bool(self._draft.clues) if self._removes else plan.level
            self.search = LocalSearch(state, plan, self._rng, self._deadline)
            return self.search.solve(min(plan.level or hardest, hardest), patience)
        # With a number in every unshaded cell, few cells are open. So all are mended at once, between blocked solves.
        if self._genre.clue_rule.monotone:
            return True  # removal will notice the rare second answer
        for _ in range(constants.MENDING_ROUNDS):
            if not (cells := open_cells(puzzle := state.puzzle(), puzzle.shading, INCREMENTAL, self._deadline)):
                return True
            for move in filter(None, map(state.propose, sorted(cells))):
                state.apply(move)
        return False

    def _with_fewer_numbers(self, full: Puzzle) -> Puzzle | None:
        """Remove numbers from a solvable board, harden it if it is still too easy, and put some back for a share."""
        plan, size = self._plan, full.board.size
        removal = Removal(full, self._draft, plan, self._rng, self._engine, self._deadline)
        if (puzzle := removal.thinned()) is None:
            return None
        if hard_enough := removal.hardened(puzzle):
            return removal.put_back(hard_enough) if plan.quota and plan.level else hard_enough
        is_cheap_to_redraw = size <= constants.MAX_CELLS_DRAWN_AGAIN and not (self._draft.clues or len(plan.turns) > 2)
        if plan.by_solver or is_cheap_to_redraw:
            return None
        if not (puzzle := self.reshaped(puzzle, constants.PATIENCE_A_CELL * size)) or not plan.quota:
            return puzzle
        # The answer may have changed, and the full board with it.
        state = State(puzzle, spare_places(puzzle, plan, self._rng), puzzle.shading, plan, self._rng, self._deadline)
        if not state.start():
            return None
        return Removal(state.puzzle(), puzzle, plan, self._rng, self._engine, self._deadline).put_back(puzzle)

    def reshaped(self, puzzle: Puzzle, patience: int) -> Puzzle | None:
        """Return the puzzle with other numbers in the same cells, and perhaps another answer, at the plan's level."""
        given = self._draft
        draft = replace(given, rooms=puzzle.rooms).with_clues({**dict.fromkeys(puzzle.clues, HIDDEN), **given.clues})
        values = None if self._genre.has_circles else puzzle.numbers  # they are stale if a circle has gone
        if not (state := State(draft, [], puzzle.shading, self._plan, self._rng, self._deadline)).start(values):
            return None
        search = LocalSearch(state, self._plan, self._rng, self._deadline)
        return state.puzzle() if search.solve(self._plan.level, patience) and search.harden(patience) else None


def made_and_proved(
    genre: Genre, make: Callable[[], Puzzle], engine: str, deadline: Deadline, effort: int = PROBES_A_CELL
) -> Puzzle:
    """Run a search with the genre's `clue` function memoized, and prove its result with that asked afresh."""
    with memoized():
        puzzle = make()
        assumed = [] if genre.is_built_in else [each.as_data(puzzle.board) for each in genre.constraints(puzzle)]
    if assumed and assumed != [each.as_data(puzzle.board) for each in genre.constraints(puzzle)]:
        cause = "this genre gives other rules when it is asked again: they must depend on nothing but the arguments"
        raise genre.trust.caught(cause, genre.origin)
    return proved(puzzle, deadline, engine, effort)
