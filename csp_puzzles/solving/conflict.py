"""Conflicts: minimal unsatisfiable subsets (MUSes) of a puzzle's constraints, found by deletion."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.solving.agreement import confirm
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop
from csp_puzzles.solving.time_slices import core_in_slices, growing_slices, time_slice


def shrinking_cores(loop: CutLoop, selectors: Sequence[int], slices: Iterable[float | None]) -> Iterator[list[int]]:
    """Yield ever smaller unsatisfiable subsets of these selectors. The last is minimal.

    Each selector is tried for deletion, starting from the last. One outside the latest core is deleted without a solve,
    since that solve would be unsatisfiable. Each solve still assumes every untried selector, so the result is that of
    plain deletion, whichever cores the solver finds. If a solve outlasts its time slice, its selector is put off to the
    next pass, and the core so far is yielded.
    """
    needed, put_off, core = list[int](), list(selectors), set(selectors)
    for seconds in slices:
        untried, put_off = put_off, []
        while untried:
            if (selector := untried.pop()) not in core:
                continue
            put_off.insert(0, selector)
            with time_slice(loop.model, seconds):
                if (smaller := loop.core([*needed, *untried, *put_off[1:]])) is None:
                    needed.append(selector)
                else:
                    core = smaller
                put_off.remove(selector)
            if selector in put_off:
                yield [each for each in selectors if each in core]
        if not put_off:
            yield [each for each in selectors if each in needed]
            return


def minimal_core(loop: CutLoop, selectors: Sequence[int]) -> list[int]:
    """Return a minimal unsatisfiable subset of these selectors, which together must be unsatisfiable."""
    return deque(shrinking_cores(loop, selectors, [None]), maxlen=1)[0]


class SelectorModel:
    """A model of some of a puzzle's constraints, each of which applies only while its selector is assumed."""

    def __init__(self, puzzle: Puzzle, constraints: Sequence[Constraint], deadline: Deadline, marks: bool) -> None:
        model, scheme = compile_puzzle(puzzle, deadline, constraints=(), marks=marks), genre_of(puzzle).clue_scheme
        always_given = set(scheme.given_with(puzzle, ()))
        self.constraints = {model.new_literal(): constraint for constraint in constraints}
        for selector, constraint in self.constraints.items():
            given = set(scheme.given_with(puzzle, [constraint])) - always_given if constraint.places else ()
            model.clauses += [(-selector, literal) for literal in model.literals(puzzle.always_shaded, given)]
            constraint.encode(model, selector)
            model.check_limits()
        self.loop, self.selectors = CutLoop(model), list(self.constraints)

    def chosen(self, selectors: Iterable[int]) -> list[Constraint]:
        return [self.constraints[selector] for selector in sorted(selectors)]


def minimal_conflict(
    puzzle: Puzzle, constraints: Sequence[Constraint], deadline: Deadline, marks: bool = False
) -> list[Constraint]:
    """Return a minimal conflict among these constraints, or an empty list if they can be met. It is deterministic."""
    model = SelectorModel(puzzle, constraints, deadline, marks)
    if model.loop.answer(model.selectors) is not None:
        return []
    return model.chosen(minimal_core(model.loop, model.selectors))


def shrinking_conflicts(puzzle: Puzzle, deadline: Deadline, marks: bool = False) -> Iterator[list[Constraint] | None]:
    """Yield ever smaller conflicts of a puzzle that has no answer. The last is minimal.

    Until the first is found, None is yielded after each time slice.
    """
    whole = SelectorModel(puzzle, genre_of(puzzle).constraints(puzzle), deadline, marks)
    core = whole.chosen((yield from core_in_slices(whole.loop, whole.selectors)))
    yield core
    # A core usually covers a small part of the board, so it shrinks far faster in a model of its own.
    model = SelectorModel(puzzle, core, deadline, marks)
    for selectors in shrinking_cores(model.loop, model.selectors, growing_slices(deadline)):
        yield model.chosen(selectors)


def confirm_conflict(
    puzzle: Puzzle, conflict: Sequence[Constraint], engine: str, deadline: Deadline, marks: bool = False
) -> None:
    """Have the chosen engines confirm a minimal conflict."""
    if engine != INCREMENTAL:
        model = SelectorModel(puzzle, conflict, deadline, marks)
        confirm(model.loop, engine, model.selectors, model.selectors[1:] if conflict else None)
