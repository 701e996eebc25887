"""Themes: the look of one puzzle, varied as hand-set puzzles vary."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from csp_puzzles.core.clues import MAX_NUMBER
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES, needs_square
from csp_puzzles.genres.profile import Profile
from csp_puzzles.making.request import Request
from csp_puzzles.reasoning.techniques import FIRST_LEVEL
from csp_puzzles.rules.numbering import Preferences

_MAX_CELLS_OF_HIGH_NUMBERS = 170  # on a larger board some corner nearly always needs a low number
_WEIGHT_OF_LINES = 10  # multiplies the `lines` motif's weight: setters who let numbers touch favour lines of them


class Theme(NamedTuple):
    """The fields of a `Plan` that a theme decides."""

    profile: Profile
    preferences: Preferences
    symmetry: str
    apart: bool
    motif: str | None
    favourites: Collection[int]
    liked_steps: Mapping[str, int]


def draw_theme(
    request: Request, profile: Profile, level: int | None, is_count_free: bool, rng: Rng, failures: int
) -> Theme:
    """Return a theme within the request. `is_count_free` says that any count of numbers will do."""
    symmetry = _symmetry(request, profile, rng)
    wants_apart = rng.chance(profile.apart_percent / 100) and not request.numbers and not request.percent
    apart = wants_apart if request.apart is None else request.apart
    motif = _motif(profile, apart, rng) if is_count_free and not request.numbers else None
    numbered_percent = rng.around(profile.numbered_percent, profile.numbered_spread)
    if motif:
        numbered_percent += failures // 2
    profile = profile._replace(numbered_percent=numbered_percent, room_shapes=_room_shapes(profile, rng))
    if level == 1:  # level 1 leaves too little choice to insist on the look
        profile = profile._replace(theme_weight=Profile().theme_weight)
    preferences = _preferences(request, profile, level, rng, failures)
    liked_steps = {
        name: request.draft.board.size * max(0, rng.around(percent, spread)) // 100
        for name, (percent, spread) in profile.steps_percent.items()
        if level and level >= FIRST_LEVEL[name]
    }
    return Theme(profile, preferences, symmetry, apart, motif, next(rng.by_weight(profile.favourites)), liked_steps)


def _symmetry(request: Request, profile: Profile, rng: Rng) -> str:
    is_square, fitting = request.draft.width == request.draft.height, {}
    for name, weight in profile.symmetries.items():
        is_too_strict = len(SYMMETRIES[name]) > 2 and request.numbers
        if (is_square or not needs_square(name)) and not is_too_strict:
            fitting[name] = weight
    return next(rng.by_weight(fitting))


def _motif(profile: Profile, apart: bool, rng: Rng) -> str | None:
    motifs = dict(profile.motifs)
    if "lines" in motifs:
        motifs["lines"] *= 0 if apart else _WEIGHT_OF_LINES
    return next(rng.by_weight(motifs), None)


def _room_shapes(profile: Profile, rng: Rng) -> dict[tuple[int, int], int]:
    """Return the weights of the rooms' shapes, with a bias for or against large rooms, and another for thin ones."""
    spread = profile.room_spread
    size_bias = max(rng.around(0, spread), -spread)
    thin_bias = min(rng.around(0, spread), spread // 2)  # capped, since too many thin rooms look tangled
    shapes = {}
    for (height, width), weight in profile.room_shapes.items():
        factor = _compounded(size_bias, height * width // 3)
        if 1 in (height, width):
            factor *= _compounded(thin_bias, 3)
        shapes[height, width] = max(1, round(10 * weight * factor))
    return shapes


def _compounded(percent: int, power: int) -> Fraction:
    """Return (1 + percent/100) ** power as a fraction. A negative percent divides."""
    return Fraction(100 + abs(percent), 100) ** (power if percent > 0 else -power)


def _preferences(request: Request, profile: Profile, level: int | None, rng: Rng, failures: int) -> Preferences:
    """Return which numbers may be written. Some setters write no 0, or no 0 and no 1."""
    preferences = request.genre.preferences(request.numbers)
    preferences = preferences._replace(close_percent=rng.between(0, 2 * profile.close_percent))
    if preferences.only is not None or level == 1:
        return preferences
    least = next(rng.by_weight(profile.least_numbers))
    if request.draft.board.size > _MAX_CELLS_OF_HIGH_NUMBERS:
        least = min(least, 1)
    least -= failures // 2
    return preferences._replace(only=range(least, MAX_NUMBER)) if least > 0 else preferences
