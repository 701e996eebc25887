from collections import Counter

import pytest

from csp_puzzles import diagnose
from tests import brute
from tests.support import ENGINES, GENRES, USOWAN


def answers_with(puzzle, groups):
    if puzzle.rooms:
        return brute.answers(puzzle, rooms=groups)
    return brute.answers(puzzle.with_clues({cell: puzzle.clues[cell] for cell in groups}))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("genre", GENRES)
def test_diagnosis_equals_brute_force(genre, engine):
    seen = Counter()
    for puzzle in brute.random_puzzles(genre, 400 if engine == "sat" else 120, seed=f"diagnose{engine}"):
        answers, result, board = brute.answers(puzzle), diagnose(puzzle, engine=engine), puzzle.board
        seen[result.verdict] += 1
        assert result.verdict == ("none", "unique", "multiple")[min(2, len(answers))]
        if len(answers) > 1:
            agreed = frozenset.intersection(*answers)
            assert (set(result.open), set(result.agreed.shaded)) == (frozenset.union(*answers) - agreed, agreed)
        elif answers:
            spare = [cell for cell in puzzle.clues if brute.answers(puzzle.without({cell})) == answers]
            assert result.redundant == board.cells(spare)
        else:
            groups = {puzzle.rooms[r][c] if puzzle.rooms else board.index((r, c)) for r, c in result.conflict}
            assert not answers_with(puzzle, groups)
            assert all(answers_with(puzzle, groups - {each}) for each in groups)
    assert len(seen) == 3


def test_a_time_limit_is_undecided():
    assert diagnose(USOWAN, timeout=0).verdict == "undecided"
