"""This module holds `repair`, which tries the ways to make a puzzle unique in order, the least invasive first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, takewhile

from csp_puzzles.core.board import Cell, Shading, cell_name
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import InputError, UnreachableError
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import DEFAULT_ENGINE, INCREMENTAL, engine_names
from csp_puzzles.engines.model import Cardinality
from csp_puzzles.engines.totalizer import add_totalizer
from csp_puzzles.genres.checker import broken_rules, broken_shared_rules
from csp_puzzles.making import constants
from csp_puzzles.making.fill import Filler
from csp_puzzles.making.greedy_cover import KeptAnswer
from csp_puzzles.making.pipeline import made_and_proved
from csp_puzzles.making.request import NumberSet, Request, without_settings
from csp_puzzles.making.shading import draw_shading
from csp_puzzles.making.single_edit import EditSearch, if_unique
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.conflict import conflict, conflict_words
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for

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
    """A repair is some `changes`, and the `puzzle` after them, which is proved unique and carries its answer."""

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
    """Return the nearest unique puzzle. Every engine gives the same repair, since it only proves the result."""
    check_is_puzzle(puzzle)
    engine_names(engine)  # refuses an unknown one before any work is done
    request, deadline = Request.for_draft(puzzle, numbers), Deadline(timeout)
    search = partial(_Repairer(puzzle, request, deadline).result, from_answer)
    mended = made_and_proved(request.genre, search, engine, deadline, constants.PROBES_A_CELL_WITH_NO_LEVEL)
    return Repair(mended, _changes(puzzle, mended))


def _changes(before: Puzzle, after: Puzzle) -> tuple[Change, ...]:
    cells = sorted({cell for cell, _ in before.clues.items() ^ after.clues.items()})
    return tuple(Change(before.board.cell(cell), before.clues.get(cell), after.clues.get(cell)) for cell in cells)


def _undone(puzzle: Puzzle, change: Change) -> Puzzle:
    return puzzle.edited({puzzle.board.index(change.cell): change.before})


class _Repairer:
    def __init__(self, puzzle: Puzzle, request: Request, deadline: Deadline) -> None:
        self._puzzle, self._numbers, self._genre, self._deadline = puzzle, request.numbers, request.genre, deadline
        self._preferences = self._genre.preferences(request.numbers)

    def result(self, from_answer: bool) -> Puzzle:
        puzzle, mended = self._puzzle, self._from_answer() if from_answer else self._mended()
        if not all(self._preferences.allows(value) for _, value in mended.numbers.items() - puzzle.numbers.items()):
            raise UnreachableError("no repair was found that writes only these numbers: allow more --numbers")
        loses_code = mended.clues != puzzle.clues and "code" in puzzle.extra
        extra = without_settings(puzzle.extra) if loses_code else puzzle.extra
        return replace(
            mended,
            id=None if loses_code and puzzle.id == puzzle.extra["code"] else puzzle.id,
            extra={key: value for key, value in extra.items() if key != "changes"},
            dots=puzzle.board.cells(puzzle.dotted - mended.shading),
        )

    def _from_answer(self) -> Puzzle:
        puzzle, board, shaded = self._puzzle, self._puzzle.board, self._puzzle.shading
        if puzzle.answer is None:
            raise InputError("--from-answer needs a stored shading, and this puzzle has none")
        if self._genre.is_fully_numbered and not puzzle.numbers:
            raise UnreachableError(_NOTHING_TO_REPAIR)
        unmet = (each for each in self._genre.numberless_constraints(puzzle) if not each.holds(board, shaded))
        for broken in chain(broken_shared_rules(board, shaded), *[each.violations(board, shaded) for each in unmet]):
            raise UnreachableError(f"no repair exists for this shading: {broken.message}")
        return self._keeping(self._corrected(shaded), shaded)

    def _keeping(self, puzzle: Puzzle, stored: Shading) -> Puzzle:
        if more := self._maximal(stored) - stored:
            raise UnreachableError(
                f"no repair keeps the stored shading: {puzzle.board.name(min(more))} could be shaded too, whatever the "
                "numbers are. Shade it, or drop the shading with `csp-puzzles convert --no-answer`"
            )
        try:
            return KeptAnswer(puzzle, stored, self._preferences, self._deadline).repaired()
        except UnreachableError:
            if not self._genre.has_circles:
                raise
            # A new circle changes other numbers, so all are chosen anew.
            picture = puzzle.with_clues(dict.fromkeys(puzzle.clues, HIDDEN)).with_shading(stored)
            dots = puzzle.board.cells(set(range(puzzle.board.size)) - stored)
            if not (mended := self._least_changed(self._filled(replace(picture, dots=dots)))):
                raise
            return mended

    def _mended(self) -> Puzzle:
        puzzle, deadline, empty = self._puzzle, self._deadline, self._puzzle.with_clues({})
        if len(answers := first_answers(puzzle, constants.ANSWERS_TRIED, deadline)) == 1:
            return puzzle.with_shading(answers[0])
        if (
            puzzle.answer is not None
            and (puzzle.shading or puzzle.numbers)
            and not broken_rules(puzzle, puzzle.shading)
        ):
            return self._keeping(puzzle, puzzle.shading)
        if not answers and self._genre.clue_rule.monotone and not first_answers(empty, 1, deadline):
            raise UnreachableError(f"no repair exists: {conflict_words(empty, conflict(empty, INCREMENTAL, deadline))}")
        if not puzzle.numbers:
            raise UnreachableError(_NOTHING_TO_REPAIR)
        # From here a stored shading has no say, since it may be half solved.
        search = EditSearch(puzzle, self._preferences, deadline)
        mended = self._narrowed(search, answers) if answers else search.one_change() or self._several_changes()
        if (mended := mended or self._for_another_answer()) is None:
            raise UnreachableError(
                "no repair was found: every choice of numbers that was tried leaves some cell open, or nothing to "
                "shade. Turn a few numbers into ? where `csp-puzzles diagnose` points, and let `csp-puzzles fill` "
                "choose them"
            )
        return mended

    def _narrowed(self, search: EditSearch, answers: list[Shading]) -> Puzzle | None:
        """Mend a puzzle that has several answers: by one number if that will do, and else by the fewest found."""
        puzzle, board, loop = self._puzzle, self._puzzle.board, cut_loop_for(self._puzzle, self._deadline)
        # Left to itself, a solver shades as little as it can. This answer is about as dense as published ones.
        usual = loop.answer(prefer=loop.model.literals(draw_shading(board, Rng("repair"), board.size))) or answers[0]
        is_far = (
            len(KeptAnswer(puzzle, usual, self._preferences, self._deadline).first_cover) > constants.FAR_FROM_UNIQUE
        )
        if not is_far and (mended := search.one_narrowing(may_change=self._genre.is_fully_numbered)):
            return mended
        repairs = list(self._kept(puzzle, [usual] if is_far else [usual, *answers]))
        if not repairs and (mended := search.one_narrowing(may_change=True)):
            return mended
        fewest = min([len(_changes(puzzle, each)) for each in repairs], default=board.size)
        may_improve = fewest > 2 and (board.size <= constants.MAX_CELLS_REFILLED or not repairs)
        repairs += self._filled(puzzle.bare()) if may_improve and not self._genre.is_fully_numbered else ()
        return self._least_changed(repairs if is_far else map(self._without_spare_changes, repairs))

    def _several_changes(self) -> Puzzle | None:
        """Mend a puzzle that has no answer. The fewest edits may give it several, so a few ways are compared."""
        repairs: list[Puzzle] = []
        for solvable, answer in islice(self._nearest_solvable(), constants.EDIT_SETS_TRIED):
            repairs += self._kept(solvable, [answer])
            if repairs and (
                repairs[-1].clues == solvable.clues
                or len(_changes(self._puzzle, solvable)) > constants.MAX_EDITS_REVISED
            ):
                break
            for edit in edits if len(edits := _changes(self._puzzle, solvable)) > 1 else ():  # make one in another way
                search = EditSearch(undone := _undone(solvable, edit), self._preferences, self._deadline)
                if not first_answers(undone, 1, self._deadline) and (revised := search.one_change()):
                    return self._without_spare_changes(revised)
        best = repairs[-1] if repairs and repairs[-1].clues == solvable.clues else self._least_changed(repairs)
        return best and self._without_spare_changes(best)

    def _for_another_answer(self) -> Puzzle | None:
        """Where no numbers single out any answer that was tried, let the pipeline find one that some numbers do."""
        answers = [each.shading for each in self._filled(self._puzzle.bare().with_clues({}))]
        best = self._least_changed(each for answer in answers for each in self._kept(self._corrected(answer), [answer]))
        return best and self._without_spare_changes(best)

    def _nearest_solvable(self) -> Iterator[tuple[Puzzle, Shading]]:
        """Yield the puzzles with an answer that are the fewest edits away, each with that answer.

        This is MaxSAT by linear search: one more number may be switched off in each round.
        """
        puzzle = self._puzzle
        model = compile_puzzle(puzzle.with_clues({}), self._deadline, constraints=())
        present = {cell: model.make_optional(cell, puzzle.traits) for cell in puzzle.clues}
        edits = [-literal for literal in present.values()]
        for constraint in self._genre.constraints(puzzle):
            edits += constraint.encode_unfinished(model)
            model.check_limits()
        model.block(frozenset())  # a puzzle with nothing to shade is no repair
        loop, solvable = CutLoop(model), None
        for allowed in takewhile(lambda _: solvable is None, range(len(edits) + 1)):
            add_totalizer(model, Cardinality(edits, allowed, allowed, limit := model.new_literal()))
            while (shaded := loop.answer([limit])) is not None:
                yield (solvable := self._corrected(shaded)), shaded
                model.block(shaded)
                model.clauses.append(
                    [present[cell] for cell, clue in puzzle.clues.items() if solvable.clues.get(cell) != clue]
                )
            model.clauses.append((-limit,))

    def _corrected(self, shaded: Shading) -> Puzzle:
        """Return the puzzle edited to have this answer. A number goes if what it would become is not to be written."""
        edited = self._genre.numbering(self._puzzle, self._preferences, Rng("repair"), self._deadline).corrected(shaded)
        written = edited.numbers.items() - self._puzzle.numbers.items()
        return edited.without_numbers({cell for cell, value in written if not self._preferences.allows(value)})

    def _maximal(self, shaded: Shading) -> Shading:
        """Return the shading with every cell shaded that no number could keep unshaded."""
        board = self._puzzle.board
        return draw_shading(board, Rng("repair"), board.size * self._genre.shades_all_it_can(self._puzzle), shaded)

    def _kept(self, puzzle: Puzzle, answers: list[Shading]) -> Iterator[Puzzle]:
        """Yield a repair for each of these answers that numbers can single out."""
        for answer in filter(None, dict.fromkeys(map(self._maximal, answers))):
            with suppress(UnreachableError):
                yield KeptAnswer(puzzle, answer, self._preferences, self._deadline).repaired()

    def _filled(self, draft: Puzzle) -> Iterator[Puzzle]:
        """Yield what a few tries of `fill` make of the draft. It makes more than `fill` would, so as to do no worse."""
        request = Request.for_draft(draft, self._numbers, symmetry="none", add=bool(draft.clues))
        filler = Filler(request, "repair", INCREMENTAL, self._deadline)
        with suppress(UnreachableError):
            tries = min(constants.EDIT_SETS_TRIED, 1 + 2 * constants.CELLS_COMPARED // draft.board.size)
            yield from (
                each
                for each in map(filler.attempt, range(tries))
                if each and each.shading and each.rooms == draft.rooms
            )

    def _least_changed(self, repairs: Iterable[Puzzle]) -> Puzzle | None:
        """Return the best repair. It should have a fair share to shade, and had better add numbers than change any."""
        puzzle = self._puzzle
        return min(
            repairs,
            default=None,
            key=lambda each: (
                constants.THINNEST_SHARE * len(each.shading) < puzzle.board.size,
                len(puzzle.numbers.items() - each.numbers.items()),
                len(_changes(puzzle, each)),
            ),
        )

    def _without_spare_changes(self, mended: Puzzle) -> Puzzle:
        """Undo each change that is needed only for the chosen answer: without it, another may be the only one."""
        for change in changes if len(changes := _changes(self._puzzle, mended)) > 1 else ():
            if undone := if_unique(_undone(mended, change), self._deadline):
                return self._without_spare_changes(undone)
        return mended
