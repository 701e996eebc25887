"""Random declarations of `Count` and `Same`: each part that is derived from them, against their plain meaning."""

import random
from itertools import product

import pytest

from csp_puzzles import Count, Genre, Puzzle, Same, check, solve
from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import board_of
from tests import brute

BOARD = board_of(4, 3)
LOOSE = [frozenset(map(BOARD.index, each)) for each in brute.loose_shadings(4, 3)]


def random_rule(rng, own=None):
    """Return a random rule, and what it means."""
    if rng.random() < 0.15:
        one, other = rng.choices(range(12), k=2)
        return Same(one, other), lambda shaded: (one in shaded) == (other in shaded)
    cells, least = rng.sample(range(12), rng.randint(0, 12)), rng.randint(0, 4)
    allowed = rng.choice([{least}, range(least, 13), range(least + 1), set(rng.sample(range(7), rng.randint(0, 6)))])
    yes, no = (rng.choice([None, None, own, cell]) for cell in rng.sample(range(12), 2))
    no = None if yes == no else no

    def means(shaded):
        is_in_force = (yes is None or yes in shaded) and (no is None or no not in shaded)
        return not is_in_force or len(shaded.intersection(cells)) in allowed

    return Count(cells, least if allowed == {least} else allowed, if_shaded=yes, if_unshaded=no), means


def test_the_check_and_the_encodings(encoding, own_genre):
    rng, sizes = random.Random(encoding), set()
    for _ in range(25 if encoding == "cpsat" else 100):
        rules, meanings = zip(*[random_rule(rng, 5) for _ in range(rng.randint(1, 4))])
        declared = {"always": lambda *_: rules[:1], "clue": lambda *_: rules[1:]}  # noqa: B023
        own_genre(Genre("random", words="", numbers=[1], shades_numbers=True, **declared))
        puzzle = Puzzle("random", [[None] * 4] * 3).edited({5: 1})
        valid = {frozenset(map(BOARD.index, each)) for each in brute.shadings(4, 3)}
        expected = {each for each in valid if all(means(each) for means in meanings)}
        assert all(bool(check(puzzle.with_shading(each))) != (each in expected) for each in rng.sample(LOOSE, 10))
        if len(expected) < (12 if encoding == "cpsat" else 200):
            assert {each.shading for each in solve(puzzle, 0, engine=encoding).answers} == expected
            sizes.add(len(expected))
    assert len(sizes) > 2


def position(rng):
    shaded = {cell for cell in rng.choice(LOOSE) if rng.random() < 0.5}
    return shaded, {cell for cell in range(12) if cell not in shaded and rng.random() < 0.25}


def assert_explained(propagator, known, found):
    if found is None:
        assert propagator.failure(*known).words
        return
    shade, unshade = (each & ~(known[0] | known[1]) for each in found[:2])
    reasons = list(propagator.reasons(*known, shade, unshade)) if shade | unshade else []
    assert sorted(cell for reason in reasons for cell in cells_in(reason.cells)) == cells_in(shade | unshade)


def test_a_counts_step_finds_just_what_it_allows():
    rng = random.Random(1)
    for _ in range(1500):
        (rule, means), (shaded, unshaded) = random_rule(rng), position(rng)
        propagator = rule.propagator(BOARD)
        unshaded |= {other for cell in shaded for other in BOARD.neighbours[cell]}
        ways = [each for each in LOOSE if shaded <= each and each.isdisjoint(unshaded) and means(each)]
        known = mask_of(shaded) & propagator.scope, mask_of(unshaded) & propagator.scope
        assert_explained(propagator, known, found := propagator.propagate(*known))
        if found is None:
            assert not ways
            continue
        assert all(mask_of(way) & (found[0] | found[1]) == found[0] for way in ways)
        if isinstance(rule, Count) and rule.if_shaded is rule.if_unshaded is None:
            open_cells = propagator.scope & ~(known[0] | known[1])
            settled = mask_of(frozenset.intersection(*ways)) | ~mask_of(frozenset.union(*ways))
            assert (found[0] | found[1]) & open_cells == settled & open_cells
        if found[2]:  # it says that it is met
            met = (each for each in LOOSE if shaded <= each and each.isdisjoint(unshaded))
            assert all(means(each) for each in met if mask_of(each) & (found[0] | found[1]) == found[0])


def test_a_numbers_step_is_sound_and_explained(own_genre):
    rng, settled = random.Random(2), 0
    for _ in range(1000):
        rules, meanings = zip(*[random_rule(rng, 5) for _ in range(rng.randint(1, 3))])
        genre = own_genre(Genre("random", words="", numbers=[1], shades_numbers=True, clue=lambda *_, own=rules: own))
        (constraint,), (shaded, unshaded) = (
            genre.constraints(Puzzle("random", [[None] * 4] * 3).edited({5: 1})),
            position(rng),
        )
        ways = [each for each in LOOSE if shaded <= each and each.isdisjoint(unshaded)]
        ways = [each for each in ways if all(means(each) for means in meanings)]
        propagator = constraint.propagator(BOARD)
        known = mask_of(shaded) & propagator.scope, mask_of(unshaded) & propagator.scope
        assert_explained(propagator, known, found := propagator.propagate(*known))
        assert all(found and mask_of(way) & (found[0] | found[1]) == found[0] for way in ways)
        settled += bool(found and found[0] & ~known[0])
    assert settled > 50


@pytest.mark.parametrize(("width", "height"), list(product([1, 2, 5], repeat=2)))
def test_the_boards_blocks_and_steps_stay_on_it(width, height):
    corners = [(r, c) for r in range(3 - height + 1) for c in range(4 - width + 1)]
    expected = [[(r + a, c + b) for a in range(height) for b in range(width)] for r, c in corners]
    assert [list(BOARD.cells(block)) for block in BOARD.blocks(width, height)] == expected
    assert BOARD.around(3, [(0, 1), (1, 0), (1, -3), (-1, 0)]) == (7, 4)
