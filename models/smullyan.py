"""A reference solver for Smullyanic Dynasty, written from the rules alone."""

from cut_loop import CORNERS, SIDES, Puzzle, serve


def add_rules(puzzle: Puzzle) -> None:
    for cell, number in puzzle.numbers.items():
        block = puzzle.count(cell, [(0, 0), *SIDES, *CORNERS])
        puzzle.model.add(block == number).only_enforce_if(~puzzle.shaded[cell])
        puzzle.model.add(block != number).only_enforce_if(puzzle.shaded[cell])


if __name__ == "__main__":
    serve(add_rules)
