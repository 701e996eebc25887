"""This module finds which numbers must go to give an answer to a puzzle that has none: its correction sets."""

from collections.abc import Iterator

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL, engine_names
from csp_puzzles.engines.model import Cardinality
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop
from csp_puzzles.solving.time_slices import at_most_half, growing_slices, time_slice


def suspects(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool = False) -> Iterator[list[int]]:
    """Yield the numbers found so far without any one of which there is an answer, whenever the search is slow.

    The last list is complete. Each of its numbers is in every core.
    """
    model = compile_puzzle(puzzle, deadline, optional=puzzle.removable, marks=marks)
    loop, found = CutLoop(model), list[int]()
    with at_most_half(model):
        core = loop.core(list(model.present.values()))
    if core is None:
        raise EngineError("a puzzle that was found to have no answer has one")
    doubtful = {selector: cell for cell, selector in model.present.items() if selector in core}
    model.clauses += [(selector,) for selector in model.present.values() if selector not in core]
    model.cardinalities.append(Cardinality([-selector for selector in doubtful], 0, 1))
    for seconds in growing_slices(deadline):
        for selector, cell in list(doubtful.items()):
            with time_slice(model, seconds):
                answer = loop.answer([-selector])
                del doubtful[selector]
            if selector in doubtful:
                yield sorted(found)
            elif answer is not None:
                if broken := broken_rules(puzzle.without_numbers([cell]), answer):
                    raise EngineError(f"the solver's answer breaks a rule: {broken[0].message}")
                found.append(cell)
                model.clauses.append((selector,))
        if not doubtful:
            break
    yield sorted(found)
    for name in set(engine_names(engine)) - {INCREMENTAL}:
        with at_most_half(model):
            if CutLoop(model, name).answer() is not None:
                raise EngineError(f"the engines disagree: {name} found a suspect that {INCREMENTAL} ruled out")


def nearest_shadings(puzzle: Puzzle, deadline: Deadline) -> Iterator[Shading]:
    """Yield shadings that would be answers after the fewest edits, each for another set of edits. None is empty.

    This is MaxSAT by the core-guided MSU3: each core allows one more edit, among the numbers that cores have held.
    """
    model = compile_puzzle(puzzle.with_clues({}), deadline, constraints=())
    unedited = [model.make_optional(cell, puzzle.traits) for cell in puzzle.clues]
    for constraint in genre_of(puzzle).constraints(puzzle):
        unedited += [-new_number for new_number in constraint.encode_unfinished(model)]
        model.check_limits()
    model.block(frozenset())
    loop, edits, limit, allowed = CutLoop(model), list[int](), model.new_literal(), 0
    while (core := loop.core([limit, *unedited])) is not None:
        if not core or allowed > len(edits):
            return
        edits += [-literal for literal in unedited if literal in core]
        unedited = [literal for literal in unedited if literal not in core]
        model.clauses.append((-limit,))
        limit, allowed = model.new_literal(), allowed + 1
        model.cardinalities.append(Cardinality(list(edits), 0, allowed, limit))
    model.conditions += map(abs, edits)
    while solution := loop.solution([limit, *unedited]):
        yield solution.true
        model.clauses.append([-edit for edit in edits if (abs(edit) in solution.conditions) == (edit > 0)])
