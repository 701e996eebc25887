"""Seeded random `Sees`, `Group` and `Joined` rules, each with a plain function for its value and its allowed values."""

from itertools import takewhile

from csp_puzzles import Group, Joined, Sees

SIZES = [(3, 3), (4, 3), (3, 4), (5, 2), (1, 6), (2, 2)]


def random_allowed(rng, highest):
    one, other = rng.randint(0, highest), rng.randint(0, highest + 1)
    return rng.choice([{one}, {one}, {one, other}, {one, one + 2}, range(one, one + 3), range(one, 500)])


def some_cells(rng, board, share):
    return [cell for cell in range(board.size) if rng.random() < share]


def random_sees(rng, board):
    cell, rays = rng.randrange(board.size), None
    if rng.random() < 0.4:
        others = rng.sample([each for each in range(board.size) if each != cell], rng.randrange(board.size))
        count = rng.randint(1, 5)
        rays = [others[start::count] for start in range(count)]
    elif rng.random() < 0.3:
        rays = board.rays[cell][: rng.randint(0, 3)]

    def value(shaded):
        lines = board.rays[cell] if rays is None else rays
        return 0 if cell in shaded else 1 + sum(len(list(takewhile(lambda c: c not in shaded, ray))) for ray in lines)

    allowed = random_allowed(rng, 5)
    return Sees(cell, allowed, rays=rays), value, allowed


def are_joined(board, one, other, at_corners):
    rows, columns = (abs(a - b) for a, b in zip(board.cell(one), board.cell(other)))
    return rows == columns == 1 if at_corners else rows + columns == 1


def grown(board, start, cells, at_corners=False):
    group = {start}
    while more := {c for c in cells if c not in group and any(are_joined(board, c, g, at_corners) for g in group)}:
        group |= more
    return group


def random_group(rng, board):
    is_shaded = rng.random() < 0.4
    starts = rng.sample(range(board.size), rng.choice([1, 1, 1, 2, board.size // 2]))
    within = {*starts, *some_cells(rng, board, rng.choice([0.5, 0.9]))} if rng.random() < 0.5 else None
    reaching = some_cells(rng, board, 0.35) if rng.random() < 0.4 else None

    def value_of(start, shaded):
        members = {cell for cell in within or range(board.size) if (cell in shaded) == is_shaded}
        if start not in members:
            return 0
        group = grown(board, start, members.difference(reaching or ()), is_shaded)
        if reaching is None:
            return len(group)
        return sum(any(are_joined(board, c, g, is_shaded) for g in group) for c in reaching if c != start)

    allowed = random_allowed(rng, 3 if is_shaded or reaching else 8)
    rule = Group(starts, allowed, shaded=is_shaded, within=within, reaching=reaching)
    return rule, lambda shaded: max(value_of(start, shaded) for start in starts), allowed


def random_joined(rng, board):
    cells = some_cells(rng, board, rng.choice([0.3, 0.7, 0.9]))

    def value(shaded):
        unshaded = set(cells) - shaded
        return not unshaded or grown(board, min(unshaded), unshaded) == unshaded

    return Joined(cells), value, {True}


KINDS = {"sees": random_sees, "group": random_group, "joined": random_joined}
