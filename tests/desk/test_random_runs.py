"""Seeded random runs of every operation in every genre, with a check that each does just what it says.

The requests go through a real session and its file. Only the workers are left out: a proposal is drawn at random.
"""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from csp_puzzles import loads
from csp_puzzles.core.clues import number_in
from csp_puzzles.desk.analysis import SolverOptions
from csp_puzzles.desk.autosave import DraftFile
from csp_puzzles.desk.draft import Draft
from csp_puzzles.desk.requests import handle
from csp_puzzles.desk.session import Session
from csp_puzzles.genres.catalogue import GENRES

NAMES = sorted(GENRES)
WRITES = ["number", "number", "clue", "digit", "next", "arrow"]
OTHERS = ["clear", "mark", "mark", "unmark", "symmetry", "reshape", "undo", "redo", "paste", "restart"]
PROPOSALS = ["repair", "repair", "repair", "take", "drop", "retitle"]


def picture(draft):
    """Return all that is drawn, by row and column."""
    at = draft.board.cell
    return SimpleNamespace(
        clues={at(cell): clue for cell, clue in draft.clues.items()},
        walls={frozenset(map(at, edge)) for edge in draft.borders},
        marks={at(cell): cell in draft.shaded for cell in draft.shaded | draft.dotted},
    )


def board_of(session):
    """Return the setter's own board, whatever is proposed."""
    return replace(session.history.now, proposal=None)


def differing(one, other):
    return {key for key, _ in one.items() ^ other.items()}


def room_of(draft, cell):
    walls, room = picture(draft).walls, [cell]
    for row, col in room:
        for near in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if near in draft.board.coordinates and near not in room and {(row, col), near} not in walls:
                room.append(near)
    return set(room)


def images(draft, cell):
    row, col = cell
    down, across = draft.height - 1 - row, draft.width - 1 - col
    half, quarter = [cell, (down, across)], [(col, down), (across, row)]
    mirrors = [(row, across), (down, col), (col, row), (across, down)]
    kinds = {"none": [cell], "half": half, "mirror": [cell, mirrors[0]], "quarter": half + quarter}
    return kinds.get(draft.symmetry, half + quarter + mirrors)


def check_clue_edit(before, after, cell, request):
    old, new = picture(before), picture(after)
    others = differing(old.clues, new.clues) - {cell}
    if before.genre.numbers_rooms:
        room = room_of(before, cell)
        is_closed = not any(wall <= room for wall in old.walls)
        assert len(others) <= is_closed
        assert others <= room - new.clues.keys()
    else:
        assert others <= set(images(before, cell))
        assert all(number_in(clues.get(each, "?")) is None for each in others for clues in (old.clues, new.clues))
    if request["do"] in ("number", "clue"):
        assert number_in(new.clues[cell]) == request["number"]
    if request["do"] == "clear":
        assert new.clues.items() <= old.clues.items()
    assert new.walls == old.walls
    check_marks_stay(after, old.marks, differing(old.clues, new.clues) | {cell})


def check_marks_stay(after, marks, written):
    """Check that a mark is removed only from under a new clue that cannot have it."""
    new, genre = picture(after), after.genre
    assert new.marks.items() <= marks.items()
    for cell in marks.keys() - new.marks.keys():
        assert cell in written & new.clues.keys()
        assert genre.always_shades_numbers or (marks[cell] and not genre.shades_numbers)


def check_reshape(before, after, shift):
    def moved(cell):
        return cell[0] + shift[0], cell[1] + shift[1]

    old, new, cells = picture(before), picture(after), set(after.board.coordinates)
    kept = {moved(cell): clue for cell, clue in old.clues.items() if moved(cell) in cells}
    cut = [cell for cell in old.clues if moved(cell) not in cells and before.genre.numbers_rooms]
    for cell, clue in kept.items():
        assert new.clues[cell] == clue if after.genre.has_arrows else number_in(new.clues[cell]) == number_in(clue)
    for cell in new.clues.keys() - kept.keys():
        assert any(new.clues[cell] == old.clues[each] and cell in map(moved, room_of(before, each)) for each in cut)
    shared = cells & set(map(moved, before.board.coordinates))
    walls = {frozenset(map(moved, wall)) for wall in old.walls if after.genre.has_rooms}
    assert {wall for wall in new.walls if wall <= shared} == {wall for wall in walls if wall <= shared}
    check_marks_stay(after, {moved(cell): mark for cell, mark in old.marks.items() if moved(cell) in cells}, cells)


async def repair(session, rng, cell):
    """Propose a change to one clue of the puzzle, in place of any earlier proposal."""
    before = board_of(session)
    index, number = before.board.index(cell), rng.choice([None, 1, 2])
    place = before.puzzle.room_of(index)[0] if before.genre.numbers_rooms else index
    made = before.puzzle.edited({place: number})
    session.scheduler.propose = lambda *asked: asked[-1](made)
    await handle(session, {"do": "repair", "level": None, "numbers": ""})
    assert board_of(session) == before
    old, new = picture(before), picture(session.shown)
    assert (session.shown.puzzle.bare(), new.walls) == (made.bare(), old.walls)
    scope = room_of(before, cell) if before.genre.numbers_rooms else {cell}
    assert differing(old.clues, new.clues) <= scope
    assert number is None or old.clues.keys() <= new.clues.keys()
    assert new.clues.keys() <= old.clues.keys() or not scope & old.clues.keys()
    check_marks_stay(session.shown, old.marks, scope)


async def operate(session, rng, what):
    whole, board, before, name = session.history.now, board_of(session), session.shown, session.shown.genre.name
    old, cell, number = picture(before), rng.choice(before.board.coordinates), rng.choice([None, 0, 1, 2])
    request = {"do": what, "cell": list(cell)}
    if what in (*WRITES, "clear"):
        number = 1 if what == "digit" else number
        request |= {"number": number, "clue": "?" if number is None else number}
        if what != "arrow" or before.genre.has_arrows:
            await handle(session, request | {"step": rng.choice([-1, 1]), "arrow": rng.choice("←→↑↓")})
        check_clue_edit(before, session.shown, cell, request)
    elif what == "border" and before.genre.has_rooms:
        other = before.board.cell(rng.choice(before.board.neighbours[before.board.index(cell)]))
        await handle(session, request | {"other": list(other)})
        walls = set(map(frozenset, zip(images(before, cell), images(before, other))))
        old.walls = old.walls - walls if {cell, other} in old.walls else old.walls | walls
        assert picture(session.shown) == old
    elif what == "mark":
        await handle(session, request | {"shades": (shades := rng.choice([True, True, False, None]))})
        new = picture(session.shown)
        assert (new.clues, new.walls, differing(old.marks, new.marks) - {cell}) == (old.clues, old.walls, set())
        assert new.marks.get(cell) == shades or (cell in old.clues and before.genre.numbers_settle_cells)
    elif what in ("unmark", "symmetry"):
        await handle(session, request | {"name": rng.choice(["none", "none", "half", "mirror", "quarter", "full"])})
        old.marks = {} if what == "unmark" else old.marks
        assert picture(session.shown) == old
    elif what == "reshape":
        genre = rng.choice(NAMES) if rng.random() < 0.1 else name
        size, shift = {"width": rng.randint(2, 4), "height": rng.randint(2, 4)}, rng.choices([0, 0, 0, -1, 1], k=2)
        await handle(session, request | size | {"genre": genre, "shift": shift})
        check_reshape(board, board_of(session), shift)
        assert session.history.now.proposal in (None, whole.proposal if board_of(session) == board else None)
    elif what == "retitle":
        same = {"genre": name, "width": board.width, "height": board.height, "shift": [0, 0]}
        await handle(session, {"do": "reshape", "title": (title := str(number)), **same})
        assert (session.history.now, session.shown) == tuple(
            replace(it, extra={"title": title}) for it in (whole, before)
        )
    elif what == "repair" and not before.fault:
        await repair(session, rng, cell)
    elif what in ("take", "drop"):
        await handle(session, request)
        assert session.history.now == (before if what == "take" else board)
    elif what == "paste":
        await handle(session, {"do": "new", "genre": name, "width": 3, "height": 3})
        assert session.shown.is_empty
        await handle(session, {"do": "paste", "text": whole.record})
        assert session.history.now == whole


async def run_once(job):
    return next(job())


def opened(file):
    session = Session(file.read(), file, SolverOptions("sat", None))
    session.scheduler = Mock(run_once=run_once)
    session.events.publish(proposal={})
    return session


async def play(name, seed, path):
    rng = random.Random(f"{name} {seed}")
    (file := DraftFile(path)).write(Draft(GENRES[name], 4, 4))
    session = opened(file)
    past, future = [], []
    for _ in range(70):
        before, what = session.history.now, rng.choice([*WRITES, *OTHERS, *PROPOSALS, *["border"] * 4])
        if what in ("undo", "redo"):
            source, target = (past, future) if what == "undo" else (future, past)
            await handle(session, {"do": what})
            if source:
                target.append(before)
                before = source.pop()
            assert session.history.now == before
        elif what == "restart":
            session, past, future = opened(DraftFile(path)), [], []
            assert session.history.now == before
        else:
            await operate(session, rng, what)
            empty = Draft(before.genre, 3, 3, symmetry=before.symmetry)
            steps = [before, empty, before] if what == "paste" else [before, session.history.now]
            if changed := [one for one, other in pairwise(steps) if one != other]:
                past, future = past + changed, []
        draft = session.history.now
        assert DraftFile(path).read() == draft
        if not draft.fault and "zero" not in draft.record:
            assert next(loads(path.read_text())) == draft.puzzle


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
@pytest.mark.parametrize("name", NAMES)
def test_no_operation_changes_more_than_it_says(name, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    with ThreadPoolExecutor() as apart:  # the browser's driver may have a loop on this thread
        apart.submit(asyncio.run, play(name, seed, tmp_path / "a.json")).result()
