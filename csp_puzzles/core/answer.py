"""`Answer`, the form in which users pass and receive a shading."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

from csp_puzzles.core.board import Board, Cell, Shading
from csp_puzzles.core.errors import InputError, quoted

_PLAIN = str.maketrans("xX-_", "##..", " \t")
_MARK_OF_BIT: dict[object, str] = {0: ".", 1: "#", "0": ".", "1": "#"}  # truth values and 1.0 equal these keys


@dataclass(frozen=True)
class Answer:
    """A shading as one string per row, with `#` for shaded and `.` for unshaded.

    `x`, `-` and spaces are accepted too.
    """

    rows: tuple[str, ...]

    if TYPE_CHECKING:  # the field holds a tuple, but any rows may be given

        def __init__(self, rows: Iterable[str]) -> None: ...

    def __post_init__(self) -> None:
        if not isinstance(self.rows, Iterable):
            raise InputError(f"the answer is {quoted(self.rows)}: use a list of strings, one a row")
        rows = tuple(self.rows)
        object.__setattr__(self, "rows", rows)
        if set(map(type, rows)) == {str} and not "".join(rows).strip("#."):
            return
        for number, row in enumerate(rows, 1):
            if not isinstance(row, str) or row.translate(_PLAIN).strip("#."):
                raise InputError(f"row {number} of the answer is {quoted(row)}: use a string of # and .")
        if set("".join(rows).lower()) - set(" \t") == set("#x"):
            raise InputError("the answer has only # and x, and either may be shaded: use . for an unshaded cell")
        object.__setattr__(self, "rows", tuple(row.translate(_PLAIN) for row in rows))

    @classmethod
    def of(cls, board: Board, shaded: Iterable[int]) -> Self:
        cells = ["."] * board.size
        for cell in shaded:
            cells[cell] = "#"
        text = "".join(cells)
        answer = cls(tuple([text[row.start : row.stop] for row in board.rows]))
        if isinstance(shaded, frozenset):
            vars(answer)["shading"] = shaded  # fills the cached property, and shares the set
        return answer

    @cached_property
    def shading(self) -> Shading:
        return frozenset([index for index, mark in enumerate("".join(self.rows)) if mark == "#"])

    @property
    def shaded(self) -> tuple[Cell, ...]:
        return tuple(divmod(index, len(self.rows[0])) for index in sorted(self.shading))

    def __str__(self) -> str:
        return "\n".join(self.rows)


def marks_of_bits(row: object) -> str:
    """Return `#` and `.` for a row of 1 and 0, or of truth values. Anything else gives an empty string."""
    bits = list(row.replace(" ", "")) if isinstance(row, str) else row
    if isinstance(bits, list | tuple) and all(
        isinstance(bit, int | float | str) and bit in _MARK_OF_BIT for bit in bits
    ):
        return "".join(_MARK_OF_BIT[bit] for bit in bits)
    return ""
