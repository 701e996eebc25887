"""The text that `generate`, `fill` and `repair` print for a puzzle."""

from collections.abc import Collection, Sequence

from csp_puzzles import __version__
from csp_puzzles.cli.status import tell
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.phrases import code_of, counted, joined
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.api import HOLD_ANSWERS, dumps
from csp_puzzles.render.terminal import Screen, View

_ALWAYS_WITH_ANSWER = ("json", "penpa")  # neither shows it to a solver


def check_holds_answer(format: str | None, answer: bool) -> None:
    if answer and format and format not in HOLD_ANSWERS:
        able = joined(HOLD_ANSWERS, "or")
        raise InputError(f"the format {format} cannot hold an answer: leave out --answer, or use {able}")


def choose_code(code: str | None, format: str | None) -> str:
    """Return the user's code or a random one. A random code is announced, unless the output will hold it."""
    from csp_puzzles.making.request import new_code

    if code is None:
        code = new_code()
        if format not in (None, "text", "json"):
            tell(code_of({"code": code, "generator": __version__}))
    return code


def summary_line(puzzle: Puzzle) -> str:
    parts = [f"{puzzle.width}x{puzzle.height}", counted(len(puzzle.clues), "number"), f"{len(puzzle.shading)} shaded"]
    parts += [counted(len(puzzle.room_cells), "room")] if puzzle.rooms else []
    parts += [f"level {level}"] if (level := puzzle.extra.get("level") or _level_if_minimal(puzzle)) else []
    parts += [puzzle.extra[key] for key in ("difficulty", "logic") if key in puzzle.extra]
    return f"{one_line(code_of(puzzle.extra))}: {', '.join(parts)}"


def _level_if_minimal(puzzle: Puzzle) -> int | None:
    """Measure the level of a minimal puzzle that people may solve, since "minimal" says nothing of how hard it is."""
    from csp_puzzles.making.request import MAX_SIDE_FOR_PEOPLE, MINIMAL
    from csp_puzzles.reasoning.levels import level_of

    if puzzle.extra.get("difficulty") != MINIMAL or max(puzzle.width, puzzle.height) > MAX_SIDE_FOR_PEOPLE:
        return None
    return level_of(puzzle, puzzle.shading, Deadline())


def puzzle_text(
    puzzle: Puzzle,
    format: str | None,
    screen: Screen,
    answer: bool,
    notes: Sequence[str],
    pointed: Collection[int] = (),
) -> str:
    """Return a drawing for a terminal, and otherwise text that reads back in, with the notes as comments."""
    if format is None and screen.columns:
        solved = [View(puzzle.shading, finished=True)] if answer else []
        return "\n".join([screen.draw(puzzle, View(pointed=pointed), *solved), *notes])
    if format is None and puzzle.loose_borders:  # which a typed grid cannot hold
        format = "json"
    text = dumps(puzzle if answer or format in _ALWAYS_WITH_ANSWER else puzzle.unmarked(), format or "text")
    return "\n".join([text, *[f"# {note}" for note in notes]]) if format in (None, "text") else text
