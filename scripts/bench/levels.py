"""Generation to a level, on the default engine: its time, its growth with the board, and how the puzzles look."""

from collections.abc import Iterator, Sequence
from statistics import mean

from bench.measure import DECLARED, GENRES, PUBLISHED, WITH_GROUPS, Row, beside_release, generated, published
from csp_puzzles import Puzzle
from csp_puzzles.genres.catalogue import GENRES as REGISTRY

_SLOW = ("yajisan-kazusan", "ayeheya")  # these get fewer puzzles
_SPEED_UPS = {("kuromasu", 50, 4): 1.5, ("kurochute", 17, 3): 1.4, ("kurochute", 17, 4): 1.4}
"""Targets over the last release, by genre, size and level. Kurochute's is to regain the speed of 0.4.0."""


def _look(puzzles: Sequence[Puzzle]) -> str:
    shaded = mean(len(each.shading) / each.board.size for each in puzzles)
    numbered = mean(len(each.clues) / len(REGISTRY[each.genre].sites.places(each)) for each in puzzles)
    return f"{shaded:.1%} shaded, {numbered:.1%} numbered"


def _row(genre: str, size: int, count: int, level: int) -> Row:
    work = f"{genre.title()} {size}×{size}, level {level}"
    row, puzzles = beside_release(work, genre, size, count, "cpsat", "--level", level)
    if faster := _SPEED_UPS.get((genre, size, level)):
        row = row._replace(within=None, faster=faster)
    return row._replace(note=_look(puzzles))


def everyday() -> Iterator[Row | str]:
    for genre in (*GENRES, *DECLARED):
        profile = REGISTRY[genre].profile
        like = [each for each in published(genre) if each.width == each.height == 10] if genre in PUBLISHED else []
        if like:
            yield f"| {len(like)} published {genre.title()} 10×10 ({_look(like)}) | | | | |"
        for level in profile.levels:
            yield _row(genre, 10, 30 if genre in _SLOW or level == 5 else 60, level)
            if level < 5 and 17 in profile.sides:
                yield _row(genre, 17, 10 if genre in _SLOW else 20, level)


def with_groups() -> Iterator[Row]:
    for genre in WITH_GROUPS:
        for level in REGISTRY[genre].profile.levels:
            seconds, puzzles = generated(genre, 10, 20 if level < 5 else 10, "cpsat", "--level", level)
            work = f"{genre.title()} 10×10, level {level}"
            yield Row(work, seconds, under=0.2 if level < 5 else 2, note=_look(puzzles))


def hardest() -> Iterator[Row]:
    for genre in GENRES[:3]:
        seconds, puzzles = generated(genre, 10, 20, "cpsat", "--level=6")
        yield Row(f"{genre.title()} 10×10, level 6", seconds, under=1, note=_look(puzzles))


def largest() -> Iterator[Row]:
    for genre in GENRES:
        profile = REGISTRY[genre].profile
        for level in [level for level in profile.levels if level < 5]:
            size = profile.sides[-1]
            yield _row(genre, size, 20 if (genre, size, level) in _SPEED_UPS else 4, level)
