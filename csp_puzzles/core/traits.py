"""What a `Puzzle` must know of its genre to check its own shape.

The `genres` package fills `TRAITS`.
"""

import re
import unicodedata
from dataclasses import dataclass

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.phrases import joined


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


TRAITS: dict[str, Traits] = {}


def find_genre(name: str) -> str | None:
    name = "-".join(unicodedata.normalize("NFKC", name).lower().split())
    if name in TRAITS:
        return name
    return next((each.name for each in TRAITS.values() if name in each.aliases), None)


def genre_name(name: object) -> str:
    if isinstance(name, str) and (genre := find_genre(name)):
        return genre
    raise unknown_genre(name)


def unknown_genre(name: object) -> InputError:
    return InputError(
        f"the genre {quoted(name)} is not supported: use {joined(TRAITS, 'or')}, or load your own with --rules"
    )
