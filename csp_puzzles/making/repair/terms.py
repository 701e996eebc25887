"""What every part of a repair works within."""

from typing import NamedTuple

from csp_puzzles.core.clues import Clue
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.numbering import Numbering, Preferences


class Terms(NamedTuple):
    deadline: Deadline
    preferences: Preferences

    def values(self, puzzle: Puzzle, cell: int) -> list[Clue]:
        return list(filter(self.preferences.allows, genre_of(puzzle).clue_rule.values(puzzle, cell)))

    def numbering(self, puzzle: Puzzle) -> Numbering:
        return genre_of(puzzle).clue_rule.numbering(self.preferences)

    def allows(self, given: Puzzle, edited: Puzzle) -> bool:
        """Whether every number that was written suits the taste."""
        return all(self.preferences.allows(value) for _, value in edited.numbers.items() - given.numbers.items())
