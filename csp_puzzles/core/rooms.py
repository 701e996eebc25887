"""This module builds and checks the partition of a board into rooms."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from operator import and_, ne

from csp_puzzles.core.board import Board, rows_of
from csp_puzzles.core.errors import InputError, quoted


class Rooms(tuple[tuple[int, ...], ...]):
    """Rooms are rows of room numbers, which count from 0 in reading order.

    Puzzles share them, so they are checked once.
    """

    @cached_property
    def labels(self) -> tuple[int, ...]:
        return tuple(chain(*self))

    @cached_property
    def cells(self) -> tuple[tuple[int, ...], ...]:
        rooms: list[list[int]] = [[] for _ in range(max(self.labels) + 1)]
        for cell, room in enumerate(self.labels):
            rooms[room].append(cell)
        return tuple(map(tuple, rooms))


def rooms_labelled(board: Board, labels: Sequence[object]) -> Rooms:
    """Return the rooms for these labels, which give each cell a number or a name in reading order."""
    if not set(map(type, labels)) <= {int, str}:
        cell = next(cell for cell, label in enumerate(labels) if type(label) not in (int, str))
        raise InputError(f"{board.name(cell)} has no room: give it a number or a name")
    number = {label: place for place, label in enumerate(dict.fromkeys(labels))}
    rooms = Rooms(rows_of(list(map(number.__getitem__, labels)), board.width))
    if _corners(rooms) > len(number):
        _check_whole(board, labels)
    return rooms


def _corners(rooms: Rooms) -> int:
    """Count the cells with a border above them and on their left.

    Every piece of a room has one, and a rectangle no more.
    """
    above = chain([None] * len(rooms[0]), rooms.labels)
    left = chain.from_iterable((None, *row[:-1]) for row in rooms)
    return sum(map(and_, map(ne, rooms.labels, above), map(ne, rooms.labels, left)))


def _check_whole(board: Board, labels: Sequence[object]) -> None:
    first: dict[object, int] = {}
    for region in board.regions(range(board.size), lambda a, b: labels[a] == labels[b]):
        label = labels[region[0]]
        if first.setdefault(label, region[0]) != region[0]:
            raise InputError(
                f"room {quoted(label)} is in separate pieces, "
                f"one at {board.name(first[label])} and one at {board.name(region[0])}"
            )


def rooms_bordered(board: Board, has_border: Callable[[int, int], bool]) -> Rooms:
    """Return the rooms that some borders enclose. `has_border` is asked about two neighbours, the earlier first."""
    labels = [0] * board.size
    for label, room in enumerate(board.regions(range(board.size), lambda a, b: not has_border(min(a, b), max(a, b)))):
        for cell in room:
            labels[cell] = label
    for one, other in chain(*board.edges):
        if labels[one] == labels[other] and has_border(one, other):
            raise InputError(f"the border between {board.name(one)} and {board.name(other)} ends inside a room")
    return Rooms(rows_of(labels, board.width))
