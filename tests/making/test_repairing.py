import random
from dataclasses import replace

import pytest

from csp_puzzles import Answer, InputError, UnreachableError, generate, repair, verify
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres import genre_of
from tests import brute
from tests.support import AMBIGUOUS, GENRES, USOWAN, USOWAN_ANSWER, corpus, typed


def single_edits(puzzle, cells, drops):
    for cell in cells:
        yield from (puzzle.with_clues({**puzzle.clues, cell: v}) for v in genre_of(puzzle).values(puzzle.board))
        yield from [puzzle.without({cell})] * drops


def undone(puzzle, change):
    clues = {**puzzle.clues, puzzle.board.index(change.cell): change.before}
    return puzzle.with_clues({cell: clue for cell, clue in clues.items() if clue is not None})


@pytest.mark.parametrize("genre", GENRES)
def test_repairs_are_unique_and_one_change_where_one_will_do(genre):
    for puzzle in brute.random_puzzles(genre, 220, seed="repair"):
        before, result = brute.answers(puzzle), repair(puzzle, engine="sat")
        assert brute.answers(result.puzzle) == {frozenset(result.puzzle.answer.shaded)}
        assert (not result.changes) == (len(before) == 1)
        if len(result.changes) > 1:
            cells = set(range(puzzle.board.size)) - puzzle.numbers.keys() if before else puzzle.numbers
            assert all(len(brute.answers(each)) != 1 for each in single_edits(puzzle, cells, not before)), puzzle
        if before and genre == "kuromasu":
            assert all(change.before in (None, "?") for change in result.changes)
            assert all(len(brute.answers(undone(result.puzzle, change))) > 1 for change in result.changes)


@pytest.mark.parametrize("genre", GENRES)
def test_a_stored_answer_stays_the_answer_with_no_spare_number(genre):
    for puzzle in brute.random_puzzles(genre, 200, seed="stored"):
        if len(answers := brute.answers(puzzle)) > 1:
            kept = max(answers, key=sorted)
            if puzzle.board.size == 1:
                continue
            result = repair(puzzle.with_shading(map(puzzle.board.index, kept)), engine="sat")
            assert brute.answers(result.puzzle) == {kept}
            assert all(brute.answers(undone(result.puzzle, change)) != {kept} for change in result.changes)


@pytest.mark.parametrize("genre", GENRES)
def test_one_slip_in_a_published_puzzle_takes_one_change(genre):
    rng = random.Random(5)
    for record in rng.sample([each for each in corpus(genre) if len(each["grid"]) <= 10], 20):
        puzzle = from_record(record).bare()
        cell = rng.choice(list(puzzle.numbers))
        for slip in puzzle.without({cell}), puzzle.with_clues({**puzzle.clues, cell: puzzle.clues[cell] ^ 1}):
            assert len(repair(slip, engine="sat").changes) == (verify(slip, engine="sat").verdict != "unique")


@pytest.mark.parametrize("genre", GENRES)
def test_from_a_picture_with_no_numbers_or_wrong_ones(genre):
    for code in "abcd":
        puzzle = generate(genre, 8, code=code, engine="sat")
        for start in puzzle.with_clues({}), puzzle.with_clues(dict.fromkeys(range(0, 64, 3), 2)):
            result = repair(start, from_answer=True)
            assert verify(result.puzzle).answers == (puzzle.answer,)
            assert (result.puzzle.id, result.puzzle.extra) == (None, {})


def test_half_solved_shading_changes_no_number():
    result = repair(replace(USOWAN, answer=Answer(("#..", "...", "..."))))
    assert (result.changes, result.puzzle.answer) == ((), USOWAN_ANSWER)
    for code in "abcdefgh":
        made = generate("kuromasu", 5, code=code, engine="sat")
        slip = made.with_clues({**made.clues, min(made.clues): 1})
        plain = repair(slip.bare(), engine="sat").changes
        for missing in made.answer.shading:
            assert repair(slip.with_shading(made.answer.shading - {missing}), engine="sat").changes == plain


def test_other_keys_are_kept_and_a_code_only_while_it_applies():
    made = generate("kuromasu", code="kept")
    assert repair(made).puzzle.extra == made.extra
    named = replace(AMBIGUOUS, id="club", extra={"code": "x", "size": "3x3", "author": "us"})
    assert (repair(named).puzzle.id, repair(named).puzzle.extra) == ("club", {"author": "us"})


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("# #/. .", "share an edge"),
        (". # ./# . ./. . .", "cut off"),
        ("# ./. 1//a b/b b", "all shaded"),
        ("#", "no repair"),
    ],
)
def test_where_no_repair_exists_it_says_why(grid, words):
    with pytest.raises(UnreachableError, match=words):
        repair(typed(grid), from_answer=True)


def test_from_answer_needs_a_shading():
    with pytest.raises(InputError, match="stored shading"):
        repair(USOWAN, from_answer=True)
