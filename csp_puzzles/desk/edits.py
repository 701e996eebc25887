"""The edits that a setter can make. Each takes a draft and returns the changed one.

The cells that the draft's symmetry maps a cell to are its partners.
"""

from dataclasses import replace
from itertools import chain

from csp_puzzles.core.board import Edge, board_of, check_size
from csp_puzzles.core.clues import HIDDEN, Clue, arrow_in, clue_of, is_clue, number_in, transformed_clue
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import SYMMETRIES, image
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.proposal import Proposal
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.request import without_settings


def place_of(draft: Draft, cell: int) -> int:
    """Return the cell that holds the clue which counts for this one."""
    return draft.holder_among(draft.scope_of(cell))


def values_at(draft: Draft, cell: int) -> list[Clue]:
    """Return the numbers that are worth writing in the cell."""
    return draft.genre.values(draft.frame.with_clues({cell: draft.clues[cell]} if cell in draft.clues else {}), cell)


def _partners(draft: Draft, cell: int) -> dict[int, int]:
    """Return each symmetric partner of a clue, with the transformation that leads to it. A room's number has none."""
    transforms = () if draft.genre.numbers_rooms else SYMMETRIES[draft.symmetry]
    partners = {image(draft.board, transform, cell): transform for transform in transforms}
    partners.pop(cell, None)
    return partners


def with_clue(draft: Draft, cell: int, clue: Clue) -> Draft:
    """Write a clue in this very cell. In a settled room it replaces the room's clue, wherever that was typed.

    Each partner that has no number of its own gets a `?`, whose arrow follows this one.
    """
    if not is_clue(clue, draft.genre.has_arrows):
        raise InputError(f"{draft.genre.a_title} cannot hold {quoted(clue)}")
    replaced, arrow = place_of(draft, cell), arrow_in(clue)
    kept = {each: old for each, old in draft.clues.items() if each != replaced}
    is_turned = arrow != arrow_in(draft.clues.get(cell))
    written = {cell: clue} | {
        partner: transformed_clue(clue_of(None, arrow), transform) or HIDDEN
        for partner, transform in _partners(draft, cell).items()
        if _number_at(draft, partner) is None and (is_turned or not arrow_in(draft.clues.get(partner)))
    }
    covered = () if draft.genre.shades_numbers else written
    return replace(draft, clues=kept | written, shaded=draft.shaded.difference(covered))


def without_clue(draft: Draft, cell: int) -> Draft:
    """Clear a cell. Its partners go with it, unless one of them has a number."""
    partners = _partners(draft, cell) if cell in draft.clues else {}
    has_number = any(_number_at(draft, partner) is not None for partner in partners)
    gone = {place_of(draft, cell), *(() if has_number else partners)}
    return replace(draft, clues={each: clue for each, clue in draft.clues.items() if each not in gone})


def with_number(draft: Draft, cell: int, number: int | None) -> Draft:
    """Write a number, or a `?` for an unknown one, and keep the cell's arrow."""
    return with_clue(draft, cell, clue_of(number, arrow_in(draft.clues.get(place_of(draft, cell)))))


def with_next_number(draft: Draft, cell: int, step: int) -> Draft:
    """Increment or decrement the cell's number. The values wrap around, through an empty cell and a `?`."""
    ring: list[Clue | None] = [None, HIDDEN, *_numbers_for(draft, cell)]
    number = _number_at(draft, cell)
    now = number if number is not None else HIDDEN if place_of(draft, cell) in draft.clues else None
    wanted = ring[((ring.index(now) if now in ring else 0) + step) % len(ring)]
    return without_clue(draft, cell) if wanted is None else with_number(draft, cell, number_in(wanted))


def with_arrow(draft: Draft, cell: int, arrow: str) -> Draft:
    """Point the cell's arrow, or take it away if it points that way already."""
    before = arrow_in(draft.clues.get(cell))
    return with_clue(draft, cell, clue_of(_number_at(draft, cell), "" if arrow == before else arrow))


def _number_at(draft: Draft, cell: int) -> int | None:
    return number_in(draft.clues.get(place_of(draft, cell), HIDDEN))


def _numbers_for(draft: Draft, cell: int) -> list[int]:
    return sorted({number_in(value) or 0 for value in values_at(draft, cell)}) or [0]


def with_border(draft: Draft, edge: Edge, *, is_drawn: bool) -> Draft:
    """Draw or rub out a border and its partners."""
    if not draft.genre.has_rooms or edge[1] not in draft.board.neighbours[edge[0]]:
        raise InputError("no border can stand there")
    pairs = [[image(draft.board, transform, cell) for cell in edge] for transform in SYMMETRIES[draft.symmetry]]
    edges = [(min(pair), max(pair)) for pair in pairs]
    return replace(draft, borders=draft.borders.union(edges) if is_drawn else draft.borders.difference(edges))


def with_mark(draft: Draft, cell: int, shades: bool | None) -> Draft:
    """Shade the cell if `shades` is true, dot it if false, and clear its mark if None."""
    if cell in draft.shown_clues and (draft.genre.always_shades_numbers or (shades and not draft.genre.shades_numbers)):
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
    clues = {new[cell]: clue for cell, clue in draft.clues.items() if cell in new}
    # A settled room that loses the cell with its number keeps the number.
    for cell in draft.clues.keys() - new.keys():
        free = [new[each] for each in draft.scope_of(cell) if each in new and each not in draft.clues]
        if free and cell == place_of(draft, cell):
            clues[free[0]] = draft.clues[cell]
    return replace(
        draft,
        width=width,
        height=height,
        clues=clues,
        borders=frozenset((a, b) for a, b in chain(*board.edges) if (old[a], old[b]) in draft.borders),
        shaded=frozenset(new[cell] for cell in draft.shaded if cell in new),
        dotted=frozenset(new[cell] for cell in draft.dotted if cell in new),
    )


def in_genre(draft: Draft, genre: Genre) -> Draft:
    """Change the genre, and keep all that the new one can hold."""
    clues = {cell: clue if genre.has_arrows else clue_of(number_in(clue)) for cell, clue in draft.clues.items()}
    return replace(draft, genre=genre, clues=clues, borders=draft.borders if genre.has_rooms else frozenset())


def with_symmetry(draft: Draft, name: str) -> Draft:
    """Set the symmetry, or switch it off if it does not suit the board."""
    return replace(draft, symmetry=name if name in draft.symmetries else "none")


def reshaped(draft: Draft, genre: Genre, width: int, height: int, shift: tuple[int, int] = (0, 0)) -> Draft:
    changed = in_genre(resized(draft, width, height, shift), genre)
    return without_stale_code(with_symmetry(changed, draft.symmetry), draft)


def with_proposal(draft: Draft, how: str, made: Puzzle) -> Draft:
    """Propose the changes that lead to a puzzle from Fill, Add or Repair. A room's number stays in its own cell."""
    clues = dict(made.clues)
    if draft.genre.numbers_rooms:
        clues = {cell: clue for cell, clue in draft.clues.items() if made.room_of(cell)[0] in made.clues}
        clues |= {draft.holder_among(made.room_of(first)): clue for first, clue in made.clues.items()}
    changes = {cell: clues.get(cell) for cell, _ in clues.items() ^ draft.clues.items()}
    new_keys = {key: value for key, value in made.unmarked().extra.items() if (key, value) not in draft.extra.items()}
    dropped = tuple(key for key in draft.extra if key not in made.extra)
    return replace(draft, proposal=Proposal(how, changes, made.borders ^ draft.borders, made.id, new_keys, dropped))


def without_proposal(draft: Draft) -> Draft:
    return replace(draft, proposal=None)


def has_lost(draft: Draft, before: Draft, shift: tuple[int, int] = (0, 0)) -> bool:
    """Return whether a `reshaped` draft has lost anything: whether reversing the change fails to restore it."""
    back = reshaped(draft, before.genre, before.width, before.height, (-shift[0], -shift[1]))
    return any(getattr(back, part) != getattr(before, part) for part in ("clues", "borders", "shaded", "dotted"))


def with_credits(draft: Draft, **credits: str) -> Draft:
    """Set the title and author. A field that was not edited keeps its original value, which need not be text."""
    changed = {key: text for key, text in credits.items() if text != credit_of(draft, key)}
    return replace(draft, extra={k: v for k, v in {**draft.extra, **changed}.items() if changed.get(k) != ""})


def credit_of(draft: Draft, key: str) -> str:
    return " ".join(str(draft.extra.get(key) or "").split())


def without_stale_code(draft: Draft, before: Draft) -> Draft:
    """Drop the generator's code, settings and proofs from a puzzle that has changed, since they no longer fit it."""
    if draft.printed == before.printed:
        return draft
    if "code" not in draft.extra:
        return replace(draft, extra={key: value for key, value in draft.extra.items() if key != "proofs"})
    return replace(draft, id=None if draft.id == draft.extra["code"] else draft.id, extra=without_settings(draft.extra))
