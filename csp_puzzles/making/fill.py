"""A unique puzzle on a setter's own design."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import FILL_TIMEOUT, Deadline
from csp_puzzles.core.errors import UndecidedError, UnreachableError
from csp_puzzles.core.phrases import counted, listed
from csp_puzzles.core.puzzle import Puzzle, UnfilledError, check_is_puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.adding import with_fewest
from csp_puzzles.making.codes import new_code
from csp_puzzles.making.draft_answers import DraftAnswers, check_marks, never
from csp_puzzles.making.layouts import empty_board, full_sketch, spare_places
from csp_puzzles.making.local_search import Reshaping
from csp_puzzles.making.plan import Plan, plan_for
from csp_puzzles.making.request import USUAL_LEVEL, checked_level, without_settings
from csp_puzzles.making.rooms import UNCUT
from csp_puzzles.making.shading import Shader
from csp_puzzles.making.state import Sketch
from csp_puzzles.making.themes.drafts import suited, within_theme
from csp_puzzles.making.themes.theme import NumberSet, Theme
from csp_puzzles.making.thinning import Aim, thinned
from csp_puzzles.reasoning.levels import left_open, level_of
from csp_puzzles.reasoning.prober import HARDEST_BOUNDED
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.cut_loop import agrees_with_marks
from csp_puzzles.solving.final_check import proved

# With no level asked for, the tries begin with those that are quickest to judge.
_LEVELS_TRIED = (2, 4, 4, 4, 5)
_PATIENCE_A_CELL = 4
_TRIES_A_PLAN, _CELLS_COMPARED = 5, 400
_MOST_IDLE_TRIES, _MOST_CUTS = 8, 60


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
    """Each `?` becomes a number, and with `add` so do as few other cells as can be.

    A draft with no numbered cell gets a layout, and any shading is then its whole answer.
    """
    check_is_puzzle(draft)
    engine_names(engine)  # refuses an unknown one before any work is done
    genre, theme = genre_of(draft), Theme.of(symmetry, apart, numbers, themed)
    if level is not None:
        checked_level(genre, level)
    theme.check_fits(draft.with_clues({}))
    if genre.look.keeps_every_number and draft.clues and (add or not draft.hidden):
        draft = draft.with_clues({**dict.fromkeys(range(draft.board.size), HIDDEN), **draft.clues})
    code = new_code() if code is None else code
    puzzle = _Filling(within_theme(draft, theme, add), level, theme, add, code, Deadline(timeout)).result()
    level = level_of(puzzle, puzzle.shading, Deadline())
    extra = {
        **without_settings(draft.extra),
        "code": code,
        "level": level,
        **theme.record(),
        **({"add": True} if add else {}),
    }
    name = code if draft.id in (None, draft.extra.get("code")) else draft.id
    return proved(replace(puzzle, id=name, extra=extra), Deadline(timeout), engine)


def completed(draft: Puzzle, numbers: Collection[int], tries: int, deadline: Deadline) -> Puzzle | None:
    """As `fill` with `add`, but it gives up after so many tries, and leaves the proof to the caller."""
    filling = _Filling(draft, None, Theme("none", numbers=tuple(numbers)), True, "repair", deadline)
    found = filter(None, (filling.attempt(number) for number in range(tries)))
    return min(found, key=lambda each: len(each.clues), default=None)


class _Filling:
    def __init__(
        self, draft: Puzzle, level: int | None, theme: Theme, add: bool, code: str, deadline: Deadline
    ) -> None:
        self._draft, self._level, self._theme, self._code, self._deadline = draft, level, theme, code, deadline
        self._genre, self._own_layout = genre_of(draft), not draft.clues
        self._adds = add and not self._genre.look.keeps_every_number
        self._is_picture = self._own_layout and bool(draft.shading)
        self._fixed = range(draft.board.size) if self._is_picture else draft.shading | draft.dotted
        self._cuts_rooms = self._own_layout and len(draft.room_cells) == 1  # as on a new board in an editor
        self._answers: DraftAnswers | None = None
        self._reshaping: Reshaping | None = None
        self._best: tuple[int, Puzzle] | None = None

    def result(self) -> Puzzle:
        self._check_picture()
        if finished := self._if_finished():
            return finished
        idle, found = 0, list[Puzzle]()
        try:
            for attempt in count():
                found += filter(None, [self.attempt(attempt)])
                if found and (fewest := self._if_enough(found, attempt)):
                    return fewest
                self._note_best()
                idle = 0 if self._reshaping and (self._reshaping.changes or self._reshaping.done) else idle + 1
                if idle == (_MOST_CUTS if self._cuts_rooms else _MOST_IDLE_TRIES) and not found:
                    break
                if attempt + 1 == len(_LEVELS_TRIED) and not self._has_choice():
                    cause = "its ? cells can hold only these numbers" if self._draft.hidden else "it has no ?"
                    raise self._unfilled(f"the draft leaves nothing to choose, as {cause}")
        except UndecidedError:
            self._note_best()
            if found or self._best is None or not (attempt or self._best[0]):  # the design is not to blame
                raise
            raise self._unfilled(f"none was found in {self._deadline.seconds:g} s (--timeout gives more)") from None
        raise self._unfilled("the design leaves too little choice")

    def _if_finished(self) -> Puzzle | None:
        """With no level asked for, a unique draft needs nothing added, however hard it is."""
        draft = self._draft
        if (
            not self._adds
            or self._level
            or draft.hidden
            or len(answers := first_answers(draft, 2, self._deadline)) != 1
        ):
            return None
        suits = answers[0] and agrees_with_marks(draft, answers[0])
        return draft.unmarked().with_shading(answers[0]) if suits else None

    def _if_enough(self, found: list[Puzzle], attempt: int) -> Puzzle | None:
        """Where numbers are added, a few tries are compared, unless one has added none."""
        fewest = min(found, key=lambda each: len(each.clues))
        is_enough = len(fewest.clues) == len(self._draft.clues) or attempt >= _CELLS_COMPARED // fewest.board.size
        return fewest if is_enough or not self._adds else None

    def attempt(self, attempt: int) -> Puzzle | None:
        self._reshaping, plan, rng = None, self._plan(attempt), Rng("fill", self._code, self._level, attempt)
        if (sketch := self._start(plan, rng)) is None:
            return None
        thins = self._adds or (self._own_layout and not plan.look.keeps_every_number)
        level = self._level or (HARDEST_BOUNDED - 1 if self._adds else _LEVELS_TRIED[attempt % len(_LEVELS_TRIED)])
        self._reshaping = Reshaping(sketch, level, self._level is not None and not thins, rng, self._deadline)
        patience = _PATIENCE_A_CELL * sketch.draft.board.size * (1 + attempt // 5)
        if not self._reshaping.run(patience if sketch.draft.hidden else -1):
            return None
        if not thins:
            return sketch.puzzle()
        aim = Aim(self._level or max(level, USUAL_LEVEL), plan, self._level is not None, fixed=self._fixed)
        if self._adds:
            return with_fewest(sketch.puzzle(), aim._replace(draft=self._draft), rng, self._deadline)
        return thinned(sketch.puzzle(), aim, rng, self._deadline)

    def _plan(self, attempt: int) -> Plan:
        rng = Rng("fill", self._code, "plan", attempt // _TRIES_A_PLAN)
        return suited(plan_for(self._genre, self._draft.board, self._theme, rng), self._draft, self._theme)

    def _has_choice(self) -> bool:
        """Whether any `?` could hold another number than it does in the best try."""
        draft, clue_rule = self._draft, genre_of(self._draft).clue_rule
        if self._own_layout or self._adds or self._best is None or (draft.hidden and not clue_rule.monotone):
            return True
        return any(
            first_answers(draft.edited({cell: value}), 1, self._deadline, marks=True)
            for cell in draft.hidden
            for value in filter(
                self._genre.preferences_within(self._theme.numbers).allows, clue_rule.values(draft, cell)
            )
            if value != self._best[1].numbers[cell]
        )

    def _start(self, plan: Plan, rng: Rng) -> Sketch | None:
        draft, board = self._draft, self._draft.board
        wanted = 0 if self._is_picture else plan.look.shaded_count(board)
        if self._cuts_rooms:
            shader = Shader(board, draft.shading, rng, self._fixed)
            shader.top_up(range(board.size), wanted)
            labels, shaded = [UNCUT] * board.size, frozenset(shader.shaded)
            start = empty_board(self._genre, board, labels, shaded, plan, rng, self._deadline, not self._fixed)
            return full_sketch(*start, rng, plan, self._fixed) if start else None
        if self._answers is None:
            self._answers = DraftAnswers(draft, self._is_picture, self._deadline, plan.preferences, self._adds)
        shaded = self._answers.draw(wanted, rng)
        if self._own_layout:
            return full_sketch(draft, shaded, rng, plan, self._fixed)
        return Sketch.of(draft, shaded, self._fixed, rng, plan, spare_places(draft, plan, rng) if self._adds else ())

    def _check_picture(self) -> None:
        draft, board = self._draft, self._draft.board
        check_marks(draft)
        for cell in range(board.size) if self._is_picture and genre_of(draft).shades_all_it_can(draft) else ():
            if cell not in draft.shading and can_shade(board, draft.shading, cell):
                raise never(f"{board.name(cell)} could be shaded too whatever the numbers are, so shade it")

    def _note_best(self) -> None:
        if self._reshaping and (self._best is None or self._reshaping.best[0] < self._best[0]):
            self._best = self._reshaping.best

    def _unfilled(self, cause: str) -> UnreachableError:
        if self._best is None:
            return UnreachableError("no numbers were found for the ? cells that suit the given ones")
        best, level = self._best[1], self._level or HARDEST_BOUNDED
        cells = best.board.cells(left_open(best, best.shading, level, Deadline()))
        if not cells:
            fault = f", but too easy for level {level}" if self._level else ""
            return UnfilledError(f"{cause}: the best try is unique{fault}", best, ())
        can_add = not self._draft.hidden.issuperset(genre_of(best).clue_rule.places(best)) and not self._own_layout
        can_add &= not self._adds
        advice = (
            "Add a ? near them, or give --add"
            if can_add
            else "Shade more there"
            if self._is_picture
            else "Change the design"
        )
        advice += f"; or {self._theme.loosening()}" if self._theme.is_strict else ""
        return UnfilledError(
            f"{cause}: in the best try, reasoning of level {level} leaves {counted(len(cells), 'cell')} open, "
            f"at {listed(cells)}. {advice}",
            best,
            cells,
        )
