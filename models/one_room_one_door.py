"""A reference solver for One Room One Door, written from the rules alone."""

from itertools import combinations

from cut_loop import SIDES, Cell, Puzzle, serve, walls


def split_rooms(puzzle: Puzzle, dark: set[Cell]) -> list[set[Cell]]:
    return [cells for room in puzzle.rooms.values() for cells in walls(puzzle, room, dark)]


def add_rules(puzzle: Puzzle) -> None:
    for room in puzzle.rooms.values():
        for cell in puzzle.numbers.keys() & room:
            puzzle.model.add(puzzle.count((0, 0), room) == puzzle.numbers[cell])
    for one, other in combinations(puzzle.rooms.values(), 2):
        doors = [(cell, each) for cell in one for each in puzzle.reached(cell, SIDES) if each in other]
        for first, second in combinations(doors, 2):
            puzzle.model.add_bool_or([puzzle.shaded[cell] for cell in (*first, *second)])
    puzzle.checks.append(split_rooms)


if __name__ == "__main__":
    serve(add_rules)
