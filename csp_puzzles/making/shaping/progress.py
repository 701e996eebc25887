"""How far one level of reasoning gets on a sketch that keeps changing."""

from collections.abc import Mapping, Sequence

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.levels import Trials, sound
from csp_puzzles.reasoning.reasoner import Position, Reasoner
from csp_puzzles.rules.constraint import Unit


class Progress:
    """Changes come a spot at a time, and spots a zone at a time.

    What follows from the units outside the zone is worked out once for the zone, and likewise for the spot, so a
    change costs about the same on a board of any size.
    """

    def __init__(self, puzzle: Puzzle, units: Sequence[Unit], level: int, deadline: Deadline) -> None:
        self._reasoner, self._level = Reasoner(puzzle, deadline, level > 1, units), level
        self._in_zone = self._at_spot = self._reasoner.all_slots
        self._outside_zone: Position | None = None
        self._outside_spot: Position | None = None
        self.by_trial = 0
        """The cells that trials settle in the sketch as it was last kept. They are likely to again."""

    def enter_zone(self, cells: int) -> None:
        self._in_zone, self._outside_zone = self._reasoner.watching(cells), None
        self.enter_spot()

    def enter_spot(self) -> None:
        self._at_spot, self._outside_spot = 0, None

    def put(self, units: Mapping[int, Unit]) -> None:
        slots = mask_of(units)
        if slots & ~self._in_zone:
            self._in_zone, self._outside_zone = self._in_zone | slots, None
        if slots & ~self._at_spot:
            self._at_spot, self._outside_spot = self._at_spot | slots, None
        for slot, unit in units.items():
            self._reasoner.put(slot, unit)

    def reached(self, answer: int, among: int) -> tuple[Position, int]:
        """With new trials only `among` these cells; and the cells that trials settled."""
        reasoner = self._reasoner
        if self._outside_zone is None:
            self._outside_zone = self._carry_on(reasoner.empty(), reasoner.all_slots ^ self._in_zone, answer, 0)[0]
        if self._outside_spot is None:
            self._outside_spot = self._carry_on(self._outside_zone, self._in_zone & ~self._at_spot, answer, 0)[0]
        position, by_trial = self._carry_on(self._outside_spot, self._at_spot, answer, among)
        return position, by_trial | self.by_trial & self._outside_spot.known

    def _carry_on(self, position: Position, slots: int, answer: int, among: int) -> tuple[Position, int]:
        trials = Trials(self._reasoner, answer)
        position = sound(self._reasoner.follow(position, add=slots))
        return trials.exhaust(position, self._level, among | self.by_trial), trials.settled
