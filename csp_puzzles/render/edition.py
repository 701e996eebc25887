"""Puzzles prepared for publication: each proved, graded and captioned, and a set of them put in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UndecidedError, UnreachableError, one_line
from csp_puzzles.core.phrases import code_of
from csp_puzzles.core.puzzle import Puzzle, blank, check_is_puzzle
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.formats import url
from csp_puzzles.genres.genre import Genre
from csp_puzzles.reasoning.levels import level_of
from csp_puzzles.reasoning.path import Flow, Inference, flow_of, solving_path
from csp_puzzles.reasoning.prober import DIRECT
from csp_puzzles.solving.uniqueness import verify

MAX_STARS = 5
_EXAMPLE_SIDES, _EXAMPLE_SECONDS = (5, 6, 7), 2


@dataclass(frozen=True)
class Edition:
    """A puzzle as it is published, with what its caption and its hints need.

    `puzzle` carries the proved answer. A draft, which is not unique, carries its own marks, and `fault` says why.
    """

    puzzle: Puzzle
    level: int | None = None
    """The measured level, whatever the record says. It is None for a draft, or where the time ran out."""
    fault: str = ""
    has_small_print: bool = True
    flow: Flow | None = None
    shows_path: bool = False
    steps: Sequence[Inference] = ()
    """The solving path, where it was asked for and as far as the time limit allowed."""

    @property
    def heading(self) -> str:
        return f"{self.puzzle.traits.title} {self.puzzle.width}×{self.puzzle.height}"

    @property
    def stars(self) -> int:
        return min(self.level or 0, MAX_STARS)

    @property
    def credit(self) -> str:
        extra = self.puzzle.extra
        author = extra.get("author")
        return _joined(f"by {author}" if author else author, extra.get("title"))

    @property
    def small_print(self) -> str:
        if not self.has_small_print:
            return ""
        return _joined(
            f"level {self.level}" if self.level else None,
            code_of(self.puzzle.extra) if "code" in self.puzzle.extra else self.puzzle.id,
        )

    @property
    def path(self) -> Flow | None:
        """The order of the solving path, if that is to be drawn on the answer."""
        return self.flow if self.shows_path else None

    def shown(self, solved: bool) -> Puzzle:
        return self.puzzle if solved or self.fault else self.puzzle.unmarked()


def edition_of(
    puzzle: Puzzle,
    engine: str,
    timeout: float | None,
    draft: bool = False,
    path: bool = False,
    book: bool = False,
    hints: bool = False,
) -> Edition:
    """Prove and grade a puzzle. One that is not unique is refused, unless `draft` allows it.

    Its solving path is found too if the `path` is to be drawn, if a `book` needs it for its order, or for `hints`.
    """
    check_is_puzzle(puzzle)
    deadline, result = Deadline(timeout), verify(puzzle.bare(), engine=engine, timeout=timeout)
    if result.verdict == "undecided":
        raise UndecidedError(f"left out, as it is undecided: {result.reason}")
    if result.verdict != "unique":
        problem = "several answers" if result.answers else "no answer"
        if draft:
            return Edition(puzzle, fault=f"Draft, not unique: {problem}")
        raise UnreachableError(f"left out, as it is not unique: it has {problem}. `csp-puzzles diagnose` shows why")
    puzzle, level, flow, steps = replace(puzzle, answer=result.answers[0], dots=()), None, None, list[Inference]()
    with suppress(UndecidedError):
        level = level_of(puzzle, puzzle.shading, deadline)
        if path or hints or (book and level > DIRECT):
            steps += solving_path(puzzle, puzzle.shading, deadline)
            flow = flow_of(steps)
    if path and flow is None:
        raise UndecidedError("left out, as the time limit came before its solving path was found")
    return Edition(puzzle, level, flow=flow, shows_path=path, steps=steps)


@lru_cache(maxsize=32)
def example_of(genre: Genre) -> Puzzle | None:
    """Return the genre's example with its answer. For a genre that has none, try briefly to make a small one."""
    if genre.example:
        puzzle = url.parse(genre.example)
        return replace(puzzle, answer=verify(puzzle, engine="sat").answers[0])
    from csp_puzzles.making.fill import fill

    for side in _EXAMPLE_SIDES:
        with suppress(UndecidedError, UnreachableError):
            empty = blank(genre.name, side, side, [0] * side**2 if genre.has_rooms else None)
            return fill(empty, code="example", engine="sat", timeout=_EXAMPLE_SECONDS)
    return None


def _joined(*parts: object) -> str:
    return " · ".join(one_line(part) for part in parts if part not in (None, ""))


def book_order(editions: Sequence[Edition]) -> list[int]:
    """Return the indices of the puzzles in the order in which a book and the play page number them.

    Genres come in order of first appearance. Within a genre, puzzles are sorted by level, then by size, and then by the
    number of trials that match no pattern.
    """
    genres = list(dict.fromkeys(each.puzzle.genre for each in editions))

    def rank(index: int) -> tuple[int, ...]:
        puzzle, level, flow = editions[index].puzzle, editions[index].level, editions[index].flow
        return genres.index(puzzle.genre), level is None, level or 0, puzzle.board.size, flow.unfamiliar if flow else 0

    return sorted(range(len(editions)), key=rank)


def without_repeats(
    editions: Iterable[tuple[str, Edition]], on_repeat: Callable[[str, str], object]
) -> Iterator[Edition]:
    """Yield the editions that repeat no earlier one, even turned or mirrored.

    Each comes after its name. For a repeat, `on_repeat` is given its name and that of the earlier one.
    """
    first: dict[int, str] = {}
    for name, edition in editions:
        if (key := fingerprint(edition.puzzle)) in first:
            on_repeat(name, first[key])
        else:
            first[key] = name
            yield edition
