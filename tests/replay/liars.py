"""The sentences of Usowan, which say which numbers are true or false."""

import re

from tests import brute
from tests.replay.facts import around, outcomes, room_of
from tests.replay.sentences import CELL, CELLS, FAILURES, NUMBER, NUMBERS, REASONS, SHADE, cells_in, sentence

FALSE = rf"{NUMBER} is false \([^()]*\)"
WHY_FALSE = r"\((?:(it has too many shaded neighbours)|(?:at most (\d)|no cell) beside it can be shaded)\)"
CLASH = rf"{NUMBER} and {NUMBER} cannot both be true \([^()]*\)"
TWO_CLASHES = rf"{NUMBER} cannot be true with {NUMBER} \([^()]*\), nor with {NUMBER} \([^()]*\), so it is false"
ALONE = rf"{NUMBER} is its room's only number, so it is false"
LAST = rf"{NUMBERS} (?:is|are) met, and so true, so {NUMBER} is false"
PREMISE = f"({FALSE}|{CLASH}|{TWO_CLASHES}|{ALONE}|{LAST})"


def numbers_in(player, words):
    return [player.number(each)[0] for each in re.findall(NUMBER, words)]


def counts(player, known, cells):
    """Return each way that the counts of shaded neighbours of these cells can turn out."""
    sides = [around(player.puzzle, cell, brute.STEPS) for cell in cells]
    return outcomes(lambda shaded: tuple(sum(each in shaded for each in side) for side in sides), known, may_touch=True)


def truths(player, known, cells):
    values = [player.puzzle.grid[r][c] for r, c in cells]
    return {tuple(count == value for count, value in zip(way, values)) for way in counts(player, known, cells)}


def roommates(player, cell):
    return {(r, c) for r, c in room_of(player.puzzle, cell) if isinstance(player.puzzle.grid[r][c], int)}


def suspects(player, known, premise):
    """Check a premise, and return the numbers of which it shows one to be false."""
    cells = numbers_in(player, premise)
    assert set(cells) <= roommates(player, cells[0])
    if re.fullmatch(f"{ALONE}|{LAST}", premise):
        assert set(cells) == roommates(player, cells[0])
        assert all(truths(player, known, [cell]) == {(True,)} for cell in cells[:-1]), premise
        return cells[-1:]
    if len(cells) == 1:
        possible, value = [way[0] for way in counts(player, known, cells)], player.puzzle.grid[cells[0][0]][cells[0][1]]
        why = re.search(WHY_FALSE, premise)
        assert min(possible) > value if why[1] else max(possible) <= int(why[2] or 0) < value, premise
        return cells
    for other, shared in zip(cells[1:], re.findall(rf"\(they disagree about ({CELLS})\)", premise), strict=True):
        assert (True, True) not in truths(player, known, [cells[0], other]), premise
        assert set(cells_in(shared)) <= {*brute.beside(cells[0])} & {*brute.beside(other)}, premise
    assert len(set(cells)) == len(cells)
    return cells if len(cells) == 2 else cells[:1]


def true_ones(player, known, premise, names):
    doubtful, cells = suspects(player, known, premise), numbers_in(player, names)
    assert set(cells) <= roommates(player, doubtful[0]).difference(doubtful)
    return cells


NEED = "(every unsettled cell beside it shaded|no more shaded cells)"


@sentence(REASONS, rf"{PREMISE}, so ({NUMBER}) is true, and it needs {NEED}")
def true_number(player, known, cell, shaded, premise, name, need):
    cells, value = true_ones(player, known, premise, name), player.number(name)[1]
    possible = [way[0] for way in counts(player, known, cells)]
    is_extreme = value >= max(possible) if shaded else value <= min(possible)
    return shaded == ("every" in need) and is_extreme and cell in brute.beside(cells[0])


@sentence(REASONS, rf"{PREMISE}, but it would be true if this cell were ({SHADE})")
def false_number(player, known, cell, shaded, premise, shade):
    liar = suspects(player, known, premise)
    return (shade == "shaded") != shaded and truths(player, known | {cell: not shaded}, liar) == {(True,)}


@sentence(REASONS, rf"{PREMISE}, so ({NUMBERS}) are true, but they could not both be if this cell were ({SHADE})")
def two_true_numbers(player, known, cell, shaded, premise, names, shade):
    pair = true_ones(player, known, premise, names)
    return (shade == "shaded") != shaded and (True, True) not in truths(player, known | {cell: not shaded}, pair)


@sentence(FAILURES, f"{PREMISE}, and {PREMISE}, which makes two false numbers in one room")
def two_liars(player, known, first, second):
    one, other = suspects(player, known, first), suspects(player, known, second)
    return set(other) <= roommates(player, one[0]).difference(one)


@sentence(FAILURES, f"no two of ({NUMBERS}) can both be true, which makes two false numbers in one room")
def three_clashes(player, known, names):
    cells = numbers_in(player, names)
    is_one_room = len(set(cells)) == 3 and set(cells) <= roommates(player, cells[0])
    return is_one_room and max(map(sum, truths(player, known, cells))) < 2


NO_LIAR = rf"(?:the room at {CELL} would have no false number, as )?"


@sentence(FAILURES, rf"{NO_LIAR}({NUMBERS})(?:, its room's only number,)? would be true")
def no_liar(player, known, names):
    cells = numbers_in(player, names)
    are_true = all(truths(player, known, [each]) == {(True,)} for each in cells)
    return are_true and set(cells) == roommates(player, cells[0])
