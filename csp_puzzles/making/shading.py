"""Random shadings that keep the two shared rules, and local changes to those shadings.

The shared rules are that no two shaded cells share an edge, and that the unshaded cells are connected.
"""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.connectivity import can_shade, splits
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.numbering import Ties

_MAX_SHOVES = 12  # a move that disturbs more than this is no longer local

Wanted = Callable[[Container[int], int], Sequence[int]]
"""A function of a shading and an unshaded cell, which returns nearby cells of which one must be shaded but none is."""


def draw_shading(board: Board, rng: Rng, count: int, start: Iterable[int] = (), fixed: Collection[int] = ()) -> Shading:
    """Return `start` with random cells shaded too, up to `count` in all. The `fixed` cells stay as they are."""
    editor = ShadingEditor(board, start, rng, fixed)
    editor.top_up(range(board.size), count)
    return frozenset(editor.shaded)


class ShadingEditor:
    """An editor that flips cells while it keeps the shared rules, the `fixed` cells and the `ties` of equal cells.

    It repairs what a flip breaks by further flips, as in min-conflicts search. Whenever a method returns False, the
    caller must `undo`.
    """

    def __init__(
        self,
        board: Board,
        shaded: Iterable[int],
        rng: Rng,
        fixed: Collection[int] = (),
        wanted: Wanted | None = None,
        ties: Ties | None = None,
    ) -> None:
        self._board, self._rng, self.fixed, self._wanted, self.ties = board, rng, fixed, wanted, ties or {}
        self.shaded = set(shaded)
        self.flipped: set[int] = set()
        """The cells that have changed since the last `commit`."""

    def commit(self) -> None:
        self.flipped = set()

    def undo(self) -> None:
        self.shaded ^= self.flipped
        self.commit()

    def impose(self, wishes: Mapping[int, bool]) -> bool:
        """Give these cells these shades, and flip whichever others the rules then require."""
        freed: list[int] = []
        for cell in sorted(wishes, key=wishes.__getitem__):
            if wishes[cell] != (cell in self.shaded):
                more = self._shove(cell, wishes) if wishes[cell] else self._toggle(cell)
                if more is None:
                    return False
                freed += more
        return not any(cell in self.fixed for cell in self.flipped) and self.shade_required(freed, wishes)

    def shade_required(self, cells: Iterable[int], held: Container[int] = ()) -> bool:
        """Shade the cells that `wanted` asks for around these cells, and then around any that this unshades."""
        pending, shoves = list(cells), 0
        while pending and self._wanted:
            cell = pending.pop()
            if cell in self.shaded:
                continue
            wanted = self._wanted(self.shaded, cell)
            if not wanted:
                continue
            choices = self._rng.shuffled([each for each in wanted if each not in self.fixed and each not in held])
            if not any(map(self._shade_if_free, choices)):
                if not choices or shoves == _MAX_SHOVES:
                    return False
                freed = self._shove(choices[0], held)
                if freed is None:
                    return False
                pending += freed
                shoves += 1
            pending.append(cell)
        return True

    def top_up(self, cells: Iterable[int], count: int) -> None:
        """Shade those of these cells that can be, until `count` are shaded in all."""
        for cell in self._rng.shuffled(cells):
            if len(self.shaded) >= count:
                return
            if cell not in self.shaded:
                self._shade_if_free(cell)

    def _shade_if_free(self, cell: int) -> bool:
        """Shade this cell and those tied to it if nothing has to make way, and return whether that was so."""
        group = self.ties.get(cell) or (cell,)
        for index, each in enumerate(group):
            if each in self.fixed or not can_shade(self._board, self.shaded, each):
                self.shaded.difference_update(group[:index])
                return False
            self.shaded.add(each)
        self.flipped.symmetric_difference_update(group)
        return True

    def _shove(self, cell: int, held: Container[int]) -> list[int] | None:
        """Shade this cell and those tied to it. Return the cells that were unshaded to make way, or None on failure."""
        board, shaded = self._board, self.shaded
        group = self.ties.get(cell) or (cell,)
        freed: list[int] = []
        for each in group:
            touching = self._rng.shuffled([other for other in board.diagonals[each] if other in shaded])
            in_the_way = [other for other in board.neighbours[each] if other in shaded]
            while in_the_way or splits(board, shaded, each):
                candidates = in_the_way or touching
                if not candidates:
                    return None
                other = candidates.pop()
                if other in group:
                    return None
                if other in shaded:
                    freed += self._toggle(other)
            shaded.add(each)
            self.flipped ^= {each}
        is_barred = any(each in self.fixed for each in (*group, *freed)) or any(each in held for each in freed)
        return None if is_barred else freed

    def _toggle(self, cell: int) -> Sequence[int]:
        """Flip this cell and those tied to it, with no check, and return them."""
        group = self.ties.get(cell) or (cell,)
        self.shaded.symmetric_difference_update(group)
        self.flipped.symmetric_difference_update(group)
        return group
