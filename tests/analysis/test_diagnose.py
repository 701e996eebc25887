import re
from collections import Counter
from dataclasses import replace

import pytest

from csp_puzzles import cell_options, diagnose, dumps, generate, grade, loads, solve, verify
from tests import brute
from tests.support import (
    AMBIGUOUS,
    ENGINES,
    FLAGSHIPS,
    GENRES,
    KUROMASU,
    USOWAN,
    cli,
    samples,
    typed,
)


def answers_with(puzzle, groups):
    if puzzle.rooms:
        return brute.answers(puzzle, rooms=groups)
    return brute.answers(puzzle.with_clues({cell: puzzle.clues[cell] for cell in groups}))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("genre", "counts"), samples((100, 50), (220, 80), with_groups=(None, (100, 40))))
def test_diagnosis_equals_brute_force(genre, engine, counts):
    seen = Counter()
    for puzzle in brute.random_puzzles(genre, counts[engine != "sat"], seed=f"diagnose{engine}"):
        answers, result, board = brute.answers(puzzle), diagnose(puzzle, engine=engine), puzzle.board
        seen[result.verdict] += 1
        assert result.verdict == ("none", "unique", "multiple")[min(2, len(answers))]
        removable = puzzle.numbers if genre == "oasis" else puzzle.clues
        suspects = [cell for cell in removable if not answers and brute.answers(brute.switched_off(puzzle, {cell}))]
        assert result.suspects == board.cells(suspects), puzzle
        if len(answers) > 1:
            agreed = frozenset.intersection(*answers)
            assert (set(result.open), set(result.agreed.shaded)) == (frozenset.union(*answers) - agreed, agreed)
        elif answers:
            spare = [cell for cell in removable if brute.answers(brute.switched_off(puzzle, {cell})) == answers]
            assert result.redundant == board.cells(spare)
        elif genre in FLAGSHIPS:
            groups = {puzzle.rooms[r][c] if puzzle.rooms else board.index((r, c)) for r, c in result.conflict}
            assert not answers_with(puzzle, groups)
            assert all(answers_with(puzzle, groups - {each}) for each in groups)
        else:
            others = puzzle.clues.keys() - set(map(board.index, result.conflict))
            assert not brute.answers(brute.switched_off(puzzle, others))
    assert len(seen) == 3


@pytest.mark.parametrize("genre", GENRES)
def test_spare_numbers_of_a_board_with_many(genre):
    puzzle = generate(genre, 16, **{"clues": 60} if genre in FLAGSHIPS else {"level": 2}, code="spare").bare()
    spare = [
        cell for cell in puzzle.clues if solve(puzzle.without({cell}), engine="sat") == solve(puzzle, engine="sat")
    ]
    assert diagnose(puzzle).redundant == puzzle.board.cells(spare)


def test_a_conflict_holds_only_the_rooms_or_lines_that_it_needs():
    assert diagnose(typed("hitori/1 1 1 1/1 2 3 4/2 2 4 3")).conflict == ((0, 0), (0, 1), (0, 2), (0, 3))
    assert diagnose(typed("heyawake/1 1 0 ./. . . .//a b c c/c c c c")).conflict == ((0, 0), (0, 1))


def test_a_conflict_may_hold_no_number():
    result = diagnose(typed("heyawake/. . . . .//a b c d e"))
    assert result.conflict == ((0, 1), (0, 2), (0, 3))
    assert result.reason.startswith("this cannot be met: the run from r1c2 to r1c4 crosses two room borders")


def test_marks_narrow_the_answers_or_take_the_blame():
    assert diagnose(replace(AMBIGUOUS, dots=[(2, 0)]), marks=True).verdict == "unique"
    result = diagnose(replace(USOWAN, dots=[(1, 1)]), marks=True)
    assert result.verdict == "none"
    assert result.wrong == ((1, 1),)
    assert "the marks" in result.reason


def test_a_time_limit_is_undecided():
    assert diagnose(USOWAN, timeout=0).verdict == "undecided"


@pytest.mark.parametrize(("genre", "count"), samples(12, with_groups=(None, 12)))
def test_the_options_of_a_cell_agree_with_brute_force(genre, count):
    verdicts = Counter()
    for number, puzzle in enumerate(brute.random_puzzles(genre, count, seed="options")):
        cell = number % puzzle.board.size
        options = diagnose(puzzle, cell=puzzle.board.name(cell), engine="sat").options
        assert options[0].value is None
        for option in options:
            place = puzzle.room_of(cell)[0] if puzzle.traits.numbers_rooms else cell
            keeps_circle = option.value is None and genre == "oasis" and place in puzzle.clues
            answers = brute.answers(edited := puzzle.edited({place: "?" if keeps_circle else option.value}))
            assert option.verdict == ["none", "unique", "multiple"][min(2, len(answers))]
            assert option.open == (len(set().union(*answers) - frozenset.intersection(*answers)) if answers else None)
            assert option.level == (grade(edited, engine="sat").level if len(answers) == 1 else None)
            verdicts[option.verdict] += 1
    assert len(verdicts) == 3


def test_the_options_of_a_cell_in_words():
    result = cli("diagnose", "-", "--cell", "R1C1", input=dumps(KUROMASU))
    assert re.search(r"at r1c1:\n  no number: .*4: unique, level \d\n.* to 8: no answer\n$", result.stdout, re.DOTALL)
    assert "from r1c1 to r4c5" in cli("diagnose", "-", "--cell", "r5c1", input=dumps(KUROMASU)).stderr
    assert {each.verdict for each in cell_options(KUROMASU, (0, 0), timeout=0)} == {"undecided"}


def test_no_number_in_a_circle_agrees_with_the_spare_numbers():
    puzzle = generate("oasis", 5, level=1, code="s1", engine="sat")
    spare = diagnose(puzzle, engine="sat").redundant
    cells = puzzle.board.cells(puzzle.numbers)
    assert spare
    assert spare == tuple(each for each in cells if next(cell_options(puzzle, each, engine="sat")).verdict == "unique")


def test_the_text_leads_with_the_suspects():
    lines = cli("diagnose", dumps(typed("4 . . . ./6 5 . . ./. . . 3 4/. . . . 9"))).stdout.splitlines()
    assert "none: check the 9 at r4c5: without it there is an answer (*). In full, the 9 at r4c5 cannot" in lines[0]
    assert "".join(lines[1:]).count("*") == 1


def test_spare_numbers_that_need_the_solver():
    (puzzle,) = loads("https://puzz.link/p?heyawake/7/6/4210g94g3o1o1s13214i")
    spare = [cell for cell in puzzle.numbers if verify(puzzle.without([cell])).verdict == "unique"]
    assert diagnose(puzzle).redundant == puzzle.board.cells(spare)
