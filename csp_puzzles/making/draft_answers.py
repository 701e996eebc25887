"""An answer that a draft allows, whatever its `?` cells turn out to be."""

from collections.abc import Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_shared_rules
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.numbering import Preferences
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.conflict import conflict_words, minimal_conflict
from csp_puzzles.solving.cut_loop import CutLoop


class DraftAnswers:
    """With `whole`, the stored shading is the whole answer. A draft that allows none is refused, with the place."""

    def __init__(
        self,
        draft: Puzzle,
        whole: bool,
        deadline: Deadline,
        preferences: Preferences | None = None,
        may_add: bool = False,
    ) -> None:
        self._draft, self._whole, self._deadline, self._may_add = draft, whole, deadline, may_add or not draft.clues
        genre = genre_of(draft)
        constraints = genre.constraints(draft)
        preferences = preferences or genre.preferences
        is_free = genre.has_plain_numbers and (preferences.only is None or not genre.measure)
        values = genre.clue_rule.values
        self._values = (
            {} if is_free else {cell: list(filter(preferences.allows, values(draft, cell))) for cell in draft.hidden}
        )
        """Where a shading may leave a `?` with no value that can stand, the solver must find it one of these."""
        for constraint in () if self._may_add else constraints:
            if constraint.needs_number and draft.clues.keys().isdisjoint(constraint.places):
                raise never(f"{constraint.name(draft.board)} has no ? that could be {constraint.needs_number}")
        self._search = self._search_of(constraints)
        if self._search.answer() is None:
            failing = minimal_conflict(constraints, lambda some: self._search_of(some).answer() is None)
            numberless = [draft.board.name(cell) for cell, values in self._values.items() if not values]
            if numberless:
                raise never(f"no number can stand at {numberless[0]}")
            advice = ". `csp-puzzles repair` may change given numbers" if any(each.numbers for each in failing) else ""
            raise never(conflict_words(draft, failing, True) + advice)

    def _search_of(self, constraints: Sequence[Constraint]) -> CutLoop:
        draft = self._draft
        model = compile_puzzle(draft, self._deadline, constraints=(), marks=True)
        model.fix(unshaded=draft.never_shaded)
        model.fix(unshaded=set(range(draft.board.size)) - draft.shading if self._whole else ())
        for cell, values in self._values.items():
            model.chosen |= {(cell, value): model.new_literal() for value in values}
            model.exactly_ones.append([model.chosen[cell, value] for value in values])
        for constraint in constraints:
            if not self._may_add and draft.hidden.isdisjoint(constraint.places):
                constraint.encode(model)
            elif choices := [(cell, value) for cell in constraint.places for value in self._values.get(cell, ())]:
                chosen = constraint.with_numbers((*constraint.numbers, *choices))
                chosen.encode_unfinished(model) if self._may_add else chosen.encode(model)
            else:
                constraint.encode_unfinished(model)
            model.check_limits()
        return CutLoop(model)

    def draw(self, count: int, rng: Rng) -> Shading:
        """With about `count` shaded cells.

        Each cell in turn is what we wish it, if some answer allows that. So the result rests on the solver's verdicts,
        never on which answer it happens to find.
        """
        draft, search, numbering = self._draft, self._search, genre_of(self._draft).numbering
        shaded, decided, chosen, answer = set(draft.shading), set[int](), list[int](), search.answer()
        assert answer is not None
        for place in rng.shuffled(sorted(draft.hidden)) * 2:
            wishes = {} if place in decided else numbering.telling(draft, place, rng)
            literals = search.model.literals(shade := set(filter(wishes.__getitem__, wishes)), wishes)
            if wishes and (other := search.answer([*chosen, *literals])) is not None:
                answer, chosen = other, chosen + literals
                shaded |= shade
                decided.update(wishes)
        for cell in rng.shuffled(range(draft.board.size)):
            if cell in shaded or cell in draft.never_shaded or not can_shade(draft.board, shaded, cell):
                continue
            if (cell in answer) != (len(shaded) < count):
                other = search.answer([*chosen, *search.model.literals(answer ^ {cell}, [cell])])
                answer = answer if other is None else other
            chosen += search.model.literals(answer, [cell])
            if cell in answer:
                shaded.add(cell)
        return answer


def check_marks(draft: Puzzle) -> None:
    for cell in sorted(draft.shading & {*draft.never_shaded, *draft.dotted}):
        raise never(f"{draft.board.name(cell)} is shaded, but has a {'dot' if cell in draft.dotted else 'number'}")
    for broken in broken_shared_rules(draft.board, draft.shading):
        raise never(broken.message)


def never(cause: str) -> UnreachableError:
    return UnreachableError(f"this design can never work: {cause}")
