"""Replay of each solving path as a player would follow it: link by link, from just the cells known by then."""

import random
from dataclasses import replace

import pytest

from csp_puzzles import dumps, generate, grade, hint, load
from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.genres.catalogue import genre_named
from csp_puzzles.reasoning.explanation import Explanation
from csp_puzzles.reasoning.path import Inference
from csp_puzzles.reasoning.reasoner import Reasoner
from tests.replay.own_genres import OWN
from tests.replay.player import player_of, printed
from tests.support import CORPUS, EVERY_GENRE, KUROMASU, corpus, slow


def replay(puzzle, steps, known):
    player = player_of(puzzle)
    for step in steps:
        try:
            known = player.take_step(known, step.cell, step.shaded, step.reason, is_strict=step.kind == "lookahead")
        except (AssertionError, KeyError, ValueError) as error:
            error.add_note(f"in the step {step}\nof {dumps(puzzle)}\nwith {known}")
            raise
    return known


def half_solved(puzzle, rng):
    """Return the puzzle with some right marks, and all that is then known."""
    marks = {cell: cell in puzzle.shading for cell in range(puzzle.board.size) if cell not in puzzle.given_cells}
    marks = dict(rng.sample(sorted(marks.items()), int(len(marks) * rng.uniform(0.05, 0.5))))
    dots = puzzle.board.cells([cell for cell in marks if not marks[cell]])
    marked = replace(puzzle.with_shading(set(filter(marks.get, marks))), dots=dots)
    return marked, printed(puzzle) | {puzzle.board.cell(cell): shade for cell, shade in marks.items()}


def replay_every_trial(puzzle):
    """Replay the trials that a path passes over too, as the answer is filled in cell by cell."""
    reasoner, answer, board = Reasoner(puzzle, Deadline(None)), mask_of(puzzle.shading), puzzle.board
    assignment = reasoner.propagate(reasoner.empty(), add=reasoner.all_slots)
    while cells := reasoner.open_cells(assignment):
        known = {board.cell(cell): bool(answer >> cell & 1) for cell in range(board.size) if cell not in cells}
        for cell in cells:
            as_shaded = not answer >> cell & 1
            failing = [rounds for rounds in (0, 1, 4) if not reasoner.probe(assignment, cell, as_shaded, rounds)]
            for rounds in failing[:1]:
                reason = Explanation(reasoner, assignment, cell, as_shaded, rounds).explain()
                replay(puzzle, Inference(3, reason).steps(board), known)
        first = 1 << cells[0]
        assignment = reasoner.propagate(assignment, first & answer, first & ~answer)


def puzzles_of(genre, count):
    """Yield puzzles at each level that the genre has, in turn. Our own test genres are not tuned to reach a level."""
    levels = [None] if genre in OWN else [4, *genre_named(genre).profile.levels]
    for place in range(count):
        size, level = 6 if count == 1 else 7, levels[place % len(levels)]
        wanted = {"level": level} if level else {"difficulty": "minimal"}
        yield generate(genre, size, **wanted, code=f"replay{place}", engine="sat")


@pytest.mark.parametrize("count", [1, slow(7)])
@pytest.mark.parametrize("genre", [*EVERY_GENRE, *OWN])
def test_every_step_follows_from_what_was_told(genre, count, own_genre):
    if genre in OWN:
        own_genre(OWN[genre][0]())
    rng = random.Random(genre)
    for puzzle in puzzles_of(genre, count):
        result = grade(puzzle, engine="sat")
        known = replay(puzzle, result.steps, printed(puzzle))
        assert len(known) + result.unsolved == puzzle.board.size
        marked, known = half_solved(puzzle, rng)
        replay(puzzle, hint(marked, 0, engine="sat").steps, known)
        replay_every_trial(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["false-trials.jsonl", "one-star.jsonl"])
def test_the_reported_boards(name):
    corpus("links")
    for puzzle in load(CORPUS.parent / "inputs" / "cases" / name):
        assert len(replay(puzzle, grade(puzzle, engine="sat").steps, printed(puzzle))) == puzzle.board.size


@pytest.mark.parametrize(
    "words",
    [
        "the 7 at r4c5 needs every cell that it can still see",
        "the 6 at r4c5 comes out right only if it sees at least 2 cells to its left",
        "the 7 at r4c5 comes out right only if it sees at least 5 cells to its left",
        "otherwise the 7 at r4c5 would see no more than 3 cells",
        "it is obvious",
    ],
)
def test_the_replay_refuses_a_false_or_unknown_reason(words):
    player, known = player_of(KUROMASU), printed(KUROMASU)
    player.take(known, [(3, 3)], False, "the 7 at r4c5 comes out right only if it sees at least 3 cells to its left")
    with pytest.raises(AssertionError):
        player.take(known, [(3, 3)], False, words)
