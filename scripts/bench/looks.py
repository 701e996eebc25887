"""Themed puzzles: their time, and plain measures of their look beside those set by hand."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from statistics import mean, pstdev

from bench.measure import CORPUS, GENRES, Row, beside_release, generated, published
from csp_puzzles import Puzzle, grade
from csp_puzzles.core.symmetry import transformed
from csp_puzzles.genres.catalogue import GENRES as REGISTRY

_TURNS_KEPT = {
    "all eight": {0, 1, 2, 3, 4, 5, 6, 7},
    "quarter turn": {0, 3, 5, 6},
    "both mirrors": {0, 1, 2, 3},
    "both diagonals": {0, 3, 4, 7},
    "half turn alone": {0, 3},
}


def _kept(puzzle: Puzzle) -> set[int]:
    """Return the rotations and reflections that leave the puzzle's numbered cells, or its rooms, in place."""
    layout = puzzle.bare().with_clues({} if puzzle.rooms else dict.fromkeys(puzzle.clues, "?"))
    return {turn for turn in range(8) if transformed(layout, turn) == layout}


def _with_another(puzzle: Puzzle, around: Sequence[Sequence[int]]) -> float:
    return mean(not puzzle.clues.keys().isdisjoint(around[cell]) for cell in puzzle.clues)


def _steps(puzzle: Puzzle, levels: range) -> float:
    return 100 * sum(step.level in levels for step in grade(puzzle, engine="sat").steps) / puzzle.board.size


def _is_thin(puzzle: Puzzle, room: Sequence[int]) -> bool:
    return any(len(set(line)) == 1 for line in zip(*puzzle.board.cells(room)))


def _equal_neighbours(puzzle: Puzzle) -> float:
    return 100 * sum(puzzle.clues[a] == puzzle.clues[b] for a, b in chain(*puzzle.board.edges)) / puzzle.board.size


MEASURES: dict[str, Callable[[Puzzle], float]] = {
    "no two numbers touch, %": lambda puzzle: 100 * (not _with_another(puzzle, puzzle.board.neighbours)),
    **{f"{name}, %": lambda puzzle, kept=kept: 100 * (_kept(puzzle) == kept) for name, kept in _TURNS_KEPT.items()},
    "symmetric room plan, %": lambda puzzle: 100 * (len(_kept(puzzle)) > 1),
    "shaded, %": lambda puzzle: 100 * len(puzzle.shading) / puzzle.board.size,
    "numbered, %": lambda puzzle: 100 * len(puzzle.clues) / puzzle.board.size,
    "mean number": lambda puzzle: mean(puzzle.numbers.values() or [0]),
    "share of the commonest, %": lambda puzzle: 100 * max(Counter(puzzle.clues.values()).values()) / len(puzzle.clues),
    "with another diagonally beside them, %": lambda puzzle: 100 * _with_another(puzzle, puzzle.board.diagonals),
    "zeros, %": lambda puzzle: 100 * mean([value == 0 for value in puzzle.numbers.values()] or [0]),
    "rooms in 100 cells": lambda puzzle: 100 * len(puzzle.room_cells) / puzzle.board.size,
    "rooms one cell wide, %": lambda puzzle: 100 * mean(_is_thin(puzzle, room) for room in puzzle.room_cells),
    "wall steps in 100 cells": lambda puzzle: _steps(puzzle, range(2, 3)),
    "trials in 100 cells": lambda puzzle: _steps(puzzle, range(3, 7)),
    "equal neighbours in 100 cells": _equal_neighbours,
}
_NAMES = list(MEASURES)
OF_GENRE = {
    "kuromasu": [*_NAMES[:6], *_NAMES[7:12], "wall steps in 100 cells"],
    "heyawake": ["symmetric room plan, %", "mean number", *_NAMES[12:15], "shaded, %", "wall steps in 100 cells"],
    "hitori": _NAMES[-2:],
}


def spread(name: str, puzzles: Sequence[Puzzle]) -> tuple[float, float]:
    values = list(map(MEASURES[name], puzzles))
    return mean(values), pstdev(values)


def _hand_set(genre: str) -> list[Puzzle]:
    """Return the published puzzles to compare with.

    These are the Kuromasu, except those of the one author whose puzzles look generated, or else puzzles of about our
    size.
    """
    lines = (CORPUS / "levels.jsonl").read_text("utf-8").splitlines()
    authors = {each["id"]: each.get("author", "Janko") for each in map(json.loads, lines)}
    if genre == "kuromasu":
        return [each for each in published(genre) if "Janko" not in authors.get(each.id, "Janko")]
    return [each for each in published(genre) if 64 <= each.board.size <= 100]


def themed() -> Iterator[Row | str]:
    """Report the time for a themed puzzle, and then tables of how those of 10×10 look."""
    made: dict[str, list[Puzzle]] = {genre: [] for genre in GENRES}
    for genre in GENRES:
        for level in (level for level in REGISTRY[genre].profile.levels if level <= 4):
            work = f"themed {genre.title()} 10×10, level {level}"
            row, puzzles = beside_release(work, genre, 10, 80, "cpsat", "--level", level, "--themed")
            made[genre] += puzzles if level > 1 or genre == "kuromasu" else []
            yield row
            work = f"themed {genre.title()} 17×17, level {level}"
            yield beside_release(work, genre, 17, 10, "cpsat", "--level", level, "--themed")[0]
    for number in 4, 5:
        yield beside_release(f"Kuromasu 10×10 of only {number}s", "kuromasu", 10, 40, "cpsat", "--numbers", number)[0]
    for genre, names in OF_GENRE.items():
        plain = generated(genre, 10, 120, "sat", "--level", "1-4" if genre == "kuromasu" else "2-4")[1]
        sets = _hand_set(genre), plain, made[genre]
        yield f"\n| {genre.title()} | set by hand ({len(sets[0])}) | plain (120) | `--themed` ({len(sets[2])}) |"
        yield "|---|---|---|---|"
        for name in names:
            yield f"| {name} | " + " | ".join("{:.2f} ± {:.2f}".format(*spread(name, each)) for each in sets) + " |"
