"""Construction of the solvers that a user's choice of engine stands for."""

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.engines.model import Engine, Model

DEFAULT_ENGINE = "cpsat"
INCREMENTAL = "sat"
"""The engine that keeps learnt clauses, and so does the many small solves, whichever engine proves the result."""


def engine_names(choice: str) -> tuple[str, ...]:
    """Return the engines that a user's choice stands for."""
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
