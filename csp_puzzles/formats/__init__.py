"""One module a format: text in, Puzzle out, and back."""

from collections.abc import Callable, Iterator

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle, genre_name
from csp_puzzles.formats import puzzlekit, pzprv3, record, tatham, text, url
from csp_puzzles.formats.scanner import scan
from csp_puzzles.formats.sources import Source, read_source

WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "text": text.write,
    "json": record.write,
    "url": url.write,
    "pzprv3": pzprv3.write,
    "tatham": tatham.write,
    "puzzlekit": puzzlekit.write,
}
ONE_LINE = ("json", "url", "tatham")
HOLD_ANSWERS = ("json", "text", "pzprv3")


def _known(name: str) -> str:
    if name not in WRITERS:
        raise InputError(f"there is no format {quoted(name)}: use one of {', '.join(WRITERS)}")
    return name


def dumps(puzzle: Puzzle, format: str = "json") -> str:
    """The puzzle as text. One that the format cannot hold is refused."""
    return WRITERS[_known(format)](puzzle)


def load(source: Source, *, genre: str | None = None, input_format: str | None = None) -> Iterator[Puzzle]:
    """The puzzles of a file, a link or a game ID, one after another. A bad one raises `InputError`."""
    for item in read_source(source, genre, input_format and _known(input_format)):
        if isinstance(item, InputError):
            raise item
        yield item.puzzle


def loads(source: str, *, genre: str | None = None, input_format: str | None = None) -> Iterator[Puzzle]:
    """Like `load`, for text that is already in hand. It never opens a file."""
    for line, item in scan(source, genre and genre_name(genre), input_format and _known(input_format)):
        if isinstance(item, InputError):
            raise item.at(line)
        yield item
