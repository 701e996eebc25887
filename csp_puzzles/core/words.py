"""Small pieces of the sentences that people read."""

from collections.abc import Iterable

from csp_puzzles.core.board import Cell, cell_name


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(cells: Iterable[Cell], most: int = 12) -> str:
    names = list(map(cell_name, cells))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
