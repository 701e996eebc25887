import re
from collections import Counter
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from csp_puzzles import Answer, Puzzle, generate, grade, hint, load
from csp_puzzles.core.board import cell_name
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.symmetry import transformed
from csp_puzzles.formats.record import from_record
from csp_puzzles.reasoning.levels import level_of
from csp_puzzles.rules.propagator import Technique
from tests import brute, plain_levels
from tests.support import AMBIGUOUS, IMPOSSIBLE, PUBLISHED, ROOT, USOWAN, corpus, samples, slow, typed


@pytest.mark.parametrize(("genre", "count"), samples(300, with_groups=(None, 100)))
def test_steps_on_tiny_boards_agree_with_brute_force(genre, count):
    for puzzle in brute.random_puzzles(genre, count, seed="grade"):
        if len(answers := brute.answers(puzzle)) == 1:
            (answer,), result = answers, grade(puzzle, engine="sat")
            assert all(step.shaded == (step.cell in answer) for step in result.steps)


@pytest.mark.parametrize("genre", PUBLISHED)
@pytest.mark.parametrize("every", [10, slow(1)])
def test_the_paths_of_published_puzzles(genre, every):
    levels = {each["id"]: each["level"] if each.get("plain", True) else 2 for each in corpus("levels")}
    small = Counter()
    for place, record in enumerate(corpus(genre)):
        puzzle = from_record(record)
        if place % every or (puzzle.board.size > 100 and puzzle.id not in levels):
            continue
        result = grade(puzzle, engine="sat")
        if puzzle.id in levels:
            assert result.level == levels[puzzle.id], puzzle.id
        other = transformed(puzzle, place % 8)
        assert level_of(other, other.shading, Deadline()) == result.level
        assert len({step.cell for step in result.steps}) == len(result.steps)
        for step in result.steps:
            assert step.shaded == (record["answer"][step.cell[0]][step.cell[1]] == "#")
            assert step.level <= result.level
            assert (step.level > 2) == (step.technique in ("pattern", "trial", "chain"))
            assert len({step.cell, *[each.cell for each in step.chain]}) == 1 + len(step.chain)
            supposed = {step.cell: not step.shaded} | {each.cell: each.shaded for each in step.chain}
            for link in step.chain:
                assert cell_name(link.cell) in step.reason
                assert link.reason in step.reason or link.reason.startswith("it is next to")
                assert link.shaded or "has an unshaded" not in link.reason
                for row, column in re.findall(r"^it is next to the shaded r(\d+)c(\d+)", link.reason):
                    assert supposed.get((int(row) - 1, int(column) - 1), True)
        small[result.grade] += puzzle.board.size <= 100
    if (genre, every) == ("kuromasu", 1):
        assert small == {"direct": 80, "lookahead": 36, "deep": 1}


@pytest.mark.parametrize("genre", PUBLISHED)
@pytest.mark.slow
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
    assert "r2c1 is shaded: the 2 at r1c1 already sees enough cells" in steps
    steps = grade(generate("usowan", 10, level=4, code="words")).steps
    trial = next(step for step in steps if step.level == 4)
    assert trial.reason.startswith(f"suppose it is {'unshaded' if trial.shaded else 'shaded'}; ")
    assert trial.kind == "lookahead"
    assert trial.chain
    assert steps[0].kind == "direct"


def test_a_trial_tells_of_its_wall_step_and_of_a_wall_that_it_would_close():
    reasons = [
        step.reason for step in grade(next(load("https://puzz.link/p?heyawake/6/6/99aaab0fo3u30212g212i"))).steps
    ]
    assert any(
        "then r4c6 is unshaded, since shading it would cut the unshaded cells in two" in each for each in reasons
    )
    reasons = [
        step.reason
        for step in grade(next(load("https://puzz.link/p?hitori/6/6/461421523444224635153262635312546556"))).steps
    ]
    assert any(re.search("but then the shaded .* would cut the unshaded cells in two", each) for each in reasons)


def test_a_line_tells_each_link_from_one_repeat_to_the_next():
    steps = hint(typed("hitori/1 4 1 2 5 6 1 2 7/3 5 6 7 8 9 2 1 4"), 0).steps
    assert (
        "r1c1 is shaded: suppose it is unshaded; then each of r1c3 and r1c7 is shaded, since its row has an unshaded 1 "
        "at r1c1; then r1c4, beside r1c3, is unshaded; then r1c8, beside r1c7, is unshaded; but then the 2s at r1c4 "
        "and r1c8 would be unshaded in one row"
    ) in map(str, steps)


def test_a_trial_on_one_number_alone_is_a_pattern():
    steps = hint(typed(". . . . ./. . . . ./. . 2 . ./. . . . ./. . . . ."), 0).steps
    assert {(step.cell, step.technique) for step in steps} == {(cell, "pattern") for cell in product((1, 3), (1, 3))}
    # The same kind of trial, but it needs a cell that is known.
    steps = hint(typed(". . . . ./. . . . ./. ? 3 . ./. . . . ./. . . . ."), 0).steps
    assert {step.technique for step in steps if step.level == 3} == {"trial"}


def test_each_technique_is_in_the_manual_and_is_counted():
    manual = (ROOT / "docs" / "rules-and-levels.md").read_text("utf-8")
    assert [name for name in get_args(Technique) if f"| `{name}` |" not in manual] == []
    result = grade(generate("kuromasu", 7, level=4, code="s", engine="sat"), engine="sat")
    assert result.techniques == Counter(step.technique for step in result.steps)
    assert {"neighbour", "reach", "chain"} <= result.techniques.keys()


def test_steps_owe_nothing_to_the_stored_answer():
    assert grade(replace(USOWAN, answer=Answer(("..#", "...", "#..")))).steps == grade(USOWAN).steps


def test_a_room_too_large_for_a_table_is_still_graded():
    grid = [[0 if (r + c) % 2 else None for c in range(70)] for r in range(70)]
    grid[0][1] = 4
    assert grade(Puzzle("usowan", grid, [[0] * 70] * 70), engine="sat").grade == "direct"


def test_direct_steps_heed_the_time_limit(monkeypatch):
    monkeypatch.setattr("csp_puzzles.analysis.grade.Deadline", lambda _: Deadline(0))
    assert "while grading" in grade(USOWAN).reason


def test_a_puzzle_that_is_not_unique_gets_its_verdict():
    found = [(each.verdict, each.grade, each.level) for each in map(grade, [AMBIGUOUS, IMPOSSIBLE])]
    assert found == [("multiple", None, None), ("none", None, None)]
