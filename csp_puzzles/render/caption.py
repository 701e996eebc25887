"""The few words that stand beside a puzzle on paper and on the play page."""

from csp_puzzles.core.errors import one_line
from csp_puzzles.core.puzzle import Puzzle


def heading(puzzle: Puzzle) -> str:
    return f"{puzzle.genre.title()} {puzzle.width}×{puzzle.height}"


def details(puzzle: Puzzle) -> str:
    """Its difficulty and code, or for a puzzle that we did not make, whatever it came with."""
    extra = puzzle.extra
    share = round(100 * len(puzzle.clues) / puzzle.board.size)
    parts = [
        extra.get("difficulty") or f"{share}% numbered",
        extra.get("logic") and f"{extra['logic']} logic",
        f"code {extra['code']}" if "code" in extra else puzzle.id,
        extra.get("author") and f"by {extra['author']}",
        extra.get("title"),  # last, since a long one may be cut short on paper
    ]
    return " · ".join(one_line(part) for part in parts if part not in (None, ""))
