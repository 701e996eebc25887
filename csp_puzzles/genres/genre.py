"""A genre: its rules, declared once. All else that the package does with it follows from them."""

import re
import sys
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN, MAX_NUMBER, Clue
from csp_puzzles.core.errors import InputError, one_line, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.traits import TRAITS, Traits, genre_name
from csp_puzzles.genres.profile import Look, checked_look
from csp_puzzles.rules.clue_rule import ClueRule, Measure
from csp_puzzles.rules.constraint import Constraint, Shaded
from csp_puzzles.rules.declared.callbacks import Declaration, NoRooms, rules_from
from csp_puzzles.rules.declared.clue_rule import DeclaredRule
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.numbering import Numbering, Preferences

_MOST_NUMBERS = 1000


class Genre(Traits):
    """Beside the two shared rules, `clue` gives the rules of one number, and `always` those that need none.

    With a `base`, both come on top of that genre's rules, on its numbers. Further keywords are those of `Look`.
    """

    def __init__(
        self,
        name: str,
        *,
        words: str,
        numbers: Iterable[int] | None = None,
        clue: Declaration | ClueRule | None = None,
        always: Declaration | None = None,
        base: "str | Genre | None" = None,
        shades_numbers: bool = False,
        rooms: bool = False,
        arrows: bool = False,
        title: str = "",
        aliases: Sequence[str] = (),
        example: str = "",
        **look: Any,
    ) -> None:
        parent = _parent(base, shades_numbers=shades_numbers, has_rooms=rooms, has_arrows=arrows)
        if not (clue or always or parent):
            raise InputError("a genre needs rules: give clue, always or base")
        if not all(callable(each) or isinstance(each, ClueRule | None) for each in (clue, always)):
            raise InputError("clue and always are functions that give a list of Count and Same")
        if numbers is None and callable(clue) and not parent:
            raise InputError("a genre with a clue needs numbers: those that the generator may write, such as range(9)")
        self.numbers: Sequence[int] | None = parent.numbers if parent and numbers is None else _numbers(numbers)
        """Those that the generator may write; None for any that the meaning has."""
        arrows = parent.has_arrows if parent else arrows
        own = clue if isinstance(clue, ClueRule) else DeclaredRule(clue or _nothing, self.numbers or (), arrows)
        self.is_variant = parent is not None
        self.clue_rule: ClueRule = parent.clue_rule if parent else own
        self._further: list[DeclaredRule] = [*parent._further] if parent else []
        """A variant's own rules for the numbers of its base."""
        if parent and clue and isinstance(own, DeclaredRule):
            self._further.append(own)
        self._always: list[Declaration] = [*(parent._always if parent else ()), *filter(None, [always])]
        self.words: str = f"{parent.words} {one_line(words)}" if parent else one_line(words)
        self.look: Look = checked_look(parent.look._replace(levels=Look().levels) if parent else Look(), look)
        caller = sys._getframe(1)
        self.origin = caller.f_code.co_filename, caller.f_lineno
        self.is_built_in = False
        self.example = example
        """A small unique puzzle for players, as a link's part after the `?`. With none, one is made."""
        super().__init__(
            _name(name),
            one_line(title) or name.title(),
            tuple(map(_name, aliases)),
            parent.has_rooms if parent else rooms,
            arrows,
            parent.shades_numbers if parent else shades_numbers,
            self.clue_rule.of_rooms,
        )

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        further = (constraint for clue_rule in self._further for constraint in clue_rule.constraints(puzzle))
        return [*self.clue_rule.constraints(puzzle), *further, *self.numberless_constraints(puzzle)]

    def numberless_constraints(self, puzzle: Puzzle) -> list[Rule]:
        rooms = puzzle.room_cells if self.has_rooms else NoRooms()
        return [rule for always in self._always for rule in rules_from(always, puzzle.board, rooms)]

    @property
    def measure(self) -> Measure | None:
        """The meaning of its numbers, if that gives each place one true number and nothing else is asked of them."""
        return self.clue_rule if isinstance(self.clue_rule, Measure) and not self._further else None

    @cached_property
    def numbering(self) -> Numbering:
        return self.clue_rule.numbering(self.preferences)

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences(self.numbers if self.is_variant else None, self.look.weights)

    def preferences_within(self, numbers: Collection[int] | None) -> Preferences:
        return (
            self.preferences
            if numbers is None
            else self.preferences._replace(only=set(filter(self.preferences.allows, numbers)))
        )

    def values(self, puzzle: Puzzle, cell: int) -> list[Clue]:
        """The numbers that may be written in this cell."""
        return list(filter(self.preferences.allows, self.clue_rule.values(puzzle, cell)))

    @property
    def has_plain_numbers(self) -> bool:
        """Whether every place gets a number that can stand, under any shading."""
        return self.numbering.always_fits and not self._further

    def can_stand(self, board: Board, cell: int, value: Clue | None, shaded: Shaded) -> bool:
        """For a value that the numbering chose."""
        if value is None or (cell in shaded and not self.shades_numbers):
            return False
        return all(clue_rule.holds(board, cell, value, shaded) for clue_rule in self._further)

    def places_in_doubt(self, draft: Puzzle, flipped: Collection[int]) -> Collection[int]:
        """Those for which `can_stand` may change with these flips."""
        return draft.hidden if self._further and flipped else flipped

    def shades_all_it_can(self, puzzle: Puzzle) -> bool:
        """Whether no number can keep a cell unshaded. A unique answer then leaves no cell that could be shaded."""
        numbered = puzzle.with_clues({0: HIDDEN})
        return self.shades_numbers and all(constraint.only_wants_shade for constraint in self.constraints(numbered))

    @property
    def all_words(self) -> str:
        numbered = "" if self.shades_numbers else " a cell with a number is never shaded,"
        return (
            f"Shade some cells. Shaded cells never share an edge,{numbered} "
            f"and all unshaded cells join up through their edges. {self.words}"
        )


def _nothing(*_: object) -> tuple[()]:
    return ()


def _name(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch("[a-z][a-z0-9_-]{0,39}", name.lower()):
        raise InputError(f"a genre's name is a letter, then up to 39 letters, digits and hyphens, not {quoted(name)}")
    return name.lower()


def _parent(base: "str | Genre | None", **traits: bool) -> Genre | None:
    parent = base if isinstance(base, Genre | None) else TRAITS[genre_name(base)]
    assert isinstance(parent, Genre | None)
    if parent and any(wanted and not getattr(parent, trait) for trait, wanted in traits.items()):
        raise InputError(
            f"a variant has the rooms, arrows and shaded numbers of its base, {parent.title}: leave them out"
        )
    return parent


def _numbers(numbers: Iterable[int] | None) -> Sequence[int] | None:
    if numbers is None:
        return None
    listed = list(islice(numbers, _MOST_NUMBERS + 1)) if isinstance(numbers, Iterable) else [numbers]
    if len(listed) > _MOST_NUMBERS or not all(type(each) is int and 0 <= each <= MAX_NUMBER for each in listed):
        raise InputError(f"numbers is up to {_MOST_NUMBERS} whole numbers from 0 to {MAX_NUMBER}, such as range(9)")
    return sorted(set(listed))
