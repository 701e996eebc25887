"""The final proof of a puzzle that we made or changed, which trusts no earlier result."""

from dataclasses import replace

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.liars import LIARS, without_liars
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL, engine_names
from csp_puzzles.formats import record
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import check, liars_of
from csp_puzzles.solving.agreement import MAX_PROBES_PER_CELL, confirm_blocked, proof_by_reasoning
from csp_puzzles.solving.cut_loop import cut_loop_for

PROBES_PER_CELL = 4
"""The probe budget that is enough for a puzzle of level 5 or below. If it runs out, the solvers' proof stands alone."""
PROBES_PER_CELL_WITH_NO_LEVEL = 1  # with no level to meet, making is quick: more probes would add over 25% to it
_PROBES_ON_ANY_BOARD = 120


def proved(puzzle: Puzzle, deadline: Deadline, engine: str = INCREMENTAL, effort: int = PROBES_PER_CELL) -> Puzzle:
    """Return the puzzle as it reads back from its record, once fresh solvers and reasoning find no other answer.

    The record's `proofs` are those that finished. `effort` is the budget of reasoning, in probes per cell. With the
    engine `both`, reasoning has the same budget as in `verify` instead.
    """
    written = record.parse(record.write(puzzle))
    if written != puzzle:
        raise EngineError("the final check failed: the puzzle does not read back as it was written")
    if broken := check(written):
        raise EngineError(f"the final check failed: {broken[0].message}")
    loop = cut_loop_for(written, deadline)
    if loop.second_answer(written.shading, lean="neither") is not None:
        message = "the final proof failed: the puzzle does not have just the intended answer"
        raise genre_of(written).reasoning_error(message)
    confirm_blocked(loop, written.shading, engine)
    proofs = list(dict.fromkeys([*engine_names(engine), INCREMENTAL]))
    probes_per_cell = MAX_PROBES_PER_CELL if engine == "both" else effort
    max_probes = max(_PROBES_ON_ANY_BOARD, probes_per_cell * written.board.size)
    proofs += proof_by_reasoning(written, written.shading, max_probes, deadline)
    extra = {**without_liars(written.extra), "proofs": proofs}
    if (liars := liars_of(written, written.shading)) and not extra.get(LIARS):  # any other value is the user's own
        extra[LIARS] = liars
    return replace(written, extra=extra)
