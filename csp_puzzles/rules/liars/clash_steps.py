"""The steps in a room with a liar that read two numbers at a time.

Two numbers *clash* if they cannot both be true, since they share open neighbours. The room's false number is in every
clash, so any number outside one is true, and a number that clashes with two others is the false one.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in, mask_of
from csp_puzzles.rules.chains import cell_names, shade_word
from csp_puzzles.rules.liars.plain_steps import PlainSteps
from csp_puzzles.rules.liars.truth_tables import Number, table_of
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason

_Clash = tuple[Number, ...]
"""Two numbers that cannot both be true, or one that cannot be."""


class _Conclusion(NamedTuple):
    """The cells that one or two numbers of known truth settle."""

    shade: int
    unshade: int
    true: tuple[Number, ...]


class ClashSteps(Propagator):
    """The steps that follow from clashes, or from two numbers whose truth is known."""

    def __init__(self, plain: PlainSteps) -> None:
        self._plain, self.scope = plain, plain.scope

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        numbers = self._plain.unmet(shaded, unshaded)
        if not (clashes := _clashes(numbers)):
            return 0, 0, False
        if not (suspects := _in_all(clashes)):
            return None
        shade = unshade = 0
        for conclusion in _conclusions(numbers, suspects):
            shade, unshade = shade | conclusion.shade, unshade | conclusion.unshade
        return shade & ~unshade, unshade, False

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        numbers = self._plain.unmet(shaded, unshaded)
        clashes = _clashes(numbers)
        suspects = _in_all(clashes)
        premises = clashes[: min(2, len(clashes[0]))]
        premise, liar = self._premise(premises), mask_of([suspects[0].cell] if len(suspects) == 1 else [])
        for conclusion in _conclusions(numbers, suspects):
            for cells in conclusion.shade & shade, conclusion.unshade & unshade:
                if not cells:
                    continue
                named = [number.cell for each in (*premises, conclusion.true) for number in each]
                words = f"{premise}, {self._conclusion_words(conclusion, bool(cells & shade))}"
                reason = Reason(cells, words, self._plain.grounds(named, shaded | unshaded), "clash")
                yield reason._replace(true_numbers=mask_of([each.cell for each in conclusion.true]), false_numbers=liar)
                shade, unshade = shade & ~cells, unshade & ~cells

    def _premise(self, clashes: Sequence[_Clash]) -> str:
        """Say what one clash shows of the false number, or two that share a number."""
        if len(clashes) == 1:
            return self._clash_words(clashes[0])
        (liar,) = _in_all(clashes)
        first, second = (
            f"{self._plain.names([each.cell for each in clash if each != liar])} ({self._disagreement(clash)})"
            for clash in clashes
        )
        return f"{self._plain.names([liar.cell])} cannot be true with {first}, nor with {second}, so it is false"

    def _clash_words(self, clash: _Clash) -> str:
        if len(clash) == 1:
            return self._plain.is_false(clash[0])
        return f"{self._plain.names([each.cell for each in clash])} cannot both be true ({self._disagreement(clash)})"

    def _disagreement(self, clash: _Clash) -> str:
        return f"they disagree about {cell_names(self._plain.board, clash[0].open & clash[1].open)}"

    def _conclusion_words(self, conclusion: _Conclusion, is_shaded: bool) -> str:
        names, opposite = self._plain.names([each.cell for each in conclusion.true]), shade_word(not is_shaded)
        if not conclusion.true:
            return f"but it would be true if this cell were {opposite}"
        if len(conclusion.true) == 1:
            return f"so {self._plain.is_true(conclusion.true[0])}"
        return f"so {names} are true, but they could not both be if this cell were {opposite}"

    def failure(self, shaded: int, unshaded: int) -> Reason:
        plain, clashes = self._plain, _clashes(self._plain.unmet(shaded, unshaded))
        for pair in combinations(clashes, 2):
            if not _in_all(pair):
                grounds = plain.grounds([number.cell for clash in pair for number in clash], shaded | unshaded)
                return plain.two_liars(self._clash_words(pair[0]), self._clash_words(pair[1]), grounds)
        # Clashes that meet in pairs, but have no number in common, form a triangle.
        three = cells_in(mask_of([number.cell for clash in clashes for number in clash]))
        words = f"no two of {plain.names(three)} can both be true, which makes two false numbers in one room"
        return Reason(0, words, plain.grounds(three, shaded | unshaded))


def _clashes(numbers: Sequence[Number]) -> list[_Clash]:
    """Return each number that cannot be true, and then each pair of the others that cannot both be."""
    found: list[_Clash] = [(number,) for number in numbers if number.is_false]
    return found + list(filter(_is_clash, _sharing_pairs([number for number in numbers if not number.is_false])))


@lru_cache(maxsize=2**12)
def _is_clash(pair: _Clash) -> bool:
    return not table_of(pair).no_liar


def _sharing_pairs(numbers: Sequence[Number]) -> Iterator[_Clash]:
    """Yield each two of the numbers that share an open neighbour."""
    seen = 0
    for place, number in enumerate(numbers):
        if number.open & seen:
            yield from ((earlier, number) for earlier in numbers[:place] if earlier.open & number.open)
        seen |= number.open


def _in_all(clashes: Sequence[_Clash]) -> list[Number]:
    return [number for number in clashes[0] if all(number in clash for clash in clashes)]


def _conclusions(numbers: Sequence[Number], suspects: Sequence[Number]) -> Iterator[_Conclusion]:
    """Yield what follows if the false number is among the `suspects`: first from one number, and then from two."""
    true = [number for number in numbers if number not in suspects]
    liar = suspects[0] if len(suspects) == 1 and not suspects[0].is_false else None
    if liar and liar.open.bit_count() == 1:
        yield _Conclusion(liar.settled(0, EVERYWHERE), liar.settled(EVERYWHERE, 0), ())
    for number in true:
        yield _Conclusion(number.settled(EVERYWHERE, 0), number.settled(0, EVERYWHERE), (number,))
    for pair in _sharing_pairs(true):
        table = table_of(pair)
        yield _Conclusion(*table.agreed(table.no_liar), pair)
