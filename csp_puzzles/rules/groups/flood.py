"""The value of a `Group` for any set of members, by flood fill on bitboards.

The value only rises as members are added. So the cells that are sure to be members give a lower bound, and those that
still may be give an upper one.
"""

from collections.abc import Iterator
from functools import lru_cache

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.rules.groups.shape import Shape

_MAX_VALUES_KEPT = 1024

_mask_of_set = lru_cache(maxsize=256)(mask_of)


class Flood:
    def __init__(self, board: Board, shape: Shape) -> None:
        bits = self._bits = bitboard_of(board)
        self._is_shaded, self._counts_members = shape.shaded, shape.reaching is None
        self.joined_to = bits.diagonal_to if shape.shaded else bits.next_to
        self.starts = mask_of(shape.starts)
        self.area = bits.all if shape.within is None else _mask_of_set(shape.within)
        self.targets = _mask_of_set(shape.reaching or frozenset())
        self.passable = self.area & ~self.targets
        self._values: dict[int, int] = {}

    def spread(self, group: int, members: int) -> tuple[int, int]:
        """Return the group with all the members that it joins, and the cells that this then touches."""
        joined_to, members = self.joined_to, members & self.passable
        touching = joined_to(group)
        while more := touching & members & ~group:
            group |= more
            touching = joined_to(group)
        return group, touching

    def value_of(self, start: int, group: int, touching: int) -> int:
        return (group if self._counts_members else touching & self.targets & ~start).bit_count()

    def groups(self, members: int) -> Iterator[tuple[int, int, int]]:
        """Yield each group that holds a start, as the bit of that start, the group and the cells that it touches."""
        left = self.starts & members
        while left:
            start = left & -left
            group, touching = self.spread(start, members)
            yield start, group, touching
            left &= ~(start if start & self.targets else group)

    def value(self, members: int) -> int:
        return max([self.value_of(*group) for group in self.groups(members)], default=0)

    def values(self, shadings: list[int]) -> list[int]:
        """Return the value under each of these shadings of the area. They are memoized, as small areas have few."""
        known = self._values
        if len(known) > _MAX_VALUES_KEPT:
            known.clear()
        for shading in shadings:
            if shading not in known:
                known[shading] = self.value(shading if self._is_shaded else ~shading)
        return list(map(known.__getitem__, shadings))

    def witness(self, members: int, goal: int) -> tuple[int, int]:
        """Return the value, counted no further than `goal`, and the cells that show it.

        If the goal is reached, those are a few members that reach it alone. If not, they are all the cells that were
        read.
        """
        joined_to, passable, left = self.joined_to, members & self.passable, self.starts & members
        best, looked_at = 0, self.starts
        while left:
            start = group = layer = left & -left
            layers, touching, targets = [], 0, self.targets & ~start
            while layer:
                layers.append(layer)
                group |= layer
                touching |= joined_to(layer)
                value = (group if self._counts_members else touching & targets).bit_count()
                if value >= goal:
                    return goal, group if self._counts_members else self._paths(layers, touching & targets, goal)
                layer = touching & passable & ~group
            best, looked_at = max(best, value), looked_at | group | touching & self.passable
            left &= ~(start if start & self.targets else group)
        return best, looked_at

    def _paths(self, layers: list[int], targets: int, count: int) -> int:
        """Return shortest paths from the first layer to so many of these targets, traced back layer by layer."""
        links = self._bits.diagonal if self._is_shaded else self._bits.beside
        paths = layers[0]
        for target in cells_in(targets)[:count]:
            depth, ends = 0, links[target]
            while not ends & layers[depth]:
                depth += 1
            ends &= layers[depth]
            while not ends & paths:
                cell = ends.bit_length() - 1
                paths |= 1 << cell
                depth -= 1
                ends = links[cell] & layers[depth]
        return paths


flood_of = lru_cache(maxsize=1024)(Flood)
