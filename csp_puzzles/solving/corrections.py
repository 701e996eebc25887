"""Correction sets: the numbers whose removal gives an answer to a puzzle that has none."""

from collections.abc import Iterator

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import Cardinality
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.solving.agreement import confirm
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop
from csp_puzzles.solving.time_slices import core_in_slices, growing_slices, time_slice


def suspects(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool = False) -> Iterator[int | None]:
    """Yield the cell of every number whose removal alone gives the puzzle an answer. The puzzle must have none.

    Only the numbers of one unsatisfiable core are tried, since a number whose removal is enough lies in every core.
    None is yielded whenever a solve outlasts its time slice.
    """
    model = compile_puzzle(puzzle, deadline, optional=puzzle.removable, marks=marks)
    loop = CutLoop(model)
    core = yield from core_in_slices(loop, list(model.number_selectors.values()))
    candidates = {selector: cell for cell, selector in model.number_selectors.items() if selector in core}
    model.clauses += [(selector,) for selector in model.number_selectors.values() if selector not in core]
    model.cardinalities.append(Cardinality([-selector for selector in candidates], 0, 1))
    for seconds in growing_slices(deadline):
        for selector, cell in list(candidates.items()):
            with time_slice(model, seconds):
                answer = loop.answer([-selector])
                del candidates[selector]
            if selector in candidates:
                yield None
            elif answer is not None:
                if broken := broken_rules(puzzle.without_numbers([cell]), answer):
                    raise EngineError(f"the solver's answer breaks a rule: {broken[0].message}")
                model.clauses.append((selector,))
                yield cell
        if not candidates:
            break
    model.deadline = deadline.part(0.5)
    confirm(loop, engine, refuted=(), satisfied=None)


def nearest_shadings(puzzle: Puzzle, deadline: Deadline) -> Iterator[Shading]:
    """Yield non-empty shadings that become answers after the fewest edits, each for a different set of edits.

    This is MaxSAT by the core-guided MSU3: each core allows one more edit, among the numbers seen in cores so far.
    """
    model = compile_puzzle(puzzle.with_clues({}), deadline, constraints=())
    unedited = [model.make_optional(cell, puzzle.traits) for cell in puzzle.clues]
    for constraint in genre_of(puzzle).constraints(puzzle):
        unedited += [-new_number for new_number in constraint.add_unfinished(model)]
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
