"""This module draws a `Plan`: every choice about one puzzle, from the genre's profile and within the request."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import MAX_NUMBER
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES, turns_keeping
from csp_puzzles.genres.profile import Profile
from csp_puzzles.making import constants
from csp_puzzles.making.request import MINIMAL, Request
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD
from csp_puzzles.rules.numbering import Preferences


class Plan(NamedTuple):
    """A plan says how hard one puzzle is to be, how many numbers it keeps, and how it looks."""

    profile: Profile
    """For a theme, its figures have been drawn from their spreads."""
    preferences: Preferences
    level: int = 0
    """Reasoning of this level must solve the puzzle. At 0, it need only be unique."""
    too_weak: int = 0
    """Reasoning of this level must leave at least `margin` cells open. At 0, the puzzle may be as easy as it likes."""
    margin: int = 0
    by_solver: bool = False
    """The blocked solve decides which numbers can go, and not reasoning."""
    quota: int | None = None
    """This many numbers stay, or at 0 as few as can. With None, about the profile's share stays."""
    turns: tuple[int, ...] = (0,)
    """These turns leave the numbered cells in place, and `room_turns` the rooms."""
    room_turns: tuple[int, ...] = (0,)
    apart: bool = False
    motif: str | None = None
    """With a motif, the numbered cells are laid out first, and none goes."""
    is_themed: bool = False
    favourites: Collection[int] = ()
    walls: int | None = None
    """A theme leans towards this many wall steps."""
    persistence: int = 1
    """The local search is this many times as patient as usual."""
    breaks_out: bool = False
    """The local search makes stubborn cells dearer. That suits a setter's layout, which cannot be drawn again."""

    def shaded_count(self, board: Board) -> int:
        return (board.size * self.profile.shaded_percent + 50) // 100


def draw_plan(request: Request, rng: Rng, failures: int = 0) -> Plan:
    """Return a plan for the request. The same `rng` with more `failures` gives a plan that is easier to meet."""
    genre, draft, profile = request.genre, request.draft, request.genre.profile
    profile = profile._replace(**profile.themed) if request.themed else profile
    if not request.level and (request.percent or request.difficulty or request.logic):
        profile = profile._replace(**profile.by_share)
    if profile.number_mix and not request.logic and draft.board.size > constants.LARGE_CELLS:
        is_sparse = request.percent < request.sparse_percent
        profile = profile._replace(number_mix=constants.SPARSE_NUMBER_MIX if is_sparse else profile.number_mix)
    plan = _with_hardness(Plan(profile, genre.preferences(request.numbers)), request, rng, failures)
    # Two cells seldom both have a wanted number, so a choice of numbers goes without the genre's usual symmetry.
    symmetry, plan = "none" if request.numbers else profile.symmetry, plan._replace(apart=bool(request.apart))
    if request.themed:
        plan, symmetry = _themed(plan, request, rng, failures)
    turns = SYMMETRIES[request.symmetry or symmetry]
    if request.symmetry is None and (draft.clues or draft.shading or draft.dots):  # the setter has chosen already
        turns = turns_keeping(draft.board, [draft.clues]) if len(draft.clues) > 1 and not draft.rooms else (0,)
    plan = plan._replace(apart=bool(request.apart), motif=None) if draft.clues else plan
    return plan._replace(room_turns=turns) if genre.has_rooms else plan._replace(turns=turns)


def _with_hardness(plan: Plan, request: Request, rng: Rng, failures: int) -> Plan:
    board, levels = request.draft.board, request.levels
    is_sparsest = request.difficulty == MINIMAL or (request.logic and not request.difficulty)
    plan = plan._replace(quota=request.quota if request.percent or is_sparsest else None)
    if request.logic:
        return (
            plan._replace(level=DIRECT)
            if request.logic == "direct"
            else plan._replace(level=LOOKAHEAD, too_weak=DIRECT, margin=1)
        )
    if not levels:
        return plan._replace(by_solver=plan.quota is not None)
    level = levels[(rng.between(0, 1) + failures // 2) % len(levels)]
    margin = (
        -(-board.size * plan.profile.margin_percent // 100) if board.size >= constants.FEWEST_CELLS_WITH_MARGIN else 1
    )
    plan = plan._replace(level=level, too_weak=level - 1, margin=margin)
    if request.level or not request.percent:
        return plan
    margin = plan.margin if max(board.width, board.height) <= constants.MAX_SIDE_WITH_MARGIN else 1
    # Where fewer numbers can mean fewer answers, what the solver leaves is too hard for any level.
    return plan._replace(margin=margin, by_solver=request.genre.clue_rule.monotone)


def _themed(plan: Plan, request: Request, rng: Rng, failures: int) -> tuple[Plan, str]:
    """Return the plan with a look that is drawn as hand-set puzzles vary, and the symmetry that was drawn."""
    board, profile = request.draft.board, plan.profile
    fitting = {
        name: weight
        for name, weight in profile.symmetries.items()
        if (board.width == board.height or max(SYMMETRIES[name]) < 4)
        and (len(SYMMETRIES[name]) < 3 or not request.numbers)
    }
    symmetry, wants_apart = next(rng.by_weight(fitting)), rng.chance(profile.apart_percent / 100)
    apart = wants_apart and not request.numbers and not plan.quota if request.apart is None else request.apart
    # Where numbers may touch, setters make a point of it.
    motifs = {name: weight * (1 if name != "lines" else 0 if apart else 10) for name, weight in profile.motifs.items()}
    motif = next(rng.by_weight(motifs), None) if not request.numbers and plan.quota is None else None
    size = max(rng.around(0, profile.room_spread), -profile.room_spread)
    thinness = min(rng.around(0, profile.room_spread), profile.room_spread // 2)  # or the rooms become a tangle
    profile = profile._replace(
        shaded_percent=rng.around(profile.shaded_percent, profile.shaded_spread),
        numbered_percent=rng.around(profile.numbered_percent, profile.numbered_spread) + bool(motif) * failures // 2,
        room_shapes={
            (a, b): max(
                1, round(10 * weight * _compounded(size, a * b // 3) * _compounded(thinness, 3 * (1 in (a, b))))
            )
            for (a, b), weight in profile.room_shapes.items()
        },
        firmness=profile.firmness if plan.level > 1 else constants.MISSING_SHADE_COST,  # level 1 leaves little choice
    )
    preferences = plan.preferences._replace(close_percent=rng.between(0, 2 * profile.close_percent))
    least = next(rng.by_weight(profile.least_numbers)) if preferences.only is None and plan.level != 1 else 0
    if (least := (least if board.size <= constants.MAX_CELLS_OF_HIGH_NUMBERS else min(least, 1)) - failures // 2) > 0:
        preferences = preferences._replace(only=range(least, MAX_NUMBER))
    walls = board.size * max(0, rng.around(profile.walls_percent, profile.walls_spread)) // 100
    favourites = next(rng.by_weight(profile.favourites))
    plan = plan._replace(profile=profile, preferences=preferences, apart=apart, motif=motif, favourites=favourites)
    return plan._replace(is_themed=True, walls=walls if profile.walls_percent and plan.level > 1 else None), symmetry


def _compounded(percent: int, power: int) -> Fraction:
    """Return (1 + percent/100) ** power as a fraction. A negative percent divides."""
    return Fraction(100 + abs(percent), 100) ** (power if percent > 0 else -power)
