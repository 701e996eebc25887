"""Draws shadings that keep the shared rules, and moves them about."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.connectivity import can_shade, splits
from csp_puzzles.core.rng import Rng

Wanting = Callable[[Container[int], int], Sequence[int]]
"""Given a shading and an unshaded cell: cells around it of which one must be shaded and none is, if there are any."""

_MOST_SHOVES = 12


def draw_shading(board: Board, rng: Rng, count: int) -> Shading:
    """Up to `count` shaded cells."""
    shaded: set[int] = set()
    for cell in rng.shuffled(range(board.size)):
        if len(shaded) == count:
            break
        if can_shade(board, shaded, cell):
            shaded.add(cell)
    return frozenset(shaded)


def share_of(board: Board, rng: Rng, least: int, most: int) -> int:
    """A number of cells from `least` to `most` per cent of the board."""
    return (board.size * rng.between(10 * least, 10 * most) + 500) // 1000


class Shader:
    """A shading that is changed a few cells at a time. The `fixed` cells stay as they are."""

    def __init__(
        self,
        board: Board,
        shaded: Iterable[int],
        rng: Rng,
        fixed: Collection[int] = (),
        wanting: Wanting | None = None,
    ) -> None:
        self._board, self._dice, self._fixed, self._wanting = board, rng, fixed, wanting
        self.shaded = set(shaded)
        self.flipped: set[int] = set()
        """Since the last `keep`."""

    def keep(self) -> None:
        self.flipped = set()

    def undo(self) -> None:
        self.shaded ^= self.flipped
        self.keep()

    def impose(self, wishes: Mapping[int, bool]) -> bool:
        """Shades and unshades these cells, and whichever others that takes. If that fails, the caller must `undo`."""
        changes = [cell for cell, shade in wishes.items() if shade != (cell in self.shaded)]
        if any(cell in self._fixed for cell in changes):
            return False
        freed = [cell for cell in changes if not wishes[cell]]
        for cell in freed:
            self._toggle(cell)
        for cell in filter(wishes.__getitem__, changes):
            if (more := self._shove(cell, wishes)) is None:
                return False
            freed += more
        return self.mend(freed, wishes)

    def mend(self, cells: Iterable[int], held: Container[int] = ()) -> bool:
        """Shades what is wanted around these cells, and then around those that had to make way."""
        pending, shoves = list(cells), 0
        while pending and self._wanting:
            cell = pending.pop()
            if cell in self.shaded or not (wanted := self._wanting(self.shaded, cell)):
                continue
            choices = self._dice.shuffled([each for each in wanted if each not in self._fixed and each not in held])
            if (
                easy := next((each for each in choices if can_shade(self._board, self.shaded, each)), None)
            ) is not None:
                self._toggle(easy)
            elif not choices or shoves == _MOST_SHOVES or (freed := self._shove(choices[0], held)) is None:
                return False
            else:
                pending, shoves = pending + freed, shoves + 1
            pending.append(cell)
        return True

    def top_up(self, cells: Iterable[int], count: int) -> None:
        """Shades those of these cells that can be, until `count` are shaded in all."""
        for cell in self._dice.shuffled(cells):
            if len(self.shaded) >= count:
                return
            if cell not in self.shaded and cell not in self._fixed and can_shade(self._board, self.shaded, cell):
                self._toggle(cell)

    def _shove(self, cell: int, held: Container[int]) -> list[int] | None:
        """Shades this cell, and gives those that were unshaded to make way."""
        board, shaded = self._board, self.shaded
        freed = [other for other in board.neighbours[cell] if other in shaded]
        touching = self._dice.shuffled([other for other in board.diagonals[cell] if other in shaded])
        for other in freed:
            self._toggle(other)
        while splits(board, shaded, cell):
            if not touching:
                return None
            freed.append(touching.pop())
            self._toggle(freed[-1])
        self._toggle(cell)
        return None if any(other in self._fixed or other in held for other in freed) else freed

    def _toggle(self, cell: int) -> None:
        self.shaded ^= {cell}
        self.flipped ^= {cell}
