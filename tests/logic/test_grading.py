import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from csp_puzzles import Answer, Puzzle, generate, grade
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres import genre_of
from csp_puzzles.logic.levels import rule_for, weakest_grade
from csp_puzzles.logic.position import OPEN, SHADED, UNSHADED
from tests import brute
from tests.support import AMBIGUOUS, GENRES, IMPOSSIBLE, USOWAN, corpus, typed


@pytest.mark.parametrize("genre", GENRES)
def test_a_rule_finds_just_what_its_numbers_allow(genre):
    rng = random.Random(2)
    for puzzle in brute.random_puzzles(genre, 400, seed="rule"):
        board = puzzle.board
        group = rng.choice(genre_of(puzzle).groups(puzzle) or [()])
        if not (numbers := {cell: puzzle.numbers[cell] for cell in group if cell in puzzle.numbers}):
            continue
        rule = rule_for(puzzle, numbers)
        cells = bytearray(
            UNSHADED if c in numbers else rng.choice([OPEN, OPEN, UNSHADED, SHADED]) for c in range(board.size)
        )
        free, allowed = [cell for cell in rule.scope if not cells[cell]], []
        for states in product([UNSHADED, SHADED], repeat=len(free)):
            filled = dict(enumerate(cells)) | dict(zip(free, states))
            shaded = {board.cell(cell) for cell, state in filled.items() if state == SHADED}
            lies = sum(
                brute.count(genre, board.width, board.height, shaded, board.cell(c)) != v for c, v in numbers.items()
            )
            allowed += [set(zip(free, states))] * (lies == (genre == "usowan"))
        findings = rule.findings(cells)
        assert (None if findings is None else set(findings)) == (set.intersection(*allowed) if allowed else None)


@pytest.mark.parametrize("genre", GENRES)
def test_steps_on_tiny_boards_agree_with_brute_force(genre):
    for puzzle in brute.random_puzzles(genre, 500, seed="grade"):
        if len(answers := brute.answers(puzzle)) == 1:
            (answer,), result = answers, grade(puzzle, engine="sat")
            assert all(step.shaded == (step.cell in answer) for step in result.steps)
            assert result.grade == weakest_grade(puzzle, Deadline())


@pytest.mark.parametrize("genre", GENRES)
def test_no_step_contradicts_a_published_answer(genre):
    small = Counter()
    for record in corpus(genre):
        result = grade(from_record(record).bare(), engine="sat")
        assert all(step.shaded == (record["answer"][step.cell[0]][step.cell[1]] == "#") for step in result.steps)
        small[result.grade] += len("".join(record["answer"])) <= 100
    if genre == "kuromasu":
        assert small == {"direct": 80, "lookahead": 36, "deep": 1}


def test_every_range_puzzle_is_direct():
    assert {grade(from_record(each["record"]), engine="sat").grade for each in corpus("tatham")} == {"direct"}


def test_steps_in_words():
    steps = list(map(str, grade(typed("2 ? ./. ? ?/? ? ?")).steps))
    assert "r2c1 is shaded: the 2 at r1c1 already sees 2 cells" in steps
    harder = grade(generate("usowan", 8, logic="lookahead", code="words"))
    step = next(step for step in harder.steps if step.kind == "lookahead")
    assert step.reason.startswith(f"suppose it is {'unshaded' if step.shaded else 'shaded'}; ")
    assert "would" in step.reason.rpartition("; ")[2]
    assert harder.steps[0].kind == "direct"


def test_steps_owe_nothing_to_the_stored_answer():
    assert grade(replace(USOWAN, answer=Answer(("..#", "...", "#..")))) == grade(USOWAN)


def test_a_room_too_large_for_a_table_is_still_graded():
    grid = [[0 if (r + c) % 2 else None for c in range(12)] for r in range(12)]
    grid[0][1] = 4
    assert grade(Puzzle("usowan", grid, [[0] * 12] * 12), engine="sat").grade == "direct"


def test_a_puzzle_that_is_not_unique_gets_its_verdict():
    assert [(each.verdict, each.grade) for each in map(grade, [AMBIGUOUS, IMPOSSIBLE])] == [
        ("multiple", None),
        ("none", None),
    ]
