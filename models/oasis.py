"""A reference solver for Oasis, written from the rules alone."""

from collections.abc import Collection, Iterator

from cut_loop import Cell, Puzzle, serve


def wrong_counts(puzzle: Puzzle, dark: set[Cell]) -> Iterator[Collection[Cell]]:
    sand = puzzle.shaded.keys() - dark - puzzle.clues.keys()
    for cell, number in puzzle.numbers.items():
        walk = puzzle.group(cell, sand)
        for length in range(1, len(walk) + 1):
            if (reached := len(puzzle.rim(walk[:length]) & puzzle.clues.keys())) > number:
                yield walk[:length]
                break
        if reached < number:
            yield puzzle.rim(walk) & dark


def add_rules(puzzle: Puzzle) -> None:
    puzzle.forbid_open_blocks()
    puzzle.model.add_bool_and([~puzzle.shaded[cell] for cell in puzzle.clues])
    puzzle.checks.append(wrong_counts)


if __name__ == "__main__":
    serve(add_rules)
