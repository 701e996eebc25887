"""The genres that are made of `Sees`, `Group` and `Joined`, on `sat`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from bench.drafts import with_slips
from bench.measure import CORPUS, LAST_RELEASE, Row, cpu_time, duration, expect, on_puzzles, ours, published, released
from bench.verifying import seconds_to_verify
from csp_puzzles import Genre, Puzzle, Sees, diagnose, load, register, verify
from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng

_TIMEOUT = 5


def verdicts() -> Iterator[Row]:
    made = list(load(CORPUS / "made-groups.jsonl"))
    command = ours("verify", "sat")
    for genre, target in ("oasis", 0.4), ("aquapelago", 0.09), ("akichiwake", 0.08):
        puzzles = [each for each in made if each.genre == genre] or published(genre)
        now, before = (
            median(seconds_to_verify(each, puzzles) for _ in range(5)) for each in (command, released(command))
        )
        yield Row(f"verify {len(puzzles)} {genre.title()}", now, LAST_RELEASE, before, under=target)
    oases, command = published("oasis"), ours("grade", "sat")
    now, before = (on_puzzles(each, oases).cpu for each in (command, released(command)))
    yield Row(f"grade {len(oases)} Oasis", now, LAST_RELEASE, before, under=1.5)


def sparse_oases() -> Iterator[Row]:
    for side in 12, 16, 20:
        drafts = [_sparse_oasis(side, circles) for circles in range(4, 12)]
        results = [cpu_time(partial(verify, each, engine="sat", timeout=_TIMEOUT)) for each in drafts]
        undecided = sum(result.verdict == "undecided" for _, result in results)
        note = f"the slowest of {len(drafts)}; {undecided} undecided after {_TIMEOUT} s"
        yield Row(
            f"verify an Oasis {side}×{side} of 4 to 11 random circles",
            max(time for time, _ in results),
            under=1,
            note=note,
        )


def _sparse_oasis(side: int, circles: int) -> Puzzle:
    rng = Rng("sparse", side, circles)
    cells = rng.shuffled(range(side * side))[:circles]
    return blank("oasis", side, side).with_clues({cell: rng.between(1, 3) for cell in cells})


def diagnosing_oases() -> Iterator[Row]:
    for how, count in ("changed", 1), ("gone", 3):
        drafts = [with_slips(each, how, count) for each in published("oasis")]
        for is_cell in False, True:
            times = []
            for draft, place in drafts:
                cell = draft.board.cell(place) if is_cell else None
                times.append(cpu_time(partial(diagnose, draft, cell=cell, engine="sat", timeout=_TIMEOUT))[0])
            times.sort()
            work = f"diagnose an Oasis with {count} {how}" + (", `--cell`" if is_cell else "")
            note = f"the ninth decile; slowest {duration(times[-1])}"
            yield Row(work, times[len(times) * 9 // 10], under=1, note=note)


def declared_sight() -> Iterator[Row]:
    register(Genre("sight", words="As Kuromasu.", numbers=[1], clue=lambda board, cell, number: [Sees(cell, number)]))
    own = [each.bare() for each in published("kuromasu")]
    declared = [replace(each, genre="sight") for each in own]
    (now, answers), (other, expected) = (cpu_time(partial(_answers, puzzles)) for puzzles in (declared, own))
    expect(answers == expected, "the same answers")
    yield Row(f"verify {len(own)} Kuromasu declared with `Sees`", now, "our own", other, within=1.5)


def _answers(puzzles: list[Puzzle]) -> list[object]:
    return [verify(each, engine="sat").answers for each in puzzles]


def large_akichiwake() -> Iterator[Row]:
    puzzles, command = list(load(CORPUS.parent / "inputs" / "cases" / "large-akichiwake.json")), ours("verify", "cpsat")
    now, before = (on_puzzles(each, puzzles, status=1).cpu for each in (command, released(command)))
    yield Row("verify an Akichiwake 100×100 of 625 rooms", now, LAST_RELEASE, before, faster=2)
