"""A reference solver for Context, written from the rules alone."""

from cut_loop import CORNERS, SIDES, Puzzle, serve


def add_rules(puzzle: Puzzle) -> None:
    for cell, number in puzzle.numbers.items():
        puzzle.model.add(puzzle.count(cell, SIDES) == number).only_enforce_if(~puzzle.shaded[cell])
        puzzle.model.add(puzzle.count(cell, CORNERS) == number).only_enforce_if(puzzle.shaded[cell])


if __name__ == "__main__":
    serve(add_rules)
