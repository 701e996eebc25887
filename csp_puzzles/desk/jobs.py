"""This module holds the jobs that a setter asks a worker for: a proposal, a pasted board and an export."""

from collections.abc import Iterator
from dataclasses import replace

import csp_puzzles
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.desk.analysis import Data, SolverOptions
from csp_puzzles.desk.draft import from_pasted

_ALWAYS_WITH_ANSWER = ("json", "penpa")  # neither shows it to a solver


def propose(puzzle: Puzzle, how: str, theme: Data, solver: SolverOptions) -> Iterator[Puzzle]:
    """Yield a unique puzzle. It has the setter's marks in place of its answer, which would bind the next proposal."""
    settings: Data = solver._asdict()
    if how == "repair":
        made = csp_puzzles.repair(puzzle, numbers=theme["numbers"], **settings).puzzle
    else:
        made = csp_puzzles.fill(puzzle, add=how == "add", **theme, **settings)
    yield replace(made, answer=puzzle.answer, dots=puzzle.dots)


def read_pasted(text: str, genre: str) -> Iterator[str]:
    """Yield the pasted board as a record."""
    yield from_pasted(text, genre).record


def export(puzzle: Puzzle, answer: list[int] | None, form: str, shows: str, solver: SolverOptions) -> Iterator[bytes]:
    """Yield the puzzle in a format. Without a proved `answer` it is a draft, and goes out with its marks."""
    title, author = (str(puzzle.extra.get(key) or "") for key in ("title", "author"))
    settings: Data = solver._asdict() | {"title": title}
    solved, path = shows != "puzzle", shows == "path"
    if form == "html":
        yield csp_puzzles.to_html([puzzle], **settings).encode(errors="replace")
    elif form == "pdf":
        yield csp_puzzles.to_pdf([puzzle], author=author, answers=solved, path=path, draft=True, **settings)
    elif form == "png":
        yield csp_puzzles.to_png(puzzle, answer=solved, path=path, draft=True, **settings)
    elif form == "svg":
        yield csp_puzzles.to_svg(puzzle, answer=solved, path=path, draft=True, **settings).encode(errors="replace")
    else:
        if answer is not None:
            puzzle = puzzle.unmarked().with_shading(answer if solved or form in _ALWAYS_WITH_ANSWER else None)
        elif solved:
            raise InputError("only a puzzle that is proved unique has an answer to give")
        yield csp_puzzles.dumps(puzzle, form).encode(errors="replace")
