"""An answer that a draft allows, whatever its `?` cells turn out to be."""

from collections.abc import Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import genre_of
from csp_puzzles.genres.checker import broken_shared_rules
from csp_puzzles.rules.unit import Unit
from csp_puzzles.solving.conflict import conflict_words, fewest_failing
from csp_puzzles.solving.search import Search, compile_puzzle


class DraftAnswers:
    """With `whole`, the stored shading is the whole answer. A draft that allows none is refused, with the place."""

    def __init__(self, draft: Puzzle, whole: bool, deadline: Deadline) -> None:
        self._draft, self._whole, self._deadline = draft, whole, deadline
        rules = genre_of(draft).rules
        units = rules.units(draft)
        for unit in units if rules.has_lies and draft.clues else ():
            if draft.clues.keys().isdisjoint(unit.places):
                raise never(f"{rules.name(draft, unit)} has no ? that could be its false number")
        self._search = self._search_of(units)
        if self._search.answer() is None:
            failing = fewest_failing(units, lambda some: self._search_of(some).answer() is None)
            raise never(conflict_words(draft, failing, marks=True))

    def _search_of(self, units: Sequence[Unit]) -> Search:
        draft, rules = self._draft, genre_of(self._draft).rules
        model = compile_puzzle(draft, units=(), marks=True)
        model.clauses += [(~cell,) for cell in draft.never_shaded]
        model.clauses += [(~cell,) for cell in range(draft.board.size) if self._whole and cell not in draft.shading]
        for unit in units:
            if rules.has_lies and not (draft.clues and draft.hidden.isdisjoint(unit.places)):
                model.not_all_shaded(unit.places)  # one of its cells must be left for the false number
                rules.constrain_with_lie(model, unit, model.new_literal())
            else:
                rules.constrain(model, unit)
        return Search(model, self._deadline)

    def draw(self, count: int, dice: Dice) -> Shading:
        """With about `count` shaded cells.

        Each cell in turn is what we wish it, if some answer allows that. So the result rests on the solver's verdicts,
        never on which answer it happens to find.
        """
        draft, search = self._draft, self._search
        shaded, chosen, answer = set(draft.shading), list[int](), search.answer()
        assert answer is not None
        for place in dice.shuffled(sorted(draft.hidden)) * 2:
            wishes = (
                {} if place + 1 in chosen or ~place in chosen else genre_of(draft).making.telling(draft, place, dice)
            )
            literals = [cell + 1 if shade else ~cell for cell, shade in wishes.items()]
            if wishes and (other := search.answer([*chosen, *literals])) is not None:
                answer, chosen = other, chosen + literals
                shaded.update(filter(wishes.__getitem__, wishes))
        for cell in dice.shuffled(range(draft.board.size)):
            if cell in shaded or cell in draft.never_shaded or not can_shade(draft.board, shaded, cell):
                continue
            wish = cell + 1 if len(shaded) < count else ~cell
            if (cell in answer) != (wish > 0) and (other := search.answer([*chosen, wish])) is not None:
                answer = other
            chosen.append(cell + 1 if cell in answer else ~cell)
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
