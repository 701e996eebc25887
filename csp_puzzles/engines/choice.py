"""The solvers, behind one protocol. They know literals, not puzzles."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.engines.model import Model

DEFAULT_ENGINE = "cpsat"
INCREMENTAL = "sat"
"""It is kept between solves, so it makes the many small ones of a search, whichever engine proves the result."""


class Solution(NamedTuple):
    true: frozenset[int]
    """The outputs that are true. Output `i` is variable `i + 1`."""
    hint: Sequence[int] = ()
    """From the scout, a literal for every variable. CP-SAT takes so full a hint after a mere check."""


class Engine(Protocol):
    def solve(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Solution | None:
        """A solution of the model as it now stands, or None if it provably has none.

        `assume` holds for this solve alone, and `prefer` is a hint.
        A solve that is cut short raises, so it cannot be taken for a proof.
        """


def engine_names(choice: str) -> tuple[str, ...]:
    """The engines that a user's choice stands for."""
    if choice not in ("cpsat", "sat", "both"):
        raise InputError(f"there is no engine {quoted(choice)}: use cpsat, sat or both")
    return ("cpsat", "sat") if choice == "both" else (choice,)


def start_engine(name: str, model: Model) -> Engine:
    # A solver is imported only when it is used, since that costs more than most puzzles do.
    if name == "sat":
        from csp_puzzles.engines.sat import SatEngine

        return SatEngine(model)
    from csp_puzzles.engines.cpsat import CpSatEngine

    return CpSatEngine(model)
