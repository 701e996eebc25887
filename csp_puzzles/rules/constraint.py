"""`Constraint`, the interface between a genre and everything else.

A constraint is the unit that is checked as a whole: one number, one room, one run or one line. Each subclass is a kind
of rule. Verdicts, conflicts, levels, hints and the generator are all written once, over constraints.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from csp_puzzles.core.board import Board, Cell
from csp_puzzles.core.results import Data
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique

Shaded = set[int] | frozenset[int]
Numbers = Mapping[int, Any]
"""The number of each cell: an `int`, or text where it has an arrow. Only the number's own rule interprets it."""
PlacedNumbers = tuple[tuple[int, Any], ...]
"""Pairs of a cell and its number."""


@dataclass(frozen=True)
class BrokenRule(Data):
    rule: str
    cells: tuple[Cell, ...]
    message: str


class Constraint:
    __slots__ = ("cells", "numbers", "places")

    needs_number = ""
    """What it needs a number for, if this kind of constraint cannot be satisfied without one."""
    judges_numbers_together = False
    """Whether its numbers depend on each other, as those of a Usowan room do."""
    limits_sight = False
    """Whether its numbers belong in `model.sight_limits`, where they are entered before any is encoded."""

    def __init__(self, cells: Sequence[int], places: Sequence[int] = (), numbers: PlacedNumbers = ()) -> None:
        """Create a constraint on `cells`, which judges the numbers in `places`.

        A constraint that has no places is *numberless*.
        """
        self.cells, self.places, self.numbers = cells, places, numbers

    def numbered(self, numbers: Numbers) -> Self:
        """Return the same constraint on a board that has these numbers."""
        return self.with_numbers(placed(self.places, numbers)) if self.places else self

    def with_numbers(self, numbers: PlacedNumbers) -> Self:
        return type(self)(self.cells, self.places, numbers)

    @property
    def techniques(self) -> Sequence[Technique]:
        """The techniques of its propagator's steps. `pattern` means that one of its numbers alone can fail a trial."""
        raise NotImplementedError

    def may_read(self, board: Board) -> Sequence[int]:
        """Return all the cells that a numberless constraint could ever read."""
        return self.cells

    def without_claim(self) -> Self:
        """Return the same constraint with a propagator that does not rely on a user's `monotone=True`."""
        return self

    def name(self, board: Board) -> str:
        """Return its name for messages, as the subject of a sentence."""
        raise NotImplementedError

    def requirement(self, board: Board) -> str:
        """Return what it asks, as a clause such as "the rooms at r1c1 and r2c1 share at most one door"."""
        raise NotImplementedError

    def holds(self, board: Board, shaded: Shaded) -> bool:
        """Return whether a complete shading satisfies it. This direct check shares no code with the encoding."""
        raise NotImplementedError

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        """Describe what is wrong with a shading under which it does not hold."""
        raise NotImplementedError

    def cells_at_fault(self, shaded: Shaded) -> Sequence[int]:
        """Return cells of which one must change before a shading that breaks it can meet it."""
        return self.cells

    def plain_fault(self, board: Board) -> str | None:
        """Return why no shading can meet this constraint, if that can be seen without solving."""
        return None

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        """Add it to the model. Under a false `selector`, what it adds must forbid no shading."""
        raise NotImplementedError

    def add_to(self, model: GridModel, selector: int = ALWAYS) -> None:
        """Encode it in a model in which some numbers are optional, or are for the solver to choose.

        Each number is a constraint of its own, guarded by that number's selector. A kind whose numbers depend on each
        other instead reads those selectors in its `encode`.
        """
        if self.judges_numbers_together or not (self.numbers and (model.number_selectors or model.chosen)):
            self.encode(model, selector)
            return
        for number in self.numbers:
            alone = self.with_numbers((number,)) if len(self.numbers) > 1 else self
            alone.encode(model, model.implied_by(selector, model.number_literal(*number)))

    def propagator(self, board: Board) -> Propagator | None:
        """Return its propagator, or None if it never settles anything."""
        raise NotImplementedError

    def as_data(self, board: Board) -> dict[str, Any]:
        """Describe it for the play page, in which the class that `kind` names checks it."""
        raise NotImplementedError

    def add_unfinished(self, model: GridModel, selector: int = ALWAYS) -> list[int]:
        """Add it for a board that may still gain numbers, and return a literal for each that it would need."""
        self.add_to(model, selector)
        return []

    @property
    def only_wants_shade(self) -> bool:
        """Whether shading a further cell can never violate it."""
        return False


def placed(places: Iterable[int], numbers: Numbers) -> PlacedNumbers:
    """Return the numbers that stand in these places."""
    found = []
    for cell in places:
        value = numbers.get(cell)
        if value is not None:
            found.append((cell, value))
    return tuple(found)


def constraints_by_cell(board: Board, constraints: Iterable[Constraint]) -> dict[int, list[Constraint]]:
    found: dict[int, list[Constraint]] = {}
    for constraint in constraints:
        for cell in constraint.may_read(board):
            found.setdefault(cell, []).append(constraint)
    return found


def constraint_by_place(constraints: Iterable[Constraint]) -> dict[int, Constraint]:
    """Return the constraint that judges each place. Only a genre with a measure has just one for each."""
    return {cell: constraint for constraint in constraints for cell in constraint.places}


def number_name(board: Board, cell: int, value: object) -> str:
    return f"the {value} at {board.name(cell)}"
