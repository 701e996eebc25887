"""Explanations of what a `Group`'s bounds imply, using only the known cells."""

from collections.abc import Callable, Iterator

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.rules.chains import shade_word
from csp_puzzles.rules.declared.demand import Demand
from csp_puzzles.rules.groups.flood import Flood
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason


class BoundSteps(Propagator):
    """The weak propagator that explains the deductions of a `GroupPropagator`. It ignores the shared rules."""

    def __init__(
        self, flood: Flood, is_shaded: bool, allowed: int, demand: Demand, by_bounds: Callable[[int, int], Deduction]
    ) -> None:
        self._flood, self._is_shaded, self._allowed, self._demand = flood, is_shaded, allowed, demand
        self._by_bounds, self.scope = by_bounds, flood.area

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        found = self._by_bounds(shaded, unshaded)
        # A cell that can have neither shade is reported as unshaded, and the bounds then fail.
        return found and (found[0] & ~found[1], found[1], False)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        by_words: dict[str, Reason] = {}
        for cell in cells_in(shade | unshade):
            one = 1 << cell
            failure = self.failure(shaded | one & unshade, unshaded | one & shade)
            words = f"{failure.words} if this cell were {shade_word(one & unshade)}"
            same = by_words.get(words, Reason(0, words, 0))
            by_words[words] = same._replace(cells=same.cells | one, rests_on=same.rests_on | failure.rests_on & ~one)
        return iter(by_words.values())

    def failure(self, shaded: int, unshaded: int) -> Reason:
        flood = self._flood
        sure, possible = (shaded, ~unshaded) if self._is_shaded else (unshaded, ~shaded)
        least, most = flood.value(sure), flood.value(possible)
        below, above = self._allowed & (1 << least) - 1, self._allowed >> least
        grounds = flood.starts
        if least and (below or not above):
            grounds |= flood.witness(sure, least)[1]
        if above or not least:
            grounds |= flood.witness(possible, most + 1)[1] & ~possible
        words = f"{self._demand}, but would have {self._demand.outcome(least, most)}"
        return Reason(0, words, grounds & (shaded | unshaded))
