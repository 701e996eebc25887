"""`grade` and `fill` on the published puzzles."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import median

from bench.measure import (
    COMMAND,
    GENRES,
    LAST_RELEASE,
    PUBLISHED,
    Row,
    cpu_time,
    expect,
    on_puzzles,
    ours,
    published,
    released,
    run,
    saved,
)
from csp_puzzles import Puzzle, PuzzleError, fill

_FILL_SECONDS = 10


def grading() -> Iterator[Row]:
    for genre in PUBLISHED:
        command = ours("grade", "cpsat")
        done, before = (on_puzzles(each, published(genre)) for each in (command, released(command)))
        moved = {(old["level"], new["level"]) for old, new in zip(before.records, done.records)}
        allowed = {(level, level) for level in range(1, 7)} | ({(1, 2)} if genre == "usowan" else set())
        expect(moved <= allowed, "the same levels")
        levels = Counter(each["level"] for each in done.records)
        note = "levels 1 to 6: " + ", ".join(str(levels[level]) for level in range(1, 7))
        yield Row(f"grade {len(done.records)} {genre.title()}, `cpsat`", done.cpu, LAST_RELEASE, before.cpu, note=note)


def _is_filled(puzzle: Puzzle) -> bool:
    try:
        return bool(fill(puzzle.bare().with_clues(dict.fromkeys(puzzle.clues, "?")), code="a", timeout=_FILL_SECONDS))
    except PuzzleError:
        return False


def filling() -> Iterator[Row]:
    for genre in GENRES:
        results = [(p, *cpu_time(partial(_is_filled, p))) for p in published(genre) if p.board.size <= 300]
        filled = sum(done and time <= _FILL_SECONDS for _, time, done in results)
        share, target = filled / len(results), 274 / 308 if genre == "heyawake" else 0.95
        note = f"{filled} of all {len(results)} in {_FILL_SECONDS} s, {share:.1%}; ≥ {target:.0%}: "
        times = [
            time if done else float("inf") for puzzle, time, done in results if puzzle.width == puzzle.height == 10
        ]
        work = f"fill a published {genre.title()} layout, median 10×10"
        yield Row(work, median(times), under=0.5, note=note + ("met" if share >= target else "MISSED"))


def filling_one_room() -> Iterator[Row]:
    draft = Puzzle("heyawake", [[None] * 10] * 10, [[0] * 10] * 10, loose_borders=[((3, 2), (3, 3))])
    done = run([*COMMAND, "fill", saved([draft])], status=1)
    yield Row("refuse to fill a Heyawake 10×10 that is one room with a loose border", done.cpu, under=5)
