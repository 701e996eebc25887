"""`--symmetry`, `--apart`, `--numbers` and `--themed`, checked before any work starts."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from csp_puzzles.core.clues import number_in
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import SYMMETRIES
from csp_puzzles.genres.catalogue import genre_of

SYMMETRY_NAMES = ("none", "half", "quarter", "mirror", "full")
THEME_KEYS = ("symmetry", "apart", "numbers", "themed")

NumberSet = int | str | Iterable[int]

_HIGHEST = 999


class Theme(NamedTuple):
    """None leaves a matter to the genre or, if `themed`, to the code."""

    symmetry: str | None = None
    apart: bool | None = None
    numbers: tuple[int, ...] | None = None
    themed: bool = False

    @classmethod
    def of(cls, symmetry: str | None, apart: bool | None, numbers: NumberSet | None, themed: bool) -> Self:
        if symmetry is not None and (symmetry := str(symmetry).lower()) not in SYMMETRY_NAMES:
            raise InputError(f"--symmetry is {joined(SYMMETRY_NAMES, 'or')}, not {quoted(symmetry)}")
        return cls(
            symmetry,
            bool(apart) if apart or (themed and apart is not None) else None,
            numbers_in(numbers),
            bool(themed),
        )

    @property
    def is_given(self) -> bool:
        return self != Theme()

    @property
    def is_strict(self) -> bool:
        """Whether it asks for something that no puzzle may meet."""
        return bool(self.apart or self.numbers or self.symmetry not in (None, "none"))

    def record(self) -> dict[str, Any]:
        keys = self._replace(themed=self.themed or None)._asdict()  # type: ignore[arg-type]
        return {key: list(value) if key == "numbers" else value for key, value in keys.items() if value is not None}

    def check_fits(self, empty: Puzzle) -> None:
        """Refuses what this genre cannot meet on a board of this size."""
        genre, board = genre_of(empty), empty.board
        if genre.look.keeps_every_number and (self.apart or self.symmetry not in (None, "none")):
            option = "--apart" if self.apart else "--symmetry"
            raise InputError(f"{option} has no meaning for {genre.title}, in which every cell is numbered")
        if board.width != board.height and max(SYMMETRIES[self.symmetry or "none"]) > 3:
            raise InputError(f"--symmetry {self.symmetry} needs a square board, not {board.width}x{board.height}")
        if self.numbers is None:
            return
        places = genre.clue_rule.places(empty)
        values = {number_in(value) for place in places for value in genre.values(empty, place)}
        if cause := genre.clue_rule.too_few(empty, self.numbers, {value for value in values if value is not None}):
            raise InputError(f"--numbers cannot be met by {genre.a_title} of {board.width}x{board.height}: {cause}")

    def loosening(self) -> str:
        """What to try when no puzzle was found."""
        ways = ["allow more --numbers"] * bool(self.numbers) + ["leave out --apart"] * bool(self.apart)
        ways += ["ask for less --symmetry"] * (self.symmetry not in (None, "none"))
        return joined([*ways, "try another level or code"], "or")


def numbers_in(numbers: NumberSet | None) -> tuple[int, ...] | None:
    """From such as "4,5", "2-6" or a list."""
    if numbers is None:
        return None
    text = (
        str(numbers) if isinstance(numbers, str) or not isinstance(numbers, Iterable) else ",".join(map(str, numbers))
    )
    found: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*(?:[-–]|\.\.)\s*", "-", text.strip(" ,"))):
        match = re.fullmatch("([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if not match or int(match[1]) > int(match[2] or _HIGHEST):
            raise InputError(f"--numbers is numbers up to {_HIGHEST}, such as 4,5 or 2-6, not {quoted(text)}")
        found.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return tuple(sorted(found))
