"""Registration of a user's own genres.

Only `register` and `load_rules` ever load a user's code.
"""

import os
import pickle
import sys
from contextlib import redirect_stdout
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from csp_puzzles.core.errors import GenreError, InputError, one_line, quoted
from csp_puzzles.core.registry import add_genre, find_genre, remove_genre
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.callbacks import mistake

_MAX_BYTES = 2**20


class PackedGenre:
    """A genre packed for workers, as the text of its file or else by value."""

    def __init__(self, genre: Genre, file: tuple[str, bytes] | None) -> None:
        self._genre, self._file, self._name, self._stamp = genre, file, genre.name, os.urandom(16)
        self.errors: list[GenreError] = []
        """What the sender knows to be wrong with the genre."""

    @cached_property
    def _packed(self) -> bytes:
        import cloudpickle

        try:
            return b"" if self._file else bytes(cloudpickle.dumps(self._genre))
        except Exception as error:  # its functions may hold anything
            raise InputError(f"the genre {self._name} cannot be sent to other processes: {one_line(error)}") from None

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("_packed", "_file", "_name", "_stamp", "errors")}

    def unpack(self) -> None:
        """Register the genre in this worker."""
        # A Dask worker outlives a run, and may still have another genre of this name.
        if getattr(_PACKED.get(self._name), "_stamp", None) != self._stamp:
            self._genre = _genre_in(*self._file) if self._file else pickle.loads(self._packed)
            add_genre(self._genre)
            _PACKED[self._name] = self
        for error in self.errors:
            GENRES[self._name].record_fault(error)


_PACKED: dict[str, PackedGenre] = {}


def packed_genres() -> list[PackedGenre]:
    """Return the user's own genres, which a worker must unpack before it does any work."""
    return list(_PACKED.values())


def register(genre: Genre, *, replace: bool = False) -> None:
    """Make a genre known to the whole package. With `replace`, it takes the place of an earlier one of your own."""
    if not isinstance(genre, Genre):
        raise InputError(f"a Genre is needed here, not {quoted(genre)}")
    if replace:
        forget(genre.name)
    for name in genre.name, *genre.aliases:
        if name == "all" or GENRES.get(find_genre(name) or "", genre) is not genre:
            raise InputError(f"the name {quoted(name)} is taken: choose another", genre.origin[1], genre.origin[0])
    add_genre(genre)
    if not genre.is_built_in:
        _PACKED[genre.name] = PackedGenre(genre, None)


def forget(name: str) -> None:
    """Remove a genre of the user's own."""
    if _PACKED.pop(name, None):
        remove_genre(name)


def tell_workers_of(error: GenreError) -> None:
    """Tell every worker, before its next job, of an error that one has raised."""
    for packed in _PACKED.values():
        packed.errors.append(error)


def load_rules(path: Path) -> Genre:
    """Run a Python file, and register its `GENRE`."""
    try:
        with path.open("rb") as file:
            text = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source=str(path)) from None
    if len(text) > _MAX_BYTES:
        raise InputError("a file of rules is a short Python program, of at most 1 MB", source=str(path))
    genre = _genre_in(str(path), text)
    register(genre)
    _PACKED[genre.name] = PackedGenre(genre, (str(path), text))
    return genre


def _genre_in(file: str, text: bytes) -> Genre:
    module = sys.modules["own_rules"] = ModuleType("own_rules")
    vars(module).update(__file__=file, print=partial(print, file=sys.stderr))  # its functions may print too
    try:
        with redirect_stdout(sys.stderr):  # what it prints is no part of our results
            exec(compile(text, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise mistake(error, file) from error
    genre = getattr(module, "GENRE", None)
    if not isinstance(genre, Genre):
        raise InputError("a file of rules must set GENRE = Genre(...)", source=file)
    return genre
