"""Tests that generated puzzles vary in their count of shaded cells, are no duds, and have the steps asked for."""

import time
from statistics import mean, pstdev

import pytest

from csp_puzzles import (
    Count,
    Genre,
    Group,
    InputError,
    UndecidedError,
    UnreachableError,
    dumps,
    fill,
    generate,
    generate_many,
    grade,
    verify,
)
from csp_puzzles.core import deadline
from csp_puzzles.core.puzzle import blank
from csp_puzzles.engines.solver_thread import wait_for
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.making.path_measures import largest_packing
from csp_puzzles.reasoning.techniques import techniques_of
from tests.support import EVERY_GENRE, cli, records, shared_input, slow


@pytest.mark.parametrize(
    ("genre", "settings", "usual"),
    [
        ("kuromasu", {"difficulty": "easy"}, 19),
        slow("kuromasu", {}, 19),
        slow("kuromasu", {"level": 2}, 26),
        slow("usowan", {"level": 1}, 26),
        slow("context", {"level": 1}, 27),
        slow("kurochute", {"level": 1}, 23),
        slow("smullyan", {"level": 1}, 26),
    ],
)
def test_the_count_of_shaded_cells_varies_around_its_mean(genre, settings, usual):
    counts = [len(each.shading) for each in generate_many(genre, 40, 10, code="count", engine="sat", **settings)]
    assert mean(counts) == pytest.approx(usual, abs=1)
    assert 1.3 < pstdev(counts) < 2.7


def test_the_packing_of_a_bare_heyawake_is_measured():
    assert largest_packing(shared_input("cases/bare-heyawake.json"), deadline.Deadline()) > 12


@pytest.mark.parametrize(("genre", "count"), [("heyawake", 4), slow("heyawake", 50), slow("ayeheya", 20)])
def test_an_easy_puzzle_has_enough_to_shade_and_no_large_packing(genre, count):
    for puzzle in generate_many(genre, count, 8, level=1, themed=True, code="dull", engine="sat"):
        assert len(puzzle.shading) >= 0.2 * 64
        known = set()
        for step in grade(puzzle, engine="sat").steps:
            room = set(puzzle.board.cells(puzzle.room_of(puzzle.board.index(step.cell))))
            assert step.technique != "packing" or len(room - known) <= 12
            known.add(step.cell)


@pytest.mark.parametrize(
    ("genre", "settings", "level", "steps"),
    [
        ("kuromasu", {"technique": "wall=3", "level": 2}, 2, {"wall": 3}),
        ("usowan", {"technique": ["trial=3", "Wall"]}, 3, {"trial": 3, "wall": 1}),
        ("hitori", {"technique": {"pair": 2}}, 3, {"pair": 2}),
        ("kuromasu", {"technique": "chain"}, 4, {"chain": 1}),
        slow("kuromasu", {"technique": "trial=4", "difficulty": "medium"}, 3, {"trial": 4}),
        slow("kuromasu", {"technique": "trial=4", "themed": True}, 3, {"trial": 4}),
        slow("heyawake", {"technique": "long-run=8", "level": 1}, 1, {"long-run": 8}),
        slow("oasis", {"technique": "wall=3"}, 3, {"wall": 3}),
    ],
)
def test_the_path_has_the_steps_that_are_asked_for(genre, settings, level, steps):
    puzzle = generate(genre, 8, code="teach", engine="sat", **settings)
    graded = grade(puzzle, engine="sat")
    assert graded.level == level
    assert all(graded.techniques[name] >= count for name, count in steps.items())
    assert generate(genre, engine="sat", **puzzle.extra) == puzzle


def test_fill_and_the_commands_take_a_technique():
    options = "--technique", "wall=2", "--technique", "trial", "--code", "a", "--engine", "sat", "--format", "json"
    made = cli("generate", "kuromasu", *options)
    assert records(made)[0]["technique"] == {"trial": 1, "wall": 2}
    pattern = generate("kuromasu", 7, level=3, code="b", engine="sat").bare()
    filled = cli("fill", "-", *options, input=dumps(pattern.with_clues(dict.fromkeys(pattern.clues, "?"))))
    for result in made, filled:
        techniques = records(cli("grade", result.stdout, "--format", "json"))[0]["techniques"]
        assert techniques["wall"] >= 2
        assert techniques["trial"] >= 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"technique": "pair"}, "but not 'pair'"),
        ({"technique": "wall", "level": 1}, "needs level 2"),
        ({"technique": "trial", "difficulty": "easy"}, "needs level 3"),
        ({"technique": "trial", "logic": "direct"}, "needs level 3"),
        ({"technique": "wall=0"}, "such as trial=6"),
        ({"technique": "wall=50"}, "49 cells cannot have 50 steps"),
        ({"technique": 3}, "such as trial=6"),
    ],
)
def test_a_technique_that_is_lacking_is_refused_at_once(settings, words):
    with pytest.raises(InputError, match=words):
        generate("kuromasu", **settings)


def test_a_ladder_leaves_out_the_levels_that_lack_the_technique():
    made = generate_many("kuromasu", 2, 6, level="1-3", technique="wall", code="a", engine="sat")
    assert [grade(each, engine="sat").level for each in made] == [2, 3]


def test_too_many_steps_end_in_the_most_that_was_reached(monkeypatch):
    monkeypatch.setattr("csp_puzzles.making.generate.WORK_ON_ANY_BOARD", -40_000)
    with pytest.raises(UndecidedError, match=r"the most that was reached is technique=\"wall=\d"):
        generate("kuromasu", 5, level=2, technique="wall=20", code="a", engine="sat")
    with pytest.raises(UnreachableError, match=r"the most that was reached is technique=\"wall=\d"):
        fill(blank("kuromasu", 4, 4), level=2, technique="wall=15", code="a", engine="sat", timeout=1)


@pytest.mark.slow
@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_a_genre_lists_every_technique_that_its_puzzles_have(genre):
    for puzzle in generate_many(genre, 3, 7, level="2-4", code="names", engine="sat"):
        assert grade(puzzle, engine="sat").techniques.keys() <= set(techniques_of(GENRES[genre]))


@pytest.mark.parametrize("genre", ["kuromasu", "usowan", slow("heyawake"), slow("context"), slow("oasis")])
def test_level_5_does_not_solve_level_6(genre):
    assert grade(generate(genre, 9, level=6, code="six", engine="sat"), engine="sat").level == 6


def test_a_busy_machine_gets_as_far_as_an_idle_one(monkeypatch):
    expected = generate("kuromasu", 7, apart=True, code="busy", engine="sat")
    hours = iter(range(0, 10**12, 3600))
    monkeypatch.setattr(deadline.time, "monotonic", lambda: next(hours))
    assert generate("kuromasu", 7, apart=True, code="busy", engine="sat") == expected


def test_waiting_for_a_slow_solver_is_no_work(monkeypatch):
    monkeypatch.setattr(deadline.time, "process_time", lambda: 0)
    limit = deadline.WorkLimit(1)
    assert wait_for(lambda: time.sleep(0.1) or "solved", lambda: None, limit) == "solved"
    with pytest.raises(UndecidedError, match="search budget"):
        limit.check()


def test_a_genre_with_both_rooms_and_circles_is_generated(own_genre):
    own_genre(
        Genre(
            "courtyards",
            words="A number counts the circles that it reaches. Each room of four cells or more has a shaded one.",
            numbers=range(1, 8),
            rooms=True,
            circles=True,
            clue=lambda board, cell, number: [Group(cell, number, reaching=board.circles)],
            always=lambda board, rooms: [Count(room, range(1, 99)) for room in rooms if len(room) > 3],
        )
    )
    puzzle = generate("courtyards", 6, level=2, code="a", engine="sat")
    assert verify(puzzle.bare()).answers == (puzzle.answer,)
    assert len(puzzle.room_cells) > 3
