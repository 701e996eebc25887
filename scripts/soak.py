"""Generates puzzles over every setting, up to 14×14, and has the reference models prove each one again.

python scripts/soak.py [COUNT]
"""

import sys
from collections import Counter
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from csp_puzzles import InputError, UndecidedError, UnreachableError, dumps, generate, grade
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.rng import Rng
from csp_puzzles.formats.record import to_record
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.making.shares import BY_SHARE


@cache
def reference(genre: str) -> Any:
    sys.path.append(str(Path(__file__).parents[1] / "models"))
    model = import_module(genre.replace("-", "_"))
    return getattr(model, "answers", None) or partial(import_module("cut_loop").answers, add_rules=model.add_rules)


def trial(number: int) -> list[str]:
    """The outcome for one puzzle, after one for each draw of settings that the generator refused."""
    rng = Rng("soak", number)
    outcomes = [attempt(number, rng)]
    while outcomes[-1].startswith("refused"):
        outcomes.append(attempt(number, rng))
    return outcomes


def attempt(number: int, rng: Rng) -> str:
    genre = rng.pick(list(GENRES))
    look = GENRES[genre].look
    settings = by_share(genre, rng) if genre in BY_SHARE and rng.chance(0.5) else {"level": rng.pick(look.levels)}
    settings |= {"themed": True} if "level" in settings and rng.chance(0.2) else {}
    size, engine = (rng.between(4, 14), rng.between(4, 14)), rng.pick(["cpsat", "sat"])
    kind = f"{genre}, level {settings['level']}" if "level" in settings else f"{genre}, logic {settings['logic']}"
    try:
        puzzle = generate(genre, size, code=f"soak-{number}", engine=engine, timeout=20, **settings)
    except (InputError, UndecidedError, UnreachableError):
        return f"refused: {kind}"
    assert puzzle.answer
    agreed = reference(genre)(to_record(puzzle.bare())) == [list(puzzle.answer.rows)]
    has_level = "level" not in settings or grade(puzzle, engine="sat").level == settings["level"]
    return f"agreed: {kind}" if agreed and has_level else f"DISAGREED: {dumps(puzzle)}"


def by_share(genre: str, rng: Rng) -> dict[str, Any]:
    share = rng.between(20, 60) if genre == "kuromasu" else rng.between(50, 70)
    difficulty = rng.pick(["easy", "medium", "hard", "minimal", None])
    return {
        "difficulty": difficulty,
        "clues": None if difficulty else share,
        "symmetric": GENRES[genre].look.symmetric and rng.chance(0.4),
        "logic": rng.pick([None, None, None, "direct", "lookahead"]),
    }


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    tally = Counter(outcome for outcomes in Workers().map(trial, range(count)) for outcome in outcomes)
    for outcome, times in sorted(tally.items()):
        print(times, outcome)
    sys.exit(any(outcome.startswith("DISAGREED") for outcome in tally))


if __name__ == "__main__":
    main()
