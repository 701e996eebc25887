"""Why a puzzle has no answer."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import SCOUT, engine_names
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.cardinality.constraint import Rule
from csp_puzzles.rules.constraint import Unit
from csp_puzzles.solving.cut_loop import Search, compile_puzzle

T = TypeVar("T")


def fewest_failing(items: Sequence[T], fail: Callable[[list[T]], bool]) -> list[T]:
    """Of items that fail together: some that do, and would not if any were left out. They are found by halving."""

    def needed(given: list[T], doubtful: list[T], changed: bool) -> list[T]:
        if changed and fail(given):
            return []
        if len(doubtful) < 2:
            return doubtful
        first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        second = needed(given + first, second, changed=True)
        return needed(given + second, first, changed=bool(second)) + second

    return needed([], list(items), changed=True)


def conflict(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool = False) -> list[Unit]:
    """For a puzzle with no answer: units that have none together, and have one if any is left out."""

    def fail(units: list[Unit], engine: str = SCOUT) -> bool:
        return Search(compile_puzzle(puzzle, units=units, marks=marks), deadline, engine).answer() is None

    units = fewest_failing(genre_of(puzzle).units(puzzle), fail)
    for name in set(engine_names(engine)) - {SCOUT}:
        # A broken model has no answer either, so it must have one with a unit left out.
        if not fail(units, name) or (units and fail(units[1:], name)):
            raise EngineError(f"the engines disagree: {name} does not confirm the conflict that {SCOUT} found")
    return units


def conflict_words(puzzle: Puzzle, units: Sequence[Unit], marks: bool = False) -> str:
    names = [unit.name(puzzle.board) for unit in units]
    names += ["the marks"] * (marks and bool(puzzle.shading or puzzle.dots))
    return f"{joined(names, most=12)} cannot be met{' together' if len(names) > 1 else ''}"


def numberless_conflict(puzzle: Puzzle, deadline: Deadline) -> list[Rule]:
    """Like `conflict`, on the scout alone, for the rules that need no number; none if those can be met."""
    model, rules = compile_puzzle(puzzle, units=()), genre_of(puzzle).numberless_units(puzzle)
    switches = {model.new_literal(): rule for rule in rules}
    for switch, rule in switches.items():
        rule.constrain(model, switch)
    search = Search(model, deadline)
    if search.answer(list(switches)) is not None:
        return []
    return [switches[each] for each in fewest_failing(list(switches), lambda some: search.answer(some) is None)]
