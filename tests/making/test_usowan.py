"""Usowan's first two levels, its default, and its record's `liars`."""

import json
from dataclasses import replace

import pytest

from csp_puzzles import Puzzle, dumps, fill, generate, grade, loads, repair, verify
from csp_puzzles.core.symmetry import transformed
from csp_puzzles.desk.draft import Draft, from_saved
from tests import brute
from tests.support import KUROMASU, USOWAN, cli, records, slow


def by_plain_steps(puzzle):
    """Return the cells that the plain steps and neighbour steps settle, as the manual defines those."""
    cells, clues = set(brute.cells_of(puzzle.width, puzzle.height)), brute.clues_of(puzzle)
    known, before = dict.fromkeys(clues, False), None
    while known != before:
        before = dict(known)
        known |= {other: False for cell in known if known[cell] for other in cells.intersection(brute.beside(cell))}
        for label in {label for row in puzzle.rooms for label in row}:
            numbers = [cell for cell in brute.room_cells(puzzle.rooms, label) if isinstance(clues.get(cell), int)]
            free = {cell: cells.intersection(brute.beside(cell)).difference(known) for cell in numbers}
            need = {cell: clues[cell] - sum(map(known.get, known.keys() & brute.beside(cell))) for cell in numbers}
            false = [cell for cell in numbers if not 0 <= need[cell] <= len(free[cell])]
            undecided = [cell for cell in numbers if free[cell] and cell not in false]
            for cell in undecided:
                if false and need[cell] in (0, len(free[cell])):
                    known |= dict.fromkeys(free[cell], bool(need[cell]))
                elif not false and len(undecided) == len(free[cell]) == 1:
                    known |= dict.fromkeys(free[cell], not need[cell])
    return known


@pytest.mark.parametrize("count", [6, slow(40)])
def test_level_one_is_just_what_the_plain_steps_solve(count):
    for code in range(count):
        for wanted, level in ({"level": 1}, 1), ({"difficulty": "easy"}, 1), ({"level": 2}, 2):
            puzzle = generate("usowan", 6 + code % 5, **wanted, code=f"plain{code}", engine="sat")
            assert (len(by_plain_steps(puzzle)) == puzzle.board.size) == (level == 1)
            assert grade(puzzle, engine="sat").level == level


def test_the_path_takes_plain_steps_while_there_are_any():
    techniques = set()
    for code in range(6):
        puzzle = generate("usowan", 8, level=2, code=f"order{code}", engine="sat")
        steps, plain = grade(puzzle, engine="sat").steps, by_plain_steps(puzzle)
        first = next(place for place, step in enumerate(steps) if step.level == 2)
        assert {step.cell for step in steps[:first]} == plain.keys() - brute.clues_of(puzzle).keys()
        for step in steps:
            assert (step.level == 2) == (step.technique in ("wall", "clash", "one-liar"))
            assert step.kind == "direct"
            assert " more" not in step.reason.replace("no more shaded", "")
        techniques.update(step.technique for step in steps)
    assert {"wall", "clash", "one-liar"} <= techniques


def test_a_lesson_on_clashes():
    puzzle = generate("usowan", 8, level=2, technique="clash=3", code="lesson", engine="sat")
    assert grade(puzzle, engine="sat").techniques["clash"] >= 3


@pytest.mark.parametrize("count", [8, slow(80)])
def test_a_default_usowan_is_minimal_and_at_most_level_four_and_says_its_level(count):
    options = "--size", 10, "--count", count, "--code", "d", "--engine", "sat", "--jobs", 1
    text = cli("generate", "usowan", *options).stdout
    footers = [line for line in text.splitlines() if line.startswith("# code")]
    for puzzle, footer in zip(loads(text), footers, strict=True):
        level = grade(puzzle, engine="sat").level
        assert level <= 4
        assert footer.endswith(f"level {level}, minimal")


def false_numbers(puzzle):
    shaded = set(puzzle.answer.shaded)
    clues = brute.clues_of(puzzle).items()
    return [list(cell) for cell, clue in clues if clue != brute.count("usowan", 0, 0, shaded, cell)]


def test_a_usowan_that_we_make_names_its_liars():
    made = generate("usowan", 6, code="liars", engine="sat")
    draft = made.bare().with_clues(dict.fromkeys(made.clues, "?"))
    damaged = replace(made.without(list(made.clues)[:3]), extra=made.extra)
    for puzzle in made, fill(draft, engine="sat"), repair(damaged, engine="sat").puzzle, repair(made).puzzle:
        record = json.loads(dumps(puzzle))
        assert record["liars"] == false_numbers(puzzle)
        assert dumps(*loads(dumps(puzzle))) == dumps(puzzle)
        assert json.loads(from_saved(dumps(puzzle)).record)["liars"] == record["liars"]
    assert "liars" not in generate("kuromasu", 5, engine="sat").extra


def test_verify_names_the_liars_of_a_unique_puzzle_only():
    assert verify(USOWAN).liars == ((0, 1), (1, 0))
    assert verify(KUROMASU).liars == verify(USOWAN.without([2, 7])).liars == ()
    assert records(cli("verify", "-", "--format", "json", input=dumps(USOWAN)))[0]["liars"] == [[0, 1], [1, 0]]


def test_whatever_drops_the_answer_or_changes_the_board_drops_the_liars():
    made = generate("usowan", 6, code="liars", engine="sat")
    draft, first = Draft.of(made), min(made.clues)
    changed = [made.unmarked(), made.with_shading([]), made.without([first])]
    changed += [transformed(made, 1), replace(made, answer=None)]
    texts = [*map(dumps, changed), cli("convert", "-", "--no-answer", "--format", "json", input=dumps(made)).stdout]
    texts += [replace(draft, shaded=frozenset()).record, replace(draft, clues={first: 4}).record]
    unanswered = json.dumps({key: value for key, value in made.to_dict().items() if key != "answer"})
    texts += [cli("convert", "-", "--no-answer", "--format", "json", input=unanswered).stdout]
    texts += [replace(draft, borders=frozenset([(0, 1)])).record]
    assert [text for text in texts if "liars" in json.loads(text)] == []


@pytest.mark.parametrize("value", ["Bob", 3, [1, 2]])
def test_any_other_value_of_that_key_is_the_users_own(value):
    puzzle = Puzzle("usowan", USOWAN.grid, USOWAN.rooms, extra={"liars": value})
    assert repair(puzzle).puzzle.unmarked().extra["liars"] == value
