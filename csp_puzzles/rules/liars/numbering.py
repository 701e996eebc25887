"""True numbers follow from the shading. Which number lies in each room, and how, is a free choice."""

from collections.abc import Collection, Container, Iterator, Sequence

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.making.drawing.rooms import halved_rooms, tiled_rooms
from csp_puzzles.making.drawing.shading import draw_shading, share_of
from csp_puzzles.rules.liars import RULES
from csp_puzzles.rules.numbering import ByShare, CountedMaking, Edit, FullBoard, Numbers, Wish

_LIE_WEIGHTS = (42, 29, 21, 6, 1)
_ROOM_SHAPES = {
    (1, 2): 5,
    (1, 3): 6,
    (1, 4): 3,
    (2, 2): 8,
    (1, 5): 2,
    (2, 3): 12,
    (2, 4): 8,
    (3, 3): 14,
    (2, 5): 5,
    (3, 4): 16,
    (3, 5): 7,
    (4, 4): 14,
}
_MENDING_ROUNDS = 30


def draw_lie(puzzle: Puzzle, shaded: Container[int], cell: int, dice: Dice) -> int:
    """A false number for this cell that could have been true."""
    truth, most = RULES.count(puzzle, shaded, cell), len(puzzle.board.neighbours[cell])
    return dice.weighted(
        [share * (value != truth and value <= max(most, 1)) for value, share in enumerate(_LIE_WEIGHTS)]
    )


def _full_board(wish: Wish, dice: Dice) -> FullBoard | None:
    board = wish.board
    empty = blank("usowan", board.width, board.height, halved_rooms(board, dice))
    answer = draw_shading(board, dice, share_of(board, dice, 25, 27))
    truth, rooms = RULES.true_numbers(empty, answer), list(empty.room_cells)
    lies: dict[tuple[int, ...], tuple[int, int]] = {}
    for _ in range(_MENDING_ROUNDS):
        for room in rooms:
            liar = dice.pick([cell for cell in room if cell in truth])
            lies[room] = liar, draw_lie(empty, answer, liar, dice)
        false = dict(lies.values())
        puzzle = empty.with_clues(truth | false)
        if not (loose := wish.unsettled(puzzle, answer)):
            return FullBoard(puzzle, answer, dice.shuffled([(cell,) for cell in truth if cell not in false]))
        rooms = sorted({empty.room_of(other) for cell in loose for other in board.neighbours[cell]})
    return None


class UsowanMaking(CountedMaking):
    rules = RULES
    shaded_percent, numbered_percent = 26, 50
    by_share = ByShare(
        _full_board,
        percent={"easy": 64, "medium": 57, "hard": 51},
        default="minimal",
        sparse_percent=lambda symmetric, by_logic: 48,
        most_sparse_cells={"lookahead": 60 * 60},
    )

    def cut_rooms(self, board: Board, labels: list[int], shaded: Shading, dice: Dice, movable: bool) -> Shading:
        tiled_rooms(board, labels, dice, _ROOM_SHAPES, lambda room: True)
        return shaded

    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], flipped: Collection[int] | None, dice: Dice
    ) -> dict[int, int] | None:
        touched, edits = self.touched(draft, shaded, flipped), dict[int, int]()
        for room in sorted({draft.room_of(cell) for cell in touched if cell in draft.clues}):
            # The lie stays where it was, unless the flips have a part in it.
            kept = [
                c for c in room if c in numbers and c not in touched and numbers[c] != RULES.count(draft, shaded, c)
            ]
            edits |= _room_numbers(draft, shaded, room, dice, {cell: numbers[cell] for cell in kept})
        return edits

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], cell: int, favoured: int, dice: Dice
    ) -> dict[int, int] | None:
        return _room_numbers(draft, shaded, draft.room_of(dice.pick((cell, *draft.board.neighbours[cell]))), dice, {})

    def edits_against(self, puzzle: Puzzle, answer: Shading, rival: Shading) -> Iterator[Edit]:
        """The rival only moves the lies about, so a true number goes, or another number lies."""
        false, truth = set(RULES.false_numbers(puzzle, answer)), RULES.true_numbers(puzzle, answer)
        for room in puzzle.room_cells:
            cells = [cell for cell in room if cell in truth]
            if not any(cell in rival or RULES.count(puzzle, rival, cell) != truth[cell] for cell in cells):
                continue
            (liar,) = false.intersection(room)
            yield from ({cell: None} for cell in cells if cell in puzzle.numbers and cell != liar)
            for cell in cells:
                lies = set(range(max(2, 1 + len(puzzle.board.neighbours[cell])))) - {truth[cell]}
                yield from ({liar: truth[liar], cell: lie} for lie in sorted(lies))

    def corrected(self, puzzle: Puzzle, shaded: Shading, dice: Dice) -> Puzzle:
        puzzle, truth = puzzle.without(shaded), RULES.true_numbers(puzzle, shaded)
        clues, false = dict(puzzle.clues), set(RULES.false_numbers(puzzle, shaded))
        for room in puzzle.room_cells:
            if liars := false.intersection(room):
                false.remove(min(liars))
            elif unshaded := [cell for cell in room if cell not in shaded]:
                liar = dice.pick([cell for cell in unshaded if cell not in clues] or unshaded)
                clues[liar] = draw_lie(puzzle, shaded, liar, dice)
            else:
                raise UnreachableError(
                    f"the room at {puzzle.board.name(room[0])} is all shaded, so it can hold no false number"
                )
        return puzzle.with_clues(clues | {cell: truth[cell] for cell in false})


def _room_numbers(
    draft: Puzzle, shaded: Container[int], room: Sequence[int], dice: Dice, lie: Numbers
) -> dict[int, int]:
    """For the room's `?` cells: one false, unless a given number is."""
    truth = {cell: RULES.count(draft, shaded, cell) for cell in room if cell in draft.clues}
    free = {cell: value for cell, value in truth.items() if cell in draft.hidden}
    if not free or any(draft.numbers.get(cell, value) != value for cell, value in truth.items()):
        return free
    liar = dice.pick(list(free))
    return free | (dict(lie) or {liar: draw_lie(draft, shaded, liar, dice)})


MAKING = UsowanMaking()
