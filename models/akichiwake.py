"""A reference solver for Akichiwake, written from the rules alone."""

from collections.abc import Collection, Iterator

from cut_loop import Cell, Puzzle, serve


def wrong_rooms(puzzle: Puzzle, dark: set[Cell]) -> Iterator[Collection[Cell]]:
    for room in map(set, puzzle.rooms.values()):
        groups = puzzle.groups(room - dark)
        for number in (puzzle.numbers[cell] for cell in room & puzzle.numbers.keys()):
            yield from (group[: number + 1] for group in groups if len(group) > number)
            if max(map(len, groups), default=0) < number:
                yield room & dark


def add_rules(puzzle: Puzzle) -> None:
    label = {cell: each for each, room in puzzle.rooms.items() for cell in room}
    for cell in label:
        for down, right in (0, 1), (1, 0):
            run, borders = [cell], 0
            while borders < 2 and (other := (run[-1][0] + down, run[-1][1] + right)) in label:
                borders += label[other] != label[run[-1]]
                run.append(other)
            if borders == 2:
                puzzle.model.add_bool_or([puzzle.shaded[each] for each in run])
    puzzle.checks.append(wrong_rooms)


if __name__ == "__main__":
    serve(add_rules)
