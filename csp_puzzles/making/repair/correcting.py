"""Makes a given shading an answer, and finds the shading for which that takes the fewest edits."""

from collections.abc import Iterator

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import Sum
from csp_puzzles.genres import false_numbers, genre_of, true_numbers
from csp_puzzles.genres.parts.making import draw_lie
from csp_puzzles.genres.parts.rules import GridModel
from csp_puzzles.solving.search import Search

_NEVER_TRUE = 5


def corrected(puzzle: Puzzle, shaded: Shading) -> Puzzle:
    """The puzzle with as few edits as make this shading, which keeps the shared rules, one of its answers."""
    puzzle, truth, dice = puzzle.without(shaded), true_numbers(puzzle, shaded), Dice("repair")
    clues, false = dict(puzzle.clues), set(false_numbers(puzzle, shaded))
    for room in puzzle.room_cells:
        if liars := false.intersection(room):
            false.remove(min(liars))
        elif unshaded := [cell for cell in room if cell not in shaded]:
            liar = dice.pick([cell for cell in unshaded if cell not in clues] or unshaded)
            clues[liar] = draw_lie(puzzle.board, shaded, liar, dice)
        else:
            raise UnreachableError(
                f"no repair exists: the room at {puzzle.board.name(room[0])} is all shaded, "
                "so it can hold no false number"
            )
    return puzzle.with_clues(clues | {cell: truth[cell] for cell in false})


def nearest_solvable(puzzle: Puzzle, deadline: Deadline) -> Iterator[tuple[Puzzle, Shading]]:
    """Puzzles with an answer that are the fewest edits away, each editing other numbers, and that answer."""
    genre, model, edits = genre_of(puzzle), GridModel(puzzle.board, {}), []
    present = {cell: model.optional_number(cell) for cell in puzzle.clues}
    for group in genre.groups(puzzle):
        numbers = [(cell, puzzle.numbers[cell], present[cell]) for cell in group if cell in puzzle.numbers]
        if puzzle.genre == "usowan":  # a room may be given a new false number, and one that has no number must be
            model.forbid([group])
            new_lie = model.new_literal()
            edits += [new_lie] if numbers else []
            numbers.append((group[0], _NEVER_TRUE, new_lie))
        genre.constrain(model, numbers)
    edits += [-literal for literal in present.values()]
    search = Search(model, "sat", deadline)
    allowed, found = 0, False
    while not found:
        limit = model.new_literal()
        model.sums.append(Sum([[edit] for edit in edits], allowed, limit))
        while (shaded := search.answer([limit])) is not None:
            found, solvable = True, corrected(puzzle, shaded)
            yield solvable, shaded
            search.block(shaded)
            model.clauses.append(
                [present[cell] for cell, clue in puzzle.clues.items() if solvable.clues.get(cell) != clue]
            )
        model.clauses.append((-limit,))
        allowed += 1
