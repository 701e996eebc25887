"""Levels as the manual defines them, with no short cut. It borrows only the propagators, which are tested too."""

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.genres.catalogue import genre_of
from tests import brute


class ContradictionError(Exception):
    pass


def level(puzzle):
    board, genre = puzzle.board, genre_of(puzzle)
    steps = list(filter(None, [constraint.propagator(board) for constraint in genre.constraints(puzzle)]))
    cells = frozenset(range(board.size))

    def splits(shaded):
        return not brute.connected(board.cells(cells - shaded))

    def shared(shaded, unshaded, walls=True):
        unshaded = unshaded.union(*[board.neighbours[cell] for cell in shaded])
        if shaded & unshaded or (walls and splits(shaded)):
            raise ContradictionError
        touching = {other for cell in shaded for other in board.diagonals[cell]} - shaded - unshaded
        return shaded, unshaded | {cell for cell in touching if walls and splits(shaded | {cell})}

    def of_units(shaded, unshaded, level=2):
        forms = [step.for_level_one if level == 1 else step for step in steps]
        found = [step.propagate(mask_of(shaded), mask_of(unshaded)) for step in forms]
        if None in found:
            raise ContradictionError
        return shaded.union(*[cells_in(each[0]) for each in found]), unshaded.union(
            *[cells_in(each[1]) for each in found]
        )

    def fails(position, rounds):
        try:
            position = shared(*position)
            for _ in range(rounds):
                position = shared(*of_units(*position))
            of_units(*position)
        except ContradictionError:
            return True
        return False

    position = frozenset(puzzle.always_shaded), frozenset(puzzle.never_shaded)
    for level in range(1, 6):
        while True:
            while (after := shared(*of_units(*position, level), walls=level > 1)) != position:
                position = after
            shaded, unshaded = position
            if shaded | unshaded == cells:
                return level
            for cell in cells - shaded - unshaded if level > 2 else ():
                ways = (shaded | {cell}, unshaded), (shaded, unshaded | {cell})
                if fails(ways[0], level - 3) or fails(ways[1], level - 3):
                    position = ways[fails(ways[0], level - 3)]
                    break
            else:
                break
    return 6
