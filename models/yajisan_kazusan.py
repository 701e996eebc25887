"""A reference solver for Yajisan-Kazusan, written from the rules alone."""

from cut_loop import SIDES, Puzzle, serve


def add_rules(puzzle: Puzzle) -> None:
    for cell, clue in puzzle.clues.items():
        if isinstance(clue, str) and clue[:-1].isdecimal():
            down, right = SIDES["→↓←↑".index(clue[-1])]
            ahead = puzzle.count(cell, [(down * far, right * far) for far in range(1, len(puzzle.shaded))])
            puzzle.model.add(ahead == int(clue[:-1])).only_enforce_if(~puzzle.shaded[cell])


if __name__ == "__main__":
    serve(add_rules)
