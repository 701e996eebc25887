import pytest

from csp_puzzles import EngineError
from csp_puzzles.core.board import board_of
from csp_puzzles.core.connectivity import smallest_cuts, splits, violated_cuts
from csp_puzzles.rules.grid_model import check_cut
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
        check_cut(*size, cut)
        cells = set(board.cells(cut))
        assert not any(cells <= each for each in good)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (5, 1), (1, 4), (2, 2), (2, 5), (5, 2), (4, 4)])
def test_no_part_of_an_answer_passes_for_a_cut(size):
    board = board_of(*size)
    for cells in brute.shadings(*size):  # a part of a valid shading is valid too, so these are all the parts
        cut = list(map(board.index, cells))
        for wrong in cut, cut * 3, [*cut, -1], [*cut, board.size]:
            with pytest.raises(EngineError, match="does not split"):
                check_cut(*size, wrong)
