"""Jobs with one result, which a setter asks for: a proposal, a pasted board, or the puzzle in another form."""

from collections.abc import Iterator
from dataclasses import replace

import csp_puzzles
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.desk.analysis import Data, Solver
from csp_puzzles.desk.draft import from_pasted

_ALWAYS_WITH_ANSWER = ("json", "penpa")  # neither shows it to a solver


def proposed(puzzle: Puzzle, how: str, theme: Data, solver: Solver) -> Iterator[Puzzle]:
    """With the setter's own marks in place of its answer, which would bind the next proposal."""
    settings: Data = solver._asdict()
    if how == "repair":
        made = csp_puzzles.repair(puzzle, numbers=theme["numbers"], **settings).puzzle
    else:
        made = csp_puzzles.fill(puzzle, add=how == "add", **theme, **settings)
    yield replace(made, answer=puzzle.answer, dots=puzzle.dots)


def pasted(text: str, genre: str) -> Iterator[str]:
    """As a record."""
    yield from_pasted(text, genre).record


def exported(puzzle: Puzzle, answer: list[int] | None, form: str, shows: str, solver: Solver) -> Iterator[bytes]:
    """`answer` is given for one that is proved unique. Any other is a draft, and goes out with its marks."""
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
