"""A genre: its rules, declared once. All else that the package does with it follows from them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.kinds import Kind
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.look import Look
from csp_puzzles.rules.counts import Rule
from csp_puzzles.rules.meaning import Meaning, Measure
from csp_puzzles.rules.unit import Unit

if TYPE_CHECKING:
    from csp_puzzles.genres.parts.spelling import Spelling
    from csp_puzzles.rules.numbering import Numbering

Always = Callable[[Board, Sequence[Sequence[int]]], Iterable[Rule]]


class Genre(Kind):
    def __init__(
        self,
        name: str,
        *,
        words: str,
        clue: Meaning,
        always: Always | None = None,
        shades_numbers: bool = False,
        rooms: bool = False,
        aliases: Sequence[str] = (),
        example: str = "",
        **look: Any,
    ) -> None:
        super().__init__(name, tuple(aliases), rooms, shades_numbers, clue.of_rooms)
        self.words, self.example, self.look = words, example, Look(**look)
        self.meaning, self._always = clue, [always] if always else []

    def units(self, puzzle: Puzzle) -> list[Unit]:
        return [*self.meaning.units(puzzle), *self.numberless_units(puzzle)]

    def numberless_units(self, puzzle: Puzzle) -> list[Unit]:
        return [rule for always in self._always for rule in always(puzzle.board, puzzle.room_cells)]

    @property
    def measure(self) -> Measure | None:
        """The meaning of its numbers, if that gives each place one true number."""
        return self.meaning if isinstance(self.meaning, Measure) else None

    @cached_property
    def numbering(self) -> "Numbering":
        return self.meaning.numbering(self.look.weights)

    def shades_all_it_can(self, puzzle: Puzzle) -> bool:
        """Whether no number can keep a cell unshaded. A unique answer then leaves no cell that could be shaded."""
        numbered = puzzle.with_clues({0: "?"})
        return self.shades_numbers and all(unit.only_wants_shade for unit in self.units(numbered))

    @cached_property
    def spelling(self) -> "Spelling":
        spelling: Spelling = import_module(f"{self.package}.spelling").SPELLING
        return spelling

    @property
    def package(self) -> str:
        return f"{__package__}.{self.name}"

    @property
    def all_words(self) -> str:
        numbered = "" if self.shades_numbers else " a cell with a number is never shaded,"
        return (
            f"Shade some cells. Shaded cells never share an edge,{numbered} "
            f"and all unshaded cells join up through their edges. {self.words}"
        )
