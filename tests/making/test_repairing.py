import random
from dataclasses import replace

import pytest

from csp_puzzles import Answer, InputError, UnreachableError, fill, generate, loads, repair, verify
from csp_puzzles.core.clues import arrow_in, clue_of, number_in
from csp_puzzles.core.puzzle import blank
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres.catalogue import genre_of
from tests import brute
from tests.support import (
    AMBIGUOUS,
    FAMILY,
    FLAGSHIPS,
    GENRES,
    HEYAWAKE,
    USOWAN,
    USOWAN_ANSWER,
    WITH_GROUPS,
    corpus,
    shared_input,
    slow,
    typed,
)


def single_edits(puzzle, cells, drops):
    """Yield the puzzle after each edit of one of these cells that turns no arrow."""
    for cell in cells:
        values, arrow = genre_of(puzzle).clue_scheme.values(puzzle, cell), arrow_in(puzzle.clues.get(cell))
        yield from (puzzle.edited({cell: value}) for value in values if arrow in ("", arrow_in(value)))
        yield from [brute.switched_off(puzzle, {cell})] * drops


def is_mended(puzzle):
    result = verify(puzzle, engine="sat")
    return result.verdict == "unique" and bool(result.answers[0].shading)


def undone(puzzle, change):
    clues = {**puzzle.clues, puzzle.board.index(change.cell): change.before}
    return puzzle.with_clues({cell: clue for cell, clue in clues.items() if clue is not None})


@pytest.mark.parametrize("genre", [*FLAGSHIPS, *map(slow, FAMILY[2:])])
def test_repairs_are_unique_and_one_change_where_one_will_do(genre):
    changed = 0
    for puzzle in brute.random_puzzles(genre, 120, seed="repair"):
        if not puzzle.numbers or (genre == "heyawake" and not brute.answers(puzzle.with_clues({}))):
            continue
        before, places = brute.answers(puzzle), set(genre_of(puzzle).sites.places(puzzle))
        cells = places if genre == "hitori" else places - puzzle.numbers.keys() if before else puzzle.numbers
        one_will_do = any(map(is_mended, single_edits(puzzle, cells, not before and genre != "hitori")))
        try:
            result = repair(puzzle, engine="sat")
        except UnreachableError:
            assert not one_will_do, puzzle
            if genre in FLAGSHIPS:  # in the others, some boards allow no unique puzzle at all
                assert puzzle.board.size < 3 or puzzle.board.thin
            continue
        changed += bool(result.changes)
        assert result.puzzle.shading or not result.changes
        assert brute.answers(result.puzzle) == {frozenset(result.puzzle.answer.shaded)}
        assert (not result.changes) == (len(before) == 1)
        if len(result.changes) > 1:
            assert not one_will_do, puzzle
            assert not any(is_mended(undone(result.puzzle, change)) for change in result.changes)
        if before and genre == "kuromasu" and any(before):
            assert all(change.before in (None, "?") for change in result.changes)
    assert changed > 20


@pytest.mark.slow
@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_one_change_is_found_in_the_genres_with_groups(genre):
    changed = 0
    for puzzle in brute.random_puzzles(genre, 50, seed="repair", sizes=[(3, 3), (4, 2), (3, 4)]):
        before, places = brute.answers(puzzle), set(genre_of(puzzle).sites.places(puzzle))
        edits = single_edits(puzzle, places - puzzle.numbers.keys() if before else puzzle.numbers, not before)
        if puzzle.numbers and len(before) != 1 and any(map(is_mended, edits)):
            result = repair(puzzle, engine="sat")
            assert brute.answers(result.puzzle) == {frozenset(result.puzzle.answer.shaded)}
            assert len(result.changes) == 1, puzzle
            changed += 1
    assert changed > 2


@pytest.mark.parametrize("genre", FLAGSHIPS)
def test_a_stored_answer_stays_the_answer_with_no_spare_number(genre):
    for puzzle in brute.random_puzzles(genre, 200, seed="stored"):
        if len(answers := brute.answers(puzzle)) > 1:
            kept = max(answers, key=sorted)
            if puzzle.board.size == 1 or not (kept or puzzle.numbers):
                continue
            result = repair(puzzle.with_shading(map(puzzle.board.index, kept)), engine="sat")
            assert brute.answers(result.puzzle) == {kept}
            assert all(brute.answers(undone(result.puzzle, change)) != {kept} for change in result.changes)


@pytest.mark.parametrize("genre", GENRES)
def test_one_slip_in_a_published_puzzle_takes_one_change(genre):
    rng = random.Random(5)
    for record in rng.sample([each for each in corpus(genre) if len(each["grid"]) <= 10], 10):
        puzzle = from_record(record).bare()
        cell = rng.choice(list(puzzle.numbers))
        for slip in puzzle.without({cell}), puzzle.with_clues({**puzzle.clues, cell: puzzle.clues[cell] ^ 1}):
            changes, verdict = repair(slip, engine="sat").changes, verify(slip, engine="sat").verdict
            # Where a changed number leaves several answers, adding some is preferred to changing it back.
            only_adds = cell in slip.clues and verdict == "multiple" and all(each.before is None for each in changes)
            assert len(changes) == (verdict != "unique") or (only_adds and len(changes) == 2)


@pytest.mark.parametrize("genre", [*FAMILY, *map(slow, WITH_GROUPS)])
@pytest.mark.parametrize("codes", [range(2), slow(range(2, 10))])
def test_two_slips_are_mended(genre, codes):
    for code in codes:
        puzzle = generate(genre, 8, level=3, code=str(code), engine="sat").bare()
        cells = random.Random(code).sample(list(puzzle.numbers), min(2, len(puzzle.numbers)))
        slips = {cell: clue_of(number_in(puzzle.clues[cell]) ^ 1, arrow_in(puzzle.clues[cell])) for cell in cells}
        assert verify(repair(puzzle.edited(slips), engine="sat").puzzle, engine="sat").stored == "right"


@pytest.mark.slow
def test_an_ambiguous_usowan_needs_no_more_changes_than_fill_adds():
    changed = added = 0
    for code in range(8):
        puzzle = generate("usowan", 10, level=2, code=str(code), engine="sat")
        true = sorted(puzzle.clues.keys() - set(genre_of(puzzle).clue_scheme.false_numbers(puzzle, puzzle.shading)))
        draft = puzzle.bare().without(true[::2])
        changed += len(repair(draft, engine="sat").changes)
        added += len(fill(draft, add=True, code="a", engine="sat").clues) - len(draft.clues)
    assert changed <= added


def turns(result):
    return [each for each in result.changes if len({arrow_in(each.before), arrow_in(each.after)} - {""}) > 1]


def test_arrows_are_kept_though_turning_one_would_take_fewer_changes():
    draft = next(loads("https://puzz.link/p?yajikazu/5/5/f22a2231c31a12e12c"))
    assert is_mended(draft.edited({6: "2→"}))
    mended = repair(draft, engine="sat").puzzle
    assert all(arrow_in(mended.clues[cell]) == arrow_in(clue) for cell, clue in draft.clues.items())


@pytest.mark.slow
@pytest.mark.parametrize("from_answer", [False, True])
def test_no_arrow_is_turned_after_slips(from_answer):
    for code in range(12):
        puzzle, rng = generate("yajisan-kazusan", 6, code=str(code), engine="sat"), random.Random(code)
        slips = {cell: clue_of(rng.randrange(3), rng.choice("←→↑↓")) for cell in rng.sample(list(puzzle.numbers), 3)}
        draft = (puzzle if from_answer else puzzle.bare()).edited(slips)
        assert turns(repair(draft, from_answer=from_answer, engine="sat")) == []


def test_a_hitori_picture_is_sent_to_fill():
    with pytest.raises(UnreachableError, match="fill"):
        repair(generate("hitori", 6, code="a").with_clues({}), from_answer=True)


@pytest.mark.parametrize("genre", [*FAMILY, *WITH_GROUPS])
@pytest.mark.parametrize("codes", ["a", slow("bcd")])
def test_from_a_picture_with_no_numbers_or_wrong_ones(genre, codes):
    for code in codes:
        puzzle = generate(genre, 8, code=code, engine="sat")
        places = genre_of(puzzle).sites.places(puzzle)
        wrong = puzzle.edited(dict.fromkeys(places[::3], 2))
        for start in [wrong] if genre == "hitori" else [wrong, puzzle.with_clues({})]:
            result = repair(start, from_answer=True)
            assert verify(result.puzzle).answers == (puzzle.answer,)
            assert (result.puzzle.id, list(result.puzzle.unmarked().extra)) == (None, ["proofs"])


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
    assert (repair(named).puzzle.id, repair(named).puzzle.unmarked().extra) == (
        "club",
        {"author": "us", "proofs": made.extra["proofs"]},
    )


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


@pytest.mark.parametrize("draft", [USOWAN.with_clues({}), HEYAWAKE.with_clues({}), typed("? . ./. . ./. . ?")])
def test_a_draft_with_no_number_is_sent_to_fill(draft):
    with pytest.raises(UnreachableError, match="csp-puzzles fill"):
        repair(draft)


@pytest.mark.slow
def test_a_draft_with_few_numbers_gets_something_to_shade():
    assert len(repair(blank("kuromasu", 9, 9).with_clues({40: 9})).puzzle.shading) > 12


def test_rooms_that_no_shading_fits_have_no_repair():
    with pytest.raises(UnreachableError, match="no repair exists: this cannot be met: the run"):
        repair(typed("heyawake/1 . . . .//a b c d e"))


@pytest.mark.slow
def test_a_valid_stored_answer_is_kept_or_the_repair_is_refused():
    outcomes = set()
    for genre in GENRES:
        for puzzle in brute.random_puzzles(genre, 40, seed="kept"):
            if len(answers := brute.answers(puzzle)) > 1 and puzzle.numbers:
                stored = puzzle.with_shading(
                    map(puzzle.board.index, min(answers, key=lambda each: (len(each), sorted(each))))
                )
                try:
                    outcomes.add(repair(stored, engine="sat").puzzle.answer == stored.answer)
                except UnreachableError:
                    outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(("name", "words"), [("keeps-answer", "could be shaded too"), ("zeroes", "no shaded cell")])
def test_drafts_with_no_true_repair(name, words):
    with pytest.raises(UnreachableError, match=words):
        repair(shared_input(f"more/repair-{name}.json"))


def test_usowan_that_once_got_a_change_too_many():
    assert len(repair(shared_input("repair-one-will-do.json")).changes) == 1
    result = repair(shared_input("repair-spare.json"))
    assert not any(is_mended(undone(result.puzzle, change)) for change in result.changes)


def test_a_refusal_names_the_stored_answer_and_coarse_rooms():
    draft = shared_input("cases/kept-answer.json")
    with pytest.raises(UnreachableError, match=r"keeps the stored answer.*--no-answer.*more room borders would help"):
        repair(draft)
    assert len(repair(draft.unmarked()).changes) <= 2


@pytest.mark.parametrize("count", [2, slow(10)])
def test_a_heyawake_that_lacks_three_numbers_takes_few_changes(count):
    for record in [each for each in corpus("heyawake") if len(each["grid"]) == 10][:count]:
        puzzle = from_record(record).bare()
        draft = puzzle.without(list(puzzle.numbers)[1:6:2])
        assert len(repair(draft, engine="sat").changes) <= 4
