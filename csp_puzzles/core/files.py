"""Atomic replacement of a file."""

import os
import shutil
from pathlib import Path
from typing import BinaryIO


class Replacement:
    """A new file beside `path`, which takes its place only on `commit`. A read-only file is refused."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.partial = self.path.with_name(f"{self.path.name}.{os.getpid()}.partial")
        if self.path.exists():
            self.path.open("ab").close()
        self.file: BinaryIO = self.partial.open("wb")
        if self.path.exists():
            shutil.copymode(self.path, self.partial)

    def commit(self) -> None:
        self.file.close()
        self.partial.replace(self.path)

    def discard(self) -> None:
        self.partial.unlink(missing_ok=True)
        self.file.close()


def write_atomically(path: Path, data: bytes) -> None:
    replacement = Replacement(path)
    try:
        replacement.file.write(data)
        replacement.file.flush()
        os.fsync(replacement.file.fileno())
        replacement.commit()
    finally:
        replacement.discard()
