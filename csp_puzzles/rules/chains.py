"""Chains of steps that end in a contradiction: their slicing and their wording."""

import re
from collections.abc import Sequence

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.rules.propagator import Reason, Technique


def touching_failure(board: Board, shaded: int) -> Reason | None:
    """Return the contradiction that two of these cells share an edge, if any do."""
    bits = bitboard_of(board)
    if not (touching := shaded & bits.next_to(shaded)):
        return None
    first = touching & -touching
    others = bits.next_to(first) & shaded
    pair = first | others & -others
    return Reason(0, f"the shaded {cell_names(board, pair)} would touch", pair)


def sliced(links: Sequence[Reason]) -> list[Reason]:
    """Return the last link and, before it, those that it rests on: its backward slice."""
    needed, wanted = [links[-1]], links[-1].rests_on
    for link in reversed(links[:-1]):
        if cells := link.cells & wanted:
            needed.append(link._replace(cells=cells))
            wanted |= link.rests_on
    return needed[::-1]


def chained(board: Board, links: Sequence[Reason]) -> Reason:
    """Return the last link as one reason, whose words lead up to it in a single clause."""
    *steps, last = links
    if not steps:
        return last
    made, rests_on, clauses = 0, last.rests_on, []
    for step in steps:
        made, rests_on = made | step.cells, rests_on | step.rests_on
        why = f"beside {cell_names(board, step.rests_on)}" if step.technique == "neighbour" else step.words
        clauses.append(f"{cell_names(board, step.cells)} would be {shade_word(step.shaded)} ({why})")
    words = ", so ".join([*clauses, last.words])
    return last._replace(words=words, rests_on=rests_on & ~made, chain=() if last.cells else tuple(links))


def by_contradiction(cell: int, shaded: bool, failure: Reason, technique: Technique) -> Reason:
    """Return the step that settles the bit `cell`, given the failure that follows from its opposite."""
    return Reason(cell, f"otherwise {failure.words}", failure.rests_on & ~cell, technique, shaded, failure.chain)


def step_words(board: Board, step: Reason) -> str:
    """Return the words of a step that stands by itself, with a sentence for each link of its chain."""
    if not step.chain:
        return step.words
    return f"suppose it is {shade_word(not step.shaded)}; then {chain_words(board, step.chain)}"


def chain_words(board: Board, chain: Sequence[Reason]) -> str:
    """Return a sentence for each link, as in "A; then B; but then C"."""
    steps = "; then ".join([_link_words(board, link) for link in chain[:-1]])
    return f"{steps}; but then {chain[-1].words}" if steps else chain[-1].words


def sentences_of(words: str) -> list[str]:
    """Split the words of a step into one sentence for each link of its chain."""
    return re.split("; (?=then |but then )", words)


def _link_words(board: Board, link: Reason) -> str:
    names, several = cell_names(board, link.cells), link.cells.bit_count() > 1
    if link.technique == "neighbour":
        return f"{names}, beside {cell_names(board, link.rests_on)}, {'are' if several else 'is'} unshaded"
    return f"{'each of ' if several else ''}{names} is {shade_word(link.shaded)}, since {link.words}"


def cell_names(board: Board, cells: int) -> str:
    return joined(map(board.name, cells_in(cells)))


def shade_word(is_shaded: object) -> str:
    return "shaded" if is_shaded else "unshaded"
