"""This module holds `fill`, which runs the pipeline on a setter's own draft and explains any failure."""

from dataclasses import replace
from itertools import chain, count

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import FILL_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UndecidedError, UnreachableError
from csp_puzzles.core.phrases import counted, listed
from csp_puzzles.core.puzzle import Puzzle, UnfilledError, check_is_puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES, images, turns_keeping
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.genres.checker import broken_shared_rules
from csp_puzzles.making import constants
from csp_puzzles.making.beam_search import BeamSearch
from csp_puzzles.making.draft_answers import never
from csp_puzzles.making.level_oracle import LevelOracle
from csp_puzzles.making.pipeline import Pipeline, made_and_proved
from csp_puzzles.making.placement import grouped
from csp_puzzles.making.plan import Plan, draw_plan
from csp_puzzles.making.request import NumberSet, Request, new_code, without_settings
from csp_puzzles.making.survey import RepeatableSurvey
from csp_puzzles.reasoning.levels import left_open, level_of
from csp_puzzles.reasoning.prober import HARDEST_BOUNDED
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.cut_loop import agrees_with_marks


def fill(
    draft: Puzzle,
    *,
    level: int | None = None,
    add: bool = False,
    symmetry: str | None = None,
    apart: bool | None = None,
    numbers: NumberSet | None = None,
    themed: bool = False,
    code: str | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = FILL_TIMEOUT,
) -> Puzzle:
    """Return a proved puzzle in which each `?` is a number. With `add`, as few other cells as can be are numbered too.

    A draft with no numbered cell gets a layout, and any shading is then its whole answer.
    """
    check_is_puzzle(draft)
    request = Request.for_draft(draft, numbers, level=level, add=add, symmetry=symmetry, apart=apart, themed=themed)
    return filled(request, engine, timeout, new_code() if code is None else code)


def filled(request: Request, engine: str, timeout: float | None, code: str) -> Puzzle:
    def make() -> Puzzle:
        draft, puzzle = request.draft, Filler(_checked(request), code, engine, Deadline(timeout)).result()
        level = request.level or level_of(puzzle, puzzle.shading, Deadline())
        extra = without_settings(draft.extra) | request.record(code) | {"level": level}
        return replace(puzzle, id=code if draft.id in (None, draft.extra.get("code")) else draft.id, extra=extra)

    return made_and_proved(request.genre, make, engine, Deadline(timeout and 2 * timeout))  # the proof has its own time


def _checked(request: Request) -> Request:
    """Refuse a draft that goes against the rules or the request. With `add`, a `?` goes wherever symmetry needs one."""
    draft, board, turns = request.draft, request.draft.board, SYMMETRIES[request.symmetry or "none"]
    if draft.rooms and not set(turns) <= set(turns_keeping(board, draft.room_cells)):
        raise InputError(f"the draft's rooms do not have --symmetry {request.symmetry}")
    if draft.loose_borders and not set(turns) <= set(turns_keeping(board, draft.loose_edges)):
        raise InputError(f"the draft's loose borders do not have --symmetry {request.symmetry}")
    missing = {
        each for cell in draft.clues for each in images(board, turns, cell) if not draft.rooms
    } - draft.clues.keys()
    if missing and not request.add:
        raise InputError(
            f"--symmetry {request.symmetry} needs a ? at {board.name(min(missing))}: add it, or give --add"
        )
    draft = draft.edited(dict.fromkeys(missing, HIDDEN))
    for pair in filter(set(draft.clues).issuperset, chain(*board.edges) if request.apart else ()):
        raise InputError(f"--apart cannot be met: {' and '.join(map(board.name, pair))} are both numbered")
    for cell in sorted(draft.shading & {*draft.never_shaded, *draft.dotted}):
        raise never(f"{board.name(cell)} is shaded, but has a {'dot' if cell in draft.dotted else 'number'}")
    for cell in sorted(draft.dotted.intersection(draft.always_shaded)):
        raise never(f"{board.name(cell)} has a dot, but its number is always shaded")
    for broken in broken_shared_rules(board, draft.shading.union(draft.always_shaded)):
        raise never(broken.message)
    for cell in sorted(draft.dotted) if _is_picture(draft) and request.genre.shades_all_it_can(draft) else ():
        if can_shade(board, draft.shading, cell):
            raise never(f"{board.name(cell)} could be shaded too whatever the numbers are, so shade it")
    for constraint in request.genre.constraints(draft) if draft.clues and not request.add else ():
        if constraint.needs_number and draft.clues.keys().isdisjoint(constraint.places):
            raise never(f"{constraint.name(board)} has no ? that could be {constraint.needs_number}")
    return replace(request, draft=draft)


def _is_picture(draft: Puzzle) -> bool:
    return len(draft.shading | draft.dotted) == draft.board.size


class Filler:
    """A filler makes tries at one draft, and remembers the nearest miss."""

    def __init__(self, request: Request, code: str, engine: str, deadline: Deadline) -> None:
        self._request, self._draft, self._code, self._deadline = request, request.draft, code, deadline
        self._adds = request.add and not request.genre.is_fully_numbered
        self._pipeline = Pipeline(request, engine, deadline)
        self._best: tuple[int, Puzzle] | None = None

    def result(self) -> Puzzle:
        """Return the first puzzle that is found or, where numbers are added, the best of a few.

        With circles a try is too slow for that.
        """
        draft, idle, found, attempt = self._draft, 0, list[Puzzle](), 0
        if self._adds and not self._request.level and not draft.hidden:  # a unique draft is finished, however hard
            answers = first_answers(draft, 2, self._deadline)
            if len(answers) == 1 and answers[0] and agrees_with_marks(draft, answers[0]):
                return draft.unmarked().with_shading(answers[0])
        try:
            for attempt in count():
                found += filter(None, [self.attempt(attempt)])
                if fewest := min(found, key=lambda each: len(each.clues), default=None):
                    is_enough = attempt >= constants.CELLS_COMPARED // draft.board.size or draft.traits.has_circles
                    if not self._adds or len(fewest.clues) == len(draft.clues):
                        return fewest
                    if is_enough:
                        return self._by_beam_search(fewest) or fewest
                    continue
                self._note_best()
                idle = 0 if self._pipeline.search and self._pipeline.search.moves else idle + 1
                if attempt + 1 == len(constants.FILL_LEVELS) and not self._has_choice():
                    cause = "its ? cells can hold only these numbers" if draft.hidden else "it has no ?"
                    raise self._unfilled(f"the draft leaves nothing to choose, as {cause}")
                if idle == constants.MAX_IDLE_TRIES:
                    break
        except UndecidedError:
            self._note_best()
            if found or self._best is None or not (attempt or self._best[0]):  # the design is not to blame
                raise
            raise self._unfilled(f"none was found in {self._deadline.seconds:g} s (--timeout gives more)") from None
        raise self._unfilled("the design leaves too little choice")

    def attempt(self, attempt: int) -> Puzzle | None:
        plan, rng = self._plan(attempt), Rng("fill", self._code, self._request.level, attempt)
        puzzle = self._pipeline.run(plan, rng)
        return self._with_fewer_added(puzzle, plan, rng) if puzzle and self._adds else puzzle

    def _plan(self, attempt: int) -> Plan:
        request = self._request
        plan = draw_plan(request, Rng("fill", self._code, "plan", attempt // constants.TRIES_A_PLAN))
        if not request.level:
            level = constants.FILL_LEVELS[attempt % len(constants.FILL_LEVELS)]
            plan = plan._replace(
                level=constants.ADD_LEVEL
                if self._adds
                else level
                if self._draft.clues
                else max(level, constants.USUAL_LEVEL)
            )
        if self._adds:
            plan = plan._replace(
                motif=None, profile=plan.profile._replace(numbered_percent=0, exchanges=constants.ADD_EXCHANGES)
            )
        return plan._replace(persistence=1 + attempt // constants.TRIES_A_PLAN, breaks_out=bool(self._draft.clues))

    def _by_beam_search(self, puzzle: Puzzle) -> Puzzle | None:
        """Return the puzzle with fewer added numbers, if the search of `repair` finds one that meets the request."""
        plan, added = self._plan(0), puzzle.clues.keys() - self._draft.clues.keys()
        if len(added) < 2 or len(plan.turns) > 1 or plan.apart or puzzle.rooms != self._draft.rooms:
            return None
        start = puzzle.without(added).unmarked()
        if not first_answers(start, 1, self._deadline):
            return None
        search = BeamSearch(start, None, plan.preferences, Rng("fill", self._code), self._deadline)
        search.survey_class = RepeatableSurvey
        judged = plan if self._request.level else plan._replace(level=HARDEST_BOUNDED)
        search.accepts = lambda found: (
            agrees_with_marks(self._draft, found.shading)
            and LevelOracle(found, judged, self._deadline).has_level(found)
        )
        found = search.run([start], constants.SURVEYS_FOR_FILL, may_change=False)
        return found if found and len(found.clues) < len(puzzle.clues) else None

    def _with_fewer_added(self, puzzle: Puzzle, plan: Plan, rng: Rng) -> Puzzle:
        """See whether another answer can spare any of the added numbers."""
        draft, board = self._draft, self._draft.board
        groups = rng.shuffled(grouped(board, plan, puzzle.clues.keys() - draft.clues.keys()))
        for cells in groups[: constants.CELLS_RESHAPED // board.size]:
            puzzle = self._pipeline.reshaped(puzzle.without(cells), constants.RESHAPE_PATIENCE) or puzzle
        return puzzle

    def _has_choice(self) -> bool:
        """Return whether any `?` could hold another number than it does in the best try."""
        draft, genre = self._draft, self._request.genre
        if not draft.clues or self._adds or self._best is None or (draft.hidden and not genre.clue_rule.monotone):
            return True
        return any(
            first_answers(draft.edited({cell: value}), 1, self._deadline, marks=True)
            for cell in draft.hidden
            for value in genre.values(draft, cell, genre.preferences(self._request.numbers))
            if value != self._best[1].numbers[cell]
        )

    def _note_best(self) -> None:
        if (search := self._pipeline.search) and (self._best is None or search.best[0] < self._best[0]):
            self._best = search.best

    def _unfilled(self, cause: str) -> UnreachableError:
        if self._best is None:
            return UnreachableError("no numbers were found for the ? cells that suit the given ones")
        request, draft, best = self._request, self._draft, self._best[1]
        level = request.level or HARDEST_BOUNDED
        if not (cells := best.board.cells(left_open(best, best.shading, level, Deadline()))):
            fault = f", but too easy for level {level}. Try another level" if request.level else ""
            return UnfilledError(f"{cause}: the best try is unique{fault}", best, ())
        advice = "Shade more there" if _is_picture(draft) else "Change the design"
        if draft.clues and not request.add and not draft.hidden.issuperset(request.genre.clue_rule.places(best)):
            advice = "Add a ? near them, or give --add" if not request.genre.is_fully_numbered else advice
        advice += f"; or {request.loosening()}" * request.is_strict
        left = f"reasoning of level {level} leaves {counted(len(cells), 'cell')} open, at {listed(cells)}"
        return UnfilledError(f"{cause}: in the best try, {left}. {advice}", best, cells)
