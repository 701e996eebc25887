"""Unshaded cells get numbers that differ along every line. Which of them a shaded cell repeats is a free choice."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.constraint import Numbers
from csp_puzzles.rules.numbering import Edit, Numbering, Preferences

_TRIES_AT_A_SQUARE = 20


class LatinNumbering(Numbering):
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def _values(self, draft: Puzzle) -> Sequence[int]:
        return (
            range(1, max(draft.width, draft.height) + 1)
            if self._preferences.only is None
            else sorted(self._preferences.only)
        )

    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], flipped: Collection[int] | None, rng: Rng
    ) -> dict[int, int] | None:
        cells = sorted(draft.hidden if flipped is None else draft.hidden.intersection(flipped))
        for _ in range(_TRIES_AT_A_SQUARE if flipped is None else 1):
            shown = {cell: value for cell, value in numbers.items() if cell not in shaded}
            if _number_apart(draft, shown, [cell for cell in cells if cell not in shaded], self._values(draft), rng):
                for cell in filter(shaded.__contains__, cells):
                    shown[cell] = _repeat(draft, shown, shaded, cell, 0, self._preferences, rng)
                return {cell: value for cell, value in shown.items() if numbers.get(cell) != value}
        return None

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], cell: int, favoured: int, rng: Rng
    ) -> dict[int, int] | None:
        board = draft.board
        near = [cell] if cell in shaded else [*board.neighbours[cell], *board.diagonals[cell]]
        if not (choices := [other for other in near if other in shaded and other in numbers]):
            return None
        if (cell := rng.pick(choices)) in draft.hidden:
            return {cell: _repeat(draft, numbers, shaded, cell, favoured, self._preferences, rng)}
        # A given number is shaded, so one in line with it is made its twin.
        free = [other for ray in board.rays[cell] for other in ray if other in draft.hidden and other not in shaded]
        twin = rng.pick(free or [cell])
        seen = [numbers.get(other) for ray in board.rays[twin] for other in ray if other not in shaded]
        return {twin: numbers[cell]} if free and numbers[cell] not in seen else None

    def edits_against(self, puzzle: Puzzle, answer: Shading, rival: Shading) -> Iterator[Edit]:
        for cell in sorted(answer - rival):
            others = [other for ray in puzzle.board.rays[cell] for other in ray if other in puzzle.numbers]
            yield from ({cell: puzzle.numbers[other]} for other in others if other not in answer and other not in rival)

    def corrected(self, puzzle: Puzzle, shaded: Shading, rng: Rng) -> Puzzle:
        shown = {cell: value for cell, value in puzzle.numbers.items() if cell not in shaded}
        while repeats := {cell: count for cell in shown if (count := _in_line(puzzle, shown, cell).count(shown[cell]))}:
            worst = max(repeats, key=repeats.__getitem__)
            taken = set(_in_line(puzzle, shown, worst))
            shown[worst] = next(
                value
                for value in (*sorted(self._preferences.only or ()), *range(1, len(taken) + 2))
                if value not in taken
            )
        return puzzle.edited(shown)


def _in_line(puzzle: Puzzle, shown: Numbers, cell: int) -> list[int]:
    return [shown[other] for ray in puzzle.board.rays[cell] for other in ray if other in shown]


def _repeat(
    draft: Puzzle, shown: Numbers, shaded: Container[int], cell: int, favoured: int, preferences: Preferences, rng: Rng
) -> int:
    """For a shaded cell: a number of its row or column, from a `favoured` cell more often than not."""
    others = [other for ray in draft.board.rays[cell] for other in ray if other in shown]
    values = [shown[other] for other in others]
    others = [other for other in others if other not in shaded and preferences.allows(shown[other])]
    if preferences.close_percent and rng.chance(preferences.close_percent / 100):
        others = [other for other in others if other in draft.board.neighbours[cell]] or others
    if rng.chance(0.8):  # a number with one twin gives least away
        others = [other for other in others if values.count(shown[other]) == 1] or others
    telling = [other for other in others if favoured >> other & 1] if favoured and rng.chance(0.75) else []
    return shown[rng.pick(telling or others)] if others else min(preferences.only or [1])


def _number_apart(draft: Puzzle, shown: dict[int, int], cells: Iterable[int], values: Sequence[int], rng: Rng) -> bool:
    """Numbers these cells so that none repeats in a line. Each is drawn on its own, so no pattern is left."""
    board = draft.board
    holder: list[dict[int, int]] = [{} for _ in range(board.height + board.width)]  # by line and value

    def lines(cell: int) -> tuple[dict[int, int], dict[int, int]]:
        return holder[cell // board.width], holder[board.height + cell % board.width]

    def write(cell: int, value: int) -> None:
        row, column = lines(cell)
        shown[cell], row[value], column[value] = value, cell, cell

    cells = list(cells)
    for cell in shown.keys() - cells:
        if any(shown[cell] in line for line in lines(cell)):
            return False  # the path below would then have no end
        write(cell, shown[cell])
    for cell in rng.shuffled(cells):
        row, column = lines(cell)
        if free := [value for value in values if value not in row and value not in column]:
            write(cell, rng.pick(free))
            continue
        # Take a value that the row lacks, and swap it with one that the column lacks all along the cells that clash.
        one, other = (rng.pick([value for value in values if value not in line]) for line in (row, column))
        path, value, line = list[int](), one, column
        while value in line:
            path.append(line[value])
            value, line = one + other - value, lines(path[-1])[len(path) % 2 == 0]
        if not draft.hidden.issuperset(path):
            return False
        for each in path:
            for line in lines(each):
                del line[shown[each]]
        for each in path:
            write(each, one + other - shown[each])
        write(cell, one)
    return True
