"""diagnose, grade, repair and fill."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from bench.measure import (
    ENGINES,
    FLAGSHIPS,
    GENRES,
    LAST_RELEASE,
    PUBLISHED,
    Row,
    cpu_time,
    expect,
    generated,
    on_puzzles,
    ours,
    published,
    released,
)
from bench.verifying import thinned_to
from csp_puzzles import Puzzle, PuzzleError, fill, repair, verify
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of

_FILL_SECONDS = 10


def diagnosing() -> Iterator[Row]:
    for size in 17, 50, 100:
        _, puzzles = generated("kuromasu", size, 20 if size < 50 else 3, "sat", "--clues=25")
        for engine in ENGINES:
            time, other = (
                on_puzzles(ours(name, engine), puzzles).cpu / len(puzzles) for name in ("diagnose", "verify")
            )
            yield Row(f"diagnose a Kuromasu {size}×{size}, 25% numbered, `{engine}`", time, "verify", other, within=20)


def grading() -> Iterator[Row]:
    for genre in PUBLISHED:
        command = ours("grade", "cpsat")
        done, before = (on_puzzles(each, published(genre)) for each in (command, released(command)))
        expect(
            [each["level"] for each in done.records] == [each["level"] for each in before.records], "the same levels"
        )
        levels = Counter(each["level"] for each in done.records)
        note = "levels 1 to 6: " + ", ".join(str(levels[level]) for level in range(1, 7))
        yield Row(f"grade {len(done.records)} {genre.title()}, `cpsat`", done.cpu, LAST_RELEASE, before.cpu, note=note)


def _slip(puzzle: Puzzle, how: str, rng: Rng) -> Puzzle:
    cell = rng.pick(list(puzzle.numbers))
    if how == "deleted":
        return puzzle.without({cell})
    old = puzzle.numbers[cell]
    others = [value for value in genre_of(puzzle).clue_scheme.values(puzzle, cell) if 0 < abs(value - old) <= 4]
    return puzzle.edited({cell: rng.pick(others)})


def repairing() -> Iterator[Row]:
    for how in "deleted", "changed":
        slips = [_slip(each.bare(), how, Rng(place)) for place, each in enumerate(published(*FLAGSHIPS))]
        results = [cpu_time(partial(repair, each)) for each in slips if verify(each, engine="sat").verdict != "unique"]
        changes, times = Counter(len(each.changes) for _, each in results), [seconds for seconds, _ in results]
        note = f"{changes[1]} of {len(results)} by one change; slowest {max(times):.1f} s"
        yield Row(f"repair a published puzzle with one number {how}", mean(times), note=note)
    other, puzzles = generated("kuromasu", 50, 5, "cpsat", "--clues=25")
    done = on_puzzles(ours("repair", "cpsat"), [thinned_to(each, 9) for each in puzzles])
    yield Row(
        "repair a Kuromasu 50×50, 9% numbered", done.cpu / len(puzzles), "`generate --clues 25`", other, within=20
    )


def _is_filled(puzzle: Puzzle) -> bool:
    try:
        return bool(fill(puzzle.bare().with_clues(dict.fromkeys(puzzle.clues, "?")), code="a", timeout=_FILL_SECONDS))
    except PuzzleError:
        return False


def filling() -> Iterator[Row]:
    for genre in GENRES:
        results = [(p, *cpu_time(partial(_is_filled, p))) for p in published(genre) if p.board.size <= 300]
        filled = sum(done and time <= _FILL_SECONDS for _, time, done in results)
        share, target = filled / len(results), 280 / 308 if genre == "heyawake" else 0.95
        note = f"{filled} of all {len(results)} in {_FILL_SECONDS} s, {share:.1%}; ≥ {target:.0%}: "
        times = [
            time if done else float("inf") for puzzle, time, done in results if puzzle.width == puzzle.height == 10
        ]
        work = f"fill a published {genre.title()} layout, median 10×10"
        yield Row(work, median(times), under=0.5, note=note + ("met" if share >= target else "MISSED"))
