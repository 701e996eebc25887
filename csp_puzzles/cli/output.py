"""Output to standard output, or to a file that is replaced atomically at the end."""

import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from csp_puzzles.cli.status import Run, tell
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.files import Replacement
from csp_puzzles.render.terminal import Screen

_ARRAY_END = b"\n]\n"


def screen_for(path: Path | None) -> Screen:
    if path or not sys.stdout.isatty():
        return Screen()
    return Screen(
        shutil.get_terminal_size().columns,
        not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )


class Output:
    """A destination for records. In a file named `.json`, several records of the `format` JSON make one array."""

    def __init__(self, run: Run, path: Path | None, format: str | None = None) -> None:
        self._run, self._path = run, None if str(path) == "-" else path
        self._partial: Path | None = None
        self._file: BinaryIO
        self._is_one_value = format == "json" and path is not None and path.suffix.lower() == ".json"
        self.records, self._whole_bytes = 0, 0
        self._tail = b""
        """The last bytes of the file, which the next record overwrites."""
        self.may_be_empty = False
        """Whether an output with no record is a result too, and replaces an existing file."""
        self.is_in_place = True
        """Whether the results ended up where they were asked for. It is known on exit."""
        self._spaced = False

    def __enter__(self) -> Self:
        if self._path is None:
            if sys.__stdout__ is None:
                raise InputError("standard output is closed, so the results would be lost: give -o FILE")
            return self
        try:
            if (descriptor := _inherited_descriptor(self._path)) is not None:
                self._file = os.fdopen(os.dup(descriptor), "wb")
                return self
            if self._path.exists() and not self._path.is_file():  # a device or a pipe has nothing to lose
                self._file = self._path.open("wb")
                return self
            self._replacement = Replacement(self._path)
            self._path, self._partial = self._replacement.path, self._replacement.partial
            self._file = self._replacement.file
        except OSError as error:
            raise InputError(f"{self._path} cannot be written: {error.strerror}") from None
        return self

    @property
    def file_if_cut_short(self) -> Path | None:
        """Return the file that would hold the records so far if the run stopped now."""
        return self._partial

    def write(self, text: str, spaced: bool = False) -> None:
        """Write one record. An empty line parts a `spaced` one from its neighbours."""
        if self._is_one_value and self._partial:  # a pipe cannot be rewritten, so it is like standard output
            self._extend_json(text.encode())
            return
        gap = "\n" if self.records and (spaced or self._spaced) else ""
        self._spaced = spaced
        self.write_bytes(f"{gap}{text}\n".encode(errors="backslashreplace"))

    def _extend_json(self, record: bytes) -> None:
        """Add a record so that the file is whole JSON after each, even if the process is then killed."""
        if not self.records:
            data = tail = record + b"\n"
        else:
            start = b"[\n" + self._tail.rstrip() if self.records == 1 else b""
            data, tail = start + b",\n" + record + _ARRAY_END, _ARRAY_END
        with uninterrupted():
            self._file.seek(self._whole_bytes - len(self._tail))
            self.write_bytes(data)
            self._whole_bytes -= len(self._tail)
            self._tail = tail

    def write_bytes(self, data: bytes) -> None:
        with uninterrupted():
            if self._path:
                self._file.write(data)
                self._file.flush()
            elif sys.stdout.isatty():  # as text, so that a progress bar can make way
                print(data.decode(errors="replace"), end="", flush=True)
            else:
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
            self.records += 1
            self._run.records += 1
            self._whole_bytes += len(data)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._path is None:
            return
        with suppress(OSError):  # each record was flushed, so only one that already failed can be left
            self._file.close()
        if self._partial is None:
            return
        is_cut_short = failure is not None or self._run.is_cut_short
        whole = not (is_cut_short or self._run.has_gaps)
        if not self.records and not (whole and self.may_be_empty):
            self._replacement.discard()
            self.is_in_place = False
        elif whole or not (is_cut_short or self._path.exists()):
            if self._is_one_value and not self.records:
                self._partial.write_bytes(b"[]\n")
            self._replacement.commit()
        else:
            with self._partial.open("r+b") as file:  # a write that failed may have left half a record
                file.truncate(self._whole_bytes)
                file.seek(self._whole_bytes - len(self._tail))
                file.write(self._tail)
            state = "is left as it was" if self._path.exists() else "is not written"
            tell(f"{self._path} {state}; the results so far are in {self._partial}")
            self.is_in_place = False


def _inherited_descriptor(path: Path) -> int | None:
    """Return the descriptor by which our caller has this file open, as for /dev/stdout. We never replace that file."""
    for descriptor in map(int, os.listdir("/dev/fd")) if Path("/dev/fd").is_dir() else (1, 2):  # noqa: PTH208
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)) and os.write(descriptor, b"") == 0:
                return descriptor
    return None


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Defer one Ctrl-C until the block ends, so that a record is written whole. A second Ctrl-C does not wait."""
    held: list[int] = []

    def hold(number: int, _: object) -> None:
        held.append(number)
        if len(held) > 1:
            raise KeyboardInterrupt

    before = {number: signal.signal(number, hold) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if held:
        signal.raise_signal(held[0])  # to the handler before ours, which may be holding it too
