"""The state that the pipeline's stages pass on to each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.draft_answers import DraftAnswers
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.placement import Orbits
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.removal import Removal
from csp_puzzles.making.request import Request
from csp_puzzles.making.state import State


@dataclass
class Context:
    """The state that all attempts at one request share."""

    request: Request
    engine: str
    deadline: Deadline
    draft_answers: Callable[..., DraftAnswers] = field(default_factory=lambda: lru_cache(maxsize=2)(DraftAnswers))
    """A cache of solver models, since every attempt at a setter's draft needs the same ones."""
    most_steps: dict[str, int] | None = None
    """The step counts of the best attempt among those that failed only for lack of the required solving steps."""

    @property
    def most_steps_words(self) -> str:
        options = " ".join(f"--technique {name}={count}" for name, count in (self.most_steps or {}).items())
        return f"the most that was reached is {options}"


@dataclass
class Attempt:
    """One try at a plan. Each stage fills in more of it."""

    context: Context
    plan: Plan
    rng: Rng

    # The board before it has numbers.
    layout: Puzzle = field(init=False)
    """The request's draft, with the rooms and the `?` cells that we have laid out."""
    shaded: Shading = field(init=False)
    """The shading from which the drawing of the answer starts."""
    candidates: Orbits = field(default_factory=list)
    """Further places, each of which gets a number if the answer allows one there."""
    room_labels: list[int] = field(default_factory=list)
    numberable_layout: Puzzle | None = None
    """The layout to fall back on if a newer one cannot be numbered. None until the generator lays out `?` cells."""

    # The board while it is being changed.
    state: State | None = None
    search: LocalSearch | None = None
    removal: Removal | None = None

    puzzle: Puzzle = field(init=False)
    """The puzzle so far, with its answer. It is set once the board is solvable."""

    @property
    def has_our_layout(self) -> bool:
        """Whether we have laid out `?` cells of our own, which we may draw again."""
        return self.numberable_layout is not None

    def __post_init__(self) -> None:
        self.layout = self.context.request.draft
        self.shaded = self.layout.shading


Stage = Callable[[Attempt], bool]
"""A function that advances an attempt, and returns False if the attempt has failed."""
