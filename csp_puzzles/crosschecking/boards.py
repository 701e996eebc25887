"""The seeded random boards that cases are made from."""

from csp_puzzles.core.board import Board, Shading, board_of
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import INCREMENTAL, start_engine
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.draft_answers import DraftAnswers
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.placement import candidate_places
from csp_puzzles.making.plan import Keep, Oracle, Plan
from csp_puzzles.making.removal import Removal
from csp_puzzles.making.rooms import MAX_HALVED_CELLS, NO_ROOM, draw_rooms, halved_rooms
from csp_puzzles.making.shading import draw_shading
from csp_puzzles.making.state import State
from csp_puzzles.rules.clue_scheme import ClueScheme
from csp_puzzles.rules.liars.constraint import LIARS
from csp_puzzles.rules.room_count.constraint import ROOM_COUNT
from csp_puzzles.rules.sight.constraint import SIGHT
from csp_puzzles.solving.agreement import first_answers
from csp_puzzles.solving.compiler import compile_puzzle

_USUAL_PERCENT = 25
_CIRCLED_SHARE = 0.6  # of the unshaded cells; with fewer, the numbers grow past those that a genre writes
_LEVEL, _STALL_LIMIT = 3, 30


def plain_scheme(genre: Genre) -> ClueScheme | None:
    """Return the genre's clue scheme, or None for a variant, which puts further rules on the numbers."""
    return None if genre.is_variant else genre.clue_scheme


def answers_of(puzzle: Puzzle) -> list[Shading]:
    """Return up to two answers."""
    return first_answers(puzzle, 2, Deadline())


def empty_board(
    genre: Genre, width: int, height: int, rng: Rng, odd_rooms: bool = False, max_room: int = MAX_HALVED_CELLS
) -> Puzzle:
    board, rooms = board_of(width, height), None
    if genre.has_rooms:
        rooms = grown_rooms(board, rng) if odd_rooms else halved_rooms(board, rng, max_room)
    return blank(genre.name, width, height, rooms)


def grown_rooms(board: Board, rng: Rng) -> list[int]:
    """Return labels for rooms of any shape, grown from random cells."""
    labels = {cell: cell for cell in rng.shuffled(range(board.size))[: 1 + board.size // 4]}
    while len(labels) < board.size:
        cell = rng.pick(list(labels))
        labels.setdefault(rng.pick(board.neighbours[cell]), labels[cell])
    return [labels[cell] for cell in range(board.size)]


def large_board(genre: Genre, width: int, height: int, rng: Rng) -> Puzzle:
    """Return an empty board. Its rooms are the usual ones, or four large ones if the genre's numbers allow that."""
    if genre.numbers_rooms and (genre.numbers is not None or rng.chance(0.5)):
        one_room = blank(genre.name, width, height, [0] * width * height)
        shaded = draw_shading(one_room.board, rng, _plan(genre).shaded_count(one_room.board))
        drawn = draw_rooms(one_room, [NO_ROOM] * one_room.board.size, shaded, _plan(genre), rng, Deadline())
        return drawn[0].bare() if drawn else empty_board(genre, width, height, rng)
    row_cut, column_cut = rng.between(3, height - 3), rng.between(3, width - 3)
    rooms = [
        (2 if row < row_cut else 0) + (1 if column < column_cut else 0)
        for row, column in board_of(width, height).coordinates
    ]
    return blank(genre.name, width, height, rooms if genre.has_rooms else None)


def numbered(empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
    """Number every place to fit this shading, which need not be connected, and store it. Return None if none fit."""
    genre, rule = genre_of(empty), plain_scheme(genre_of(empty))
    if not all(constraint.holds(empty.board, shaded) for constraint in genre.numberless_constraints(empty)):
        return None
    if rule is SIGHT or rule is ROOM_COUNT:
        return empty.with_clues(rule.true_numbers(empty, shaded)).with_shading(shaded)
    if rule is LIARS:
        if any(shaded.issuperset(room) for room in empty.room_cells):
            return None
        true = empty.with_clues(LIARS.true_numbers(empty, shaded))
        return genre.numbering(true, genre.preferences(), rng, Deadline()).corrected(shaded).with_shading(shaded)
    state = _full_state(empty, shaded, rng)
    return state.puzzle() if state else None


def _plan(genre: Genre) -> Plan:
    return Plan(genre.profile, genre.preferences(), keep=Keep.FEWEST, oracle=Oracle.SOLVER)


def _full_state(empty: Puzzle, shaded: Shading, rng: Rng) -> State | None:
    plan = _plan(genre_of(empty))
    draft, candidates = empty, candidate_places(empty, plan, rng)
    if empty.traits.has_circles:  # numbers depend on the circles, so those are laid out first and then stay
        circles = [cell for (cell,) in candidates if cell not in shaded and rng.chance(_CIRCLED_SHARE)]
        draft, candidates = empty.with_clues(dict.fromkeys(circles, HIDDEN)), []
    state = State(draft, candidates, shaded, plan, rng, Deadline())
    return state if state.start() else None


def random_answer(draft: Puzzle, percent: float, rng: Rng) -> Shading | None:
    """Return a shading of about this share of the cells that the draft allows, if it allows any."""
    try:
        return DraftAnswers(draft, Deadline()).draw(int(draft.board.size * percent) // 100, rng)
    except UnreachableError:
        return None


def around_wall(empty: Puzzle, wall: Shading) -> Shading:
    """Return the wall, with any further shaded cells that the numberless rules require.

    The engine chooses those without the cut loop, which would not let the wall disconnect the board.
    """
    genre = genre_of(empty)
    if not genre.numbers_settle_cells or all(each.holds(empty.board, wall) for each in genre.constraints(empty)):
        return wall
    model = compile_puzzle(empty.with_shading(wall), Deadline(), marks=True)
    solution = start_engine(INCREMENTAL, model).solve((), ())
    return solution.true if solution else wall


def minimal(empty: Puzzle, rng: Rng, shaded_percent: int | None) -> Puzzle | None:
    """Return a unique puzzle with its answer, minimal if numbers can be removed, or None if this draw gives none."""
    genre = genre_of(empty)
    if shaded_percent is None and plain_scheme(genre) not in (SIGHT, LIARS):
        full = _by_local_search(empty, rng)
    else:
        count = -(-empty.board.size * (_USUAL_PERCENT if shaded_percent is None else shaded_percent) // 100)
        full = numbered(empty, draw_shading(empty.board, rng, count), rng)
    if full is None or answers_of(full) != [full.shading]:
        return None
    if genre.sites.are_all_numbered or genre.has_circles:  # a circle without its number would be a `?`
        return full
    return Removal(full, empty, _plan(genre), rng, INCREMENTAL, Deadline()).thinned()


def _by_local_search(empty: Puzzle, rng: Rng) -> Puzzle | None:
    """Return a unique, fully numbered board, for rules under which a random one seldom is unique."""
    genre = genre_of(empty)
    # Numbers that settle their cells would leave no choice of shading.
    places = () if genre.numbers_settle_cells else genre.sites.places(empty)
    draft = empty.with_clues(dict.fromkeys(places, HIDDEN))
    shaded = random_answer(draft, genre.profile.shaded_percent, rng)
    if shaded is None or not (state := _full_state(empty, shaded, rng)):
        return None
    return state.puzzle() if LocalSearch(state, _plan(genre), rng, Deadline()).solve(_LEVEL, _STALL_LIMIT) else None


def ring(board: Board, rng: Rng) -> list[int]:
    """Return the outline of a tilted rectangle."""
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
    """Return a diagonal walk from the top border to the first other border cell that it meets."""
    row, col = 0, rng.between(1, board.width - 2)
    cells = [col]
    while len(cells) == 1 or cells[-1] not in board.border:
        row, col = row + 1, col + rng.pick((-1, 1))
        cells.append(board.index((row, col)))
    return cells
