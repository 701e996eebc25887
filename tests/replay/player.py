"""A player who knows every sentence, for one puzzle."""

from tests import brute
from tests.replay import counts, liars  # noqa: F401  (they register their sentences)
from tests.replay.facts import facts_of_number
from tests.replay.own_genres import OWN, own_facts
from tests.replay.sentences import Player


def player_of(puzzle):
    if puzzle.genre in OWN:
        return Player(puzzle, own_facts(puzzle))
    numbers = [(cell, clue) for cell, clue in brute.clues_of(puzzle).items() if "?" not in str(clue)]
    return Player(puzzle, [fact for cell, clue in numbers for fact in facts_of_number(puzzle, cell, clue)])


def printed(puzzle):
    """Return the cells whose shade is given by the clues in them."""
    given = dict.fromkeys(puzzle.board.cells(puzzle.never_shaded), False)
    return given | dict.fromkeys(puzzle.board.cells(puzzle.always_shaded), True)
