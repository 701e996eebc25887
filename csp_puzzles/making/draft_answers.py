"""Random answers that a draft allows, whatever numbers its `?` cells get."""

from collections.abc import Iterable, Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import Clue
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.conflict_words import conflict_words
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.conflict import minimal_core
from csp_puzzles.solving.cut_loop import CutLoop


class DraftAnswers:
    """The answers that satisfy a draft's numbers and marks. A draft with none is refused, with a minimal conflict.

    With `may_add`, the draft may still gain numbers. Each `?` that has `choices` must be able to hold one of them.
    Finding the conflict is slow, so a caller that will not show it should pass `explains=False`.
    """

    def __init__(
        self,
        draft: Puzzle,
        deadline: Deadline,
        may_add: bool = True,
        explains: bool = True,
        choices: Iterable[tuple[int, Sequence[Clue]]] = (),
    ) -> None:
        self._draft, self._deadline, self._may_add, self._choices = draft, deadline, may_add, dict(choices)
        for cell, values in self._choices.items():
            if not values:
                raise impossible_design(f"no number can stand at {draft.board.name(cell)}")
        constraints = genre_of(draft).constraints(draft)
        model = self._new_model()
        for constraint in constraints:
            self._encode(constraint, model)
        self._loop = CutLoop(model)
        if self._loop.answer() is None:
            raise impossible_design(self._conflict_words(constraints) if explains else "it has no answer")

    def _new_model(self) -> GridModel:
        model = compile_puzzle(self._draft, self._deadline, constraints=(), marks=True)
        model.fix(self._draft.always_shaded, self._draft.never_shaded)
        for cell, values in self._choices.items():
            model.chosen |= {(cell, value): model.new_literal() for value in values}
            model.exactly_ones.append([model.chosen[cell, value] for value in values])
        return model

    def _encode(self, constraint: Constraint, model: GridModel, selector: int = ALWAYS) -> None:
        choices = [(cell, value) for cell in constraint.places for value in self._choices.get(cell, ())]
        chosen = constraint.with_numbers((*constraint.numbers, *choices)) if choices else constraint
        is_finished = not self._may_add and (choices or self._draft.hidden.isdisjoint(constraint.places))
        (chosen.add_to if is_finished else chosen.add_unfinished)(model, selector)
        model.check_limits()

    def _conflict_words(self, constraints: Sequence[Constraint]) -> str:
        model = self._new_model()
        selected = {model.new_literal(): constraint for constraint in constraints}
        for selector, constraint in selected.items():
            self._encode(constraint, model, selector)
        conflict = [selected[each] for each in minimal_core(CutLoop(model), list(selected))]
        # Solving steps are shown only for an additive scheme: in any other, adding a number could invalidate them.
        is_additive = genre_of(self._draft).clue_scheme.is_additive
        advice = ". `csp-puzzles repair` may change given numbers" if any(each.numbers for each in conflict) else ""
        return conflict_words(self._draft, conflict, marks=True, with_steps=is_additive) + advice

    def draw(self, count: int, rng: Rng) -> Shading:
        """Return an answer with about `count` shaded cells.

        Each cell in turn gets its preferred shade, if some answer allows that. So the result depends only on the
        solver's verdicts, never on which answer it happens to find.
        """
        draft, loop, genre = self._draft, self._loop, genre_of(self._draft)
        numbering = genre.numbering(draft, genre.preferences(), rng, self._deadline)
        shaded, decided, chosen, answer = {*draft.shading, *draft.always_shaded}, set[int](), list[int](), loop.answer()
        assert answer is not None
        for place in rng.shuffled(sorted(draft.hidden)) * 2:
            wishes = {} if place in decided else numbering.strong_shading(place, {}, decided, shaded)
            shade = {cell for cell, is_shaded in wishes.items() if is_shaded}
            literals = loop.model.literals(shade, wishes)
            other = loop.answer([*chosen, *literals]) if wishes else None
            if other is not None:
                answer, chosen, shaded, decided = other, chosen + literals, shaded | shade, decided.union(wishes)
        for cell in rng.shuffled(range(draft.board.size)):
            if cell in shaded or cell in draft.never_shaded or not can_shade(draft.board, shaded, cell):
                continue
            if (cell in answer) != (len(shaded) < count):
                other = loop.answer([*chosen, *loop.model.literals(answer ^ {cell}, [cell])])
                answer = answer if other is None else other
            chosen += loop.model.literals(answer, [cell])
            shaded |= answer & {cell}
        return answer


def impossible_design(cause: str) -> UnreachableError:
    """Return the error for a draft that no choice of numbers can make into a puzzle."""
    return UnreachableError(f"this design can never work: {cause}")
