"""Construction and validation of a board's partition into rooms."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain
from operator import and_, ne

from csp_puzzles.core.board import Board, Cell, Edge, rows_of
from csp_puzzles.core.errors import InputError, quoted

LooseBorders = tuple[tuple[Cell, Cell], ...]
"""Borders that have the same room on both sides. Users see each as the two cells that it lies between."""


class Rooms(tuple[tuple[int, ...], ...]):
    """Rows of room numbers, which count from 0 in reading order.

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

    Every connected piece of a room has at least one such cell, and a rectangle has exactly one.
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


def rooms_and_loose_borders(board: Board, has_border: Callable[[int, int], bool]) -> tuple[Rooms, LooseBorders]:
    """Return the rooms that some borders enclose, and those of the borders that end inside a room.

    `has_border` is asked about two neighbours, the earlier first.
    """
    labels = [0] * board.size
    for label, room in enumerate(board.regions(range(board.size), lambda a, b: not has_border(min(a, b), max(a, b)))):
        for cell in room:
            labels[cell] = label
    loose = [(a, b) for a, b in chain(*board.edges) if labels[a] == labels[b] and has_border(a, b)]
    return Rooms(rows_of(labels, board.width)), as_loose_borders(board, loose)


def as_loose_borders(board: Board, edges: Iterable[Edge]) -> LooseBorders:
    return tuple((board.cell(one), board.cell(other)) for one, other in sorted(edges))


def edges_between(board: Board, pairs: object) -> frozenset[Edge]:
    """Return the edges that loose borders stand on, given as pairs of (row, column) in either order."""
    if not isinstance(pairs, list | tuple) or not all(board.holds_cells(pair) and len(pair) == 2 for pair in pairs):
        raise InputError("each of the loose borders must be a pair of [row, column] on the board, counted from 0")
    edges = set()
    for pair in pairs:
        one, other = sorted(map(board.index, pair))
        if other not in board.neighbours[one]:
            raise InputError(f"{border_name(board, (one, other))} cannot be drawn: those cells share no edge")
        edges.add((one, other))
    return frozenset(edges)


def border_name(board: Board, edge: Edge) -> str:
    return f"the border between {board.name(edge[0])} and {board.name(edge[1])}"


def check_rooms_stay_whole(board: Board, rooms: Rooms, loose: Collection[Edge]) -> None:
    """Refuse loose borders that close off a part of a room, since the board would then show two rooms."""
    labels = rooms.labels
    walled, _ = rooms_and_loose_borders(board, lambda a, b: labels[a] != labels[b] or (a, b) in loose)
    for edge in sorted(loose):
        if walled.labels[edge[0]] != walled.labels[edge[1]]:
            raise InputError(
                f"{border_name(board, edge)} is not loose, as it cuts a room in two: give each part a room"
            )
