"""Small phrases that several messages share."""

from collections.abc import Iterable, Mapping, Sequence

from csp_puzzles.core.board import Cell, cell_name


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def code_of(record: Mapping[str, object]) -> str:
    """Name a record's code, with the version that turns it into that puzzle."""
    return f"code {record['code']}" + (f" ({record['generator']})" if "generator" in record else "")


def marks_at(cells: Sequence[Cell], kind: str = "") -> str:
    """Name some marks, to follow "no answer has". Each of several may be wrong alone, or only with the others."""
    return f"all the {kind}marks at {listed(cells)}" if len(cells) > 1 else f"the {kind}mark at {listed(cells)}"


def listed(cells: Iterable[Cell], most: int = 12) -> str:
    names = list(map(cell_name, cells))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def joined(parts: Iterable[object], word: str = "and", most: int | None = None) -> str:
    """Join the parts as in "a, b and c". Those past the first `most` are only counted."""
    names = list(map(str, parts))
    if most and len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)
