"""diagnose, grade and repair."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import mean

from bench.measure import ENGINES, Row, corpus, cpu_time, expect
from csp_puzzles import Puzzle, diagnose, grade, repair, verify
from csp_puzzles.core.dice import Dice
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres import genre_of


def _published() -> list[Puzzle]:
    return [from_record(record).bare() for record in corpus()]


def diagnosing() -> Iterator[Row]:
    boards = [each for each in _published() if (each.width, each.height) == (17, 17)]
    for lost in 3, 25:
        thinned = [each.without(Dice(place).shuffled(each.clues)[:lost]) for place, each in enumerate(boards)]
        ambiguous = [each for each in thinned if verify(each, engine="both").verdict == "multiple"]
        for engine in ENGINES:
            pairs = [
                [cpu_time(partial(job, each, engine=engine))[0] for job in (diagnose, verify)] for each in ambiguous
            ]
            ours, other = map(mean, zip(*pairs))
            note = f"worst of {len(pairs)}: {max(a / b for a, b in pairs):.1f}×"
            yield Row(f"diagnose 17×17 less {lost} numbers, `{engine}`", ours, "verify", other, within=20, note=note)


def grading() -> Iterator[Row]:
    puzzles = _published()
    seconds, results = cpu_time(lambda: list(map(grade, puzzles)))
    expect(all(each.grade for each in results), "every published puzzle has a grade")
    yield Row(f"grade {len(puzzles)} published puzzles, `cpsat`", seconds)


def _slip(puzzle: Puzzle, how: str, dice: Dice) -> Puzzle:
    cell = dice.pick(list(puzzle.numbers))
    if how == "deleted":
        return puzzle.without({cell})
    old = puzzle.numbers[cell]
    others = [value for value in genre_of(puzzle).values(puzzle.board) if 0 < abs(value - old) <= 4]
    return puzzle.edited({cell: dice.pick(others)})


def repairing() -> Iterator[Row]:
    for how in "deleted", "changed":
        slips = [_slip(each, how, Dice(place)) for place, each in enumerate(_published())]
        results = [cpu_time(partial(repair, each)) for each in slips if verify(each, engine="sat").verdict != "unique"]
        changes, times = Counter(len(each.changes) for _, each in results), [seconds for seconds, _ in results]
        note = f"{changes[1]} of {len(results)} by one change; slowest {max(times):.1f} s"
        yield Row(f"repair a published puzzle with one number {how}", mean(times), note=note)
