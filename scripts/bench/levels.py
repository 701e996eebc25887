"""Generation to a level, on the default engine: its time, its growth with the board, and how the puzzles look."""

from collections.abc import Iterator, Sequence
from statistics import geometric_mean, mean

from bench.measure import DECLARED, GENRES, PUBLISHED, Row, beside_release, generated, published
from csp_puzzles import Puzzle
from csp_puzzles.genres.catalogue import GENRES as REGISTRY

# Each has its genre, side, count, level and further options. A few codes take far longer than the rest.
_WAITS: list[tuple[str, int, int, int, tuple[str, ...]]] = [
    *[(genre, 10, 60, level, ("--themed",)) for genre in ("kuromasu", "heyawake") for level in range(1, 5)],
    *[(genre, 17, 30, 5, ()) for genre in GENRES[:3]],
    *[("hitori", 17, 60, level, ()) for level in range(2, 5)],
    *[(genre, 17, 20, level, ()) for genre in ("kurochute", "yajisan-kazusan") for level in range(1, 5)],
    *[("ayeheya", 10, 60, level, ()) for level in range(1, 6)],
]
_WITH_FUNCTIONS = {"aquapelago": 1, "akichiwake": 3, "one-room-one-door": 1, "oasis": 3}


def _look(puzzles: Sequence[Puzzle]) -> str:
    shaded = mean(len(each.shading) / each.board.size for each in puzzles)
    numbered = mean(len(each.clues) / len(REGISTRY[each.genre].sites.places(each)) for each in puzzles)
    return f"{shaded:.1%} shaded, {numbered:.1%} numbered"


def _row(genre: str, size: int, count: int, level: int, *options: object) -> Row:
    work = f"{'themed ' * bool(options)}{genre.title()} {size}×{size}, level {level}"
    row, puzzles = beside_release(work, genre, size, count, "cpsat", "--level", level, *options)
    return row._replace(note=_look(puzzles))


def everyday() -> Iterator[Row | str]:
    for genre in (*GENRES, *DECLARED):
        profile = REGISTRY[genre].profile
        if like := [each for each in published(genre) if each.width == each.height == 10] if genre in PUBLISHED else []:
            yield f"| {len(like)} published {genre.title()} 10×10 ({_look(like)}) | | | | |"
        for level in profile.levels:
            for size, count in (10, 60), (min(17, profile.sides[-1]), 12):
                if not _is_slow(genre, size, level) and (size == 10 or level < 5):
                    yield _row(genre, size, count, level)


def _is_slow(genre: str, size: int, level: int) -> bool:
    return (genre, size, level, ()) in [(name, side, rung, options) for name, side, _, rung, options in _WAITS]


def waits() -> Iterator[Row | str]:
    """These are the requests for which users wait. Each that took 0.3 s or more should be faster than it was."""
    gains = []
    for genre, size, count, level, options in _WAITS:
        if (row := _row(genre, size, count, level, *options)).other >= 0.3:
            gains.append(row.other / row.ours)
            row = row._replace(within=None, faster=1)
        yield row
    gain = geometric_mean(gains)
    outcome = "met" if gain >= 2 else "MISSED"
    yield f"| the geometric mean of those {len(gains)} | | | {gain:.2f}× as fast | ≥ 2×: {outcome} |"


def with_functions() -> Iterator[Row]:
    """The last release has none of these genres, so each has a time to keep within up to level 4."""
    for genre, target in _WITH_FUNCTIONS.items():
        for level in REGISTRY[genre].profile.levels:
            seconds, puzzles = generated(genre, 10, 20 if level < 5 else 4, "cpsat", "--level", level)
            work = f"{genre.title()} 10×10, level {level}"
            yield Row(work, seconds, under=target if level < 5 else None, note=_look(puzzles))


def largest() -> Iterator[Row]:
    for genre in GENRES:
        profile = REGISTRY[genre].profile
        yield from (_row(genre, profile.sides[-1], 4 if level == 5 else 10, level) for level in profile.levels)
