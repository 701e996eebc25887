import pytest

from csp_puzzles.core.board import board_of
from csp_puzzles.core.connectivity import smallest_cuts, splits, violated_cuts
from tests import brute


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (5, 1), (2, 2), (2, 5), (4, 4), (5, 4)])
def test_cuts_rule_out_just_the_disconnected_shadings(size):
    board, good = board_of(*size), set(brute.shadings(*size))
    cuts = set(smallest_cuts(board))
    for cells in brute.loose_shadings(*size):
        shaded = set(map(board.index, cells))
        violated = violated_cuts(board, shaded)
        assert (not violated) == (cells in good) == (not any(splits(board, shaded, cell) for cell in shaded))
        assert all(shaded.issuperset(cut) for cut in violated)
        cuts.update(violated)
    for cut in cuts:
        cells = set(board.cells(cut))
        assert not any(cells <= each for each in good)
