"""`Request`: what the user asked for, checked once before any work starts."""

import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.clues import HIDDEN, number_in
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.liars import without_liars
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.symmetry import needs_square
from csp_puzzles.core.version import __version__
from csp_puzzles.genres.catalogue import genre_named, genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD
from csp_puzzles.reasoning.techniques import FIRST_LEVEL, techniques_of

MIN_SIDE, MAX_NUMBER_ASKED = 4, 999
MINIMAL = "minimal"
SYMMETRY_NAMES = ("none", "half", "quarter", "mirror", "full")
USUAL_LEVEL = 3
MAX_SIDE_FOR_PEOPLE = 14  # a minimal puzzle of a larger size is mostly a test for a solver
_DIFFICULTY_LEVELS = {"easy": (1, 2), "medium": (3,), "hard": (4,)}
_SPARSE_EXTRA_PERCENT = {"symmetry": 2, "logic": 5}  # with these options, removal stops with more numbers left
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread

Size = int | str | tuple[int, int]
Levels = int | str | Sequence[int]
NumberSet = int | str | Iterable[int]
Techniques = str | Iterable[str] | Mapping[str, int]


@dataclass(frozen=True)
class Request:
    """A `draft` to start from, which is blank for `generate`, and the options under their own names.

    An option that is None is left to the genre's profile or, if `themed`, to a random choice.
    """

    draft: Puzzle
    difficulty: str | None = None
    clues: float | None = None
    """The percentage of numbered cells, named as its option and its record key are. The generator reads `percent`."""
    logic: str | None = None
    level: int | None = None
    technique: Mapping[str, int] | None = None
    symmetry: str | None = None
    apart: bool | None = None
    numbers: tuple[int, ...] | None = None
    themed: bool = False
    add: bool = False

    @classmethod
    def for_draft(cls, draft: Puzzle, numbers: NumberSet | None = None, **options: Any) -> Self:
        """Return the request of `fill` or `repair`, or refuse what the draft's genre and size cannot meet."""
        request = cls._checked(draft, genre_of(draft).profile.levels, numbers, **options)
        return request._with_level_for_techniques()

    @classmethod
    def for_size(cls, genre: str, size: Size, symmetric: bool | None = None, **options: Any) -> Self:
        """Return the request of `generate`. If no option says how hard the puzzle is, use the genre's default."""
        chosen, (width, height) = genre_named(genre), sides_of(size)
        if symmetric is not None:
            name = "half" if symmetric else "none"
            if options.get("symmetry") not in (None, name):
                raise InputError("give --symmetric or --symmetry, not both")
            options["symmetry"] = name
        options["difficulty"] = options.get("difficulty") and str(options["difficulty"]).lower()
        one_room = [0] * width * height if chosen.has_rooms else None
        request = cls._checked(blank(chosen.name, width, height, one_room), chosen.levels, **options)
        request._check_hardness()
        request = request._with_level_for_techniques()
        if not (
            request.level or request.difficulty or request.logic or (request.clues and chosen.profile.clue_percents)
        ):
            is_plain = not request.is_strict or (request.has_only_a_symmetry and chosen.profile.symmetry != "none")
            default = chosen.profile.default_difficulty if is_plain and not request.themed else None
            request = replace(request, difficulty=default, level=None if default else USUAL_LEVEL)
        request._check_sides()
        return request

    @classmethod
    def _checked(
        cls,
        draft: Puzzle,
        levels: Sequence[int],
        numbers: NumberSet | None = None,
        technique: Techniques | None = None,
        **options: Any,
    ) -> Self:
        """Return the request with each option normalised, or refuse an option that cannot be met."""
        genre = genre_of(draft)
        request = cls(draft, numbers=numbers_in(numbers), technique=steps_in(technique), **options)
        symmetry = request.symmetry and str(request.symmetry).lower()
        if symmetry not in (None, *SYMMETRY_NAMES):
            raise InputError(f"--symmetry is {joined(SYMMETRY_NAMES, 'or')}, not {quoted(symmetry)}")
        if draft.width != draft.height and needs_square(symmetry or "none"):
            raise InputError(f"--symmetry {symmetry} needs a square board, not {draft.width}x{draft.height}")
        request = replace(request, symmetry=symmetry, apart=request.apart if request.themed else request.apart or None)
        if request.level is not None and (type(request.level) is not int or request.level not in levels):
            raise InputError(f"{genre.a_title} is made at the levels {joined(levels)}, not {quoted(request.level)}")
        if draft.shading and not draft.clues:  # a picture alone is the whole answer
            unshaded = draft.board.cells(set(range(draft.board.size)) - draft.shading)
            draft = replace(draft, dots=(*draft.dots, *unshaded))
        if genre.sites.are_all_numbered:
            request._check_fits_a_full_board()
            if request.add or not draft.hidden:
                draft = draft.with_clues({**dict.fromkeys(range(draft.board.size), HIDDEN), **draft.clues})
        request = replace(request, draft=draft)
        request._check_numbers()
        return request

    def _with_level_for_techniques(self) -> Self:
        """Refuse a technique that the genre or the level lacks. If none is set, choose a level, 3 or up if possible."""
        if not self.technique:
            return self
        genre, known = self.genre, techniques_of(self.genre)
        for name in self.technique:
            if name not in known:
                raise InputError(f"{genre.a_title} has the techniques {joined(known)}, but not {quoted(name)}")
        steps, cells = sum(self.technique.values()), self.draft.board.size
        if steps > cells:
            raise InputError(f"each step settles a cell, so a board of {cells} cells cannot have {steps} steps")
        hardest = max(self.technique, key=FIRST_LEVEL.__getitem__)
        needed = FIRST_LEVEL[hardest]
        if not (self.level or self.difficulty or self.logic):
            usual = [level for level in genre.profile.levels if level >= max(needed, USUAL_LEVEL)]
            return replace(self, level=usual[0] if usual else genre.profile.levels[-1])._with_level_for_techniques()
        highest = DIRECT if self.logic == "direct" else max(self.levels, default=LOOKAHEAD)
        if highest < needed:
            raise InputError(f"the technique {hardest} needs level {needed} or above, not {highest}")
        return self

    @property
    def genre(self) -> Genre:
        return genre_of(self.draft)

    @property
    def needs_rooms(self) -> bool:
        """Whether the genre has rooms and none is drawn yet, as on a new board in an editor."""
        return bool(self.draft.rooms) and not self.draft.borders and not self.draft.clues

    @property
    def may_add_numbers(self) -> bool:
        """Whether cells that have no `?` may get a number."""
        return (self.add or not self.draft.clues) and not self.genre.sites.are_all_numbered

    @property
    def uses_overrides_without_level(self) -> bool:
        """Whether `profile.without_level` applies to this request."""
        if self.level:
            return self.level == LOOKAHEAD
        return bool(self.percent or self.difficulty or self.logic)

    @property
    def may_have_no_puzzle(self) -> bool:
        """Whether the request is of a kind that is not known to be satisfiable."""
        return not self.genre.is_built_in or self.is_strict or bool(self.technique) or self.level == LOOKAHEAD

    @property
    def is_symmetric(self) -> bool:
        return self.symmetry not in (None, "none")

    @property
    def is_strict(self) -> bool:
        """Whether the request restricts the look, possibly so much that no puzzle has it."""
        return bool(self.apart or self.numbers or self.is_symmetric)

    @property
    def has_only_a_symmetry(self) -> bool:
        return self.is_symmetric and not (self.apart or self.numbers)

    @property
    def percent(self) -> float:
        """The percentage of cells that must stay numbered, or 0 if any will do."""
        return self.clues or self.genre.profile.clue_percents.get(self.difficulty or "", 0)

    @property
    def quota(self) -> int:
        return self.draft.board.size * round(self.percent * 1000) // 100_000

    @property
    def levels(self) -> Sequence[int]:
        """The levels of which the puzzle must have one. The list is empty if no level is required."""
        profile = self.genre.profile
        if self.level or self.logic or not self._fits_levels:
            return [self.level] if self.level else []
        of_difficulty = {**_DIFFICULTY_LEVELS, **profile.difficulty_levels}.get(self.difficulty or "", ())
        return [level for level in of_difficulty if level in profile.levels]

    @property
    def max_level(self) -> int | None:
        """The highest level that a minimal puzzle may have, if there is such a limit."""
        is_for_people = max(self.draft.width, self.draft.height) <= MAX_SIDE_FOR_PEOPLE
        return self.genre.profile.max_minimal_level if self.difficulty == MINIMAL and is_for_people else None

    @property
    def _fits_levels(self) -> bool:
        return self.draft.width in self.genre.profile.sides and self.draft.height in self.genre.profile.sides

    @property
    def sparse_percent(self) -> int:
        """The percentage of numbered cells below which a large board gets hard to prove."""
        percent = self.genre.profile.sparse_percent
        if self.genre.clue_scheme.is_additive and (self.logic or self.is_symmetric):
            return percent + _SPARSE_EXTRA_PERCENT["logic" if self.logic else "symmetry"]
        return percent

    def check_practical(self) -> None:
        """Refuse a request that may take hours."""
        cells, limits = self.draft.board.size, self.genre.profile.max_sparse_cells
        is_minimal = not self.levels or self.level == LOOKAHEAD
        most = limits.get(self.logic or MINIMAL, cells)
        if is_minimal and self.percent < self.sparse_percent and not self.draft.clues and cells > most:
            other = f"--clues {self.sparse_percent} or more" if self.genre.profile.clue_percents else "a --level"
            raise InputError(
                f"past {most} cells, {self.genre.a_title} with as few numbers as these settings leave can take "
                f"from minutes to hours. Ask for a smaller board or {other}, or give --timeout to try anyway"
            )

    def record(self, code: str) -> dict[str, Any]:
        """Return the seed (`code`), version and options for the JSON record, as keywords that make the puzzle again."""
        given = [each.name for each in fields(self)[1:] if getattr(self, each.name) != each.default]
        options = {name: getattr(self, name) for name in given}
        return {
            "code": code,
            "generator": __version__,
            **options,
            **({"numbers": list(self.numbers)} if self.numbers else {}),
        }

    def loosening(self) -> str:
        """Return what to try when no puzzle was found."""
        ways = {"allow more --numbers": self.numbers, "leave out --apart": self.apart}
        ways |= {"ask for less --symmetry": self.is_symmetric, "try another level or code": True}
        return joined([way for way, applies in ways.items() if applies], "or")

    def _check_fits_a_full_board(self) -> None:
        given = {"--difficulty minimal": self.difficulty == MINIMAL, "--apart": self.apart}
        for option, is_given in (given | {"--symmetry": self.is_symmetric, "--clues": bool(self.clues)}).items():
            if is_given:
                raise InputError(f"{option} has no meaning for {self.genre.title}, in which every cell is numbered")

    def _check_hardness(self) -> None:
        if (self.difficulty or self.logic) and self.level is not None:
            raise InputError("--level says how hard the puzzle is, so it does not go with --difficulty or --logic")
        if self.clues is not None and self.level == LOOKAHEAD:
            raise InputError("--level 6 keeps as few numbers as it can, so it does not go with --clues")
        if self.clues is not None and self.difficulty is not None:
            raise InputError("give --difficulty or --clues, not both: each says how many cells stay numbered")
        if self.difficulty not in (None, MINIMAL, *_DIFFICULTY_LEVELS):
            raise InputError(f"there is no difficulty {quoted(self.difficulty)}: use easy, medium, hard or minimal")
        if self.logic not in (None, "direct", "lookahead"):
            raise InputError(f"--logic is direct or lookahead, not {quoted(self.logic)}")
        if self.clues is not None and not (isinstance(self.clues, int | float) and 0 < self.clues <= 100):
            raise InputError(f"--clues is a share of the cells, above 0 and up to 100, not {self.clues}")

    def _check_sides(self) -> None:
        genre, profile, size = self.genre, self.genre.profile, f"{self.draft.width}x{self.draft.height}"
        if not self._fits_levels and (self.level or not profile.clue_percents):
            sides = f"the levels {joined(genre.levels)} go from {profile.sides[0]} to {profile.sides[-1]} cells a side"
            if not profile.clue_percents:
                raise InputError(f"{genre.a_title} of {size} cannot be made: {sides}")
            wider = f"--difficulty goes from {MIN_SIDE} to {MAX_SIDE}"
            raise InputError(f"{genre.a_title} of {size} cannot be made at a level: {sides}; {wider}")
        if self.difficulty in _DIFFICULTY_LEVELS and not (self.levels or self.percent or self.logic):
            raise InputError(
                f"{genre.a_title} is made at the levels {joined(profile.levels)}, none of them {self.difficulty}"
            )
        least = profile.least_cells.get(self.level or 0, 0)
        if self.draft.board.size < least:
            raise InputError(f"{genre.a_title} of level {self.level} is made from {least} cells up, not at {size}")

    def _check_numbers(self) -> None:
        if self.numbers is None:
            return
        genre, empty = self.genre, self.draft.with_clues({})
        values = {number_in(value) or 0 for place in genre.sites.places(empty) for value in genre.values(empty, place)}
        if cause := genre.clue_scheme.too_few(empty, self.numbers, values):
            raise InputError(f"--numbers cannot be met by {genre.a_title} of {empty.width}x{empty.height}: {cause}")


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))


def without_settings(extra: Mapping[str, Any]) -> dict[str, Any]:
    """Return a record's extra keys, without those that say how it was made. With no `code`, most are the user's own."""
    ours = {"changes", "proofs", "code", "size", "difficulty", "clues", "symmetric", "logic", "level"}
    ours |= {"generator", *[each.name for each in fields(Request)[1:]]} if "code" in extra else set()
    return {key: value for key, value in without_liars(extra).items() if key not in ours}


def levels_of(genre: Genre, levels: Levels | None, technique: Techniques | None = None) -> Sequence[int | None]:
    """Return one level, or those of a ladder that the genre has and that have every technique.

    A ladder is a rising range of levels: "1-4", (1, 4) or range(1, 5).
    """
    first_levels = [first for name, first in FIRST_LEVEL.items() if name in (steps_in(technique) or ())]
    possible = [level for level in genre.levels if level >= max(first_levels, default=1)]
    if levels is None or isinstance(levels, range):
        return [level for level in levels or () if level in possible] or levels or [None]
    text = "-".join(map(str, levels)) if isinstance(levels, tuple | list) else str(levels)
    match = re.fullmatch(r"\s*([0-9])\s*(?:(?:[-–]|\.\.)\s*([0-9])\s*)?", text)
    if not match or match[1] > (match[2] or match[1]):
        raise InputError(f"--level is one level or a rising range, such as 3 or 1-4, not {quoted(text)}")
    asked = range(int(match[1]), int(match[2] or match[1]) + 1)
    return [level for level in asked if level in possible] or asked


def sides_of(size: Size, least: int = MIN_SIDE) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*]\s*([0-9]{1,9})\s*)?", text)
    if not match:
        raise InputError(f"a size is a number or width x height, such as 10 or 12x8, not {quoted(text)}")
    width, height = int(match[1]), int(match[2] or match[1])
    if not (min(width, height) >= least and max(width, height) <= MAX_SIDE):
        raise InputError(f"the size {width}x{height} is outside the limit of {least} to {MAX_SIDE} cells a side")
    return width, height


def numbers_in(numbers: NumberSet | None) -> tuple[int, ...] | None:
    """Return the numbers of a list, or of text such as "4,5" or "2-6"."""
    if numbers is None:
        return None
    text = (
        str(numbers) if isinstance(numbers, str) or not isinstance(numbers, Iterable) else ",".join(map(str, numbers))
    )
    found: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*(?:[-–]|\.\.)\s*", "-", text.strip(" ,"))):
        match = re.fullmatch("([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if not match or int(match[1]) > int(match[2] or MAX_NUMBER_ASKED):
            raise InputError(f"--numbers is numbers up to {MAX_NUMBER_ASKED}, such as 4,5 or 2-6, not {quoted(text)}")
        found.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return tuple(sorted(found))


def steps_in(technique: Techniques | None) -> dict[str, int] | None:
    """Return the count of steps for each technique, from a mapping or from texts such as "wall" and "trial=6"."""
    if isinstance(technique, Mapping):
        technique = [f"{name}={count}" for name, count in technique.items()]
    elif technique is not None and (isinstance(technique, str) or not isinstance(technique, Iterable)):
        technique = [str(technique)]
    steps: dict[str, int] = {}
    for text in technique or ():
        match = re.fullmatch(r"\s*([a-z-]+)\s*(?:=\s*([1-9][0-9]{0,3})\s*)?", str(text).lower())
        if not match:
            raise InputError(
                f"--technique is one name, perhaps with a count from 1, such as trial=6, not {quoted(text)}. "
                "For several, repeat the option"
            )
        steps[match[1]] = max(steps.get(match[1], 0), int(match[2] or 1))
    return dict(sorted(steps.items())) or None
