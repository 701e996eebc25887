"""`fill`, which runs the pipeline on a setter's own draft and explains any failure."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import FILL_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UndecidedError, UnreachableError
from csp_puzzles.core.phrases import counted, listed
from csp_puzzles.core.puzzle import Puzzle, UnfilledError, check_is_puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES, images, transforms_keeping
from csp_puzzles.engines.choice import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres.checker import broken_shared_rules
from csp_puzzles.making.answer_sample import RepeatableSample
from csp_puzzles.making.attempt import Attempt, Context
from csp_puzzles.making.beam_search import BeamSearch
from csp_puzzles.making.draft_answers import impossible_design
from csp_puzzles.making.finishing import reshaped
from csp_puzzles.making.level_oracle import LevelOracle
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.path_measures import missing_steps, step_counts
from csp_puzzles.making.pipeline import run
from csp_puzzles.making.placement import orbits_of
from csp_puzzles.making.plan import Plan, draw_plan
from csp_puzzles.making.request import USUAL_LEVEL, NumberSet, Request, Techniques, new_code, without_settings
from csp_puzzles.reasoning.levels import left_open, level_of
from csp_puzzles.reasoning.prober import HARDEST_BOUNDED
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.cut_loop import agrees_with_marks
from csp_puzzles.solving.final_check import proved

_FILL_LEVELS = (2, 4, 4, 4, 4, 5)  # the levels of the attempts if none is asked for; all but the first then repeat
_ADD_LEVEL = 4  # harder reasoning needs fewer added numbers, and level 5 is slow
_ATTEMPTS_PER_PLAN = 5
_MAX_IDLE_ATTEMPTS = 60  # a draft is given up after this many attempts in which no move could be made
_ADD_ATTEMPT_BUDGET = 400  # divided by the board's size, the further attempts made to add fewer numbers
_MAX_BEAM_EVALUATIONS = 100  # enough to add about eight numbers; for more, the pipeline does as well as the beam
_RESHAPE_BUDGET = 1500  # divided by the board's size, how many added numbers we try to do without
_RESHAPE_STALL_LIMIT = 80


def fill(
    draft: Puzzle,
    *,
    level: int | None = None,
    technique: Techniques | None = None,
    add: bool = False,
    symmetry: str | None = None,
    apart: bool | None = None,
    numbers: NumberSet | None = None,
    themed: bool = False,
    code: str | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = FILL_TIMEOUT,
) -> Puzzle:
    """Return a proved puzzle in which each `?` is a number.

    With `add`, other cells may be numbered too, as few as the search can find.

    If the draft has no number and no `?`, the cells to number are chosen too. Its shaded cells, if it has any, are
    then taken as the whole answer: every other cell is unshaded.
    """
    check_is_puzzle(draft)
    look = {"symmetry": symmetry, "apart": apart, "themed": themed}
    request = Request.for_draft(draft, numbers, level=level, technique=technique, add=add, **look)
    return filled(request, engine, timeout, new_code() if code is None else code)


def filled(request: Request, engine: str, timeout: float | None, code: str) -> Puzzle:
    engine_names(engine)  # refuses an unknown engine before any work is done

    def make() -> Puzzle:
        draft, puzzle = request.draft, Filler(_checked(request), code, engine, Deadline(timeout)).result()
        level = request.level or level_of(puzzle, puzzle.shading, Deadline())
        extra = without_settings(draft.extra) | request.record(code) | {"level": level}
        return replace(puzzle, id=code if draft.id in (None, draft.extra.get("code")) else draft.id, extra=extra)

    with_proof = Deadline(timeout and 2 * timeout)  # the proof has its own time
    return proved(request.genre.run_search(make), with_proof, engine)


def _checked(request: Request) -> Request:
    """Refuse a draft that goes against the rules or the request. With `add`, a `?` goes wherever symmetry needs one."""
    draft, board, transforms = request.draft, request.draft.board, SYMMETRIES[request.symmetry or "none"]
    if draft.rooms and not set(transforms) <= set(transforms_keeping(board, draft.room_cells)):
        raise InputError(f"the draft's rooms do not have --symmetry {request.symmetry}")
    if draft.loose_borders and not set(transforms) <= set(transforms_keeping(board, draft.loose_edges)):
        raise InputError(f"the draft's loose borders do not have --symmetry {request.symmetry}")
    missing = {
        each for cell in draft.clues for each in images(board, transforms, cell) if not draft.rooms
    } - draft.clues.keys()
    if missing and not request.add:
        raise InputError(
            f"--symmetry {request.symmetry} needs a ? at {board.name(min(missing))}: add it, or give --add"
        )
    draft = draft.edited(dict.fromkeys(missing, HIDDEN))
    for pair in chain(*board.edges):
        if request.apart and draft.clues.keys() >= set(pair):
            raise InputError(f"--apart cannot be met: {' and '.join(map(board.name, pair))} are both numbered")
    request = replace(request, draft=draft)
    if fault := next(_faults(request), None):
        raise impossible_design(fault)
    return request


def _faults(request: Request) -> Iterator[str]:
    """Yield each reason, visible without solving, why no numbers could make a puzzle of the draft."""
    draft, board = request.draft, request.draft.board
    for cell in sorted(draft.shading & {*draft.never_shaded, *draft.dotted}):
        yield f"{board.name(cell)} is shaded, but has a {'dot' if cell in draft.dotted else 'number'}"
    for cell in sorted(draft.dotted.intersection(draft.always_shaded)):
        yield f"{board.name(cell)} has a dot, but its number is always shaded"
    for broken in broken_shared_rules(board, draft.shading.union(draft.always_shaded)):
        yield broken.message
    if _is_picture(draft) and request.genre.shades_all_it_can(draft):
        for cell in sorted(draft.dotted):
            if can_shade(board, draft.shading, cell):
                yield f"{board.name(cell)} could be shaded too whatever the numbers are, so shade it"
    if draft.clues and not request.add:
        for constraint in request.genre.constraints(draft):
            if constraint.needs_number and draft.clues.keys().isdisjoint(constraint.places):
                yield f"{constraint.name(board)} has no ? that could be {constraint.needs_number}"


def _is_picture(draft: Puzzle) -> bool:
    """Return whether every cell is marked, so that the draft fixes the whole answer."""
    return len(draft.shading | draft.dotted) == draft.board.size


class Filler:
    """A series of attempts at one draft, which remembers the failed attempt that left the fewest cells open."""

    def __init__(self, request: Request, code: str, engine: str, deadline: Deadline) -> None:
        self._request, self._draft, self._code, self._deadline = request, request.draft, code, deadline
        self._adds = request.add and not request.genre.sites.are_all_numbered
        self._context = Context(request, engine, deadline)
        self._search: LocalSearch | None = None
        """The last attempt's local search, from which a failure can be explained."""
        self._best: tuple[int, Puzzle] | None = None
        self._attempts = 0

    def result(self) -> Puzzle:
        """Return the first puzzle that is found or, where numbers are added, the best of a few."""
        if finished := self._as_it_is():
            return finished
        try:
            puzzle = self._first_puzzle()
        except UndecidedError:
            self._note_best()
            if self._best is None or (self._attempts < 2 and not self._best[0]):  # too early to blame the draft
                raise
            raise self._unfilled(f"none was found in {self._deadline.seconds:g} s (--timeout gives more)") from None
        if not self._adds:
            return puzzle
        # Where each added clue changes the others, an attempt is too slow to make several.
        is_slow = self._request.genre.sites.affect_other_clues
        attempts = 1 if is_slow else 1 + _ADD_ATTEMPT_BUDGET // puzzle.board.size
        while self._attempts < attempts and len(puzzle.clues) > len(self._draft.clues):
            puzzle = min(puzzle, self._attempt() or puzzle, key=lambda each: len(each.clues))
        return self._by_beam_search(puzzle) or puzzle

    def _as_it_is(self) -> Puzzle | None:
        """Return the draft with its answer if it needs nothing more. A unique draft is finished, however hard it is."""
        draft = self._draft
        if not self._adds or self._request.level or draft.hidden:
            return None
        answers = first_answers(draft, 2, self._deadline)
        if len(answers) == 1 and answers[0] and agrees_with_marks(draft, answers[0]):
            return draft.unmarked().with_shading(answers[0])
        return None

    def _first_puzzle(self) -> Puzzle:
        idle = 0
        while idle < _MAX_IDLE_ATTEMPTS:
            if puzzle := self._attempt():
                return puzzle
            self._note_best()
            if len(free := self._free_places()) == 1 and self._has_choice():
                return self._by_each_number(*free)
            idle = 0 if self._search and self._search.moves else idle + 1
            if self._attempts == len(_FILL_LEVELS) and not self._has_choice():
                cause = "its ? cells can hold only these numbers" if self._draft.hidden else "it has no ?"
                raise self._unfilled(f"the draft leaves nothing to choose, as {cause}")
        raise self._unfilled("the design leaves too little choice")

    def _free_places(self) -> Collection[int]:
        """Return the places whose numbers are still to be chosen."""
        request = self._request
        if request.may_add_numbers and not request.needs_rooms:
            return set(request.genre.sites.places(self._draft)).difference(self._draft.numbers)
        return self._draft.hidden

    def _by_each_number(self, place: int) -> Puzzle:
        """Try each number in the only free place. A local search would meet the same few puzzles again and again."""
        request, plan = self._request, replace(self._plan(0), level=self._request.level or HARDEST_BOUNDED)
        for value in request.genre.values(self._draft, place, plan.preferences):
            puzzle = self._draft.unmarked().edited({place: value})
            answers = first_answers(puzzle, 2, self._deadline)
            if len(answers) == 1 and answers[0] and self._meets(plan, puzzle.with_shading(answers[0])):
                return puzzle.with_shading(answers[0])
        raise self._unfilled(f"the draft has one place for a number, {self._draft.board.name(place)}, and none will do")

    def _attempt(self) -> Puzzle | None:
        rng = Rng("fill", self._code, self._request.level, self._attempts)
        attempt = Attempt(self._context, self._plan(self._attempts), rng)
        self._attempts += 1
        try:
            puzzle = run(attempt)
        finally:
            self._search = attempt.search
        return self._with_fewer_added(puzzle, attempt) if puzzle and self._adds else puzzle

    def _plan(self, number: int) -> Plan:
        request, plan_number = self._request, number // _ATTEMPTS_PER_PLAN
        plan = draw_plan(request, Rng("fill", self._code, "plan", plan_number))
        plan = replace(plan, level=self._level(number), persistence=1 + plan_number, breaks_out=bool(self._draft.clues))
        if self._adds:
            plan = replace(plan, motif=None, profile=plan.profile._replace(numbered_percent=0))
        return plan

    def _level(self, number: int) -> int:
        """Return the level that must solve the puzzle of this attempt."""
        if self._request.level:
            return self._request.level
        if self._adds:
            return _ADD_LEVEL
        level = _FILL_LEVELS[1 + (number - 1) % (len(_FILL_LEVELS) - 1) if number else 0]
        return level if self._draft.clues else max(level, USUAL_LEVEL)

    def _by_beam_search(self, puzzle: Puzzle) -> Puzzle | None:
        """Return the puzzle with fewer added numbers, if the search of `repair` finds one that meets the request."""
        plan, added = self._plan(0), puzzle.clues.keys() - self._draft.clues.keys()
        if len(added) < 2 or len(plan.transforms) > 1 or plan.apart or puzzle.rooms != self._draft.rooms:
            return None
        start = puzzle.without(added).unmarked()
        if not first_answers(start, 1, self._deadline):
            return None
        accepts = partial(self._meets, plan if self._request.level else replace(plan, level=HARDEST_BOUNDED))
        rng = Rng("fill", self._code)
        search = BeamSearch(start, None, plan.preferences, rng, self._deadline, RepeatableSample, accepts)
        found = search.run([start], _MAX_BEAM_EVALUATIONS, may_change=False)
        return found if found and len(found.clues) < len(puzzle.clues) else None

    def _meets(self, plan: Plan, puzzle: Puzzle) -> bool:
        if not agrees_with_marks(self._draft, puzzle.shading):
            return False
        return LevelOracle(puzzle, plan, self._deadline).has_level(puzzle) and self._has_steps(puzzle)

    def _has_steps(self, puzzle: Puzzle) -> bool:
        wanted = self._request.technique
        return not wanted or not missing_steps(wanted, step_counts(puzzle, self._deadline))

    def _with_fewer_added(self, puzzle: Puzzle, attempt: Attempt) -> Puzzle:
        """Return the puzzle without those added numbers that a change of answer makes unnecessary."""
        board = puzzle.board
        added = attempt.rng.shuffled(orbits_of(board, attempt.plan, puzzle.clues.keys() - self._draft.clues.keys()))
        for cells in added[: _RESHAPE_BUDGET // board.size]:
            fewer = reshaped(attempt, puzzle.without(cells), _RESHAPE_STALL_LIMIT)
            if fewer and self._has_steps(fewer):
                puzzle = fewer
        return puzzle

    def _has_choice(self) -> bool:
        """Return whether any `?` could hold a different number from the one that it has in the best attempt."""
        draft, genre = self._draft, self._request.genre
        if not draft.clues or self._adds or self._best is None or (draft.hidden and not genre.clue_scheme.is_additive):
            return True
        return any(
            first_answers(draft.edited({cell: value}), 1, self._deadline, marks=True)
            for cell in draft.hidden
            for value in genre.values(draft, cell, genre.preferences(self._request.numbers))
            if value != self._best[1].numbers[cell]
        )

    def _note_best(self) -> None:
        search = self._search
        if search and (self._best is None or search.best[0] < self._best[0]):
            self._best = search.best

    def _unfilled(self, cause: str) -> UnreachableError:
        if self._context.most_steps:
            return UnreachableError(f"{cause} with so many such steps: {self._context.most_steps_words}")
        if self._best is None:
            return UnreachableError("no numbers were found for the ? cells that suit the given ones")
        request, draft, best = self._request, self._draft, self._best[1]
        level = request.level or HARDEST_BOUNDED
        cells = best.board.cells(left_open(best, best.shading, level, Deadline()))
        if not cells:
            fault = f", but too easy for level {level}. Try another level" if request.level else ""
            return UnfilledError(f"{cause}: the best try is unique{fault}", best, ())
        advice = "Shade more there" if _is_picture(draft) else "Change the design"
        if draft.clues and not request.add and not draft.hidden.issuperset(request.genre.sites.places(best)):
            advice = "Add a ? near them, or give --add" if not request.genre.sites.are_all_numbered else advice
        if request.is_strict:
            advice += f"; or {request.loosening()}"
        left = f"reasoning of level {level} leaves {counted(len(cells), 'cell')} open, at {listed(cells)}"
        return UnfilledError(f"{cause}: in the best try, {left}. {advice}", best, cells)
