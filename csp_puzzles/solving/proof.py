"""The last step for a puzzle that we made or changed. It trusts nothing that came before."""

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats import record
from csp_puzzles.genres import check
from csp_puzzles.solving.uniqueness import first_answers


def proved(puzzle: Puzzle, deadline: Deadline, engine: str = "sat") -> Puzzle:
    """The puzzle as it reads back from its record, once a fresh solver finds its stored answer and no other."""
    written = record.parse(record.write(puzzle))
    if broken := check(written):  # this also counts each room's false numbers
        raise EngineError(f"the final check failed: {broken[0].message}")
    if written.answer is None or first_answers(written, 2, engine, deadline) != [written.answer.shading]:
        raise EngineError("the final proof failed: the puzzle does not have just the intended answer")
    return written
