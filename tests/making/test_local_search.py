"""The local search's transposition table, compared with reasoning afresh."""

import pytest

from csp_puzzles import fill, generate
from csp_puzzles.core.bitboard import EVERYWHERE, cells_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.reasoning.levels import left_open


@pytest.mark.parametrize("genre", ["kuromasu", "usowan", "heyawake", "oasis"])
def test_a_whole_board_is_judged_exactly_whether_or_not_it_was_met_before(genre, monkeypatch):
    reached, hits = LocalSearch._reached, []

    def checked(search, among):
        hits.append((search._state.numbers, among) in search._transpositions)
        found, puzzle = reached(search, among), search.puzzle()
        if among == EVERYWHERE:
            unassigned = set(range(puzzle.board.size)).difference(cells_in(found[0].known))
            assert unassigned == left_open(puzzle, puzzle.shading, search._oracle._level, Deadline())
        return found

    layout = generate(genre, 7, level=3, code="table", engine="sat").bare()
    monkeypatch.setattr(LocalSearch, "_reached", checked)
    for code in "abcd":
        fill(layout.with_clues(dict.fromkeys(layout.clues, "?")), level=3, code=code, engine="sat")
    assert any(hits)
