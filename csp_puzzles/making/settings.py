"""What a user asks of the generator, checked before any work starts."""

import re
from dataclasses import dataclass
from typing import Any, Self

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import genre_name

MIN_SIDE = 4
MINIMAL = "minimal"
PERCENT = {
    "kuromasu": {"easy": 47, "medium": 34, "hard": 25, MINIMAL: 0},
    "usowan": {"easy": 64, "medium": 57, "hard": 51, MINIMAL: 0},
}
_DEFAULT_DIFFICULTY = {"kuromasu": "medium", "usowan": MINIMAL}

# Below these shares a large board gets hard to prove; docs/performance.md has the figures.
_SPARSE_PERCENT = {"kuromasu": 15, "symmetric": 17, "logic": 20, "usowan": 48}
_LARGE_CELLS = 25 * 25
_MOST_SPARSE_CELLS = {
    ("kuromasu", None): 45 * 45,
    ("kuromasu", "lookahead"): 32 * 32,
    ("usowan", "lookahead"): 60 * 60,
}

RECORD_KEYS = ("code", "size", "difficulty", "clues", "symmetric", "logic")

Size = int | str | tuple[int, int]


@dataclass(frozen=True)
class Settings:
    genre: str
    width: int
    height: int
    difficulty: str | None
    clues: float | None
    symmetric: bool
    logic: str | None

    @classmethod
    def of(
        cls,
        genre: str,
        size: Size = 7,
        difficulty: str | None = None,
        clues: float | None = None,
        symmetric: bool = False,
        logic: str | None = None,
    ) -> Self:
        genre = genre_name(genre)
        if clues is not None and difficulty is not None:
            raise InputError("give --difficulty or --clues, not both: each says how many cells stay numbered")
        if clues is None:
            difficulty = (difficulty or (MINIMAL if logic else _DEFAULT_DIFFICULTY[genre])).lower()
            if difficulty not in PERCENT[genre]:
                raise InputError(f"there is no difficulty {quoted(difficulty)}: use easy, medium, hard or minimal")
        elif not 0 < clues <= 100:
            raise InputError(f"--clues is a share of the cells, above 0 and up to 100, not {clues:g}")
        elif clues == int(clues):
            clues = int(clues)
        if symmetric and genre != "kuromasu":
            raise InputError("--symmetric is for Kuromasu only")
        if logic not in (None, "direct", "lookahead"):
            raise InputError(f"--logic is direct or lookahead, not {quoted(logic)}")
        return cls(genre, *_sides(size), difficulty, clues, symmetric, logic)

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def minimal(self) -> bool:
        return self.difficulty == MINIMAL

    @property
    def percent(self) -> float:
        return self.clues or PERCENT[self.genre][self.difficulty or MINIMAL]

    @property
    def target(self) -> int:
        """How many numbers stay; 0 for a minimal puzzle."""
        return self.cells * round(self.percent * 1000) // 100_000

    @property
    def large_and_sparse(self) -> bool:
        return self.percent < self._sparse_percent and self.cells > _LARGE_CELLS

    @property
    def _sparse_percent(self) -> int:
        if self.genre == "kuromasu" and self.logic:
            return _SPARSE_PERCENT["logic"]
        return _SPARSE_PERCENT["symmetric" if self.symmetric else self.genre]

    def check_practical(self) -> None:
        most = _MOST_SPARSE_CELLS.get((self.genre, self.logic), self.cells)
        if self.large_and_sparse and self.cells > most:
            raise InputError(
                f"past {most} cells, a {self.genre.title()} with as few numbers as these settings leave can take from "
                "minutes to hours. Ask for a "
                f"smaller board or --clues {self._sparse_percent} or more, or give --timeout to try anyway"
            )

    def record(self) -> dict[str, Any]:
        """The keywords of `generate` that repeat a puzzle, its genre and code aside."""
        keys = {
            "difficulty": None if self.logic and self.minimal else self.difficulty,  # a number may be spare
            "clues": self.clues,
            "symmetric": self.symmetric,
            "logic": self.logic,
        }
        return {"size": f"{self.width}x{self.height}", **{key: value for key, value in keys.items() if value}}


def _sides(size: Size) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*]\s*([0-9]{1,9})\s*)?", text)):
        raise InputError(f"a size is a number or width x height, such as 10 or 12x8, not {quoted(text)}")
    width, height = int(match[1]), int(match[2] or match[1])
    if not (min(width, height) >= MIN_SIDE and max(width, height) <= MAX_SIDE):
        raise InputError(f"the size {width}x{height} is outside the limit of {MIN_SIDE} to {MAX_SIDE} cells a side")
    return width, height
