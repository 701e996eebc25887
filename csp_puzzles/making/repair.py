"""`repair`, which makes a puzzle unique by few changes.

It has two methods. The beam search usually finds smaller repairs, but computes the whole backbone for each
number that it adds. So a draft that is far from unique, and may need hundreds of numbers, gets a greedy cover of the
counterexamples to one chosen answer instead.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Any

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Cell, Shading, cell_name
from csp_puzzles.core.clues import Clue, arrow_in
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UnreachableError
from csp_puzzles.core.phrases import listed
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.results import Data
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres.checker import broken_rules, broken_shared_rules
from csp_puzzles.making.beam_search import BeamSearch
from csp_puzzles.making.edits import Edits, changed_cells
from csp_puzzles.making.greedy_cover import GreedyCover
from csp_puzzles.making.request import NumberSet, Request, without_settings
from csp_puzzles.making.shading import draw_shading
from csp_puzzles.reasoning.conflict_words import conflict_words
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.conflict import minimal_conflict
from csp_puzzles.solving.corrections import nearest_shadings
from csp_puzzles.solving.cut_loop import cut_loop_for
from csp_puzzles.solving.final_check import PROBES_PER_CELL_WITH_NO_LEVEL, proved

_MAX_COVER_FOR_BEAM = 8  # a draft is far from unique if its single-flip counterexamples need more numbers
_MAX_SPARSENESS_FOR_BEAM = 6  # or if published puzzles have this many times its numbers
_STARTS_COMPARED = 8  # how many of the ways to give a draft an answer by the fewest edits are compared
_MAX_CHANGES_UNDONE = 40  # with more changes, none is undone: each try costs a proof, and a cover prunes itself

_NOTHING_TO_REPAIR = (
    "there is no number to start from, so there is nothing to repair: "
    "`csp-puzzles fill` makes a puzzle from rooms, a pattern of ? or a picture"
)
_DROP_THE_SHADING = "drop the shading with `csp-puzzles convert --no-answer`"


@dataclass(frozen=True)
class Change(Data):
    """The addition, removal or change of the clue in one cell."""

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
    """Some `changes`, and the `puzzle` after them, which is proved unique and carries its answer."""

    puzzle: Puzzle
    changes: tuple[Change, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON that the command prints: the puzzle's record, with the `changes`."""
        return self.puzzle.to_dict() | {"changes": [change.to_dict() for change in self.changes]}


def repair(
    puzzle: Puzzle,
    *,
    from_answer: bool = False,
    numbers: NumberSet | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Repair:
    """Return a unique puzzle with as few changes as the search can find. `engine` only proves the result."""
    check_is_puzzle(puzzle)
    engine_names(engine)  # refuses an unknown engine before any work is done
    request, deadline = Request.for_draft(puzzle, numbers), Deadline(timeout)
    search = partial(_repaired, puzzle, request, deadline, from_answer)
    repaired = proved(request.genre.run_search(search), deadline, engine, PROBES_PER_CELL_WITH_NO_LEVEL)
    return Repair(repaired, _changes(puzzle, repaired))


def _repaired(puzzle: Puzzle, request: Request, deadline: Deadline, from_answer: bool) -> Puzzle:
    """Turn an arrow only if no other repair is found, since arrows are the setter's layout."""
    if arrows := {cell: arrow_in(clue) for cell, clue in puzzle.clues.items() if arrow_in(clue)}:
        with suppress(UnreachableError):
            return _Repairer(puzzle, request, deadline, arrows).result(from_answer)
    return _Repairer(puzzle, request, deadline, {}).result(from_answer)


def _changes(before: Puzzle, after: Puzzle) -> tuple[Change, ...]:
    cells = changed_cells(before, after)
    return tuple(Change(before.board.cell(cell), before.clues.get(cell), after.clues.get(cell)) for cell in cells)


class _Repairer:
    """One search for a repair, which turns none of the `arrows`."""

    def __init__(self, puzzle: Puzzle, request: Request, deadline: Deadline, arrows: Mapping[int, str]) -> None:
        self._puzzle, self._genre, self._deadline, self._arrows = puzzle, request.genre, deadline, arrows
        self._preferences = self._genre.preferences(request.numbers)

    def result(self, from_answer: bool) -> Puzzle:
        puzzle = self._puzzle
        answers = first_answers(puzzle, 2, self._deadline)
        is_answer = puzzle.answer is not None and not broken_rules(puzzle, puzzle.shading)
        if from_answer or (is_answer and len(answers) > 1 and (puzzle.shading or puzzle.numbers)):
            self._check_can_keep()
            start = self._corrected(puzzle.shading)
            repaired = self._made_unique([] if broken_rules(start, puzzle.shading) else [start], puzzle.shading)
        elif len(answers) == 1:
            repaired = puzzle.with_shading(answers[0])
        else:  # a stored shading has no say here, since it may be half solved
            self._check_repairable(bool(answers))
            repaired = self._made_unique([puzzle] if answers else self._starts(), None)
        loses_code = repaired.clues != puzzle.clues and "code" in puzzle.extra
        extra = without_settings(puzzle.extra) if loses_code else puzzle.extra
        return replace(
            repaired,
            id=None if loses_code and puzzle.id == puzzle.extra["code"] else puzzle.id,
            extra={key: value for key, value in extra.items() if key != "changes"},
            dots=puzzle.board.cells(puzzle.dotted - repaired.shading),
        )

    def _made_unique(self, starts: list[Puzzle], kept: Shading | None) -> Puzzle:
        """Return a unique puzzle made from one of `starts`, which must each have an answer. `kept` fixes the answer."""
        search = BeamSearch(self._puzzle, kept, self._preferences, Rng("repair"), self._deadline, arrows=self._arrows)
        if not starts:
            raise UnreachableError(self._cause(search, kept))
        answer = self._usual(starts[0]) if kept is None else kept
        cover = GreedyCover(starts[0], answer, self._preferences, self._deadline, self._arrows)
        methods: list[Callable[[], Puzzle | None]] = [partial(search.search, starts), cover.covered]
        if self._is_far(cover):
            methods.reverse()
        for method in methods:
            repaired = method()
            if repaired and (repaired.shading or kept is not None):
                return self._without_redundant_changes(repaired, kept)
        raise UnreachableError(self._cause(search, kept))

    def _is_far(self, cover: GreedyCover) -> bool:
        """Return whether the draft has hardly any numbers, or its simplest second answers alone need many."""
        usual = len(self._genre.sites.places(self._puzzle)) * self._genre.profile.numbered_percent / 100
        return len(self._puzzle.numbers) < usual / _MAX_SPARSENESS_FOR_BEAM or len(cover.first) > _MAX_COVER_FOR_BEAM

    def _starts(self) -> list[Puzzle]:
        """Return puzzles that have an answer, and are the fewest edits away."""
        shadings = islice(nearest_shadings(self._puzzle, self._deadline), _STARTS_COMPARED)
        starts = {}
        for shaded in shadings:
            start = self._corrected(shaded)
            if not broken_rules(start, shaded):
                starts[start] = len(_changes(self._puzzle, start))
        return [start for start, count in starts.items() if count == min(starts.values())]

    def _corrected(self, shaded: Shading) -> Puzzle:
        """Return the puzzle edited to have this answer. A number is removed if its new value is not allowed."""
        edited = self._genre.numbering(self._puzzle, self._preferences, Rng("repair"), self._deadline).corrected(shaded)
        edited = self._turned_back(edited, shaded)
        written = edited.numbers.items() - self._puzzle.numbers.items()
        edited = edited.without_numbers({cell for cell, value in written if not self._preferences.allows(value)})
        for broken in broken_rules(edited, shaded):  # numbers that suit the base genre may break a variant's rules
            edited = edited.without_numbers(edited.numbers.keys() & set(map(edited.board.index, broken.cells)))
        return edited

    def _turned_back(self, edited: Puzzle, shaded: Shading) -> Puzzle:
        """Restore each turned arrow's direction, with the nearest number that holds. If none holds, drop the clue."""
        for cell, arrow in self._arrows.items():
            if arrow_in(edited.clues.get(cell)) not in ("", arrow):
                edits = Edits(edited, self._preferences, self._deadline, self._arrows)
                holding = (edit for edit in edits.like(cell, self._puzzle.clues[cell]) if edits.keeping(edit, [shaded]))
                edit = next(holding, None)
                edited = edited.edited(edit) if edit else edited.without_numbers([cell])
        return edited

    def _usual(self, puzzle: Puzzle) -> Shading:
        """Return an answer about as dense as published ones. Left to itself, a solver shades the least it can."""
        loop, board = cut_loop_for(puzzle, self._deadline), puzzle.board
        answer = loop.answer(prefer=loop.model.literals(draw_shading(board, Rng("repair"), board.size)))
        return self._maximal(answer or frozenset())

    def _maximal(self, shaded: Shading) -> Shading:
        """Return the shading with every cell shaded that no number could keep unshaded."""
        if not self._genre.shades_all_it_can(self._puzzle):
            return shaded
        return draw_shading(self._puzzle.board, Rng("repair"), self._puzzle.board.size, shaded)

    def _without_redundant_changes(self, repaired: Puzzle, kept: Shading | None) -> Puzzle:
        """Undo each change without which the puzzle is still unique."""
        changes = _changes(self._puzzle, repaired)
        if not 1 < len(changes) <= _MAX_CHANGES_UNDONE:
            return repaired
        for change in changes:
            undone = repaired.edited({repaired.board.index(change.cell): change.before})
            answers = first_answers(undone, 2, self._deadline)
            if len(answers) == 1 and (answers[0] == kept or (kept is None and answers[0])):
                return self._without_redundant_changes(undone.with_shading(answers[0]), kept)
        return repaired

    def _check_can_keep(self) -> None:
        """Refuse a stored shading that no numbers could make the only answer."""
        puzzle, board, shaded = self._puzzle, self._puzzle.board, self._puzzle.shading
        if puzzle.answer is None:
            raise InputError("--from-answer needs a stored shading, and this puzzle has none")
        if self._genre.sites.are_all_numbered and not puzzle.numbers:
            raise UnreachableError(_NOTHING_TO_REPAIR)
        unmet = [each for each in self._genre.numberless_constraints(puzzle) if not each.holds(board, shaded)]
        if broken := [*broken_shared_rules(board, shaded), *chain(*[each.violations(board, shaded) for each in unmet])]:
            raise UnreachableError(f"no repair exists for this shading: {broken[0].message}")
        if more := self._maximal(shaded) - shaded:
            raise UnreachableError(
                f"no repair keeps the stored shading: {board.name(min(more))} could be shaded too, whatever the "
                f"numbers are. Shade it, or {_DROP_THE_SHADING}"
            )

    def _check_repairable(self, has_answer: bool) -> None:
        empty = self._puzzle.with_clues({})
        if not has_answer and self._genre.clue_scheme.is_additive and not first_answers(empty, 1, self._deadline):
            words = conflict_words(empty, minimal_conflict(empty, self._genre.constraints(empty), self._deadline))
            raise UnreachableError(f"no repair exists: {words}")
        if not self._puzzle.numbers:
            raise UnreachableError(_NOTHING_TO_REPAIR)

    def _cause(self, search: BeamSearch, kept: Shading | None) -> str:
        """Return the message that says why no repair was found, and what would help."""
        board, nearest, advice = self._puzzle.board, search.nearest, []
        if kept is not None:
            advice.append(f"to let the answer change, {_DROP_THE_SHADING}")
        if self._preferences.only is not None and not self._genre.is_variant:
            advice.append("allow more --numbers")
        if self._genre.sites.are_areas:
            advice.append(
                "the rooms there may be too large for their numbers to settle, and more room borders would help"
            )
        if not advice:
            advice.append("turn a few numbers there into ?, and let `csp-puzzles fill` choose them")
        found = "no repair was found" if kept is None else "no repair was found that keeps the stored answer"
        sentences = "".join(f". {each[0].upper()}{each[1:]}" for each in advice)
        if nearest is None:
            return f"{found}: no try had an answer that shades a cell{sentences}"
        left = listed(board.cells(cells_in(nearest.open_cells)), most=6)
        rest = "" if kept else ", or has no shaded cell"
        return f"{found}: the best try leaves {left} open{rest}{sentences}"
