"""How a solve flows over the board."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.reasoning.levels import DIRECT
from csp_puzzles.reasoning.path import Inference


class Flow(NamedTuple):
    when: Mapping[int, float]
    """For each cell that a step settles: from 0 for the first to 1 for the last."""
    trials: frozenset[int]
    """The cells that a trial settles."""
    unfamiliar: int
    """How many of those trials are not patterns."""


def flow_of(path: Iterable[Inference]) -> Flow:
    inferences = list(path)
    order = [cell for inference in inferences for cell in cells_in(inference.reason.cells)]
    trials = [inference.reason for inference in inferences if inference.level > DIRECT]
    return Flow(
        {cell: place / max(1, len(order) - 1) for place, cell in enumerate(order)},
        frozenset(cell for trial in trials for cell in cells_in(trial.cells)),
        sum(trial.technique != "pattern" for trial in trials),
    )
