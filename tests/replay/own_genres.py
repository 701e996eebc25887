"""A genre for each kind of declared rule, and for several in one number, each with what its numbers ask."""

from functools import partial

from csp_puzzles import Count, Genre, Group, Joined, Same, Sees, Value
from csp_puzzles.rules.declared.runs import runs
from tests import brute
from tests.replay.facts import (
    Fact,
    around,
    count,
    group_size,
    largest_unshaded,
    name,
    number_name,
    ray,
    reached,
    room_of,
    seen,
)

AMONG = "among the cells that it counts"
BLOCK = [(0, 0), *brute.STEPS, *brute.CORNERS]
OWN = {}


def own(name, clue, numbers, **traits):
    """Declare a genre. The decorated function gives the facts of one number."""
    return lambda facts: OWN.setdefault(
        name, (partial(Genre, name, words="", clue=clue, numbers=numbers, **traits), facts)
    )


def own_facts(puzzle):
    facts = OWN[puzzle.genre][1]
    numbers = [(cell, clue) for cell, clue in brute.clues_of(puzzle).items() if clue != "?"]
    return [fact for cell, clue in numbers for fact in facts(puzzle, cell, clue, number_name(puzzle, cell))]


def group_within(cell, area, shaded):
    return 0 if cell in shaded else len(brute.group_of(cell, [each for each in area if each not in shaded]))


@own("islands", lambda board, cell, n: [Group(cell, {n, n + 2}, shaded=True)], range(1, 6), shades_numbers=True)
def _islands(puzzle, cell, n, subject):
    return [Fact(subject, "cells in its shaded group", partial(group_size, puzzle, cell), {n, n + 2}, rises=True)]


@own("yards", lambda board, cell, n: [Group(cell, n, within=board.around(cell, BLOCK))], range(1, 10))
def _yards(puzzle, cell, n, subject):
    value = partial(group_within, cell, around(puzzle, cell, BLOCK))
    return [Fact(subject, "cells in its unshaded group", value, {n}, rises=False)]


@own("wells", lambda board, cell, n: [Group(cell, n, reaching=board.circles)], range(1, 8), circles=True)
def _wells(puzzle, cell, n, subject):
    value = partial(reached, puzzle, cell, set(brute.clues_of(puzzle)))
    return [Fact(subject, "circles in reach of its unshaded group", value, {n}, rises=False)]


@own(
    "gates",
    lambda board, cell, n: [Group(cell, n, reaching=board.diagonals[cell], within=board.around(cell, BLOCK))],
    range(5),
)
def _gates(puzzle, cell, n, subject):
    corners, sides = sorted(around(puzzle, cell, brute.CORNERS)), around(puzzle, cell, brute.STEPS)
    names = " and ".join(", ".join(map(name, corners)).rsplit(", ", 1))

    def value(shaded):
        return sum(any(each in sides and each not in shaded for each in brute.beside(corner)) for corner in corners)

    return [Fact(subject, f"cells among {names} in reach of its unshaded group", value, {n}, rises=False)]


@own("off-by-one", lambda board, cell, n: [Sees(cell, {n - 1, n + 1})], range(1, 10), shades_numbers=True)
def _off_by_one(puzzle, cell, n, subject):
    return [Fact(subject, "cells in sight", partial(seen, puzzle, cell), {n - 1, n + 1}, rises=False)]


FAN, OPPOSITE = [(0, 1), (0, 2), (1, 1), (1, 0), (2, 0), (-1, 1)], [(-1, 1), (1, -1)]


def _several_rules(board, cell, n):
    yield Count(board.diagonals[cell], range(1, 5), if_shaded=cell, where="at its corners")
    yield Count(board.around(cell, FAN), n)
    if n == 1 and len(pair := board.around(cell, OPPOSITE)) == 2:
        yield Same(*pair)


@own("several", _several_rules, range(4), shades_numbers=True)
def _several(puzzle, cell, n, subject):
    facts = [
        count(subject, "at its corners", around(puzzle, cell, brute.CORNERS), range(1, 5), ((cell, True),)),
        count(subject, AMONG, around(puzzle, cell, FAN), {n}),
    ]
    if n == 1 and len(pair := around(puzzle, cell, OPPOSITE)) == 2:
        facts.append(Fact(subject, "alike", lambda shaded: (pair[0] in shaded) == (pair[1] in shaded), {True}))
    return facts


def _whole_room(board, cell, n):
    room = board.room_of[cell]
    return [Joined(room, what="room"), Group(room, n, within=room)]


@own("halls", _whole_room, range(1, 9), rooms=True, room_numbers=True, always=runs)
def _halls(puzzle, cell, n, subject):
    room = room_of(puzzle, cell)
    what = f"cells in its {'largest ' * (len(room) > 1)}unshaded group"
    return [Fact(subject, what, partial(largest_unshaded, room), {n}, rises=False)]


def _blocked(lines, shaded):
    return sum(any(each in shaded for each in line) for line in lines)


def _compass(monotone, board, cell, n):
    lines = [line[:2] for line in board.rays[cell]]
    return [Value(partial(_blocked, lines), n, monotone=monotone, what="directions with a shaded cell")]


def _compass_facts(puzzle, cell, n, subject):
    lines = [ray(puzzle, cell, step)[:2] for step in brute.STEPS]
    return [Fact(subject, "directions with a shaded cell", partial(_blocked, lines), {n})]


own("compass", partial(_compass, False), range(5))(_compass_facts)
own("monotone-compass", partial(_compass, True), range(5))(_compass_facts)
