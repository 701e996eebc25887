"""A lazy-cut solver for Kuromasu, Usowan and Heyawake, into which one mistake at a time can be planted.

It measures how well `crosscheck` finds mistakes, as in mutation testing. It shares no code with the package.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22

SHARED_MISTAKES = {
    # Mistakes that forbid too little.
    "corner-start": "the flood fill starts in the first cell, and checks nothing if that is shaded",
    "short-queue": "a flood fill that has reached 100 cells is taken to reach all",
    "wraps": "the flood fill steps from the end of a row to the start of the next",
    "small-islands": "only islands of up to 12 cells are seen",
    "no-rings": "only islands on the border are seen",
    "no-chains": "only islands off the border are seen",
    "last-row-touch": "shaded cells may touch in the last row",
    "gives-last-shading": "after 8 rounds of cuts, the last shading is taken for an answer",
    # Mistakes that forbid too much.
    "short-cut": "a cut holds at most 8 cells",
    "cut-lacks-last-column": "a cut leaves out the cells of the last column",
    "short-stack": "a flood fill that has 30 cells waiting drops further ones",
    "no-long-diagonal": "five shaded cells may not stand in a diagonal line",
    "third-shaded": "a shading of over a third of the cells ends the search",
    "needs-shade": "an answer must shade a cell",
    "centre-root": "the central cell is the root of the flood fill, and so is never shaded",
    "round-limit": "after 12 rounds of cuts, there is taken to be no answer",
    "conflict-limit": "after 100 conflicts in one solve, there is taken to be no answer",
    # Mistakes in the search for a second answer.
    "blocks-supersets": "the blocking clause holds only the shaded cells",
    "blocks-subsets": "the solver tries shading first, and its blocking clause holds only the unshaded cells",
    "blocks-without-last-row": "the blocking clause leaves out the last row",
    "blocks-first-100": "the blocking clause holds only the first 100 cells",
    "near-second": "a second answer may differ in at most 6 cells",
    "local-second": "a second answer may differ only within 4 rows",
    "changed-shade": "a second answer must both shade a new cell and unshade an old one",
    "second-unchecked": "a second answer is not checked for connectivity",
    "second-round-limit": "after 3 rounds of cuts, there is taken to be no second answer",
    # Mistakes that depend on the board's shape.
    "sixteen-wide": "cells are numbered as if no row had more than 16",
    "long-board": "a buffer holds a row only if that is at most twice as long as a column",
}
GENRE_MISTAKES = {
    "kuromasu": {
        "short-sight": "sight ends after 12 cells",
        "one-digit": "only a number's first digit is read",
        "shades-hidden": "a ? may be shaded",
        "low-numbers": "a number above the longer side cannot be met",
        "two-directions": "a number above 4 may not see all its cells in one direction",
    },
    "usowan": {
        "no-liar": "a room may have no false number",
        "two-liars": "a room may have several false numbers",
        "own-room": "a number counts only the cells of its own room",
        "near-lie": "a false number is off by at most 2",
        "hidden-liar": "a ? may be the false number",
        "empty-room": "a room with no number is left out",
        "lone-number": "a room's only number is true",
        "first-four": "only a room's first four numbers may be false",
    },
    "heyawake": {
        "returning-run": "a run may come back into its room",
        "zero-is-blank": "a 0 is no number",
        "unshaded-number": "a room's first cell is unshaded if it holds a number",
        "at-most": "a room may have fewer shaded cells than its number",
        "bounding-box": "a room is taken for the rectangle around it",
        "short-runs": "only runs of up to 6 cells are checked",
        "half-room": "a number above half the cells of its room cannot be met",
    },
}


def mistakes_of(genre: str) -> dict[str, str]:
    return SHARED_MISTAKES | GENRE_MISTAKES[genre]


def solve(record: dict[str, Any], mistake: str | None = None) -> list[list[str]]:
    """Return up to two answers, with this mistake planted."""
    with Minisat22() as sat:
        return _Solver(record, mistake, sat).answers()


def fails(mistake: str, case: dict[str, Any]) -> bool:
    """Return whether the mistake changes the verdict or the answers of a case that `--save-cases` wrote."""
    try:
        found = solve(case, mistake)
    except IndexError:
        return True
    is_unique = len(case["answers"]) == 1
    return len(found) != len(case["answers"]) or (is_unique and found != case["answers"])


class _Solver:
    """The solver. Cells are numbered in reading order from 1, and a cell's number is its variable, true if shaded."""

    def __init__(self, record: dict[str, Any], mistake: str | None, sat: Minisat22) -> None:
        self.mistake, self.sat = mistake, sat
        self.height, self.width = len(record["grid"]), len(record["grid"][0])
        self.cells = range(1, self.width * self.height + 1)
        self.last_variable = len(self.cells)
        self.rows = [self.cells[start : start + self.width] for start in range(0, len(self.cells), self.width)]
        clues = [clue for row in record["grid"] for clue in row]
        self.clues = {cell: clue for cell, clue in zip(self.cells, clues) if clue is not None}
        self.room_of = dict(zip(self.cells, [label for row in record.get("rooms", ()) for label in row]))
        self.rooms: dict[int, list[int]] = {}
        for cell, label in self.room_of.items():
            self.rooms.setdefault(label, []).append(cell)
        self.beside = {cell: [ray[0] for ray in self.rays(cell) if ray] for cell in self.cells}
        self.add_shared_rules()
        getattr(self, f"add_{record['genre']}")()

    def has(self, mistake: str) -> bool:
        return self.mistake == mistake

    def rays(self, cell: int) -> list[range]:
        row = self.rows[(cell - 1) // self.width]
        vertical = range(cell - self.width, 0, -self.width), range(cell + self.width, len(self.cells) + 1, self.width)
        return [range(cell - 1, row[0] - 1, -1), range(cell + 1, row[-1] + 1), *vertical]

    def new_variable(self) -> int:
        self.last_variable += 1
        return self.last_variable

    def add_count(self, literals: Sequence[int], least: int, most: int) -> None:
        if least > min(most, len(literals)) or most < 0:
            self.sat.add_clause([])
            return
        for counted, bound in (literals, most), ([-each for each in literals], len(literals) - least):
            if bound < len(counted):
                encoding = CardEnc.atmost(list(counted), bound, self.last_variable, encoding=EncType.seqcounter)
                self.last_variable = max(self.last_variable, encoding.nv)
                self.sat.append_formula(encoding.clauses)

    def add_shared_rules(self) -> None:
        add = self.sat.add_clause
        if self.has("long-board") and self.width > 2 * self.height > 2:
            raise IndexError("the row does not fit")
        for cell in self.cells:
            for other in self.beside[cell]:
                if other > cell and not (self.has("last-row-touch") and cell in self.rows[-1]):
                    add([-cell, -other])
            if self.has("no-long-diagonal") and (cell - 1) % self.width + 4 < self.width:
                line = self.cells[cell - 1 :: self.width + 1][:5]
                add([-each for each in line] if len(line) == 5 else [cell, -cell])
        if self.has("sixteen-wide"):
            for row, below in pairwise(self.rows):
                for one, other in zip(row[16:], below):
                    self.sat.append_formula([[one, -other], [-one, other]])
        if self.has("needs-shade"):
            add(list(self.cells))
        if self.has("centre-root"):
            add([-self.rows[self.height // 2][self.width // 2]])

    def add_kuromasu(self) -> None:
        for cell, clue in self.clues.items():
            if clue != "?" or not self.has("shades-hidden"):
                self.sat.add_clause([-cell])
            if clue == "?":
                continue
            number, seen = int(str(clue)[0]) if self.has("one-digit") else clue, list[int]()
            for ray in self.rays(cell):
                clear = self.prefixes_clear(ray[: min(12, number) if self.has("short-sight") else number])
                seen += clear
                if self.has("two-directions") and len(clear) >= number - 1 > 3:
                    self.sat.add_clause([-clear[number - 2]])
            if self.has("low-numbers") and number > max(self.width, self.height):
                self.sat.add_clause([])
            self.add_count(seen, number - 1, number - 1)

    def prefixes_clear(self, ray: range) -> list[int]:
        """Return a literal for each cell of the ray, which says that it and the cells before it are unshaded."""
        literals = [-cell for cell in ray[:1]]
        for cell in ray[1:]:
            before, clear = literals[-1], self.new_variable()
            self.sat.append_formula([[-clear, before], [-clear, -cell], [clear, -before, cell]])
            literals.append(clear)
        return literals

    def add_usowan(self) -> None:
        self.sat.append_formula([[-cell] for cell in self.clues])
        for room in self.rooms.values():
            lies = [self.lie_of(cell) for cell in room if self.clues.get(cell, "?") != "?"]
            if self.has("hidden-liar"):
                lies += [self.new_variable() for cell in room if self.clues.get(cell) == "?"]
            if self.has("first-four"):
                self.sat.append_formula([[-lie] for lie in lies[4:]])
            if self.has("lone-number") and len(lies) == 1:
                self.sat.add_clause([-lies[0]])
            elif lies or not self.has("empty-room"):
                self.add_count(lies, 0 if self.has("no-liar") else 1, len(lies) if self.has("two-liars") else 1)

    def lie_of(self, cell: int) -> int:
        """Return a variable that is true if this cell's number is false."""
        lie, number, around = self.new_variable(), self.clues[cell], self.beside[cell]
        if self.has("own-room"):
            around = [other for other in around if self.room_of[other] == self.room_of[cell]]
        for count in range(len(around) + 1):
            for shaded in combinations(around, count):
                differs = [-other if other in shaded else other for other in around]
                is_barred = self.has("near-lie") and abs(count - number) > 2
                self.sat.add_clause(differs if is_barred else [*differs, -lie if count == number else lie])
        return lie

    def add_heyawake(self) -> None:
        for cell, number in self.clues.items():
            room = self.rooms[self.room_of[cell]]
            if number == "?" or (number == 0 and self.has("zero-is-blank")):
                continue
            if self.has("bounding-box"):
                rows, columns = zip(*[divmod(each - 1, self.width) for each in room])
                box = self.rows[min(rows) : max(rows) + 1]
                room = [each for row in box for each in row[min(columns) : max(columns) + 1]]
            if self.has("unshaded-number"):
                self.sat.add_clause([-cell])
            if self.has("half-room") and 2 * number > len(room):
                self.sat.add_clause([])
            self.add_count(room, 0 if self.has("at-most") else number, number)
        for line in *self.rows, *[self.cells[start :: self.width] for start in range(self.width)]:
            labels = [self.room_of[cell] for cell in line]
            borders = [place for place in range(1, len(line)) if labels[place] != labels[place - 1]]
            for first, second in pairwise(borders):
                run = line[first - 1 : second + 1]
                returns = self.room_of[run[0]] == self.room_of[run[-1]]
                if not ((returns and self.has("returning-run")) or (len(run) > 6 and self.has("short-runs"))):
                    self.sat.add_clause(list(run))

    def answers(self) -> list[list[str]]:
        if self.has("blocks-subsets"):
            self.sat.set_phases(self.cells)
        first = self.search(is_second=False)
        if first is None:
            return []
        self.block(first)
        second = self.search(is_second=True)
        found = [first] if second is None else [first, second]
        return [["".join("#" if cell in shaded else "." for cell in row) for row in self.rows] for shaded in found]

    def search(self, is_second: bool) -> set[int] | None:
        """Run the cut loop, and return the shaded cells of an answer."""
        rounds = 0
        while True:
            self.sat.conf_budget(100 if self.has("conflict-limit") else -1)
            if not self.sat.solve_limited():
                return None
            shaded = {literal for literal in self.sat.get_model()[: len(self.cells)] if literal > 0}
            cuts = [] if is_second and self.has("second-unchecked") else list(self.cuts(shaded))
            rounds += 1
            if 3 * len(shaded) > len(self.cells) and self.has("third-shaded"):
                return None
            if not cuts or (rounds > 8 and self.has("gives-last-shading")):
                return shaded
            if rounds > 12 and self.has("round-limit"):
                return None
            if is_second and rounds > 3 and self.has("second-round-limit"):
                return None
            self.sat.append_formula(cuts)

    def cuts(self, shaded: set[int]) -> Iterator[list[int]]:
        """Yield a clause for each island: one of the shaded cells around it must be unshaded."""
        if 1 in shaded and self.has("corner-start"):
            return
        regions = self.regions(set(self.cells) - shaded)
        if regions and len(regions[0]) >= 100 and self.has("short-queue"):
            return
        for island in sorted(regions, key=len)[:-1]:
            is_on_border = any(len(self.beside[cell]) < 4 for cell in island)
            is_too_large = len(island) > 12 and self.has("small-islands")
            if is_too_large or self.has("no-chains" if is_on_border else "no-rings"):
                continue
            wall = sorted({other for cell in island for other in self.beside[cell]} & shaded)
            if self.has("cut-lacks-last-column"):
                wall = [cell for cell in wall if cell % self.width]
            yield [-cell for cell in (wall[:8] if self.has("short-cut") else wall)]

    def regions(self, left: set[int]) -> list[list[int]]:
        regions = []
        while left:
            stack = [min(left)]
            region = stack.copy()
            left.remove(stack[0])
            while stack:
                cell = stack.pop()
                for other in [*self.beside[cell], cell - 1, cell + 1] if self.has("wraps") else self.beside[cell]:
                    if other in left and not (len(stack) >= 30 and self.has("short-stack")):
                        left.remove(other)
                        region.append(other)
                        stack.append(other)
            regions.append(region)
        return regions

    def block(self, answer: set[int]) -> None:
        """Forbid the first answer."""
        cells: Iterable[int] = self.cells
        if self.has("blocks-supersets"):
            cells = sorted(answer)
        if self.has("blocks-subsets"):
            cells = [cell for cell in cells if cell not in answer]
        if self.has("blocks-without-last-row"):
            cells = self.cells[: -self.width]
        if self.has("blocks-first-100"):
            cells = self.cells[:100]
        differs = [-cell if cell in answer else cell for cell in cells]
        self.sat.add_clause(differs)
        if self.has("near-second"):
            self.add_count(differs, 0, 6)
        if self.has("local-second"):
            in_row = [self.new_variable() for _ in self.rows]
            self.sat.append_formula([[-each, in_row[(abs(each) - 1) // self.width]] for each in differs])
            far_apart = [pair for pair in combinations(in_row, 2) if pair[1] - pair[0] > 3]
            self.sat.append_formula([[-one, -other] for one, other in far_apart])
        if self.has("changed-shade"):
            self.sat.add_clause([cell for cell in self.cells if cell not in answer])
            self.sat.add_clause([-cell for cell in answer])
