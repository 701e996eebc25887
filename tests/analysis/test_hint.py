import random
import re
from dataclasses import replace

import pytest

from csp_puzzles import generate, grade, hint
from csp_puzzles.core.board import cell_named
from csp_puzzles.formats.record import from_record
from tests import brute
from tests.support import AMBIGUOUS, EVERY_GENRE, corpus, samples


@pytest.mark.parametrize(("genre", "count"), samples(200, with_groups=(None, 120)))
def test_hints_on_any_draft_agree_with_brute_force(genre, count):
    rng, outcomes = random.Random(4), set()
    for puzzle in brute.random_puzzles(genre, count, seed="hint"):
        shade, dot = (rng.choices(brute.cells_of(puzzle.width, puzzle.height), k=rng.randint(0, 1)) for _ in "ab")
        draft = replace(puzzle.with_shading(map(puzzle.board.index, shade)), dots=dot)
        printed, result = brute.answers(puzzle), hint(draft, 0, engine="sat")
        answers = [each for each in printed if each.issuperset(shade) and each.isdisjoint(dot)]
        outcomes.add(result.outcome)
        assert all(step.shaded == (step.cell in answer) for step in result.steps for answer in answers)
        if not answers:
            assert result.outcome == ("wrong" if printed else "none")
            hopeless = {cell for cell in shade if not any(cell in each for each in printed)}
            hopeless |= {cell for cell in dot if all(cell in each for each in printed)}
            assert set(result.wrong) == ((hopeless or {*shade, *dot}) if printed else set())
        elif len(answers) > 1:
            assert set(result.open) == frozenset.union(*answers) - frozenset.intersection(*answers)
    assert outcomes >= {"solved", "ambiguous", "wrong", "none"}


def test_hints_start_from_the_marks():
    puzzle = generate("kuromasu", 8, level=2, code="marks").bare()
    first = grade(puzzle).steps[:12]
    shaded = [puzzle.board.index(step.cell) for step in first if step.shaded]
    result = hint(replace(puzzle.with_shading(shaded), dots=[step.cell for step in first if not step.shaded]), 3)
    assert (result.outcome, len(result.steps)) == ("more", 3)
    assert not {step.cell for step in result.steps} & {step.cell for step in first}


def test_where_nothing_follows_it_says_why():
    assert hint(AMBIGUOUS, 0).outcome == "ambiguous"
    hardest = next(each["id"] for each in corpus("levels") if each["level"] == 6)
    record = next(each for each in corpus(hardest.partition("-")[0]) if each["id"] == hardest)
    assert hint(from_record(record).bare(), 0).outcome == "harder"


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_a_cell_that_is_said_to_lie_beside_another_does(genre):
    puzzles = [generate(genre, 6, level=4, code=code, engine="sat") for code in "ab"]
    reasons = " ".join(step.reason for puzzle in puzzles for step in grade(puzzle, engine="sat").steps)
    claims = re.findall(r"then ((?:r\d+c\d+(?:, | and )?)+), beside (r\d+c\d+)", reasons)
    assert claims
    for names, other in claims:
        assert all(cell_named(each) in brute.beside(cell_named(other)) for each in re.findall(r"r\d+c\d+", names))
