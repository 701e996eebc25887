"""`Sees`, `Group` and `Joined` with random arguments, compared with plain definitions on every shading."""

import random
import re
from collections import Counter
from functools import partial

import pytest

from csp_puzzles import (
    Count,
    EngineError,
    Genre,
    Group,
    InputError,
    Joined,
    Puzzle,
    Sees,
    Value,
    diagnose,
    grade,
    hint,
    verify,
)
from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.declared.demand import Demand
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.groups import cuts
from csp_puzzles.solving.cut_loop import CutLoop
from tests import brute
from tests.functions import random_function
from tests.plain_rules import KINDS, SIZES, random_allowed, random_sees
from tests.support import WITH_GROUPS, corpus, slow


def indexed(board, shadings):
    return [frozenset(map(board.index, each)) for each in shadings(board.width, board.height)]


def answers_of(model, engine, assume=()):
    loop, found, done = CutLoop(model, engine), set(), model.new_literal()
    while (shaded := loop.answer([*assume, done])) is not None:
        found.add(shaded)
        model.block(shaded, selector=done)
    return found


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("engine", "count"), [("sat", 50), slow("sat", 600), slow("cpsat", 15)])
def test_the_check_and_the_solver_accept_the_same_shadings_as_the_definition(kind, engine, count):
    narrowed = 0
    for seed in range(count):
        rng = random.Random(f"{kind} {engine} {seed}")
        board = board_of(*rng.choice(SIZES))
        cases, every = [KINDS[kind](rng, board) for _ in range(rng.choice([1, 1, 2]))], indexed(board, brute.shadings)
        for rule, value, allowed in cases:
            assert [rule.holds(board, way) for way in every] == [value(way) in allowed for way in every], seed
        meeting = {way for way in every if all(value(way) in allowed for _, value, allowed in cases)}
        known = set(rng.sample(range(board.size), rng.randint(0, 2)))
        plain, switched = (GridModel(board, Deadline(), each) for each in (known, ()))
        switch = switched.new_literal()
        for rule, _, _ in cases:
            rule.encode(plain)
            rule.encode(switched, switch)
        assert answers_of(plain, engine) == {way for way in meeting if way.isdisjoint(known)}, seed
        assert answers_of(switched, "sat", [switch]) == meeting, seed
        assert answers_of(switched, "sat", [-switch]) == set(every), seed
        narrowed += 0 < len(meeting) < len(every)
    assert narrowed > count // 4


@pytest.mark.parametrize("count", [60, slow(1500)])
def test_numbers_in_line_shorten_each_others_sight_only_where_they_may(count):
    for seed in range(count):
        rng = random.Random(seed)
        board = board_of(*rng.choice([(5, 2), (4, 3), (7, 1)]))
        every = indexed(board, brute.shadings)
        cases = [random_sees(rng, board) for _ in range(12)]
        answer = rng.choice(every)
        cases = [each for each in cases if each[1](answer) in each[2]]
        model = GridModel(board, Deadline())
        for rule, _, _ in cases:
            rule.encode(model)
        assert answers_of(model, "sat") == {way for way in every if all(f(way) in ok for _, f, ok in cases)}, seed


def random_value(is_monotone, rng, board):
    function, allowed = random_function(rng, board.size, is_monotone), random_allowed(rng, 3)
    return Value(function, allowed, monotone=is_monotone, what="points"), function, allowed


WORDED = KINDS | {"value": partial(random_value, False), "monotone value": partial(random_value, True)}
BOUND = re.compile(r"would have (?:(at least|at most) (\d+)|(\d+) to (\d+)|(\d+))")


def assert_true(words, values, allowed):
    """Assert that the bound in the words holds for all these values, and rules out every allowed one."""
    for side, bound, least, most, exact in BOUND.findall(words):
        stated = range(int(least or exact or 0), int(most or exact or 0) + 1)
        stated = {"at least": range(int(bound or 0), 99), "at most": range(int(bound or 0) + 1)}.get(side, stated)
        assert set(values) <= set(stated), words
        assert set(stated).isdisjoint(allowed), words


@pytest.mark.parametrize("kind", WORDED)
@pytest.mark.parametrize("count", [60, slow(1500)])
def test_each_deduction_and_each_sentence_is_true_of_every_shading(kind, count):
    outcomes = Counter()
    for seed in range(count):
        rng = random.Random(f"{kind} {seed}")
        board = board_of(*rng.choice(SIZES))
        rule, value, allowed = WORDED[kind](rng, board)
        values = {mask_of(way): value(way) for way in indexed(board, brute.loose_shadings)}
        propagator = rule.propagator(board, "the clue")
        for _ in range(8):  # one propagator serves them all, so that what it remembers is tested too
            known = mask_of(cell for cell in range(board.size) if rng.random() < 0.45)
            shaded = rng.choice(list(values)) & known
            known |= mask_of(other for cell in cells_in(shaded) for other in board.neighbours[cell])
            left = {way: each for way, each in values.items() if way & known == shaded}
            meeting = [way for way, each in left.items() if each in allowed]
            deduction = propagator.propagate(shaded, known ^ shaded)
            if deduction is None:
                assert not meeting, seed
                check_failure(board, propagator.failure(shaded, known ^ shaded), left, allowed)
                outcomes["failure"] += 1
                continue
            shade, unshade = deduction[0] & ~known, deduction[1] & ~known
            agreeing = [way for way in left if way & (shade | unshade) == shade]
            assert set(meeting) <= set(agreeing), seed
            assert meeting == agreeing or not deduction[2], seed
            assert meeting or known.bit_count() < board.size, seed
            reasons = list(propagator.reasons(shaded, known ^ shaded, shade, unshade))
            assert sorted(cell for each in reasons for cell in cells_in(each.cells)) == cells_in(shade | unshade)
            for reason in reasons:
                for cell in cells_in(reason.cells):
                    opposite = {way: each for way, each in left.items() if (way ^ shade) >> cell & 1}
                    check_failure(board, reason, opposite, allowed)
                    assert not reason.words.endswith(f"were {'shaded' if shade >> cell & 1 else 'unshaded'}")
                left = {way: each for way, each in left.items() if not (way ^ shade) & reason.cells}
                outcomes["step"] += 1
    assert len(outcomes) == 2


def check_failure(board, failure, left, allowed):
    """Check that each link of the chain rules out only failing shadings, and that its last words hold for the rest."""
    *steps, end = failure.links
    for step in steps:
        ruled_out = [way for way in left if way & step.cells != (step.cells if step.shaded else 0)]
        assert not [way for way in ruled_out if left[way] in allowed]
        left = {way: each for way, each in left.items() if way not in ruled_out}
    words = end.words
    if cases := re.search(r"would have (.*) if (r\d+c\d+) were shaded, and (.*) if not", words):
        cell = list(map(board.name, range(board.size))).index(cases[2])
        for outcome, is_shaded in (cases[1], 1), (cases[3], 0):
            assert_true(f"would have {outcome}", [left[way] for way in left if way >> cell & 1 == is_shaded], allowed)
    else:
        assert_true(words, left.values(), allowed)


def test_a_value_between_two_allowed_ones_is_named_as_it_is():
    demand = Demand("the 4", frozenset({3, 7}), "cells")
    assert [demand.outcome(*each) for each in [(4, 6), (5, 5), (0, 2), (8, 9)]] == [
        "4 to 6",
        "5",
        "at most 2",
        "at least 8",
    ]


def test_a_cut_that_could_forbid_an_answer_is_caught(monkeypatch):
    monkeypatch.setattr(cuts, "_members_to_blame", lambda shape, walk: list(walk.parents)[:1])
    with pytest.raises(EngineError, match="could forbid an answer"):
        verify(Puzzle("akichiwake", [[5, *[None] * 3], *[[None] * 4] * 3], [[0] * 4] * 4))


@pytest.mark.parametrize("step", [40, slow(2)])
def test_kuromasu_declared_with_sees_has_the_published_answers_and_levels(own_genre, step):
    own_genre(Genre("sight", words="", numbers=[1], clue=lambda board, cell, number: [Sees(cell, number)]))
    for record in corpus("kuromasu")[::step]:
        ours = from_record(record)
        result = verify(declared := Puzzle("sight", ours.grid), engine="sat")
        assert (result.verdict, result.answers) == ("unique", (ours.answer,))
        if ours.board.size <= 100:
            one, other = (grade(each, engine="sat") for each in (declared, ours))
            assert one.level == other.level


@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_no_genre_of_ours_is_a_function(genre):
    puzzle = brute.random_puzzles(genre, 1, seed=1, sizes=[(4, 3)])[0].with_clues({0: 1})
    kinds = [each.as_data(puzzle.board) for each in genre_of(puzzle).constraints(puzzle)]
    assert "'value'" not in str(kinds)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Sees(0, 1, rays=[[1, 2], [2]]), "share no cell"),
        (lambda: Sees(0, 1, rays=[[0]]), "leave out its own"),
        (lambda: Sees(0, 1, rays=[1, 2]), "list of lists"),
        (lambda: Sees(0, 1, rays=[[9]]), "off the 2x2 board"),
        (lambda: Sees((0, 0), 1), "whole number"),
        (lambda: Group(0, 1, within=[1]), "must be among"),
        (lambda: Group(0, 1, reaching=[-1]), "off the 2x2 board"),
        (lambda: Group([(0, 1)], 1), "flat list"),
        (lambda: Joined([0, 4]), "off the 2x2 board"),
    ],
)
def test_a_mistake_in_the_arguments_is_given_with_its_line(own_genre, make, words):
    own_genre(Genre("odd", words="", always=lambda *_: [make()]))
    with pytest.raises(InputError, match=rf"test_sight_and_groups.py:\d+: .*{words}"):
        verify(Puzzle("odd", [[None] * 2] * 2))


def test_a_conflict_and_a_step_name_their_rule(own_genre):
    doors = Puzzle("one-room-one-door", [[0, 0], [None, None]], [[0, 1], [0, 1]])
    assert "the rooms at r1c1 and r1c2" in diagnose(doors).reason
    block = Puzzle("oasis", [["?", "?"], ["?", None]])
    assert hint(block).steps[0].reason == "otherwise the 2×2 block from r1c1 to r2c2 would be all unshaded"
    corners = Count([0, 3], [1, 2], subject="the two corners", otherwise="would both be empty")
    own_genre(Genre("named", words="", always=lambda *_: [corners]))
    assert hint(Puzzle("named", [["?", None], [None, None]])).steps[0].reason == (
        "otherwise the two corners would both be empty"
    )


@pytest.mark.parametrize("count", [40, slow(800)])
def test_circles_that_reach_each_other_keep_every_answer(count):
    """These rules share literals and a clause on the sum, so they are compared together, with some switched off."""
    for seed in range(count):
        rng = random.Random(seed)
        board = board_of(*rng.choice(SIZES))
        every, circles = indexed(board, brute.shadings), rng.sample(range(board.size), rng.randint(2, 4))
        answer, is_shaded = rng.choice(every), rng.random() < 0.2
        model, on = GridModel(board, Deadline()), []
        for cell in circles:
            rules = [Group(cell, number, shaded=is_shaded, reaching=circles) for number in range(4)]
            rule = next(each for each in rules if each.holds(board, answer) or rng.random() < 0.1)
            rule.encode(model, switch := model.new_literal())
            if rng.random() < 0.8:
                on.append((switch, rule))
        expected = {way for way in every if all(rule.holds(board, way) for _, rule in on)}
        assert answers_of(model, "sat", [switch for switch, _ in on]) == expected, seed
