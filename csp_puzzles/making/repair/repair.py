"""The nearest unique puzzle."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from csp_puzzles.core.board import Cell, Shading, cell_name
from csp_puzzles.core.clues import Clue
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UnreachableError
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import DEFAULT_ENGINE, INCREMENTAL, engine_names
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules, broken_shared_rules
from csp_puzzles.making.fill import completed
from csp_puzzles.making.layouts import full_sketch
from csp_puzzles.making.local_search import Reshaping
from csp_puzzles.making.plan import usual_plan
from csp_puzzles.making.repair.correcting import corrected, nearest_solvable
from csp_puzzles.making.repair.kept_answer import Pinning, pinned
from csp_puzzles.making.repair.single_edit import if_mended, one_change, one_narrowing
from csp_puzzles.making.repair.terms import Terms
from csp_puzzles.making.request import without_settings
from csp_puzzles.making.shading import Shader, draw_shading
from csp_puzzles.making.themes.theme import NumberSet, Theme, numbers_in
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.conflict import conflict, conflict_words
from csp_puzzles.solving.cut_loop import cut_loop_for
from csp_puzzles.solving.final_check import proved

_ANSWERS_TRIED, _RESHAPING_LEVEL = 4, 4
_TRIES_AT_ADDING = 8
_THINNEST_SHARE = 10  # one cell in this many
_EDIT_SETS_TRIED, _MOST_EDITS_REVISED = 8, 4
_FAR_FROM_UNIQUE = 8  # numbers that even the simplest second answers call for
_NOTHING_TO_REPAIR = (
    "there is no number to start from, so there is nothing to repair: "
    "`csp-puzzles fill` makes a puzzle from rooms, a pattern of ? or a picture"
)


@dataclass(frozen=True)
class Change:
    cell: Cell
    before: Clue | None
    after: Clue | None

    def __str__(self) -> str:
        place = cell_name(self.cell)
        if self.before is None:
            return f"add {self.after} at {place}"
        return (
            f"drop the {self.before} at {place}"
            if self.after is None
            else f"change the {self.before} at {place} to {self.after}"
        )


@dataclass(frozen=True)
class Repair:
    """`puzzle` is proved unique and carries its answer."""

    puzzle: Puzzle
    changes: tuple[Change, ...]


def repair(
    puzzle: Puzzle,
    *,
    from_answer: bool = False,
    numbers: NumberSet | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Repair:
    """The search is the scout's, so every engine gives the same repair and then proves it."""
    check_is_puzzle(puzzle)
    engine_names(engine)  # refuses an unknown one before any work is done
    theme = Theme(numbers=numbers_in(numbers))
    theme.check_fits(puzzle.with_clues({}))
    terms = Terms(Deadline(timeout), genre_of(puzzle).preferences_within(theme.numbers))
    mended = _from_answer(puzzle, terms) if from_answer else _mended(puzzle, terms)
    if not terms.allows(puzzle, mended):
        raise UnreachableError("no repair was found that writes only these numbers: allow more --numbers")
    changes = _changes(puzzle, mended)
    extra = without_settings(puzzle.extra) if changes and "code" in puzzle.extra else puzzle.extra
    mended = replace(
        mended,
        id=None if changes and puzzle.id == puzzle.extra.get("code") else puzzle.id,
        extra={key: value for key, value in extra.items() if key != "changes"},
        dots=puzzle.board.cells(puzzle.dotted - mended.shading),
    )
    return Repair(proved(mended, terms.deadline, engine), changes)


def _changes(before: Puzzle, after: Puzzle) -> tuple[Change, ...]:
    cells = sorted({cell for cell, _ in before.clues.items() ^ after.clues.items()})
    return tuple(Change(before.board.cell(cell), before.clues.get(cell), after.clues.get(cell)) for cell in cells)


def _from_answer(puzzle: Puzzle, terms: Terms) -> Puzzle:
    if puzzle.answer is None:
        raise InputError("--from-answer needs a stored shading, and this puzzle has none")
    if genre_of(puzzle).look.keeps_every_number and not puzzle.numbers:
        raise UnreachableError(_NOTHING_TO_REPAIR)
    board, shaded, constraints = puzzle.board, puzzle.shading, genre_of(puzzle).numberless_constraints(puzzle)
    numberless = (
        each
        for constraint in constraints
        if not constraint.holds(board, shaded)
        for each in constraint.violations(board, shaded)
    )
    for broken in chain(broken_shared_rules(board, shaded), numberless):
        raise UnreachableError(f"no repair exists for this shading: {broken.message}")
    return _keeping(corrected(puzzle, shaded, terms), shaded, terms)


def _keeping(puzzle: Puzzle, stored: Shading, terms: Terms) -> Puzzle:
    if more := _filled_up(puzzle, stored) - stored:
        raise UnreachableError(
            f"no repair keeps the stored shading: {puzzle.board.name(min(more))} could be shaded too, whatever the "
            "numbers are. Shade it, or drop the shading with `csp-puzzles convert --no-answer`"
        )
    return pinned(puzzle, stored, terms)


def _mended(puzzle: Puzzle, terms: Terms) -> Puzzle:
    answers = first_answers(puzzle, _ANSWERS_TRIED, terms.deadline)
    if len(answers) == 1:
        return puzzle.with_shading(answers[0])
    is_answer = puzzle.answer is not None and not broken_rules(puzzle, puzzle.shading)
    if is_answer and (puzzle.shading or puzzle.numbers):
        return _keeping(puzzle, puzzle.shading, terms)
    if (
        not answers
        and genre_of(puzzle).clue_rule.monotone
        and not first_answers(empty := puzzle.with_clues({}), 1, terms.deadline)
    ):
        raise UnreachableError(
            f"no repair exists: {conflict_words(empty, conflict(empty, INCREMENTAL, terms.deadline))}"
        )
    if not puzzle.numbers:
        raise UnreachableError(_NOTHING_TO_REPAIR)
    if not answers:  # a stored shading has no say here: it may be half solved
        mended = one_change(puzzle, terms) or _several_changes(puzzle, terms)
    else:
        usual = _usual_answer(puzzle, terms)
        is_far = len(Pinning(puzzle, usual, terms).against_simple_rivals()) > _FAR_FROM_UNIQUE
        if is_far and (mended := _best_pinned(puzzle, [usual], terms)):
            return mended
        adds = not genre_of(puzzle).look.keeps_every_number
        mended = (
            one_narrowing(puzzle, adds, terms)
            or _best_pinned(puzzle, [usual, *answers], terms)
            or _added_to(puzzle, terms)
            or one_narrowing(puzzle, False, terms)
        )
    if (mended := mended or _reshaped(puzzle, terms)) is None:
        raise UnreachableError(
            "no repair was found: every choice of numbers that was tried leaves some cell open, or nothing to shade. "
            "Turn a few numbers into ? where `csp-puzzles diagnose` points, and let `csp-puzzles fill` choose them"
        )
    return _without_spare_changes(puzzle, mended, terms)


def _usual_answer(puzzle: Puzzle, terms: Terms) -> Shading:
    """One that is shaded about as densely as published ones. Left to itself, a solver shades as little as it can."""
    search, board = cut_loop_for(puzzle, terms.deadline), puzzle.board
    answer = search.answer(prefer=search.model.literals(draw_shading(board, Rng("repair"), board.size)))
    assert answer is not None
    return answer


def _filled_up(puzzle: Puzzle, shaded: Shading) -> Shading:
    shader = Shader(puzzle.board, shaded, Rng("repair"))
    if genre_of(puzzle).shades_all_it_can(puzzle):
        shader.top_up(range(puzzle.board.size), puzzle.board.size)
    return frozenset(shader.shaded)


def _several_changes(puzzle: Puzzle, terms: Terms) -> Puzzle | None:
    """The fewest edits that give an answer may give several, so a few ways to make them are compared."""
    repairs = []
    for solvable, answer in islice(nearest_solvable(puzzle, terms), _EDIT_SETS_TRIED):
        if mended := _best_pinned(solvable, [answer], terms):
            if mended.clues == solvable.clues:
                return mended
            repairs.append(mended)
        if repairs and len(_changes(puzzle, solvable)) > _MOST_EDITS_REVISED:
            break
        if revised := _revised(puzzle, solvable, terms):
            return revised
    return _least_changed(puzzle, repairs)


def _revised(puzzle: Puzzle, solvable: Puzzle, terms: Terms) -> Puzzle | None:
    """A unique puzzle that has one of these edits made in another way."""
    edits = _changes(puzzle, solvable)
    for edit in edits if len(edits) > 1 else ():  # a lone edit has been tried in every way already
        undone = _undone(solvable, edit)
        if not first_answers(undone, 1, terms.deadline) and (revised := one_change(undone, terms)):
            return revised
    return None


def _best_pinned(puzzle: Puzzle, answers: list[Shading], terms: Terms) -> Puzzle | None:
    repairs = []
    for answer in filter(None, dict.fromkeys(_filled_up(puzzle, each) for each in answers)):
        with suppress(UnreachableError):
            repairs.append(pinned(puzzle, answer, terms))
    return _least_changed(puzzle, repairs)


def _added_to(puzzle: Puzzle, terms: Terms) -> Puzzle | None:
    """Few answers can be singled out by a few chosen numbers, so one is sought that can."""
    genre = genre_of(puzzle)
    if terms.preferences.only is None or terms.preferences == genre.preferences or genre.look.keeps_every_number:
        return None
    with suppress(UnreachableError):
        return completed(puzzle.bare(), terms.preferences.only, _TRIES_AT_ADDING, terms.deadline)
    return None


def _reshaped(puzzle: Puzzle, terms: Terms) -> Puzzle | None:
    """Where no numbers single out any answer that was tried: moves one about, near its open cells, until some do."""
    repairs = []
    for _, start in islice(nearest_solvable(puzzle, terms), 1):
        for rng in (Rng("repair", attempt) for attempt in range(_ANSWERS_TRIED)):
            shaded = _filled_up(puzzle, start)
            sketch = full_sketch(
                puzzle.unmarked(), shaded, rng, usual_plan(genre_of(puzzle))._replace(preferences=terms.preferences)
            )
            if sketch and Reshaping(sketch, _RESHAPING_LEVEL, False, rng, terms.deadline).run(2 * puzzle.board.size):
                answer = sketch.puzzle().shading
                if mended := _best_pinned(corrected(puzzle, answer, terms), [answer], terms):
                    repairs.append(mended)
    return _least_changed(puzzle, repairs)


def _least_changed(puzzle: Puzzle, repairs: list[Puzzle]) -> Puzzle | None:
    """Of those with a fair share to shade, if there are any; added numbers count for less than changed ones."""
    return min(
        repairs,
        default=None,
        key=lambda each: (
            _THINNEST_SHARE * len(each.shading) < puzzle.board.size,
            len(puzzle.clues.items() - each.clues.items()),
            len(_changes(puzzle, each)),
        ),
    )


def _without_spare_changes(puzzle: Puzzle, mended: Puzzle, terms: Terms) -> Puzzle:
    """A change may be needed only for the answer that was chosen: without it, another could be the only one."""
    for change in changes if len(changes := _changes(puzzle, mended)) > 1 else ():
        if undone := if_mended(_undone(mended, change), terms):
            return _without_spare_changes(puzzle, undone, terms)
    return mended


def _undone(puzzle: Puzzle, change: Change) -> Puzzle:
    return puzzle.edited({puzzle.board.index(change.cell): change.before})
