"""The JSON of results, which the commands print and `to_dict` returns."""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, cast

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle

_SCALARS = {str, int, float, bool, type(None)}


class Data:
    """A dataclass that has a JSON form."""

    MORE_KEYS: ClassVar[tuple[str, ...]] = ()
    """The properties that are JSON keys too."""
    PYTHON_ONLY: ClassVar[tuple[str, ...]] = ()
    """The fields that are left out of the JSON."""

    @classmethod
    def json_keys(cls) -> tuple[str, ...]:
        return _keys_of(cast("Any", cls))

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON that the command prints."""
        return {key: plain(getattr(self, key)) for key in self.json_keys()}


@dataclass(frozen=True)
class PuzzleResult(Data):
    """A command's result for one puzzle, which it names by `id` and `genre`."""

    id: str | int | None = field(default=None, kw_only=True, compare=False, repr=False)
    genre: str | None = field(default=None, kw_only=True, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON that the command prints, except for `input`, which only a command knows."""
        return super().to_dict() | {"error": None}


def names_of(puzzle: Puzzle) -> dict[str, Any]:
    """Return the fields by which a result names its puzzle."""
    return {"id": puzzle.id, "genre": puzzle.genre}


@cache
def _keys_of(kind: Any) -> tuple[str, ...]:
    names = [each.name for each in fields(kind) if each.name[0] != "_" and each.name not in kind.PYTHON_ONLY]
    return (*names, *kind.MORE_KEYS)


def plain(value: Any) -> Any:
    """Return a value converted to JSON types."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [each if type(each) in _SCALARS else plain(each) for each in value]
    if isinstance(value, Answer):
        return list(value.rows)
    if isinstance(value, Puzzle):
        with suppress(InputError):  # no record can hold it
            return value.to_dict()
        return None
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return value.to_dict() if isinstance(value, Data) else value
