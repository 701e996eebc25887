import random
import re
from contextlib import nullcontext

import pytest

from csp_puzzles import Answer, InputError, check, loads, verify
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.symmetry import fingerprint, transformed
from csp_puzzles.genres.catalogue import genre_named, genre_of
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop
from tests import brute
from tests.support import EVERY_GENRE, GENRES, ROOT, USOWAN, samples, typed


@pytest.mark.parametrize(
    ("grid", "rows", "rule", "cells"),
    [
        ("? ./. .", "#./..", "shaded-number", [(0, 0)]),
        (". ./. .", "##/..", "adjacent", [(0, 0), (0, 1)]),
        (". . ./. . ./. . .", ".#./#../...", "disconnected", [(0, 0)]),
        ("2 ./. .", "../..", "count", [(0, 0)]),
        ("0 ./. .//a a/a a", "../..", "no-liar", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("1 ./. 4//a a/a a", "../..", "many-liars", [(0, 0), (1, 1)]),
        ("heyawake/. 2/. .//a a/b b", "#./..", "count", [(0, 0), (0, 1)]),
        ("heyawake/. . ./. . .//a b a/a a a", ".../...", "long-run", [(0, 0), (0, 1), (0, 2)]),
        ("hitori/1 2/1 ?", "../..", "repeat", [(0, 0), (1, 0)]),
        ("yajisan-kazusan/1> ./. 3n", "../.#", "count", [(0, 0), (0, 1)]),
        ("kurochute/1 ./. ?", "../..", "count", [(0, 0), (0, 1), (1, 0)]),
        ("context/1 ./. .", "#./..", "count", [(0, 0), (1, 1)]),
        ("smullyan/1 ./. .", "#./..", "count", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("ayeheya/. ./. .//a a/a a", "#./..", "asymmetric", [(0, 0), (1, 1)]),
        ("ayeheya/. ./. .//a a/a b", "../..", "asymmetric", [(0, 0), (0, 1), (1, 0)]),
    ],
)
def test_each_rule_has_a_board_that_breaks_only_it(grid, rows, rule, cells):
    (broken,) = check(typed(grid), Answer(rows.split("/")))
    assert (broken.rule, list(broken.cells)) == (rule, cells)


@pytest.mark.parametrize(("genre", "count"), samples(150, with_groups=(25, None)))
def test_the_checker_agrees_with_brute_force(genre, count):
    rng = random.Random(0)
    for puzzle in brute.random_puzzles(genre, count, seed="check"):
        good = brute.answers(puzzle)
        for shaded in [*list(good)[:5], *rng.choices(brute.loose_shadings(puzzle.width, puzzle.height), k=8)]:
            assert (not check(puzzle.with_shading(map(puzzle.board.index, shaded)))) == (shaded in good)


def test_arrows_are_typed_in_any_spelling_and_turn_with_the_board():
    (puzzle,) = {typed(f"yajisan-kazusan/{row}/. . . ?") for row in ("1↑ 2↓ 3← ?→", "1^ 2v 3< ?>", "1n 2S 3w ?e")}
    assert puzzle.grid[0] == ("1↑", "2↓", "3←", "?→")
    for puzzle in brute.random_puzzles("yajisan-kazusan", 30, seed="turn"):
        ways = [transformed(puzzle, turn) for turn in range(8)]
        assert len({len(brute.answers(each)) for each in ways}) == len(set(map(fingerprint, ways))) == 1


@pytest.mark.parametrize(
    ("heading", "genre"),
    [
        ("Smullyanic Dynasty", "smullyan"),
        ("Context", "context"),
        ("Club contest", None),
        ("Context: a draft", "context"),
    ],
)
def test_a_genres_name_is_told_from_a_title(heading, genre):
    with nullcontext() if genre else pytest.raises(InputError, match="names no genre"):
        assert [each.genre for each in loads(f"{heading}\n3 .\n. 3")] == [genre]


def test_a_grid_that_follows_a_declared_genre_is_not_taken_for_a_kuromasu():
    with pytest.raises(InputError, match="give each board a heading"):
        list(loads("kurochute\n2 . .\n. . .\n. . 2\n\n3 . .\n. . .\n. . 2"))


def test_a_rooms_number_stands_in_its_first_cell():
    assert typed("heyawake/. ?/1 .//a a/a a").grid == ((1, None), (None, None))
    with pytest.raises(InputError, match="r1c1 and r2c2"):
        typed("heyawake/1 ./. 1//a a/a a")


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_the_example_for_players_is_unique(genre):
    (example,) = loads(genre_named(genre).example)
    assert (example.genre, verify(example, engine="both").verdict) == (genre, "unique")


def test_only_a_genres_own_file_names_it():
    package = ROOT / "csp_puzzles"
    for path in [path for suffix in ("py", "js", "css", "html") for path in package.rglob(f"*.{suffix}")]:
        code = re.sub(r'(?s)""".*?"""', "", path.read_text("utf-8"))  # a docstring may say whose rule it is
        named = {
            name
            for name in [*GENRES, "kurochute", "ayeheya", "yajisan", "smullyan"]
            if re.search(rf"\b{name}\b", code.lower())
        }
        assert not named or (path.suffix == ".py" and {"genres", "codecs"} & set(path.relative_to(package).parts)), path


def test_check_needs_an_answer_of_the_right_shape():
    with pytest.raises(InputError, match="no stored answer"):
        check(USOWAN)
    with pytest.raises(InputError, match="1 rows"):
        check(USOWAN, Answer(("...",)))


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_a_constraint_holds_under_its_selector_and_forbids_nothing_without_it(genre, encoding):
    rng = random.Random(genre)
    for puzzle in brute.random_puzzles(genre, 12, "selector", [(3, 3), (4, 3), (2, 4)]):
        board, constraints = puzzle.board, genre_of(puzzle).constraints(puzzle)
        model = compile_puzzle(puzzle, Deadline(), constraints=())
        selectors = {model.new_literal(): constraint for constraint in constraints}
        for selector, constraint in selectors.items():
            constraint.encode(model, selector)
        loop = CutLoop(model, encoding)
        shadings = [frozenset(map(board.index, each)) for each in brute.shadings(board.width, board.height)]
        shadings = [each for each in shadings if not puzzle.clues_against(each)]
        for shaded in rng.sample(shadings, min(6, len(shadings))):
            chosen = [each for each in selectors if selectors[each].holds(board, shaded) or rng.random() < 0.15]
            assume = [each if each in chosen else -each for each in selectors] + model.literals(shaded)
            assert (loop.answer(assume) is not None) == all(selectors[each].holds(board, shaded) for each in chosen)
