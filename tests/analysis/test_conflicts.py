"""What `diagnose` says of a puzzle with no answer, and what it keeps when the time runs out."""

from itertools import count

import pytest

from csp_puzzles import UndecidedError, UnreachableError, diagnose, fill, repair
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.engines.model import Model
from csp_puzzles.engines.sat import SatEngine
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.solving import time_slices
from csp_puzzles.solving.conflict import minimal_conflict
from tests import brute
from tests.replay.player import player_of, printed
from tests.support import AMBIGUOUS, EVERY_GENRE, IMPOSSIBLE, KUROMASU, cli, records, slow, typed

HARD_OASIS = "https://puzz.link/p?oasis/10/10/g3g6k4s46m2l4zzz"


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("one-room-one-door/0 . 0 ./. . . .//a a b b/a a b b", "the rooms at r1c1 and r1c3 share at most one door"),
        ("akichiwake/2 . ./. . ./. . .//a a b/a a b/b b b", "the 2 at r1c1 needs 2 cells in its room's largest"),
        ("usowan/4 . 4/. . .//a a a/a a a", "must have exactly one false number among the 4 at r1c1 and"),
        ("oasis/. . ./. 2 ./. . .", "the 2 at r2c2 needs 2 circles in reach, but can have at most 0"),
        ("ayeheya/. ./. .//a a/a b", "the room at r1c1 allows no shading at all, as its shape changes"),
        ("kuromasu/5 . 2/. . ./. . 4", "r1c1 must see 5 cells; and the 2 at r1c3 must see 2 cells. Step by step: "),
    ],
)
def test_a_conflict_says_what_its_constraints_ask(board, words):
    assert words in diagnose(typed(board), engine="sat").reason


def test_repair_and_fill_say_so_too():
    draft = typed("heyawake/0 . . . .//a b c d e")
    for mend in repair, fill:
        with pytest.raises(UnreachableError, match=r"r1c. to r1c. crosses two room borders, so it needs a"):
            mend(draft)


@pytest.mark.parametrize("number", [25, slow(300)])
@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_the_steps_of_a_conflict_can_be_replayed(genre, number):
    told = 0
    for puzzle in brute.random_puzzles(genre, number, "conflict", [(3, 3), (4, 3), (4, 4), (5, 4)]):
        result = diagnose(puzzle, engine="sat")
        if steps := (result.reason or "").partition(". Step by step: ")[2]:
            stays = genre in ("usowan", "oasis")  # a room's numbers and a circle stay unshaded in any case
            known = {cell: shade for cell, shade in printed(puzzle).items() if stays or cell in result.conflict}
            player_of(puzzle).replay_chain(known, steps)
            told += 1
    assert told or number < 100


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_a_deterministic_conflict_is_the_one_that_plain_deletion_finds(genre):
    for puzzle in brute.random_puzzles(genre, 12, "deletion", [(3, 3), (4, 3)]):
        constraints = kept = genre_of(puzzle).constraints(puzzle)
        if conflict := minimal_conflict(puzzle, constraints, Deadline()):
            for constraint in reversed(constraints):
                fewer = [each for each in kept if each is not constraint]
                kept = fewer if minimal_conflict(puzzle, fewer, Deadline()) else kept
            assert conflict == kept


class Countdown(Deadline):
    """A limit that is reached at its nth check."""

    def __init__(self, checks):
        super().__init__(None)
        self._checks = checks

    def check(self):
        self._checks -= 1
        if self._checks < 0:
            raise UndecidedError("the time is up")


@pytest.mark.parametrize("puzzle", [KUROMASU, AMBIGUOUS, IMPOSSIBLE])
def test_a_known_verdict_is_kept_whenever_the_time_runs_out(puzzle, monkeypatch):
    whole = diagnose(puzzle, engine="sat")
    for checks in count():
        monkeypatch.setattr("csp_puzzles.analysis.diagnose.Deadline", lambda _, checks=checks: Countdown(checks))
        result = diagnose(puzzle, engine="sat")
        assert result.verdict == whole.verdict
        for key in "suspects", "open", "redundant":
            assert set(getattr(result, key)) <= set(getattr(whole, key))
        if result.complete:
            assert checks
            assert result == whole
            break


def test_solves_that_are_cut_short_and_resumed_give_the_same_diagnosis(monkeypatch):
    puzzles = [each for genre in EVERY_GENRE for each in brute.random_puzzles(genre, 6, "slices", [(4, 4)])]
    wholes = [diagnose(puzzle, engine="sat") for puzzle in puzzles]
    monkeypatch.setattr(time_slices, "_FIRST_SECONDS", 1e-6)
    for puzzle, whole in zip(puzzles, wholes):
        result = diagnose(puzzle, engine="sat")
        assert (result.verdict, result.suspects, result.complete) == (whole.verdict, whole.suspects, True)


@pytest.mark.parametrize("checks", range(3))
def test_an_engine_that_was_stopped_while_loading_loses_no_clause(checks):
    model = Model(1, Countdown(checks))
    model.clauses += [(1,)] * 30_000 + [(-1,)]
    engine = SatEngine(model)
    with pytest.raises(UndecidedError):
        engine.solve()
    model.deadline = Deadline()
    assert engine.solve() is None


@pytest.mark.slow
def test_a_board_whose_parts_are_hard_to_solve_still_gets_its_verdict_and_a_conflict():
    result = cli("diagnose", HARD_OASIS, "--timeout", 2, "--format", "json")
    (record,) = records(result)
    assert result.exit_code == 1
    assert record["verdict"] == "none"
    assert [0, 1] in record["conflict"]
