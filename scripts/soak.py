"""Generates puzzles over every setting, up to 14×14, and has the reference models prove each one again.

uv run scripts/soak.py [COUNT]
"""

import runpy
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from csp_puzzles import UnreachableError, dumps, generate
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.parallel import Workers
from csp_puzzles.formats.record import to_record


@cache
def reference(genre: str) -> Any:
    return runpy.run_path(str(Path(__file__).parents[1] / "models" / f"{genre}.py"))["answers"]


def trial(number: int) -> list[str]:
    """The outcome for one puzzle, after one for each draw of settings that the generator refused."""
    dice = Dice("soak", number)
    outcomes = [attempt(number, dice)]
    while outcomes[-1].startswith("refused"):
        outcomes.append(attempt(number, dice))
    return outcomes


def attempt(number: int, dice: Dice) -> str:
    genre = dice.pick(["kuromasu", "usowan"])
    share = dice.between(20, 60) if genre == "kuromasu" else dice.between(50, 70)
    settings: dict[str, Any] = {
        "size": (dice.between(4, 14), dice.between(4, 14)),
        "symmetric": genre == "kuromasu" and dice.chance(0.4),
        "logic": dice.pick([None, None, None, "direct", "lookahead"]),
        "engine": dice.pick(["cpsat", "sat"]),
    }
    level = dice.pick(["easy", "medium", "hard", "minimal", None])
    try:
        puzzle = generate(genre, code=f"soak-{number}", difficulty=level, clues=None if level else share, **settings)
    except UnreachableError:
        return f"refused: {genre}, logic {settings['logic']}, symmetric {settings['symmetric']}"
    assert puzzle.answer
    agreed = reference(genre)(to_record(puzzle.bare())) == [list(puzzle.answer.rows)]
    return f"{genre} agreed" if agreed else f"DISAGREED: {dumps(puzzle)}"


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    tally = Counter(outcome for outcomes in Workers().map(trial, range(count)) for outcome in outcomes)
    for outcome, times in tally.most_common():
        print(times, outcome)
    sys.exit(any(outcome.startswith("DISAGREED") for outcome in tally))


if __name__ == "__main__":
    main()
