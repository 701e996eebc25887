"""A reference solver for Ayeheya, written from the rules alone."""

from cut_loop import Puzzle, serve


def add_rules(puzzle: Puzzle) -> None:
    model, shaded = puzzle.model, puzzle.shaded
    label = {(r, c): each for r, row in enumerate(puzzle.record["rooms"]) for c, each in enumerate(row)}
    loose = [{tuple(one), tuple(other)} for one, other in puzzle.record.get("loose_borders", ())]
    for (r, c), own in label.items():
        room = [cell for cell in label if label[cell] == own]
        if (r, c) in puzzle.numbers:
            model.add(puzzle.count((0, 0), room) == puzzle.numbers[r, c])
        rows, cols = zip(*room)
        opposite = min(rows) + max(rows) - r, min(cols) + max(cols) - c
        if opposite in room:
            model.add(shaded[r, c] == shaded[opposite])
        else:
            model.add_bool_or([])
        for down, right in (0, 1), (1, 0):
            run, borders = [(r, c)], 0
            while borders < 2 and (other := (run[-1][0] + down, run[-1][1] + right)) in label:
                borders += label[other] != label[run[-1]] or {run[-1], other} in loose
                run.append(other)
            if borders == 2:
                model.add_bool_or([shaded[cell] for cell in run])


if __name__ == "__main__":
    serve(add_rules)
