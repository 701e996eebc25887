"""A reference solver for Kurochute, written from the rules alone."""

from cut_loop import SIDES, Puzzle, serve


def add_rules(puzzle: Puzzle) -> None:
    for cell in puzzle.clues:
        puzzle.model.add(puzzle.shaded[cell] == 0)
    for cell, number in puzzle.numbers.items():
        puzzle.model.add(puzzle.count(cell, [(down * number, right * number) for down, right in SIDES]) == 1)


if __name__ == "__main__":
    serve(add_rules)
