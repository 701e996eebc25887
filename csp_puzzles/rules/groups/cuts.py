"""The cuts of a `Group`, each reduced to the cells that cause the violation.

A group that is too large is refuted by a few of its members, and one that is too small by its boundary. One that falls
between two allowed values needs both.
"""

from collections.abc import Iterable, Iterator

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.errors import EngineError
from csp_puzzles.rules.groups.flood import flood_of
from csp_puzzles.rules.groups.shape import Shape, Walk


class GroupCuts:
    """The separator of one group. Bit n of `allowed` says that the value n is allowed."""

    def __init__(self, shape: Shape, allowed: int) -> None:
        self._shape, self._allowed = shape, allowed
        self._read: set[int] = set()
        self._passed: Shading | None = None
        """The shaded cells among those read, in the last shading that passed. Most rounds change none of them."""

    def __call__(self, board: Board, shading: Shading) -> Iterable[list[int]]:
        if shading & self._read == self._passed:
            return ()
        shape, allowed = self._shape, self._allowed
        walks = list(shape.walks(board, shading, allowed.bit_length()))
        value = max([walk.value for walk in walks], default=0)
        if not allowed >> value & 1:
            return _cuts(board, shape, allowed, shading, walks, value)
        self._read = set(shape.starts)
        for walk in walks:
            self._read.update(walk.parents, walk.boundary)
        self._passed = shading & self._read
        return ()


def _cuts(
    board: Board, shape: Shape, allowed: int, shading: Shading, walks: list[Walk], value: int
) -> Iterator[list[int]]:
    too_many = allowed.bit_length()
    if value >= too_many:
        for walk in walks:
            if walk.value >= too_many:
                yield _checked_cut(board, shape, allowed, _members_to_blame(shape, walk), ())
        return
    outsiders = {cell for walk in walks for cell in walk.boundary}
    outsiders.update([cell for cell in shape.starts if (cell in shading) != shape.shaded])
    members: Iterable[int] = ()
    if allowed & (1 << value) - 1:
        members = _members_to_blame(shape, next(walk for walk in walks if walk.value == value))
    yield _checked_cut(board, shape, allowed, members, outsiders)


def _members_to_blame(shape: Shape, walk: Walk) -> Iterable[int]:
    """Return members that give the walk's value by themselves."""
    if shape.reaching is None:
        return walk.parents.keys()
    members = {next(iter(walk.parents))}
    for cell in walk.touched.values():
        while cell not in members:
            members.add(cell)
            cell = walk.parents[cell]
    return members


def _checked_cut(
    board: Board, shape: Shape, allowed: int, members: Iterable[int], outsiders: Iterable[int]
) -> list[int]:
    """Return the clause that one of these cells flips, once a flood fill confirms that it forbids no answer."""
    flood = flood_of(board, shape)
    least = flood.value(mask_of(members))
    if allowed >> least and (allowed & (2 << flood.value(~mask_of(outsiders))) - 1) >> least:
        raise EngineError(f"a cut of the group at {board.name(shape.starts[0])} could forbid an answer")
    return [*[-shape.member(cell) for cell in members], *map(shape.member, outsiders)]
