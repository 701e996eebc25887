"""This module holds what the steps of the pipeline hand on to each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.draft_answers import DraftAnswers
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.placement import Groups
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.removal import Removal
from csp_puzzles.making.request import Request
from csp_puzzles.making.state import State


@dataclass
class Context:
    """A context is what all the attempts at one request share."""

    request: Request
    engine: str
    deadline: Deadline
    draft_answers: Callable[..., DraftAnswers] = field(default_factory=lambda: lru_cache(maxsize=2)(DraftAnswers))
    """Every attempt at a setter's draft asks the solver the same, so its models are kept."""
    most_steps: dict[str, int] | None = None
    """Of the attempts that missed only the required steps, the nearest had these."""

    @property
    def most_steps_words(self) -> str:
        options = " ".join(f"--technique {name}={count}" for name, count in (self.most_steps or {}).items())
        return f"the most that was reached is {options}"


@dataclass
class Attempt:
    """An attempt is one try at a plan. Each step fills in more of it."""

    context: Context
    plan: Plan
    rng: Rng

    # The board before it has numbers.
    layout: Puzzle = field(init=False)
    """This is the request's draft, with the rooms and the `?` cells that we have laid out."""
    shaded: Shading = field(init=False)
    """The answer is drawn from this shading on."""
    spare: Groups = field(default_factory=list)
    """These further places get a number wherever one can stand."""
    room_labels: list[int] = field(default_factory=list)
    numberable_layout: Puzzle | None = None
    """Once we have laid out `?` cells of our own, this is the last layout that could be numbered, or else the first."""

    # The board while it is being changed.
    state: State | None = None
    search: LocalSearch | None = None
    removal: Removal | None = None

    puzzle: Puzzle = field(init=False)
    """Once the board is solvable, this is the puzzle so far, with its answer."""

    @property
    def has_our_layout(self) -> bool:
        """This is true if we have laid out `?` cells of our own, which we may draw again."""
        return self.numberable_layout is not None

    def __post_init__(self) -> None:
        self.layout = self.context.request.draft
        self.shaded = self.layout.shading


Stage = Callable[[Attempt], bool]
"""A step takes an attempt further, and returns False if it has failed."""
