"""Generation to a level, on the default engine: its time, its growth with the board, and how the puzzles look."""

from collections.abc import Iterator, Sequence
from statistics import mean

from bench.measure import DECLARED, GENRES, Row, generated, published
from csp_puzzles import Puzzle
from csp_puzzles.genres.catalogue import GENRES as REGISTRY


def _look(puzzles: Sequence[Puzzle]) -> str:
    shaded = mean(len(each.shading) / each.board.size for each in puzzles)
    numbered = mean(len(each.clues) / len(REGISTRY[each.genre].clue_rule.places(each)) for each in puzzles)
    return f"{shaded:.1%} shaded, {numbered:.1%} numbered"


def everyday() -> Iterator[Row]:
    for genre in GENRES:
        for level in REGISTRY[genre].look.levels:
            for size, count, target in (10, 40, 0.5), (17, 10, 3):
                seconds, puzzles = generated(genre, size, count, "cpsat", "--level", level)
                like = [each for each in published(genre) if each.width == each.height == size]
                note = _look(puzzles) + (f"; {len(like)} published: {_look(like)}" if like else "")
                work = f"{genre.title()} {size}×{size}, level {level}"
                yield Row(work, seconds, under=target * (10 if level == 5 else 1), note=note)


def declared() -> Iterator[Row]:
    for genre in DECLARED:
        for size, count in (10, 20), (min(17, REGISTRY[genre].look.sides[-1]), 5):
            for level in REGISTRY[genre].look.levels[: 5 if size == 10 else 4]:
                seconds, puzzles = generated(genre, size, count, "cpsat", "--level", level)
                target = (3 if genre == "ayeheya" else 0.5) if size == 10 and level < 5 else None
                yield Row(f"{genre.title()} {size}×{size}, level {level}", seconds, under=target, note=_look(puzzles))


def scaling() -> Iterator[Row]:
    for genre in GENRES:
        look = REGISTRY[genre].look
        for level in look.levels:
            # A few codes take far longer than the rest, so the mean of a handful says little.
            largest, (many, few) = look.sides[-1], (60, 10) if level == 5 else (200, 30)
            work = f"{genre.title()} {largest}×{largest}, level {level}"
            large = generated(genre, largest, few, "cpsat", "--level", level)[0]
            if largest == 50:
                yield Row(work, large, "16×16", generated(genre, 16, many, "cpsat", "--level", level)[0], within=25)
            else:
                yield Row(work, large)
