"""The draft, which is the board as it is drawn, and its JSON record."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, Self

from csp_puzzles.core.board import Board, Edge, board_of, rows_of
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.liars import LIARS
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import digest
from csp_puzzles.core.rooms import as_loose_borders, border_name
from csp_puzzles.core.symmetry import needs_square
from csp_puzzles.desk.proposal import PROPOSAL_KEY, Proposal, read_proposal
from csp_puzzles.formats import record
from csp_puzzles.formats.api import loads
from csp_puzzles.formats.entry import with_printed_shading
from csp_puzzles.formats.record import LOOSE_BORDERS, listed_borders
from csp_puzzles.formats.zeros import empty_zeros
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.request import SYMMETRY_NAMES

_SYMMETRY_KEY = "desk_symmetry"
_ZERO = "zero"  # stands for a 0 that would be read as an empty cell, so that other commands refuse the record


@dataclass(frozen=True)
class Draft:
    """A board just as it was drawn, with each number in the cell where it was typed. Everything else is derived.

    Unlike a puzzle, it may have loose borders whatever its genre, and two numbers in a room that takes one.
    """

    genre: Genre
    width: int
    height: int
    clues: Mapping[int, Clue] = field(default_factory=dict)
    borders: frozenset[Edge] = frozenset()
    shaded: frozenset[int] = frozenset()
    dotted: frozenset[int] = frozenset()
    id: str | int | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    symmetry: str = "none"
    proposal: Proposal | None = None

    def __post_init__(self) -> None:
        if self.genre.always_shades_numbers:  # such a number's cell is printed black, and takes no mark
            object.__setattr__(self, "shaded", self.shaded.difference(self.clues))
            object.__setattr__(self, "dotted", self.dotted.difference(self.clues))

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        drawn = puzzle.clues, puzzle.borders, puzzle.shading, puzzle.dotted
        extra = dict(puzzle.extra)
        draft = cls(GENRES[puzzle.genre], puzzle.width, puzzle.height, *drawn, puzzle.id, extra)
        if extra.get(_SYMMETRY_KEY) not in _symmetries_of(draft.board):  # the key is then the user's own
            return draft
        name = extra.pop(_SYMMETRY_KEY)
        return replace(draft, symmetry=name if name in draft.symmetries else "none", extra=extra)

    @property
    def board(self) -> Board:
        return board_of(self.width, self.height)

    @property
    def symmetries(self) -> list[str]:
        """The symmetries on offer. None is meaningful in a genre where every cell is numbered."""
        return ["none"] if self.genre.sites.are_all_numbered else _symmetries_of(self.board)

    @property
    def is_empty(self) -> bool:
        return not (self.clues or self.borders or self.shaded or self.dotted or self.proposal)

    @property
    def shown(self) -> "Draft":
        """The board on the screen: this one, with any proposal applied."""
        return self._proposed or self

    @cached_property
    def _proposed(self) -> "Draft | None":
        if not (proposal := self.proposal):
            return None
        clues = {cell: clue for cell, clue in {**self.clues, **proposal.clues}.items() if clue is not None}
        covered = () if self.genre.shades_numbers else clues.keys() - self.clues.keys()
        kept = {key: value for key, value in self.extra.items() if key not in proposal.dropped_keys}
        return replace(
            self,
            clues=clues,
            borders=self.borders ^ proposal.borders,
            shaded=self.shaded.difference(covered),
            id=proposal.id,
            extra={**kept, **proposal.new_keys},
            proposal=None,
        )

    @property
    def stamp(self) -> str:
        """A digest of the printed board, which ties a saved proposal to it."""
        printed = [self.genre.name, self.width, self.height, sorted(self.clues.items()), sorted(self.borders)]
        return f"{digest(json.dumps(printed)):x}"[:16]

    @property
    def printed(self) -> object:
        """Everything that a verdict depends on, for comparison with another draft."""
        return self.genre, self.width, self.height, self.clues, self.borders

    @cached_property
    def frame(self) -> Puzzle:
        """A puzzle that has the closed rooms, and no clues or marks."""
        board, labels = self.board, None
        if self.genre.has_rooms:
            rooms = board.regions(range(board.size), lambda a, b: (min(a, b), max(a, b)) not in self.borders)
            labels = [first for _, first in sorted((cell, room[0]) for room in rooms for cell in room)]
        return blank(self.genre.name, self.width, self.height, labels)

    @cached_property
    def loose(self) -> list[Edge]:
        """The borders that end inside a room."""
        labels = self.frame.room_labels
        return sorted((a, b) for a, b in self.borders if labels[a] == labels[b])

    @cached_property
    def crowded(self) -> list[int]:
        """The cells whose numbers share a room that takes only one."""
        rooms = self.frame.room_cells if self.genre.numbers_rooms else ()
        numbered = ([cell for cell in room if self.clues.get(cell, HIDDEN) != HIDDEN] for room in rooms)
        return [cell for cells in numbered if len(cells) > 1 for cell in cells]

    @property
    def fault(self) -> str | None:
        """Why the draft is not yet a puzzle. Leaving out the parts that do not fit would judge a different board."""
        if self.loose and not self.genre.takes_loose_borders:
            return f"{border_name(self.board, self.loose[0])} does not close a room"
        if self.crowded:
            return f"a room has more than one number: see {joined(map(self.board.name, self.crowded), most=6)}"
        return None

    @cached_property
    def puzzle(self) -> Puzzle:
        if self.fault:
            raise InputError(f"this is not a puzzle yet: {self.fault}")
        frame = replace(self._marked_frame(), loose_borders=as_loose_borders(self.board, self.loose))
        return replace(with_printed_shading(frame.with_clues(self.clues)), extra=self.extra)

    @cached_property
    def _unsettled_rooms(self) -> set[int]:
        """The labels of the rooms that seem about to be divided: by a loose border, or by a second number."""
        return {self.frame.room_labels[cell] for cell in chain(self.crowded, *self.loose)}

    def scope_of(self, cell: int) -> Sequence[int]:
        """Return the cells that share one clue with this one: its room if that is settled, or else itself alone."""
        if self.genre.numbers_rooms and self.frame.room_labels[cell] not in self._unsettled_rooms:
            return self.frame.room_of(cell)
        return (cell,)

    def holder_among(self, cells: Sequence[int]) -> int:
        """Return the cell that has the number of these cells, or else their `?`, or else the first of them."""
        return max(cells, key=lambda each: (self.clues.get(each, HIDDEN) != HIDDEN, each in self.clues))

    @cached_property
    def shown_clues(self) -> Mapping[int, Clue]:
        """The clues as the page shows them: a settled room's number stands in its first cell, as in print."""
        scopes = {scope[0]: scope for scope in map(self.scope_of, self.clues)}
        return {first: self.clues[self.holder_among(scope)] for first, scope in scopes.items()}

    @cached_property
    def record(self) -> str:
        """The JSON record, with each number where it was typed, and the desk's own keys where needed."""
        keys = record.to_record(self._marked_frame())
        cells: list[Clue | None] = list(map(self.clues.get, range(self.board.size)))
        if None not in cells and not self.genre.numbers_rooms:
            for cell in empty_zeros(self.frame.with_clues(self.clues), is_our_spelling=True):
                cells[cell] = _ZERO
        keys["grid"] = rows_of(cells, self.width)
        if LIARS in self.extra and not self.fault and LIARS in self.puzzle.extra:  # the frame alone has no numbers
            keys[LIARS] = self.extra[LIARS]
        own: dict[str, Any] = {LOOSE_BORDERS: list(map(self.board.cells, self.loose))} if self.loose else {}
        own |= {} if self.symmetry == "none" else {_SYMMETRY_KEY: self.symmetry}
        if self.proposal:
            own[PROPOSAL_KEY] = {"board": self.stamp} | self.proposal.to_dict(self.board)
        return json.dumps(keys | {f"extra_{key}": keys[key] for key in own if key in keys} | own)

    def _marked_frame(self) -> Puzzle:
        frame = replace(self.frame, id=self.id, dots=self.board.cells(self.dotted)).with_shading(self.shaded or None)
        return replace(frame, extra=self.extra)


def _symmetries_of(board: Board) -> list[str]:
    """Return the symmetries that suit a board. Those that swap rows with columns need a square."""
    return [name for name in SYMMETRY_NAMES if board.width == board.height or not needs_square(name)]


def from_saved(text: str, *, is_ours: bool = False) -> Draft:
    """Read a draft from text that is one JSON record and nothing else.

    `is_ours` means that a desk is known to have written it, so no 0 in it stands for an empty cell.
    """
    try:
        keys = json.loads(text)
    except (ValueError, RecursionError):
        keys = None
    if not isinstance(keys, dict):
        raise InputError("it holds something other than one JSON record")
    draft = _board_in(keys, is_ours)
    saved = draft.extra.get(PROPOSAL_KEY)
    if not (isinstance(saved, dict) and (proposal := read_proposal(saved, draft.frame))):
        return draft  # the key is then the user's own
    # Other commands pass the key on, even to a board that they have changed.
    extra = {key: value for key, value in draft.extra.items() if key != PROPOSAL_KEY}
    return replace(draft, extra=extra, proposal=proposal if saved.get("board") == draft.stamp else None)


def _board_in(keys: dict[str, Any], is_ours: bool) -> Draft:
    rows = keys.get("grid")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        return _from_record(keys)
    spellings = (_ZERO, 0) if is_ours else (_ZERO,)
    zeros = {cell: 0 for cell, clue in enumerate(chain(*rows)) if clue in spellings}
    draft = _from_record(keys | {"grid": [[HIDDEN if clue in spellings else clue for clue in row] for row in rows]})
    draft = replace(draft, clues={**draft.clues, **zeros})
    if LIARS in draft.extra and not draft.fault:  # they were read with a part of the board, and belong to the whole
        return replace(draft, extra=replace(draft.puzzle, extra={**draft.extra, LIARS: keys[LIARS]}).extra)
    return draft


def _from_record(keys: dict[str, Any]) -> Draft:
    with suppress(InputError, KeyError, TypeError):
        # The numbers are read with a room for each cell, and the rooms with no numbers, so none is moved or refused.
        own_rooms = [[f"{row} {col}" for col in range(len(cells))] for row, cells in enumerate(keys["rooms"])]
        rest = {key: value for key, value in keys.items() if key != LOOSE_BORDERS}
        numbered = record.from_record(rest | {"rooms": own_rooms})
        loose = listed_borders(numbered, keys.get(LOOSE_BORDERS))
        empty = [[None] * len(cells) for cells in keys["grid"]]
        draft = Draft.of(record.from_record((rest if loose else keys) | {"grid": empty}))
        return replace(draft, clues=numbered.clues, borders=draft.borders | loose)
    return Draft.of(record.from_record(keys))


def from_pasted(text: str, genre: str) -> Draft:
    """Read a draft from text in any format. A puzzle that names no genre is taken for `genre`."""
    with suppress(InputError):
        return from_saved(text)
    puzzles = list(islice(loads(text, genre=genre), 2))
    if len(puzzles) > 1:
        raise InputError("the text holds several puzzles, and the desk takes one")
    return Draft.of(puzzles[0])
