"""What every part of a repair works within."""

from typing import NamedTuple

from csp_puzzles.core.clues import Clue
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.numbering import Numbering
from csp_puzzles.rules.preferences import Taste


class Terms(NamedTuple):
    deadline: Deadline
    taste: Taste

    def values(self, puzzle: Puzzle, cell: int) -> list[Clue]:
        return list(filter(self.taste.allows, genre_of(puzzle).meaning.values(puzzle, cell)))

    def numbering(self, puzzle: Puzzle) -> Numbering:
        return genre_of(puzzle).meaning.numbering(self.taste)

    def allows(self, given: Puzzle, edited: Puzzle) -> bool:
        """Whether every number that was written suits the taste."""
        return all(self.taste.allows(value) for _, value in edited.numbers.items() - given.numbers.items())
