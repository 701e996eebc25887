"""The seeded boards that cases are made from."""

from csp_puzzles.core.board import Board, Shading, board_of
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosscheck.traps import Traps
from csp_puzzles.crosscheck.traps.declared import DeclaredTraps
from csp_puzzles.crosscheck.traps.liars import LiarTraps
from csp_puzzles.crosscheck.traps.packed import PackedRoomTraps
from csp_puzzles.crosscheck.traps.repeats import RepeatTraps
from csp_puzzles.crosscheck.traps.sight import SightTraps
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.drawing.rooms import grown_rooms, halved_rooms
from csp_puzzles.making.drawing.shading import draw_shading
from csp_puzzles.making.layouts import full_sketch
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.making.shaping.first_answer import DraftAnswers
from csp_puzzles.making.shaping.reshaping import Reshaping
from csp_puzzles.rules.all_different.constraint import AllDifferentRule
from csp_puzzles.rules.clue_rule import ClueRule
from csp_puzzles.rules.liars.constraint import LiarRule
from csp_puzzles.rules.room_count.constraint import RoomCountRule
from csp_puzzles.rules.sight.constraint import SightRule
from csp_puzzles.solving.agreement import first_answers

_USUAL_PERCENT = 25
_LEVEL, _PATIENCE = 3, 30
_TRAPS: dict[type[ClueRule], Traps] = {
    SightRule: SightTraps(),
    LiarRule: LiarTraps(),
    RoomCountRule: PackedRoomTraps(),
    AllDifferentRule: RepeatTraps(),
}


def traps_of(genre: Genre) -> Traps:
    return (None if genre.is_variant else _TRAPS.get(type(genre.clue_rule))) or DeclaredTraps(genre)


def answers_of(puzzle: Puzzle) -> list[Shading]:
    return first_answers(puzzle, 2, Deadline())


def empty_board(genre: Genre, width: int, height: int, rng: Rng, odd_rooms: bool = False) -> Puzzle:
    rooms = (grown_rooms if odd_rooms else halved_rooms)(board_of(width, height), rng) if genre.has_rooms else None
    return blank(genre.name, width, height, rooms)


def minimal(empty: Puzzle, rng: Rng, shaded_percent: int | None) -> Puzzle | None:
    """A unique puzzle with its answer stored and, if numbers can go, none spare; None if this draw gives none."""
    genre = genre_of(empty)
    if traps_of(genre).reshaped and shaded_percent is None:
        full = _reshaped(empty, rng)
    else:
        count = -(-empty.board.size * (_USUAL_PERCENT if shaded_percent is None else shaded_percent) // 100)
        full = traps_of(genre).numbered(empty, draw_shading(empty.board, rng, count), rng)
    if full is None or answers_of(full) != [answer := full.shading]:
        return None
    if genre.look.keeps_every_number:
        return full
    order = rng.shuffled(zip(sorted(full.clues.keys() - genre.clue_rule.false_numbers(full, answer))))
    return remove_numbers(full, answer, order, 0, INCREMENTAL, Deadline())


def _reshaped(empty: Puzzle, rng: Rng) -> Puzzle | None:
    genre = genre_of(empty)
    # Numbered cells that cannot be shaded would leave nothing to shade.
    draft = empty.with_clues(dict.fromkeys(genre.clue_rule.places(empty) if genre.shades_numbers else (), HIDDEN))
    try:
        shaded = DraftAnswers(draft, False, Deadline()).draw(empty.board.size * genre.look.shaded_percent // 100, rng)
    except UnreachableError:  # no shading fits these rooms
        return None
    sketch = full_sketch(empty, shaded, rng)
    return sketch.puzzle() if sketch and Reshaping(sketch, _LEVEL, False, rng, Deadline()).run(_PATIENCE) else None


def ring(board: Board, rng: Rng) -> list[int]:
    """The outline of a tilted rectangle."""
    most = min(board.width, board.height) - 1
    one = rng.between(1, most - 1)
    other = rng.between(1, most - one)
    row, col = rng.between(0, board.height - 1 - one - other), rng.between(other, board.width - 1 - one)
    cells = []
    for length, down, right in (one, 1, 1), (other, 1, -1), (one, -1, -1), (other, -1, 1):
        for _ in range(length):
            cells.append(board.index((row, col)))
            row, col = row + down, col + right
    return cells


def chain(board: Board, rng: Rng) -> list[int]:
    """A diagonal walk from the top border to the first other border cell that it meets."""
    row, col = 0, rng.between(1, board.width - 2)
    cells = [col]
    while len(cells) == 1 or cells[-1] not in board.border:
        row, col = row + 1, col + rng.pick((-1, 1))
        cells.append(board.index((row, col)))
    return cells
