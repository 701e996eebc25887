import re
from collections import Counter
from dataclasses import replace

import pytest

from csp_puzzles import Answer, Puzzle, generate, grade
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.symmetry import turned
from csp_puzzles.formats.record import from_record
from csp_puzzles.logic.levels import level_of
from tests import brute, plain_levels
from tests.support import AMBIGUOUS, FAMILY, IMPOSSIBLE, PUBLISHED, USOWAN, corpus, typed


@pytest.mark.parametrize("genre", FAMILY)
def test_steps_on_tiny_boards_agree_with_brute_force(genre):
    for puzzle in brute.random_puzzles(genre, 300, seed="grade"):
        if len(answers := brute.answers(puzzle)) == 1:
            (answer,), result = answers, grade(puzzle, engine="sat")
            assert all(step.shaded == (step.cell in answer) for step in result.steps)


@pytest.mark.parametrize("genre", PUBLISHED)
def test_the_paths_of_published_puzzles(genre):
    levels, small = {each["id"]: each["level"] for each in corpus("levels")}, Counter()
    for place, record in enumerate(corpus(genre)):
        puzzle = from_record(record)
        if puzzle.board.size > 100 and puzzle.id not in levels:
            continue
        result = grade(puzzle, engine="sat")
        if puzzle.id in levels:
            assert result.level == levels[puzzle.id], puzzle.id
        other = turned(puzzle, place % 8)
        assert level_of(other, other.shading, Deadline()) == result.level
        assert len({step.cell for step in result.steps}) == len(result.steps)
        for step in result.steps:
            assert step.shaded == (record["answer"][step.cell[0]][step.cell[1]] == "#")
            assert step.level <= result.level
            assert len(step.reason.split()) < 60 or step.level > 4
            assert len({step.cell, *[each.cell for each in step.chain]}) == 1 + len(step.chain)
            supposed = {step.cell: not step.shaded} | {each.cell: each.shaded for each in step.chain}
            for link in step.chain:
                assert link.shaded or "has an unshaded" not in link.reason
                for row, column in re.findall(r"^it is next to the shaded r(\d+)c(\d+)", link.reason):
                    assert supposed.get((int(row) - 1, int(column) - 1), True)
        small[result.grade] += puzzle.board.size <= 100
    if genre == "kuromasu":
        assert small == {"direct": 80, "lookahead": 36, "deep": 1}


@pytest.mark.parametrize("genre", PUBLISHED)
def test_levels_equal_those_of_their_definition(genre):
    smallest = {}
    for puzzle in sorted(map(from_record, corpus(genre)), key=lambda each: each.board.size)[:80]:
        smallest.setdefault(level_of(puzzle, puzzle.shading, Deadline()), puzzle)
    assert len(smallest) > 2
    for level, puzzle in smallest.items():
        assert plain_levels.level(puzzle) == level, puzzle.id


@pytest.mark.parametrize("name", ["tatham", "singles"])
def test_tathams_puzzles_are_level_3_at_most(name):
    assert max(grade(from_record(each["record"]), engine="sat").level for each in corpus(name)) <= 3


def test_steps_in_words():
    steps = list(map(str, grade(typed("2 ? ./. ? ?/? ? ?")).steps))
    assert "r2c1 is shaded: the 2 at r1c1 already sees 2 cells" in steps
    steps = grade(generate("usowan", 10, level=4, code="words")).steps
    trial = next(step for step in steps if step.level == 4)
    assert trial.reason.startswith(f"suppose it is {'unshaded' if trial.shaded else 'shaded'}; ")
    assert (trial.kind, bool(trial.chain), steps[0].kind) == ("lookahead", True, "direct")


def test_a_trial_tells_of_its_wall_step_and_of_a_cell_that_would_be_both():
    reasons = [step.reason for step in grade(generate("heyawake", 6, level=4, code="s")).steps]
    assert any("shades r3c5, and r4c6 is unshaded (to keep the unshaded cells joined)" in each for each in reasons)
    reasons = [step.reason for step in grade(generate("hitori", 6, level=4, code="s")).steps]
    assert any("r6c5 would be shaded, which it cannot be, as shading it would cut" in each for each in reasons)


def test_a_reason_names_the_false_numbers_and_says_why():
    reasons = [step.reason for code in "abc" for step in grade(generate("usowan", 10, level=3, code=code)).steps]
    doubled = [each for each in reasons if "two false numbers" in each]
    assert doubled
    assert all(len(re.findall(r"the \d at r\d+c\d+", each)) >= 2 for each in doubled)
    assert any("is false (" in each for each in reasons)
    assert not any(re.search(r"\d (is|would be) false(?! \(|, in one)", each) for each in reasons)


def test_steps_owe_nothing_to_the_stored_answer():
    assert grade(replace(USOWAN, answer=Answer(("..#", "...", "#..")))).steps == grade(USOWAN).steps


def test_a_room_too_large_for_a_table_is_still_graded():
    grid = [[0 if (r + c) % 2 else None for c in range(70)] for r in range(70)]
    grid[0][1] = 4
    assert grade(Puzzle("usowan", grid, [[0] * 70] * 70), engine="sat").grade == "direct"


def test_direct_steps_heed_the_time_limit(monkeypatch):
    monkeypatch.setattr("csp_puzzles.logic.grading.Deadline", lambda _: Deadline(0))
    assert "while grading" in grade(USOWAN).reason


def test_a_puzzle_that_is_not_unique_gets_its_verdict():
    found = [(each.verdict, each.grade, each.level) for each in map(grade, [AMBIGUOUS, IMPOSSIBLE])]
    assert found == [("multiple", None, None), ("none", None, None)]
