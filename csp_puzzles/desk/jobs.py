"""The jobs that a worker runs at a setter's request: making a proposal, reading a pasted board, and exporting."""

import json
import re
import time
from collections.abc import Iterator, Set
from dataclasses import replace

import csp_puzzles
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.desk.analysis import Data, SolverOptions
from csp_puzzles.desk.draft import from_pasted
from csp_puzzles.formats import links
from csp_puzzles.formats.api import HOLD_ANSWERS
from csp_puzzles.formats.record_answer import solution_in

_MAX_REFILLS, _SECONDS_FOR_REFILLS = 50, 2
_ANSWER_KEY = re.compile(r'(solution|answer)[^"]*":', re.IGNORECASE)  # in JSON text, at any depth
_PICTURES = ("pdf", "png", "svg")
_FORMATS_THAT_SHOW = {
    "marks": (*HOLD_ANSWERS, *_PICTURES),
    "answer": (*HOLD_ANSWERS, *_PICTURES, "html"),
    "path": _PICTURES,
}


def propose(puzzle: Puzzle, how: str, theme: Data, seen: Set[int], solver: SolverOptions) -> Iterator[Puzzle]:
    """Yield a unique puzzle. A fill whose fingerprint has been `seen` is retried, for a short while.

    The result has the setter's marks in place of its answer, which would constrain the next proposal.
    """
    settings: Data = solver._asdict()
    if how == "repair":
        made = csp_puzzles.repair(puzzle, numbers=theme["numbers"], **settings).puzzle
    else:
        end = time.monotonic() + _SECONDS_FOR_REFILLS
        for refills in range(_MAX_REFILLS):
            made = csp_puzzles.fill(puzzle, add=how == "add", **theme, **settings)
            if fingerprint(made) not in seen or (refills and time.monotonic() > end):
                break
    yield replace(made, answer=puzzle.answer, dots=puzzle.dots)


def read_pasted(text: str, genre: str) -> Iterator[str]:
    """Yield the pasted board as a record."""
    yield from_pasted(text, genre).record


def export(puzzle: Puzzle, answer: list[int] | None, form: str, shows: str, solver: SolverOptions) -> Iterator[bytes]:
    """Yield the puzzle in a format, with what `shows` asks for and no more. `answer` is the proved one, if any."""
    solved, path = shows in ("answer", "path"), shows == "path"
    if shows != "puzzle" and form not in _FORMATS_THAT_SHOW[shows]:
        raise InputError(f"that format has no place for the {shows}: choose another, or the puzzle alone")
    if solved and answer is None:
        raise InputError("only a puzzle that is proved unique has an answer to give")
    # Even with the marks: a pasted `solution` outlasts the marks that were read from it.
    extra = {key: value for key, value in puzzle.extra.items() if not _may_tell_answer(puzzle, key, value)}
    puzzle = replace(puzzle, extra=extra)
    if shows != "marks":
        puzzle = puzzle.unmarked().with_shading(answer if solved else None)
    title, author = (str(puzzle.extra.get(key) or "") for key in ("title", "author"))
    settings: Data = solver._asdict() | {"title": title}
    if form == "html":
        yield csp_puzzles.to_html([puzzle], answers=solved, **settings).encode(errors="replace")
    elif form == "pdf":
        yield csp_puzzles.to_pdf([puzzle], author=author, answers=solved, path=path, draft=True, **settings)
    elif form == "png":
        yield csp_puzzles.to_png(puzzle, answer=solved, path=path, draft=True, **settings)
    elif form == "svg":
        yield csp_puzzles.to_svg(puzzle, answer=solved, path=path, draft=True, **settings).encode(errors="replace")
    else:
        yield csp_puzzles.dumps(puzzle, form).encode(errors="replace")


def _may_tell_answer(puzzle: Puzzle, key: str, value: object) -> bool:
    """Return whether a record's key may give the answer away: by its name, as a shading, or inside a puzzle's link."""
    if key in ("title", "author"):
        return False
    text = json.dumps({key: value})
    return bool(_ANSWER_KEY.search(text) or solution_in(puzzle, "solution", value) or list(links.find(text)))
