"""What a `Puzzle` must know of its genre to check its own shape."""

import re
from dataclasses import dataclass


@dataclass(eq=False)
class Traits:
    name: str
    title: str
    aliases: tuple[str, ...]
    has_rooms: bool
    has_arrows: bool
    shades_numbers: bool
    """Whether a numbered cell may be shaded."""
    numbers_rooms: bool
    """Whether a number belongs to its room rather than to its cell."""
    always_shades_numbers: bool
    has_circles: bool
    """Whether numbers stand in circles, which rules may read. A circle whose number is removed remains as `?`."""
    takes_loose_borders: bool = False
    """Whether a border may end inside a room. That is allowed only where a rule counts such borders."""
    has_false_numbers: bool = False
    """Whether some numbers of an answer are false, as in Usowan."""

    def can_number(self, is_shaded: bool) -> bool:
        """Return whether a cell with this shading may hold a number."""
        return self.shades_numbers if is_shaded else not self.always_shades_numbers

    @property
    def numbers_settle_cells(self) -> bool:
        """Whether a cell's shading follows from its being numbered."""
        return self.always_shades_numbers or not self.shades_numbers

    @property
    def a_title(self) -> str:
        return f"{'an' if re.match(r'(?!One )[AEIO]', self.title) else 'a'} {self.title}"
