"""A soak test: puzzles generated over every setting, up to 14×14, and each proved again by the reference models.

python scripts/soak.py [COUNT]
"""

import sys
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from csp_puzzles import InputError, UndecidedError, UnreachableError, dumps, generate, grade
from csp_puzzles.core.rng import Rng
from csp_puzzles.formats.record import to_record
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.parallel.workers import Workers

_LEVELS: dict[str, Sequence[int]] = {"easy": (1, 2), "medium": (3,), "hard": (4,)}


@cache
def reference(genre: str) -> Any:
    sys.path.append(str(Path(__file__).parents[1] / "models"))
    model = import_module(genre.replace("-", "_"))
    return getattr(model, "answers", None) or partial(import_module("cut_loop").answers, add_rules=model.add_rules)


def trial(number: int) -> list[str]:
    """Return the outcome for one puzzle, after an outcome for each draw of settings that the generator refused."""
    rng = Rng("soak", number)
    outcomes = [attempt(number, rng)]
    while outcomes[-1].startswith("refused"):
        outcomes.append(attempt(number, rng))
    return outcomes


def attempt(number: int, rng: Rng) -> str:
    genre = rng.pick(list(GENRES))
    settings, size = request(genre, rng), (rng.between(4, 14), rng.between(4, 14))
    engine, kind = rng.pick(["cpsat", "sat"]), f"{genre}, {next(iter(settings))}"
    try:
        puzzle = generate(genre, size, code=f"soak-{number}", engine=engine, timeout=20, **settings)
    except (InputError, UndecidedError, UnreachableError):
        return f"refused: {kind}"
    assert puzzle.answer
    agreed = reference(genre)(to_record(puzzle.bare())) == [list(puzzle.answer.rows)]
    levels = [settings["level"]] if "level" in settings else _LEVELS.get(settings.get("difficulty", ""), range(1, 7))
    has_level = grade(puzzle, engine="sat").level in levels
    return f"agreed: {kind}" if agreed and has_level else f"DISAGREED: {dumps(puzzle)}"


def request(genre: str, rng: Rng) -> dict[str, Any]:
    """Choose at random how hard the puzzle is to be, and sometimes a theme."""
    profile = GENRES[genre].profile
    choices: list[dict[str, Any]] = [
        *[{"level": level} for level in GENRES[genre].levels],
        {"difficulty": rng.pick(list(_LEVELS))},
        {"difficulty": "minimal"},
        {"logic": rng.pick(["direct", "lookahead"])},
    ]
    if profile.clue_percents:
        choices += [{"clues": rng.between(profile.clue_percents["hard"], profile.clue_percents["easy"])}, choices[-3]]
    return rng.pick(choices) | rng.pick([{}, {}, {}, {}, {}, {}, {"themed": True}, {"symmetry": "half"}])


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    tally = Counter(outcome for outcomes in Workers().map(trial, range(count)) for outcome in outcomes)
    for outcome, times in sorted(tally.items()):
        print(times, outcome)
    sys.exit(any(outcome.startswith("DISAGREED") for outcome in tally))


if __name__ == "__main__":
    main()
