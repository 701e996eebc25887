"""One module a genre: its rules as a plain checker and as constraints."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Answer, Puzzle
from csp_puzzles.genres.kuromasu import rules as kuromasu
from csp_puzzles.genres.parts import rules as shared
from csp_puzzles.genres.parts.rules import BrokenRule, GridModel, Number
from csp_puzzles.genres.usowan import rules as usowan


class Genre(Protocol):
    RULES: str
    MONOTONE: bool
    """Whether taking a number away can only ever add answers."""

    def count(self, board: Board, shaded: Container[int], cell: int) -> int:
        """What a true number in this cell says."""

    def counters(self, board: Board, shaded: Container[int], cell: int) -> Sequence[int]:
        """The other cells whose count changes when this one is flipped."""

    def values(self, board: Board) -> range:
        """The numbers that are worth printing on this board."""

    def groups(self, puzzle: Puzzle) -> Sequence[Sequence[int]]:
        """The sets of cells whose numbers are judged together."""

    def broken_rules(self, puzzle: Puzzle, shaded: Shading) -> Iterator[BrokenRule]:
        """The genre's own rules, checked with no solver."""

    def plain_fault(self, puzzle: Puzzle) -> str | None:
        """A reason for having no answer that can be seen without solving."""

    def constrain(self, model: GridModel, group: Iterable[Number]) -> None:
        """The genre's own rules for the numbers of one group."""


_GENRES: dict[str, Genre] = {"kuromasu": kuromasu, "usowan": usowan}


def genre_of(puzzle: Puzzle) -> Genre:
    return _GENRES[puzzle.genre]


def rules_in_words(genre: str) -> str:
    return f"{shared.RULES} {_GENRES[genre].RULES}"


def broken_rules(puzzle: Puzzle, shaded: Shading) -> list[BrokenRule]:
    return [*shared.broken_rules(puzzle, shaded), *genre_of(puzzle).broken_rules(puzzle, shaded)]


def check(puzzle: Puzzle, answer: Answer | None = None) -> list[BrokenRule]:
    """The rules that an answer (by default the stored one) breaks; none if it is valid."""
    answer = answer or puzzle.answer
    if answer is None:
        raise InputError("the puzzle has no stored answer to check")
    return broken_rules(replace(puzzle, answer=answer), answer.shading)  # `replace` checks its shape


def false_numbers(puzzle: Puzzle, shaded: Shading) -> list[int]:
    count, board = genre_of(puzzle).count, puzzle.board
    return [cell for cell, value in puzzle.numbers.items() if count(board, shaded, cell) != value]


def true_numbers(puzzle: Puzzle, shaded: Shading) -> dict[int, int]:
    count, board = genre_of(puzzle).count, puzzle.board
    return {cell: count(board, shaded, cell) for cell in range(board.size) if cell not in shaded}
