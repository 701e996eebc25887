"""What a theme means for a draft that has numbered cells or rooms already."""

from itertools import chain

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import SYMMETRIES, images, turns_keeping
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.themes.theme import Theme


def within_theme(draft: Puzzle, theme: Theme, may_add: bool) -> Puzzle:
    """Refuses a draft that goes against the theme. If numbers may be added, a `?` goes wherever symmetry needs one."""
    board, turns = draft.board, SYMMETRIES[theme.symmetry or "none"]
    if draft.rooms:
        if not set(turns) <= set(turns_keeping(board, draft.room_cells)):
            raise InputError(f"the draft's rooms do not have --symmetry {theme.symmetry}")
    elif missing := {each for cell in draft.clues for each in images(board, turns, cell)} - draft.clues.keys():
        if not may_add:
            raise InputError(
                f"--symmetry {theme.symmetry} needs a ? at {board.name(min(missing))}: add it, or give --add"
            )
        draft = draft.edited(dict.fromkeys(missing, HIDDEN))
    for pair in chain(*board.edges) if theme.apart else ():
        if all(cell in draft.clues for cell in pair):
            raise InputError(f"--apart cannot be met: {' and '.join(map(board.name, pair))} are both numbered")
    return draft


def suited(plan: Plan, draft: Puzzle, theme: Theme) -> Plan:
    """Where the theme leaves it open, the draft's own numbered cells say which symmetry there is, and what spacing."""
    if not draft.clues:
        return plan._replace(turns=(0,)) if theme.symmetry is None and (draft.shading or draft.dots) else plan
    if theme.symmetry is None and not draft.rooms:
        plan = plan._replace(turns=turns_keeping(draft.board, [draft.clues]) if len(draft.clues) > 1 else (0,))
    return plan._replace(apart=bool(theme.apart))
