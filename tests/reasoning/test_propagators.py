"""Each propagator, compared with all the assignments that satisfy its constraint."""

import random
from itertools import product

import pytest

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import board_of
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.independent_sets import max_independent_set
from tests import brute
from tests.support import GENRES


def meets(puzzle, constraint, shaded):
    board, genre = puzzle.board, puzzle.genre
    cells = set(board.cells(shaded))
    if genre in ("kuromasu", "usowan"):
        lies = [brute.count(genre, board.width, board.height, cells, board.cell(c)) != v for c, v in constraint.numbers]
        return sum(lies) == (genre == "usowan")
    if not constraint.places:
        return bool(shaded)
    if genre == "heyawake":
        return len(shaded) == constraint.numbers[0][1] and frozenset(cells) in brute.shadings(board.width, board.height)
    shown = [value for cell, value in constraint.numbers if cell not in shaded]
    return len(set(shown)) == len(shown) and not any(cells.intersection(brute.beside(cell)) for cell in cells)


@pytest.mark.parametrize("genre", GENRES)
def test_a_propagator_finds_just_what_its_constraint_allows(genre):
    rng, outcomes = random.Random(2), set()
    for puzzle in brute.random_puzzles(genre, 500, seed="rule", sizes=[*brute.TINY, (9, 1), (1, 8)]):
        constraints = genre_of(puzzle).constraints(puzzle)
        if not constraints or not (rule := (constraint := rng.choice(constraints)).propagator(puzzle.board)):
            continue
        numbered = {cell for cell, _ in constraint.numbers if cell in puzzle.never_shaded}
        state = {cell: "." if cell in numbered else rng.choice("   .#") for cell in cells_in(rule.scope)}
        free = [cell for cell in (constraint.cells if genre == "hitori" else state) if state.get(cell, " ") == " "]
        shaded, unshaded = ({cell for cell in state if state[cell] == mark} for mark in "#.")
        ways = [{cell for cell, bit in zip(free, bits) if bit} for bits in product([0, 1], repeat=len(free))]
        ways = [way for way in ways if meets(puzzle, constraint, shaded | way)]
        known = mask_of(shaded), mask_of(unshaded)
        outcomes.add(bool(outcome := rule.propagate(*known)))
        if not ways:
            assert outcome is None, (puzzle, constraint, state)
            assert rule.failure(*known).words
            continue
        shade, unshade = (each & mask_of(free) for each in outcome[:2])
        assert (shade, unshade) == (mask_of(set.intersection(*ways)), mask_of(set(free).difference(*ways)))
        explained = [cell for reason in rule.reasons(*known, shade, unshade) for cell in cells_in(reason.cells)]
        assert sorted(explained) == cells_in(shade | unshade)
    assert outcomes == {True, False}


def test_a_large_rooms_count_equals_brute_force():
    rng, board = random.Random(3), board_of(4, 4)
    for _ in range(100):
        cells = sorted(rng.sample(range(16), rng.randint(0, 16)))
        ways = [set(map(board.index, each)) for each in brute.loose_shadings(4, 4)]
        most = max(len(way) for way in ways if way.issubset(cells))
        always = set.intersection(*[way for way in ways if way.issubset(cells) and len(way) == most])
        assert max_independent_set(board, cells) == (most, always)
