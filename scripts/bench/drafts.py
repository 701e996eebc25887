"""`repair` and `diagnose` on puzzles with a slip in them."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import mean

from bench.measure import (
    CORPUS,
    ENGINES,
    FLAGSHIPS,
    PUBLISHED,
    Row,
    cpu_time,
    duration,
    generated,
    on_puzzles,
    ours,
    published,
)
from bench.verifying import thinned_to
from csp_puzzles import Puzzle, PuzzleError, diagnose, load, repair, verify
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of

_TIMEOUT = 20
_MAX_CELLS, _DRAFTS = 340, 20
_THREE_GONE_SECONDS = dict.fromkeys(("kuromasu", "usowan", "heyawake", "kurochute", "ayeheya", "akichiwake"), 0.7)
_THREE_GONE_SECONDS |= dict.fromkeys(("yajisan-kazusan", "oasis", "one-room-one-door"), 1)


def with_slips(puzzle: Puzzle, how: str, count: int) -> tuple[Puzzle, int]:
    """Return the puzzle with so many numbers "gone" or "changed", and the place of one."""
    rng, draft = Rng("slip", puzzle.id, how, count), puzzle.bare()
    places = rng.shuffled(puzzle.numbers)[:count]
    if how == "gone":
        return draft.without(places), places[0]
    for place in places:
        values, old = list(genre_of(draft).values(draft, place)), draft.numbers[place]
        at = values.index(old) if old in values else 0
        near = [value for value in values[max(0, at - 4) : at + 5] if value != old]
        draft = draft.edited({place: rng.pick(near or [old])})
    return draft, places[0]


def _drafts(puzzles: Sequence[Puzzle], how: str, count: int, most: int) -> list[Puzzle]:
    """Return drafts of a random few of the puzzles. None is unique."""
    drafts: list[Puzzle] = []
    for puzzle in Rng("drafts", how, count).shuffled(puzzles):
        if len(drafts) < most and len(puzzle.numbers) > count:
            draft = with_slips(puzzle, how, count)[0]
            if verify(draft, engine="sat").verdict != "unique":
                drafts.append(draft)
    return drafts


def _puzzles_of(genre: str) -> list[Puzzle]:
    if genre == "one-room-one-door":
        return generated(genre, 10, 30, "sat", "--level=3")[1]
    if genre == "akichiwake":
        return [each for each in load(CORPUS / "made-groups.jsonl") if each.genre == genre]
    return [each for each in published(genre) if each.board.size <= _MAX_CELLS]


def _changes(draft: Puzzle) -> int | None:
    try:
        return len(repair(draft, timeout=_TIMEOUT).changes)
    except PuzzleError:
        return None


def _repaired(work: str, drafts: Sequence[Puzzle], under: float | None) -> Row:
    results = [cpu_time(partial(_changes, each)) for each in drafts]
    times, changes = [time for time, _ in results], [count for _, count in results if count is not None]
    note = (
        f"{len(changes)} of {len(drafts)} mended, {changes.count(1)} by one change; "
        f"{mean(changes):.1f} changes on average, at most {max(changes)}; slowest {duration(max(times))}"
    )
    return Row(work, mean(times), under=under, note=note)


def repairing() -> Iterator[Row]:
    for genre, seconds in _THREE_GONE_SECONDS.items():
        drafts = _drafts(_puzzles_of(genre), "gone", 3, _DRAFTS)
        yield _repaired(f"repair {genre.title()}, three numbers gone", drafts, seconds)
    largest = [each for each in published(*PUBLISHED) if each.board.size >= 45 * 31]
    for how in "gone", "changed":
        yield _repaired(f"repair Kuromasu and Usowan, one {how}", _drafts(published(*FLAGSHIPS), how, 1, 150), 1)
        yield _repaired(f"repair a 45×31, one {how}", _drafts(largest, how, 1, 10), 3)
    other, puzzles = generated("kuromasu", 50, 3, "cpsat", "--clues=25")
    done = on_puzzles(ours("repair", "cpsat"), [thinned_to(each, 9) for each in puzzles])
    work = "repair a Kuromasu 50×50, 9% numbered"
    yield Row(work, done.cpu / len(puzzles), "`generate --clues 25`", other, within=20)


def conflicts() -> Iterator[Row]:
    for genre in PUBLISHED:
        largest = sorted(published(genre), key=lambda puzzle: -puzzle.board.size)[:8]
        drafts = _drafts(largest, "changed", 1, len(largest))
        times = [cpu_time(partial(diagnose, each, timeout=_TIMEOUT))[0] for each in drafts]
        work = f"diagnose {len(drafts)} of the largest {genre.title()}, one number changed"
        yield Row(work, max(times), under=3, note=f"the slowest; mean {duration(mean(times))}")


def diagnosing() -> Iterator[Row]:
    for size in 17, 50, 100:
        _, puzzles = generated("kuromasu", size, 20 if size < 50 else 3, "sat", "--clues=25")
        for engine in ENGINES:
            time, other = (
                on_puzzles(ours(name, engine), puzzles).cpu / len(puzzles) for name in ("diagnose", "verify")
            )
            yield Row(f"diagnose a Kuromasu {size}×{size}, 25% numbered, `{engine}`", time, "verify", other, within=20)
