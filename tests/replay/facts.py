"""What each genre's rules ask, as plain functions of a shading. Nothing here uses the package's rules."""

from collections.abc import Callable, Container
from functools import partial
from typing import NamedTuple

from tests import brute


class Fact(NamedTuple):
    """A fact: while each cell of `when` has its shade, `value(shaded)` is `allowed`. Hints call the value `what`.

    `rises` says whether more shading raises the value, or is None for a value that only trying can bound.
    """

    subject: str
    what: str
    value: Callable
    allowed: Container
    when: tuple = ()
    rises: bool | None = None
    highest: int | None = None


def name(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def number_name(puzzle, cell):
    return f"the {puzzle.grid[cell[0]][cell[1]]} at {name(cell)}"


def all_cells(puzzle):
    return brute.cells_of(puzzle.width, puzzle.height)


def room_of(puzzle, cell):
    return brute.room_cells(puzzle.rooms, puzzle.rooms[cell[0]][cell[1]])


def around(puzzle, cell, steps):
    cells = [(cell[0] + a, cell[1] + b) for a, b in steps]
    return [(r, c) for r, c in cells if 0 <= r < puzzle.height and 0 <= c < puzzle.width]


def ray(puzzle, cell, step):
    return around(puzzle, cell, [(step[0] * n, step[1] * n) for n in range(1, puzzle.width + puzzle.height)])


def length_seen(line, shaded):
    return next((length for length, cell in enumerate(line) if cell in shaded), len(line))


def seen(puzzle, cell, shaded):
    return 0 if cell in shaded else 1 + sum(length_seen(ray(puzzle, cell, step), shaded) for step in brute.STEPS)


def count(subject, where, cells, allowed, when=()):
    cells = sorted(cells)
    return Fact(subject, where, lambda shaded: sum(each in shaded for each in cells), allowed, when, None, len(cells))


def group_size(puzzle, cell, shaded):
    shaded = {each for each in all_cells(puzzle) if each in shaded}
    return len(brute.group_of(cell, shaded, brute.CORNERS)) if cell in shaded else 0


def reached(puzzle, cell, targets, shaded):
    passable = {each for each in all_cells(puzzle) if each not in shaded and each not in targets}
    walked = set() if cell in shaded else brute.group_of(cell, passable)
    return sum(not walked.isdisjoint(brute.beside(other)) for other in targets if other != cell)


def largest_unshaded(room, shaded):
    return brute.largest_group({each for each in room if each not in shaded})


def facts_of_number(puzzle, cell, clue):
    """Return what one number of a built-in genre asks, where that is a count, a sight or a group."""
    subject, near, genre = number_name(puzzle, cell), partial(around, puzzle, cell), puzzle.genre
    unshaded, shaded = ((cell, False),), ((cell, True),)
    if genre == "kuromasu":
        return [Fact(subject, "cells in sight", partial(seen, puzzle, cell), {clue}, rises=False)]
    if genre == "yajisan-kazusan" and isinstance(clue, str):
        line = ray(puzzle, cell, brute.STEPS["→↓←↑".index(clue[-1])])
        return [count(subject, "where its arrow points", line, {int(clue[:-1])}, unshaded)]
    if genre == "kurochute":
        return [count(subject, f"at a distance of {clue}", near([(a * clue, b * clue) for a, b in brute.STEPS]), {1})]
    if genre == "context":
        beside = count(subject, "beside it", near(brute.STEPS), {clue}, unshaded)
        return [beside, count(subject, "at its corners", near(brute.CORNERS), {clue}, shaded)]
    if genre == "smullyan":
        block = partial(count, subject, "in its 3×3 block", near([(0, 0), *brute.STEPS, *brute.CORNERS]))
        return [block({clue}, unshaded), block(set(range(10)) - {clue}, shaded)]
    if genre == "aquapelago":
        return [Fact(subject, "cells in its shaded group", partial(group_size, puzzle, cell), {clue}, rises=True)]
    if genre == "oasis":
        value = partial(reached, puzzle, cell, set(brute.clues_of(puzzle)))
        return [Fact(subject, "circles in reach", value, {clue}, rises=False)]
    if genre == "akichiwake":
        value = partial(largest_unshaded, room_of(puzzle, cell))
        return [Fact(subject, "cells in its room's largest unshaded group", value, {clue}, rises=False)]
    if genre in ("heyawake", "ayeheya", "one-room-one-door"):
        return [count(subject, "in its room", room_of(puzzle, cell), {clue})]
    return []


class _Open(Exception):
    """The signal that a function has asked about a cell that is not known."""


class _Asking:
    def __init__(self, known):
        self._known = known

    def __contains__(self, cell):
        if cell not in self._known:
            raise _Open(cell)
        return self._known[cell]


def outcomes(function, known, may_touch=False):
    """Return every value that a function can take, over all the ways to shade the open cells that it reads."""
    try:
        return {function(_Asking(known))}
    except _Open as question:
        (cell,) = question.args
    shades = [False] if not may_touch and any(known.get(each) for each in brute.beside(cell)) else [False, True]
    return set().union(*[outcomes(function, known | {cell: shade}, may_touch) for shade in shades])


def bounds(puzzle, fact, known):
    """Return the least and the greatest value. A group's come from the known cells alone, with no neighbour steps."""
    if fact.rises is None:
        values = outcomes(fact.value, known)
    else:
        values = [fact.value({cell for cell in all_cells(puzzle) if known.get(cell, rest)}) for rest in (False, True)]
    return min(values), max(values)
