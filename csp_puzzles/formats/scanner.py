"""Finds the puzzles in a text, whichever formats they are in."""

import re
from collections.abc import Iterator

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats import pzprv3, record, tatham, text, url
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.formats.entry import Entry, attempt

_LONGEST_LINK = 400_000  # room for a pzprv3 file of the largest board, percent-encoded
_COMMENT = re.compile(r"\s*(#(?![0-9])|//)")


def scan(source: str, genre: str | None = None, input_format: str | None = None) -> Iterator[Entry]:
    cursor, found = Cursor(re.sub(r"\r+\n?", "\n", source).replace("\ufeff", "").replace("\u200b", "")), False
    for entry in _entries(cursor, genre, input_format):
        found = True
        yield entry
    if not found:
        hint = f" as {input_format}" if input_format else ": no record, link, game ID, or row such as 4 . . 2"
        yield 0, InputError(f"no puzzle was found{hint}")


def _entries(cursor: Cursor, genre: str | None, only: str | None) -> Iterator[Entry]:
    while not cursor.ended:
        line, kind = cursor.line, _format_of(cursor.peek(), only)
        if kind == "json":
            yield from record.read(cursor, genre)
        elif kind == "pzprv3":
            yield attempt(line, pzprv3.read, cursor)
        elif kind == "url":
            yield from (attempt(line, url.parse, link) for link in url.find(cursor.take()[:_LONGEST_LINK]))
        elif kind == "tatham":
            yield from (attempt(line, tatham.parse, each) for each in tatham.find(cursor.take()[:_LONGEST_LINK]))
        elif only in (None, "text", "puzzlekit"):
            yield from text.read(_typed_lines(cursor, only), genre, only)
        else:
            cursor.take()


def _typed_lines(cursor: Cursor, only: str | None) -> Iterator[tuple[int, str]]:
    while not cursor.ended and _format_of(cursor.peek(), only) is None:
        yield cursor.line, cursor.take()


def _format_of(line: str, only: str | None) -> str | None:
    """The format that a line shows by how it begins; None for typed grids and titles."""
    line = line[:_LONGEST_LINK]
    if only in (None, "json") and record.START.match(line):
        return "json"
    if only in (None, "pzprv3") and pzprv3.START.match(line):
        return "pzprv3"
    if _COMMENT.match(line):
        return None
    if only in (None, "url") and any(mark in line for mark in "/?") and url.find(line):
        return "url"
    return "tatham" if only in (None, "tatham") and tatham.find(line) else None
