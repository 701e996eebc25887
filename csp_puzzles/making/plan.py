"""`Plan`: every choice about one puzzle, drawn from the genre's profile within the limits of the request.

A request says what the user asked for, and a profile says how the genre's published puzzles look. A plan leaves nothing
open but the board itself. `pipeline.py` chooses its stages from the plan.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import ceil, sqrt

from csp_puzzles.core.board import Board
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES, transforms_keeping
from csp_puzzles.genres.profile import Profile
from csp_puzzles.making.request import MINIMAL, Request
from csp_puzzles.making.theme import draw_theme
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD
from csp_puzzles.rules.numbering import Preferences

_FAILURES_PER_LEVEL = 2  # after this many failed attempts, a request that allows two levels tries the other
_MIN_CELLS_WITH_MARGIN = 100  # on a smaller board, one cell that needs the level is enough
_MAX_SIDE_WITH_MARGIN = 14  # above this, a difficulty's quota of numbers is too high to leave a margin of open cells
_LARGE_CELLS = 25 * 25  # above this many cells, a board with few numbers is hard to prove unique
_SPARSE_NUMBER_MIX = {0: 100, 4: 30, 7: 3, 10: 1}  # small numbers act locally, so large sparse boards stay provable

NO_SYMMETRY = (0,)


class Keep(Enum):
    """The policy for how many numbers a puzzle keeps."""

    USUAL = auto()
    """About the share that the profile gives."""
    FEWEST = auto()
    """None that could be removed."""
    QUOTA = auto()
    """Exactly the plan's `quota`."""


class Oracle(Enum):
    """The test of whether a number may be removed."""

    REASONING = auto()
    """The plan's level must still solve the puzzle."""
    SOLVER = auto()
    """A blocked solve must find no second answer. A plan with a level then puts some numbers back."""


@dataclass(frozen=True)
class TooEasy:
    """The test for a puzzle that is too easy: reasoning of this `level` leaves fewer than `margin` cells open."""

    level: int
    margin: int


@dataclass(frozen=True)
class Plan:
    """The choices that one attempt follows: how hard the puzzle is, how many numbers it has, and how it looks."""

    profile: Profile
    """The genre's profile, with values drawn for the figures that vary, such as the share of shaded cells."""
    preferences: Preferences
    """The numbers that may be written."""

    # How hard the puzzle is.
    level: int | None = None
    """The level of reasoning that must solve the puzzle. With None, the puzzle need only be unique."""
    too_easy: TooEasy | None = None
    """The lower bound on hardness, or None for no bound."""
    required_steps: Mapping[str, int] = field(default_factory=dict)
    """The least number of steps of each technique that the solving path must have."""
    liked_steps: Mapping[str, int] = field(default_factory=dict)
    """Further step counts, which a theme makes a short effort to reach."""

    # How many numbers it has.
    keep: Keep = Keep.USUAL
    quota: int = 0
    """The exact count of numbers. It applies only under `Keep.QUOTA`."""
    oracle: Oracle = Oracle.REASONING

    # How it looks. A transform is one of the eight symmetries of a square, and transform 0 changes nothing.
    transforms: tuple[int, ...] = NO_SYMMETRY
    """The symmetries of the set of numbered cells."""
    room_transforms: tuple[int, ...] = NO_SYMMETRY
    """The symmetries of the rooms."""
    apart: bool = False
    """Whether numbered cells must not share an edge."""
    numbers_share_lines: bool = False
    """Whether each number must share its row or its column with another."""
    motif: str | None = None
    """The kind of stroke in which the numbered cells are laid out first, if any. No number is then removed."""
    is_themed: bool = False
    favourites: Collection[int] = ()
    """The numbers that the search prefers."""

    # How the local search behaves on a setter's layout, which cannot be drawn again.
    persistence: int = 1
    """The factor by which the stall limit is multiplied."""
    breaks_out: bool = False
    """Whether cells that stay open gain weight, as in the breakout method."""

    @property
    def places_numbers_freely(self) -> bool:
        """Whether any number may stand in any place, whatever stands elsewhere."""
        return self.transforms == NO_SYMMETRY and not self.apart and self.preferences.only is None

    def meets_quota(self, puzzle: Puzzle) -> bool:
        """Return whether the puzzle has its count of numbers. With symmetry, it may be short by less than one orbit."""
        return self.keep is not Keep.QUOTA or 0 <= self.quota - len(puzzle.clues) < len(self.transforms)

    def shaded_count(self, board: Board) -> int:
        return round(board.size * self.profile.shaded_percent / 100)


def draw_plan(request: Request, rng: Rng, failures: int = 0) -> Plan:
    """Return a plan for the request. The same `rng` with more `failures` gives a plan that is easier to meet."""
    plan = Plan(_draw_profile(request, rng), request.genre.preferences(request.numbers), apart=bool(request.apart))
    plan = _with_number_count(plan, request)
    plan = _with_hardness(plan, request, rng, failures)
    # Two symmetric cells seldom both have an allowed number, so `--numbers` drops the genre's usual symmetry.
    symmetry = "none" if request.numbers else plan.profile.symmetry
    if request.themed:
        theme = draw_theme(request, plan.profile, plan.level, plan.keep is Keep.USUAL, rng, failures)
        symmetry = theme.symmetry
        plan = replace(
            plan,
            is_themed=True,
            profile=theme.profile,
            preferences=theme.preferences,
            apart=theme.apart,
            motif=theme.motif,
            favourites=theme.favourites,
            liked_steps=theme.liked_steps,
        )
    return _with_symmetry(plan, request, request.symmetry or symmetry)


def _draw_profile(request: Request, rng: Rng) -> Profile:
    """Return the genre's profile as it applies to this kind of request, with a share of shaded cells of its own."""
    profile = request.genre.profile
    if request.themed:
        profile = profile._replace(**profile.themed)
    if request.uses_overrides_without_level:  # these may change how much is shaded, and drop the usual symmetry
        profile = profile._replace(**profile.without_level)
    if request.levels:
        profile = profile._replace(**profile.at_level.get(request.levels[0], {}))
    is_large = request.draft.board.size > _LARGE_CELLS
    if profile.number_mix and is_large and not request.logic and request.percent < request.sparse_percent:
        profile = profile._replace(number_mix=_SPARSE_NUMBER_MIX)
    # With a fixed count of shaded cells, a regular player could solve by counting.
    return profile._replace(shaded_percent=profile.shaded_percent + _deviation(profile.shaded_spread, request, rng))


def _deviation(spread: float, request: Request, rng: Rng) -> float:
    """Draw how far a share lies from its mean. `spread` is the standard deviation on a board of up to 100 cells."""
    hundreds = max(1, request.draft.board.size / 100)
    return spread * rng.around(0, 100) / 100 / sqrt(hundreds)


def _with_number_count(plan: Plan, request: Request) -> Plan:
    if request.percent:
        share_lines = plan.profile.numbers_share_lines and request.difficulty in plan.profile.clue_percents
        return replace(plan, keep=Keep.QUOTA, quota=request.quota, numbers_share_lines=share_lines)
    if request.difficulty == MINIMAL or (request.logic and not request.difficulty) or request.level == LOOKAHEAD:
        return replace(plan, keep=Keep.FEWEST)
    return plan


def _with_hardness(plan: Plan, request: Request, rng: Rng, failures: int) -> Plan:
    plan = replace(plan, required_steps=dict(request.technique or {}))
    if request.logic == "direct":
        return replace(plan, level=DIRECT)
    if request.logic == "lookahead":
        return replace(plan, level=LOOKAHEAD, too_easy=TooEasy(DIRECT, margin=1))
    if request.level == LOOKAHEAD:  # level 6, the highest, is whatever is unique and too hard for level 5
        return replace(plan, too_easy=TooEasy(LOOKAHEAD - 1, margin=1), oracle=Oracle.SOLVER)
    if not request.levels:  # these are the one `level`, or those that a difficulty allows
        return plan if plan.keep is Keep.USUAL else replace(plan, oracle=Oracle.SOLVER)
    # Where a difficulty sets a quota, removals are tested for uniqueness alone. Numbers are then put back until the
    # level solves the puzzle and the quota is met. That is quick only in an additive scheme, where adding a number
    # never undoes a deduction.
    measure = request.genre.measure
    puts_back = _is_difficulty_with_share(request) and measure is not None and measure.is_additive
    # When numbers are put back, the board nearly always has the lower of two allowed levels, so that is tried first.
    first = 0 if puts_back else rng.between(0, 1)
    changes_of_level = failures // _FAILURES_PER_LEVEL
    level = request.levels[(first + changes_of_level) % len(request.levels)]
    too_easy = TooEasy(level - 1, _margin(plan, request)) if level > 1 else None
    return replace(plan, level=level, too_easy=too_easy, oracle=Oracle.SOLVER if puts_back else Oracle.REASONING)


def _is_difficulty_with_share(request: Request) -> bool:
    """Return whether a request that has levels got them from a difficulty, which also fixes how many numbers stay."""
    return bool(request.percent) and not request.level


def _margin(plan: Plan, request: Request) -> int:
    """Return how many cells the level below must leave open, so that a puzzle does not owe its level to one corner."""
    board = request.draft.board
    if board.size < _MIN_CELLS_WITH_MARGIN:
        return 1
    if _is_difficulty_with_share(request) and max(board.width, board.height) > _MAX_SIDE_WITH_MARGIN:
        return 1
    return ceil(board.size * plan.profile.margin_percent / 100)


def _with_symmetry(plan: Plan, request: Request, symmetry: str) -> Plan:
    """Return the plan with its symmetry. Without --symmetry, a draft with clues or marks overrides `symmetry`."""
    draft, transforms = request.draft, SYMMETRIES[symmetry]
    if request.symmetry is None and (draft.clues or draft.shading or draft.dots):
        has_pattern = len(draft.clues) > 1 and not draft.rooms
        transforms = transforms_keeping(draft.board, [draft.clues]) if has_pattern else NO_SYMMETRY
    if draft.clues:
        plan = replace(plan, apart=bool(request.apart), motif=None)
    return (
        replace(plan, room_transforms=transforms) if request.genre.has_rooms else replace(plan, transforms=transforms)
    )
