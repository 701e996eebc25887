"""The rules by brute force, and random tiny boards. Nothing here uses the package's own rules or solvers."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

from csp_puzzles import Puzzle

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
TINY = [(1, 1), (1, 2), (2, 1), (1, 5), (6, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (4, 2), (3, 4), (4, 3), (4, 4)]
SINGLE_CLUES = ("yajisan-kazusan", "kurochute", "context", "smullyan")
WITH_GROUPS = ("aquapelago", "akichiwake", "one-room-one-door", "oasis")
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
LONG = [(5, 4), (7, 3), (2, 9), (17, 1)]  # past 16 cells, for long sight lines and runs


def cells_of(width, height):
    return [(r, c) for r in range(height) for c in range(width)]


def beside(cell):
    return [(cell[0] + a, cell[1] + b) for a, b in STEPS]


def connected(cells):
    left = set(cells)
    todo = [left.pop()] if left else []
    for cell in todo:
        todo += left.intersection(beside(cell))
        left.difference_update(beside(cell))
    return not left


@cache
def loose_shadings(width, height):
    """Return every shading in which no two shaded cells share an edge."""
    found = [frozenset()]
    for cell in cells_of(width, height):
        found += [each | {cell} for each in found if each.isdisjoint(beside(cell))]
    return found


@cache
def shadings(width, height):
    return [each for each in loose_shadings(width, height) if connected(set(cells_of(width, height)) - each)]


def count(genre, width, height, shaded, cell):
    if genre == "usowan":
        return len(shaded.intersection(beside(cell)))
    seen = 1
    for a, b in STEPS:
        r, c = cell[0] + a, cell[1] + b
        while 0 <= r < height and 0 <= c < width and (r, c) not in shaded:
            seen, r, c = seen + 1, r + a, c + b
    return seen


@cache
def lines_of(width, height):
    cells = cells_of(width, height)
    return [
        [cell for cell in cells if cell[axis] == at] for axis, size in enumerate((height, width)) for at in range(size)
    ]


def fits(puzzle, shaded, rooms=None):
    """Return whether the shading meets the genre's own rules. `rooms` limits Usowan's one-liar rule to those rooms."""
    if puzzle.genre == "hitori":
        return not any(
            isinstance(puzzle.grid[r][c], int) and puzzle.grid[r][c] == puzzle.grid[y][x]
            for line in lines_of(puzzle.width, puzzle.height)
            for (r, c), (y, x) in combinations([cell for cell in line if cell not in shaded], 2)
        )
    if puzzle.genre in ("heyawake", "ayeheya"):
        is_turned_alike = puzzle.genre == "heyawake" or half_turns_hold(puzzle, shaded)
        return is_turned_alike and room_counts_hold(puzzle, shaded) and runs_are_short(puzzle, shaded)
    if puzzle.genre in WITH_GROUPS:
        clues = clues_of(puzzle)
        return (
            all(may_hold_clue(puzzle.genre, cell in shaded) for cell in clues)
            and keeps_numberless_rules(puzzle, shaded)
            and all(clue in ("?", true_number(puzzle, shaded, cell)) for cell, clue in clues.items())
        )
    if puzzle.genre in SINGLE_CLUES:
        cells = cells_of(puzzle.width, puzzle.height)
        return all(clue_holds(puzzle.genre, puzzle.grid[r][c], (r, c), shaded) for r, c in cells)
    lies = []
    for r, c in cells_of(puzzle.width, puzzle.height):
        clue = puzzle.grid[r][c]
        if clue is not None and (r, c) in shaded:
            return False
        if isinstance(clue, int) and clue != count(puzzle.genre, puzzle.width, puzzle.height, shaded, (r, c)):
            if not puzzle.rooms:
                return False
            lies.append(puzzle.rooms[r][c])
    rooms = {room for row in puzzle.rooms or () for room in row} if rooms is None else rooms
    return all(lies.count(room) == 1 for room in rooms)


def clue_holds(genre, clue, cell, shaded):
    (r, c), is_shaded = cell, cell in shaded
    if clue is None or str(clue)[0] == "?":
        return clue is None or not (is_shaded and genre == "kurochute")
    if genre == "kurochute":
        return not is_shaded and len({(r + a * clue, c + b * clue) for a, b in STEPS} & shaded) == 1
    if genre == "context":
        return sum(abs(y - r) + abs(x - c) == 1 + is_shaded for y, x in within_one(cell, shaded)) == clue
    if genre == "smullyan":
        return (len(within_one(cell, shaded)) == clue) != is_shaded
    if is_shaded or isinstance(clue, int):
        return True
    a, b = STEPS["→↓←↑".index(clue[-1])]
    return sum((r + a * n, c + b * n) in shaded for n in range(1, 20)) == int(clue[:-1])


def within_one(cell, cells):
    return [(y, x) for y, x in cells if abs(y - cell[0]) <= 1 and abs(x - cell[1]) <= 1]


@cache
def opposites(rooms):
    """Return, for each cell, where a half turn of its room takes it, or None if that is outside the room."""
    found = {}
    for label in {label for row in rooms for label in row}:
        room = [(r, c) for r, row in enumerate(rooms) for c, each in enumerate(row) if each == label]
        rows, cols = zip(*room)
        for r, c in room:
            other = min(rows) + max(rows) - r, min(cols) + max(cols) - c
            found[r, c] = other if other in room else None
    return found


def half_turns_hold(puzzle, shaded):
    opposite = opposites(puzzle.rooms)
    return None not in opposite.values() and all(opposite[cell] in shaded for cell in shaded)


def room_counts_hold(puzzle, shaded):
    rooms = [puzzle.rooms[r][c] for r, c in shaded]
    numbered = ((puzzle.rooms[r][c], clue) for r, row in enumerate(puzzle.grid) for c, clue in enumerate(row))
    return all(rooms.count(room) == clue for room, clue in numbered if isinstance(clue, int))


def runs_are_short(puzzle, shaded):
    for line in lines_of(puzzle.width, puzzle.height):
        crossed = 0
        for (y, x), (r, c) in pairwise(line):
            if (y, x) in shaded or (r, c) in shaded:
                crossed = 0
            elif puzzle.rooms[y][x] != puzzle.rooms[r][c] or ((y, x), (r, c)) in puzzle.loose_borders:
                crossed += 1
            if crossed == 2:
                return False
    return True


def clues_of(puzzle):
    return {(r, c): clue for r, row in enumerate(puzzle.grid) for c, clue in enumerate(row) if clue is not None}


def may_hold_clue(genre, is_shaded):
    return {"aquapelago": is_shaded, "oasis": not is_shaded}.get(genre, True)


def group_of(start, among, steps=STEPS):
    group = {start}
    while more := {(r + a, c + b) for r, c in group for a, b in steps}.intersection(among) - group:
        group |= more
    return group


@cache
def room_cells(rooms, label):
    return frozenset((r, c) for r, row in enumerate(rooms) for c, each in enumerate(row) if each == label)


def largest_group(cells):
    group = group_of(min(cells), cells) if cells else set()
    return len(group) if 2 * len(group) >= len(cells) else max(len(group), largest_group(cells - group))


def true_number(puzzle, shaded, cell):
    if puzzle.genre == "aquapelago":
        return len(group_of(cell, shaded, CORNERS))
    if puzzle.genre == "oasis":
        circles = clues_of(puzzle).keys()
        walked = group_of(cell, set(cells_of(puzzle.width, puzzle.height)) - shaded - circles)
        return sum(not walked.isdisjoint(beside(other)) for other in circles - {cell})
    room = room_cells(puzzle.rooms, puzzle.rooms[cell[0]][cell[1]])
    if puzzle.genre == "akichiwake":
        return largest_group(room - shaded)
    return len(room & shaded)


def has_no_open_block(puzzle, shaded):
    corners = cells_of(puzzle.width - 1, puzzle.height - 1)
    return all({(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} & shaded for r, c in corners)


def keeps_numberless_rules(puzzle, shaded):
    if puzzle.genre == "akichiwake":
        return runs_are_short(puzzle, shaded)
    if puzzle.genre != "one-room-one-door":
        return has_no_open_block(puzzle, shaded)
    room = {(r, c): puzzle.rooms[r][c] for r, c in cells_of(puzzle.width, puzzle.height) if (r, c) not in shaded}
    doors = [(room[one], room[other]) for one in room for other in beside(one) if room.get(other, -1) > room[one]]
    return len(set(doors)) == len(doors) and all(
        connected(room_cells(puzzle.rooms, label) - shaded) for label in set(room.values())
    )


def switched_off(puzzle, cells):
    """Return the puzzle without the numbers at these indices. In Oasis their circles stay."""
    return puzzle.edited(dict.fromkeys(cells, "?" if puzzle.genre == "oasis" else None))


def answers(puzzle, rooms=None):
    return {each for each in shadings(puzzle.width, puzzle.height) if fits(puzzle, each, rooms)}


def random_rooms(rng, width, height):
    cells = cells_of(width, height)
    labels = {cell: n for n, cell in enumerate(rng.sample(cells, rng.randint(1, 1 + len(cells) // 4)))}
    while len(labels) < len(cells):
        cell = rng.choice(list(labels))
        if (other := rng.choice(beside(cell))) in cells:
            labels.setdefault(other, labels[cell])
    return [[labels[r, c] for c in range(width)] for r in range(height)]


def random_puzzle_with_groups(rng, genre, width, height, density):
    """Return a random puzzle whose numbers fit one of the few shadings that the genre's numberless rules allow."""
    cells, has_rooms = cells_of(width, height), genre in ("akichiwake", "one-room-one-door")
    empty = Puzzle(genre, [[None] * width] * height, random_rooms(rng, width, height) if has_rooms else None)
    ways = (shadings if rng.random() < 0.7 else loose_shadings)(width, height)
    ways = rng.sample(ways, len(ways))
    shaded = next((each for each in ways if keeps_numberless_rules(empty, each)), ways[0])
    places = {empty.rooms[r][c]: (r, c) for r, c in cells}.values() if has_rooms else cells
    places = [cell for cell in places if may_hold_clue(genre, cell in shaded) and rng.random() < 0.3 + density]
    draft = empty.with_clues({r * width + c: "?" for r, c in places})
    choices = {r * width + c: [true_number(draft, shaded, (r, c)), "?", rng.randint(0, 5)] for r, c in places}
    return empty.with_clues({cell: rng.choices(each, [12, 2, 1])[0] for cell, each in choices.items()})


def random_puzzle(rng, genre, sizes=TINY):
    """Return a puzzle whose numbers fit a shading, connected or not, with an occasional `?` or number that does not."""
    width, height = rng.choice(sizes)
    shaded, density = rng.choice(loose_shadings(width, height)), rng.choice([0, 0.2, 0.4, 0.6, 0.9])
    if genre in WITH_GROUPS:
        return random_puzzle_with_groups(rng, genre, width, height, density)
    grid = [[None] * width for _ in range(height)]
    rooms = random_rooms(rng, width, height) if genre in ("usowan", "heyawake", "ayeheya") else None
    if genre == "ayeheya" and rng.random() < 0.8:  # rooms of any shape seldom have an answer
        row, above, below = rng.randint(0, height), rng.randint(0, width), rng.randint(0, width)
        rooms = [[(c < above) if r < row else 2 + (c < below) for c in range(width)] for r in range(height)]
        rooms = [list(map(int, each)) for each in rooms]
        plan = Puzzle(genre, grid, rooms)
        shaded = rng.choice([each for each in loose_shadings(width, height) if half_turns_hold(plan, each)])
    if genre in SINGLE_CLUES:
        values = [f"{n}{arrow}" for n in range(4) for arrow in "→↓←↑"] if genre == "yajisan-kazusan" else [*range(6)]
        for r, c in cells_of(width, height):
            true = [each for each in values if clue_holds(genre, each, (r, c), shaded)]
            odd = rng.choice(["?", rng.choice(values), rng.choice([1, "?↑"]) if genre == "yajisan-kazusan" else 9])
            grid[r][c] = rng.choices([rng.choice(true or [None]), odd], [12, 1])[0] if rng.random() < density else None
        return Puzzle(genre, grid)
    if genre == "hitori":
        values = [*range(1, max(width, height) + 1)] * 6 + [None, "?", 0]
        return Puzzle(genre, [rng.choices(values, k=width) for _ in range(height)])
    if genre in ("heyawake", "ayeheya"):
        for room, (r, c) in {rooms[r][c]: (r, c) for r, c in cells_of(width, height)}.items():
            truth = sum(rooms[y][x] == room for y, x in shaded)
            grid[r][c] = rng.choices([truth, None, "?", rng.randint(0, 5)], [20, 5, 1, 1])[0]
        return Puzzle(genre, grid, rooms)
    lied = set()
    for r, c in rng.sample(cells_of(width, height), width * height):
        if (r, c) in shaded:
            continue
        truth = count(genre, width, height, shaded, (r, c))
        if rooms and rooms[r][c] not in lied and rng.random() < 0.9:
            lied.add(rooms[r][c])
            grid[r][c] = (truth + rng.randint(1, 4)) % 5
        elif rng.random() < density:
            grid[r][c] = rng.choices([truth, "?", rng.randint(0, 9)], [20, 2, 1])[0]
    return Puzzle(genre, grid, rooms)


def with_loose_borders(rng, puzzle):
    """Return the puzzle with up to three borders inside its rooms, none of which cuts a room in two."""
    room = {(r, c): puzzle.rooms[r][c] for r, c in cells_of(puzzle.width, puzzle.height)}
    doors = [(one, other) for one in room for other in beside(one) if one < other and room.get(other) == room[one]]
    loose = []
    for one, other in rng.sample(doors, min(3, len(doors))):
        left, reached = set(doors) - {*loose, (one, other)}, {one}
        while more := {cell for door in left if not reached.isdisjoint(door) for cell in door} - reached:
            reached |= more
        if other in reached:
            loose.append((one, other))
    return replace(puzzle, loose_borders=loose)


def random_puzzles(genre, number, seed=0, sizes=TINY):
    rng = random.Random(f"{genre}{seed}")
    return [random_puzzle(rng, genre, sizes) for _ in range(number)]
