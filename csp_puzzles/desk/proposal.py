"""A proposal from Fill, Add or Repair, and its place in a draft's record."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from csp_puzzles.core.board import Board, Edge
from csp_puzzles.core.clues import Clue, is_clue
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import edges_between

PROPOSAL_KEY = "desk_proposal"


@dataclass(frozen=True)
class Proposal:
    """Changes to a draft that are not yet accepted. They hold no marks, so they cannot reveal an answer."""

    how: str
    """The button that made it: `fill`, `add` or `repair`."""
    clues: Mapping[int, Clue | None]
    """The cells that change. One that maps to None is emptied."""
    borders: frozenset[Edge]
    """The borders that are drawn or rubbed out."""
    id: str | int | None
    new_keys: Mapping[str, Any]
    dropped_keys: tuple[str, ...]

    def to_dict(self, board: Board) -> dict[str, Any]:
        """Return the JSON from which `read_proposal` makes it again."""
        return {
            "how": self.how,
            "clues": [[board.cell(cell), clue] for cell, clue in sorted(self.clues.items())],
            "borders": list(map(board.cells, sorted(self.borders))),
            "id": self.id,
            "new_keys": self.new_keys,
            "dropped_keys": self.dropped_keys,
        }


def read_proposal(value: object, frame: Puzzle) -> Proposal | None:
    """Return the proposal that a record's key holds, or None if it holds none that suits this board."""
    match value:
        case {
            "how": "fill" | "add" | "repair" as how,
            "clues": list(changes),
            "borders": list(borders),
            "id": str() | int() | None as name,
            "new_keys": dict(new_keys),
            "dropped_keys": list(dropped),
        } if all(_is_change(each, frame) for each in changes) and (frame.rooms or not borders):
            clues = {frame.board.index(cell): clue for cell, clue in changes}
            with suppress(InputError):
                return Proposal(how, clues, edges_between(frame.board, borders), name, new_keys, tuple(dropped))
    return None


def _is_change(value: object, frame: Puzzle) -> bool:
    match value:
        case [cell, clue]:
            return frame.board.holds_cells([cell]) and (clue is None or is_clue(clue, frame.traits.has_arrows))
    return False
