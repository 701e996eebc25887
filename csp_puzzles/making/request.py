"""What a user asks of the generator, checked before any work starts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import blank
from csp_puzzles.genres.catalogue import GENRES, genre_named
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.shares import BY_SHARE
from csp_puzzles.making.shares.full_board import ByShare
from csp_puzzles.making.themes.theme import THEME_KEYS, Theme

MIN_SIDE = 4
MINIMAL = "minimal"
USUAL_LEVEL = 3
RECORD_KEYS = ("code", "size", "difficulty", "clues", "symmetric", "logic", "level")

_LARGE_CELLS = 25 * 25
_NO_THEME = Theme()

Size = int | str | tuple[int, int]
Levels = int | str | Sequence[int]


@dataclass(frozen=True)
class Settings:
    """A puzzle is asked for by `level`, or else by share: `difficulty` or `clues`, and perhaps `logic`."""

    genre: str
    width: int
    height: int
    difficulty: str | None
    clues: float | None
    symmetric: bool
    logic: str | None
    level: int | None
    theme: Theme

    @classmethod
    def of(
        cls,
        genre: str,
        size: Size = 7,
        difficulty: str | None = None,
        clues: float | None = None,
        symmetric: bool | None = None,
        logic: str | None = None,
        level: int | None = None,
        theme: Theme = _NO_THEME,
    ) -> Self:
        chosen = genre_named(genre)
        by_share, (width, height) = BY_SHARE.get(chosen.name), sides_of(size)
        if (difficulty or logic) and by_share is None:
            raise InputError(f"--difficulty and --logic are not for {chosen.title}: use --level")
        if (difficulty or logic) and level is not None:
            raise InputError("--level says how hard the puzzle is, so it does not go with --difficulty or --logic")
        if clues is not None and difficulty is not None:
            raise InputError("give --difficulty or --clues, not both: each says how many cells stay numbered")
        symmetric, theme = _one_symmetry(chosen, symmetric, theme)
        if (difficulty or logic) and theme.is_given:
            raise InputError("a theme goes with --level, not with --difficulty or --logic")
        if logic not in (None, "direct", "lookahead"):
            raise InputError(f"--logic is direct or lookahead, not {quoted(logic)}")
        if clues is not None:
            clues = _share(chosen, clues)
        if level is not None or by_share is None or theme.is_given:
            level = checked_level(chosen, USUAL_LEVEL if level is None else level)
            _check_sides(chosen, width, height, level)
            theme.check_fits(blank(chosen.name, width, height, [0] * width * height if chosen.has_rooms else None))
            symmetric = chosen.look.symmetric and not theme.is_given if symmetric is None else symmetric
        elif clues is None:
            difficulty = str(difficulty or (MINIMAL if logic else by_share.default)).lower()
            if difficulty != MINIMAL and difficulty not in by_share.percent:
                raise InputError(f"there is no difficulty {quoted(difficulty)}: use easy, medium, hard or minimal")
        return cls(chosen.name, width, height, difficulty, clues, bool(symmetric), logic, level, theme)

    @property
    def by_share(self) -> ByShare:
        return BY_SHARE[self.genre]

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def percent(self) -> float:
        """Of the cells that stay numbered; 0 where any share will do."""
        return self.clues or (self.by_share.percent.get(self.difficulty, 0) if self.difficulty else 0)

    @property
    def target(self) -> int:
        return self.cells * round(self.percent * 1000) // 100_000

    @property
    def large_and_sparse(self) -> bool:
        return self.level is None and self.cells > _LARGE_CELLS and self.percent < self._sparse_percent

    @property
    def _sparse_percent(self) -> int:
        return self.by_share.sparse_percent(self.symmetric, bool(self.logic))

    def check_practical(self) -> None:
        if self.large_and_sparse and self.cells > (most := self.by_share.most_sparse_cells.get(self.logic, self.cells)):
            raise InputError(
                f"past {most} cells, {GENRES[self.genre].a_title} with as few numbers as these settings leave can take "
                f"from minutes to hours. Ask for a smaller board or --clues {self._sparse_percent} or more, "
                "or give --timeout to try anyway"
            )

    def record(self) -> dict[str, Any]:
        """The keywords of `generate` that repeat a puzzle, its genre and code aside."""
        keys = {
            "difficulty": None if self.logic and self.difficulty == MINIMAL else self.difficulty,  # one may be spare
            "clues": self.clues,
            "symmetric": self.symmetric
            if self.level and GENRES[self.genre].look.symmetric and not self.theme.is_given
            else self.symmetric or None,
            "logic": self.logic,
            "level": self.level,
        }
        return {
            "size": f"{self.width}x{self.height}",
            **{key: value for key, value in keys.items() if value is not None},
            **self.theme.record(),
        }


def without_settings(extra: Mapping[str, Any]) -> dict[str, Any]:
    """A record's other keys, less those that said how it was made. With no code, a theme's keys are the user's own."""
    ours = {"changes", *RECORD_KEYS, *((*THEME_KEYS, "add") if "code" in extra else ())}
    return {key: value for key, value in extra.items() if key not in ours}


def checked_level(genre: Genre, level: object) -> int:
    levels = genre.look.levels
    if type(level) is not int or level not in levels:
        raise InputError(f"{genre.a_title} is made at the levels {joined(levels)}, not {quoted(level)}")
    return level


def levels_of(levels: Levels | None) -> Sequence[int | None]:
    """One level, or those of a ladder: "1-4", (1, 4) or range(1, 5)."""
    if levels is None or isinstance(levels, range):
        return levels or [None]
    text = "-".join(map(str, levels)) if isinstance(levels, tuple | list) else str(levels)
    match = re.fullmatch(r"\s*([0-9])\s*(?:(?:[-–]|\.\.)\s*([0-9])\s*)?", text)
    if not match or match[1] > (match[2] or match[1]):
        raise InputError(f"--level is one level or a rising range, such as 3 or 1-4, not {quoted(text)}")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _one_symmetry(genre: Genre, symmetric: bool | None, theme: Theme) -> tuple[bool | None, Theme]:
    """`--symmetric` is `--symmetry half`. Where that or none is all that is asked, the genre's usual way makes it."""
    if symmetric is not None:
        if theme.symmetry not in (None, name := "half" if symmetric else "none"):
            raise InputError("give --symmetric or --symmetry, not both")
        theme = theme._replace(symmetry=name)
    if theme == Theme("none") or (theme == Theme("half") and genre.look.symmetric):
        return theme.symmetry == "half", Theme()
    return None, theme


def _share(genre: Genre, clues: float) -> float:
    if genre.look.keeps_every_number:
        raise InputError(f"--clues is not for {genre.title}, in which every cell is numbered")
    if not isinstance(clues, int | float) or not 0 < clues <= 100:
        raise InputError(f"--clues is a share of the cells, above 0 and up to 100, not {clues}")
    return int(clues) if clues == int(clues) else clues


def _check_sides(genre: Genre, width: int, height: int, level: int) -> None:
    sides = genre.look.sides
    if width not in sides or height not in sides:
        other = "; --difficulty goes from 4 to 100" if genre.name in BY_SHARE else ""
        raise InputError(
            f"{genre.a_title} of {width}x{height} can be made at no level: "
            f"the levels {joined(genre.look.levels)} go from {sides[0]} to {sides[-1]} cells a side{other}"
        )
    if width * height < (least := genre.look.least_cells.get(level, 0)):
        raise InputError(f"{genre.a_title} of level {level} is made from {least} cells up, not at {width}x{height}")


def sides_of(size: Size, least: int = MIN_SIDE) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*]\s*([0-9]{1,9})\s*)?", text)):
        raise InputError(f"a size is a number or width x height, such as 10 or 12x8, not {quoted(text)}")
    width, height = int(match[1]), int(match[2] or match[1])
    if not (min(width, height) >= least and max(width, height) <= MAX_SIDE):
        raise InputError(f"the size {width}x{height} is outside the limit of {least} to {MAX_SIDE} cells a side")
    return width, height
