"""The genres with circles, numbers that are always shaded, and rooms that their rules look at."""

import random
from collections import Counter
from itertools import islice

import pytest

from csp_puzzles import (
    Count,
    Genre,
    Group,
    InputError,
    Puzzle,
    check,
    fill,
    generate,
    grade,
    repair,
    solve,
    verify,
)
from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.groups import group
from tests import brute, plain_levels
from tests.support import WITH_GROUPS, corpus, slow


def is_its_only_answer(puzzle):
    return brute.answers(puzzle) == {frozenset(puzzle.answer.shaded)}


@pytest.mark.parametrize(("engine", "step"), [("sat", 8), slow("sat", 1), slow("both", 4)])
def test_published_oasis_are_unique_with_their_answers(engine, step):
    assert len(corpus("oasis")) == 32
    for record in corpus("oasis")[::step]:
        result = verify(from_record(record).bare(), engine=engine)
        assert (result.verdict, [list(each.rows) for each in result.answers]) == ("unique", [record["answer"]])


@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_small_boards_have_just_the_answers_that_pzpr_accepts(genre):
    boards = [each for each in corpus("pzpr-groups") if each["record"]["genre"] == genre]
    assert len(boards) == 40
    for each in boards:
        answers = solve(puzzle := from_record(each["record"]), 0, engine="sat").answers
        assert sorted(list(answer.rows) for answer in answers) == sorted(each["answers"]), each["url"]
        assert {frozenset(answer.shaded) for answer in answers} == brute.answers(puzzle)


@pytest.mark.parametrize("count", [30, slow(200)])
@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_a_propagator_rules_out_no_shading_that_meets_its_constraint(genre, count):
    rng, outcomes = random.Random(genre), Counter()
    for puzzle in brute.random_puzzles(genre, count, seed="sound", sizes=[(3, 3), (4, 2), (3, 4), (1, 6)]):
        board = puzzle.board
        ways = [frozenset(map(board.index, each)) for each in brute.loose_shadings(puzzle.width, puzzle.height)]
        ways = [way for way in ways if all(brute.may_hold_clue(genre, cell in way) for cell in puzzle.clues)]
        for constraint in genre_of(puzzle).constraints(puzzle):
            if not ways or not (propagator := constraint.propagator(board)):
                continue
            meeting = [mask_of(way) for way in ways if constraint.holds(board, way)]
            for _ in range(6):  # one propagator serves them all, so that what it remembers is tested too
                known = mask_of(cell for cell in range(board.size) if cell in puzzle.given_cells or rng.random() < 0.5)
                shaded = mask_of(rng.choice(ways)) & known
                left = [way for way in meeting if way & known == shaded]
                deduction = propagator.propagate(shaded, known ^ shaded)
                if deduction is None:
                    assert not left, (puzzle, cells_in(known), cells_in(shaded))
                else:
                    assert all(way & deduction[0] == deduction[0] and not way & deduction[1] for way in left), puzzle
                outcomes[deduction and bool((deduction[0] | deduction[1]) & ~known)] += 1
    assert len(outcomes) == 3


@pytest.mark.parametrize("level", [3, slow(4)])
@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_what_is_made_has_its_level(genre, level):
    puzzle = generate(genre, 6, level=level, code="exact", engine="sat")
    assert brute.fits(puzzle, set(puzzle.answer.shaded))
    assert grade(puzzle, engine="sat").level == plain_levels.level(puzzle) == level


@pytest.mark.parametrize("codes", ["a", slow("bcd")])
@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_no_number_can_go_from_a_minimal_puzzle(genre, codes):
    for code in codes:
        puzzle = generate(genre, 5, difficulty="minimal", code=code, engine="sat")
        for cell in puzzle.numbers:
            one, other = verify(fewer := brute.switched_off(puzzle, {cell}), engine="sat").answers
            assert brute.fits(fewer, set(one.shaded))
            assert brute.fits(fewer, set(other.shaded))


def small_oasis(count):
    """Return unique Oasis puzzles with three or more circles, each with a number the generator could have written."""
    drawn = (brute.random_puzzles("oasis", 1, seed, [(3, 3), (4, 3), (3, 4)])[0] for seed in range(10_000))
    full = (each for each in drawn if len(each.clues) > 2 and not each.hidden and all(each.numbers.values()))
    return list(islice((each for each in full if len(brute.answers(each)) == 1), count))


@pytest.mark.parametrize("count", [3, slow(20)])
def test_an_oasis_that_has_lost_a_circle_takes_one_change(count):
    verdicts = set()
    for puzzle in small_oasis(count):
        for cell in list(puzzle.clues)[:2]:
            before = len(brute.answers(draft := puzzle.without({cell})))
            result = repair(draft, engine="sat")
            assert is_its_only_answer(result.puzzle), draft
            assert len(result.changes) == (before != 1), draft
            verdicts.add(before)
    assert 0 in verdicts


@pytest.mark.parametrize("count", [2, slow(12)])
def test_added_circles_make_the_given_numbers_true(count):
    changed = 0
    for puzzle in small_oasis(count):
        first, *_, last = puzzle.clues
        draft = puzzle.edited({first: None, last: "?"})
        filled = fill(draft, add=True, symmetry="none", code="a", engine="sat")
        assert is_its_only_answer(filled), draft
        assert draft.numbers.items() <= filled.numbers.items()
        assert last in filled.numbers
        changed += not brute.fits(draft, set(filled.answer.shaded))
    assert changed


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"shades_numbers": "never"}, 'True, False or "always"'),
        ({"room_numbers": True}, "room_numbers needs rooms=True"),
        ({"room_numbers": True, "rooms": True, "arrows": True}, "does not go with arrows"),
        ({"room_numbers": True, "rooms": True, "circles": True}, "does not go with arrows, circles"),
        ({"room_numbers": True, "rooms": True, "shades_numbers": "always"}, 'or "always"'),
        ({"circles": True, "shades_numbers": True}, "a circle is never shaded"),
        ({"circles": True, "shades_numbers": "always"}, "a circle is never shaded"),
        ({"circles": True, "arrows": True}, "holds no arrow"),
        ({"circles": True, "base": "kuromasu"}, "of its base, Kuromasu"),
        ({"shades_numbers": "always", "base": "context"}, "of its base, Context"),
        ({"shades_numbers": True, "base": "oasis"}, "of its base, Oasis"),
        ({"room_numbers": True, "rooms": True, "base": "usowan"}, "of its base, Usowan"),
    ],
)
def test_keywords_that_do_not_go_together_are_refused(keywords, words):
    with pytest.raises(InputError, match=words):
        Genre("odd", words="", numbers=[1], clue=lambda *_: [], **keywords)


@pytest.mark.parametrize(("table", "keyword"), [("rooms", "rooms"), ("room_of", "rooms"), ("circles", "circles")])
def test_a_rule_that_looks_for_what_its_genre_lacks_is_told_so(own_genre, table, keyword):
    own_genre(Genre("bare", words="", numbers=[1], clue=lambda board, *_: [Count(list(getattr(board, table)), 1)]))
    with pytest.raises(InputError, match=f"test_groups.py:[0-9]+: this genre has no {keyword}: give it {keyword}=True"):
        verify(Puzzle("bare", [[1, None]]), engine="sat")


def test_two_rooms_with_a_long_border_are_one_constraint():
    """Two combs, which share over 800 pairs of neighbours."""
    rooms = [[0 if col == 0 or (col < 29 and row % 2 == 0) else 1 for col in range(30)] for row in range(30)]
    puzzle = Puzzle("one-room-one-door", [[None] * 30] * 30, rooms)
    assert verify(puzzle).verdict == "none"
    assert [each.rule for each in check(puzzle.with_shading(()))] == ["two-doors"]


def test_a_long_border_has_the_answers_of_brute_force():
    puzzle = Puzzle("one-room-one-door", [[None] * 4] * 4, [[0, 1, 1, 2], [0, 0, 1, 2], [1, 1, 1, 3], [1, 1, 3, 3]])
    assert {frozenset(answer.shaded) for answer in solve(puzzle, 0).answers} == set(brute.answers(puzzle)) != set()


def test_many_rooms_alike_are_encoded_by_all_their_cuts_and_keep_the_same_answers(monkeypatch):
    rooms = [[column // 5 for column in range(10)] for _ in range(2)]
    puzzle = Puzzle("akichiwake", [[8, *[None] * 4] * 2, [None] * 10], rooms)
    expected = {frozenset(each) for each in brute.answers(puzzle)}
    assert len(expected) > 1
    for common in 1, 2, 3:
        monkeypatch.setattr(group, "_COMMON", common)
        assert {frozenset(each.shaded) for each in solve(puzzle, 0, engine="sat").answers} == expected


def test_many_scattered_areas_alike_are_left_to_the_cut_loop(own_genre):
    def always(board, rooms):
        area = [cell for cell in range(board.size) if sum(board.cell(cell)) % 2][:16]
        return [Group(area, 2, shaded=True, within=area) for _ in range(7)]

    own_genre(Genre("scattered", base="kuromasu", words="", always=always))
    assert len(solve(Puzzle("scattered", [[None] * 6] * 6), 2, engine="sat", timeout=None).answers) == 2
