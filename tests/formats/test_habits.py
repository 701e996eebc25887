"""Tests that a random board, typed with any mix of habits, is read right or refused whole."""

import json
import random
import string
from dataclasses import replace

import pytest

from csp_puzzles import Puzzle, dumps
from csp_puzzles.formats.scanner import scan
from tests import brute
from tests.support import CORPUS, GENRES, cli, corpus, records

TITLES = ["Club night", "# from the club", "7", "12.", "No. 7", "# Club night\n#\n# Second printing\n", "====", "1\n"]
FOOTERS = ["\nby the club", "# the end", "#", "\n# Made for the club\n#\n# Second printing", "-" * 30]
ASIDES = ["# check this", "// check", "-" * 30, "#"]
SLIPS = ["four", "4-Jan", "tbd", "#REF!"]


def any_board(rng):
    genre = rng.choice(GENRES)
    width = rng.choice([3, 3, 4, 4, 5, 5, 6, 7, 10])  # in a grid two wide, a row may be a size line
    height = width if rng.random() < 0.6 else rng.randint(2, 7)
    cells, rooms = range(width * height), None
    if genre == "hitori":
        clues = {cell: rng.randint(1, max(width, height)) for cell in cells}
    else:
        values = range(2, width + height) if genre == "kuromasu" else rng.choice([range(4), range(2, 4)])
        rooms = None if genre == "kuromasu" else brute.random_rooms(rng, width, height)
        density = rng.choice([0.1, 0.3, 0.6])
        clues = {cell: rng.choice(values) for cell in cells if rng.random() < density}
    empty = Puzzle(genre, [[None] * width] * height, rooms)
    if genre == "heyawake":
        clues = {room[0]: clues[room[0]] for room in empty.room_cells if room[0] in clues}
    return empty.with_clues(clues)


class Typist:
    """One person's typing habits. `is_tidy` stays true while they keep to what the reader must accept."""

    def __init__(self, rng, puzzle):
        self.rng, self.puzzle, self.is_tidy = rng, puzzle, True
        self.separator = rng.choice([" ", " ", "  ", ",", ";", "\t", "|", " | ", "table"])
        self.is_sheet = bool(self.separator.strip(" "))
        self.empty = rng.choice([".", ".", "-", "・", "", "", "0"])
        size, title = f"{puzzle.width}x{puzzle.height}", puzzle.genre.title()
        self.heading = rng.choice([puzzle.genre, f"{title} 7", f"Easy - {title} ({size})", None, None])
        self.genre = puzzle.genre if rng.random() < (0.4 if self.heading else 0.95) else None
        if (self.empty == "" and not self.is_sheet) or (self.empty == "0" and puzzle.genre != "kuromasu"):
            self.empty = "."
        self.labels = rng.choice(["both", "both", "rows", "columns"]) if rng.random() < 0.3 else None
        self.corner, self.start = rng.choice(["", "", "#", "x"]), rng.randint(0, 1)
        self.has_letters, self.is_padded = rng.random() < 0.5, self.is_sheet and rng.random() < 0.2
        self.is_tidy = bool(self.genre or self.heading) and self.empty != "" and self.labels in (None, "both")
        self.is_tidy &= bool(puzzle.clues) and self.separator != "|" and min(puzzle.width, puzzle.height) > 3
        first_lines = puzzle.grid[0], [row[0] for row in puzzle.grid]
        self.is_tidy &= not any(
            list(line) == list(range(start, start + len(line))) for line in first_lines for start in (0, 1)
        )

    def untidy(self, chance):
        happens = self.rng.random() < chance
        self.is_tidy &= not happens
        return happens

    def text(self):
        rng, puzzle = self.rng, self.puzzle
        grids = [[[self.empty if clue is None else str(clue) for clue in row] for row in puzzle.grid]]
        if has_slip := self.untidy(0.05):
            rng.choice(grids[0])[rng.randrange(puzzle.width)] = rng.choice(SLIPS)
        if puzzle.rooms:
            is_named = len(puzzle.room_cells) < 24 and rng.random() < 0.5
            names = string.ascii_lowercase if is_named else list(map(str, range(1, 200)))
            grids.append([[names[room] for room in row] for row in puzzle.rooms])
        lines = [rng.choice(TITLES)] * (rng.random() < 0.3)
        lines.insert(rng.randint(0, len(lines)), self.heading) if self.heading else None
        lines.append("\n\n".join("\n".join(self.lines(grid, not has_slip)) for grid in grids))
        if self.untidy(0.03):
            lines.append("\n# What is left:\n" + "\n".join("# " + " ".join(row) for row in grids[0]))
        return "\n".join(lines + [rng.choice(FOOTERS)] * (rng.random() < 0.3))

    def lines(self, grid, may_pack):
        rng = self.rng
        if may_pack and self.empty and self.untidy(0.08):
            cells = [cell for row in grid for cell in row]
            return rng.choice([cells, [",".join(cells)], ["".join(row) for row in grid]])
        rows = self.padded(self.labelled(grid))
        lines = [self.line(row) for row in rows]
        at = rng.choice([0, -1, rng.randrange(len(rows))])
        if self.separator == "\t" and self.untidy(0.3):
            lines[at] += "\t"
        elif may_pack and self.empty and not self.labels and self.untidy(0.1):
            lines[at] = rng.choice(["", "、"]).join(rows[at]) or lines[at]
        if self.untidy(0.04):
            rule = "+---" * len(rows[0]) + "+"
            return [rule, *[each for row in rows for each in (f"| {' | '.join(row)} |", rule)]]
        at = rng.randrange(1, len(lines))
        # Two halves that are square, or are titled and not flat, are just how a list of two boards is typed.
        is_a_list = 2 * at == len(lines) and len(grid) > len(grid[0])
        if not is_a_list and self.untidy(0.15):
            lines.insert(at, rng.choice(ASIDES))
        return lines

    def labelled(self, grid):
        numbers = [str(self.start + place) for place in range(20)]
        head = list(string.ascii_uppercase if self.has_letters else numbers)[: len(grid[0])]
        rows = [[number, *row] for number, row in zip(numbers, grid)]
        corner = [self.corner] * bool(self.corner or self.is_sheet)
        return {None: grid, "rows": rows, "columns": [head, *grid], "both": [corner + head, *rows]}[self.labels]

    def padded(self, rows):
        if not self.is_padded:
            return rows
        left, right, over, under = (self.rng.randint(0, 1) for _ in range(4))
        if self.empty == "" and self.puzzle.rooms:  # the two grids stand in the same columns of one sheet
            left, right, over, under = self.start, 1, self.start, 1
        self.is_tidy &= self.empty != "0" and len(self.puzzle.clues) < self.puzzle.board.size
        bare = [""] * (left + len(rows[0]) + right)
        return [bare] * over + [[""] * left + row + [""] * right for row in rows] + [bare] * under

    def line(self, row):
        return f"| {' | '.join(row)} |" if self.separator == "table" else self.separator.join(row)


def is_another_boards_own_text(text, found, typist):
    """Return whether the rows are just those that we write for `found`, or those of a square that is fully numbered."""
    own = dumps(replace(found, id=None), "text")
    is_full_square = len(found.clues) == found.width**2 == found.board.size and typist.labels in ("rows", "columns")
    return f"\n{own}\n" in f"\n{text}\n" or (is_full_square and found.genre == "hitori")


def outcome(rng):
    puzzle = any_board(rng)
    typist = Typist(rng, puzzle)
    text = typist.text()
    items = [item for _, item, _ in scan(text, typist.genre)]
    found = [item for item in items if isinstance(item, Puzzle)]
    if items == [puzzle]:
        return "read", text
    if not found:
        return f"refused, though tidy: {items[0]}" if typist.is_tidy else "refused", text
    if items == found[:1] and is_another_boards_own_text(text, found[0], typist):
        return "another board's", text
    return f"misread with --genre {typist.genre}: {items}", text


def test_a_board_is_read_right_or_refused_whole():
    rng, outcomes = random.Random("habits"), []
    for _ in range(1000):
        result, text = outcome(rng)
        assert result in ("read", "refused", "another board's"), f"{result}\n{text}"
        outcomes.append(result)
    assert outcomes.count("read") > 500
    assert outcomes.count("another board's") < 15


@pytest.mark.parametrize("folder", ["inputs", "inputs/more", "inputs/titles", "inputs/spellings", "inputs/packed"])
def test_files_as_people_type_and_save_them(folder):
    corpus("links")  # skips where the shared files are missing
    folder = CORPUS.parent / folder
    for expected in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        result = cli("convert", folder / expected["file"], "--format", "json", *expected.get("options", []))
        if result.exit_code:
            assert expected["must"] != "read", expected["file"]
            assert result.exit_code == 2, expected["file"]
            assert result.stdout == "", expected["file"]
        else:
            pairs = zip(records(result), expected["records"], strict=True)
            assert expected["must"] != "refuse", expected["file"]
            assert [{key: ours[key] for key in theirs} for ours, theirs in pairs] == expected["records"]
