"""Multi-digit entry: a typed digit joins the one before it only if a cell could hold the resulting number."""

from csp_puzzles.core.clues import ARROWS, HIDDEN, clue_of, number_in
from csp_puzzles.core.errors import InputError
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.edits import place_of, values_at
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.rules.declared.scheme import DeclaredScheme


def joined_number(draft: Draft, cell: int, digit: int) -> int | None:
    """Return the cell's number with this digit after it, if any cell of the board could hold that."""
    before = number_in(draft.clues.get(place_of(draft, cell), HIDDEN))
    if not before:
        return None
    number = 10 * before + digit
    # In these two, almost any pair of digits could be true on some board, but is far more often a correction.
    if draft.genre.clue_scheme is GENRES["oasis"].clue_scheme:
        return number if number <= len(draft.clues.keys() - {cell}) else None
    if draft.genre.clue_scheme is GENRES["aquapelago"].clue_scheme:
        return number if number in values_at(draft, cell) else None
    if draft.genre.numbers_rooms:
        places = [room[0] for room in draft.frame.room_cells]
    else:  # a corner has the longest lines, and the middle the most neighbours
        places = [cell, 0, draft.board.index((draft.height // 2, draft.width // 2))]
    return number if any(_could_hold(draft, place, number) for place in places) else None


def _could_hold(draft: Draft, cell: int, number: int) -> bool:
    """Return whether the cell could hold the number.

    A declared genre lists only the numbers that the generator writes, so any other is checked against its rules.
    """
    genre, scheme = draft.genre, draft.genre.clue_scheme
    if number in map(number_in, genre.values(draft.frame, cell)):
        return True
    # Shaded cells never touch, so they are at most half of the board.
    most = len(draft.frame.room_of(cell)) if genre.numbers_rooms else (draft.board.size + 1) // 2
    if number > most or not isinstance(scheme, DeclaredScheme):
        return False
    clues = [clue_of(number, arrow) for arrow in ARROWS] if genre.has_arrows else [number]
    puzzle = draft.frame.with_clues({cell: HIDDEN})
    try:
        return any(not any(each.asks_too_many for each in scheme.rules(puzzle, cell, clue)) for clue in clues)
    except InputError:  # a user's function need not be ready for a number that its genre does not list
        return False
