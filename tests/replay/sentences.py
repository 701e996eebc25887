"""The sentences of steps, each with a check of its claim from just the cells that are known.

`known` maps a cell to whether it is shaded. A failure is checked by `fails`, and a step's reason by `follows`.
"""

import re
from itertools import pairwise

from tests import brute
from tests.replay.facts import all_cells, bounds, outcomes, room_of

CELL = r"r\d+c\d+"
CELLS = rf"{CELL}(?:(?:, | and ){CELL})*"
NUMBER = rf"the \d+[←→↑↓]? at {CELL}"
NUMBERS = rf"{NUMBER}(?:(?:, | and ){NUMBER})*"
SHADE = "(?:un)?shaded"
FAILURES, REASONS = [], []


def sentence(table, pattern):
    """Register the check of a sentence. It is given the pattern's groups."""
    return lambda check: table.append((re.compile(pattern), check)) or check


def cells_in(words):
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", words)]


def rectangle(words):
    (top, left), (bottom, right) = cells_in(words)
    return [(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def split_bracket(words):
    """Return the words up to the bracket that closes one which is open, and those after it."""
    depth = 1
    for place, letter in enumerate(words):
        depth += (letter == "(") - (letter == ")")
        if not depth:
            return words[:place], words[place + 1 :]
    raise AssertionError(f"a bracket is left open: {words}")


class Player:
    """Someone who knows the rules, as `facts`, and believes nothing that cannot be checked."""

    def __init__(self, puzzle, facts):
        self.puzzle, self.facts = puzzle, facts
        self.may_know_more = False
        """Whether the words were fixed beforehand, so that a link within brackets may name a cell that is known."""

    def cell(self, words):
        (cell,) = cells_in(words)
        return cell

    def number(self, words):
        """Return the cell and the value of a number that is named, which must be printed so."""
        ((r, c),) = cells_in(words)
        assert words == f"the {self.puzzle.grid[r][c]} at r{r + 1}c{c + 1}"
        return (r, c), self.puzzle.grid[r][c]

    def _check(self, table, known, words, *cell):
        for shade, number in re.findall(rf"the ({SHADE}) (\S+ at {CELL})", words):
            assert known[cells_in(number)[0]] == (shade == "shaded"), words
            words = words.replace(f"the {shade} {number}", f"the {number}")
        for pattern, check in table:
            if match := pattern.fullmatch(words):
                return check(self, known, *cell, *match.groups())
        raise AssertionError(f"this sentence is unknown: {words}")

    def _after_links(self, known, words):
        """Take the links of the form "r1c1 would be shaded (why), so", and return what is then known and left."""
        while match := re.match(rf"({CELLS}) would be ({SHADE}) \(", words):
            why, rest = split_bracket(words[match.end() :])
            cells, shaded = cells_in(match[1]), match[2] == "shaded"
            if self.may_know_more:
                known = {cell: known[cell] for cell in known if cell not in cells}
            known = self.take(known, cells, shaded, why)
            assert rest.startswith(", so "), words
            words = rest.removeprefix(", so ")
        return known, words

    def fails(self, known, words):
        known, words = self._after_links(known, words)
        assert self._check(FAILURES, known, words), words

    def follows(self, known, cell, shaded, words):
        known, words = self._after_links(known, words)
        assert self._check(REASONS, known, words, cell, shaded), f"{cell}: {words}"

    def take(self, known, cells, shaded, words):
        """Check one link, and return what is known after it."""
        for cell in cells:
            assert cell not in known, f"{cell} is known already: {words}"
            self.follows(known, cell, shaded, words)
        return known | dict.fromkeys(cells, shaded)

    def replay_chain(self, known, words, is_strict=False):
        """Check "A; then B; but then C". A strict chain must end at the first contradiction."""
        *links, end = re.split("; (?:then|but then|but(?= r)) ", words)
        for link in links:
            if match := re.fullmatch(rf"({CELLS}), (beside {CELL}), (?:is|are) unshaded", link):
                known = self.take(known, cells_in(match[1]), False, match[2])
                continue
            match = re.fullmatch(rf"(?:each of )?({CELLS}) is ({SHADE}), since (.*)", link)
            assert match, f"this link is unknown: {link}"
            assert not (is_strict and self.is_plainly_broken(known)), f"it goes on past a contradiction: {link}"
            cells, shaded = cells_in(match[1]), match[2] == "shaded"
            if link is links[-1] and end == f"{match[1]} is known to be {'unshaded' if shaded else 'shaded'}":
                return self.fails(known, f"{match[1]} cannot be {end.split()[-1]}, since {match[3]}")
            known = self.take(known, cells, shaded, match[3])
        return self.fails(known, end)

    def take_step(self, known, cell, shaded, words, is_strict=False):
        """Check a whole step, and return what is known after it."""
        if not (match := re.match(f"suppose it is ({SHADE}); then ", words)):
            return self.take(known, [cell], shaded, words)
        assert cell not in known
        assert (match[1] == "shaded") != shaded
        self.replay_chain(known | {cell: not shaded}, words[match.end() :], is_strict)
        return known | {cell: shaded}

    def in_force(self, known):
        return [fact for fact in self.facts if all(known.get(cell) is shade for cell, shade in fact.when)]

    def is_split(self, shaded):
        return not brute.connected(set(all_cells(self.puzzle)) - set(shaded))

    def is_plainly_broken(self, known):
        shaded = {cell for cell in known if known[cell]}
        if any(shaded.intersection(brute.beside(cell)) for cell in shaded) or self.is_split(shaded):
            return True
        ranges = ((fact, bounds(self.puzzle, fact, known)) for fact in self.in_force(known) if fact.rises is not None)
        return any(all(n not in fact.allowed for n in range(least, most + 1)) for fact, (least, most) in ranges)


def with_number(number, words):
    """Spell out the pronouns of a clause that follows "if the 3 at r1c1 is shaded"."""
    words = re.sub("^(otherwise )?it ", rf"\1{number} ", words)
    return re.sub("^(shading )?this cell ", r"\1it ", words)


def are(known, cells, shaded):
    return all(known.get(cell) is shaded for cell in cells)


@sentence(REASONS, rf"(?:it is next to the shaded|beside) ({CELL})")
def neighbour(player, known, cell, shaded, other):
    return not shaded and are(known, cells_in(other), True) and cell in brute.beside(*cells_in(other))


@sentence(REASONS, "shading it would cut the unshaded cells in two")
def wall(player, known, cell, shaded):
    return not shaded and player.is_split([cell, *filter(known.get, known)])


@sentence(REASONS, "otherwise (.*)")
def otherwise(player, known, cell, shaded, failure):
    player.fails(known | {cell: not shaded}, failure)
    return True


@sentence(REASONS, rf"if ({NUMBER}) is unshaded, (.*); if it is shaded, (.*)")
def either_way(player, known, cell, shaded, number, *cases):
    assert player.may_know_more or player.number(number)[0] not in known
    for case, words in zip((False, True), cases):
        player.follows(known | {player.number(number)[0]: case}, cell, shaded, with_number(number, words))
    return True


@sentence(REASONS, rf"if ({NUMBER}) is ({SHADE}), (.*)")
def own_cell(player, known, cell, shaded, number, case, failure):
    player.fails(known | {cell: not shaded}, with_number(number, failure))
    return player.number(number)[0] == cell and (case == "shaded") != shaded


@sentence(FAILURES, rf"if ({NUMBER}) is unshaded, (.*); if it is shaded, (.*)")
def neither_way(player, known, number, *cases):
    for case, words in zip((False, True), cases):
        player.fails(known | {player.number(number)[0]: case}, with_number(number, words))
    return player.may_know_more or player.number(number)[0] not in known


@sentence(FAILURES, rf"({CELL}) cannot be ({SHADE}), since (.*)")
def cannot_be(player, known, name, shade, reason):
    (cell,) = cells_in(name)
    player.follows({each: known[each] for each in known if each != cell}, cell, shade != "shaded", reason)
    return known[cell] == (shade == "shaded")


@sentence(FAILURES, rf"the shaded ({CELL} and {CELL}) would touch")
def touch(player, known, names):
    one, other = cells_in(names)
    return are(known, [one, other], True) and one in brute.beside(other)


@sentence(FAILURES, rf"the shaded ({CELLS}) would cut the unshaded cells in two")
def split(player, known, names):
    return are(known, cells_in(names), True) and player.is_split(cells_in(names))


@sentence(FAILURES, rf"the 2×2 block from ({CELL} to {CELL}) would be all unshaded")
def open_block(player, known, corners):
    return player.puzzle.genre in ("aquapelago", "oasis") and are(known, rectangle(corners), False)


@sentence(FAILURES, rf"the run from ({CELL} to {CELL}) would cross two room borders unshaded")
def long_run(player, known, ends):
    rooms, loose = player.puzzle.rooms, player.puzzle.loose_borders
    borders = [
        (a, b) for a, b in pairwise(rectangle(ends)) if rooms[a[0]][a[1]] != rooms[b[0]][b[1]] or (a, b) in loose
    ]
    return len(borders) == 2 and are(known, rectangle(ends), False)


@sentence(FAILURES, rf"the rooms at ({CELL} and {CELL}) would share two doors, (\S+) and (\S+)")
def two_doors(player, known, rooms, *doors):
    rooms = {room_of(player.puzzle, cell) for cell in cells_in(rooms)}
    for one, other in map(cells_in, doors):
        assert {room_of(player.puzzle, one), room_of(player.puzzle, other)} == rooms
        assert one in brute.beside(other)
    return doors[0] != doors[1] and len(rooms) == 2 and are(known, cells_in(" ".join(doors)), False)


@sentence(FAILURES, rf"the unshaded cells of the room (?:at|of the \d+ at) ({CELL}) could not join up within it")
def split_room(player, known, place):
    room = room_of(player.puzzle, *cells_in(place))
    return outcomes(lambda shaded: brute.connected([each for each in room if each not in shaded]), known) == {False}


@sentence(REASONS, r"(shading it would split the|it could not join up with the other) (unshaded cells of .*)")
def joined(player, known, cell, shaded, start, area):
    player.fails(known | {cell: not shaded}, f"the {area} could not join up within it")
    return shaded == start.startswith("it")


WHY_ALIKE = rf"( across the centre of the room|, as {NUMBER} says)"


def are_alike(player, pair, why):
    if "centre" in why:
        return brute.opposites(player.puzzle.rooms)[pair[0]] == pair[1]
    facts = [fact for fact in player.facts if fact.what == "alike" and fact.subject in why]
    return any(fact.value({pair[0]}) == fact.value({pair[1]}) == 0 for fact in facts)


@sentence(REASONS, rf"it must match the ({SHADE}) ({CELL}){WHY_ALIKE}")
def match(player, known, cell, shaded, shade, other, why):
    is_known = are(known, cells_in(other), shaded) and (shade == "shaded") == shaded
    return is_known and are_alike(player, [cell, *cells_in(other)], why)


@sentence(REASONS, rf"the pair ({CELLS}) must match{WHY_ALIKE}, and shaded cells never touch")
def match_and_touch(player, known, cell, shaded, names, why):
    pair = cells_in(names)
    return not shaded and cell in pair and pair[0] in brute.beside(pair[1]) and are_alike(player, pair, why)


@sentence(FAILURES, rf"the pair ({CELLS}) could not match{WHY_ALIKE}")
def mismatch(player, known, names, why):
    pair = cells_in(names)
    return are_alike(player, pair, why) and True not in outcomes(lambda s: (pair[0] in s) == (pair[1] in s), known)


def are_repeats(player, cells, value):
    is_line = any(len({cell[axis] for cell in cells}) == 1 for axis in (0, 1))
    return is_line and len(set(cells)) > 1 and all(player.puzzle.grid[r][c] == int(value) for r, c in cells)


def lie_in(cells, line):
    return len({cell[line == "column"] for cell in cells}) == 1


@sentence(REASONS, rf"its (row|column) has an unshaded (\d+) at ({CELL})")
def twin(player, known, cell, shaded, line, value, other):
    cells = [cell, *cells_in(other)]
    return shaded and are(known, cells[1:], False) and are_repeats(player, cells, value) and lie_in(cells, line)


@sentence(REASONS, rf"one of the (\d+)s on either side, at ({CELLS}), is shaded")
def sandwich(player, known, cell, shaded, value, names):
    return not shaded and are_repeats(player, cells_in(names), value) and set(cells_in(names)) <= {*brute.beside(cell)}


@sentence(REASONS, rf"one of the (\d+)s at ({CELLS}) is unshaded, since they share an edge")
def pair(player, known, cell, shaded, value, names):
    one, other = cells_in(names)
    is_apart = cell not in (one, other)
    return shaded and is_apart and one in brute.beside(other) and are_repeats(player, [cell, one, other], value)


@sentence(FAILURES, rf"the (\d+)s at ({CELLS}) would be unshaded in one (row|column)")
def repeat(player, known, value, names, line):
    cells = cells_in(names)
    return are(known, cells, False) and are_repeats(player, cells, value) and lie_in(cells, line)
