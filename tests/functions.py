"""Seeded random genres whose rules are plain functions, and their answers by brute force."""

import random
from functools import partial

from csp_puzzles import Genre, Puzzle, Value
from tests import brute

SIZES = [(1, 4), (2, 2), (3, 2), (3, 3), (3, 3), (4, 2), (3, 4), (4, 3)]
NUMBERS = range(4)


def grown_tree(rng, cells, depth=4):
    """Return a decision tree: a value, or a cell with the subtrees for when it is unshaded and when it is shaded."""
    if not depth or (depth < 3 and rng.random() < 0.2):
        return rng.choice(NUMBERS)
    return rng.choice(cells), grown_tree(rng, cells, depth - 1), grown_tree(rng, cells, depth - 1)


def by_tree(tree, shaded):
    while isinstance(tree, tuple):
        tree = tree[1 + (tree[0] in shaded)]
    return tree


def by_terms(terms, is_rising, shaded):
    """Compute a monotone value, for which the cells that are read depend on the shading."""
    met = sum(join(cell in shaded for cell in cells) for join, cells in terms)
    return met if is_rising else len(terms) - met


def random_function(rng, size, is_monotone):
    cells = range(size)
    if not is_monotone:
        return partial(by_tree, grown_tree(rng, cells))
    terms = [(rng.choice([any, any, all]), rng.choices(cells, k=rng.randint(1, 3))) for _ in range(3)]
    return partial(by_terms, terms, rng.random() < 0.5)


class RandomRules:
    """Random rules: a function for each number, and one for the board. `source` says which of the two kinds count."""

    def __init__(self, seed, source="clue", *, is_monotone=False, claims=None, base=None):
        self.seed, self.source, self.is_monotone, self.base = seed, source, is_monotone, base
        self.claims, self._functions = is_monotone if claims is None else claims, {}

    def function(self, size, cell):
        if (size, cell) not in self._functions:
            rng = random.Random(f"{self.seed} {size} {cell}")
            self._functions[size, cell] = random_function(rng, size, self.is_monotone)
        return self._functions[size, cell]

    def allowed(self, cell, number):
        return {number, number + 2} if cell % 3 == 1 else {number}

    def clue(self, board, cell, number):
        return [Value(self.function(board.size, cell), self.allowed(cell, number), monotone=self.claims)]

    def always(self, board, rooms):
        return [Value(self.function(board.size, None), {0, 1, 3}, monotone=self.claims)]

    def genre(self):
        rules = {name: getattr(self, name) for name in ("clue", "always") if self.source in (name, "both")}
        return Genre("random", words="", **rules, **{"base": self.base} if self.base else {"numbers": NUMBERS})

    def answers(self, puzzle):
        size, clues = puzzle.board.size, brute.clues_of(puzzle)
        if self.base:
            ways = brute.answers(Puzzle(self.base, puzzle.grid, puzzle.rooms))
        else:
            ways = [each for each in brute.shadings(puzzle.width, puzzle.height) if each.isdisjoint(clues)]
        demands = [(self.function(size, None), {0, 1, 3})] * (self.source != "clue")
        for cell, number in puzzle.numbers.items() if self.source != "always" else ():
            demands.append((self.function(size, cell), self.allowed(cell, number)))
        indexed = {way: {r * puzzle.width + c for r, c in way} for way in ways}
        return {way for way in ways if all(function(indexed[way]) in allowed for function, allowed in demands)}

    def puzzles(self, count):
        """Return puzzles of the genre, which must be registered. Most of their numbers fit one shading."""
        if self.base:
            plain = brute.random_puzzles(self.base, count, self.seed, SIZES)
            return [Puzzle("random", each.grid, each.rooms) for each in plain]
        rng = random.Random(self.seed)
        return [self._puzzle(rng, *rng.choice(SIZES)) for _ in range(count)]

    def _puzzle(self, rng, width, height):
        shaded, density = {r * width + c for r, c in rng.choice(brute.shadings(width, height))}, rng.uniform(0.2, 0.9)
        clues = {
            cell: rng.choices([self.function(width * height, cell)(shaded), "?", rng.choice(NUMBERS)], [12, 1, 1])[0]
            for cell in range(width * height)
            if cell not in shaded and rng.random() < density
        }
        return Puzzle("random", [[None] * width] * height).with_clues(clues)


def random_cases(register, count, *arguments, **keywords):
    """Yield a puzzle's rules, the puzzle and its answers. Every fifth puzzle starts a new genre."""
    for seed in range(count // 5):
        rules = RandomRules(seed, *arguments, **keywords)
        register(rules.genre())
        for puzzle in rules.puzzles(5):
            yield rules, puzzle, rules.answers(puzzle)
