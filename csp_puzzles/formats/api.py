"""`load`, `loads` and `dumps`, and the table of the formats that can be written."""

import os
from collections.abc import Callable, Iterator

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.registry import genre_name
from csp_puzzles.formats import pzprv3, record, tatham, url
from csp_puzzles.formats.entry import EmptyListError
from csp_puzzles.formats.scanner import scan
from csp_puzzles.formats.sources import Source, read_source
from csp_puzzles.formats.typed import writer


def _write_penpa(puzzle: Puzzle) -> str:
    from csp_puzzles.formats.penpa import writer  # only when it is needed, so that commands start quickly

    return writer.write(puzzle)


WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "text": writer.write,
    "json": record.write,
    "url": url.write,
    "penpa": _write_penpa,
    "pzprv3": pzprv3.write,
    "tatham": tatham.write,
    "puzzlekit": writer.write_puzzlekit,
}
ONE_LINE = ("json", "url", "penpa", "tatham")
HOLD_ANSWERS = ("text", "json", "penpa", "pzprv3")


def known_format(name: str) -> str:
    if name not in WRITERS:
        raise InputError(f"there is no format {quoted(name)}: use one of {', '.join(WRITERS)}")
    return name


def dumps(puzzle: Puzzle, format: str = "json") -> str:
    """Return the puzzle as text. One that the format cannot hold is refused."""
    check_is_puzzle(puzzle)
    return WRITERS[known_format(format)](puzzle)


OnError = Callable[[InputError], object] | None


def load(
    source: Source, *, genre: str | None = None, input_format: str | None = None, on_error: OnError = None
) -> Iterator[Puzzle]:
    """Yield the puzzles of a file, a link or a game ID, one after another.

    A bad one raises `InputError` or, given `on_error`, is passed to that function, and the reading goes on.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a source is one path, link or game ID, not a {type(source).__name__}")
    for item in read_source(source, genre, input_format and known_format(input_format)):
        if isinstance(item, InputError):
            _report(item, on_error)
        else:
            yield item.puzzle


def loads(
    source: str, *, genre: str | None = None, input_format: str | None = None, on_error: OnError = None
) -> Iterator[Puzzle]:
    """Yield the puzzles of a text, as `load` does. This never opens a file."""
    if not isinstance(source, str):
        raise InputError(f"loads takes text, not a {type(source).__name__}")
    for line, item, _ in scan(source, genre and genre_name(genre), input_format and known_format(input_format)):
        if isinstance(item, InputError):
            _report(item.at(line), on_error)
        else:
            yield item


def _report(error: InputError, on_error: OnError) -> None:
    if isinstance(error, EmptyListError):
        return
    if on_error is None:
        raise error
    if not callable(on_error):
        raise InputError(f"on_error is a function that takes each error, not {quoted(on_error)}")
    on_error(error)
