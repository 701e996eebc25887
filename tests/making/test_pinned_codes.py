"""Pinned codes: within one version, a code gives the same puzzle.

The list names that version, and then each digest with its request.

For a new version, renew the list with `python -m tests.making.test_pinned_codes`.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from csp_puzzles import __version__, dumps, fill, generate
from csp_puzzles.core.rng import digest
from csp_puzzles.crosschecking.cases import seeded_cases
from csp_puzzles.crosschecking.scope import Scope
from tests.support import slow

LIST = Path(__file__).with_name("pinned_codes.txt")
VERSION, *LINES = LIST.read_text("utf-8").splitlines()


def filled(genre, code, draft, **settings):
    made = generate(genre, 7, level=3, code=code, engine="sat")
    hidden = made.bare().with_clues(dict.fromkeys(made.clues, "?"))
    drafts = {
        "hidden": hidden,
        "givens": hidden.edited(dict(list(made.numbers.items())[::4])).with_shading(sorted(made.shading)[::6]),
        "rooms": hidden.with_clues({}),
        "picture": hidden.with_clues({}).with_shading(made.shading),
    }
    return [fill(drafts[draft], code=code, engine="sat", **settings)]


JOBS = {
    "generate": lambda genre, code, **settings: [generate(genre, code=code, engine="sat", **settings)],
    "fill": filled,
    "cases": lambda genre, code, count: [
        case.puzzle for case in seeded_cases([genre], count, code, Scope(max_size=11))
    ],
}


def digest_of(request):
    job, genre, code, settings = request.split(maxsplit=3)
    made = JOBS[job](genre, code, **json.loads(settings))
    return f"{digest(*[dumps(replace(each, extra={})) for each in made]):064x}"[:10]


@pytest.mark.parametrize("part", [0, 1, *map(slow, range(2, 8))])
def test_pinned_codes(part):
    assert __version__ == VERSION
    assert [f"{digest_of(line[11:])} {line[11:]}" for line in LINES[part::8]] == LINES[part::8]


if __name__ == "__main__":
    LIST.write_text("\n".join([__version__, *[f"{digest_of(line[11:])} {line[11:]}" for line in LINES], ""]), "utf-8")
