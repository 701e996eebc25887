"""A reference solver for Aquapelago, written from the rules alone."""

from collections.abc import Collection, Iterator

from cut_loop import CORNERS, Cell, Puzzle, serve


def wrong_groups(puzzle: Puzzle, dark: set[Cell]) -> Iterator[Collection[Cell]]:
    for cell, number in puzzle.numbers.items():
        group = puzzle.group(cell, dark, CORNERS)
        if len(group) > number:
            yield group[: number + 1]
        elif len(group) < number:
            yield {*group, *puzzle.rim(group, CORNERS)}


def add_rules(puzzle: Puzzle) -> None:
    puzzle.forbid_open_blocks()
    puzzle.model.add_bool_and([puzzle.shaded[cell] for cell in puzzle.clues])
    puzzle.checks.append(wrong_groups)


if __name__ == "__main__":
    serve(add_rules)
