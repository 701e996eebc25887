import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from csp_puzzles import Answer, diagnose, solve, verify
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.solving import cut_loop
from csp_puzzles.solving.compiler import compile_puzzle
from tests import brute
from tests.support import (
    AMBIGUOUS,
    ENGINES,
    GENRES,
    KUROMASU,
    PUBLISHED,
    USOWAN,
    USOWAN_ANSWER,
    cli,
    corpus,
    samples,
    slow,
    slow_puzzle,
    typed,
)


@pytest.mark.parametrize(("genre", "counts"), samples((120, 60), (300, 120), with_groups=((40, 30), (80, 50))))
def test_whole_answer_sets_equal_brute_force(genre, encoding, counts):
    verdicts, engine = Counter(), encoding
    for puzzle in brute.random_puzzles(genre, counts[engine != "sat"], seed=engine):
        expected = brute.answers(puzzle)
        verdict = verify(puzzle, engine=engine).verdict
        assert verdict == ("none", "unique", "multiple")[min(2, len(expected))], puzzle
        verdicts[verdict] += 1
        if len(expected) < (300 if engine == "sat" else 15):
            result = solve(puzzle, 0, engine=engine)
            assert result.complete
            assert sorted(each.shaded for each in result.answers) == sorted(tuple(sorted(each)) for each in expected)
    assert len(verdicts) == 3
    assert min(verdicts.values()) > counts[1] // 24


@pytest.mark.parametrize(("genre", "count"), samples(None, 60, with_groups=(None, 12)))
def test_whole_answer_sets_past_16_cells(genre, count):
    sizes = Counter()
    for puzzle in brute.random_puzzles(genre, count, seed="long", sizes=brute.LONG):
        if len(expected := brute.answers(puzzle)) < 200:
            result = solve(puzzle, 0, engine="both" if len(expected) < 10 else "sat")
            assert {frozenset(each.shaded) for each in result.answers} == expected, puzzle
            sizes[puzzle.width] += bool(expected)
    assert sum(count > 0 for count in sizes.values()) >= 2


@pytest.mark.parametrize("genre", GENRES)
def test_marks_leave_just_the_answers_that_agree_with_them(genre):
    rng = random.Random(1)
    for puzzle in brute.random_puzzles(genre, 100, seed="marks"):
        shade, dot = (rng.choice(brute.cells_of(puzzle.width, puzzle.height)) for _ in "ab")
        marked, answers = replace(puzzle.with_shading([puzzle.board.index(shade)]), dots=[dot]), brute.answers(puzzle)
        expected = {each for each in answers if shade in each and dot not in each}
        assert {frozenset(each.shaded) for each in solve(marked, 0, marks=True, engine="sat").answers} == expected
        for marks, counted in (True, expected), (False, answers):
            assert (
                verify(marked, marks=marks, engine="sat").verdict
                == ("none", "unique", "multiple")[min(2, len(counted))]
            )


@pytest.mark.parametrize("engine", ["sat", slow("cpsat")])
@pytest.mark.parametrize("genre", PUBLISHED)
def test_published_puzzles_are_unique_with_their_answers(genre, engine):
    for record in corpus(genre):
        result = verify(from_record(record).bare(), engine=engine)
        assert (result.verdict, [list(each.rows) for each in result.answers]) == ("unique", [record["answer"]])


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("grid", "verdict"),
    [
        ("? . 3/. ? ?/3 ? ?", "none"),  # the corner would be cut off
        ("? . ?/. ? ?/? ? 5", "multiple"),
        ("? . ?", "unique"),
        ("1 . ?", "none"),
        ("? .", "multiple"),
        (".", "multiple"),
        ("1", "unique"),
    ],
)
def test_small_edges(grid, verdict, engine):
    assert verify(typed(f"kuromasu/{grid}"), engine=engine).verdict == verdict


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("genre", GENRES)
def test_boards_that_only_connectivity_decides(genre, engine):
    verdicts = Counter()
    for puzzle in brute.random_puzzles(genre, 300, seed="walls"):
        loose = [each for each in brute.loose_shadings(puzzle.width, puzzle.height) if brute.fits(puzzle, each)]
        if len(expected := brute.answers(puzzle)) < min(2, len(loose)):
            verdicts[verify(puzzle, engine=engine).verdict, len(expected)] += 1
    assert set(verdicts) == {("none", 0), ("unique", 1)}


def test_a_true_number_can_add_an_answer():
    assert verify(USOWAN).answers == (USOWAN_ANSWER,)
    assert {each.rows for each in verify(AMBIGUOUS).answers} == {USOWAN_ANSWER.rows, ("...", "...", "#..")}


def test_an_answer_that_only_shades_an_unrepeated_number_is_called_so():
    for puzzle in brute.random_puzzles("hitori", 150, seed="lone"):
        if (result := verify(puzzle, engine="sat")).verdict == "multiple":
            differing = set(result.answers[0].shaded) ^ set(result.answers[1].shaded)
            repeated = {
                (r, c)
                for line in brute.lines_of(puzzle.width, puzzle.height)
                for (r, c), (y, x) in permutations(line, 2)
                if puzzle.grid[r][c] == puzzle.grid[y][x] not in (None, "?")
            }
            assert ("not repeated" in result.reason) == repeated.isdisjoint(differing)
    assert "not repeated" in cli("diagnose", "hitori\n1 2\n2 1").stdout


def test_the_reason_names_the_cell_or_room():
    assert "the 9 at r1c2" in verify(typed(". 9/. .")).reason
    assert "the 2 at r1c4" in verify(typed("kuromasu/. . . 2 . . .")).reason
    assert "room at r2c1" in verify(typed("1 ./? .//a a/b b")).reason


@pytest.mark.parametrize("job", [verify, diagnose])
@pytest.mark.parametrize(
    ("grid", "words"),
    [
        (
            "ayeheya/. . ./. . .//a a b/a b b",
            "as its shape changes under a half turn",
        ),
        ("kuromasu/. . ./. 1 ./. . .", "the 1 at r2c2 cannot be met: a cell here sees from 2 to 5"),
        ("heyawake/3 ./. .//a a/b b", "the 3 at r1c1 cannot be met in a room of 2 cells"),
        ("usowan/1 ./? .//a a/b b", "the room at r2c1 has no number that could be its false one"),
        ("kurochute/. ./. 5", "the 5 at r2c2 needs 1 shaded cell at a distance of 5, but counts only 0 cells"),
        (
            "kuromasu/? . ?/. ? ?/? ? 5",
            "one answer shades nothing, which puzz.link does not accept",
        ),
    ],
)
def test_a_plain_cause_is_given_once(job, grid, words):
    reason = job(typed(grid)).reason
    assert reason.endswith(words)
    assert reason.count("cannot be met") == words.count("cannot be met")


@pytest.mark.parametrize(
    ("puzzle", "rows", "stored"),
    [
        (USOWAN, USOWAN_ANSWER.rows, "right"),
        (USOWAN, ("#..", "...", "..."), "unfinished"),
        (USOWAN, ("...", "...", "#.."), "wrong"),
        (AMBIGUOUS, ("...", "...", "#.."), "right"),
        (typed("3 . . ./. . . ./. . . ./. . . ."), ("....", "....", "....", "...#"), "unfinished"),
        (typed("3 . . ./. . . ./. . . ./. . . ."), ("....", "....", "....", "..##"), "wrong"),
    ],
)
def test_a_stored_answer_is_judged(puzzle, rows, stored):
    assert verify(replace(puzzle, answer=Answer(rows))).stored == stored


def test_a_wrong_stored_answer_is_placed():
    assert verify(replace(USOWAN, answer=Answer(("#..", "...", "#..")))).wrong == ((2, 0),)
    assert verify(typed("3 . . ./. . . ./. . . ./. . # #")).wrong == ((3, 2), (3, 3))


def test_solve_says_whether_there_are_more():
    assert solve(USOWAN).complete
    assert not solve(AMBIGUOUS).complete
    assert solve(AMBIGUOUS, 2).complete


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_limit_is_undecided(engine):
    assert verify(KUROMASU, engine=engine, timeout=0).verdict == "undecided"
    assert verify(slow_puzzle(), engine=engine, timeout=1).verdict == "undecided"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_limit_reached_in_the_second_solve_is_not_unique(engine, monkeypatch):
    answers = cut_loop.CutLoop.answers

    def expiring(self, *arguments):
        for shaded in answers(self, *arguments):
            self.model.deadline._end = 0
            yield shaded

    monkeypatch.setattr(cut_loop.CutLoop, "answers", expiring)
    result = verify(USOWAN, engine=engine)
    assert (result.verdict, result.answers) == ("undecided", (USOWAN_ANSWER,))
    found = solve(USOWAN, engine=engine)
    assert (found.answers, found.complete, found.more) == ((USOWAN_ANSWER,), False, False)


def test_both_keeps_the_engine_that_decided(monkeypatch):
    monkeypatch.setattr("csp_puzzles.engines.cpsat.CpSatEngine.solve", lambda *_: Deadline(0).check())
    assert verify(USOWAN, engine="both").verdict == "unique"
    assert solve(USOWAN, engine="both").complete


def test_a_number_that_is_left_out_does_not_cut_another_numbers_sight():
    puzzle = typed("3 2 .")  # judged alone, the 3 is met
    model = compile_puzzle(puzzle, Deadline(), constraints=genre_of(puzzle).constraints(puzzle)[:1])
    assert cut_loop.CutLoop(model).answer() == frozenset()


def test_a_model_past_its_limit_is_undecided(monkeypatch):
    monkeypatch.setattr("csp_puzzles.engines.model.MAX_LITERALS", 10)
    monkeypatch.setattr("csp_puzzles.engines.model._CONSTRAINTS_BETWEEN_COUNTS", 1)
    assert verify(KUROMASU).verdict == "undecided"
    assert "limit of 10 literals" in verify(KUROMASU).reason
