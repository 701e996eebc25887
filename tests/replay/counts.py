"""The sentences that give a count: of cells in sight, of a room's shaded cells, or of what a declared rule asks."""

import re
from itertools import product

from tests import brute
from tests.replay.facts import bounds, length_seen, outcomes, ray, room_of
from tests.replay.sentences import CELL, CELLS, FAILURES, NUMBER, REASONS, SHADE, sentence

DIRECTIONS = {"to its left": (0, -1), "to its right": (0, 1), "above it": (-1, 0), "below it": (1, 0)}
SUBJECT = rf"{NUMBER}|the cell {CELL}|the area at {CELL}|the (?:set of|rule on) {CELLS}(?: and \d+ more)?"
LIST = r"\d+(?:(?:, | or | to )\d+)*"
DEMAND = rf"(?:{SUBJECT}) (?:needs|allows|must not have) .*?"


def numbers_in(words):
    numbers = list(map(int, re.findall(r"\d+", words)))
    return set(range(numbers[0], numbers[1] + 1)) if " to " in words else set(numbers)


def fact_for(player, known, demand):
    """Return the fact in force that asks just what these words say."""
    pattern = (
        rf"({SUBJECT}) (needs (?:exactly |at least )?|allows (?:no|at most )|must not have exactly )({LIST})? (.*)"
    )
    subject, verb, numbers, what = re.fullmatch(pattern, demand).groups()
    numbers = numbers_in(numbers or "0")
    for fact in player.in_force(known):
        possible = set(range(1 + (99 if fact.highest is None else fact.highest)))
        said = {
            "needs at least ": {n for n in possible if n >= min(numbers)},
            "allows at most ": {n for n in possible if n <= min(numbers)},
            "must not have exactly ": possible - numbers,
        }.get(verb, numbers)
        noun = what if fact.highest is None else re.sub("^shaded cells? ?", "", what)
        is_named = noun in (fact.what, re.sub(r"s\b", "", fact.what, count=1))
        if fact.subject == subject and is_named and said & possible == possible.intersection(fact.allowed):
            return fact
    raise AssertionError(f"no rule in force asks this: {demand}")


def is_ruled_out(player, fact, known, outcome):
    """Return whether the value is as `outcome` says, whatever the open cells are, and none such is allowed."""
    least, most = bounds(player.puzzle, fact, known)
    low, high = min(numbers_in(outcome)), max(numbers_in(outcome))
    low, high = 0 if "at most" in outcome else low, 999 if "at least" in outcome else high
    return low <= least and most <= high and not any(low <= n <= high for n in fact.allowed)


def cannot_be_met(fact, known):
    return outcomes(fact.value, known).isdisjoint(fact.allowed)


OUTCOME = r"(?:at least |at most )?\d+(?: to \d+)?"


@sentence(FAILURES, rf"({DEMAND}), but would have ({OUTCOME})")
def would_have(player, known, demand, outcome):
    return is_ruled_out(player, fact_for(player, known, demand), known, outcome)


@sentence(FAILURES, rf"({DEMAND}), but would have 0 if ({CELL}) were shaded, and ({OUTCOME}) if not")
def would_have_either_way(player, known, demand, name, outcome):
    fact, cell = fact_for(player, known, demand), player.cell(name)
    cases = (True, "0"), (False, outcome)
    return all(is_ruled_out(player, fact, known | {cell: shade}, words) for shade, words in cases)


@sentence(FAILURES, rf"({DEMAND}), but (?:at most (\d+) would fit|no cell is left for that)")
def would_not_fit(player, known, demand, most):
    return is_ruled_out(player, fact_for(player, known, demand), known, f"at most {most or 0}")


@sentence(FAILURES, rf"({DEMAND}), but could not get just that(?: along its lines)?")
def not_just_that(player, known, demand):
    return cannot_be_met(fact_for(player, known, demand), known)


@sentence(REASONS, rf"({DEMAND}, but .*) if this cell were ({SHADE})(?:, and so its neighbours were not)?")
def if_this_cell(player, known, cell, shaded, failure, shade):
    player.fails(known | {cell: not shaded}, failure)
    return (shade == "shaded") != shaded


def sight_of(player, known, subject):
    facts = [each for each in player.in_force(known) if each.subject == subject and each.what == "cells in sight"]
    assert facts, f"{subject} does not count the cells that it sees"
    cell = player.cell(subject)
    lines = {words: ray(player.puzzle, cell, step) for words, step in DIRECTIONS.items()}
    lengths = {words: outcomes(lambda s, ray=line: length_seen(ray, s), known, True) for words, line in lines.items()}
    assert known[cell] is False
    return facts[0], lines, lengths


@sentence(REASONS, rf"({SUBJECT}) (needs every cell that it can still see|already sees enough cells)")
def full_or_closed_view(player, known, cell, shaded, subject, claim):
    fact, _, _ = sight_of(player, known, subject)
    least, most = bounds(player.puzzle, fact, known)
    is_extreme = {n for n in fact.allowed if least <= n <= most} == {least if shaded else most}
    return shaded == ("enough" in claim) and is_extreme and cannot_be_met(fact, known | {cell: not shaded})


REACH = (
    r"(?:comes out right only if it sees (at least|exactly) (\d+) cells?|could not come out right if it saw any cell)"
)


@sentence(REASONS, rf"({SUBJECT}) (?:{REACH}) ({'|'.join(DIRECTIONS)})")
def reach(player, known, cell, shaded, subject, how, length, direction):
    fact, lines, lengths = sight_of(player, known, subject)
    place, length, distance = list(lines).index(direction), int(length or 0), lines[direction].index(cell)
    fitting = {each[place] for each in product(*lengths.values()) if 1 + sum(each) in fact.allowed}
    if how == "at least":
        return not shaded and distance < length <= min(fitting)
    return shaded and fitting == {length} == {distance}


@sentence(FAILURES, rf"({NUMBER}) (would see too many|would see no more than \d+|could not see exactly \d+) cells?")
def sight_fails(player, known, subject, claim):
    (fact, _, lengths), (_, value) = sight_of(player, known, subject), player.number(subject)
    if "exactly" in claim:
        return numbers_in(claim) == {value} and all(1 + sum(each) != value for each in product(*lengths.values()))
    outcome = f"at least {value + 1}" if "many" in claim else f"at most {claim.split()[-1]}"
    return is_ruled_out(player, fact, known, outcome)


def placements(player, known, subject):
    """Return whether a room's number can be met, with the two shared rules kept by the room's own shaded cells."""
    cell, value = player.number(subject)
    room = sorted(room_of(player.puzzle, cell))

    def fits(shaded):
        chosen = []
        for each in room:
            chosen += [each] * (each in shaded)
            if len(chosen) > value:
                return False
        touch = any(other in chosen for each in chosen for other in brute.beside(each))
        return len(chosen) == value and not touch and not player.is_split(chosen)

    return True in outcomes(fits, known), [known.get(each) for each in room], value


@sentence(REASONS, rf"({NUMBER}) (?:already has enough shaded cells|allows no shaded cell)")
def room_full(player, known, cell, shaded, subject):
    _, shades, value = placements(player, known, subject)
    return not shaded and shades.count(True) == value and cell in room_of(player.puzzle, player.cell(subject))


@sentence(REASONS, rf"({NUMBER}) needs every unsettled cell of its room shaded")
def room_needs_all(player, known, cell, shaded, subject):
    _, shades, value = placements(player, known, subject)
    is_in_room = cell in room_of(player.puzzle, player.cell(subject))
    return shaded and is_in_room and len(shades) - shades.count(False) == value


@sentence(REASONS, rf"every way to fit ({NUMBER}) into its room (shades it|leaves it unshaded)")
def packing(player, known, cell, shaded, subject, does):
    return shaded == (does == "shades it") and not placements(player, known | {cell: not shaded}, subject)[0]


@sentence(FAILURES, rf"({NUMBER}) would not fit into its room")
def room_too_small(player, known, subject):
    return not placements(player, known, subject)[0]


@sentence(FAILURES, rf"the room of ({NUMBER}) would have too many shaded cells")
def room_overfull(player, known, subject):
    _, shades, value = placements(player, known, subject)
    return shades.count(True) > value


ENDINGS = {
    ", and no other cell is left": True,
    ", and every way to fit them shades this cell": True,
    ", and can take no more": False,
    ", and shading this cell would leave too little room": False,
    "": False,
}


@sentence(REASONS, rf"({DEMAND})({'|'.join(ENDINGS)})")
def count_settles(player, known, cell, shaded, demand, ending):
    fact = fact_for(player, known, demand)
    return fact.highest is not None and shaded == ENDINGS[ending] and cannot_be_met(fact, known | {cell: not shaded})
