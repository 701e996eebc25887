"""This module finds the puzzles in a text, and hands each to the reader of its format."""

import re
from collections.abc import Iterator

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats import links, pzprv3, record, tatham
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.formats.entry import Entry, attempt

_COMMENT = re.compile(r"\s*(#(?![0-9]|m=)|//)")


def scan(source: str, genre: str | None = None, input_format: str | None = None) -> Iterator[Entry]:
    text = re.sub(r"\r\r?\n|\r", "\n", source) if "\r" in source else source
    cursor, found = Cursor(text.replace("\ufeff", "").replace("\u200b", "")), False
    for entry in _entries(cursor, genre, input_format):
        found = True
        yield entry
    if not found:
        hint = f" as {input_format}" if input_format else " in a format that is read: no record, link, game ID or grid"
        yield 0, InputError(f"no puzzle was found{hint}")


def _entries(cursor: Cursor, genre: str | None, only: str | None) -> Iterator[Entry]:
    while not cursor.ended:
        line, kind = cursor.line, _format_at(cursor, only)
        if kind == "json":
            yield from record.read(cursor, genre)
        elif kind == "pzprv3":
            yield attempt(line, pzprv3.read, cursor)
        elif kind == "save file":
            yield attempt(line, tatham.read_save_file, cursor)
        elif kind == "links":
            yield from (attempt(line, links.parse, link, genre) for link in links.find(cursor.take(), only))
        elif only in (None, "text", "puzzlekit"):
            from csp_puzzles.formats.typed.reader import read

            yield from read(_typed_lines(cursor, only), genre, only)
        else:
            cursor.take()


def _typed_lines(cursor: Cursor, only: str | None) -> Iterator[tuple[int, str]]:
    while not cursor.ended and _format_at(cursor, only) is None:
        yield cursor.line, cursor.take()


def _format_at(cursor: Cursor, only: str | None) -> str | None:
    """Return the format that the next line shows by how it begins, or None for a typed grid or a title."""
    line = cursor.peek()
    if only in (None, "json") and record.START.match(line):
        return "json"
    if only in (None, "pzprv3") and pzprv3.START.match(cursor.text, cursor.at):
        return "pzprv3"
    if only in (None, "tatham") and line.startswith(tatham.SAVE_FILE_START):
        return "save file"
    return "links" if not _COMMENT.match(line) and links.find(line, only) else None
