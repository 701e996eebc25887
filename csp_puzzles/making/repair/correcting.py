"""Finds the shadings that the fewest edits make an answer."""

from collections.abc import Iterator

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.model import Cardinality
from csp_puzzles.engines.totalizer import add_totalizer
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.repair.terms import Terms
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop


def corrected(puzzle: Puzzle, shaded: Shading, terms: Terms) -> Puzzle:
    """A number goes if the one that it would become is not to be written."""
    edited = terms.numbering(puzzle).corrected(puzzle, shaded, Rng("repair"))
    written = edited.numbers.items() - puzzle.numbers.items()
    return edited.without({cell for cell, value in written if not terms.preferences.allows(value)})


def nearest_solvable(puzzle: Puzzle, terms: Terms) -> Iterator[tuple[Puzzle, Shading]]:
    """Puzzles with an answer that are the fewest edits away, each editing other numbers, and that answer."""
    model = compile_puzzle(puzzle.with_clues({}), terms.deadline, constraints=())
    present = {cell: model.make_optional(cell, not puzzle.traits.shades_numbers) for cell in puzzle.clues}
    edits = [-literal for literal in present.values()]
    for constraint in genre_of(puzzle).constraints(puzzle):
        edits += constraint.encode_unfinished(model)
        model.check_limits()
    model.block(frozenset())  # a puzzle with nothing to shade is no repair
    search, found = CutLoop(model), False
    for allowed in range(len(edits) + 1):
        limit = model.new_literal()
        add_totalizer(model, Cardinality(edits, allowed, allowed, limit))
        while (shaded := search.answer([limit])) is not None:
            found, solvable = True, corrected(puzzle, shaded, terms)
            yield solvable, shaded
            model.block(shaded)
            model.clauses.append(
                [present[cell] for cell, clue in puzzle.clues.items() if solvable.clues.get(cell) != clue]
            )
        model.clauses.append((-limit,))
        if found:
            return
