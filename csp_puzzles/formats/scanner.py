"""The scanner, which finds the puzzles in a text and hands each to the reader of its format."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats import links, pzprv3, record, tatham
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.formats.entry import BadPuzzleError, EmptyListError, Entry, attempt

_COMMENT = re.compile(r"\s*(#(?![0-9]|m=)|//)")

_CREDITS = re.compile(r"(?:[ \t#]*(?:title|author) *[:=].*\n\s*){1,4}+(.*)", re.IGNORECASE)
_EMPTY_LIST = re.compile(r"\s*\[\s*\]\s*")

Scanned = tuple[int, Puzzle | InputError, int | None]
"""An entry and, for a JSON record that shares its line with another, its number among the records."""


def scan(source: str, genre: str | None = None, input_format: str | None = None) -> Iterator[Scanned]:
    text = re.sub(r"\r\r?\n|\r", "\n", source) if "\r" in source else source
    cursor, found = Cursor(text.replace("\ufeff", "").replace("\u200b", "")), False
    for entry in _entries(cursor, genre, input_format):
        found = True
        yield entry
    if not found and input_format in (None, "json") and _EMPTY_LIST.fullmatch(cursor.text):
        yield 0, EmptyListError("no puzzle was found: the list is empty"), None
    elif not found:
        hint = f" as {input_format}" if input_format else " in a format that is read: no record, link, game ID or grid"
        yield 0, InputError(f"no puzzle was found{hint}"), None


def _entries(cursor: Cursor, genre: str | None, only: str | None) -> Iterator[Scanned]:
    for line, item in _before_json(cursor, genre, only):
        yield line, item, None
    last_line = None
    records = chain(record.read(cursor, genre), [None])
    for number, (entry, following) in enumerate(pairwise(records), 1):
        assert entry is not None
        line, item = entry
        if line == last_line or (following and line == following[0]):
            yield line, _in_record(item, number) if isinstance(item, InputError) else item, number
        else:
            yield line, item, None
        last_line = line


def _in_record(error: InputError, number: int) -> InputError:
    """Return the error with its record's number and any id, since its line does not tell which record it is about."""
    if not isinstance(error, BadPuzzleError):  # then it is about the array as a whole
        return error
    name = "" if error.id is None else f"{one_line(error.id)}: "
    placed = BadPuzzleError(f"record {number}: {name}{error.command_cause}", error.line)
    placed.id, placed.genre = error.id, error.genre
    return placed


def _before_json(cursor: Cursor, genre: str | None, only: str | None) -> Iterator[Entry]:
    """Read up to the first JSON record. All that follows one is JSON."""
    while not cursor.ended:
        line, kind = cursor.line, _format_at(cursor, only)
        if kind == "json":
            return
        if kind == "pzprv3":
            yield attempt(line, pzprv3.read, cursor)
        elif kind == "save file":
            yield attempt(line, tatham.read_save_file, cursor)
        elif kind == "links":
            yield from (attempt(line, links.parse, link, genre) for link in links.find(cursor.take(), only))
        elif kind == "credited links":
            yield from _credited_links(cursor, genre, only)
        elif only in (None, "text", "puzzlekit"):
            from csp_puzzles.formats.typed.reader import read

            yield from read(_typed_lines(cursor, only), genre, only)
        else:
            cursor.take()


def _credited_links(cursor: Cursor, genre: str | None, only: str | None) -> Iterator[Entry]:
    """Read some `Title:` and `Author:` lines, and the line of links below them."""
    from csp_puzzles.formats.typed.credits import Credits

    lines, credits = [], Credits()
    while _format_at(cursor, only) != "links":
        lines.append((cursor.line, cursor.take()))
    list(credits.collected_from(lines))
    line = cursor.line
    for link in links.find(cursor.take(), only):
        yield credits.with_the_rest(attempt(line, links.parse, link, genre))


def _typed_lines(cursor: Cursor, only: str | None) -> Iterator[tuple[int, str]]:
    while not cursor.ended and _format_at(cursor, only) is None:
        yield cursor.line, cursor.take()


def _format_at(cursor: Cursor, only: str | None) -> str | None:
    """Return the format that the start of the next line indicates, or None for a typed grid or a title."""
    line = cursor.peek()
    if only in (None, "json") and record.START.match(line):
        return "json"
    if only in (None, "pzprv3") and pzprv3.START.match(cursor.text, cursor.at):
        return "pzprv3"
    if only in (None, "tatham") and line.startswith(tatham.SAVE_FILE_START):
        return "save file"
    if _has_links(line, only):
        return "links"
    below_credits = _CREDITS.match(cursor.text, cursor.at)
    return "credited links" if below_credits and _has_links(below_credits[1], only) else None


def _has_links(line: str, only: str | None) -> bool:
    return not _COMMENT.match(line) and bool(links.find(line, only))
