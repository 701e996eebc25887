"""An answer that a draft allows, whatever its `?` cells turn out to be."""

from collections.abc import Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Dice
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_shared_rules
from csp_puzzles.rules.constraint import Unit
from csp_puzzles.rules.preferences import Taste
from csp_puzzles.solving.conflict import conflict_words, fewest_failing
from csp_puzzles.solving.cut_loop import Search, compile_puzzle


class DraftAnswers:
    """With `whole`, the stored shading is the whole answer. A draft that allows none is refused, with the place."""

    def __init__(
        self, draft: Puzzle, whole: bool, deadline: Deadline, taste: Taste | None = None, may_add: bool = False
    ) -> None:
        self._draft, self._whole, self._deadline, self._may_add = draft, whole, deadline, may_add or not draft.clues
        genre = genre_of(draft)
        units = genre.units(draft)
        taste = taste or genre.taste
        is_free = genre.has_plain_numbers and (taste.only is None or not genre.measure)
        values = genre.meaning.values
        self._values = (
            {} if is_free else {cell: list(filter(taste.allows, values(draft, cell))) for cell in draft.hidden}
        )
        """Where a shading may leave a `?` with no value that can stand, the solver must find it one of these."""
        for unit in () if self._may_add else units:
            if unit.needs_number and draft.clues.keys().isdisjoint(unit.places):
                raise never(f"{unit.name(draft.board)} has no ? that could be {unit.needs_number}")
        self._search = self._search_of(units)
        if self._search.answer() is None:
            failing = fewest_failing(units, lambda some: self._search_of(some).answer() is None)
            numberless = [draft.board.name(cell) for cell, values in self._values.items() if not values]
            if numberless:
                raise never(f"no number can stand at {numberless[0]}")
            advice = ". `csp-puzzles repair` may change given numbers" if any(each.numbers for each in failing) else ""
            raise never(conflict_words(draft, failing, True) + advice)

    def _search_of(self, units: Sequence[Unit]) -> Search:
        draft = self._draft
        model = compile_puzzle(draft, units=(), marks=True)
        model.fix(unshaded=draft.never_shaded)
        model.fix(unshaded=set(range(draft.board.size)) - draft.shading if self._whole else ())
        for cell, values in self._values.items():
            model.chosen |= {(cell, value): model.new_literal() for value in values}
            model.exactly_ones.append([model.chosen[cell, value] for value in values])
        for unit in units:
            if not self._may_add and draft.hidden.isdisjoint(unit.places):
                unit.constrain(model)
            elif choices := [(cell, value) for cell in unit.places for value in self._values.get(cell, ())]:
                chosen = unit.with_numbers((*unit.numbers, *choices))
                chosen.constrain_unfinished(model) if self._may_add else chosen.constrain(model)
            else:
                unit.constrain_unfinished(model)
            model.check_size()
        return Search(model, self._deadline)

    def draw(self, count: int, dice: Dice) -> Shading:
        """With about `count` shaded cells.

        Each cell in turn is what we wish it, if some answer allows that. So the result rests on the solver's verdicts,
        never on which answer it happens to find.
        """
        draft, search, numbering = self._draft, self._search, genre_of(self._draft).numbering
        shaded, decided, chosen, answer = set(draft.shading), set[int](), list[int](), search.answer()
        assert answer is not None
        for place in dice.shuffled(sorted(draft.hidden)) * 2:
            wishes = {} if place in decided else numbering.telling(draft, place, dice)
            literals = search.model.literals(shade := set(filter(wishes.__getitem__, wishes)), wishes)
            if wishes and (other := search.answer([*chosen, *literals])) is not None:
                answer, chosen = other, chosen + literals
                shaded |= shade
                decided.update(wishes)
        for cell in dice.shuffled(range(draft.board.size)):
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
