"""`Genre`, the declaration of a genre's rules, from which everything else is derived."""

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, GenreError, InputError, PuzzleError, one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.registry import REGISTERED, genre_name
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.sites import Sites
from csp_puzzles.core.traits import Traits
from csp_puzzles.genres.arguments import check_rules, checked_name, checked_numbers, checked_traits
from csp_puzzles.genres.profile import Profile, with_keywords
from csp_puzzles.rules.clue_scheme import ClueScheme, Measure
from csp_puzzles.rules.constraint import Constraint, Shaded
from csp_puzzles.rules.declared.callbacks import Callback, Declaration, memoized, rules_of_board
from csp_puzzles.rules.declared.purity import PurityGuard
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.declared.scheme import DeclaredScheme
from csp_puzzles.rules.numbering import Numbering, Preferences


class Genre(Traits):
    """The rules that a genre adds to the two shared ones.

    `clue` returns the rules of one number, and `always` those that hold whatever the numbers are. With a `base`, both
    add to that genre's rules, and use its numbers. Further keywords set parameters of the profile.
    """

    def __init__(
        self,
        name: str,
        *,
        words: str,
        numbers: Iterable[int] | None = None,
        clue: Declaration | ClueScheme | None = None,
        always: Declaration | None = None,
        base: "str | Genre | None" = None,
        shades_numbers: bool | Literal["always"] = False,
        rooms: bool = False,
        room_numbers: bool = False,
        arrows: bool = False,
        circles: bool = False,
        loose_borders: bool = False,
        title: str = "",
        aliases: Sequence[str] = (),
        example: str = "",
        profile: Profile | None = None,
        **figures: Any,
    ) -> None:
        traits = checked_traits(shades_numbers, rooms, room_numbers, arrows, circles)
        if parent := _parent(base, traits):
            traits = {trait: getattr(parent, trait) for trait in traits}
        check_rules(clue, always, numbers, has_base=parent is not None)
        self.numbers: Sequence[int] | None = parent.numbers if parent and numbers is None else checked_numbers(numbers)
        """The numbers that the generator may write, or None for any that the clue scheme allows."""
        self._guard: PurityGuard = PurityGuard(checked_name(name), parent._guard if parent else None)
        self.is_variant, self.is_built_in = parent is not None, False
        self._set_rules(clue, always, parent, traits)
        self.words: str = f"{parent.words} {one_line(words)}" if parent else one_line(words)
        inherited = parent.profile.for_variant() if parent else Profile()
        self.profile: Profile = with_keywords(profile or inherited, figures)
        caller = sys._getframe(1)
        self.origin = caller.f_code.co_filename, caller.f_lineno
        self.example = example
        """A small unique puzzle for players, as the part of a link after the `?`. By default, one is generated."""
        traits["takes_loose_borders"] = loose_borders or bool(parent and parent.takes_loose_borders)
        traits["has_false_numbers"] = self.clue_scheme.has_false_numbers
        super().__init__(
            checked_name(name), one_line(title) or name.title(), tuple(map(checked_name, aliases)), **traits
        )

    def _set_rules(
        self,
        clue: Declaration | ClueScheme | None,
        always: Declaration | None,
        parent: "Genre | None",
        traits: dict[str, bool],
    ) -> None:
        """Inherit the rules of the base, if there is one, and add these."""
        if isinstance(clue, ClueScheme):
            own = clue
        else:
            callback = Callback(clue or _no_rules, self._guard)
            own = DeclaredScheme(callback, self.numbers or (), traits["has_arrows"], traits["has_circles"])
        self.clue_scheme: ClueScheme = parent.clue_scheme if parent else own
        self._variant_rules: list[DeclaredScheme] = [*parent._variant_rules] if parent else []
        """The further rules that a variant sets for the numbers of its base."""
        if parent and clue and isinstance(own, DeclaredScheme):
            self._variant_rules.append(own)
        self._always: list[Callback] = [*parent._always] if parent else []
        if always:
            self._always.append(Callback(always, self._guard))

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        """Return all of a puzzle's constraints except the two shared rules."""
        of_variant = (constraint for rule in self._variant_rules for constraint in rule.constraints(puzzle))
        return [*self.clue_scheme.constraints(puzzle), *of_variant, *self.numberless_constraints(puzzle)]

    def numberless_constraints(self, puzzle: Puzzle) -> list[Rule]:
        return [rule for always in self._always for rule in rules_of_board(always, puzzle.layout)]

    def raise_if_faulty(self) -> None:
        """Raise a `GenreError` if one of the user's functions has proved impure. No result may then be given."""
        self._guard.check()

    def record_fault(self, error: GenreError) -> None:
        """Record an error that another process has raised."""
        self._guard.adopt(error)

    @property
    def has_claims(self) -> bool:
        """Whether any rule that the genre has given so far has a `monotone=True`, which may be false."""
        return self._guard.has_claims

    def reasoning_error(self, message: str) -> PuzzleError:
        """Return the error for reasoning that contradicts the solver. It is our bug, unless a user's claim is false."""
        return self._guard.blame_claims(message) if self._guard.has_claims else EngineError(message)

    def run_search(self, search: Callable[[], Puzzle]) -> Puzzle:
        """Run a search with `clue` memoized, and confirm that its result has the same rules without the memo."""
        with memoized():
            puzzle = search()
            assumed = self._described_rules(puzzle)
        if assumed != self._described_rules(puzzle):
            cause = "this genre gives other rules when it is asked again: they must depend on nothing but the arguments"
            raise self._guard.record_impure(cause, self.origin)
        return puzzle

    def _described_rules(self, puzzle: Puzzle) -> list[object]:
        return [] if self.is_built_in else [each.as_data(puzzle.board) for each in self.constraints(puzzle)]

    @property
    def measure(self) -> Measure | None:
        """The clue scheme, if it gives each place one true number and no other rule constrains the numbers."""
        return self.clue_scheme if isinstance(self.clue_scheme, Measure) and not self._variant_rules else None

    @cached_property
    def sites(self) -> Sites:
        is_full = self.profile.numbered_percent == 100 and not self.numbers_settle_cells and not self.numbers_rooms
        return Sites(self, are_all_numbered=is_full)

    @property
    def levels(self) -> list[int]:
        """The levels that can be generated. Level 5 implies level 6, if numbers can be removed to reach it."""
        if 5 in self.profile.levels and not self.sites.are_all_numbered:
            return [*self.profile.levels, 6]
        return [*self.profile.levels]

    def preferences(self, numbers: Collection[int] | None = None) -> Preferences:
        """Return which numbers the generator may write, narrowed to `numbers` if those are given."""
        own = Preferences(self.numbers if self.is_variant else None, self.profile.weights)
        return own if numbers is None else own._replace(only=set(filter(own.allows, numbers)))

    def values(self, puzzle: Puzzle, cell: int, preferences: Preferences | None = None) -> list[Clue]:
        """Return the numbers that may be written in this cell."""
        return list(filter((preferences or self.preferences()).allows, self.clue_scheme.values(puzzle, cell)))

    def numbering(self, draft: Puzzle, preferences: Preferences, rng: Rng, deadline: Deadline) -> Numbering[Any]:
        """Return the object that chooses numbers for this draft."""

        def suits_variant(cell: int, value: Clue, shaded: Shaded) -> bool:
            return all(rule.holds(draft, cell, value, shaded) for rule in self._variant_rules)

        further = suits_variant if self._variant_rules else None
        return self.clue_scheme.numbering(self.clue_scheme, draft, preferences, further, rng, deadline)

    def shades_all_it_can(self, puzzle: Puzzle) -> bool:
        """Return whether no number can keep a cell unshaded. A unique answer is then a maximal shading."""
        numbered = puzzle.with_clues({0: HIDDEN})
        return not self.numbers_settle_cells and all(each.only_wants_shade for each in self.constraints(numbered))

    @property
    def all_words(self) -> str:
        clue, state = "circle" if self.has_circles else "number", "always" if self.shades_numbers else "never"
        numbered = f" a cell with a {clue} is {state} shaded," if self.numbers_settle_cells else ""
        return (
            f"Shade some cells. Shaded cells never share an edge,{numbered} "
            f"and all unshaded cells join up through their edges. {self.words}"
        )


def _no_rules(*_: object) -> tuple[()]:
    return ()


def _parent(base: "str | Genre | None", traits: dict[str, bool]) -> Genre | None:
    parent = base if isinstance(base, Genre | None) else REGISTERED[genre_name(base)]
    assert isinstance(parent, Genre | None)
    if parent and any(wanted and not getattr(parent, trait) for trait, wanted in traits.items()):
        raise InputError(
            f"a variant has the rooms, arrows, circles and shaded numbers of its base, {parent.title}: leave them out"
        )
    return parent
