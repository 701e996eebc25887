"""Tests that the reference models pass, and that each planted mistake in one is caught."""

import sys

import pytest

from csp_puzzles import dumps, generate
from csp_puzzles.formats.record import from_record
from tests.support import FAMILY, FLAGSHIPS, ROOT, WITH_GROUPS, cli, records, samples, slow

CONNECT = "    connect_unshaded(model, shaded)\n"
NEAR = "[o for o in shaded if o != cell and max(abs(o[0] - cell[0]), abs(o[1] - cell[1])) == 1]"
NUMBER = "        if isinstance(clue, int):\n"
ONLY_TWINS = """    for (r, c), clue in clues.items():
        model.add(shaded[r, c] < sum(clues[y, x] == clue for y, x in clues if y == r or x == c))
"""
ONE_LIAR = "model.add_exactly_one(room)"
COUNTED = "for other in beside(cell, shaded)])"
SIGHT_STEP = "other[1] + right)) in shaded:"
SHORT_SIGHT = "other[1] + right)) in shaded and abs(other[0] - cell[0] + other[1] - cell[1]) <= 12:"
SAME_ROOM = 'record["rooms"][other[0]][other[1]] == record["rooms"][cell[0]][cell[1]]'

# The genre, the text to replace, its replacement, the kinds of failure that may show it, and the most cells left.
MISTAKES = {
    "no connectivity": ("kuromasu", CONNECT, "", {"invalid"}, 9),
    "no connectivity in Usowan": ("usowan", CONNECT, "", {"invalid"}, 9),
    "diagonal connectivity": ("kuromasu", "cell: beside(cell, shaded)", f"cell: {NEAR}", {"invalid"}, 9),
    "only border cells need connect": (
        "kuromasu",
        "sent == 1 - shaded[cell]",
        "sent == (1 - shaded[cell]) * (len(around[cell]) < 4)",
        {"invalid"},
        25,
    ),
    "shaded cells may touch": ("usowan", "shaded[other] <= 1", "shaded[other] <= 2", {"invalid"}, 9),
    "a number leaves itself out": ("kuromasu", "model.add(1 + ", "model.add(0 + ", {"invalid", "missed"}, 4),
    "width and height swapped": (
        "kuromasu",
        'grid = record["grid"]',
        'grid = list(zip(*record["grid"]))',
        {"invalid", "malformed"},
        9,
    ),
    "? may be shaded": ("kuromasu", "if clue is not None:", "if isinstance(clue, int):", {"invalid"}, 4),
    "one digit only": ("kuromasu", "== clue)", "== int(str(clue)[0]))", {"invalid", "missed"}, 25),
    "sight ends at 12 cells": ("kuromasu", SIGHT_STEP, SHORT_SIGHT, {"invalid", "missed"}, 30),
    "needs a shaded cell": (
        "kuromasu",
        CONNECT,
        CONNECT + "    model.add_bool_or(list(shaded.values()))\n",
        {"missed"},
        4,
    ),
    "at most one liar": ("usowan", ONE_LIAR, "model.add_at_most_one(room)", {"invalid"}, 4),
    "at least one liar": ("usowan", ONE_LIAR, "model.add_bool_or(room)", {"invalid"}, 9),
    "counts stop at room borders": (
        "usowan",
        COUNTED,
        f"for other in beside(cell, shaded) if {SAME_ROOM}])",
        {"invalid", "missed"},
        25,
    ),
    "a run may come back into its room": (
        "heyawake",
        "if borders == 2:",
        "if borders == 2 and room[run[0]] != room[run[-1]]:",
        {"invalid"},
        9,
    ),
    "a room's number is never shaded": (
        "heyawake",
        NUMBER,
        NUMBER + "            model.add(shaded[cell] == 0)\n",
        {"missed"},
        4,
    ),
    "0 is no number": ("heyawake", NUMBER, NUMBER.replace(":", " and clue:"), {"invalid"}, 4),
    "only repeated numbers are shaded": ("hitori", CONNECT, CONNECT + ONLY_TWINS, {"false-unique"}, 9),
    "no connectivity in Hitori": ("hitori", CONNECT, "", {"invalid"}, 9),
    "stops after one answer": ("usowan", "limit: int = 2", "limit: int = 1", {"false-unique"}, 9),
    "does not block its answer": ("kuromasu", "model.add_bool_or([~each if", "list([~each if", {"false-multiple"}, 4),
}


def model_of(genre):
    return ROOT / "models" / f"{genre.replace('-', '_')}.py"


def crosscheck(genre, script, *options):
    result = cli(
        "crosscheck",
        "--genre",
        genre,
        "--code",
        "test",
        "--stream",
        "--format",
        "json",
        "--engine",
        "sat",
        *options,
        "--",
        sys.executable,
        script,
    )
    return result.exit_code, records(result)[0]


@pytest.mark.parametrize("mistake", [*list(MISTAKES)[:3], *map(slow, list(MISTAKES)[3:])])
def test_a_broken_solver_is_caught_and_shrunk(mistake, tmp_path):
    genre, old, new, kinds, most_cells = MISTAKES[mistake]
    source = (model_of(genre)).read_text()
    assert source.count(old) == 1
    (script := tmp_path / "solver.py").write_text(source.replace(old, new))
    claims = "counts" if "false-unique" in kinds else "solves"
    status, summary = crosscheck(genre, script, "--max-failures", 1, "--claims", claims)
    (failure,) = summary["failures"]
    assert status == 1
    assert failure["kind"] in kinds
    assert from_record(failure["puzzle"]).board.size <= most_cells


@pytest.mark.parametrize(
    ("genre", "cases"), [("kuromasu", 20), ("usowan", 20), *samples(None, 80, with_groups=(None, 14))]
)
def test_the_reference_model_passes(genre, cases):
    status, summary = crosscheck(genre, model_of(genre), "--claims", "counts", "--cases", cases)
    assert (status, summary["cases"], summary["failures"]) == (0, cases, [])


@pytest.mark.parametrize("genre", [*FLAGSHIPS, *map(slow, FAMILY[2:])])
def test_the_reference_model_agrees_on_generated_puzzles(genre, tmp_path):
    puzzles = [generate(genre, "8x6", level=level, code="models") for level in (2, 3, 4)]
    if genre in FLAGSHIPS:
        settings = [{"difficulty": each} for each in ("easy", "medium", "hard", "minimal")]
        settings += [{"logic": "direct"}, {"logic": "lookahead"}, {"symmetric": genre == "kuromasu"}]
        puzzles += [generate(genre, size, code="models", **each) for each in settings for size in (4, "9x6")]
    (path := tmp_path / "made.jsonl").write_text("\n".join(map(dumps, puzzles)))
    status, summary = crosscheck(genre, model_of(genre), "--claims", "counts", "--puzzles", path)
    assert (status, summary["cases"], summary["failures"]) == (0, len(puzzles), [])


@pytest.mark.slow
@pytest.mark.parametrize("genre", WITH_GROUPS)
def test_the_reference_model_of_a_genre_with_groups_agrees_on_generated_puzzles(genre, tmp_path):
    puzzles = [generate(genre, "7x6", level=level, code="models", engine="sat") for level in (3, 4)]
    (path := tmp_path / "made.jsonl").write_text("\n".join(map(dumps, puzzles)))
    status, summary = crosscheck(genre, model_of(genre), "--claims", "counts", "--puzzles", path)
    assert (status, summary["cases"], summary["failures"]) == (0, 2, [])


def test_the_models_stand_alone():
    assert not any("csp_puzzles" in path.read_text() for path in (ROOT / "models").glob("*.py"))
