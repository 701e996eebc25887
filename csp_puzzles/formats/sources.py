"""Sources of puzzles: a file, standard input, or the argument itself."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from csp_puzzles.core.errors import InputError, as_puzzle_error, one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.registry import genre_name
from csp_puzzles.formats import links
from csp_puzzles.formats.entry import BadPuzzleError
from csp_puzzles.formats.scanner import scan

MAX_BYTES = 256 * 2**20
_CHUNK = 2**20
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932"]

Source = str | os.PathLike[str]


class Original(NamedTuple):
    """The first of several puzzles that are alike."""

    id: str | int | None
    place: str


class Found(NamedTuple):
    puzzle: Puzzle
    source: str
    line: int | None
    share: float
    """How far through its source the puzzle stands, from 0 to 1."""
    record: int | None = None
    """The number of a JSON record that shares its line with another."""
    repeats: Original | None = None
    """The earlier puzzle that this one repeats, as noted by a command that looks for repeats."""

    @property
    def name(self) -> str:
        """The puzzle's name for people: its id, or else its place in the source."""
        return self.place if self.puzzle.id is None else one_line(self.puzzle.id)

    @property
    def label(self) -> str:
        """The puzzle's place in the source, and any id."""
        return self.place if self.puzzle.id is None else f"{self.place}: {self.name}"

    @property
    def place(self) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return f"{place}: record {self.record}" if self.record else place


def read_source(
    source: Source, genre: str | None = None, input_format: str | None = None
) -> Iterator[Found | InputError]:
    """Yield each puzzle of the source, or the error in its place."""
    genre = genre and genre_name(genre)
    inline = isinstance(source, str) and _is_inline(source)
    name = "<stdin>" if source == "-" else one_line(os.fspath(source))
    name = name[:47] + "…" if inline and len(name) > 48 else name
    try:
        text = str(source) if inline else read_text(source)
    except InputError as error:
        yield error.at(source=name)
        return
    lines = text.count("\n") + 1
    try:
        for line, item, number in scan(text, genre, input_format):
            place = None if inline and "\n" not in text else line
            if not isinstance(item, InputError):
                yield Found(item, name, place, min(1, line / lines), number)
            elif line:
                yield BadPuzzleError.of(item, place and (item.line or place), name, number)
            else:
                yield item.at(source=name)
    except Exception as error:  # even a bug of ours must not lose the other sources' results
        yield InputError(f"the rest was left unread: {as_puzzle_error(error)}", source=name)


def _is_inline(source: str) -> bool:
    if source == "-" or os.path.lexists(source):
        return False
    starts = source.lstrip().startswith(("{", "[", "pzprv3/", "pzprv3.1/", "http://", "https://"))
    return starts or "\n" in source or bool(links.find(source))


def read_text(source: Source) -> str:
    try:
        if source == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed")
            data = _read_bytes(sys.stdin.buffer)
        elif Path(source).is_dir():
            raise InputError("this is a folder: name the files in it")
        else:
            with Path(source).open("rb") as file:
                _check_length(os.fstat(file.fileno()).st_size)
                data = _read_bytes(file)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, errors="replace")):
        raise InputError("this is a binary file, or text in an encoding that is not read: save it as UTF-8 text or CSV")
    return text


def _read_bytes(file: BinaryIO) -> bytearray:
    data = bytearray()
    while chunk := file.read(_CHUNK):
        data += chunk
        _check_length(len(data))
    return data


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(f"the input is past the limit of {MAX_BYTES // 2**20} MB")
