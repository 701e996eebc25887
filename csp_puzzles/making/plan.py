"""Every choice about one puzzle's look: what the theme gives, and the rest from the genre or from the dice."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import MAX_NUMBER
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES
from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.profile import Look
from csp_puzzles.making.themes.theme import Theme
from csp_puzzles.rules.numbering import Preferences

T = TypeVar("T")

_MOST_CELLS_OF_HIGH_NUMBERS = 170  # on a larger board some corner nearly always needs a low one


class Leaning(NamedTuple):
    """What the search steers towards, beside the look's very share of shaded cells."""

    favourites: Collection[int]
    walls_percent: int | None
    """Wall steps in 100 cells."""
    firmness: int


class Plan(NamedTuple):
    look: Look
    preferences: Preferences
    turns: tuple[int, ...] = (0,)
    """Those that leave the numbered cells in place."""
    room_turns: tuple[int, ...] = (0,)
    apart: bool = False
    motif: str | None = None
    """With one, the layout comes first, and no number is taken away."""
    leaning: Leaning | None = None
    least_number: int = 0
    """A wish, which `eased` turns into a taste."""


def usual_plan(genre: Genre, symmetric: bool = False) -> Plan:
    return Plan(genre.look, genre.preferences, SYMMETRIES["half" if symmetric else "none"])


def plan_for(genre: Genre, board: Board, theme: Theme, rng: Rng) -> Plan:
    plan, symmetry = Plan(genre.look, genre.preferences_within(theme.numbers), apart=bool(theme.apart)), theme.symmetry
    if theme.themed:
        plan, drawn = _varied(genre, board, plan, theme, rng)
        symmetry = symmetry or drawn
    # Two cells seldom have a wanted number both, so a choice of numbers goes without the genre's usual symmetry.
    turns = SYMMETRIES[symmetry or ("half" if genre.look.symmetric and not theme.numbers else "none")]
    return plan._replace(room_turns=turns) if genre.has_rooms else plan._replace(turns=turns)


def eased(plan: Plan, level: int, failures: int) -> Plan:
    """A sparse motif may never come out, nor may high numbers alone. So failures add numbers, and allow lower ones."""
    if level == 1 and plan.leaning:  # it leaves little choice, and takes no wall steps
        plan = plan._replace(least_number=0, leaning=plan.leaning._replace(firmness=2))
    more = failures // 2 if plan.motif else 0
    if (least := plan.least_number - failures // 2) > 0:
        plan = plan._replace(preferences=plan.preferences._replace(only=range(least, MAX_NUMBER)))
    return plan._replace(look=plan.look._replace(numbered_percent=plan.look.numbered_percent + more))


def _varied(genre: Genre, board: Board, plan: Plan, theme: Theme, rng: Rng) -> tuple[Plan, str]:
    look, style = genre.look, genre.look.style
    if look.keeps_every_number:
        return plan._replace(
            preferences=plan.preferences._replace(close_percent=rng.between(0, 2 * style.close_percent))
        ), "none"
    fitting = {
        name: weight
        for name, weight in style.symmetries.items()
        if (board.width == board.height or max(SYMMETRIES[name]) < 4)
        and (len(SYMMETRIES[name]) < 3 or not theme.numbers)
    }
    symmetry, wants_apart = _pick(fitting, rng), rng.chance(style.apart_percent / 100)
    apart = wants_apart and not theme.numbers if theme.apart is None else theme.apart
    motifs = {name: weight for name, weight in style.motifs.items() if not (apart and name == "lines")}
    if not apart and "lines" in motifs:  # where numbers may touch, setters make a point of it
        motifs["lines"] *= 10
    size, thinness = rng.around(0, style.room_spread), rng.around(0, style.room_spread)
    size, thinness = max(size, -style.room_spread), min(thinness, style.room_spread // 2)  # or rooms become a tangle
    shapes = {
        shape: max(1, round(10 * weight * _lean(shape[0] * shape[1] // 3, size) * _lean(3 * (1 in shape), thinness)))
        for shape, weight in (style.room_shapes or look.room_shapes).items()
    }
    look = look._replace(
        shaded_percent=rng.around(style.shaded_percent or look.shaded_percent, style.shaded_spread),
        numbered_percent=rng.around(style.numbered_percent or look.numbered_percent, style.numbered_spread),
        dull_below=style.dull_below or look.dull_below,
        room_shapes=shapes,
    )
    walls = max(0, rng.around(style.walls_percent, style.walls_spread)) if style.walls_percent else None
    leaning = Leaning(_pick(style.favourites, rng), walls, style.firmness)
    least = _pick(style.least_numbers, rng) if plan.preferences.only is None else 0
    least = least if board.size <= _MOST_CELLS_OF_HIGH_NUMBERS else min(least, 1)
    motif = _pick(motifs, rng) if motifs and not theme.numbers else None
    return plan._replace(look=look, apart=apart, motif=motif, least_number=least, leaning=leaning), symmetry


def _lean(power: int, percent: int) -> Fraction:
    """So many times a gain of this many per cent, or the like loss."""
    gain = Fraction(100 + abs(percent), 100)
    return gain ** (power if percent > 0 else -power)


def _pick(weights: Mapping[T, int], rng: Rng) -> T:
    return list(weights)[rng.weighted(list(weights.values()))]
