"""This module holds the edits that a setter can make. Each takes a draft and returns the changed one.

The cells that the draft's symmetry maps a cell to are its partners.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from csp_puzzles.core.board import board_of, check_size
from csp_puzzles.core.clues import HIDDEN, MAX_NUMBER, Clue, arrow_in, clue_of, is_clue, number_in, turned_clue
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.symmetry import image
from csp_puzzles.desk.draft import Draft
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.settings import without_settings

Turns = Sequence[int]


def place_of(draft: Draft, cell: int) -> int:
    """Return the cell that takes a number which is typed in this one."""
    if not draft.genre.numbers_rooms or cell in draft.clues:
        return cell
    room = draft.frame.room_of(cell)
    return next((each for each in room if each in draft.clues), room[0])


def values_at(draft: Draft, cell: int) -> list[Clue]:
    """Return the numbers that are worth writing in the cell."""
    return draft.genre.values(draft.frame.with_clues({cell: draft.clues[cell]} if cell in draft.clues else {}), cell)


def with_clue(draft: Draft, cell: int, clue: Clue | None, turns: Turns) -> Draft:
    """An empty partner gets a `?`, and partners go with it. A room's number has none."""
    if clue is not None and not is_clue(clue, draft.genre.has_arrows):
        raise InputError(f"{draft.genre.a_title} cannot hold {quoted(clue)}")
    cell, clues, hidden = place_of(draft, cell), dict(draft.clues), clue_of(None, arrow_in(clue))
    if clue is None and cell not in clues:
        return draft
    partners = {image(draft.board, turn, cell): turn for turn in ((0,) if draft.genre.numbers_rooms else turns)}
    for partner, turn in partners.items():
        if clue is None:
            clues.pop(partner, None)
        elif partner == cell:
            clues[cell] = clue
        elif clues.get(partner, HIDDEN) == HIDDEN:
            clues[partner] = turned_clue(hidden, turn) or HIDDEN
    covered = () if clue is None or draft.genre.shades_numbers else partners
    return replace(draft, clues=clues, shaded=draft.shaded.difference(covered))


def with_number(draft: Draft, cell: int, number: int | None, turns: Turns) -> Draft:
    """Write a number, or a `?` for an unknown one, and keep the cell's arrow."""
    return with_clue(draft, cell, clue_of(number, arrow_in(draft.clues.get(place_of(draft, cell)))), turns)


def with_digit(draft: Draft, cell: int, digit: int, is_quick: bool, turns: Turns) -> Draft:
    """Append a digit if it came at once, or if the cell can hold the result. Otherwise start a new number."""
    number = 10 * (_number_at(draft, cell) or 0) + digit
    highest = MAX_NUMBER if is_quick else _numbers_for(draft, cell)[-1]
    return with_number(draft, cell, number if number <= highest else digit, turns)


def with_next_number(draft: Draft, cell: int, step: int, turns: Turns) -> Draft:
    """Count the cell up or down. The numbers go round, by way of an empty cell and a `?`."""
    ring: list[Clue | None] = [None, HIDDEN, *_numbers_for(draft, cell)]
    number = _number_at(draft, cell)
    now = number if number is not None else HIDDEN if place_of(draft, cell) in draft.clues else None
    wanted = ring[((ring.index(now) if now in ring else 0) + step) % len(ring)]
    return with_clue(draft, cell, None, turns) if wanted is None else with_number(draft, cell, number_in(wanted), turns)


def with_arrow(draft: Draft, cell: int, arrow: str, turns: Turns) -> Draft:
    """Point the cell's arrow, or take it away if it points that way already."""
    before = arrow_in(draft.clues.get(cell))
    return with_clue(draft, cell, clue_of(_number_at(draft, cell), "" if arrow == before else arrow), turns)


def _number_at(draft: Draft, cell: int) -> int | None:
    return number_in(draft.clues.get(place_of(draft, cell), HIDDEN))


def _numbers_for(draft: Draft, cell: int) -> list[int]:
    return sorted({number_in(value) or 0 for value in values_at(draft, cell)}) or [0]


def with_border(draft: Draft, one: int, other: int, is_drawn: bool | None, turns: Turns) -> Draft:
    """Draw or rub out a border and its partners. Where `is_drawn` is None, toggle it."""
    if not draft.genre.has_rooms or other not in draft.board.neighbours[one]:
        raise InputError("no border can stand there")
    pairs = [(image(draft.board, turn, one), image(draft.board, turn, other)) for turn in turns]
    edges = [(min(pair), max(pair)) for pair in pairs]
    is_drawn = edges[0] not in draft.borders if is_drawn is None else is_drawn
    return replace(draft, borders=draft.borders.union(edges) if is_drawn else draft.borders.difference(edges))


def with_mark(draft: Draft, cell: int, shades: bool | None) -> Draft:
    """Shade the cell if `shades` is true, dot it if false, and clear its mark if None."""
    if shades and cell in draft.clues and not draft.genre.shades_numbers:
        return draft
    return replace(
        draft,
        shaded=draft.shaded | {cell} if shades else draft.shaded - {cell},
        dotted=draft.dotted | {cell} if shades is False else draft.dotted - {cell},
    )


def resized(draft: Draft, width: int, height: int, shift: tuple[int, int] = (0, 0)) -> Draft:
    """Resize the board, and move what is drawn down and right by `shift`. Rooms at an edge grow with the board."""
    check_size(width, height)
    board = board_of(width, height)
    places = [(row - shift[0], col - shift[1]) for row, col in board.coordinates]
    nearest = [(min(max(row, 0), draft.height - 1), min(max(col, 0), draft.width - 1)) for row, col in places]
    old = list(map(draft.board.index, nearest))
    new = {old[cell]: cell for cell in range(board.size) if nearest[cell] == places[cell]}
    # A room that loses the cell with its number keeps the number.
    rooms = draft.frame.room_of if draft.genre.numbers_rooms else lambda _: ()
    kept = {cell: next((new[each] for each in (cell, *rooms(cell)) if each in new), None) for cell in draft.clues}
    return replace(
        draft,
        width=width,
        height=height,
        clues={place: draft.clues[cell] for cell, place in kept.items() if place is not None},
        borders=frozenset((a, b) for a, b in chain(*board.edges) if (old[a], old[b]) in draft.borders),
        shaded=frozenset(new[cell] for cell in draft.shaded if cell in new),
        dotted=frozenset(new[cell] for cell in draft.dotted if cell in new),
    )


def in_genre(draft: Draft, genre: Genre) -> Draft:
    """Change the genre, and keep all that the new one can hold."""
    clues = {cell: clue if genre.has_arrows else clue_of(number_in(clue)) for cell, clue in draft.clues.items()}
    return replace(draft, genre=genre, clues=clues, borders=draft.borders if genre.has_rooms else frozenset())


def reshaped(draft: Draft, genre: Genre, width: int, height: int, shift: tuple[int, int] = (0, 0)) -> Draft:
    return tidied(in_genre(resized(draft, width, height, shift), genre), draft)


def has_lost(draft: Draft, before: Draft, shift: tuple[int, int] = (0, 0)) -> bool:
    """Return whether a draft that was `reshaped` has lost anything, which is so if the way back does not restore it."""
    back = reshaped(draft, before.genre, before.width, before.height, (-shift[0], -shift[1]))
    return any(getattr(back, part) != getattr(before, part) for part in ("clues", "borders", "shaded", "dotted"))


def with_credits(draft: Draft, **credits: str) -> Draft:
    """Set the title and author. One that was left as it was shown keeps its own value, which may not be text."""
    changed = {key: text for key, text in credits.items() if text != credit_of(draft, key)}
    return replace(draft, extra={k: v for k, v in {**draft.extra, **changed}.items() if changed.get(k) != ""})


def credit_of(draft: Draft, key: str) -> str:
    return " ".join(str(draft.extra.get(key) or "").split())


def tidied(draft: Draft, before: Draft) -> Draft:
    """After a change by hand: the code that made it no longer does, and a room's number goes to its first cell."""
    if draft.printed == before.printed:
        return draft
    if "code" in draft.extra:
        name = None if draft.id == draft.extra["code"] else draft.id
        draft = replace(draft, id=name, extra=without_settings(draft.extra))
    return replace(draft, clues=draft.puzzle.clues) if draft.genre.numbers_rooms and not draft.fault else draft
